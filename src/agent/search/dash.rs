//! Runs straight from one wall to another, and tries each. A gate may stay open only for a few steps after some
//! place is passed, or only until the next place that matters, and a tour dawdles too much to find it.

use rand::seq::IndexedRandom;

use super::Search;
use crate::agent::episode::{Episode, Navigator};
use crate::agent::legs::Avoid;
use crate::automaton::Word;
use crate::learn::Stop;

/// The walls that a leg may end at are among this many nearest states.
const FARTHEST: usize = 256;
const DRAWS: usize = 16;
const LEGS: usize = 12;

pub(super) struct Dash;

impl Search for Dash {
    fn share(&self, episode: &Episode) -> f64 {
        f64::from(!episode.survey().are_walls_deadly())
    }

    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        episode.jump(Avoid::Hopeless)?;
        for _ in 0..LEGS + episode.word().len() / 4 {
            // What opens the gate may be a lever.
            if episode.chance(1, 2) {
                episode.try_levers(1)?;
            }
            let Some(from) = episode.state() else { break };
            let (hypothesis, Navigator { survey, routes, rng, .. }) = episode.parts();
            let survey = &*survey;
            let allowed = |from, symbol, _| Avoid::Hopeless.allows(hypothesis, survey, from, symbol);
            routes.nearest_by(hypothesis, from, FARTHEST, allowed, |_, _| false);
            let walls = |state| hypothesis.symbols().filter(move |&by| survey.is_blocked(hypothesis, state, by));
            let draws = std::iter::from_fn(|| routes.reached()[1..].choose(rng).copied());
            let Some(end) = draws.take(DRAWS).find(|&state| walls(state).next().is_some()) else { break };
            let leg: Word = routes.route(end).into_iter().chain(walls(end)).collect();
            episode.walk(&leg)?;
        }
        Ok(())
    }
}
