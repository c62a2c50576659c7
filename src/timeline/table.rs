//! The table of ID and IID. It only grows, so each part is kept once, with the entry that added it.

use super::log::{Log, Span, Split};
use super::{Spelling, Tally};
use crate::automaton::Symbol;

pub(super) struct TableLog {
    rows: Vec<Row>,
    /// Each suffix, and the dead state's contents up to it.
    columns: Vec<(Span, Contents)>,
    /// A tree of the rows' contents: each one's kind, and what a rejection and an acceptance make of it.
    contents: Vec<(RowKind, [Option<Contents>; 2])>,
    kinds: u32,
}

/// The answers of a row up to some column.
type Contents = u32;
const NO_ANSWERS: Contents = 0;

struct Row {
    word: Span,
    /// The entry at which it joined P, and the first of its extensions, which follow one another.
    promoted: Option<(u32, usize)>,
    /// From the left: the entry that filled the cell, the answer, and the row so far.
    cells: Vec<(u32, bool, Contents)>,
}

impl Default for TableLog {
    fn default() -> Self {
        Self { rows: Vec::new(), columns: Vec::new(), contents: vec![(RowKind::DEAD, [None; 2])], kinds: 1 }
    }
}

impl TableLog {
    pub const CELL_BYTES: usize = 16;

    pub fn add_row(&mut self, word: Span) {
        self.rows.push(Row { word, promoted: None, cells: Vec::new() });
    }

    pub fn promote(&mut self, row: usize, entry: u32) {
        self.rows[row].promoted = Some((entry, self.rows.len()));
    }

    pub fn add_column(&mut self, suffix: Span) {
        let dead = self.extend(self.columns.last().map_or(NO_ANSWERS, |column| column.1), false);
        self.columns.push((suffix, dead));
    }

    /// Fills the row's first empty cell.
    pub fn fill(&mut self, row: usize, accepted: bool, entry: u32) {
        let contents = self.extend(self.rows[row].cells.last().map_or(NO_ANSWERS, |cell| cell.2), accepted);
        self.rows[row].cells.push((entry, accepted, contents));
    }

    /// The first row to get a cell hands its kind on, and one that answers otherwise starts a new kind.
    fn extend(&mut self, contents: Contents, accepted: bool) -> Contents {
        let (fresh, (kind, next)) = (self.contents.len() as Contents, &mut self.contents[contents as usize]);
        if let Some(known) = next[usize::from(accepted)] {
            return known;
        }
        next[usize::from(accepted)] = Some(fresh);
        let parts = next[usize::from(!accepted)].is_some();
        let kind = if parts { RowKind(self.kinds) } else { *kind };
        self.kinds += u32::from(parts);
        self.contents.push((kind, [None; 2]));
        fresh
    }
}

/// Equal rows are of one kind. A row keeps its kind until a new column parts it from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RowKind(pub u32);

impl RowKind {
    /// That of the rows which accept nothing.
    pub const DEAD: Self = Self(0);
}

/// `∅`, and then letters, as a spreadsheet names its columns.
impl std::fmt::Display for RowKind {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Some(rest) = self.0.checked_sub(1) else { return out.write_str("∅") };
        if rest >= 26 {
            Self(rest / 26).fmt(out)?;
        }
        write!(out, "{}", char::from(b'A' + (rest % 26) as u8))
    }
}

/// An element of the paper's T′.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TableRow {
    /// d₀, which rejects every ending.
    Dead,
    /// Numbered as they were added.
    Word(usize),
}

/// The table as it stood at one moment.
#[derive(Clone, Copy)]
pub struct TableAt<'a> {
    pub(super) log: &'a Log,
    pub(super) tally: Tally,
    pub(super) entry: usize,
}

impl<'a> TableAt<'a> {
    /// How many words have a row.
    pub fn rows(&self) -> usize {
        self.tally.rows
    }

    pub fn columns(&self) -> usize {
        self.tally.columns
    }

