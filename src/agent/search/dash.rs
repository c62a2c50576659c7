//! Runs straight to a wall and tries it. A gate may stay open only for a few steps after the start or after some
//! place, or only until the next place that matters, and a tour dawdles too much to find it.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::Search;
use crate::agent::episode::{Episode, Navigator};
use crate::agent::legs::Avoid;
use crate::automaton::{SeededRng, StateId, Symbol, Word};
use crate::learn::{Hypothesis, Stop};

/// The walls that a leg may end at are among this many nearest states.
const FARTHEST: usize = 256;
const DRAWS: usize = 16;
const LEGS: usize = 12;
const EPISODES_A_LONG_ONE: u32 = 6;
const MOST_SHUFFLES: usize = 6;

pub(super) struct Dash;

/// Swaps steps that may come in either order, since route-finding always takes the same one of the shortest ways.
fn shuffle(hypothesis: &Hypothesis, from: StateId, route: &mut [Symbol], rng: &mut SeededRng) {
    let after = |state, steps: [Symbol; 2]| steps.iter().try_fold(state, |at, &symbol| hypothesis.target(at, symbol));
    for _ in 0..route.len().min(MOST_SHUFFLES) {
        let mut state = from;
        for index in 1..route.len() {
            let (first, second) = (route[index - 1], route[index]);
            if first != second && rng.random() && after(state, [first, second]) == after(state, [second, first]) {
                route.swap(index - 1, index);
            }
            state = hypothesis.target(state, route[index - 1]).unwrap_or(state);
        }
    }
}

impl Search for Dash {
    /// Where walls kill, every other search ends on one already.
    fn share(&self, episode: &Episode) -> f64 {
        if episode.survey().are_walls_deadly() { 0.3 } else { 1.0 }
    }

    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        let are_walls_deadly = episode.survey().are_walls_deadly();
        // Straight from a reset, the least can have happened to spoil a walk.
        let legs = if are_walls_deadly || !episode.chance(1, EPISODES_A_LONG_ONE) {
            1 + usize::from(episode.chance(1, 3))
        } else {
            episode.jump(Avoid::Hopeless)?;
            LEGS + episode.word().len() / 4
        };
        for left in (0..legs).rev() {
            let Some(from) = episode.state() else { break };
            let (hypothesis, Navigator { survey, routes, rng, .. }) = episode.parts();
            let survey = &*survey;
            let allowed = |from, symbol, _| Avoid::Hopeless.allows(hypothesis, survey, from, symbol);
            routes.nearest_by(hypothesis, from, FARTHEST, allowed, |_, _| false);
            let walls = |state| hypothesis.symbols().filter(move |&by| survey.is_blocked(hypothesis, state, by));
            let draws = std::iter::from_fn(|| routes.reached().choose(rng).copied());
            let Some(end) = draws.take(DRAWS).find(|&state| walls(state).next().is_some()) else { break };
            let (mut leg, mut tries) = (routes.route(end), Word::from_iter(walls(end)));
            shuffle(hypothesis, from, &mut leg, rng);
            tries.shuffle(rng);
            leg.extend(tries.into_iter().filter(|_| left == 0 || !are_walls_deadly));
            episode.walk(&leg)?;
            // What opens the gate may be a lever.
            if left > 0 && episode.chance(1, 2) {
                episode.try_levers(1)?;
            }
        }
        Ok(())
    }
}
