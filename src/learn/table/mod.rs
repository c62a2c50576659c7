//! The table that ID and IID share, in the notation of Parekh, Nichitiu and Honavar (1997):
//! words P, their one-symbol extensions T, suffixes V, and E(α) = the suffixes that make α accepted.

mod display;
#[cfg(test)]
mod tests;

use super::{LearnEvent, Oracle, Stop, TableEvent, Witness};
use crate::automaton::{Alphabet, Dfa, StateId, Symbol, Word};

/// An element of T′. Row 0 is the dead state d₀, and row 1 is λ.
type RowId = usize;
const DEAD: RowId = 0;
const EMPTY_WORD: RowId = 1;

/// Names the contents of a row: equal rows have equal classes.
type Class = u32;

#[derive(Clone, Debug, Default)]
struct Row {
    parent: Option<(RowId, Symbol)>,
    /// Where the row's extensions start, one a symbol. Exactly the words of P have them.
    extensions: Option<RowId>,
    cells: Vec<bool>,
    class: Class,
}

/// Two equal rows whose extensions by `symbol` differ.
#[derive(Clone, Copy, Debug)]
struct Clash {
    earlier: RowId,
    later: RowId,
    symbol: Symbol,
}

#[derive(Clone, Debug)]
pub struct Table {
    alphabet: Alphabet,
    rows: Vec<Row>,
    suffixes: Vec<Word>,
    /// For each class, the classes that one more cell, rejected or accepted, turns it into.
    refinements: Vec<[Option<Class>; 2]>,
}

impl Table {
    pub(super) fn new(alphabet: Alphabet) -> Self {
        Self { alphabet, rows: vec![Row::default()], suffixes: Vec::new(), refinements: vec![[None; 2]] }
    }

    /// V, in the order found.
    pub fn suffixes(&self) -> &[Word] {
        &self.suffixes
    }

    /// T in canonical order, with a cell for each suffix. A stopped run can leave rows short.
    pub fn rows(&self) -> impl Iterator<Item = (Word, &[bool])> {
        self.canonical_rows().into_iter().map(|row| (self.word(row), self.rows[row].cells.as_slice()))
    }

    /// Adds `word` and its prefixes to P, and their extensions to T.
    pub(super) fn add_prefixes(&mut self, word: &[Symbol], oracle: &mut Oracle) -> Result<(), Stop> {
        if self.suffixes.is_empty() {
            self.add_suffix(Word::new(), oracle)?;
            self.add_row(None, oracle)?;
        }
        let mut row = EMPTY_WORD;
        self.promote(row, oracle)?;
        for &symbol in word {
            row = self.successor(row, symbol);
            self.promote(row, oracle)?;
        }
        Ok(())
    }

    /// Step 3: adds suffixes until equal rows of P′ have equal extensions. The paper ranges over P
    /// alone, and then never tells a live state from the dead one.
    pub(super) fn refine(&mut self, oracle: &mut Oracle) -> Result<(), Stop> {
        let with_dead: Vec<RowId> = [DEAD].into_iter().chain(self.canonical_prefixes()).collect();
        self.refine_among(&with_dead, oracle)
    }

    fn refine_among(&mut self, rows: &[RowId], oracle: &mut Oracle) -> Result<(), Stop> {
        self.fill(oracle)?;
        while let Some(Clash { earlier, later, symbol }) = self.find_clash(rows) {
            let cells = |row| self.rows[self.successor(row, symbol)].cells.iter();
            let column = cells(earlier).zip(cells(later)).take_while(|(left, right)| left == right).count();
            let suffix = [&[symbol], self.suffixes[column].as_slice()].concat();
            oracle.note(|_| LearnEvent::Split {
                old: (earlier != DEAD).then(|| self.word(earlier)),
                new: self.word(later),
                by: Witness::Suffix(suffix.clone()),
            })?;
            self.add_suffix(suffix, oracle)?;
            self.fill(oracle)?;
        }
        Ok(())
    }

    /// Step 4. The paper gives no transitions to a row that equals no row of P; here they lead
    /// to the dead state.
    pub(super) fn automaton(&self) -> Dfa {
        if self.suffixes.is_empty() {
            return Dfa::rejecting(self.alphabet.clone());
        }
        let mut state_of = vec![None; self.refinements.len()];
        let mut firsts = Vec::new();
        for row in [EMPTY_WORD, DEAD].into_iter().chain(self.canonical_prefixes()).chain(0..self.rows.len()) {
            state_of[self.rows[row].class as usize].get_or_insert_with(|| {
                firsts.push(row);
                StateId::new(firsts.len() - 1)
            });
        }
        let target = |row, symbol| state_of[self.rows[self.successor(row, symbol)].class as usize];
        let table =
            firsts.iter().flat_map(|&row| self.alphabet.symbols().filter_map(move |symbol| target(row, symbol)));
        let accepting = firsts.iter().map(|&row| self.rows[row].cells[0]);
        Dfa::new(self.alphabet.clone(), table.collect(), accepting.collect()).minimise()
    }

