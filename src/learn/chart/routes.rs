//! Breadth-first search over a chart, costing no more than what it visits.

use super::Chart;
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
        chart: &Chart,
        start: StateId,
        limit: usize,
        wanted: impl FnMut(StateId, usize) -> bool,
    ) -> Option<StateId> {
        self.nearest_among(chart, start, limit, |_| true, wanted)
    }

    /// Like [`nearest`](Self::nearest), entering only the states that are `allowed`.
    pub fn nearest_among(
        &mut self,
        chart: &Chart,
        start: StateId,
        limit: usize,
        allowed: impl Fn(StateId) -> bool,
        mut wanted: impl FnMut(StateId, usize) -> bool,
    ) -> Option<StateId> {
        self.search += 1;
        let search = self.search;
        self.visits.resize(chart.len(), Visit::default());
        self.visits[start.index()] = Visit { search, ..Visit::default() };
        self.reached.clear();
        self.reached.push(start);
        for done in 0..limit {
            let from = *self.reached.get(done)?;
            let distance = self.visits[from.index()].distance;
            if wanted(from, distance as usize) {
                return Some(from);
            }
            for symbol in chart.symbols() {
                if let Some(to) = chart.target(from, symbol)
                    && self.visits[to.index()].search != search
                    && allowed(to)
                {
                    self.visits[to.index()] = Visit { search, distance: distance + 1, from, symbol };
                    self.reached.push(to);
                }
            }
        }
        None
    }

    /// Finds the routes to the `limit` nearest states.
    pub fn spread(&mut self, chart: &Chart, start: StateId, limit: usize) {
        self.nearest(chart, start, limit, |_, _| false);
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
        let mut word: Word = self.steps_back(state).map(|(_, symbol)| symbol).collect();
        word.reverse();
        word
    }
}
