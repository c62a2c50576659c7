//! Breadth-first searches of a hypothesis, costing no more than what they visit.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Hypothesis;
use crate::automaton::{StateId, Symbol, Word};

#[derive(Clone, Copy, Default)]
struct Visit {
    search: u32,
    distance: u32,
    from: StateId,
    symbol: Symbol,
}

/// Holds the routes of its latest search.
#[derive(Default)]
pub(crate) struct Routes {
    visits: Vec<Visit>,
    reached: Vec<StateId>,
    search: u32,
}

impl Routes {
    /// The nearest state that is `wanted`, which also gets its distance. Looks at `limit` states at most.
    pub fn nearest(
        &mut self,
        hypothesis: &Hypothesis,
        start: StateId,
        limit: usize,
        wanted: impl FnMut(StateId, usize) -> bool,
    ) -> Option<StateId> {
        self.nearest_by(hypothesis, start, limit, |_, _, _| true, wanted)
    }

    /// Like [`nearest`](Self::nearest), taking only the steps (from, by, to) that are `allowed`.
    pub fn nearest_by(
        &mut self,
        hypothesis: &Hypothesis,
        start: StateId,
        limit: usize,
        mut allowed: impl FnMut(StateId, Symbol, StateId) -> bool,
        mut wanted: impl FnMut(StateId, usize) -> bool,
    ) -> Option<StateId> {
        self.search += 1;
        let search = self.search;
        self.visits.resize(self.visits.len().max(hypothesis.len()), Visit::default());
        self.visits[start.index()] = Visit { search, ..Visit::default() };
        self.reached.clear();
        self.reached.push(start);
        for done in 0..limit {
            let from = *self.reached.get(done)?;
            let distance = self.visits[from.index()].distance;
            if wanted(from, distance as usize) {
                return Some(from);
            }
            for symbol in hypothesis.symbols() {
                if let Some(to) = hypothesis.target(from, symbol)
                    && self.visits[to.index()].search != search
                    && allowed(from, symbol, to)
                {
                    self.visits[to.index()] = Visit { search, distance: distance + 1, from, symbol };
                    self.reached.push(to);
                }
            }
        }
        None
    }

    /// A shortest way through a step that is `wanted`, by steps that are `allowed`.
    pub fn through(
        &mut self,
        hypothesis: &Hypothesis,
        start: StateId,
        limit: usize,
        allowed: impl FnMut(StateId, Symbol, StateId) -> bool,
        mut wanted: impl FnMut(StateId, Symbol) -> bool,
    ) -> Option<Word> {
        let mut last = None;
        let end = self.nearest_by(hypothesis, start, limit, allowed, |state, _| {
            last = hypothesis.symbols().find(|&symbol| wanted(state, symbol));
            last.is_some()
        })?;
        let mut route = self.route(end);
        route.extend(last);
        Some(route)
    }

    /// Finds the routes to the `limit` nearest states.
    pub fn spread(&mut self, hypothesis: &Hypothesis, start: StateId, limit: usize) {
        self.nearest(hypothesis, start, limit, |_, _| false);
    }

    /// Nearest first.
    pub fn reached(&self) -> &[StateId] {
        &self.reached
    }

    pub fn distance(&self, state: StateId) -> Option<usize> {
        let visit = self.visits.get(state.index()).filter(|visit| visit.search == self.search)?;
        Some(visit.distance as usize)
    }

    /// The transitions that lead to `state`, last first.
    pub fn steps_back(&self, state: StateId) -> impl Iterator<Item = (StateId, Symbol)> {
        (0..self.distance(state).unwrap_or(0)).scan(state, |at, _| {
            let Visit { from, symbol, .. } = self.visits[at.index()];
            *at = from;
            Some((from, symbol))
        })
    }

    pub fn route(&self, state: StateId) -> Word {
        let mut word = Word::with_capacity(self.distance(state).unwrap_or(0) + 1);
        word.extend(self.steps_back(state).map(|(_, symbol)| symbol));
        word.reverse();
        word
    }
}

/// Finds separating suffixes.
#[derive(Default)]
pub(crate) struct Separator {
    /// Each pair of states reached, with the pair and the symbol before it.
    pairs: IndexMap<(StateId, StateId), (u32, Symbol), FxBuildHasher>,
}

impl Separator {
    /// A shortest suffix whose last output differs between the two states. Looks at `limit` pairs
    /// at most, and tries the symbols in turn from `first`.
    pub fn suffix(
        &mut self,
        hypothesis: &Hypothesis,
        states: (StateId, StateId),
        first: Symbol,
        limit: usize,
    ) -> Option<Word> {
        self.pairs.clear();
        self.pairs.insert(states, (0, first));
        for done in 0..limit {
            let (&(left, right), _) = self.pairs.get_index(done)?;
            for symbol in hypothesis.symbols().skip(first.index()).chain(hypothesis.symbols().take(first.index())) {
                let Some((left, right)) = hypothesis.step(left, symbol).zip(hypothesis.step(right, symbol)) else {
                    continue;
                };
                if left.output != right.output {
                    let back = std::iter::successors(Some(done), |&at| Some(self.pairs[at].0 as usize));
                    let mut suffix: Word = back.take_while(|&at| at != 0).map(|at| self.pairs[at].1).collect();
                    suffix.reverse();
                    suffix.push(symbol);
                    return Some(suffix);
                }
                if !left.output.over() && left.target != right.target {
                    self.pairs.entry((left.target, right.target)).or_insert((done as u32, symbol));
                }
            }
        }
        None
    }
}
