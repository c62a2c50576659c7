//! What the rule learner says as it works. Only a watched run builds these.

use bincode::{Decode, Encode};

use super::cells::Site;
use super::map::Map;
use super::memory::Memory;
use super::monitor::{Monitor, Tally};
use super::{Cause, Theory};
use crate::automaton::{Symbol, Word};
use crate::environment::View;
use crate::learn::ObservationTree;

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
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
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Suspect {
    /// Coming to this view, which `word` leads to.
    Place { view: View, word: Word },
    /// Taking `action` at this view, where it changes nothing that can be seen.
    Act { view: View, word: Word, action: Symbol },
    /// Taking an action that leads nowhere.
    Wait(Symbol),
    /// A count of these runs of actions. The empty run happens on every step.
    Actions { runs: Vec<Word>, tally: Tally },
    /// Whether this many steps have gone by since a place or an action.
    Timer { since: Box<Suspect>, steps: u32 },
}

impl Suspect {
    /// A word that leads to its place, if it has one.
    pub fn word(&self) -> Option<&Word> {
        match self {
            Self::Place { word, .. } | Self::Act { word, .. } => Some(word),
            Self::Timer { since, .. } => since.word(),
            Self::Wait(_) | Self::Actions { .. } => None,
        }
    }

    pub(super) fn of(cause: &Cause, map: &Map, tree: &ObservationTree) -> Self {
        let view = |place| tree.observation(map.nearest(place)).view.unwrap_or(View(0));
        let word = |place| tree.word(map.nearest(place));
        match cause {
            &Cause::Site(Site::Cell(place)) => Self::Place { view: view(place), word: word(place) },
            &Cause::Site(Site::Act(place, action)) => Self::Act { view: view(place), word: word(place), action },
            &Cause::Site(Site::Wait(action)) => Self::Wait(action),
            &Cause::Monitor(Monitor { ref since, tally: Tally::AtLeast(steps), .. }) if let [site, ..] = since[..] => {
                Self::Timer { since: Box::new(Self::of(&Cause::Site(site), map, tree)), steps }
            }
            Cause::Monitor(monitor) => {
                Self::Actions { runs: monitor.runs.iter().map(|run| run.word()).collect(), tally: monitor.tally }
            }
        }
    }
}

/// What `memory` has and `theory` does without. A monitor whose runs have joined another's is still there.
pub(super) fn withdrawn(memory: &Memory, theory: &Theory) -> Vec<Cause> {
    let is_kept = |site| theory.sites.contains_key(&site) || theory.monitors.iter().any(|it| it.since.contains(&site));
    let sites = memory.theory.sites.keys().copied().filter(|&site| !is_kept(site)).map(Cause::Site);
    let monitors = memory.theory.monitors.iter().filter(|old| {
        let mut alike = theory
            .monitors
            .iter()
            .filter(|new| new.tally == old.tally && old.since.iter().all(|site| new.since.contains(site)));
        !alike.any(|new| old.runs.iter().any(|run| new.runs.contains(run)))
    });
    sites.chain(monitors.cloned().map(Cause::Monitor)).collect()
}
