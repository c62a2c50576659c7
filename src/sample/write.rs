//! Writes the Abbadingo form, a row at a time.

use std::io::{self, Write};

use super::Row;
use crate::automaton::Alphabet;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the symbol {0:?} cannot be written to a sample, where white space parts symbols")]
pub struct UnwritableSymbol(pub String);

#[derive(Clone, Debug)]
pub struct Writer {
    /// Each symbol, after the space that goes before it.
    spaced: Vec<String>,
}

impl Writer {
    pub fn new(alphabet: &Alphabet) -> Result<Self, UnwritableSymbol> {
        match alphabet.names().find(|name| name.contains(char::is_whitespace)) {
            Some(name) => Err(UnwritableSymbol(name.to_owned())),
            None => Ok(Self { spaced: alphabet.names().map(|name| format!(" {name}")).collect() }),
        }
    }

    pub fn header(&self, out: &mut impl Write, rows: u64) -> io::Result<()> {
        writeln!(out, "{rows} {}", self.spaced.len())
    }

    pub fn row(&self, out: &mut impl Write, row: Row<'_>) -> io::Result<()> {
        write!(out, "{} {}", row.label.map_or(-1, i8::from), row.word.len())?;
        row.word.iter().try_for_each(|symbol| out.write_all(self.spaced[symbol.index()].as_bytes()))?;
        out.write_all(b"\n")
    }
}
