//! What learners say as they work. Only a watched run builds these.

use bincode::{Decode, Encode};

use super::merge::MergeEvent;
use super::rule::RuleEvent;
use crate::automaton::{Example, StateId, Word};

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub enum LearnEvent {
    /// The hypothesis gets `example` wrong. `again` marks an older example that a later
    /// hypothesis has broken. With `by_view` the verdict was foreseen, but not the view or the end of the episode.
    Surprised {
        example: Example,
        again: bool,
        by_view: bool,
    },
    Table(TableEvent),
    /// `new` was taken for the same state as `old`, and is not. `old` is `None` for the dead state.
    Split {
        old: Option<Word>,
        new: Word,
        by: Witness,
    },
    /// `word` ends on a view never seen before, so it is a new state. `None` stands for the word
    /// walked since the last reset, which on a long tour is too long to repeat for every state.
    NewView {
        word: Option<Word>,
    },
    Merge(MergeEvent),
    Rule(RuleEvent),
    Bearings(Bearings),
}

/// With no reset: where the agent has taken itself to be since it last said.
#[derive(Clone, Debug, Default, PartialEq, Eq, Encode, Decode)]
pub struct Bearings {
    /// The states' numbers have a new meaning from here on.
    pub is_renumbered: bool,
    /// One for each further step. A run's very first is for its start.
    pub steps: Vec<Bearing>,
    /// The leads of each signature that was answered in a new way, and the steps after which the agent had them.
    pub precedents: Vec<(u32, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Bearing {
    /// In a state of its hypothesis, in which it last was after `as_after` steps. The first time, that is now.
    At { state: StateId, as_after: u32 },
    /// A *lead* numbers what the signature has shown so far. The agent could be wherever it had that lead before.
    Homing { lead: u32 },
    /// It has no idea.
    Lost,
}

/// What tells two words apart.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Witness {
    /// Followed by this suffix, one is accepted and the other is not.
    Suffix(Word),
    /// Followed by this suffix, they end on different views, or only one episode is over.
    View(Word),
}

/// Changes to the table of ID and IID. Rows and columns are numbered from 0 as they are announced.
/// The dead state's row is always empty, and is not announced.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub enum TableEvent {
    /// A word joins T.
    Row(Word),
    /// The row's word joins P.
    Promoted {
        row: u32,
    },
    /// A suffix joins V.
    Column(Word),
    /// A walk follows, unless the agent knows the answer.
    Asking {
        row: u32,
        column: u32,
    },
    Filled {
        row: u32,
        column: u32,
        accepted: bool,
    },
}
