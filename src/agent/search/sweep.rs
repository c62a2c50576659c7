//! Searches that visit every place once, where an unknown event or a gate may be.

use indexmap::IndexMap;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rustc_hash::FxBuildHasher;

use super::{Search, k};
use crate::agent::episode::{Episode, Navigator};
use crate::agent::legs::Avoid;
use crate::automaton::{StateId, Symbol, Word};
use crate::learn::{Hypothesis, Stop};

/// A sweep is this many times as long as the way to it and its check, which a longer one would have to be shortened to.
const SWEEP_A_WAY: usize = 3;

/// One pair of actions in this many is never taken in a row by a tour that minds its gait.
const PAIRS_A_TABOO: u32 = 4;
const MOST_GAIT_ACTIONS: usize = 16;

const SHORTEST_TOUR: usize = 16;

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
    /// The step from which it tries the walls, since a closed gate looks like one.
    bumps_after: usize,
    /// For each two actions, whether the second is never to follow the first. One forbidden run spoils a whole tour.
    taboos: Vec<bool>,
    /// For each view, whether it is never to be entered. One forbidden place spoils a tour too.
    shunned: Vec<bool>,
}

/// A shortest way through a step that is `wanted`, where whether a step is `allowed` depends on the one before.
fn route_by_pairs(
    hypothesis: &Hypothesis,
    start: (StateId, Option<Symbol>),
    allowed: impl Fn(StateId, Option<Symbol>, Symbol) -> bool,
    wanted: impl Fn(StateId, Option<Symbol>, Symbol) -> bool,
) -> Option<Word> {
    let mut reached: IndexMap<_, usize, FxBuildHasher> = IndexMap::from_iter([(start, 0)]);
    for done in 0.. {
        let (&(state, last), _) = reached.get_index(done)?;
        if let Some(symbol) = hypothesis.symbols().find(|&symbol| wanted(state, last, symbol)) {
            let back = std::iter::successors(Some(done), |&at| Some(reached[at])).take_while(|&at| at != 0);
            let mut route: Word =
                [symbol].into_iter().chain(back.filter_map(|at| reached.get_index(at)?.0.1)).collect();
            route.reverse();
            return Some(route);
        }
        for symbol in hypothesis.symbols().filter(|&symbol| allowed(state, last, symbol)) {
            reached.entry((hypothesis.target(state, symbol)?, Some(symbol))).or_insert(done);
        }
    }
    None
}

impl Visits {
    fn is_new(&self, hypothesis: &Hypothesis, state: StateId, symbol: Symbol) -> bool {
        hypothesis.step(state, symbol).is_some_and(|step| self.entered.get(step.output.view()) != Some(&true))
    }

