//! Where many states look alike and no fingerprint works, a suffix that divides them evenly saves
//! weighing each word against every one of them.

use rand::seq::IndexedRandom;
use rustc_hash::FxHashMap;

use super::{Advisor, Context};
use crate::automaton::{SeededRng, StateId, Symbol, Word, seeded_rng, stable_hash};
use crate::learn::Output;

/// A smaller bucket is cheaper to go through with a good guess than to sift.
const CROWDED: usize = 64;
const SUFFIXES_TRIED: usize = 24;

/// The largest part that a suffix may leave, in sixteenths.
const LARGEST_PART: usize = 14;

pub(super) struct Divider(SeededRng);

impl Divider {
    pub fn new(seed: u64) -> Self {
        Self(seeded_rng(seed))
    }
}

/// A hash of where the outputs along `suffix` change: as observed if it has been walked, and otherwise as expected.
/// Where the hypothesis cannot say, what has been walked of it may still set the state apart.
fn changes(context: &Context, state: StateId, suffix: &[Symbol]) -> u64 {
    let (tree, hypothesis, node) = (context.tree(), context.hypothesis(), context.basis.node(state));
    let expected = || -> Option<Vec<Output>> {
        let states = hypothesis.trace(state, suffix);
        states.into_iter().zip(suffix).map(|(state, &symbol)| Some(hypothesis.step(state, symbol)?.output)).collect()
    };
    let outputs = (!tree.knows(node, suffix)).then(expected).flatten();
    let outputs = outputs.unwrap_or_else(|| tree.along(node, suffix).map(|node| tree.output(node)).collect());
    let mut steps: Vec<(usize, Output)> = outputs.into_iter().enumerate().collect();
    steps.dedup_by_key(|&mut (_, output)| output);
    stable_hash(steps)
}

impl Advisor for Divider {
    fn divide(&mut self, context: &mut Context, bucket: &[StateId]) -> Option<Word> {
        if bucket.len() < CROWDED || !bucket.len().is_power_of_two() {
            return None;
        }
        let sample: Vec<StateId> = bucket.sample(&mut self.0, CROWDED).copied().collect();
        let judged = sample.windows(2).take(SUFFIXES_TRIED).filter_map(|pair| {
            let suffix = context.witness(pair[0], pair[1])?;
            let mut parts: FxHashMap<u64, usize> = FxHashMap::default();
            sample.iter().for_each(|&state| *parts.entry(changes(context, state, &suffix)).or_default() += 1);
            let largest = 16 * parts.values().max()? / sample.len();
            (largest < LARGEST_PART).then_some((largest, suffix.len(), suffix))
        });
        judged.min().map(|(.., suffix)| suffix)
    }
}
