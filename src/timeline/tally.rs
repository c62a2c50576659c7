//! The log's entries, and their fold.

use super::clues::ClueKind;
use super::pace;
use crate::agent::Purpose;
use crate::learn::Fault;
use crate::run::Costs;

/// An event without its words, which the log keeps beside the entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Entry {
    Start,
    Walk(Leg),
    Example,
    Query {
        walked: bool,
    },
    Surprised {
        again: bool,
        by_view: bool,
    },
    Split {
        from_dead: bool,
    },
    NewView,
    Row,
    Promoted,
    Column,
    Asking {
        row: u32,
        column: u32,
    },
    Filled {
        accepted: bool,
    },
    Merge,
    Clue(ClueKind),
    Hypothesis(Change),
    /// A complete test begins.
    Test,
    End,
}

/// What is new in a hypothesis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Change {
    Map,
    Rule,
    Automaton,
}

/// A walk without its steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Leg {
    pub fault: Option<Fault>,
    pub purpose: Purpose,
    /// It is to tell an agent with no reset where it is.
    pub is_homing: bool,
    pub reset: bool,
    pub steps: u32,
    pub suffix_from: Option<u32>,
    pub accepted: bool,
}

impl Entry {
    /// How many places the cursor can take in it: one an action, and otherwise one.
    pub fn parts(self) -> u32 {
        match self {
            Self::Walk(leg) => (leg.steps + u32::from(leg.reset)).max(1),
            _ => 1,
        }
    }
}

/// What has happened up to a moment. The counts also index the log's lists, so this is all the
/// state that a moment has, and a checkpoint is a copy of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub costs: Costs,
    pub examples: u64,
    pub queries: u64,
    pub surprises: usize,
    pub splits: usize,
    pub views: usize,
    pub merge_events: usize,
    pub clues: usize,
    /// Of those, the ones that confirm a cause.
    pub causes: usize,
    /// And the ones that open a hunt.
    pub(super) hunts: usize,
    /// Whether the last clue's suspects are still suspected.
    pub(super) is_hunting: bool,
    /// The actions of the walks that have tested suspects.
    pub(super) trial_actions: u64,
    pub(super) homings: u64,
    /// Their steps that the story dwells on.
    pub(super) dwelt_steps: u64,
    /// Whether the search for a small rule has been given up.
    pub(super) is_abandoned: bool,
    /// Changes of hypothesis since the one that rejects everything.
    pub hypotheses: usize,
    /// Of those, the ones that only add to what has been mapped.
    pub(super) mappings: usize,
    pub(super) rule_changes: usize,
    pub(super) tests: usize,
    /// Whether the last of them is under way.
    pub(super) is_testing: bool,
    pub(super) splits_from_dead: usize,
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) cells: u64,
    /// The table's cell that was asked last, as row and column.
    pub(super) asked: Option<(u32, u32)>,
    /// The last walk begun.
    pub(super) leg: Option<Leg>,
    /// How many steps came before the last reset.
    pub(super) episode_from: usize,
    /// Whether the learner has spoken since the agent last explored.
    pub(super) is_learning: bool,
    pub(super) has_ended: bool,
}

impl Tally {
    pub fn actions(&self) -> u64 {
        self.costs.actions().total()
    }

    /// How often the agent has begun anew: by a reset, or where it has none by homing.
    pub fn episodes(&self) -> u64 {
        self.costs.actions().resets + self.homings
    }

    pub(super) fn steps(&self) -> usize {
        self.costs.actions().steps as usize
    }

    /// The events that change what the learner believes.
    pub fn findings(&self) -> usize {
        self.surprises
            + self.splits
            + self.views
            + self.merge_events
            + self.clues
            + self.tests
            + self.hypotheses
            + usize::from(self.has_ended)
    }

    pub(super) fn after(self, entry: Entry) -> Self {
        self.partly_after(entry, entry.parts())
    }

    /// The tally once `parts` of `entry` have happened.
    pub(super) fn partly_after(mut self, entry: Entry, parts: u32) -> Self {
        if parts == 0 {
            return self;
        }
        match entry {
            Entry::Walk(leg) => self.walk(leg, parts),
            Entry::Example => (self.examples, self.is_learning) = (self.examples + 1, false),
            Entry::Query { .. } => self.queries += 1,
            Entry::Surprised { .. } => (self.surprises, self.is_learning) = (self.surprises + 1, true),
            Entry::Split { from_dead } => {
                self.splits += 1;
                self.splits_from_dead += usize::from(from_dead);
            }
            Entry::NewView => self.views += 1,
            Entry::Row => self.rows += 1,
            Entry::Column => self.columns += 1,
            Entry::Asking { row, column } => (self.asked, self.is_learning) = (Some((row, column)), true),
            Entry::Filled { .. } => self.cells += 1,
            Entry::Merge => self.merge_events += 1,
            Entry::Clue(kind) => {
                (self.clues, self.is_hunting) =
                    (self.clues + 1, matches!(kind, ClueKind::Suspected | ClueKind::Narrowed));
                self.hunts += usize::from(kind == ClueKind::Suspected);
                self.causes += usize::from(kind == ClueKind::Confirmed);
                self.is_abandoned |= kind == ClueKind::Abandoned;
            }
            Entry::Hypothesis(change) => {
                (self.hypotheses, self.asked) = (self.hypotheses + 1, None);
                self.mappings += usize::from(change == Change::Map);
                self.rule_changes += usize::from(change == Change::Rule);
            }
            Entry::Test => (self.tests, self.is_testing, self.is_learning) = (self.tests + 1, true, false),
            Entry::End => (self.has_ended, self.asked) = (true, None),
            Entry::Start | Entry::Promoted => {}
        }
        self.is_testing &= !matches!(entry, Entry::Surprised { .. } | Entry::Split { .. } | Entry::End);
        self.is_hunting &= self.is_learning && !self.has_ended && !matches!(entry, Entry::Surprised { .. });
        self
    }

    fn walk(&mut self, leg: Leg, actions: u32) {
        if leg.reset {
            self.episode_from = self.steps();
        }
        let resets = u32::from(leg.reset);
        let costs = self.costs.of(leg.purpose);
        costs.resets += u64::from(resets);
        costs.steps += u64::from((actions - resets).min(leg.steps));
        if self.is_hunting {
            self.trial_actions += u64::from(actions);
        }
        if leg.is_homing {
            self.homings += 1;
            self.dwelt_steps += u64::from(actions.min(pace::steps_to_dwell_on(self.homings)));
        }
        self.leg = Some(leg);
        self.is_learning = leg.purpose.is_query();
        self.asked = self.asked.filter(|_| self.is_learning);
    }
}
