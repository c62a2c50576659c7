//! What the rule learner says as it works. Only a watched run builds these.

use super::map::Map;
use super::memory::{Memory, Site};
use super::monitor::Tally;
use super::{Cause, Theory};
use crate::automaton::{Symbol, Word};
use crate::environment::View;
use crate::learn::ObservationTree;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RuleEvent {
    /// What may be why two walks ended differently, likeliest first. Whatever the last such list had
    /// and this one lacks has been cleared by the walk between them.
    Suspected(Vec<Suspect>),
    /// The walks have settled on one suspect. It alone tells `surprising`, which ended otherwise than
    /// the hypothesis said, from `expected`.
    Confirmed { suspect: Suspect, surprising: Word, expected: Word },
    /// The evidence is explained without a suspect that had been confirmed.
    Withdrawn(Suspect),
    /// The world is not a map times a small memory, and is learned whole from here on.
    Abandoned,
}

/// Something that the world may remember.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Suspect {
    /// Coming to this view, which `word` leads to.
    Place { view: View, word: Word },
    /// Taking an action that leads nowhere.
    Wait(Symbol),
    /// A count of these runs of actions. The empty run happens on every step.
    Actions { runs: Vec<Word>, tally: Tally },
}

impl Suspect {
    pub(super) fn of(cause: &Cause, map: &Map, tree: &ObservationTree) -> Self {
        match cause {
            &Cause::Site(Site::Cell(place)) => {
                let node = map.nearest(place);
                Self::Place { view: tree.observation(node).view.unwrap_or(View(0)), word: tree.word(node) }
            }
            &Cause::Site(Site::Wait(action)) => Self::Wait(action),
            Cause::Monitor(monitor) => {
                Self::Actions { runs: monitor.runs.iter().map(|run| run.word()).collect(), tally: monitor.tally }
            }
        }
    }
}

/// What `memory` has and `theory` does without. A monitor whose runs have joined another's is still there.
pub(super) fn withdrawn(memory: &Memory, theory: &Theory) -> Vec<Cause> {
    let sites = memory.theory.sites.keys().filter(|site| !theory.sites.contains_key(*site)).copied().map(Cause::Site);
    let monitors = memory.theory.monitors.iter().filter(|old| {
        !theory.monitors.iter().any(|new| new.tally == old.tally && old.runs.iter().any(|run| new.runs.contains(run)))
    });
    sites.chain(monitors.cloned().map(Cause::Monitor)).collect()
}
