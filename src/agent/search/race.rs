//! Where a timer is known, runs from each place straight to a gate or a goal. Something there may start the timer
//! too, and that shows only until it runs out.

use rand::seq::SliceRandom;

use super::Search;
use crate::agent::episode::{Episode, Navigator};
use crate::automaton::{StateId, Word};
use crate::learn::{Factors, Stop};

#[derive(Default)]
pub(super) struct Race {
    /// The views that this pass has yet to start from.
    left: Vec<usize>,
}

impl Search for Race {
    fn share(&self, episode: &Episode) -> f64 {
        f64::from(episode.hypothesis().factors().is_some_and(|factors| !factors.restarts.is_empty()))
    }

    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        let (hypothesis, Navigator { survey, routes, rng, .. }) = episode.parts();
        if self.left.is_empty() {
            self.left.extend(1..survey.views());
            self.left.shuffle(rng);
        }
        let view = self.left.pop();
        let is_there = |state, _| Some(survey.output(state).view()) == view;
        let Some(there) = routes.nearest(hypothesis, StateId::START, usize::MAX, is_there) else { return Ok(()) };
        let stays = |&symbol: &_| hypothesis.step(there, symbol).is_some_and(|step| Some(step.output.view()) == view);
        let mut acts: Word = hypothesis.symbols().filter(stays).collect();
        acts.shuffle(rng);
        // One at most, so that no time is lost after it.
        let route: Word = routes.route(there).into_iter().chain(acts.pop()).collect();
        episode.walk(&route)?;

        let Some(from) = episode.state() else { return Ok(()) };
        let (hypothesis, Navigator { survey, routes, .. }) = episode.parts();
        let Some(Factors { open_gates, memory_states, .. }) = hypothesis.factors() else { return Ok(()) };
        let view = |state: StateId| state.index() / memory_states + 1;
        let is_probe = |state, symbol| {
            let opens = |&gate: &StateId| {
                view(gate) == view(state) && hypothesis.target(gate, symbol).is_some_and(|to| view(to) != view(gate))
            };
            (survey.is_blocked(hypothesis, state, symbol) && open_gates.iter().any(opens))
                || survey.reaches_goal(hypothesis, state, symbol)
        };
        let route = routes.through(hypothesis, from, usize::MAX, |_, _, _| true, is_probe);
        episode.walk(&route.unwrap_or_default())
    }
}