    fn stored(&self, row: TableRow) -> Option<&'a Row> {
        if let TableRow::Word(index) = row { Some(&self.log.table.rows[index]) } else { None }
    }

    /// The dead state has none.
    pub fn word(&self, row: TableRow) -> Option<&'a [Symbol]> {
        self.stored(row).map(|row| self.log.word(row.word))
    }

    pub fn suffix(&self, column: usize) -> &'a [Symbol] {
        self.log.word(self.log.table.columns[column].0)
    }

    /// Whether it is in P′: the dead state or a prefix of an example, and not only an extension of one.
    pub fn is_prefix(&self, row: TableRow) -> bool {
        self.stored(row).is_none_or(|row| row.promoted.is_some_and(|(at, _)| at as usize <= self.entry))
    }

    /// `None` until the cell has its answer.
    pub fn cell(&self, row: TableRow, column: usize) -> Option<bool> {
        let Some(row) = self.stored(row) else { return Some(false) };
        row.cells.get(column).filter(|cell| cell.0 as usize <= self.entry).map(|cell| cell.1)
    }

    /// `None` while it lacks more than the newest column.
    pub fn kind(&self, row: TableRow) -> Option<RowKind> {
        let Some(row) = self.stored(row) else { return Some(RowKind::DEAD) };
        let filled = row.cells.partition_point(|cell| cell.0 as usize <= self.entry);
        let (.., contents) = row.cells[..filled].last().filter(|_| filled + 1 >= self.columns())?;
        Some(self.log.table.contents[*contents as usize].0)
    }

    /// The cell that the learner is at.
    pub fn asked(&self) -> Option<(TableRow, usize)> {
        self.tally.asked.map(|(row, column)| (TableRow::Word(row as usize), column as usize))
    }

    /// The word and the ending of that cell.
    pub(super) fn question(&self) -> Option<(&'a [Symbol], &'a [Symbol])> {
        let (row, column) = self.asked()?;
        Some((self.word(row)?, self.suffix(column)))
    }

    /// The row of the word that is one step longer.
    pub fn after(&self, row: TableRow, step: Symbol) -> Option<TableRow> {
        let Some(row) = self.stored(row) else { return Some(TableRow::Dead) };
        Some(row.promoted?.1 + step.index()).filter(|&index| index < self.rows()).map(TableRow::Word)
    }

    /// The rows of the prefixes of `word`, from the empty one and as far as there are any.
    pub fn along(self, word: &[Symbol]) -> impl Iterator<Item = TableRow> {
        let mut steps = word.iter();
        std::iter::successors((self.rows() > 0).then_some(TableRow::Word(0)), move |&row| {
            self.after(row, *steps.next()?)
        })
    }

    pub fn row_of(&self, word: &[Symbol]) -> Option<TableRow> {
        self.along(word).nth(word.len())
    }

    fn symbols(&self) -> impl Iterator<Item = Symbol> + use<> {
        self.log.hypothesis(0).dfa.alphabet().symbols()
    }

    /// P′ and T ∖ P, each in canonical order.
    pub fn sections(&self) -> (Vec<TableRow>, Vec<TableRow>) {
        let mut order: Vec<TableRow> = [TableRow::Dead].into_iter().chain(self.along(&[])).collect();
        let mut done = 1;
        while let Some(&row) = order.get(done) {
            order.extend(self.symbols().map_while(|step| self.after(row, step)));
            done += 1;
        }
        order.into_iter().partition(|&row| self.is_prefix(row))
    }

    /// The first step after which two rows of P′ differ, and the first column in which they then do.
    pub fn clash(&self, rows: [TableRow; 2]) -> Option<(Symbol, usize)> {
        self.symbols().find_map(|step| {
            let (one, other) = self.after(rows[0], step).zip(self.after(rows[1], step))?;
            Some((step, (0..self.columns()).find(|&column| self.cell(one, column) != self.cell(other, column))?))
        })
    }

    /// The new row and the old, each with its cell in the column that `split` is about to add. That ending is a
    /// step and then an older column, so both answers are in the table already, one step on from these rows.
    pub fn parted(&self, split: Split<'_>) -> Option<[(TableRow, bool); 2]> {
        let (&step, rest) = split.suffix.split_first()?;
        let column = (0..self.columns()).find(|&column| self.suffix(column) == rest)?;
        let (new, old) = (self.row_of(split.new)?, split.old.map_or(Some(TableRow::Dead), |old| self.row_of(old))?);
        let accepted = self.cell(self.after(new, step)?, column)?;
        Some([(new, accepted), (old, !accepted)])
    }

    /// Two rows, as a caption names them.
    pub fn names(&self, rows: [TableRow; 2], spelling: &Spelling) -> [String; 2] {
        let [one, other] = rows.map(|row| self.word(row));
        [(one, other), (other, one)]
            .map(|(word, beside)| word.map_or_else(|| "d₀".to_owned(), |word| spelling.route_beside(word, beside)))
    }
}
