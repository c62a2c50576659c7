//! What `--examples teacher` gives each learner.

use super::RunError;
use crate::agent::Supply;
use crate::automaton::{Dfa, Word};
use crate::learn::LearnerKind;
use crate::learn::merge::{Characteristic, Order};
use crate::sample::Sample;

pub(super) fn for_learner(learner: LearnerKind, truth: &Dfa) -> Result<Supply, RunError> {
    Ok(match learner {
        LearnerKind::Id => Supply::Words(live_complete_set(truth)),
        LearnerKind::Iid | LearnerKind::LazyIid => Supply::Counterexamples,
        LearnerKind::Rpni | LearnerKind::BlueFringe => {
            Supply::Words(characteristic_sample(truth).ok_or(RunError::LessonTooLarge)?)
        }
    })
}

/// `None` past the limits of a sample.
fn characteristic_sample(truth: &Dfa) -> Option<Vec<Word>> {
    let sample = Characteristic::of(truth, &Order::Canonical).ok()?;
    let (mut words, mut symbols) = (Vec::new(), 0);
    for example in sample.examples() {
        symbols += example.word.len();
        words.push(example.word);
        if symbols > Sample::MAX_SYMBOLS || words.len() > Sample::MAX_ROWS {
            return None;
        }
    }
    Some(words)
}

fn live_complete_set(truth: &Dfa) -> Vec<Word> {
    let (access, dead) = (truth.access_tree(), truth.dead_state());
    access.order().iter().filter(|&&state| Some(state) != dead).map(|&state| access.word(state)).collect()
}
