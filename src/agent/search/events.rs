//! Tries each known event in each state of the rule, and then in random orders.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashSet;

use super::Search;
use crate::agent::episode::{Episode, Navigator};
use crate::agent::legs::Avoid;
use crate::automaton::{StateId, Symbol};
use crate::learn::{Hypothesis, Stop, Trigger};

/// Its share is this many times larger until it has tried each event in each state.
const FIRST_PASS: f64 = 3.0;

/// Later passes walk a few events, and sometimes go on repeating them, for longer in each pass.
const MOST_IN_A_CYCLE: u32 = 4;
const MOST_REPEATED: u32 = 32;

#[derive(Default)]
pub(super) struct Events {
    /// The pairs of a rule state and an event that this pass has tried.
    tried: FxHashSet<(usize, u16)>,
    passes: u32,
    rule: Vec<Vec<u16>>,
}

fn rule(hypothesis: &Hypothesis) -> &[Vec<u16>] {
    hypothesis.factors().map_or(&[], |factors| &factors.successors)
}

/// The place itself may be far away or out of reach, in a layer where the crates lie otherwise.
fn leads_to_cell_of(hypothesis: &Hypothesis, state: StateId, symbol: Symbol, place: usize) -> bool {
    let cell = |place: usize| hypothesis.factors().and_then(|factors| factors.cells.get(place)).map_or(place, |&it| it);
    let to = hypothesis.step(state, symbol).and_then(|step| step.output.view().checked_sub(1));
    to.is_some_and(|to| cell(to) == cell(place))
}

/// Goes through the nearest step that is `wanted`, by way of other events only if it must.
fn go_through(
    episode: &mut Episode,
    wanted: impl Fn(&Hypothesis, StateId, Symbol) -> bool,
) -> Result<Option<(usize, u16)>, Stop> {
    let Some(from) = episode.state() else { return Ok(None) };
    let (hypothesis, Navigator { routes, .. }) = episode.parts();
    let is_wanted = |state, symbol| hypothesis.step(state, symbol).is_some() && wanted(hypothesis, state, symbol);
    let route = [true, false].into_iter().find_map(|is_plain| {
        let allowed = |from, symbol, to| {
            !is_plain
                || hypothesis.event(from, symbol).is_none()
                || hypothesis.rule_state(to) != hypothesis.rule_state(from)
        };
        routes.through(hypothesis, from, usize::MAX, allowed, is_wanted)
    });
    let Some((route, &last)) = route.as_ref().and_then(|route| Some((route, route.last()?))) else { return Ok(None) };
    let before = hypothesis.trace(from, &route[..route.len() - 1]).pop().unwrap_or(from);
    let pair = hypothesis.event(before, last).map(|event| (hypothesis.rule_state(before), event));
    episode.walk(route)?;
    Ok(pair)
}

impl Search for Events {
    fn share(&self, episode: &Episode) -> f64 {
        match rule(episode.hypothesis()) {
            rule if rule.first().is_none_or(Vec::is_empty) => 0.0,
            rule if self.passes == 0 || self.rule != rule => FIRST_PASS,
            _ => 1.0,
        }
    }

    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        let now = rule(episode.hypothesis());
        if self.rule != now {
            let holds = |state: usize, event: u16| {
                let target = |rule: &[Vec<u16>]| rule.get(state)?.get(usize::from(event)).copied();
                self.passes == 0 && self.rule.len() == now.len() && target(&self.rule) == target(now)
            };
            self.tried = self.tried.iter().copied().filter(|&(state, event)| holds(state, event)).collect();
            (self.rule, self.passes) = (now.to_vec(), 0);
        }
        let is_untried = |hypothesis: &Hypothesis, state, symbol| {
            hypothesis
                .event(state, symbol)
                .is_some_and(|event| !self.tried.contains(&(hypothesis.rule_state(state), event)))
        };
        match go_through(episode, is_untried)? {
            Some(pair) => drop(self.tried.insert(pair)),
            None => (self.tried, self.passes) = (FxHashSet::default(), self.passes + 1),
        }
        if self.passes > 0 {
            // Sites that have acted alike so far may not always, so any of an event's may be chosen.
            let (hypothesis, Navigator { rng, .. }) = episode.parts();
            let events = hypothesis.factors().map_or(&[][..], |factors| &factors.triggers);
            let length = rng.random_range(1..=MOST_IN_A_CYCLE.min(self.passes + 1));
            let cycle: Vec<Trigger> = (0..length).filter_map(|_| events.choose(rng)?.choose(rng).copied()).collect();
            // A count shows only after many of the same.
            let longest = if rng.random_ratio(1, 3) { self.passes.saturating_mul(4).min(MOST_REPEATED) } else { 0 };
            for trigger in cycle.iter().cycle().take(cycle.len() + rng.random_range(0..=longest) as usize) {
                go_through(episode, |hypothesis, state, symbol| {
                    let is_there = |place| leads_to_cell_of(hypothesis, state, symbol, place);
                    hypothesis.event(state, symbol).is_some()
                        && match *trigger {
                            Trigger::Enter(place) => is_there(place),
                            Trigger::Act(place, action) => is_there(place) && symbol == action,
                            Trigger::Wait(action) => symbol == action,
                        }
                })?;
            }
        }
        episode.conclude(Avoid::Hopeless)
    }
}
