//! Words as the window writes them.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::itinerary::{Itinerary, is_keyboard};
use crate::automaton::{Alphabet, Symbol, UnknownSymbol, Word};
use crate::files::counted;
use crate::run::target::Target;
use crate::run::target::anchors::arrow_of;
use crate::world::{Cell, World};

const LONGEST_IN_CAPTION: usize = 14;
/// Arrows are harder to take in than letters.
const MOST_ARROWS: usize = 8;
const MOST_ARROWS_AFTER_A_STOP: usize = 4;
const MOST_ROUTES_KEPT: usize = 256;
/// A longer word would take too long to walk within a frame.
const LONGEST_ROUTE: usize = 1_000;
/// A run of one symbol is written as a power from this length.
const SHORTEST_POWER: usize = 4;

/// Writes the usual moves as arrows, and every other symbol as its name.
#[derive(Clone, Debug)]
pub struct Spelling {
    alphabet: Alphabet,
    glyphs: Vec<String>,
    map: Option<Arc<World>>,
    /// A longer word is told as a route on the map.
    most_letters: usize,
    /// The window asks for the same few routes on every frame.
    routes: Arc<Mutex<FxHashMap<Word, String>>>,
}

/// The symbols of `word`, each with how often it is repeated if that is written as a power.
fn powers(word: &[Symbol]) -> impl DoubleEndedIterator<Item = (Symbol, usize)> {
    word.chunk_by(|one, next| one == next).flat_map(|run| match run.len() {
        ..SHORTEST_POWER => std::iter::repeat_n((run[0], 1), run.len()),
        length => std::iter::repeat_n((run[0], length), 1),
    })
}

fn raised(number: usize) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    number.to_string().bytes().map(|digit| DIGITS[usize::from(digit - b'0')]).collect()
}

impl Spelling {
    pub fn of(target: &Target) -> Self {
        let alphabet = target.alphabet().clone();
        let glyph = |symbol| match alphabet.name(symbol) {
            " " => "␣",
            name => target.world().and_then(|world| arrow_of(world, symbol)).unwrap_or(name),
        };
        let glyphs: Vec<String> = alphabet.symbols().map(|symbol| glyph(symbol).to_owned()).collect();
        let has_arrows = glyphs.iter().any(|glyph| ["↑", "→", "↓", "←"].contains(&glyph.as_str()));
        let most_letters = if has_arrows { MOST_ARROWS } else { LONGEST_IN_CAPTION };
        Self {
            glyphs,
            alphabet,
            map: target.world().filter(|world| !is_keyboard(world)).cloned(),
            most_letters,
            routes: Arc::default(),
        }
    }

    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    pub fn glyph(&self, symbol: Symbol) -> &str {
        &self.glyphs[symbol.index()]
    }

    /// The word, without its middle if it has more than `longest` letters. `λ` is the empty word, and `a⁵` is five a.
    pub fn shortened(&self, word: &[Symbol], longest: usize) -> String {
        let (gap, longest) = if self.alphabet.is_single_letters() { ("", longest) } else { (" ", longest / 3) };
        let write = |(symbol, times): (Symbol, usize)| match times {
            1 => self.glyph(symbol).to_owned(),
            _ => self.glyph(symbol).to_owned() + &raised(times),
        };
        if word.is_empty() {
            return "λ".to_owned();
        }
        let parts: Vec<String> = if powers(word).nth(longest.max(2)).is_none() {
            powers(word).map(write).collect()
        } else {
            let half = (longest / 2).max(1);
            let last: Vec<String> = powers(word).rev().take(half).map(write).collect();
            powers(word).take(half).map(write).chain(["…".to_owned()]).chain(last.into_iter().rev()).collect()
        };
        parts.join(gap)
    }

    /// A word as a caption writes it.
    pub fn brief(&self, word: &[Symbol]) -> String {
        self.shortened(word, LONGEST_IN_CAPTION)
    }

    /// A word that is walked from the start. A long one becomes a route, such as "[to the key, then →→]".
    pub fn route(&self, word: &[Symbol]) -> String {
        let Some(world) = self.map.as_ref().filter(|_| powers(word).nth(self.most_letters).is_some()) else {
            return self.brief(word);
        };
        if word.len() > LONGEST_ROUTE {
            return format!("[a walk of {}]", counted(word.len() as u64, "step"));
        }
        let mut routes = self.routes.lock().unwrap_or_else(PoisonError::into_inner);
        if routes.len() > MOST_ROUTES_KEPT {
            routes.clear();
        }
        routes.entry(word.to_vec()).or_insert_with(|| self.walked(world, word)).clone()
    }

    fn walked(&self, world: &World, word: &[Symbol]) -> String {
        let itinerary = Itinerary::of(world, word);
        let rest = &word[itinerary.steps_to_last_stop..];
        let onward = match powers(rest).nth(MOST_ARROWS_AFTER_A_STOP) {
            None => self.brief(rest),
            Some(_) => steps_to(rest, itinerary.end),
        };
        match itinerary.stops() {
            None => format!("[{onward}]"),
            Some(stops) if rest.is_empty() => format!("[to {stops}]"),
            Some(stops) => format!("[to {stops}, then {onward}]"),
        }
    }

    /// The word of a table's row. Rows differ in their last steps, so those are always written out.
    pub fn row(&self, word: &[Symbol]) -> String {
        const LONGEST: usize = 12;
        const LAST_STEPS: usize = 3;
        match &self.map {
            Some(world) if word.len() <= LONGEST_ROUTE && powers(word).nth(LONGEST).is_some() => {
                let (way, last) = word.split_at(word.len() - LAST_STEPS);
                format!("[{}] {}", steps_to(way, world.walk(way).cell()), self.brief(last))
            }
            _ => self.shortened(word, LONGEST),
        }
    }

    /// As [`route`](Self::route), but never written like `other`. At worst their shared start gives way to its length.
    pub fn route_beside(&self, word: &[Symbol], other: Option<&[Symbol]>) -> String {
        let (route, brief) = (self.route(word), self.brief(word));
        let Some(other) = other.filter(|other| self.route(other) == route) else { return route };
        if self.brief(other) != brief {
            return brief;
        }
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

fn steps_to(steps: &[Symbol], end: Cell) -> String {
    format!("{} to ({},{})", counted(steps.len() as u64, "step"), end.x, end.y)
}
