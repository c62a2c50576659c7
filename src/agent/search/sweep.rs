//! Searches that visit every place once, where an unknown event or a gate may be.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Search, k};
use crate::agent::episode::{Episode, Navigator};
use crate::agent::legs::Avoid;
use crate::automaton::{StateId, Symbol};
use crate::learn::{Hypothesis, Stop};

/// A sweep is this many times as long as the way to it and its check, which a longer one would have to be shortened to.
const SWEEP_A_WAY: usize = 3;

/// One pair of actions in this many is never taken in a row by a tour that minds its gait.
const PAIRS_A_TABOO: u32 = 3;

/// The places visited, and those at which the bumps have been tried.
#[derive(Clone, Default)]
struct Visits {
    entered: Vec<bool>,
    bumped: Vec<bool>,
}

fn mark(list: &mut Vec<bool>, view: usize) -> bool {
    list.resize(list.len().max(view + 1), false);
    !std::mem::replace(&mut list[view], true)
}

struct Manner {
    avoid: Avoid,
    /// It passes no event that changes the rule's state.
    keeps_rule_state: bool,
    /// A closed gate looks like a wall.
    bumps: bool,
    /// For each two actions, whether the second is never to follow the first. One forbidden run spoils a whole tour.
    taboos: Vec<bool>,
}

impl Visits {
    fn is_new(&self, hypothesis: &Hypothesis, state: StateId, symbol: Symbol) -> bool {
        hypothesis.step(state, symbol).is_some_and(|step| self.entered.get(step.output.view()) != Some(&true))
    }

    /// Walks to places not yet visited until the episode is `end` steps long. Returns whether any were left within reach.
    fn roam(&mut self, episode: &mut Episode, manner: &Manner, end: usize) -> Result<bool, Stop> {
        let mut arrivals = Vec::new();
        while let Some(state) = episode.state().filter(|_| episode.word().len() < end) {
            let (view, last) = (episode.output().view(), episode.word().last().copied());
            let (hypothesis, Navigator { survey, routes, rng, .. }) = episode.parts();
            let allows = |from, last: Option<Symbol>, symbol: Symbol| {
                let pair = last.map(|last| last.index() * hypothesis.alphabet().len() + symbol.index());
                let keeps = |to| !manner.keeps_rule_state || hypothesis.rule_state(to) == hypothesis.rule_state(from);
                pair.and_then(|pair| manner.taboos.get(pair)) != Some(&true)
                    && hypothesis.target(from, symbol).is_some_and(keeps)
                    && manner.avoid.allows(hypothesis, survey, from, symbol)
            };
            let is_bump = |&symbol: &Symbol| {
                survey.is_move(symbol) && hypothesis.step(state, symbol).is_some_and(|step| step.output.view() == view)
            };
            let mut route: Vec<Symbol> = Vec::new();
            if manner.bumps && mark(&mut self.bumped, view) {
                route.extend(hypothesis.symbols().filter(is_bump).filter(|&symbol| allows(state, last, symbol)));
            }
            if route.is_empty() {
                // Where the fewest ways go on, first: that leaves few places to come back for.
                let fresh =
                    |from| hypothesis.symbols().filter(move |&symbol| hypothesis.target(from, symbol).is_some());
                let onwards = |&symbol: &Symbol| {
                    let to = hypothesis.target(state, symbol).unwrap_or(state);
                    fresh(to).filter(|&next| self.is_new(hypothesis, to, next)).count() as u32 * 2
                        + rng.random_range(0..k("jit", 4.0) as u32)
                };
                let open = fresh(state)
                    .filter(|&symbol| self.is_new(hypothesis, state, symbol) && allows(state, last, symbol));
                route.extend(open.min_by_key(onwards));
            }
            if route.is_empty() {
                arrivals.resize(hypothesis.len(), std::cell::Cell::new(None));
                arrivals[state.index()].set(last);
                let allowed = |from: StateId, symbol, to: StateId| {
                    allows(from, arrivals[from.index()].get(), symbol) && {
                        arrivals[to.index()].set(Some(symbol));
                        true
                    }
                };
                let wanted = |from: StateId, symbol| {
                    self.is_new(hypothesis, from, symbol) && allows(from, arrivals[from.index()].get(), symbol)
                };
                let Some(way) = routes.through(hypothesis, state, usize::MAX, allowed, wanted) else {
                    return Ok(false);
                };
                route = way;
            }
            for symbol in route {
                episode.step(symbol)?;
                mark(&mut self.entered, episode.output().view());
            }
        }
        Ok(true)
    }
}

