//! The table of ID and IID. It only grows, so each part is kept once, with the entry that added it.

use super::log::{Log, Span, Split};
use super::tally::Tally;
use crate::automaton::Symbol;

#[derive(Default)]
pub(super) struct TableLog {
    pub rows: Vec<Row>,
    pub columns: Vec<Span>,
}

pub(super) struct Row {
    pub word: Span,
    pub promoted_at: Option<u32>,
    /// By column: the entry that filled the cell, and the answer.
    pub cells: Vec<Option<(u32, bool)>>,
}

/// One of the two rows of a split, and its cell in the column that the split is about to add.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parted {
    /// `None` for the dead state, which rejects every ending.
    pub row: Option<usize>,
    pub accepted: bool,
}

/// The table as it stood at one moment.
#[derive(Clone, Copy)]
pub struct TableAt<'a> {
    pub(super) log: &'a Log,
    pub(super) tally: Tally,
    pub(super) entry: usize,
}

impl<'a> TableAt<'a> {
    pub fn rows(&self) -> usize {
        self.tally.rows
    }

    pub fn columns(&self) -> usize {
        self.tally.columns
    }

    pub fn word(&self, row: usize) -> &'a [Symbol] {
        self.log.word(self.log.table.rows[row].word)
    }

    pub fn suffix(&self, column: usize) -> &'a [Symbol] {
        self.log.word(self.log.table.columns[column])
    }

    /// Whether the row's word is a prefix of an example, and not only an extension of one.
    pub fn is_prefix(&self, row: usize) -> bool {
        self.log.table.rows[row].promoted_at.is_some_and(|at| at as usize <= self.entry)
    }

    /// `None` until the cell has its answer.
    pub fn cell(&self, row: usize, column: usize) -> Option<bool> {
        let (at, accepted) = (*self.log.table.rows[row].cells.get(column)?)?;
        (at as usize <= self.entry).then_some(accepted)
    }

    /// The row and column that the learner is at.
    pub fn asked(&self) -> Option<(usize, usize)> {
        self.tally.asked.map(|(row, column)| (row as usize, column as usize))
    }

    pub fn row_of(&self, word: &[Symbol]) -> Option<usize> {
        (0..self.rows()).find(|&row| self.word(row) == word)
    }

    /// The new row and the old. The split's ending is a step and then an older column, so both
    /// answers are in the table already, one step on from these rows.
    pub fn parted(&self, split: Split<'_>) -> Option<[Parted; 2]> {
        let (step, rest) = split.suffix.split_at_checked(1)?;
        let column = (0..self.columns()).find(|&column| self.suffix(column) == rest)?;
        let accepted = self.cell(self.row_of(&[split.new, step].concat())?, column)?;
        let new = Parted { row: self.row_of(split.new), accepted };
        Some([new, Parted { row: split.old.and_then(|old| self.row_of(old)), accepted: !accepted }])
    }
}
