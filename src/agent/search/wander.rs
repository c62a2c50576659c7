//! Searches that look for what no guess foresees.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashSet;

use super::Search;
use crate::agent::episode::{Episode, Navigator};
use crate::agent::legs::Avoid;
use crate::automaton::{StableFloat, Word, random_word};
use crate::learn::Stop;

/// States that route-finding may look at for each action taken, which keeps time linear in actions.
const SEARCH_AN_ACTION: i64 = 48;
const FARTHEST: usize = 4_096;

/// An episode on a map has from a quarter of the places to half as many again, and a few steps more.
const DOUBLINGS_ON_A_MAP: std::ops::Range<f64> = -2.0..0.6;
const SHORTEST_ON_A_MAP: usize = 8;

/// Random steps, and short words over and over for counters. It can walk any word.
pub(super) struct Wander;

impl Search for Wander {
    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        let (avoid, repeats) = (Avoid::any(episode.rng()), episode.chance(1, 2));
        if repeats {
            episode.jump(avoid)?;
        }
        episode.fill(avoid, |episode, room| {
            if !(repeats && episode.chance(1, 5)) {
                return episode.random_step(avoid);
            }
            let (hypothesis, Navigator { rng, .. }) = episode.parts();
            let word = random_word(hypothesis.alphabet(), rng.random_range(1..=3u32) as usize, rng);
            let word: Word = word.into_iter().cycle().take(rng.random_range(1..=room as u32) as usize).collect();
            episode.walk(&word)
        })?;
        episode.conclude(avoid)
    }
}

/// Random states in new orders, by the shortest routes.
pub(super) struct Waypoints;

/// Goes to a random state. On a map it keeps off the `passed` views if it can: to pass an event twice may spoil it.
fn visit(episode: &mut Episode, avoid: Avoid, passed: &mut FxHashSet<usize>) -> Result<(), Stop> {
    let (credit, has_map) = (SEARCH_AN_ACTION * episode.oracle().actions() as i64, episode.has_map());
    let may_search = episode.navigator.search_debt <= credit && (has_map || episode.chance(3, 4));
    let Some(from) = episode.state().filter(|_| may_search) else { return episode.random_step(avoid) };
    let (hypothesis, Navigator { survey, routes, rng, search_debt, .. }) = episode.parts();
    // Near places as well as far ones, so that one can be visited without passing the others.
    let limit = (survey.states().len() >> rng.random_range(0..4u32).saturating_sub(1)).clamp(1, FARTHEST);
    let is_new = |state| !passed.contains(&survey.output(state).view());
    for keeps_off in [true, false] {
        let allowed = |from, symbol, to| avoid.allows(hypothesis, survey, from, symbol) && (!keeps_off || is_new(to));
        routes.nearest_by(hypothesis, from, limit, allowed, |_, _| false);
        *search_debt += (routes.reached().len() * hypothesis.alphabet().len().div_ceil(4)) as i64;
        if passed.is_empty() || routes.reached().len() * 5 > limit {
            break;
        }
    }
    let Some(route) = routes.reached()[1..].choose(rng).map(|&end| routes.route(end)) else {
        return episode.random_step(avoid);
    };
    if has_map {
        passed.extend(hypothesis.trace(from, &route).into_iter().map(|state| survey.output(state).view()));
    }
    episode.walk(&route)
}

impl Search for Waypoints {
    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        let (avoid, mut passed) = (Avoid::any(episode.rng()), FxHashSet::default());
        if episode.is_factored() {
            // On a map, longer walks are the tours' business.
            let length = episode.survey().views() as f64 * episode.rng().random_range(DOUBLINGS_ON_A_MAP).stable_exp2();
            episode.set_length(length as usize + SHORTEST_ON_A_MAP);
        }
        episode.fill(avoid, |episode, _| visit(episode, avoid, &mut passed))?;
        episode.conclude(avoid)
    }
}

/// A uniform word of a uniform length, for `--examples random`.
pub(in crate::agent) struct Uniform;

impl Search for Uniform {
    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        let longest = episode.length() as u32;
        let (hypothesis, Navigator { rng, .. }) = episode.parts();
        let word = random_word(hypothesis.alphabet(), rng.random_range(0..=longest) as usize, rng);
        episode.walk(&word)
    }
}
