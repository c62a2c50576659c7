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

/// The outputs along `suffix`: as observed if it has been walked, and otherwise as expected.
fn outputs(context: &Context, state: StateId, suffix: &[Symbol]) -> Option<Vec<Output>> {
    let (tree, hypothesis, node) = (context.tree(), context.hypothesis(), context.basis.node(state));
    if tree.knows(node, suffix) {
        return Some(tree.along(node, suffix).map(|node| tree.output(node)).collect());
    }
    let states = hypothesis.trace(state, suffix);
    states.into_iter().zip(suffix).map(|(state, &symbol)| Some(hypothesis.step(state, symbol)?.output)).collect()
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
            for outputs in sample.iter().filter_map(|&state| outputs(context, state, &suffix)) {
                *parts.entry(stable_hash(outputs)).or_default() += 1;
            }
            let largest = 16 * parts.values().max()? / parts.values().sum::<usize>();
            (largest < LARGEST_PART).then_some((largest, suffix.len(), suffix))
        });
        judged.min().map(|(.., suffix)| suffix)
    }
}
