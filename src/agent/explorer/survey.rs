//! What testing needs to know of the whole chart. It is worked out again only now and then, since
//! routes a little out of date still lead somewhere.

use rand::seq::IndexedRandom;

use crate::automaton::{SeededRng, StateId, Symbol, Word};
use crate::learn::{Chart, Routes};

/// A survey is stale once one transition has changed for this many states. A large one takes so
/// long that it is kept for more.
const STATES_A_CHANGE: usize = 50;
const STATES_A_CHANGE_WHEN_LARGE: usize = 3;
const LARGE: usize = 4_000;

#[derive(Default)]
pub(super) struct Survey {
    revision: Option<u64>,
    from_start: Routes,
    to_accepting: Vec<Option<u32>>,
    hopeful: Vec<StateId>,
    /// Steps after which, though the episode goes on, nothing is thought to be accepted any more.
    given_up: Vec<(StateId, Symbol)>,
}

impl Survey {
    /// Returns whether it was out of date, by much or, if `exactly`, at all.
    pub fn refresh(&mut self, chart: &Chart, exactly: bool) -> bool {
        let states_a_change = if chart.len() < LARGE { STATES_A_CHANGE } else { STATES_A_CHANGE_WHEN_LARGE };
        let slack = if exactly { 0 } else { (chart.len() / states_a_change) as u64 };
        if self.revision.is_some_and(|revision| chart.revision() <= revision + slack) {
            return false;
        }
        self.revision = Some(chart.revision());
        self.from_start.spread(chart, StateId::START, usize::MAX);
        self.to_accepting = chart.distances_to_accepting();
        self.hopeful = self.from_start.reached().iter().copied().filter(|&from| self.is_hopeful(from)).collect();
        let steps = self.hopeful.iter().flat_map(|&from| chart.symbols().map(move |symbol| (from, symbol)));
        let gives_up = |to| !self.is_hopeful(to) && !chart.sight(to).over();
        self.given_up = steps.filter(|&(from, symbol)| chart.target(from, symbol).is_some_and(gives_up)).collect();
        true
    }

    /// Those that can be reached, nearest to the start first.
    pub fn states(&self) -> &[StateId] {
        self.from_start.reached()
    }

    pub fn route_to(&self, state: StateId) -> Word {
        self.from_start.route(state)
    }

    /// Whether some word is accepted from `state`.
    pub fn is_hopeful(&self, state: StateId) -> bool {
        self.distance(state).is_some()
    }

    fn distance(&self, state: StateId) -> Option<u32> {
        *self.to_accepting.get(state.index())?
    }

    pub fn has_given_up(&self) -> bool {
        !self.given_up.is_empty()
    }

    pub fn route_anywhere(&self, hopeful: bool, rng: &mut SeededRng) -> Option<Word> {
        let ends = if hopeful && !self.hopeful.is_empty() { &self.hopeful } else { self.from_start.reached() };
        ends.choose(rng).map(|&end| self.from_start.route(end))
    }

    /// A route whose last step gives up, and the state that it leaves then.
    pub fn route_to_give_up(&self, rng: &mut SeededRng) -> Option<(Word, StateId)> {
        self.given_up.choose(rng).map(|&(from, symbol)| ([self.from_start.route(from), vec![symbol]].concat(), from))
    }

    /// One of the shortest accepted suffixes.
    pub fn route_to_accepting(&self, chart: &Chart, mut state: StateId, rng: &mut SeededRng) -> Option<Word> {
        let mut route = Word::new();
        for left in (0..self.distance(state)?).rev() {
            let steps = chart.symbols().filter_map(|symbol| Some((symbol, chart.target(state, symbol)?)));
            let nearer: Vec<_> = steps.filter(|&(_, to)| self.distance(to) == Some(left)).collect();
            let &(symbol, to) = nearer.choose(rng)?;
            route.push(symbol);
            state = to;
        }
        Some(route)
    }
}
