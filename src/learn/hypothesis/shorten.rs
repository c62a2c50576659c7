//! Cuts the detours out of a counterexample, halving the stretch that it tries to cut.

use super::{Hypothesis, Routes};
use crate::automaton::{StateId, Symbol, Word};
use crate::learn::Stop;

/// A word that needs every step would otherwise take time quadratic in its length.
const MOST_FAILURES: usize = 64;

/// Replaces stretches of `word`, walked from `start`, by the hypothesis's shortest routes while it
/// stays wrong, until it is no longer than `enough`. `wrong_after` walks a word, and says after
/// how many steps it is mispredicted.
pub(crate) fn shorten(
    hypothesis: &Hypothesis,
    routes: &mut Routes,
    start: StateId,
    mut word: Word,
    enough: usize,
    mut wrong_after: impl FnMut(&[Symbol]) -> Result<Option<usize>, Stop>,
) -> Result<Word, Stop> {
    // The last step is the mispredicted one, and stays.
    let passed = |word: &Word| hypothesis.trace(start, &word[..word.len().saturating_sub(1)]);
    let mut states = passed(&word);
    let mut stretch = word.len();
    let mut failures_left = MOST_FAILURES;
    while stretch > 1 && word.len() > enough {
        stretch = stretch.min(word.len()).div_ceil(2);
        let mut from = 0;
        while from + 1 < states.len() && word.len() > enough {
            let to = (from + stretch).min(states.len() - 1);
            let is_settled = |state, distance| state == states[to] || distance >= to - from;
            let end = routes.nearest(hypothesis, states[from], usize::MAX, is_settled);
            if let Some(route) = end.map(|end| routes.route(end)).filter(|route| route.len() < to - from) {
                let shorter = [&word[..from], &route, &word[to..]].concat();
                if let Some(length) = wrong_after(&shorter)? {
                    word = shorter[..length].to_vec();
                    states = passed(&word);
                    from += route.len();
                    continue;
                }
                failures_left -= 1;
                if failures_left == 0 {
                    return Ok(word);
                }
            }
            from = to;
        }
    }
    Ok(word)
}
