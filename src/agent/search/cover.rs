//! Takes the transitions that this pass has not, many for one check.

use super::Search;
use crate::agent::episode::{Episode, Navigator};
use crate::agent::legs::Avoid;
use crate::learn::Stop;

/// What is added to an episode's length where an error shows at once, and a reset is the only waste.
const DENSE_LENGTH: usize = 256;

pub(super) struct Cover;

/// Goes through a transition not yet taken, if one is within reach. Far from the start it is worth a longer search.
fn take_one(episode: &mut Episode, opening: usize, avoid: Avoid) -> Result<bool, Stop> {
    let (Some(from), is_dense, is_first) = (episode.state(), episode.is_dense(), episode.word().is_empty()) else {
        return Ok(false);
    };
    let (hypothesis, Navigator { survey, coverage, routes, .. }) = episode.parts();
    let route = if is_first {
        coverage.route_from_start(hypothesis, survey)
    } else {
        let untaken =
            |state| coverage.untaken(hypothesis, state, |symbol| avoid.allows(hypothesis, survey, state, symbol));
        let (reach, mut last) = (if is_dense { 21 } else { 16 + 8 * opening }, None);
        let end = routes.nearest(hypothesis, from, reach, |state, _| {
            last = untaken(state);
            last.is_some()
        });
        end.zip(last).map(|(end, last)| [routes.route(end), vec![last]].concat())
    };
    let (Some(route), before) = (route, coverage.gained()) else { return Ok(false) };
    episode.walk(&route)?;
    // The transition counts only once a telling action has followed it, and the way to the next may never begin with one.
    if episode.navigator.coverage.gained() == before {
        let telling = episode.avoided_action().map(|avoided| episode.other_than(avoided));
        episode.walk(telling.as_slice())?;
    }
    Ok(true)
}

impl Search for Cover {
    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        let (avoid, is_mixed) = (Avoid::any(episode.rng()), !episode.is_dense() && episode.chance(1, 4));
        if episode.is_dense() {
            episode.set_length(episode.length() + DENSE_LENGTH);
        }
        let is_thorough = episode.is_dense() && episode.navigator.coverage.is_thorough();
        let test_one = |episode: &mut Episode, opening, avoid| match take_one(episode, opening, avoid)? {
            true if is_thorough => episode.trail(),
            _ => Ok(()),
        };
        test_one(episode, 0, Avoid::Nothing)?;
        let opening = episode.word().len();
        episode.fill(avoid, |episode, _| match is_mixed && episode.chance(2, 5) {
            false => test_one(episode, opening, avoid),
            true if episode.has_map() || episode.chance(1, 2) => episode.random_step(avoid),
            true => episode.check(),
        })?;
        episode.conclude(avoid)
    }
}

/// Takes as many as it can of the transitions that the round has left out.
pub(in crate::agent) fn cover_the_rest(episode: &mut Episode) -> Result<(), Stop> {
    take_one(episode, 0, Avoid::Nothing)?;
    let opening = episode.word().len();
    for avoid in [Avoid::Ends, Avoid::Nothing] {
        for _ in 0..episode.hypothesis().transitions() {
            if episode.word().is_empty() || !take_one(episode, opening, avoid)? {
                break;
            }
        }
    }
    episode.conclude(Avoid::Hopeless)
}
