//! Scores hypotheses against the true automaton.

use crate::automaton::{Acceptor, Dfa, StateId, Word, shortest_difference};

pub(super) struct Referee<'a> {
    truth: &'a Dfa,
    /// The last word found wrong, and its true label. While it stays wrong no search is needed.
    witness: Option<(Word, bool)>,
    scored_revision: Option<u64>,
    observed_since_scoring: bool,
}

impl<'a> Referee<'a> {
    pub fn new(truth: &'a Dfa) -> Self {
        Self { truth, witness: None, scored_revision: None, observed_since_scoring: true }
    }

    #[inline]
    pub fn saw_observation(&mut self) {
        self.observed_since_scoring = true;
    }

    /// Whether the hypothesis is scored, and exact. At most one is scored between two
    /// observations, so guesses cannot be tried out for free.
    pub fn approves(&mut self, hypothesis: &dyn Acceptor, revision: u64) -> bool {
        if !self.observed_since_scoring || self.scored_revision == Some(revision) {
            return false;
        }
        (self.observed_since_scoring, self.scored_revision) = (false, Some(revision));
        let still_wrong = self.witness.as_ref().is_some_and(|(word, accepted)| {
            let end = word.iter().fold(StateId::START, |state, &symbol| hypothesis.next(state, symbol));
            hypothesis.is_accepting(end) != *accepted
        });
        if !still_wrong {
            self.witness = shortest_difference(self.truth, hypothesis).map(|word| {
                let accepted = self.truth.accepts(&word);
                (word, accepted)
            });
        }
        self.witness.is_none()
    }
}
