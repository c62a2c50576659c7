//! The log of a watched run. Everything that the window shows is a fold of it.

use std::sync::Arc;

use bincode::{Decode, Encode};

use super::Rule;
use crate::agent::AgentEvent;
use crate::automaton::{Dfa, Machine, StateId};
use crate::learn::LearnEvent;

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub enum Event {
    Agent(AgentEvent),
    Learner(LearnEvent),
    /// The hypothesis changed. The log starts with the one that rejects everything, and the run's
    /// last is always in it; a large one is logged only once a share of it has changed.
    Hypothesis(Hypothesis),
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Hypothesis {
    /// Canonical, so a state's number can change from one hypothesis to the next.
    pub dfa: Arc<Dfa>,
    /// While `dfa` rejects everything: the states that the learner has told apart by their views,
    /// if it keeps them. Untried transitions are self-loops.
    pub mapped: Option<Arc<Dfa>>,
    /// Canonical. Present when a Moore or Mealy machine is being learned.
    pub machine: Option<Arc<Machine>>,
    /// What the learner now takes the view to hide. The run's last hypothesis has the report's.
    pub rules: Arc<[Rule]>,
    /// Present in a run with no reset.
    pub root: Option<Arc<Root>>,
}

/// How a hypothesis lies along the one walk of a run with no reset.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Root {
    /// It starts where the agent was after so many steps: usually 0, once it explains the whole walk.
    pub step: usize,
    /// For each state that a [`Bearing`](crate::learn::Bearing) names, the one in the machine, or `mapped`, or `dfa`.
    pub states: Vec<Option<StateId>>,
}
