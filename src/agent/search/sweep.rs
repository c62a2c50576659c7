//! Visits every place in a state of the rule, a part at a time, and checks that the state has not changed.
//!
//! An unknown place most likely acts like a known event. So the first pass, and every third, has a sweep
//! for each event, in a state that the event changes. The others have a sweep for each state.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Search;
use super::roam::{Manner, Visits};
use crate::agent::episode::{Episode, Navigator};
use crate::agent::legs::Avoid;
use crate::automaton::StateId;
use crate::learn::{Hypothesis, Stop, Trigger};

/// A sweep is this many times as long as the way to it and its check. A longer one would cost more to shorten.
const SWEEP_A_WAY: usize = 3;

/// Its share is this many times larger in the first pass.
const FIRST_PASS: f64 = 2.7;

#[derive(Default)]
pub(super) struct Sweep {
    /// The sweeps that this pass has left to finish, by event or by state.
    open: Vec<(usize, Visits)>,
    /// The numbers of the rule's states and events when the first pass began.
    size: (usize, usize),
    passes: u32,
    check_length: usize,
}

fn size(hypothesis: &Hypothesis) -> (usize, usize) {
    hypothesis.factors().map_or((1, 0), |factors| (factors.successors.len(), factors.triggers.len()))
}

impl Sweep {
    fn is_by_event(&self) -> bool {
        self.passes.is_multiple_of(3) && self.size.1 > 0
    }
}

impl Search for Sweep {
    fn share(&self, episode: &Episode) -> f64 {
        match episode.is_factored() && episode.has_probes() {
            false => 0.0,
            true if self.passes == 0 || self.size != size(episode.hypothesis()) => FIRST_PASS,
            true => 1.0,
        }
    }

    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        let (hypothesis, Navigator { survey, routes, rng, .. }) = episode.parts();
        let (Some(factors), (states, events)) = (hypothesis.factors(), size(hypothesis)) else { return Ok(()) };
        let is_same = std::mem::replace(&mut self.size, (states, events)) == (states, events);
        if !is_same || self.open.is_empty() {
            self.passes = if is_same { self.passes + 1 } else { 0 };
            let count = if self.is_by_event() { events } else { states };
            self.open = (0..count).map(|subject| (subject, Visits::default())).collect();
        }
        let is_by_event = self.is_by_event();
        let chosen = rng.random_range(0..self.open.len() as u32) as usize;
        let (subject, visits) = &mut self.open[chosen];
        let (mut rule_state, mut rival) = (*subject, None);
        if is_by_event {
            let changes = (0..states).map(|state| (state, usize::from(factors.successors[state][*subject])));
            let changes: Vec<_> = changes.filter(|(from, to)| from != to).collect();
            (rule_state, rival) = changes.choose(rng).map_or((0, None), |&(from, to)| (from, Some(to)));
        }
        let avoid = if self.passes % 4 == 3 { Avoid::Ends } else { Avoid::Hopeless };
        let is_open = |from, symbol| {
            hypothesis.rule_state(from) == rule_state
                && hypothesis.target(from, symbol).is_some_and(|to| hypothesis.rule_state(to) == rule_state)
                && visits.is_new(hypothesis, from, symbol)
                && avoid.allows(hypothesis, survey, from, symbol)
        };
        let Some(route) = routes.through(hypothesis, StateId::START, usize::MAX, |_, _, _| true, is_open) else {
            self.open.swap_remove(chosen);
            return Ok(());
        };
        let bumps = self.passes > 0 && rng.random();
        // Where one lever is known, others are as likely as other cells are.
        let has_levers = factors.triggers.iter().flatten().any(|trigger| matches!(trigger, Trigger::Act(..)));
        let pulls = usize::from(has_levers || (self.passes > 0 && rng.random_ratio(1, 4)));
        let manner = Manner { keeps_rule_state: true, bumps, pulls, ..Manner::plain(avoid) };
        let passed = hypothesis.trace(StateId::START, &route).pop();
        visits.enter(passed.map_or(0, |state| survey.output(state).view()));
        episode.walk(&route)?;
        let end = route.len() + SWEEP_A_WAY * (route.len() + self.check_length + 4);
        visits.roam(episode, &manner, end)?;
        let before = episode.word().len();
        episode.check_rule_state(rival)?;
        self.check_length = self.check_length.midpoint(episode.word().len() - before);
        Ok(())
    }
}
