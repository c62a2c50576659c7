//! A student's answer to one question, and the automata that it can mean.

use bincode::{Decode, Encode};
use serde::{Deserialize, Serialize};

use super::drawing::Drawing;
use super::pattern;
use super::puzzle::{Puzzle, PuzzleError};
use crate::automaton::Dfa;
use crate::automaton::regex::{self, RegexError};

/// A guess may have this many states before it is minimised. It keeps each keystroke quick.
const MOST_STATES: usize = 20_000;

/// What a guess reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Encode, Decode)]
#[serde(rename_all = "kebab-case")]
pub enum Over {
    Actions,
    /// The letters of the marks that the walk has stepped on.
    Marks,
    /// Each action, and after it the mark that it enters.
    Both,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Encode, Decode)]
#[serde(rename_all = "kebab-case")]
pub enum Form {
    Drawing,
    Pattern,
}

/// It keeps both forms, so that trying the other loses nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Encode, Decode)]
pub struct Guess {
    pub over: Over,
    pub form: Form,
    pub pattern: String,
    pub drawing: Drawing,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GuessError {
    #[error("the pattern cannot be read: {0}")]
    Pattern(#[from] RegexError),
    #[error("a pattern is limited to {} characters", Guess::LONGEST_PATTERN)]
    TooLong,
    #[error("the guess has too many states to be judged in this world")]
    TooLarge,
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
}

impl Guess {
    pub const LONGEST_PATTERN: usize = pattern::LONGEST;

    /// A world with marks starts with them whatever its rule reads, so that the start tells nothing.
    pub fn blank(puzzle: &Puzzle) -> Self {
        let over = if puzzle.marks().is_some() { Over::Marks } else { Over::Actions };
        Self { over, form: Form::Drawing, pattern: String::new(), drawing: Drawing::default() }
    }

    /// The canonical DFA of what it says.
    pub fn automaton(&self, puzzle: &Puzzle) -> Result<Dfa, GuessError> {
        let alphabet = puzzle.alphabet(self.over);
        match self.form {
            Form::Drawing => Ok(self.drawing.automaton(alphabet, self.drawing.missing_arrow)),
            Form::Pattern if self.pattern.chars().count() > Self::LONGEST_PATTERN => Err(GuessError::TooLong),
            Form::Pattern => Ok(regex::compile(&pattern::tidy(&self.pattern, alphabet), alphabet, MOST_STATES)?),
        }
    }

    /// What it says by the other convention in use: for missing arrows, or for `+`.
    pub(super) fn other_reading(&self, puzzle: &Puzzle) -> Option<Self> {
        let mut other = self.clone();
        match self.form {
            Form::Drawing => other.drawing.missing_arrow = self.drawing.missing_arrow.other(),
            Form::Pattern => {
                other.pattern = pattern::with_plus_as_or(&pattern::tidy(&self.pattern, puzzle.alphabet(self.over)))?;
            }
        }
        Some(other)
    }
}