/// Visits every place in each state of the rule, a part at a time, and checks that the state has not changed.
#[derive(Default)]
pub(super) struct Sweep {
    visits: Vec<Visits>,
    /// The rule states in which this pass has nothing left to visit.
    done: Vec<bool>,
    numbering: u32,
    passes: u32,
    check_length: usize,
}

impl Search for Sweep {
    fn share(&self, episode: &Episode) -> f64 {
        if episode.hypothesis().factors().is_some() && episode.has_probes() { k("sweep", 6.0) } else { 0.0 }
    }

    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        let (hypothesis, Navigator { survey, routes, rng, .. }) = episode.parts();
        let states = hypothesis.factors().map_or(1, |factors| factors.successors.len());
        let is_same = std::mem::replace(&mut self.numbering, hypothesis.numbering()) == self.numbering
            && self.done.len() == states;
        if !is_same || !self.done.contains(&false) {
            self.passes = if is_same { self.passes + 1 } else { 0 };
            (self.visits, self.done) = (vec![Visits::default(); states], vec![false; states]);
        }
        let open: Vec<usize> = (0..states).filter(|&state| !self.done[state]).collect();
        let Some(&chosen) = open.choose(rng) else { return Ok(()) };
        let visits = &mut self.visits[chosen];
        let avoid = if self.passes % 4 == 3 { Avoid::Ends } else { Avoid::Hopeless };
        let is_open = |from, symbol| {
            hypothesis.rule_state(from) == chosen
                && hypothesis.target(from, symbol).is_some_and(|to| hypothesis.rule_state(to) == chosen)
                && visits.is_new(hypothesis, from, symbol)
                && avoid.allows(hypothesis, survey, from, symbol)
        };
        let Some(route) = routes.through(hypothesis, StateId::START, usize::MAX, |_, _, _| true, is_open) else {
            self.done[chosen] = true;
            return Ok(());
        };
        let manner = Manner { avoid, keeps_rule_state: true, bumps: rng.random(), taboos: Vec::new() };
        let passed = hypothesis.trace(StateId::START, &route).pop();
        mark(&mut visits.entered, passed.map_or(0, |state| survey.output(state).view()));
        episode.walk(&route)?;
        mark(&mut visits.entered, episode.output().view());
        let end = route.len() + k("sweeplen", SWEEP_A_WAY as f64) as usize * (route.len() + self.check_length + 4);
        visits.roam(episode, &manner, end)?;
        let before = episode.word().len();
        episode.conclude(avoid)?;
        self.check_length = self.check_length.midpoint(episode.word().len() - before);
        Ok(())
    }
}

/// Visits places in a new order, whatever events are on the way.
pub(super) enum Tour {
    /// The whole map, a few times over: for rules that want much, and forgive the rest.
    Long,
    /// Any part of it: for rules that one wrong place spoils.
    Any,
}

impl Search for Tour {
    fn share(&self, episode: &Episode) -> f64 {
        match (episode.has_map(), episode.has_probes(), self) {
            (false, ..) => 0.0,
            (true, true, Self::Long) => k("tour", 1.0),
            (true, true, Self::Any) => k("stroll", 1.0),
            (true, false, Self::Long) => k("tour0", 4.0),
            (true, false, Self::Any) => k("stroll0", 3.0),
        }
    }

    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        let (actions, places) = (episode.hypothesis().alphabet().len(), episode.survey().views());
        let minds_gait = actions <= 16 && episode.chance(1, 2);
        let taboos = (0..if minds_gait { actions * actions } else { 0 })
            .map(|pair| {
                (pair / actions != pair % actions || !episode.survey().is_move(Symbol::new(pair % actions)))
                    && episode.chance(1, PAIRS_A_TABOO)
            })
            .collect();
        let avoid = if episode.chance(3, 4) { Avoid::Hopeless } else { Avoid::Ends };
        let manner =
            Manner { avoid, keeps_rule_state: false, bumps: episode.chance(if minds_gait { 1 } else { 3 }, 4), taboos };
        let end = match self {
            Self::Long => episode.length().max(places * episode.rng().random_range(1..=4u8) as usize),
            Self::Any => episode.length().max(places >> episode.rng().random_range(1..=4u8)),
        };
        if !minds_gait || episode.chance(1, 2) {
            episode.jump(avoid)?;
        }
        let end = end + episode.word().len();
        loop {
            let before = episode.word().len();
            if Visits::default().roam(episode, &manner, end)? || episode.word().len() == before {
                return episode.conclude(avoid);
            }
        }
    }
}
