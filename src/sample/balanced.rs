//! Words that end on each output equally often. In a world nearly all uniform words are rejected, and in a
//! protocol nearly all end in an error state, so they say little about a hypothesis.
//!
//! A word is drawn backwards: from a state with the wanted output, along incoming transitions, to the start.

use std::hash::BuildHasher;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::automaton::{Dfa, Machine, MachineKind, SeededRng, StateId, Symbol, Word, random_word};

/// A word has up to as many steps again as the shortest to its end, or up to this many more.
const LEAST_SLACK: usize = 8;

/// Draws of a word before a repeat is put up with. Each has twice the slack of the last, or one more edit.
const ATTEMPTS: u32 = 8;

/// Edited accepted words to try before giving up on one that is rejected.
const NEAR_MISS_TRIES: usize = 8;

/// The state at which a word ends, or from which it takes its last step.
type End = (StateId, Option<Symbol>);

/// An endless supply of words of up to a length. They differ for as long as new ones are easy to find.
///
/// For a DFA, accepted and rejected words take turns. A rejected word is either an accepted one with a symbol
/// or two changed, added or dropped, or as long as an accepted one and still able to become one.
/// For a Moore or Mealy machine, all the outputs take turns as the last.
pub struct BalancedWords<'a> {
    graph: &'a Dfa,
    max_length: usize,
    /// For each state, the length of its shortest word.
    depths: Vec<usize>,
    /// For each state, the transitions into it, those nearest the start first.
    incoming: Vec<Vec<(StateId, Symbol)>>,
    /// The ends of each output that can be reached.
    outputs: Vec<Vec<End>>,
    /// The outputs are "accepted" and "rejected", in that order.
    has_both_verdicts: bool,
    /// The word that the next rejected one is modelled on.
    last: Word,
    count: usize,
    drawn: FxHashSet<u64>,
    rng: SeededRng,
}

impl<'a> BalancedWords<'a> {
    pub fn of_dfa(dfa: &'a Dfa, max_length: usize, rng: SeededRng) -> Self {
        let mut words = Self::new(dfa, max_length, rng);
        let ends = dfa.states().map(|state| (state, None)).filter(|&end| words.is_in_reach(end));
        let (accepted, mut rejected): (Vec<End>, Vec<End>) = ends.partition(|&(state, _)| dfa.is_accepting(state));
        if rejected.len() > 1 {
            let dead = dfa.dead_state();
            rejected.retain(|&(state, _)| Some(state) != dead);
        }
        words.outputs = [accepted, rejected].into_iter().filter(|ends| !ends.is_empty()).collect();
        words.has_both_verdicts = words.outputs.len() == 2;
        words
    }

    pub fn of_machine(machine: &'a Machine, max_length: usize, rng: SeededRng) -> Self {
        let mut words = Self::new(machine.graph(), max_length, rng);
        let mut outputs = vec![Vec::new(); machine.output_names().len()];
        for state in machine.graph().states() {
            machine.state_output(state).into_iter().for_each(|output| outputs[output].push((state, None)));
            for symbol in machine.alphabet().symbols().filter(|_| machine.kind() == MachineKind::Mealy) {
                outputs[machine.step(state, symbol).1].push((state, Some(symbol)));
            }
        }
        outputs.iter_mut().for_each(|ends| ends.retain(|&end| words.is_in_reach(end)));
        outputs.retain(|ends| !ends.is_empty());
        outputs.shuffle(&mut words.rng);
        Self { outputs, ..words }
    }

    fn new(graph: &'a Dfa, max_length: usize, rng: SeededRng) -> Self {
        let (mut depths, mut incoming) = (vec![usize::MAX; graph.len()], vec![Vec::new(); graph.len()]);
        let access = graph.access_tree();
        for &state in access.order() {
            depths[state.index()] = access.parent(state).map_or(0, |(parent, _)| depths[parent.index()] + 1);
            for (symbol, target) in graph.alphabet().symbols().zip(graph.row(state)) {
                incoming[target.index()].push((state, symbol));
            }
        }
        let (outputs, last, drawn) = Default::default();
        Self { graph, max_length, depths, incoming, outputs, has_both_verdicts: false, last, count: 0, drawn, rng }
    }

    /// How many outputs take turns. A DFA has one if all the words of up to the length have one verdict.
    pub fn outputs(&self) -> usize {
        self.outputs.len()
    }

    /// How many of the words so far had come before.
    pub fn repeats(&self) -> usize {
        self.count - self.drawn.len()
    }

    fn is_in_reach(&self, (state, last): End) -> bool {
        let depth = self.depths[state.index()];
        depth != usize::MAX && depth + usize::from(last.is_some()) <= self.max_length
    }

    fn draw(&mut self, output: usize, attempt: u32) -> Option<Word> {
        let is_rejected = self.has_both_verdicts && output == 1;
        if is_rejected
            && (attempt >= ATTEMPTS / 2 || self.rng.random())
            && let Some(word) = (0..NEAR_MISS_TRIES).find_map(|_| self.near_miss(1 + attempt))
        {
            return Some(word);
        }
        let &(state, last) = self.outputs[output].choose(&mut self.rng)?;
        let depth = self.depths[state.index()];
        let length = match attempt {
            0 if is_rejected => self.last.len().max(depth),
            _ => depth + self.rng.random_range(0..=(depth.max(LEAST_SLACK) << attempt) as u64) as usize,
        };
        let mut word = self.word_to(state, length.min(self.max_length - usize::from(last.is_some())));
        word.extend(last);
        Some(word)
    }

    /// A random word to `state` of `length` symbols, or fewer where the automaton leaves no choice.
    fn word_to(&mut self, mut state: StateId, length: usize) -> Word {
        let mut word = Word::new();
        for left in (1..=length).rev() {
            // Detours are spread along the word, each step taking its share of the slack.
            let depth = self.depths[state.index()];
            let may_stray = self.rng.random_range(0..left as u64) >= depth as u64;
            let deepest = if may_stray { left - 1 } else { depth - 1 };
            let incoming = &self.incoming[state.index()];
            let near_enough = incoming.partition_point(|(from, _)| self.depths[from.index()] <= deepest);
            let Some(&(from, symbol)) = incoming[..near_enough].choose(&mut self.rng) else { break };
            word.push(symbol);
            state = from;
        }
        word.reverse();
        word
    }

    fn near_miss(&mut self, edits: u32) -> Option<Word> {
        let mut word = self.last.clone();
        for _ in 0..edits {
            let at = self.rng.random_range(0..=word.len());
            // Two symbols can be a step aside and back, which breaks a world's rule and still ends at its goal.
            let [dropped, added] = [(); 2].map(|()| self.rng.random_range(0..=2));
            let added = random_word(self.graph.alphabet(), added, &mut self.rng);
            word.splice(at..word.len().min(at + dropped), added);
        }
        (word.len() <= self.max_length && !self.graph.accepts(&word)).then_some(word)
    }
}

impl Iterator for BalancedWords<'_> {
    type Item = Word;

    fn next(&mut self) -> Option<Word> {
        let output = self.count.checked_rem(self.outputs.len())?;
        let usual = self.draw(output, 0)?;
        let mut word = usual.clone();
        for attempt in 1..=ATTEMPTS {
            if self.drawn.insert(FxBuildHasher.hash_one(&word)) {
                break;
            }
            word = if attempt < ATTEMPTS { self.draw(output, attempt)? } else { usual.clone() };
        }
        self.count += 1;
        self.last.clone_from(&word);
        Some(word)
    }
}
