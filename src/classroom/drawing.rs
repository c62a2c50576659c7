//! An automaton as a student draws it. A state has one arrow a letter at most, so it is always deterministic.

use std::collections::BTreeMap;

use bincode::{Decode, Encode};
use serde::{Deserialize, Serialize};

use crate::automaton::{Alphabet, Dfa, StateId, Symbol};

/// What a letter does in a state that has no arrow for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Encode, Decode)]
#[serde(rename_all = "kebab-case")]
pub enum MissingArrow {
    /// As in a picture of a rule.
    Stays,
    /// As in a textbook.
    Rejects,
}

impl MissingArrow {
    pub fn other(self) -> Self {
        if self == Self::Stays { Self::Rejects } else { Self::Stays }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Encode, Decode)]
pub struct DrawnState {
    pub name: String,
    /// Its centre, with `y` growing downwards.
    pub at: [i16; 2],
    pub accepting: bool,
    /// Each letter's target. They go by name, so that a drawing outlives a change between actions and marks.
    pub arrows: BTreeMap<String, usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Encode, Decode)]
pub struct Drawing {
    pub start: usize,
    pub missing_arrow: MissingArrow,
    /// There is always one.
    pub states: Vec<DrawnState>,
}

impl Default for Drawing {
    fn default() -> Self {
        let mut drawing = Self { start: 0, missing_arrow: MissingArrow::Stays, states: Vec::new() };
        drawing.add_state([0, 0]);
        drawing
    }
}

impl Drawing {
    pub const MOST_STATES: usize = 200;
    pub const LONGEST_NAME: usize = 24;

    /// `None` if the drawing is full.
    pub fn add_state(&mut self, at: [i16; 2]) -> Option<usize> {
        let is_free = |name: &String| self.states.iter().all(|state| state.name != *name);
        let name = (0..).map(|number| format!("q{number}")).find(is_free)?;
        (self.states.len() < Self::MOST_STATES).then(|| {
            self.states.push(DrawnState { name, at, ..DrawnState::default() });
            self.states.len() - 1
        })
    }

    /// Its arrows go with it, and later states move up. The last state stays.
    pub fn remove_state(&mut self, removed: usize) {
        if self.states.len() == 1 {
            return;
        }
        self.states.remove(removed);
        for state in &mut self.states {
            state.arrows.retain(|_, to| *to != removed);
            state.arrows.values_mut().for_each(|to| *to -= usize::from(*to > removed));
        }
        self.start = if self.start == removed { 0 } else { self.start - usize::from(self.start > removed) };
    }

    pub fn target(&self, from: usize, letter: &str) -> Option<usize> {
        self.states[from].arrows.get(letter).copied()
    }

    /// Replaces the arrow that `letter` had from there.
    pub fn set_arrow(&mut self, from: usize, letter: &str, to: Option<usize>) {
        let arrows = &mut self.states[from].arrows;
        match to {
            Some(to) => arrows.insert(letter.to_owned(), to),
            None => arrows.remove(letter),
        };
    }

    /// The letters of `alphabet` that lead from one state to another, for each such pair.
    pub fn arrows(&self, alphabet: &Alphabet) -> BTreeMap<(usize, usize), Vec<Symbol>> {
        let mut arrows: BTreeMap<_, Vec<Symbol>> = BTreeMap::new();
        for (from, symbol) in (0..self.states.len()).flat_map(|from| alphabet.symbols().map(move |on| (from, on))) {
            if let Some(to) = self.target(from, alphabet.name(symbol)) {
                arrows.entry((from, to)).or_default().push(symbol);
            }
        }
        arrows
    }

    /// The state that `word` leads to, unless it meets a missing arrow that rejects.
    pub fn walk(&self, alphabet: &Alphabet, word: &[Symbol]) -> Option<usize> {
        word.iter().try_fold(self.start, |from, &symbol| self.next(from, alphabet.name(symbol), self.missing_arrow))
    }

    fn next(&self, from: usize, letter: &str, missing: MissingArrow) -> Option<usize> {
        self.target(from, letter).or((missing == MissingArrow::Stays).then_some(from))
    }

    /// The canonical DFA.
    pub(super) fn automaton(&self, alphabet: &Alphabet, missing: MissingArrow) -> Dfa {
        // A `Dfa` starts in its first state, so the states are counted from the start.
        let count = self.states.len();
        let id = |state: Option<usize>| StateId::new(state.map_or(count, |state| (state + count - self.start) % count));
        let states = || (0..count).map(|offset| Some((self.start + offset) % count)).chain([None]);
        let row = |from: Option<usize>| {
            alphabet.names().map(move |letter| id(from.and_then(|from| self.next(from, letter, missing))))
        };
        let accepting = states().map(|state| state.is_some_and(|state| self.states[state].accepting));
        Dfa::new(alphabet.clone(), states().flat_map(row).collect(), accepting.collect()).minimise()
    }

    /// What is wrong with one that was read from a file.
    pub(super) fn fault(&self) -> Option<String> {
        let mut named = self.states.iter().flat_map(|state| state.arrows.values()).chain([&self.start]);
        if self.states.len() > Self::MOST_STATES {
            Some(format!("a drawing is limited to {} states", Self::MOST_STATES))
        } else if self.states.iter().any(|state| state.name.chars().count() > Self::LONGEST_NAME) {
            Some(format!("a state's name is limited to {} characters", Self::LONGEST_NAME))
        } else {
            named.find(|&&state| state >= self.states.len()).map(|state| format!("the drawing has no state {state}"))
        }
    }
}
