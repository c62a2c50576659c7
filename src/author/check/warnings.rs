//! What is allowed in a scene, but is probably not what its author meant.

use serde::Serialize;

use crate::files::Problem;
use crate::world::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum WarningKind {
    Unsolvable,
    Unreachable,
    DoorWithoutKey,
    /// A condition asks about something that is not on the map.
    NotOnMap,
    UnusedRule,
    RuleNeverHolds,
    /// A counter never changes, is never read, or is asked for a value that it cannot have.
    IdleCounter,
    /// No action can pick up or use a thing that is made for that, or turn the agent.
    MissingAction,
    BlockedPatrol,
    MissingGlyph,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub kind: WarningKind,
    /// Its span is in the world's source.
    pub problem: Problem,
    /// The cell that it is about, if it is about one.
    pub cell: Option<Cell>,
}

impl Warning {
    pub(super) fn new(kind: WarningKind, problem: Problem) -> Self {
        Self { kind, problem, cell: None }
    }
}
