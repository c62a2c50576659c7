//! Tests what is thought to be remembered of the actions, apart from the map: a few steps from each
//! state of the monitors, wherever that is cheapest, and then a check of the state that they led to.

use rand::RngExt;

use super::Search;
use crate::agent::episode::{Episode, Navigator};
use crate::agent::legs::Avoid;
use crate::automaton::{StateId, Symbol};
use crate::learn::Stop;

/// Its share where the monitors are simple ones, and where nothing is known to be remembered.
const BESIDE_MONITORS: f64 = 0.15;
const WITH_NO_MEMORY: f64 = 0.05;

const MOST_STEPS: u32 = 5;
const CHECKS_IN_A_ROW: usize = 16;

#[derive(Default)]
pub(super) struct Runs {
    /// Counts through the pairs of a state and an action.
    turn: usize,
}

impl Search for Runs {
    fn share(&self, episode: &Episode) -> f64 {
        match episode.hypothesis().factors() {
            Some(factors) if factors.is_annealed => 1.0,
            Some(factors) if factors.monitor_states > 1 => BESIDE_MONITORS,
            Some(factors) if factors.memory_states == 1 && episode.has_probes() => WITH_NO_MEMORY,
            _ => 0.0,
        }
    }

    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        let avoid = if episode.chance(1, 2) { Avoid::Hopeless } else { Avoid::Ends };
        if episode.chance(1, 3) {
            episode.jump(avoid)?;
        }
        let from = episode.state().unwrap_or(StateId::START);
        let (hypothesis, Navigator { routes, rng, .. }) = episode.parts();
        let states = hypothesis.factors().map_or(1, |factors| factors.monitor_states);
        self.turn += 1;
        let (wanted, action) = (self.turn % states, self.turn / states % hypothesis.alphabet().len());
        // One state of the hypothesis may stand for two, which differ in how they were reached.
        let is_chosen = |state: StateId, symbol: Symbol| {
            state.index() % states == wanted && symbol.index() == action && rng.random_ratio(1, 2)
        };
        let route = routes.through(hypothesis, from, usize::MAX, |_, _, _| true, is_chosen);
        episode.walk(&route.unwrap_or_default())?;
        // A check ends where the memory shows, so the next ones are cheap.
        let checks = if episode.chance(1, 3) { CHECKS_IN_A_ROW } else { 1 };
        for _ in 0..checks {
            let steps = episode.rng().random_range(0..=MOST_STEPS);
            (0..steps).try_for_each(|_| episode.random_step(Avoid::Ends))?;
            episode.check_rule_state(None)?;
        }
        Ok(())
    }
}
