//! Words as the window writes them.

use crate::automaton::{Alphabet, Symbol, UnknownSymbol, Word};
use crate::run::target::Target;
use crate::world::Move;

const LONGEST_IN_CAPTION: usize = 14;

/// Writes the usual moves as arrows, and every other symbol as its name.
#[derive(Clone, Debug)]
pub struct Spelling {
    alphabet: Alphabet,
    glyphs: Vec<String>,
}

impl Spelling {
    pub fn of(target: &Target) -> Self {
        let alphabet = target.alphabet().clone();
        let glyph = |symbol| match (alphabet.name(symbol), target.world().map(|world| world.move_of(symbol))) {
            ("U", Some(Move::Up)) => "↑",
            ("R", Some(Move::Right)) => "→",
            ("D", Some(Move::Down)) => "↓",
            ("L", Some(Move::Left)) => "←",
            (" ", _) => "␣",
            (name, _) => name,
        };
        Self { glyphs: alphabet.symbols().map(|symbol| glyph(symbol).to_owned()).collect(), alphabet }
    }

    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    pub fn glyph(&self, symbol: Symbol) -> &str {
        &self.glyphs[symbol.index()]
    }

    /// The word, without its middle if it has more than `longest` letters. `λ` is the empty word.
    pub fn shortened(&self, word: &[Symbol], longest: usize) -> String {
        let (gap, longest) = if self.alphabet.is_single_letters() { ("", longest) } else { (" ", longest / 3) };
        let join = |part: &[Symbol]| part.iter().map(|&symbol| self.glyph(symbol)).collect::<Vec<_>>().join(gap);
        let half = (longest / 2).max(1);
        match word.len() {
            0 => "λ".to_owned(),
            length if length <= longest.max(2) => join(word),
            length => [join(&word[..half]), "…".to_owned(), join(&word[length - half..])].join(gap),
        }
    }

    /// A word as a caption writes it.
    pub fn brief(&self, word: &[Symbol]) -> String {
        self.shortened(word, LONGEST_IN_CAPTION)
    }

    /// As [`brief`](Self::brief). If that would look like `other`, their shared start gives way to its length.
    pub fn brief_beside(&self, word: &[Symbol], other: Option<&[Symbol]>) -> String {
        let brief = self.brief(word);
        let Some(other) = other.filter(|other| self.brief(other) == brief) else { return brief };
        let skipped = word.iter().zip(other).take_while(|(one, other)| one == other).count().saturating_sub(1);
        let end = &word[skipped..];
        // Two symbols are the fewest that hold the first difference.
        let (front, rest) = end.split_at(end.len().min(2));
        format!("{skipped}…{}{}", self.brief(front), if rest.is_empty() { "" } else { "…" })
    }

    /// Reads a word in names or glyphs. A letter in the wrong case counts if that leaves no doubt.
    pub fn parse(&self, text: &str) -> Result<Word, UnknownSymbol> {
        self.alphabet.parse(text).or_else(|error| {
            let symbols: Option<Word> = match self.alphabet.is_single_letters() {
                true => {
                    text.split_inclusive(|_| true).filter(|name| *name != " ").map(|name| self.symbol(name)).collect()
                }
                false => text.split_whitespace().map(|name| self.symbol(name)).collect(),
            };
            symbols.ok_or(error)
        })
    }

    /// The one symbol that `typed` can mean.
    pub fn symbol(&self, typed: &str) -> Option<Symbol> {
        self.alphabet.symbol(typed).or_else(|| {
            let is_meant = |&symbol: &Symbol| {
                self.glyph(symbol) == typed || self.alphabet.name(symbol).to_lowercase() == typed.to_lowercase()
            };
            let mut meant = self.alphabet.symbols().filter(is_meant);
            meant.next().filter(|_| meant.next().is_none())
        })
    }
}
