//! The journal of an environment that is left to chance, where a word has no one answer.
//!
//! A whole run is then one word, in which a reset is one more action. The same command plays it back. Where the
//! record ends the episode is cut off, since the environment cannot be brought to the same point again.

use super::Journal;
use super::record::{Answer, Record};
use crate::automaton::Symbol;
use crate::environment::{EnvironmentError, Observation, Truncated};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tape {
    Rewound,
    Playing,
    Recording,
}

impl Journal<'_> {
    /// A step, or a reset for `None`.
    pub(super) fn play(&mut self, tape: Tape, action: Option<Symbol>) -> Result<Observation, EnvironmentError> {
        let reset = Symbol(self.alphabet.len() as u16);
        let step = (tape != Tape::Rewound).then_some((self.at, action.unwrap_or(reset)));
        if let Some(word) = self.contents.word(step) {
            (self.at, self.tape) = (word, Some(Tape::Playing));
            return Ok(self.contents.tree.observation(word));
        } else if step.is_some_and(|step| self.contents.cuts.contains_key(&step)) {
            return Err(Truncated.into());
        }
        let answer: Answer = match action {
            None => Some(self.environment.reset()?),
            Some(_) if tape != Tape::Recording => None,
            Some(action) => match self.environment.step(action) {
                Err(error) if error.is::<Truncated>() => None,
                seen => Some(seen?),
            },
        };
        let view_name = answer.and_then(|seen| self.learn_name(seen));
        self.file.append(&Record { view_name, ..self.contents.record(step, answer) })?;
        (self.at, self.tape) = (self.contents.add(step, answer).unwrap_or(self.at), Some(Tape::Recording));
        answer.ok_or_else(|| Truncated.into())
    }
}
