//! Places in the log, and how to find them. Playing, stepping and scrubbing are all one search:
//! for the first place at which some measure of the tally has reached a value.

use super::log::{CHECKPOINT_INTERVAL, Log};
use super::tally::{Entry, Tally};

/// A place in the log. Whatever has begun by then counts as having happened.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Cursor {
    pub(super) entry: usize,
    /// The entry's parts begun so far, from 1.
    pub(super) part: u32,
    /// How far the last of them has got, up to 1. Only animation reads it.
    pub(super) progress: f64,
}

impl Cursor {
    pub const START: Self = Self { entry: 0, part: 1, progress: 1.0 };

    /// The same place, with its animation over.
    pub fn at_rest(self) -> Self {
        Self { progress: 1.0, ..self }
    }

    pub(super) fn after(index: usize, entry: Entry) -> Self {
        Self { entry: index, part: entry.parts(), progress: 1.0 }
    }
}

/// What one press of a step button passes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stride {
    #[default]
    Action,
    Query,
    /// A surprise, a split, a new view, a clue, a merge or a new hypothesis.
    Finding,
    Hypothesis,
}

impl Stride {
    pub const ALL: [Self; 4] = [Self::Action, Self::Query, Self::Finding, Self::Hypothesis];

    pub fn name(self) -> &'static str {
        match self {
            Self::Action => "action",
            Self::Query => "query",
            Self::Finding => "finding",
            Self::Hypothesis => "hypothesis",
        }
    }

    pub(super) fn count(self, tally: &Tally) -> u64 {
        match self {
            Self::Action => tally.actions(),
            Self::Query => tally.queries,
            Self::Finding => tally.findings() as u64,
            Self::Hypothesis => tally.hypotheses as u64,
        }
    }
}

impl Log {
    /// The last place recorded so far.
    pub fn end(&self) -> Cursor {
        self.after_entry(self.entries.len() - 1)
    }

    pub(super) fn after_entry(&self, index: usize) -> Cursor {
        Cursor::after(index, self.entries[index])
    }

    fn before_entry(&self, index: usize) -> Tally {
        let checkpoint = index / CHECKPOINT_INTERVAL;
        let since = &self.entries[checkpoint * CHECKPOINT_INTERVAL..index];
        since.iter().fold(self.checkpoints[checkpoint], |tally, &entry| tally.after(entry))
    }

    pub fn tally(&self, cursor: Cursor) -> Tally {
        self.before_entry(cursor.entry).partly_after(self.entries[cursor.entry], cursor.part)
    }

    /// A measure that never falls, before and after the cursor's part.
    pub(super) fn measure_around(&self, cursor: Cursor, measure: impl Fn(&Tally) -> f64) -> (f64, f64) {
        let before = self.before_entry(cursor.entry);
        let after = |parts| measure(&before.partly_after(self.entries[cursor.entry], parts));
        (after(cursor.part - 1), after(cursor.part))
    }

    /// The inverse of [`find`](Self::find).
    pub(super) fn measure_at(&self, cursor: Cursor, measure: impl Fn(&Tally) -> f64) -> f64 {
        let (from, to) = self.measure_around(cursor, measure);
        to - (to - from) * (1.0 - cursor.progress)
    }

    /// The first place at which `measure`, which never falls, reaches `value`.
    pub(super) fn find(&self, value: f64, measure: impl Fn(&Tally) -> f64) -> Option<Cursor> {
        let Some(checkpoint) = self.checkpoints.partition_point(|tally| measure(tally) < value).checked_sub(1) else {
            return Some(Cursor::START);
        };
        let mut before = self.checkpoints[checkpoint];
        for (index, &entry) in self.entries.iter().enumerate().skip(checkpoint * CHECKPOINT_INTERVAL) {
            let after = |parts| measure(&before.partly_after(entry, parts));
            if after(entry.parts()) >= value {
                let (mut short, mut enough) = (0, entry.parts());
                while short + 1 < enough {
                    let middle = short.midpoint(enough);
                    *(if after(middle) < value { &mut short } else { &mut enough }) = middle;
                }
                let progress = (value - after(short)) / (after(enough) - after(short));
                return Some(Cursor { entry: index, part: enough, progress });
            }
            before = before.after(entry);
        }
        None
    }

    /// Where the `count`th of a stride is complete. A query is complete once its cell is filled.
    pub(super) fn landing(&self, stride: Stride, count: u64) -> Option<Cursor> {
        let cursor = self.find(count as f64, |tally| stride.count(tally) as f64)?;
        let fills = stride == Stride::Query && matches!(self.entries.get(cursor.entry + 1), Some(Entry::Filled { .. }));
        Some(if fills && count > 0 { self.after_entry(cursor.entry + 1) } else { cursor })
    }

    /// Where `count` examples have been learned from, and the search for the next has not begun.
    pub(super) fn settled_after(&self, count: u64) -> Option<Cursor> {
        if count == 0 {
            return Some(Cursor::START);
        }
        let next = self.find(count as f64 + 1.0, |tally| tally.examples as f64)?;
        let is_search = |entry: &Entry| matches!(entry, Entry::Walk(leg) if !leg.purpose.is_query());
        let last = self.entries[..next.entry].iter().rposition(|entry| !is_search(entry))?;
        Some(self.after_entry(last))
    }
}
