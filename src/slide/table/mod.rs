//! The table of ID and IID as a picture: P′ above T ∖ P, and equal rows in one colour.

mod fit;
mod latex;
mod paint;

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

pub use fit::{Fit, Offset};
pub use paint::Pointers;

use crate::automaton::{Dfa, StateId, Symbol};
use crate::diagram::{Colour, Palette};
use crate::timeline::{Moment, RowKind, Spelling, TableAt, TableRow};

/// How to read it.
const KEY: &str =
    "A cell says whether its row's word, then its column's ending, is accepted. Equal rows are one state.";
pub const SECTIONS_KEY: &str = "P′ is the dead state d₀ and the beginnings of the examples. T∖P goes one step further.";

pub struct TableChart<'a> {
    table: TableAt<'a>,
    spelling: &'a Spelling,
    /// P′, and then T ∖ P.
    lines: Vec<TableRow>,
    parting: Option<Parting<'a>>,
}

/// The rows of a split with their answers, and the column that is about to part them.
struct Parting<'a> {
    rows: [(TableRow, bool); 2],
    /// As the caption writes them.
    names: [String; 2],
    ending: &'a [Symbol],
}

impl<'a> TableChart<'a> {
    /// With `shows_split`, a split that is happening has its new column already.
    pub fn new(moment: &Moment<'a>, spelling: &'a Spelling, shows_split: bool) -> Self {
        let table = moment.table();
        let parting = moment.split().filter(|_| shows_split).and_then(|split| {
            let rows = table.parted(split)?;
            Some(Parting { rows, names: table.names(rows.map(|(row, _)| row), spelling), ending: split.suffix })
        });
        let (prefixes, extensions) = table.sections();
        Self { table, spelling, lines: [prefixes, extensions].concat(), parting }
    }

    pub fn is_empty(&self) -> bool {
        self.table.rows() == 0
    }

    pub fn is_parting(&self) -> bool {
        self.parting.is_some()
    }

    pub fn cells(&self) -> usize {
        self.lines.len() * self.columns()
    }

    fn columns(&self) -> usize {
        self.table.columns() + usize::from(self.is_parting())
    }

    fn ending(&self, column: usize) -> &'a [Symbol] {
        match &self.parting {
            Some(parting) if column == self.table.columns() => parting.ending,
            _ => self.table.suffix(column),
        }
    }

    fn heading(&self, column: usize) -> String {
        const LONGEST: usize = 8;
        let ending = self.ending(column);
        if column < self.table.columns() {
            self.spelling.shortened(ending, LONGEST)
        } else {
            self.spelling.brief(ending)
        }
    }

    /// Which of a split's two rows it is.
    fn parted(&self, row: TableRow) -> Option<(&Parting<'a>, usize)> {
        let parting = self.parting.as_ref()?;
        Some((parting, parting.rows.iter().position(|parted| parted.0 == row)?))
    }

    fn name(&self, row: TableRow) -> String {
        match (self.parted(row), self.table.word(row)) {
            (Some((parting, index)), _) => parting.names[index].clone(),
            (None, Some(word)) => self.spelling.row(word),
            (None, None) => "d₀".to_owned(),
        }
    }

    fn cell(&self, row: TableRow, column: usize) -> Option<bool> {
        if column < self.table.columns() {
            return self.table.cell(row, column);
        }
        self.parted(row).map(|(parting, index)| parting.rows[index].1)
    }
}

/// The dead state's rows have none.
fn colour_of(kind: Option<RowKind>, palette: &Palette) -> Option<Colour> {
    Some(palette.nth(kind?.0.checked_sub(1)?))
}

/// Gives each state of `dfa` the colour of the first word of P that leads to it.
pub fn state_colours(table: TableAt<'_>, dfa: &Dfa, palette: &Palette) -> FxHashMap<StateId, Colour> {
    let (mut colours, dead) = (FxHashMap::default(), dfa.dead_state());
    let mut queue = VecDeque::from_iter(table.along(&[]).map(|row| (row, StateId::START)));
    while let Some((row, state)) = queue.pop_front() {
        if let Some(colour) = colour_of(table.kind(row), palette).filter(|_| dead != Some(state)) {
            colours.entry(state).or_insert(colour);
        }
        let longer = dfa.alphabet().symbols().filter_map(|step| Some((table.after(row, step)?, dfa.next(state, step))));
        queue.extend(longer.filter(|&(row, _)| table.is_prefix(row)));
    }
    colours
}
