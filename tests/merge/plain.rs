//! Algorithm 3.1 as printed: at each step, every pair is tried afresh on a copy of the machine.

use automaze::automaton::{Alphabet, Dfa, StateId, Word};
use automaze::learn::merge::{Order, Step, WordOrder};
use automaze::sample::Sample;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variant {
    Rpni,
    BlueFringe,
    Scored,
}

#[derive(Clone)]
struct Moore {
    symbols: usize,
    next: Vec<Option<usize>>,
    labels: Vec<Option<bool>>,
}

struct Blue {
    word: Word,
    state: usize,
    /// The place in `next` that leads to it.
    slot: usize,
}

impl Moore {
    fn of(sample: &Sample) -> Self {
        let symbols = sample.alphabet().len();
        let mut tree = Self { symbols, next: vec![None; symbols], labels: vec![None] };
        for row in sample.rows() {
            let mut state = 0;
            for symbol in row.word {
                state = *tree.next[state * symbols + symbol.index()].get_or_insert(tree.labels.len());
                tree.labels.resize(tree.labels.len().max(state + 1), None);
                tree.next.resize(tree.labels.len() * symbols, None);
            }
            tree.labels[state] = row.label;
        }
        tree
    }

    fn merged(&self, red: usize, blue: &Blue) -> Option<(Self, u32)> {
        let mut copy = self.clone();
        copy.next[blue.slot] = Some(red);
        let evidence = copy.fold(red, blue.state)?;
        Some((copy, evidence))
    }

    fn fold(&mut self, stays: usize, goes: usize) -> Option<u32> {
        let mut evidence = match (self.labels[stays], self.labels[goes]) {
            (Some(one), Some(other)) => (one == other).then_some(1)?,
            _ => 0,
        };
        self.labels[stays] = self.labels[stays].or(self.labels[goes]);
        for symbol in 0..self.symbols {
            match (self.next[stays * self.symbols + symbol], self.next[goes * self.symbols + symbol]) {
                (Some(stays), Some(goes)) => evidence += self.fold(stays, goes)?,
                (None, child) => self.next[stays * self.symbols + symbol] = child,
                (Some(_), None) => {}
            }
        }
        Some(evidence)
    }

    fn shared(&self, red: usize, blue: usize) -> u32 {
        let child = |state: usize, symbol| self.next[state * self.symbols + symbol];
        let below = (0..self.symbols).filter_map(|symbol| Some(self.shared(child(red, symbol)?, child(blue, symbol)?)));
        u32::from(self.labels[red].is_some() && self.labels[blue].is_some()) + below.sum::<u32>()
    }

    fn blues(&self, reds: &[(Word, usize)], alphabet: &Alphabet) -> Vec<Blue> {
        let child = |(word, red): &(Word, usize), symbol: automaze::automaton::Symbol| {
            let slot = red * self.symbols + symbol.index();
            let state = self.next[slot].filter(|&state| reds.iter().all(|red| red.1 != state))?;
            Some(Blue { word: [&word[..], &[symbol]].concat(), state, slot })
        };
        reds.iter().flat_map(|red| alphabet.symbols().filter_map(move |symbol| child(red, symbol))).collect()
    }

    fn automaton(&self, alphabet: &Alphabet) -> Dfa {
        let dead = self.labels.len();
        let table =
            self.next.iter().chain(&vec![None; self.symbols]).map(|to| StateId::new(to.unwrap_or(dead))).collect();
        let accepting = self.labels.iter().map(|&label| label == Some(true)).chain([false]).collect();
        Dfa::new(alphabet.clone(), table, accepting).minimise()
    }
}

struct Pair {
    blue: usize,
    red: usize,
    score: u32,
    is_mergible: bool,
}

/// The automaton, and a `Promoted` or a `Chosen` for each step.
pub fn infer(sample: &Sample, variant: Variant, order: Order) -> (Dfa, Vec<Step>) {
    let (mut machine, mut reds, mut steps) = (Moore::of(sample), vec![(Word::new(), 0)], Vec::new());
    loop {
        let mut blues = machine.blues(&reds, sample.alphabet());
        if blues.is_empty() {
            return (machine.automaton(sample.alphabet()), steps);
        }
        blues.sort_by(|a, b| order.compare(&a.word, &b.word));
        reds.sort_by(|a, b| order.compare(&a.0, &b.0));
        let mut pairs = Vec::new();
        for (blue, red) in (0..blues.len()).flat_map(|blue| (0..reds.len()).map(move |red| (blue, red))) {
            let evidence = machine.merged(reds[red].1, &blues[blue]).map(|(_, evidence)| evidence);
            let score = match variant {
                Variant::Scored => machine.shared(reds[red].1, blues[blue].state),
                _ => evidence.unwrap_or(0),
            };
            pairs.push(Pair { blue, red, score, is_mergible: evidence.is_some() });
        }
        match variant {
            Variant::Rpni => {}
            Variant::Scored => pairs.sort_by_key(|pair| std::cmp::Reverse(pair.score)),
            Variant::BlueFringe => {
                let has_partner = |blue| pairs.iter().any(|pair| pair.blue == blue && pair.is_mergible);
                let mergible: Vec<bool> = (0..blues.len()).map(has_partner).collect();
                pairs.sort_by_key(|pair| (mergible[pair.blue], !pair.is_mergible, std::cmp::Reverse(pair.score)));
            }
        }
        let mut failures = vec![0; blues.len()];
        let settles = |pair: &&Pair| {
            failures[pair.blue] += 1;
            pair.is_mergible || failures[pair.blue] == reds.len()
        };
        let &Pair { blue, red, score, is_mergible } = pairs.iter().find(settles).unwrap();
        let (blue, by_score) = (&blues[blue], variant != Variant::Rpni);
        if is_mergible {
            steps.push(Step::Chosen { red: reds[red].0.clone(), blue: blue.word.clone(), score, by_score });
            machine = machine.merged(reds[red].1, blue).unwrap().0;
        } else {
            steps.push(Step::Promoted { word: blue.word.clone() });
            reds.push((blue.word.clone(), blue.state));
        }
    }
}
