//! Thompson's construction.

use regex_syntax::hir::{self, Class, Hir, HirKind, Look};
use rustc_hash::{FxHashMap, FxHashSet};

use super::letters::{as_letter, contains};
use crate::automaton::{Alphabet, Nfa, StateId, Symbol, TooManyStates};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Anchor {
    Start,
    End,
}

pub(super) fn nfa(hir: &Hir, alphabet: &Alphabet, limit: usize) -> Result<Nfa, TooManyStates> {
    let letters = alphabet.symbols().map(|symbol| (as_letter(alphabet.name(symbol)), symbol)).collect();
    let silent = (!hir.properties().look_set().is_empty()).then(Vec::new);
    let mut builder = Builder { nfa: Nfa::new(alphabet.clone()), letters, limit, size: 0, silent };
    let start = builder.nfa.add_state();
    let end = builder.append(hir, start)?;
    let (mut nfa, silent) = (builder.nfa, builder.silent.unwrap_or_default());

    // `^` is passed only before the first letter, so it adds starts. `$` adds accepting states likewise.
    let without = |barred| silent.iter().filter(move |&&(_, anchor, _)| anchor != Some(barred));
    reached(start, without(Anchor::End).map(|&(from, _, to)| (from, to))).into_iter().for_each(|at| nfa.add_start(at));
    let ends = reached(end, without(Anchor::Start).map(|&(from, _, to)| (to, from)));
    ends.into_iter().for_each(|at| nfa.set_accepting(at));
    // The empty word passes both, in any order.
    if reached(start, silent.iter().map(|&(from, _, to)| (from, to))).contains(&end) {
        let empty_word = nfa.add_state();
        nfa.add_start(empty_word);
        nfa.set_accepting(empty_word);
    }
    Ok(nfa)
}

fn reached(origin: StateId, moves: impl Iterator<Item = (StateId, StateId)>) -> FxHashSet<StateId> {
    let mut next: FxHashMap<StateId, Vec<StateId>> = FxHashMap::default();
    moves.for_each(|(from, to)| next.entry(from).or_default().push(to));
    let (mut seen, mut open) = (FxHashSet::from_iter([origin]), vec![origin]);
    while let Some(state) = open.pop() {
        open.extend(next.remove(&state).into_iter().flatten().filter(|&to| seen.insert(to)));
    }
    seen
}

/// The parser's nesting limit bounds the recursion.
struct Builder {
    nfa: Nfa,
    letters: Vec<(char, Symbol)>,
    limit: usize,
    size: usize,
    /// The moves that read nothing, and the anchor that each passes. Kept only if the pattern has anchors.
    silent: Option<Vec<(StateId, Option<Anchor>, StateId)>>,
}

impl Builder {
    /// Counted repeats multiply, so a short pattern can ask for any number of moves.
    const MAX_SIZE: usize = 8_000_000;

    fn grow(&mut self) -> Result<(), TooManyStates> {
        self.size += 1;
        if self.size > Self::MAX_SIZE { Err(TooManyStates { limit: self.limit }) } else { Ok(()) }
    }

    fn link(&mut self, from: StateId, symbol: Option<Symbol>, to: StateId) -> Result<(), TooManyStates> {
        self.nfa.add_move(from, symbol, to);
        if let (Some(silent), None) = (&mut self.silent, symbol) {
            silent.push((from, None, to));
        }
        self.grow()
    }

    fn append_letter(&mut self, from: StateId, matches: impl Fn(char) -> bool) -> Result<StateId, TooManyStates> {
        let to = self.nfa.add_state();
        for index in 0..self.letters.len() {
            let (letter, symbol) = self.letters[index];
            if matches(letter) {
                self.link(from, Some(symbol), to)?;
            }
        }
        Ok(to)
    }

    /// Adds `hir` after `from`, and returns where it ends. It adds no move into `from`.
    fn append(&mut self, hir: &Hir, from: StateId) -> Result<StateId, TooManyStates> {
        self.grow()?;
        match hir.kind() {
            HirKind::Empty => Ok(from),
            HirKind::Look(look) => {
                let is_start = matches!(look, Look::Start | Look::StartLF | Look::StartCRLF);
                let (anchor, to) = (if is_start { Anchor::Start } else { Anchor::End }, self.nfa.add_state());
                self.silent.get_or_insert_default().push((from, Some(anchor), to));
                Ok(to)
            }
            HirKind::Literal(literal) => String::from_utf8_lossy(&literal.0)
                .chars()
                .try_fold(from, |at, wanted| self.append_letter(at, |letter| letter == wanted)),
            HirKind::Class(Class::Unicode(class)) => self.append_letter(from, |letter| contains(class, letter)),
            HirKind::Class(Class::Bytes(class)) => self.append_letter(from, |letter| {
                class.iter().any(|range| (char::from(range.start())..=char::from(range.end())).contains(&letter))
            }),
            HirKind::Capture(capture) => self.append(&capture.sub, from),
            HirKind::Concat(parts) => parts.iter().try_fold(from, |at, part| self.append(part, at)),
            HirKind::Alternation(choices) => {
                let to = self.nfa.add_state();
                for choice in choices {
                    let end = self.append(choice, from)?;
                    self.link(end, None, to)?;
                }
                Ok(to)
            }
            HirKind::Repetition(repeat) => self.append_repeat(repeat, from),
        }
    }

    fn append_repeat(&mut self, repeat: &hir::Repetition, from: StateId) -> Result<StateId, TooManyStates> {
        let to = self.nfa.add_state();
        let Some(max) = repeat.max else {
            // The loop is the last required copy, so that nested `+` does not double each time.
            let before = (1..repeat.min).try_fold(from, |at, _| self.append(&repeat.sub, at))?;
            let top = self.nfa.add_state();
            self.link(before, None, top)?;
            let end = self.append(&repeat.sub, top)?;
            self.link(end, None, top)?;
            self.link(if repeat.min == 0 { top } else { end }, None, to)?;
            return Ok(to);
        };
        let mut at = (0..repeat.min).try_fold(from, |at, _| self.append(&repeat.sub, at))?;
        for _ in repeat.min..max {
            self.link(at, None, to)?;
            at = self.append(&repeat.sub, at)?;
        }
        self.link(at, None, to)?;
        Ok(to)
    }
}
