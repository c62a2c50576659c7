//! Whom a learner asks, and tells.

use rustc_hash::FxHashSet;

use super::{LearnEvent, ObservationTree};
use crate::automaton::{Dfa, Symbol, Word};

/// The run is over: a budget, a cancel or the referee. A learner is not told which.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the run was stopped")]
pub struct Stop;

pub trait Teacher {
    /// Whether `prefix` followed by `suffix` is in the language.
    fn ask(&mut self, prefix: &[Symbol], suffix: &[Symbol]) -> Result<bool, Stop>;

    /// Calls `event` only if somebody is watching.
    fn note(&mut self, _event: &dyn Fn() -> LearnEvent) -> Result<(), Stop> {
        Ok(())
    }

    /// Everything seen so far, if this teacher answers by walking.
    fn observed(&self) -> Option<&ObservationTree> {
        None
    }
}

/// A teacher that holds the target.
#[derive(Clone, Debug)]
pub struct Oracle<'a> {
    target: &'a Dfa,
    asked: FxHashSet<Word>,
}

impl<'a> Oracle<'a> {
    pub fn new(target: &'a Dfa) -> Self {
        Self { target, asked: FxHashSet::default() }
    }

    /// How many distinct words were asked.
    pub fn queries(&self) -> usize {
        self.asked.len()
    }
}

impl Teacher for Oracle<'_> {
    fn ask(&mut self, prefix: &[Symbol], suffix: &[Symbol]) -> Result<bool, Stop> {
        let word = [prefix, suffix].concat();
        let accepted = self.target.accepts(&word);
        self.asked.insert(word);
        Ok(accepted)
    }
}
