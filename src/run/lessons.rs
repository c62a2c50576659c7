//! What `--examples teacher` gives each learner.

use crate::agent::Supply;
use crate::automaton::{Dfa, Word};
use crate::learn::LearnerKind;
use crate::learn::merge::{Characteristic, Order};
use crate::sample::Sample;

pub(super) fn for_learner(learner: LearnerKind, truth: &Dfa) -> Supply {
    match learner {
        LearnerKind::Id => Supply::Words(live_complete_set(truth)),
        LearnerKind::Iid | LearnerKind::LazyIid => Supply::Counterexamples,
        LearnerKind::Rpni | LearnerKind::BlueFringe => Supply::Words(characteristic_sample(truth)),
    }
}

/// As much of it as a sample may hold.
fn characteristic_sample(truth: &Dfa) -> Vec<Word> {
    let Ok(sample) = Characteristic::of(truth, &Order::Canonical) else { return Vec::new() };
    let mut symbols = 0;
    let fits = |word: &Word| {
        symbols += word.len();
        symbols <= Sample::MAX_SYMBOLS
    };
    sample.examples().map(|example| example.word).take(Sample::MAX_ROWS).take_while(fits).collect()
}

fn live_complete_set(truth: &Dfa) -> Vec<Word> {
    let (access, dead) = (truth.access_tree(), truth.dead_state());
    access.order().iter().filter(|&&state| Some(state) != dead).map(|&state| access.word(state)).collect()
}
