//! Characteristic samples (the paper's Algorithm 3.2).

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::WordOrder;
use crate::automaton::{Dfa, Example, StateId, Symbol, Word};

/// For the states times the suffixes, and for the symbols of all test states together.
const MAX_ENTRIES: usize = 1 << 27;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the characteristic sample is too large: its table is past the limit of {MAX_ENTRIES} entries")]
pub struct TableTooLarge;

/// A sample from which the target is certain to be learned, whatever true examples are added to it,
/// by any scheme that promotes in the same order.
///
/// It is the table whose rows are the test states S and their one-symbol extensions, and whose
/// columns are the suffixes E.
#[derive(Clone, Debug)]
pub struct Characteristic {
    target: Dfa,
    /// In the order of their promotion.
    tests: Vec<(Word, StateId)>,
    /// The extensions that are not in S: a place in `tests`, and a symbol.
    extensions: Vec<(usize, Symbol)>,
    suffixes: Vec<Word>,
    /// For each suffix, the states that accept it.
    columns: Vec<Vec<bool>>,
}

impl Characteristic {
    pub fn of(target: &Dfa, order: &dyn WordOrder) -> Result<Self, TableTooLarge> {
        let target = target.minimise();
        let columns = vec![target.states().map(|state| target.is_accepting(state)).collect()];
        let mut table = Self { target, tests: vec![], extensions: vec![], suffixes: vec![Word::new()], columns };
        table.find_test_states(order)?;
        table.find_suffixes()?;
        Ok(table)
    }

    /// S: one word for each state, closed under prefixes.
    pub fn test_states(&self) -> impl ExactSizeIterator<Item = &Word> {
        self.tests.iter().map(|(word, _)| word)
    }

    /// E: suffixes that tell all the states apart.
    pub fn suffixes(&self) -> &[Word] {
        &self.suffixes
    }

    /// How many examples there are.
    pub fn words(&self) -> u64 {
        self.tests.len() as u64 + self.extensions.len() as u64 * self.suffixes.len() as u64
    }

    /// Their total length.
    pub fn symbols(&self) -> u64 {
        let tests: u64 = self.test_states().map(|word| word.len() as u64).sum();
        let extensions: u64 = self.extensions.iter().map(|&(test, _)| self.tests[test].0.len() as u64 + 1).sum();
        let suffixes: u64 = self.suffixes.iter().map(|word| word.len() as u64).sum();
        tests + extensions * self.suffixes.len() as u64 + suffixes * self.extensions.len() as u64
    }

    /// Every word of the table, once. Since E is closed under suffixes, a test state followed by a
    /// suffix is itself a test state, or an extension followed by a shorter suffix.
    pub fn examples(&self) -> impl Iterator<Item = Example> {
        let example = |word, column: &[bool], state: StateId| Example { word, accepted: column[state.index()] };
        let tests = self.tests.iter().map(move |(word, state)| example(word.clone(), &self.columns[0], *state));
        tests.chain(self.extensions.iter().flat_map(move |&(test, symbol)| {
            let (word, state) = &self.tests[test];
            let state = self.target.next(*state, symbol);
            let cells = self.suffixes.iter().zip(&self.columns);
            cells.map(move |(suffix, column)| example([word, &[symbol][..], suffix].concat(), column, state))
        }))
    }

    /// Promotes as a learner would: always the first extension that reaches a new state.
    fn find_test_states(&mut self, order: &dyn WordOrder) -> Result<(), TableTooLarge> {
        let mut reached = vec![false; self.target.len()];
        let mut waiting = BinaryHeap::from([Waiting { word: Word::new(), state: StateId::START, parent: 0, order }]);
        let mut entries = 0;
        while let Some(Waiting { word, state, parent, .. }) = waiting.pop() {
            if std::mem::replace(&mut reached[state.index()], true) {
                self.extensions.extend(word.last().map(|&symbol| (parent, symbol)));
                continue;
            }
            let parent = self.tests.len();
            for (symbol, &state) in self.target.alphabet().symbols().zip(self.target.row(state)) {
                if reached[state.index()] {
                    self.extensions.push((parent, symbol));
                } else {
                    entries += word.len() + 1;
                    waiting.push(Waiting { word: [&word[..], &[symbol]].concat(), state, parent, order });
                }
            }
            if entries > MAX_ENTRIES {
                return Err(TableTooLarge);
            }
            self.tests.push((word, state));
        }
        self.extensions.sort_unstable();
        Ok(())
    }

    fn find_suffixes(&mut self) -> Result<(), TableTooLarge> {
        // For each state, the first in S with the same row so far.
        let mut first_alike = vec![StateId::START; self.target.len()];
        loop {
            let column = &self.columns[self.columns.len() - 1];
            let mut first_unlike = vec![None; self.target.len()];
            for &(_, state) in &self.tests {
                let first = &mut first_alike[state.index()];
                if column[state.index()] != column[first.index()] {
                    *first = *first_unlike[first.index()].get_or_insert(state);
                }
            }
            let Some((symbol, suffix)) = self.next_suffix(&first_alike) else { return Ok(()) };
            if (self.columns.len() + 1) * self.target.len() > MAX_ENTRIES {
                return Err(TableTooLarge);
            }
            let accepts = |state| self.columns[suffix][self.target.next(state, symbol).index()];
            self.columns.push(self.target.states().map(accepts).collect());
            self.suffixes.push([&[symbol], &self.suffixes[suffix][..]].concat());
        }
    }

    /// For the first two equal rows of S that a symbol parts: it, and the first suffix that shows so.
    fn next_suffix(&self, first_alike: &[StateId]) -> Option<(Symbol, usize)> {
        let twins = self.tests.iter().map(|&(_, state)| (first_alike[state.index()], state));
        twins.filter(|(first, state)| first != state).find_map(|(first, state)| {
            self.target.alphabet().symbols().find_map(|symbol| {
                let [left, right] = [first, state].map(|state| self.target.next(state, symbol).index());
                (first_alike[left] != first_alike[right]).then_some(())?;
                Some((symbol, self.columns.iter().position(|column| column[left] != column[right])?))
            })
        })
    }
}

/// An extension in a heap that gives the first in the order.
struct Waiting<'a> {
    word: Word,
    state: StateId,
    parent: usize,
    order: &'a dyn WordOrder,
}

impl Ord for Waiting<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.order.settle(&other.word, &self.word)
    }
}

impl PartialOrd for Waiting<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Waiting<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.word == other.word
    }
}

impl Eq for Waiting<'_> {}
