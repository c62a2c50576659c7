//! What the agent says as it works. Only a watched run builds these.

use bincode::{Decode, Encode};

use crate::automaton::{Example, Symbol, Word};
use crate::environment::Observation;

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub enum AgentEvent {
    /// Every action of a run is in exactly one walk.
    Walk(Walk),
    /// An observed word goes to the learner. The report's `examples` counts these.
    Example(Example),
    /// The learner asked about a word for the first time. The report's `queries` counts these.
    /// It follows the word's walk, if one was needed.
    Query { walked: bool },
}

/// Actions taken for one purpose.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Walk {
    pub purpose: Purpose,
    /// Whether it starts with a reset. If not, it goes on from where the last walk ended.
    pub reset: bool,
    pub steps: Word,
    /// What the agent observed after each action, the reset included.
    pub seen_after: Vec<Observation>,
    /// Where a query's suffix starts, counted in steps from the last reset.
    pub suffix_from: Option<u32>,
    /// What the agent saw at the end.
    pub accepted: bool,
    pub over: bool,
    /// What a noisy scene did to this walk, which is then one step. The agent is not told.
    pub fault: Option<Fault>,
}

impl Walk {
    /// Adds a step, or a reset for `None`, to the walk that is under way, or begins one.
    pub(crate) fn record(
        walk: &mut Option<Self>,
        (purpose, suffix_from): (Purpose, Option<u32>),
        action: Option<Symbol>,
        seen: Observation,
    ) -> &mut Self {
        let (reset, steps, seen_after, accepted, over) = (action.is_none(), Word::new(), Vec::new(), false, false);
        let walk =
            walk.get_or_insert(Self { purpose, reset, steps, seen_after, suffix_from, accepted, over, fault: None });
        walk.steps.extend(action);
        walk.seen_after.push(seen);
        (walk.accepted, walk.over) = (seen.accepted, seen.over);
        walk
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Fault {
    /// The walk has the action that was taken instead.
    Slip {
        meant: Symbol,
    },
    WrongView,
}

/// Why a walk is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Purpose {
    /// To label a word that the user or the teacher gave.
    Given,
    /// At random.
    Wander,
    /// To take an action that it has not tried there.
    Discover,
    /// To look for a word that the hypothesis gets wrong.
    Test,
    /// To see whether a surprising word still surprises without its detours.
    Shorten,
    /// To fill a cell of the table.
    Cell,
    /// To find out which known state a word leads to.
    Identify,
    /// To find the step at which the hypothesis goes wrong on a surprising word.
    Locate,
    /// To see whether the outcome changes when the walk goes another way.
    Detour,
}

impl Purpose {
    /// Whether the cost is the learner's (querying) or the agent's own (exploring).
    pub fn is_query(self) -> bool {
        matches!(self, Self::Cell | Self::Identify | Self::Locate | Self::Detour)
    }
}
