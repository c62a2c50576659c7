//! Searches that look for what no guess foresees.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Search, k};
use crate::agent::episode::{Episode, Navigator};
use crate::agent::legs::Avoid;
use crate::automaton::{Word, random_word};
use crate::learn::Stop;

/// States that route-finding may look at for each action taken, which keeps time linear in actions.
const SEARCH_AN_ACTION: i64 = 24;
const FARTHEST: usize = 4_096;

/// Random steps, and short words over and over for counters. It can walk any word.
pub(super) struct Wander;

impl Search for Wander {
    fn share(&self, episode: &Episode) -> f64 {
        if episode.has_map() {
            if episode.has_probes() { k("mwander", 0.7) } else { k("wander0", 0.7) }
        } else {
            k("wander", 2.0)
        }
    }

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

fn visit(episode: &mut Episode, avoid: Avoid) -> Result<(), Stop> {
    let credit = SEARCH_AN_ACTION * episode.oracle().actions() as i64;
    let may_search = episode.navigator.search_debt <= credit && episode.chance(3, 4);
    let Some(from) = episode.state().filter(|_| may_search) else { return episode.random_step(avoid) };
    let (hypothesis, Navigator { survey, routes, rng, search_debt, .. }) = episode.parts();
    // Near places as well as far ones, so that one can be visited without passing the others.
    let limit = (survey.states().len() >> rng.random_range(0..4u32).saturating_sub(1)).clamp(1, FARTHEST);
    routes.nearest_by(
        hypothesis,
        from,
        limit,
        |from, symbol, _| avoid.allows(hypothesis, survey, from, symbol),
        |_, _| false,
    );
    *search_debt += (routes.reached().len() * hypothesis.alphabet().len().div_ceil(4)) as i64;
    match routes.reached()[1..].choose(rng).map(|&end| routes.route(end)) {
        Some(route) => episode.walk(&route),
        None => episode.random_step(avoid),
    }
}

impl Search for Waypoints {
    fn share(&self, episode: &Episode) -> f64 {
        if episode.is_dense() {
            0.0
        } else if episode.has_map() {
            if episode.has_probes() { k("mway", 1.0) } else { k("way0", 2.0) }
        } else {
            k("way", 2.0)
        }
    }

    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        let avoid = Avoid::any(episode.rng());
        episode.fill(avoid, |episode, _| visit(episode, avoid))?;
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
