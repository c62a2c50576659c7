//! Walks on to places not yet visited, where an unknown event or a gate may be.

use rand::RngExt;

use crate::agent::episode::{Episode, Navigator};
use crate::agent::legs::Avoid;
use crate::agent::pair_routes::route_by_pairs;
use crate::automaton::{StateId, Symbol};
use crate::learn::{Hypothesis, Stop};

/// The places visited, and those at which the bumps have been tried.
#[derive(Clone, Default)]
pub(super) struct Visits {
    entered: Vec<bool>,
    bumped: Vec<bool>,
}

fn mark(list: &mut Vec<bool>, view: usize) -> bool {
    list.resize(list.len().max(view + 1), false);
    !std::mem::replace(&mut list[view], true)
}

pub(super) struct Manner {
    pub avoid: Avoid,
    /// It passes no event that changes the rule's state.
    pub keeps_rule_state: bool,
    /// It tries the walls, since a closed gate looks like one.
    pub bumps: bool,
    /// How often, at each new place, it takes each action that leads nowhere.
    pub pulls: usize,
    /// For each two actions, whether the second is never to follow the first. One forbidden run spoils a whole tour.
    pub taboos: Vec<bool>,
    /// For each view, whether it is never to be entered. One forbidden place spoils a tour too.
    pub shunned: Vec<bool>,
}

impl Manner {
    pub fn plain(avoid: Avoid) -> Self {
        Self { avoid, keeps_rule_state: false, bumps: false, pulls: 0, taboos: Vec::new(), shunned: Vec::new() }
    }
}

impl Visits {
    /// Returns whether it is new.
    pub fn enter(&mut self, view: usize) -> bool {
        mark(&mut self.entered, view)
    }

    pub fn is_new(&self, hypothesis: &Hypothesis, state: StateId, symbol: Symbol) -> bool {
        hypothesis.step(state, symbol).is_some_and(|step| self.entered.get(step.output.view()) != Some(&true))
    }

    /// Walks to places not yet visited until the episode is `end` steps long. Returns whether any were left within reach.
    pub fn roam(&mut self, episode: &mut Episode, manner: &Manner, end: usize) -> Result<bool, Stop> {
        self.enter(episode.output().view());
        while let Some(state) = episode.state().filter(|_| episode.word().len() < end) {
            let (view, last) = (episode.output().view(), episode.word().last().copied());
            let (hypothesis, Navigator { survey, routes, rng, .. }) = episode.parts();
            let allows = |from, last: Option<Symbol>, symbol: Symbol| {
                let pair = last.map(|last| last.index() * hypothesis.alphabet().len() + symbol.index());
                let keeps = |to| !manner.keeps_rule_state || hypothesis.rule_state(to) == hypothesis.rule_state(from);
                pair.and_then(|pair| manner.taboos.get(pair)) != Some(&true)
                    && hypothesis.target(from, symbol).is_some_and(keeps)
                    && hypothesis.step(from, symbol).and_then(|step| manner.shunned.get(step.output.view()))
                        != Some(&true)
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
                        + rng.random_range(0..4u32)
                };
                let open = fresh(state)
                    .filter(|&symbol| self.is_new(hypothesis, state, symbol) && allows(state, last, symbol));
                route.extend(open.min_by_key(onwards));
            }
            if route.is_empty() {
                let wanted = |from, last, symbol| self.is_new(hypothesis, from, symbol) && allows(from, last, symbol);
                let way = if manner.taboos.is_empty() {
                    let allowed = |from, symbol, _| allows(from, None, symbol);
                    routes.through(hypothesis, state, usize::MAX, allowed, |from, symbol| wanted(from, None, symbol))
                } else {
                    route_by_pairs(hypothesis, (state, last), usize::MAX, allows, wanted)
                };
                let Some(way) = way else { return Ok(false) };
                route = way;
            }
            for symbol in route {
                episode.step(symbol)?;
                if self.enter(episode.output().view()) && manner.pulls > 0 {
                    episode.try_levers(manner.pulls)?;
                }
            }
        }
        Ok(true)
    }
}
