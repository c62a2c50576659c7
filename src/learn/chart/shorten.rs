//! Cuts the detours out of a surprising word, halving the stretch that it tries to cut.

use super::{Chart, Routes};
use crate::automaton::{StateId, Symbol, Word};
use crate::learn::Stop;

/// A word that needs every step would otherwise take time quadratic in its length.
const MOST_FAILURES: usize = 64;

/// Replaces stretches of `word`, walked from `start`, by the chart's shortest routes while it stays
/// surprising, until it is no longer than `enough`. `surprise` walks a word, and says after how
/// many steps it surprises.
pub(crate) fn shorten(
    chart: &Chart,
    routes: &mut Routes,
    start: StateId,
    mut word: Word,
    enough: usize,
    mut surprise: impl FnMut(&[Symbol]) -> Result<Option<usize>, Stop>,
) -> Result<Word, Stop> {
    // The last step is the surprising one, and stays.
    let passed = |word: &Word| chart.trace(start, &word[..word.len().saturating_sub(1)]);
    let mut states = passed(&word);
    let mut stretch = word.len();
    let mut failures_left = MOST_FAILURES;
    while stretch > 1 && word.len() > enough {
        stretch = stretch.min(word.len()).div_ceil(2);
        let mut from = 0;
        while from + 1 < states.len() && word.len() > enough {
            let to = (from + stretch).min(states.len() - 1);
            let end = routes.nearest(chart, states[from], usize::MAX, |state, _| state == states[to]);
            let route = end.map(|end| routes.route(end)).filter(|route| route.len() < to - from);
            if let Some(route) = route {
                let shorter = [&word[..from], &route, &word[to..]].concat();
                if let Some(length) = surprise(&shorter)? {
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
