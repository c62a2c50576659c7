//! Shortens a counterexample that shows only its verdict. Such a word is a random walk of which many steps are
//! needed, here and there, so it pays to try every stretch in turn, and then every stretch half as long.

use super::refine::SHORT_SUFFIX;
use crate::automaton::{StateId, Symbol, Word};
use crate::learn::{Hypothesis, Routes, Stop};

/// The failures that it puts up with at first, and how many more each success earns. A word that needs every step
/// would otherwise take time quadratic in its length.
const FAILURES: usize = 24;
const FAILURES_A_SUCCESS: usize = 3;

pub(super) fn shorten_by_halving(
    hypothesis: &Hypothesis,
    routes: &mut Routes,
    start: StateId,
    mut word: Word,
    mut wrong_after: impl FnMut(&[Symbol]) -> Result<Option<usize>, Stop>,
) -> Result<Word, Stop> {
    // The last step is the mispredicted one, and stays.
    let passed = |word: &Word| hypothesis.trace(start, &word[..word.len().saturating_sub(1)]);
    let (mut states, mut stretch, mut failures_left) = (passed(&word), word.len(), FAILURES);
    while stretch > 1 {
        stretch = stretch.min(word.len()).div_ceil(2);
        let mut from = 0;
        while from + 1 < states.len() && word.len() > SHORT_SUFFIX && failures_left > 0 {
            let to = (from + stretch).min(states.len() - 1);
            let is_settled = |state, distance| state == states[to] || distance >= to - from;
            let end = routes.nearest(hypothesis, states[from], usize::MAX, is_settled);
            let Some(route) = end.map(|end| routes.route(end)).filter(|route| route.len() < to - from) else {
                from = to;
                continue;
            };
            let shorter = [&word[..from], &route, &word[to..]].concat();
            match wrong_after(&shorter)? {
                Some(length) => {
                    word = shorter[..length].to_vec();
                    (states, from) = (passed(&word), from + route.len());
                    failures_left += FAILURES_A_SUCCESS;
                }
                None => (from, failures_left) = (to, failures_left - 1),
            }
        }
    }
    Ok(word)
}
