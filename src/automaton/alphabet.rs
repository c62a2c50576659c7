//! Symbols, their names, and words as text.

use std::cmp::Ordering;
use std::sync::Arc;

use bincode::de::Decoder;
use bincode::enc::Encoder;
use bincode::error::{DecodeError, EncodeError};
use bincode::{Decode, Encode};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// A position in an [`Alphabet`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Encode, Decode)]
pub struct Symbol(pub u16);

impl Symbol {
    /// The symbol at `index`, which the caller took from an alphabet.
    #[inline]
    pub fn new(index: usize) -> Self {
        debug_assert!(index < Alphabet::MAX_SYMBOLS);
        Self(index as u16)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

pub type Word = Vec<Symbol>;

/// Shorter words first, and words of one length alphabetically.
pub fn canonical_order(left: &[Symbol], right: &[Symbol]) -> Ordering {
    left.len().cmp(&right.len()).then_with(|| left.cmp(right))
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AlphabetError {
    #[error("an alphabet is limited to {} symbols", Alphabet::MAX_SYMBOLS)]
    TooManySymbols,
    #[error("a symbol cannot be empty")]
    EmptySymbol,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{symbol}` is not a symbol; the alphabet is {alphabet}")]
pub struct UnknownSymbol {
    pub symbol: String,
    pub alphabet: Alphabet,
}

/// Named symbols, ordered as numbers when all are numbers and otherwise as text. Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alphabet {
    names: Arc<IndexSet<String, FxBuildHasher>>,
    single_letters: bool,
}

impl Encode for Alphabet {
    fn encode<E: Encoder>(&self, encoder: &mut E) -> Result<(), EncodeError> {
        self.len().encode(encoder)?;
        self.names().try_for_each(|name| name.encode(encoder))
    }
}

impl<Context> Decode<Context> for Alphabet {
    fn decode<D: Decoder<Context = Context>>(decoder: &mut D) -> Result<Self, DecodeError> {
        Self::new(Vec::<String>::decode(decoder)?).map_err(crate::platform::wire::refusal)
    }
}

bincode::impl_borrow_decode!(Alphabet);

impl Alphabet {
    pub const MAX_SYMBOLS: usize = u16::MAX as usize;

    /// Sorts `names` and drops repeats, so a symbol's position may differ from the one given.
    pub fn new<S: Into<String>>(names: impl IntoIterator<Item = S>) -> Result<Self, AlphabetError> {
        let mut names: IndexSet<String, FxBuildHasher> = names.into_iter().map(Into::into).collect();
        if names.len() > Self::MAX_SYMBOLS {
            return Err(AlphabetError::TooManySymbols);
        }
        if names.contains("") {
            return Err(AlphabetError::EmptySymbol);
        }
        names.sort_unstable();
        if names.iter().all(|name| name.parse::<i128>().is_ok()) {
            names.sort_by_cached_key(|name| name.parse::<i128>().ok());
        }
        let single_letters = names.iter().all(|name| name.chars().count() == 1);
        Ok(Self { names: Arc::new(names), single_letters })
    }

    pub fn from_letters(letters: impl IntoIterator<Item = char>) -> Result<Self, AlphabetError> {
        Self::new(letters)
    }

    /// `a`, `b`, .. for up to 26 symbols, and `0`, `1`, .. for more.
    pub fn of_size(size: usize) -> Result<Self, AlphabetError> {
        match size {
            0..=26 => Self::new(('a'..='z').take(size)),
            27..=Self::MAX_SYMBOLS => Self::new((0..size).map(|number| number.to_string())),
            _ => Err(AlphabetError::TooManySymbols),
        }
    }

    pub fn union(&self, other: &Self) -> Result<Self, AlphabetError> {
        Self::new(self.names().chain(other.names()))
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    #[inline]
    pub fn symbols(&self) -> impl DoubleEndedIterator<Item = Symbol> + ExactSizeIterator + Clone + use<> {
        (0..self.len()).map(Symbol::new)
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    pub fn name(&self, symbol: Symbol) -> &str {
        &self.names[symbol.index()]
    }

    pub fn symbol(&self, name: &str) -> Option<Symbol> {
        self.names.get_index_of(name).map(Symbol::new)
    }

    pub fn is_single_letters(&self) -> bool {
        self.single_letters
    }

    /// Plain letters when every symbol is one character, otherwise symbols parted by spaces.
    pub fn spell(&self, word: &[Symbol]) -> String {
        let names: Vec<&str> = word.iter().map(|&symbol| self.name(symbol)).collect();
        names.join(if self.single_letters { "" } else { " " })
    }

    /// Like [`spell`](Self::spell), with `λ` for the empty word.
    pub fn show(&self, word: &[Symbol]) -> String {
        if word.is_empty() { "λ".to_owned() } else { self.spell(word) }
    }

    /// Like [`show`](Self::show), with only `end` symbols from each end of a long word.
    pub fn abridge(&self, word: &[Symbol], end: usize) -> String {
        match word.len() {
            length if length <= 3 * end => self.show(word),
            length => format!("{}…{} (length {length})", self.show(&word[..end]), self.show(&word[length - end..])),
        }
    }

    /// Reads what [`show`](Self::show) writes. Spaces around symbols are ignored.
    pub fn parse(&self, text: &str) -> Result<Word, UnknownSymbol> {
        if text.trim() == "λ" && self.symbol("λ").is_none() {
            return Ok(Word::new());
        }
        let names: Vec<&str> = if self.single_letters {
            let is_padding = |name: &str| name.trim().is_empty() && self.symbol(name).is_none();
            text.split_inclusive(|_| true).filter(|name| !is_padding(name)).collect()
        } else {
            text.split_whitespace().collect()
        };
        let unknown = |name: &str| UnknownSymbol { symbol: name.to_owned(), alphabet: self.clone() };
        names.into_iter().map(|name| self.symbol(name).ok_or_else(|| unknown(name))).collect()
    }
}

impl std::fmt::Display for Alphabet {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        const SHOWN: usize = 30;
        let names: Vec<&str> = self.names().take(SHOWN).collect();
        let more = if self.len() > SHOWN { ", .." } else { "" };
        write!(out, "{{{}{more}}}", names.join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_as_numbers_only_when_all_are() {
        let names = |list: &[&str]| Alphabet::new(list.iter().copied()).unwrap().to_string();
        assert_eq!(names(&["10", "9", "9"]), "{9, 10}");
        assert_eq!(names(&["10", "9", "x"]), "{10, 9, x}");
    }

    #[test]
    fn words_round_trip() {
        for (names, text) in [(["a", "é"], "aéa"), (["go", "a"], "go a go"), (["a", "b"], "λ")] {
            let alphabet = Alphabet::new(names).unwrap();
            assert_eq!(alphabet.show(&alphabet.parse(text).unwrap()), text);
        }
        let error = Alphabet::of_size(2).unwrap().parse("a c").unwrap_err();
        assert_eq!(error.symbol, "c");
    }
}
