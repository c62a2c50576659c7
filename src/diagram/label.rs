//! Symbols and words as short text.

use super::Heading;
use crate::automaton::{AccessTree, Alphabet, StateId, Symbol};

/// The size of an edge's label, in diagram units.
pub(super) const LABEL_SIZE: f32 = 16.0;

/// How each symbol is written: an arrow for the usual moves, and otherwise its name.
#[derive(Clone, Debug)]
pub(super) struct Glyphs {
    names: Vec<String>,
    single_letters: bool,
}

impl Glyphs {
    pub(super) fn new(alphabet: &Alphabet, moves: &[Option<Heading>]) -> Self {
        let glyph = |(index, name): (usize, &str)| {
            let arrow = moves.get(index).copied().flatten().and_then(|heading| heading.arrow_for(name));
            arrow.unwrap_or(if name == " " { "␣" } else { name }).to_owned()
        };
        Self { names: alphabet.names().enumerate().map(glyph).collect(), single_letters: alphabet.is_single_letters() }
    }

    fn name(&self, symbol: Symbol) -> &str {
        &self.names[symbol.index()]
    }

    /// [`full_list`](Self::full_list), cut to fit one line.
    pub(super) fn list(&self, symbols: &[Symbol]) -> String {
        const LONGEST: usize = 40;
        shorten(&self.full_list(symbols), LONGEST)
    }

    /// An edge's `symbols`, which are in order. Most of a large alphabet is written as what it leaves out.
    pub(super) fn full_list(&self, symbols: &[Symbol]) -> String {
        let missing = self.names.len() - symbols.len();
        if symbols.len() > 3 && missing == 0 {
            "Σ".to_owned()
        } else if symbols.len() > 4 && missing <= 2 {
            let others = (0..self.names.len()).map(Symbol::new).filter(|symbol| symbols.binary_search(symbol).is_err());
            format!("Σ − {}", self.runs(&others.collect::<Vec<_>>()))
        } else {
            self.runs(symbols)
        }
    }

    fn runs(&self, symbols: &[Symbol]) -> String {
        let number = |symbol: Symbol| {
            let name = self.name(symbol);
            name.parse::<i64>().ok().or_else(|| name.parse::<char>().ok().map(|letter| letter as i64))
        };
        let follows = |&one: &Symbol, &next: &Symbol| {
            number(one).zip(number(next)).is_some_and(|(one, next)| next.checked_sub(one) == Some(1))
        };
        let parts = symbols.chunk_by(follows).flat_map(|run| match run {
            [first, _, _, .., last] => vec![format!("{}–{}", self.name(*first), self.name(*last))],
            _ => run.iter().map(|&symbol| self.name(symbol).to_owned()).collect(),
        });
        parts.collect::<Vec<_>>().join(", ")
    }

    /// A state's access word, if it is short enough to take in at a glance.
    pub(super) fn access_word(&self, tree: &AccessTree, state: StateId) -> Option<String> {
        let longest = if self.single_letters { 8 } else { 3 };
        let steps = std::iter::successors(tree.parent(state), |&(from, _)| tree.parent(from));
        let mut names: Vec<&str> = steps.map(|(_, symbol)| self.name(symbol)).take(longest + 1).collect();
        names.reverse();
        (names.len() <= longest).then(|| names.join(if self.single_letters { "" } else { " " }))
    }
}

/// At most `longest` characters of `text`.
pub(crate) fn shorten(text: &str, longest: usize) -> String {
    if text.chars().nth(longest).is_none() {
        return text.to_owned();
    }
    text.chars().take(longest.saturating_sub(1)).chain(['…']).collect()
}

/// A user's text, with a space for each line break or other control character.
pub(crate) fn on_one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A generous guess, since an SVG file does not know the font that will show it.
pub(crate) fn text_width(text: &str, size: f32) -> f32 {
    let width = |letter: char| match letter {
        ' ' | ',' | '.' | 'i' | 'j' | 'l' | 't' | 'f' | 'r' | '(' | ')' | '·' => 0.38,
        '⁰' | '¹' | '²' | '³' | '⁴'..='⁹' => 0.42,
        'm' | 'w' | 'M' | 'W' | '\u{2000}'.. => 0.92,
        'A'..='Z' => 0.72,
        _ => 0.63,
    };
    text.chars().map(width).sum::<f32>() * size
}
