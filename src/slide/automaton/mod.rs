//! The picture of a run's automaton: what it shows, how it is laid out, and what is lit in it.

mod drawn;
mod facts;
mod lighting;
mod places;

use std::sync::Arc;

pub use drawn::{Drawn, Wish};
pub use facts::{Errors, Facts};
pub use lighting::{Follower, light_errors};

use crate::automaton::{Dfa, Machine, StateId};
use crate::run::{Root, Rule};
use crate::timeline::{Moment, PartialAutomaton};
use crate::world::{State, World};

/// What to draw.
#[derive(Clone)]
pub struct Subject {
    pub dfa: Arc<Dfa>,
    /// Present if `dfa` is its graph.
    pub machine: Option<Arc<Machine>>,
    /// The machine's `truth`.
    pub true_machine: Option<Arc<Machine>>,
    /// Gives the map layout, and each state's cells.
    pub world: Option<Arc<World>>,
    /// Gives [`Facts::errors`].
    pub truth: Option<Arc<Dfa>>,
    /// They name the sheets.
    pub rules: Arc<[Rule]>,
    /// The rules are drawn too, so this is only their map: it has no loupe, and leaves out what counts actions.
    pub is_beside_rules: bool,
    /// The automaton is the world's own.
    pub is_exact: bool,
    /// The layout is chosen to suit this one, so that it does not change as `dfa` grows towards it.
    pub destiny: Option<Arc<Dfa>>,
    /// States that are not certain yet. They are drawn as outlines.
    pub tentative: Vec<StateId>,
    /// With no reset: which states the agent's bearings mean.
    pub root: Option<Arc<Root>>,
    /// The state of `world` in which `dfa` starts, if that is not its start.
    pub start: Option<State>,
}

impl Subject {
    pub fn new(dfa: Arc<Dfa>) -> Self {
        Self {
            dfa,
            rules: Arc::default(),
            is_beside_rules: false,
            machine: None,
            true_machine: None,
            world: None,
            truth: None,
            is_exact: false,
            destiny: None,
            tentative: Vec::new(),
            root: None,
            start: None,
        }
    }

    /// The automaton of a moment, or the `draft` that stands in for it.
    pub fn at(now: &Moment<'_>, draft: Option<&PartialAutomaton>, shows_errors: bool) -> Self {
        let (origin, report) = (now.origin(), now.ending().and_then(|ending| ending.report.as_ref()));
        let (truth, true_machine) = match origin {
            Some(origin) => (origin.truth.as_ref(), origin.true_machine.as_ref()),
            None => (now.log.truth(), now.log.true_machine()),
        };
        Self {
            dfa: draft.map_or(now.automaton(), |draft| &draft.dfa).clone(),
            machine: now.hypothesis().machine.clone(),
            root: now.hypothesis().root.clone(),
            start: origin.and_then(|origin| origin.state.clone()),
            true_machine: true_machine.filter(|_| shows_errors).cloned(),
            tentative: draft.map(|draft| draft.tentative.clone()).unwrap_or_default(),
            rules: if now.has_rule() { now.hypothesis().rules.clone() } else { Arc::default() },
            is_beside_rules: false,
            destiny: now.log.truth().cloned(),
            world: now.job.target.world().cloned(),
            truth: truth.filter(|_| shows_errors).cloned(),
            is_exact: report.is_some_and(|report| report.counterexample.is_none()),
        }
    }

    fn is_same(&self, other: &Self) -> bool {
        let identity = |subject: &Self| {
            let (world, truth) = (subject.world.as_ref().map(Arc::as_ptr), subject.truth.as_ref().map(Arc::as_ptr));
            (
                Arc::as_ptr(&subject.dfa),
                world,
                truth,
                subject.is_exact,
                subject.destiny.is_some(),
                subject.true_machine.is_some(),
            )
        };
        identity(self) == identity(other)
            && self.is_beside_rules == other.is_beside_rules
            && (Arc::ptr_eq(&self.rules, &other.rules) || self.rules == other.rules)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayoutChoice {
    Map,
    Graph,
    Focus,
}

/// The user's choices. Each that is `None` is made to suit the automaton.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Choices {
    pub layout: Option<LayoutChoice>,
    pub self_loops: Option<bool>,
    pub dead_state: Option<bool>,
}
