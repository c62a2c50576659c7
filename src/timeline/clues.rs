//! The hunt for a hidden rule: what is suspected, cleared and confirmed, and where that is on the map.

use indexmap::IndexMap;

use super::itinerary::is_keyboard;
use super::tally::Entry;
use super::{Job, Moment};
use crate::automaton::Word;
use crate::learn::LearnerKind;
use crate::learn::rule::{RuleEvent, Suspect};
use crate::run::Rule;
use crate::world::{Cell, World};

/// A suspect, with its cell if it has one on a map.
#[derive(Clone, Debug)]
pub struct Located {
    pub suspect: Suspect,
    pub cell: Option<Cell>,
}

impl Located {
    fn new(suspect: Suspect, world: Option<&World>) -> Self {
        let cell = suspect.word().zip(world).map(|(word, world)| world.walk(word).cell());
        Self { suspect, cell }
    }

    /// The word to a place can grow shorter while it is under suspicion.
    fn is(&self, other: &Self) -> bool {
        match (&self.suspect, &other.suspect) {
            _ if self.place().is_some() => self.place() == other.place(),
            (Suspect::Place { view, .. }, Suspect::Place { view: other, .. }) => view == other,
            (own, other) => own == other,
        }
    }
}

/// One step of the hunt.
#[derive(Clone, Debug)]
pub enum Clue {
    /// `suspects` are left, likeliest first, and the last walk has `cleared` others.
    Suspected {
        suspects: Vec<Located>,
        cleared: Vec<Located>,
        is_first: bool,
    },
    /// It alone tells the surprising word from the expected one, which are in that order.
    Confirmed {
        cause: Located,
        words: [Word; 2],
        cleared: Vec<Located>,
    },
    Withdrawn(Located),
    Abandoned,
}

impl Clue {
    /// `open` were under suspicion until now. `None` if it is no news.
    pub(super) fn of(event: RuleEvent, open: &[Located], world: Option<&World>) -> Option<Self> {
        let is_among = |one: &Located, all: &[Located]| all.iter().any(|other| one.is(other));
        let without = |left: &[Located]| open.iter().filter(|old| !is_among(old, left)).cloned().collect::<Vec<_>>();
        Some(match event {
            RuleEvent::Suspected(listed) => {
                let mut suspects = Vec::new();
                for suspect in listed.into_iter().map(|suspect| Located::new(suspect, world)) {
                    if !is_among(&suspect, &suspects) {
                        suspects.push(suspect);
                    }
                }
                let cleared = without(&suspects);
                if suspects.is_empty() || (cleared.is_empty() && suspects.len() == open.len()) {
                    return None;
                }
                Self::Suspected { suspects, cleared, is_first: open.is_empty() }
            }
            RuleEvent::Confirmed { suspect, surprising, expected } => {
                let cause = Located::new(suspect, world);
                Self::Confirmed { cleared: without(std::slice::from_ref(&cause)), cause, words: [surprising, expected] }
            }
            RuleEvent::Withdrawn(suspect) => Self::Withdrawn(Located::new(suspect, world)),
            RuleEvent::Abandoned => Self::Abandoned,
        })
    }

    pub(super) fn kind(&self) -> ClueKind {
        match self {
            Self::Suspected { is_first: true, .. } => ClueKind::Suspected,
            Self::Suspected { .. } => ClueKind::Narrowed,
            Self::Confirmed { .. } => ClueKind::Confirmed,
            Self::Withdrawn(_) => ClueKind::Withdrawn,
            Self::Abandoned => ClueKind::Abandoned,
        }
    }

