//! Finds a small automaton over the actions that agrees with every probe in the tree, by simulated annealing.
//!
//! The words are long and only their ends are labelled, so no two share enough for states to be merged on
//! evidence. The search minimises a description length instead: of the automaton, and of the answers given its states.

use indexmap::IndexMap;
use rand::RngExt;
use rustc_hash::FxBuildHasher;

use super::fit::Automaton;
use super::map::{Map, Probe};
use super::product::{Groups, channel};
use crate::automaton::{SeededRng, StableFloat, Word};
use crate::learn::{NodeId, ObservationTree};

const MOST_STATES: usize = 16;
const MOST_QUESTIONS: usize = 16;

/// In bits: what each part of the automaton costs at first, and how much worse a change may usually be.
const PRICE: f32 = 0.7;
const TEMPERATURE: f32 = 1.0;

/// How far the price falls during one search. A small sample may be cheaper to leave unexplained than to explain.
const DISCOUNT: f32 = 0.9;

/// The changes tried in one search, and after each better fit.
const MOVES: usize = 5_000;
const MOVES_TO_POLISH: usize = 600;

/// What a change costs before any word is run, in steps of words.
const WORK_A_MOVE: i64 = 100;

/// The shortest words of each answer that it starts with, and how many mispredicted ones join them at a time.
const FIRST_WORDS: usize = 24;
const WORDS_ADDED: usize = 8;

/// The word of `node` was followed by this answer to this question.
#[derive(Clone, Copy)]
struct Label {
    node: NodeId,
    question: usize,
    answer: bool,
}

/// Shortest first. `None` if there are too many questions.
fn labels(map: &Map, tree: &ObservationTree) -> Option<Vec<Label>> {
    let (mut first, groups) = (IndexMap::<_, _, FxBuildHasher>::default(), Groups::default());
    let mut labels = Vec::new();
    for node in [NodeId::ROOT].into_iter().chain(tree.nodes_from(1)) {
        for (probe, outcome) in map.probes(tree, node) {
            let entry = first.entry(channel(probe, &groups));
            let node = if let Probe::Move(..) = probe { tree.parent(node).0 } else { node };
            labels.push(Label { node, question: entry.index(), answer: *entry.or_insert(outcome) == outcome });
        }
    }
    labels.sort_by_key(|label| map.depth(label.node));
    (first.len() <= MOST_QUESTIONS).then_some(labels)
}

/// A row for each of [`MOST_STATES`]. Those out of reach are spare.
#[derive(Clone)]
struct Table {
    width: usize,
    next: Vec<u8>,
}

/// A set of a table's slots, in which those 128 apart are one.
type Slots = u128;

fn slot_bit(slot: usize) -> Slots {
    1 << (slot % Slots::BITS as usize)
}

impl Table {
    fn of(automaton: Option<&Automaton>, width: usize) -> Self {
        let target = |slot: usize| match automaton.filter(|automaton| slot / width < automaton.len()) {
            Some(automaton) => automaton.next((slot / width) as u16, (slot % width) as u16) as u8,
            None => (slot / width) as u8,
        };
        Self { width, next: (0..MOST_STATES * width).map(target).collect() }
    }

    fn row(&self, state: u8) -> &[u8] {
        &self.next[usize::from(state) * self.width..][..self.width]
    }

    fn reach(&self, states: &mut Vec<u8>) {
        states.clear();
        states.push(0);
        let (mut seen, mut done) = (1u32, 0);
        while let Some(&state) = states.get(done) {
            for &to in self.row(state) {
                if seen >> to & 1 == 0 {
                    seen |= 1 << to;
                    states.push(to);
                }
            }
            done += 1;
        }
    }

    /// One for each state, and for each target that a row names: its usual one unless that is a loop, and each exception.
    fn size(&self, states: &[u8]) -> usize {
        let named = |&state: &u8| {
            let row = self.row(state);
            let exceptions = |usual: u8| row.iter().filter(|&&to| to != usual).count();
            row.iter().take(3).map(|&usual| 1 + exceptions(usual)).fold(exceptions(state), usize::min)
        };
        states.len() + states.iter().map(named).sum::<usize>()
    }

