//! Ends a run when its hypothesis is exact, and says nothing else.

use super::remainder::Remainder;
use super::truth::{Claim, Judge, Truth};
use crate::automaton::{Symbol, Word};

/// Transitions that the referee may read for each observation, so that it never dominates a run.
/// While it is in debt it scores nothing, which can only add to a run's cost.
const READS_AN_OBSERVATION: i64 = 12;
const READS_IN_HAND: i64 = 2_000_000;

/// A search reads at random, and this many times more slowly than a walk does.
const SEARCH_READ: i64 = 16;

pub(super) struct Referee<'a> {
    judge: Judge<'a>,
    /// The last word found wrong. While it stays wrong no search is needed.
    witness: Option<Word>,
    scored_revision: Option<u64>,
    observed_since_scoring: bool,
    offered_revision: Option<u64>,
    /// For hypotheses that are still changing, and for complete ones that are offered twice. The second is the one
    /// that usually ends a run, so the first must not leave it in debt.
    credits: [i64; 2],
}

impl<'a> Referee<'a> {
    pub fn new(truth: Truth<'a>) -> Self {
        Self {
            judge: Judge::new(truth),
            witness: None,
            scored_revision: None,
            observed_since_scoring: true,
            offered_revision: None,
            credits: [READS_IN_HAND; 2],
        }
    }

    /// The agent's views are numbered afresh.
    pub fn forget_views(&mut self) {
        self.judge.forget_views();
    }

    #[inline]
    pub fn saw_observation(&mut self) {
        self.observed_since_scoring = true;
        self.credits = self.credits.map(|credit| credit + READS_AN_OBSERVATION);
    }

    /// For an agent that never resets: whether the hypothesis is exact from where `walked` has left it.
    pub fn approves_after(&mut self, walked: &[Symbol], claim: Claim) -> bool {
        let revision = claim.hypothesis.revision();
        if self.scored_revision.replace(revision) == Some(revision) && !claim.hypothesis.standing().1.over() {
            return false;
        }
        let claim = Claim { hypothesis: &claim.hypothesis.ahead(), ..claim };
        Remainder::of(self.judge.truth, walked)
            .is_some_and(|rest| Judge::new(rest.truth()).counterexample(claim).is_none())
    }

    /// Whether the hypothesis is scored, and exact. At most one is scored between two
    /// observations, so guesses cannot be tried out for free.
    pub fn approves(&mut self, claim: Claim) -> bool {
        let revision = claim.hypothesis.revision();
        let is_at_rest = self.offered_revision.replace(revision) == Some(revision) && claim.hypothesis.is_complete();
        let credit = &mut self.credits[usize::from(is_at_rest)];
        if !self.observed_since_scoring || self.scored_revision == Some(revision) || *credit < 0 {
            return false;
        }
        (self.observed_since_scoring, self.scored_revision, self.judge.reads) = (false, Some(revision), 0);
        if !self.witness.as_ref().is_some_and(|word| self.judge.is_wrong_on(claim, word)) {
            self.witness = self.judge.counterexample(claim);
            self.judge.reads *= SEARCH_READ;
        }
        *credit = READS_IN_HAND.min(*credit) - self.judge.reads;
        self.witness.is_none()
    }
}
