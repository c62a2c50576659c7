//! What `--examples teacher` gives each learner.

use crate::agent::Supply;
use crate::automaton::{Dfa, Word};
use crate::learn::LearnerKind;

pub(super) fn for_learner(learner: LearnerKind, truth: &Dfa) -> Supply {
    match learner {
        LearnerKind::Id => Supply::Words(live_complete_set(truth)),
        LearnerKind::Iid | LearnerKind::LazyIid | LearnerKind::Rpni | LearnerKind::BlueFringe => {
            Supply::Counterexamples
        }
    }
}

fn live_complete_set(truth: &Dfa) -> Vec<Word> {
    let (access, dead) = (truth.access_tree(), truth.dead_state());
    access.order().iter().filter(|&&state| Some(state) != dead).map(|&state| access.word(state)).collect()
}
