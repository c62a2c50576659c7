//! ID and IID build no automaton until their table is consistent, which can take many splits. A
//! draft is the picture in between: the states that the table has told apart so far.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cursor, Moment, Split, TableAt};
use crate::automaton::{Alphabet, Dfa, StateId, Symbol, canonical_order};
use crate::learn::LearnerKind;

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
        let has_table = matches!(self.job.options.learner, LearnerKind::Iid | LearnerKind::Id);
        if !has_table || !tally.is_learning || tally.has_ended || tally.rows * tally.columns > MOST_CELLS {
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
fn explore(
    alphabet: &Alphabet,
    next: impl Fn(usize, Symbol) -> Option<usize>,
    is_accepting: impl Fn(usize) -> bool,
    is_known: impl Fn(usize) -> bool,
) -> PartialAutomaton {
    let next = |node: &Option<usize>, symbol| next((*node)?, symbol);
    let (dfa, nodes) = Dfa::explore(alphabet, Some(0), usize::MAX, next, |node| node.is_some_and(&is_accepting))
        .unwrap_or_else(|_| (Dfa::rejecting(alphabet.clone()), Vec::new()));
    let tentative = dfa.states().zip(nodes).filter(|(_, node)| node.is_some_and(|node| node != 0 && !is_known(node)));
    PartialAutomaton { tentative: tentative.map(|(state, _)| state).collect(), dfa: Arc::new(dfa) }
}

/// The first accepted word, as a path.
fn of_example(alphabet: &Alphabet, word: &[Symbol]) -> PartialAutomaton {
    let is_end = |length| length == word.len();
    explore(alphabet, |length, symbol| (word.get(length) == Some(&symbol)).then_some(length + 1), is_end, is_end)
}

fn of_table(alphabet: &Alphabet, table: TableAt<'_>, split: Split<'_>) -> PartialAutomaton {
    let row_of: FxHashMap<&[Symbol], usize> = (0..table.rows()).map(|row| (table.word(row), row)).collect();
    let answers = |row| (0..table.columns()).map(|column| table.cell(row, column) == Some(true)).collect::<Vec<_>>();
    let mut prefixes: Vec<usize> = (0..table.rows()).filter(|&row| table.is_prefix(row)).collect();
    prefixes.sort_by(|&one, &other| canonical_order(table.word(one), table.word(other)));

    let mut first_with = FxHashMap::default();
    for (answers, row) in
        prefixes.into_iter().map(|row| (answers(row), row)).filter(|(answers, _)| answers.contains(&true))
    {
        first_with.entry(answers).or_insert(row);
    }
    let known: FxHashSet<usize> = first_with.values().chain(row_of.get(split.new)).copied().collect();
    let beginnings =
        known.iter().flat_map(|&row| (0..=table.word(row).len()).map(move |length| &table.word(row)[..length]));
    let shown: FxHashSet<usize> = beginnings.filter_map(|word| row_of.get(word).copied()).collect();
    let next = |row, symbol| {
        let longer = *row_of.get(&[table.word(row), &[symbol]].concat()[..])?;
        if shown.contains(&longer) { Some(longer) } else { first_with.get(&answers(longer)).copied() }
    };
    explore(alphabet, next, |row| table.cell(row, 0) == Some(true), |row| known.contains(&row))
}
