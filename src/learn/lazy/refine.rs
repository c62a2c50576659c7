//! Traces a counterexample to the transition at fault, by Rivest and Schapire's search.

use super::halving::shorten_by_halving;
use super::{LazyIid, Urgency};
use crate::automaton::{Example, StateId, Symbol, Word};
use crate::learn::{LearnEvent, Learner, Oracle, Purpose, Stop, review, shorten};

/// A suffix this short is not worth shortening.
pub(super) const SHORT_SUFFIX: usize = 6;

/// About how often a suffix is walked again, for the states that it finds.
const REUSE: f64 = 60.0;

/// How many steps from a fault on are kept as a lead for the searches.
const FAULT_LENGTH: usize = 8;

impl LazyIid {
    /// Corrects the hypothesis until it predicts every step of `example`.
    pub(super) fn agree_with(&mut self, example: &[Symbol], mut again: bool, oracle: &mut Oracle) -> Result<(), Stop> {
        // A shortened word comes first for as long as it is wrong, so that the work on it is not lost.
        let mut examples = vec![example.to_vec()];
        loop {
            self.identify_frontier(oracle)?;
            let Some(example) = examples.last() else { return Ok(()) };
            let wrong = review::first_mispredicted(self.hypothesis(), oracle.tree(), example);
            let Some((before, wrong)) = wrong.filter(|(_, wrong)| !self.untraceable.contains(wrong)) else {
                examples.pop();
                continue;
            };
            let word = oracle.tree().word(wrong);
            oracle.note(|tree| {
                let example = Example { word: word.clone(), accepted: tree.output(wrong).accepted() };
                let foreseen = self.hypothesis().step(before, tree.parent(wrong).1).map(|step| step.output.accepted());
                LearnEvent::Surprised { by_view: foreseen == Some(example.accepted), example, again }
            })?;
            let revision = self.hypothesis().revision();
            let shorter = self.correct(word, oracle)?;
            self.identify_frontier(oracle)?;
            if self.hypothesis().revision() == revision {
                debug_assert_ne!(oracle.horizon(), usize::MAX, "a counterexample must change the hypothesis");
                self.untraceable.insert(wrong);
            } else {
                examples.extend(shorter);
            }
            again = true;
        }
    }

    /// Reopens one transition, with a suffix in the tree that rules out its present target. Gives the
    /// counterexample that shortening has made, if any.
    fn correct(&mut self, word: Word, oracle: &mut Oracle) -> Result<Option<Word>, Stop> {
        // Under a time limit the queries need room, which the counterexample's detours may take up.
        let word = if 2 * word.len() > oracle.horizon() { self.shortened(StateId::START, word, oracle)? } else { word };
        let (mut state, mut suffix) = self.locate(StateId::START, word, oracle)?;
        let mut shorter = None;
        if suffix.len() > SHORT_SUFFIX
            && (self.sieve.fingerprint().is_empty() || suffix.len() > 4 * self.sieve.fingerprint().len())
        {
            suffix = self.shortened(state, suffix, oracle)?;
            shorter = Some([oracle.tree().word(self.basis.node(state)), suffix.clone()].concat());
            (state, suffix) = self.locate(state, suffix, oracle)?;
        }
        self.faults.push(suffix.iter().copied().take(FAULT_LENGTH).collect());
        self.open(state, suffix[0], Urgency::Now);
        Ok(shorter)
    }

    fn shortened(&mut self, state: StateId, suffix: Word, oracle: &mut Oracle) -> Result<Word, Stop> {
        let (hypothesis, start) = (self.basis.hypothesis(), (state, self.basis.node(state)));
        let is_blind = oracle.tree().along(start.1, &suffix).all(|node| !oracle.tree().output(node).has_view());
        let walk = |suffix: &[Symbol]| hypothesis.walk_until_wrong(start, suffix, Purpose::Shorten, oracle);
        match is_blind {
            true => shorten_by_halving(hypothesis, &mut self.routes, state, suffix, walk),
            false => shorten(hypothesis, &mut self.routes, state, suffix, REUSE, walk),
        }
    }

    /// Narrows a suffix that is mispredicted after the word of `start` to one whose first step is
    /// at fault: the rest, after the word of that step's target, is predicted.
    fn locate(&mut self, start: StateId, mut suffix: Word, oracle: &mut Oracle) -> Result<(StateId, Word), Stop> {
        let hypothesis = self.basis.hypothesis();
        let states = hypothesis.trace(start, &suffix);
        let (mut wrong, mut right) = (0, suffix.len());
        // Faults tend to show soon, and late cuts are the cheap ones to walk, so search from the end.
        let mut stride = 2;
        while wrong + 1 < right {
            let cut = right.saturating_sub(stride).max(wrong.midpoint(right));
            stride = (stride * 3).min(suffix.len());
            let from = (states[cut], self.basis.node(states[cut]));
            match hypothesis.walk_until_wrong(from, &suffix[cut..], Purpose::Locate, oracle)? {
                Some(length) => {
                    suffix.truncate(cut + length);
                    (wrong, right) = (cut, right.min(suffix.len()));
                }
                None => right = cut,
            }
        }
        Ok((states[wrong], suffix.split_off(wrong)))
    }
}
