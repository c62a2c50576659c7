//! Ways to follow a run.

use std::sync::atomic::AtomicBool;

use bincode::{Decode, Encode};

use super::{Costs, Event};

#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub costs: Costs,
    /// An unaided run for a DFA has seen no accepted word yet, and will search much longer for one.
    pub lacks_acceptance: bool,
    /// Given once, just before each complete test.
    pub test: Option<TestPlan>,
}

/// A complete test, for [`Options::extra_states`](super::Options::extra_states).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct TestPlan {
    /// Of the minimal hypothesis.
    pub states: usize,
    pub most_actions: u64,
}

impl std::fmt::Display for TestPlan {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [states, actions] = [self.states as u64, self.most_actions].map(indicatif::HumanCount);
        write!(out, "The complete test of the {states}-state hypothesis will cost at most {actions} actions.")
    }
}

/// Ways to follow a run. None of them changes a count, except by cancelling.
#[derive(Default)]
pub struct Hooks<'a> {
    /// Gets the whole log, in order. It may block to hold the run back.
    pub events: Option<&'a mut dyn FnMut(Event)>,
    /// Called about every thousand actions.
    pub progress: Option<&'a mut dyn FnMut(Progress)>,
    pub cancel: Option<&'a AtomicBool>,
}
