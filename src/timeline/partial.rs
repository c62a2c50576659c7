//! ID and IID build no automaton until their table is consistent, which can take many splits. A
//! draft is the picture in between: the states that the table has told apart so far.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cursor, Moment, RowKind, Split, TableAt, TableRow};
use crate::automaton::{Alphabet, Dfa, StateId, Symbol};

/// By the time that a table has this many cells, one example changes little, and drafts stop.
const MOST_CELLS: usize = 40_000;

#[derive(Clone, Debug)]
pub struct PartialAutomaton {
    pub dfa: Arc<Dfa>,
    /// Steps on the way to a known state that are not yet known to be states themselves.
    pub tentative: Vec<StateId>,
}

impl Moment<'_> {
    /// The surprise or split that gives this moment its draft, if it has one.
    pub fn draft_source(&self) -> Option<Cursor> {
        let (log, tally) = (self.log, &self.tally);
        if !self.job.has_table() || !tally.is_learning || tally.has_ended || tally.rows * tally.columns > MOST_CELLS {
            return None;
        }
        let last = |marks: &[super::Mark], count| marks[..count].last().map(|mark| mark.cursor);
        let (split, hypothesis) =
            (last(log.split_marks(), tally.splits), last(log.hypothesis_marks(), tally.hypotheses));
        let surprise = last(log.surprise_marks(), tally.surprises)
            .filter(|surprise| hypothesis.is_none() && surprise.entry < self.cursor.entry);
        split.filter(|_| split > hypothesis).or(surprise)
    }

    /// The draft that this moment is the source of.
    pub fn draft(&self) -> PartialAutomaton {
        let alphabet = self.job.target.alphabet();
        match self.split() {
            Some(split) => of_table(alphabet, self.table(), split),
            None => of_example(alphabet, self.log.surprise(self.tally.surprises - 1).0),
        }
    }
}

/// `None` is the dead state.
fn explore<Node: Copy + Eq + Hash>(
    alphabet: &Alphabet,
    start: Node,
    next: impl Fn(Node, Symbol) -> Option<Node>,
    is_accepting: impl Fn(Node) -> bool,
    is_known: impl Fn(Node) -> bool,
) -> PartialAutomaton {
    let next = |node: &Option<Node>, symbol| next((*node)?, symbol);
    let (dfa, nodes) = Dfa::explore(alphabet, Some(start), usize::MAX, next, |node| node.is_some_and(&is_accepting))
        .unwrap_or_else(|_| (Dfa::rejecting(alphabet.clone()), Vec::new()));
    let is_tentative = |node: Node| node != start && !is_known(node);
    let tentative = dfa.states().zip(nodes).filter(|(_, node)| node.is_some_and(is_tentative));
    PartialAutomaton { tentative: tentative.map(|(state, _)| state).collect(), dfa: Arc::new(dfa) }
}

/// The first accepted word, as a path.
fn of_example(alphabet: &Alphabet, word: &[Symbol]) -> PartialAutomaton {
    let is_end = |length| length == word.len();
    explore(alphabet, 0, |length, symbol| (word.get(length) == Some(&symbol)).then_some(length + 1), is_end, is_end)
}

fn of_table(alphabet: &Alphabet, table: TableAt<'_>, split: Split<'_>) -> PartialAutomaton {
    let mut first_of_kind = FxHashMap::default();
    for row in table.sections().0.into_iter().filter(|&row| table.kind(row) != Some(RowKind::DEAD)) {
        first_of_kind.entry(table.kind(row)).or_insert(row);
    }
    let known: FxHashSet<TableRow> = first_of_kind.values().copied().chain(table.row_of(split.new)).collect();
    let words = known.iter().filter_map(|&row| table.word(row));
    let shown: FxHashSet<TableRow> = words.flat_map(|word| table.along(word)).collect();
    let next = |row, symbol| {
        let longer = table.after(row, symbol)?;
        if shown.contains(&longer) { Some(longer) } else { first_of_kind.get(&table.kind(longer)).copied() }
    };
    explore(alphabet, TableRow::Word(0), next, |row| table.cell(row, 0) == Some(true), |row| known.contains(&row))
}
