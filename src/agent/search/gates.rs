//! Where one gate is known, tries every wall while the memory is as it was when that gate opened:
//! first those near it, which may be its other sides.

use rand::seq::IteratorRandom;
use rustc_hash::FxHashSet;

use super::Search;
use crate::agent::episode::{Episode, Navigator};
use crate::automaton::{StateId, Symbol};
use crate::learn::{Hypothesis, Stop};

/// The fewest steps of an episode, so that the way to the gate is not most of it.
const SHORTEST: usize = 64;

/// Its share is this many times larger until every wall has been tried once.
const FIRST_GATE: f64 = 4.0;

/// A state of the rule, and a reading of the monitors.
type Moment = (usize, u16);

#[derive(Default)]
pub(super) struct Gates {
    tried: FxHashSet<(Moment, usize, Symbol)>,
    /// The moments at which every wall has been tried.
    done: FxHashSet<Moment>,
    numbering: u32,
}

fn moment(hypothesis: &Hypothesis, state: StateId) -> Moment {
    let reading = hypothesis.factors().map_or(0, |factors| factors.readings[state.index() % factors.monitor_states]);
    (hypothesis.rule_state(state), reading)
}

impl Gates {
    fn left(&self, hypothesis: &Hypothesis) -> impl Iterator<Item = StateId> {
        let gates = hypothesis.factors().into_iter().flat_map(|factors| &factors.open_gates).copied();
        gates.filter(|&gate| self.numbering != hypothesis.numbering() || !self.done.contains(&moment(hypothesis, gate)))
    }
}

impl Search for Gates {
    fn share(&self, episode: &Episode) -> f64 {
        match self.left(episode.hypothesis()).next().is_none() {
            true => 0.0,
            false if self.done.is_empty() => FIRST_GATE,
            false => 1.0,
        }
    }

    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        let (hypothesis, Navigator { survey, rng, .. }) = episode.parts();
        if self.numbering != hypothesis.numbering() {
            *self = Self { numbering: hypothesis.numbering(), ..Self::default() };
        }
        let Some(gate) = self.left(hypothesis).choose(rng) else { return Ok(()) };
        let (when, route) = (moment(hypothesis, gate), survey.route_to(gate));
        episode.walk(&route)?;
        let end = 3 * route.len() + episode.length().max(SHORTEST);
        while let Some(state) = episode.state().filter(|_| episode.word().len() < end) {
            let (hypothesis, Navigator { survey, routes, .. }) = episode.parts();
            let mut found = None;
            let is_untried = |from, symbol| {
                found = Some((when, survey.output(from).view(), symbol));
                moment(hypothesis, from) == when
                    && survey.is_blocked(hypothesis, from, symbol)
                    && found.is_some_and(|wall| !self.tried.contains(&wall))
            };
            let Some(way) = routes.through(hypothesis, state, usize::MAX, |_, _, _| true, is_untried) else {
                self.done.extend((episode.word().len() == route.len()).then_some(when));
                break;
            };
            self.tried.extend(found);
            episode.walk(&way)?;
        }
        Ok(())
    }
}