    /// Walks to places not yet visited until the episode is `end` steps long. Returns whether any were left within reach.
    fn roam(&mut self, episode: &mut Episode, manner: &Manner, end: usize) -> Result<bool, Stop> {
        mark(&mut self.entered, episode.output().view());
        while let Some(state) = episode.state().filter(|_| episode.word().len() < end) {
            let (view, last, bumps) =
                (episode.output().view(), episode.word().last().copied(), episode.word().len() >= manner.bumps_after);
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
            if bumps && mark(&mut self.bumped, view) {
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
                let wanted = |from, last, symbol| self.is_new(hypothesis, from, symbol) && allows(from, last, symbol);
                let way = if manner.taboos.is_empty() {
                    let allowed = |from, symbol, _| allows(from, None, symbol);
                    routes.through(hypothesis, state, usize::MAX, allowed, |from, symbol| wanted(from, None, symbol))
                } else {
                    route_by_pairs(hypothesis, (state, last), allows, wanted)
                };
                let Some(way) = way else { return Ok(false) };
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

/// Visits every place in a state of the rule, a part at a time, and checks that the state has not changed.
///
/// An unknown place most likely acts like a known event. So the first pass has a sweep for each event,
/// in a state that the event changes. The later ones have a sweep for each state.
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

impl Search for Sweep {
    fn share(&self, episode: &Episode) -> f64 {
        match episode.hypothesis().factors().is_some() && episode.has_probes() {
            false => 0.0,
            true if self.passes == 0 || self.size != size(episode.hypothesis()) => k("sweep1", 16.0),
            true => k("sweep", 6.0),
        }
    }

    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        let (hypothesis, Navigator { survey, routes, rng, .. }) = episode.parts();
        let (Some(factors), (states, events)) = (hypothesis.factors(), size(hypothesis)) else { return Ok(()) };
        let is_same = std::mem::replace(&mut self.size, (states, events)) == (states, events);
        if !is_same || self.open.is_empty() {
            self.passes = if is_same { self.passes + 1 } else { 0 };
            let count = if self.passes % 3 == 0 && events > 0 { events } else { states };
            self.open = (0..count).map(|subject| (subject, Visits::default())).collect();
        }
        let chosen = rng.random_range(0..self.open.len() as u32) as usize;
        let (subject, visits) = &mut self.open[chosen];
        let (mut rule_state, mut rival) = (*subject, None);
        if self.passes % 3 == 0 && events > 0 {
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
        let bumps_after = if self.passes > 0 && rng.random() { 0 } else { usize::MAX };
        let manner = Manner { avoid, keeps_rule_state: true, bumps_after, taboos: Vec::new(), shunned: Vec::new() };
        let passed = hypothesis.trace(StateId::START, &route).pop();
        mark(&mut visits.entered, passed.map_or(0, |state| survey.output(state).view()));
        episode.walk(&route)?;
        let end = route.len() + k("sweeplen", SWEEP_A_WAY as f64) as usize * (route.len() + self.check_length + 4);
        visits.roam(episode, &manner, end)?;
        let before = episode.word().len();
        episode.check_rule_state(rival)?;
        self.check_length = self.check_length.midpoint(episode.word().len() - before);
        Ok(())
    }
}

/// Visits places in a new order, whatever events are on the way.
pub(super) struct Tour {
    style: Style,
    /// The tours since the hypothesis last changed.
    fruitless: u32,
    revision: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// The whole map a few times over, for rules that want much and forgive the rest.
    Thorough,
    /// Without some pairs of actions, for rules that one run of them spoils.
    Gait,
    /// Without some places, for rules that one of them spoils.
    Shunning,
}

impl Tour {
    pub fn new(style: Style) -> Self {
        Self { style, fruitless: 0, revision: 0 }
    }
}

impl Search for Tour {
    /// What a tour of the whole map can find, it finds in a few tries.
    fn share(&self, episode: &Episode) -> f64 {
        let fruitless = if self.revision == episode.hypothesis().revision() { f64::from(self.fruitless) } else { 0.0 };
        let (first, later, tries) = match self.style {
            Style::Thorough => (k("tour0", 10.0), k("tour", 1.0), k("tourn", 8.0)),
            Style::Gait if episode.hypothesis().alphabet().len() > MOST_GAIT_ACTIONS => return 0.0,
            Style::Gait => (k("gait0", 2.5), k("gait", 0.3), f64::INFINITY),
            Style::Shunning => (k("stroll0", 4.0), k("stroll", 1.0), f64::INFINITY),
        };
        match (episode.has_map(), episode.survey().has_two_verdicts()) {
            (false, _) => 0.0,
            (true, false) => later + (first - later) / (1.0 + (fruitless / tries).powi(2)),
            (true, true) => later,
        }
    }

    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        let revision = episode.hypothesis().revision();
        self.fruitless =
            if std::mem::replace(&mut self.revision, revision) == revision { self.fruitless + 1 } else { 1 };
        let (actions, places) = (episode.hypothesis().alphabet().len(), episode.survey().views());
        let avoid = if episode.chance(3, 4) { Avoid::Hopeless } else { Avoid::Ends };
        if self.style == Style::Thorough || episode.chance(1, 4) {
            episode.jump(avoid)?;
        }
        let mut manner =
            Manner { avoid, keeps_rule_state: false, bumps_after: usize::MAX, taboos: Vec::new(), shunned: Vec::new() };
        let length = match self.style {
            Style::Thorough => {
                places * episode.rng().random_range(k("tmin", 2.0) as u8..=k("tmax", 5.0) as u8) as usize
            }
            Style::Gait => {
                let may_be_taboo =
                    |pair| pair / actions != pair % actions || !episode.survey().is_move(Symbol::new(pair % actions));
                let pairs: Vec<bool> = (0..actions * actions).map(may_be_taboo).collect();
                manner.taboos = pairs
                    .into_iter()
                    .map(|may| may && episode.chance(1, k("taboo", PAIRS_A_TABOO.into()) as u32))
                    .collect();
                places * episode.rng().random_range(1..=k("gmax", 6.0) as u8) as usize / 2
            }
            Style::Shunning => {
                let tenths = episode.rng().random_range(k("shunmin", 2.0) as u32..=k("shunmax", 4.0) as u32);
                manner.shunned = (0..places).map(|_| episode.chance(tenths, 10)).collect();
                places >> episode.rng().random_range(k("smin", 0.0) as u8..=k("smax", 2.0) as u8)
            }
        };
        let end = episode.word().len() + length.max(SHORTEST_TOUR);
        if self.style == Style::Thorough || episode.chance(1, 6) {
            manner.bumps_after = end - length * episode.rng().random_range(2..=4u8) as usize / 4;
        }
        loop {
            let before = episode.word().len();
            // A pass that was soon walled in will be so again.
            if Visits::default().roam(episode, &manner, end)? || (episode.word().len() - before) * 8 <= places {
                return episode.conclude(avoid);
            }
        }
    }
}