    /// The paper's f, extended to lead from outside P to the dead state.
    fn successor(&self, row: RowId, symbol: Symbol) -> RowId {
        self.rows[row].extensions.map_or(DEAD, |first| first + symbol.index())
    }

    /// The earlier rows of a class agree with each other, so its first stands for them all.
    fn find_clash(&self, rows: &[RowId]) -> Option<Clash> {
        let mut first_of_class = rustc_hash::FxHashMap::default();
        rows.iter().find_map(|&later| {
            let earlier = *first_of_class.entry(self.rows[later].class).or_insert(later);
            let class_after = |row, symbol| self.rows[self.successor(row, symbol)].class;
            let symbol =
                self.alphabet.symbols().find(|&symbol| class_after(earlier, symbol) != class_after(later, symbol))?;
            Some(Clash { earlier, later, symbol })
        })
    }

    fn promote(&mut self, row: RowId, oracle: &mut Oracle) -> Result<(), Stop> {
        if self.rows[row].extensions.is_some() {
            return Ok(());
        }
        oracle.note(|_| LearnEvent::Table(TableEvent::Promoted { row: announced(row) }))?;
        let first = self.rows.len();
        self.alphabet.symbols().try_for_each(|symbol| self.add_row(Some((row, symbol)), oracle))?;
        self.rows[row].extensions = Some(first);
        Ok(())
    }

    fn add_row(&mut self, parent: Option<(RowId, Symbol)>, oracle: &mut Oracle) -> Result<(), Stop> {
        self.rows.push(Row { parent, ..Row::default() });
        oracle.note(|_| LearnEvent::Table(TableEvent::Row(self.word(self.rows.len() - 1))))
    }

    fn add_suffix(&mut self, suffix: Word, oracle: &mut Oracle) -> Result<(), Stop> {
        oracle.note(|_| LearnEvent::Table(TableEvent::Column(suffix.clone())))?;
        self.suffixes.push(suffix);
        self.write(DEAD, false);
        Ok(())
    }

    /// Asks for every empty cell.
    fn fill(&mut self, oracle: &mut Oracle) -> Result<(), Stop> {
        for id in EMPTY_WORD..self.rows.len() {
            let empty = self.rows[id].cells.len()..self.suffixes.len();
            let word = if empty.is_empty() { continue } else { self.word(id) };
            for index in empty {
                let (row, column) = (announced(id), index as u32);
                oracle.note(|_| LearnEvent::Table(TableEvent::Asking { row, column }))?;
                let accepted = oracle.accepts(&word, &self.suffixes[index])?;
                self.write(id, accepted);
                oracle.note(|_| LearnEvent::Table(TableEvent::Filled { row, column, accepted }))?;
            }
        }
        Ok(())
    }

    fn write(&mut self, row: RowId, accepted: bool) {
        let row = &mut self.rows[row];
        let fresh = self.refinements.len() as Class;
        row.cells.push(accepted);
        row.class = *self.refinements[row.class as usize][usize::from(accepted)].get_or_insert(fresh);
        if row.class == fresh {
            self.refinements.push([None; 2]);
        }
    }

    fn word(&self, row: RowId) -> Word {
        let steps = std::iter::successors(self.rows[row].parent, |&(parent, _)| self.rows[parent].parent);
        let mut word: Word = steps.map(|(_, symbol)| symbol).collect();
        word.reverse();
        word
    }

    fn canonical_rows(&self) -> Vec<RowId> {
        let mut order: Vec<RowId> = (EMPTY_WORD..self.rows.len()).take(1).collect();
        let mut done = 0;
        while let Some(&row) = order.get(done) {
            order.extend(self.rows[row].extensions.into_iter().flat_map(|first| first..first + self.alphabet.len()));
            done += 1;
        }
        order
    }

    fn canonical_prefixes(&self) -> impl Iterator<Item = RowId> {
        self.canonical_rows().into_iter().filter(|&row| self.rows[row].extensions.is_some())
    }
}

fn announced(row: RowId) -> u32 {
    (row - EMPTY_WORD) as u32
}