    #[inline]
    fn run(&self, word: &Word) -> (u8, Slots) {
        word.iter().fold((0, 0), |(state, used), symbol| {
            let slot = usize::from(state) * self.width + symbol.index();
            (self.next[slot], used | slot_bit(slot))
        })
    }

    /// Makes one random change, and gives the slots in reach that it may have touched.
    fn mutate(&mut self, states: &[u8], rng: &mut SeededRng) -> Slots {
        let width = self.width;
        let any = |rng: &mut SeededRng| states[rng.random_range(0..states.len() as u32) as usize];
        let (from, symbol) = (any(rng), rng.random_range(0..width as u32) as usize);
        let (first, other) = (usize::from(from) * width, any(rng));
        let old = self.next[first + symbol];
        let spare = (0..MOST_STATES as u8).find(|state| !states.contains(state));
        let target = match (rng.random_range(0..8u32), spare) {
            (0, _) => from,
            // A copy of the old target changes no walk, and lets the two differ later.
            (kind @ 1..=3, Some(spare)) => {
                let model = if kind == 3 { other } else { old };
                let keeps_loops = rng.random();
                for symbol in 0..width {
                    let to = self.row(model)[symbol];
                    self.next[usize::from(spare) * width + symbol] =
                        if to == model && keeps_loops { spare } else { to };
                }
                spare
            }
            _ => other,
        };
        let reach = rng.random_range(0..10u32);
        let slots = states.iter().flat_map(|&state| (0..width).map(move |symbol| usize::from(state) * width + symbol));
        slots.fold(0, |touched, slot| {
            let is_chosen = match reach {
                0 | 1 => (first..first + width).contains(&slot) && self.next[slot] == old,
                2 => self.next[slot] == old && slot % width == symbol,
                3 => self.next[slot] == old,
                _ => slot == first + symbol,
            };
            if is_chosen && std::mem::replace(&mut self.next[slot], target) != target {
                touched | slot_bit(slot)
            } else {
                touched
            }
        })
    }

    fn automaton(&self) -> Automaton {
        let mut states = Vec::new();
        self.reach(&mut states);
        let number = |to: &u8| states.iter().position(|state| state == to).unwrap_or(0) as u16;
        Automaton::new(self.width, states.iter().flat_map(|&state| self.row(state)).map(number).collect())
    }
}

/// For each question and state, how often each answer came.
type Counts = Vec<[u32; 2]>;

fn cell(label: &Label, state: u8) -> usize {
    label.question * MOST_STATES + usize::from(state)
}

/// The bits that the answers take, given the states. It is 0 when they are all foreseen.
fn confusion(counts: &Counts) -> f32 {
    let bits = |count: u32| count as f32 * (count as f32).stable_log2();
    counts.iter().filter(|[no, yes]| *no > 0 && *yes > 0).map(|&[no, yes]| bits(no + yes) - bits(no) - bits(yes)).sum()
}

struct Annealer<'a> {
    tree: &'a ObservationTree,
    labels: Vec<Label>,
    /// The labels that are being fitted, with their words.
    sample: Vec<(Label, Word)>,
    /// Steps of words that it may still run.
    work: i64,
}

