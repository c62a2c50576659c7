//! Scores hypotheses against the true automaton.

use std::cell::Cell;

use crate::automaton::{Acceptor, Alphabet, Dfa, StateId, Symbol, Word, shortest_difference};

/// Transitions that the referee may read for each observation, so that it never dominates a run.
/// While it is in debt it scores nothing, which can only add to a run's cost.
const READS_AN_OBSERVATION: i64 = 12;
const READS_IN_HAND: i64 = 2_000_000;

pub(super) struct Referee<'a> {
    truth: &'a Dfa,
    /// The last word found wrong, and its true label. While it stays wrong no search is needed.
    witness: Option<(Word, bool)>,
    scored_revision: Option<u64>,
    observed_since_scoring: bool,
    offered_revision: Option<u64>,
    /// For hypotheses that are still changing, and for those offered twice. The second is the one
    /// that usually ends a run, so the first must not leave it in debt.
    credits: [i64; 2],
}

struct Counted<'a> {
    hypothesis: &'a dyn Acceptor,
    reads: Cell<i64>,
}

impl Acceptor for Counted<'_> {
    fn alphabet(&self) -> &Alphabet {
        self.hypothesis.alphabet()
    }

    fn next(&self, state: StateId, symbol: Symbol) -> StateId {
        self.reads.set(self.reads.get() + 1);
        self.hypothesis.next(state, symbol)
    }

    fn is_accepting(&self, state: StateId) -> bool {
        self.hypothesis.is_accepting(state)
    }
}

impl<'a> Referee<'a> {
    pub fn new(truth: &'a Dfa) -> Self {
        Self {
            truth,
            witness: None,
            scored_revision: None,
            observed_since_scoring: true,
            offered_revision: None,
            credits: [READS_IN_HAND; 2],
        }
    }

    #[inline]
    pub fn saw_observation(&mut self) {
        self.observed_since_scoring = true;
        self.credits = self.credits.map(|credit| credit + READS_AN_OBSERVATION);
    }

    /// Whether the hypothesis is scored, and exact. At most one is scored between two
    /// observations, so guesses cannot be tried out for free.
    pub fn approves(&mut self, hypothesis: &dyn Acceptor, revision: u64) -> bool {
        let is_at_rest = self.offered_revision.replace(revision) == Some(revision);
        let credit = &mut self.credits[usize::from(is_at_rest)];
        if !self.observed_since_scoring || self.scored_revision == Some(revision) || *credit < 0 {
            return false;
        }
        (self.observed_since_scoring, self.scored_revision) = (false, Some(revision));
        let hypothesis = Counted { hypothesis, reads: Cell::new(0) };
        let still_wrong = self.witness.as_ref().is_some_and(|(word, accepted)| {
            let end = word.iter().fold(StateId::START, |state, &symbol| hypothesis.next(state, symbol));
            hypothesis.is_accepting(end) != *accepted
        });
        if !still_wrong {
            self.witness = shortest_difference(self.truth, &hypothesis).map(|word| {
                let accepted = self.truth.accepts(&word);
                (word, accepted)
            });
            // A search reads at random, and far more slowly than a walk does.
            hypothesis.reads.set(hypothesis.reads.get() * 16);
        }
        *credit = READS_IN_HAND.min(*credit) - hypothesis.reads.get();
        self.witness.is_none()
    }
}