    pub(super) fn suspects(&self) -> &[Located] {
        if let Self::Suspected { suspects, .. } = self { suspects } else { &[] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ClueKind {
    Suspected,
    Narrowed,
    Confirmed,
    Withdrawn,
    Abandoned,
}

/// What the agent holds of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Cleared,
    Suspected,
    Confirmed,
}

impl Job {
    /// A keyboard holds part of the language by accident, so what is left over as the rule would mislead. With limited
    /// sight and no secret, what the agent must remember is only where it is.
    pub(super) fn has_room_for_a_rule(&self) -> bool {
        let is_mere_fog = |world: &World| !world.has_secret() && world.in_sight(&world.start()).is_some();
        self.target.world().is_none_or(|world| !is_keyboard(world) && !is_mere_fog(world))
    }

    /// Whether it sets the rule learner loose on a map whose author has hidden something.
    pub(super) fn has_secret(&self) -> bool {
        self.options.learner == LearnerKind::LazyIid
            && !self.options.blind
            && !self.options.no_reset
            && self.has_room_for_a_rule()
            && self.target.world().is_some_and(|world| world.has_secret())
    }
}

impl<'a> Moment<'a> {
    /// Whether the world is being learned as a map and a rule.
    pub fn is_factoring(&self) -> bool {
        self.log.is_factoring(&self.tally)
    }

    /// Whether there is a rule to show beside the automaton. A final one that is hardly smaller than the automaton
    /// explains nothing.
    pub fn has_rule(&self) -> bool {
        let rules = &self.hypothesis().rules;
        let is_idle =
            |rule: &Rule| rule.is_whole || (self.tally.has_ended && self.automaton().len() < 2 * rule.states.len());
        self.job.has_room_for_a_rule() && !rules.iter().any(is_idle) && (self.is_factoring() || !rules.is_empty())
    }

    /// The clue that is being found now.
    pub fn clue(&self) -> Option<&'a Clue> {
        matches!(self.entry, Entry::Clue(_)).then(|| &self.log.clues()[self.tally.clues - 1].0)
    }

    /// What is under suspicion, likeliest first.
    pub fn suspects(&self) -> &'a [Located] {
        self.log.suspects(&self.tally)
    }

    /// What has been confirmed, and not withdrawn.
    pub(super) fn causes(&self) -> Vec<Located> {
        let mut causes: Vec<Located> = Vec::new();
        for (clue, _) in &self.log.clues()[..self.tally.clues] {
            if let Clue::Confirmed { cause, .. } | Clue::Withdrawn(cause) = clue {
                causes.retain(|other| !other.is(cause));
                causes.extend(matches!(clue, Clue::Confirmed { .. }).then(|| cause.clone()));
            }
        }
        causes
    }

    /// The cells that have been confirmed so far, and those that the hunt under way suspects or has cleared.
    pub fn standings(&self) -> Vec<(Cell, Standing)> {
        if self.tally.has_ended {
            // The final rules are made as small as can be, and may do without a cell that was confirmed.
            let events = self.hypothesis().rules.iter().filter(|_| self.has_rule()).flat_map(|rule| &rule.events);
            return events
                .flat_map(|event| event.all_places())
                .flat_map(|places| &places.cells)
                .map(|&cell| (cell, Standing::Confirmed))
                .collect();
        }
        // The hunt under way began with the last list of suspects that was a first one.
        let is_current = self.tally.is_hunting || matches!(self.clue(), Some(Clue::Confirmed { .. }));
        let clues = &self.log.clues()[..if is_current { self.tally.clues } else { 0 }];
        let begun = clues.iter().rposition(|(clue, _)| clue.kind() == ClueKind::Suspected).unwrap_or(0);
        let cleared = clues[begun..].iter().flat_map(|(clue, _)| match clue {
            Clue::Suspected { cleared, .. } | Clue::Confirmed { cleared, .. } => &cleared[..],
            Clue::Withdrawn(_) | Clue::Abandoned => &[],
        });
        let causes = if self.tally.is_abandoned { Vec::new() } else { self.causes() };
        let standings = (cleared.map(|one| (one, Standing::Cleared)))
            .chain(self.suspects().iter().map(|one| (one, Standing::Suspected)))
            .chain(causes.iter().map(|one| (one, Standing::Confirmed)));
        let latest: IndexMap<Cell, Standing> =
            standings.filter_map(|(one, standing)| Some((one.cell?, standing))).collect();
        latest.into_iter().collect()
    }
}