impl Annealer<'_> {
    fn no_counts(&self) -> Counts {
        vec![[0; 2]; self.sample.iter().map(|(label, _)| (label.question + 1) * MOST_STATES).max().unwrap_or(0)]
    }

    /// Adds the shortest labels that go against the shortest of their state. Returns whether there were any.
    fn add_mispredicted(&mut self, table: &Table) -> bool {
        let mut states = vec![0u8];
        for (parent, symbol) in self.tree.nodes_from(1).map(|node| self.tree.parent(node)) {
            states.push(table.row(states[parent.index()])[symbol.index()]);
        }
        self.work -= 2 * states.len() as i64;
        let (mut firsts, before) = (vec![None; MOST_QUESTIONS * MOST_STATES], self.sample.len());
        let sampled: Vec<Label> = self.sample.iter().map(|&(label, _)| label).collect();
        for label in sampled.iter().chain(&self.labels) {
            let first = *firsts[cell(label, states[label.node.index()])].get_or_insert(*label);
            for new in [first, *label].into_iter().filter(|_| first.answer != label.answer) {
                if self.sample.iter().all(|(old, _)| (old.node, old.question) != (new.node, new.question)) {
                    self.sample.push((new, self.tree.word(new.node)));
                }
            }
            if self.sample.len() >= before + WORDS_ADDED {
                break;
            }
        }
        self.sample.len() > before
    }

    /// The smallest table found that agrees with the sample, by changing `table` again and again.
    fn anneal(&mut self, table: &mut Table, rng: &mut SeededRng) -> Option<Table> {
        let mut runs: Vec<(u8, Slots)> = self.sample.iter().map(|(_, word)| table.run(word)).collect();
        let mut counts = self.no_counts();
        for ((label, _), run) in self.sample.iter().zip(&runs) {
            counts[cell(label, run.0)][usize::from(label.answer)] += 1;
        }
        let (mut states, mut new_states, mut changed) = (Vec::new(), Vec::new(), Vec::new());
        table.reach(&mut states);
        let (mut size, mut bits) = (table.size(&states), confusion(&counts));
        let (mut trial, mut new_counts) = (table.clone(), counts.clone());
        let (mut best, mut last_move) = (None::<(usize, Table)>, MOVES);
        for done in 0.. {
            if bits == 0.0 && best.as_ref().is_none_or(|&(least, _)| size < least) {
                (best, last_move) = (Some((size, table.clone())), done + MOVES_TO_POLISH);
            }
            if done >= last_move || self.work <= 0 {
                break;
            }
            trial.next.copy_from_slice(&table.next);
            let touched = trial.mutate(&states, rng);
            trial.reach(&mut new_states);
            self.work -= WORK_A_MOVE;
            let new_size = trial.size(&new_states);
            // Once it has a fit, it only looks for a smaller one.
            let (heat, price) = match best {
                Some(_) => (TEMPERATURE / 4.0, PRICE),
                None => (TEMPERATURE, PRICE * (1.0 - DISCOUNT * done as f32 / MOVES as f32)),
            };
            let allowance = bits + price * (size as f32 - new_size as f32) - heat * rng.random::<f32>().stable_ln();
            if touched == 0 || allowance < 0.0 {
                continue;
            }
            changed.clear();
            new_counts.copy_from_slice(&counts);
            for (index, ((label, word), old)) in self.sample.iter().zip(&runs).enumerate() {
                if old.1 & touched != 0 {
                    let new = trial.run(word);
                    new_counts[cell(label, old.0)][usize::from(label.answer)] -= 1;
                    new_counts[cell(label, new.0)][usize::from(label.answer)] += 1;
                    changed.push((index, new));
                    self.work -= word.len() as i64;
                }
            }
            let new_bits = confusion(&new_counts);
            if new_bits <= allowance {
                changed.iter().for_each(|&(index, new)| runs[index] = new);
                std::mem::swap(table, &mut trial);
                std::mem::swap(&mut states, &mut new_states);
                std::mem::swap(&mut counts, &mut new_counts);
                (size, bits) = (new_size, new_bits);
            }
        }
        best.map(|(_, table)| table)
    }
}

/// Starts from `guess`, and runs words for about `most_work` steps at most. It also gives how many it ran.
pub(super) fn anneal(
    map: &Map,
    tree: &ObservationTree,
    guess: Option<&Automaton>,
    most_work: u64,
    rng: &mut SeededRng,
) -> (Option<Automaton>, u64) {
    let width = map.symbols().count();
    let Some(labels) = (most_work > 0).then(|| labels(map, tree)).flatten() else { return (None, 0) };
    let firsts =
        [false, true].map(|answer| labels.iter().filter(move |label| label.answer == answer).take(FIRST_WORDS));
    let sample = firsts.into_iter().flatten().map(|&label| (label, tree.word(label.node))).collect();
    let mut annealer = Annealer { tree, labels, sample, work: most_work as i64 };
    let (mut table, mut found) = (Table::of(guess, width), None);
    annealer.add_mispredicted(&table);
    while annealer.work > 0 && found.is_none() {
        match annealer.anneal(&mut table, rng) {
            Some(fitted) if annealer.add_mispredicted(&fitted) => table = fitted,
            Some(fitted) => found = Some(fitted.automaton()),
            None => {
                annealer.add_mispredicted(&table);
                if rng.random() {
                    table = Table::of(guess.filter(|_| rng.random()), width);
                }
            }
        }
    }
    (found, (most_work as i64 - annealer.work) as u64)
}
