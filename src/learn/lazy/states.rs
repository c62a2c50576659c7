//! The hypothesis, and the word that stands for each of its states.

use std::num::NonZeroU32;

use rustc_hash::FxHashMap;

use crate::automaton::{Alphabet, StateId, Symbol};
use crate::learn::{Chart, NodeId, Sight};

/// Names a guess at what a state remembers beyond its view. It steers guesses and proves nothing.
pub(super) type Sheet = u32;

struct State {
    /// A state that is alone with its view needs no word until something is asked about it.
    node: Option<NodeId>,
    depth: u32,
    sheet: Sheet,
    /// Its first and last entry in the list of arrivals.
    arrivals: Option<(u32, u32)>,
}

/// A transition that was given a target, and the next that was given the same. It may have been redirected since.
struct Arrival {
    from: StateId,
    symbol: Symbol,
    next: Option<NonZeroU32>,
}

pub(super) struct States {
    chart: Chart,
    states: Vec<State>,
    arrivals: Vec<Arrival>,
    by_sight: FxHashMap<Sight, Vec<StateId>>,
    sheets: Sheet,
}

impl States {
    pub fn new(alphabet: Alphabet, start: Sight) -> Self {
        let chart = Chart::new(alphabet, start);
        let mut states =
            Self { chart, states: Vec::new(), arrivals: Vec::new(), by_sight: FxHashMap::default(), sheets: 1 };
        states.register(0);
        states.states[0].node = Some(NodeId::ROOT);
        states
    }

    #[inline]
    pub fn chart(&self) -> &Chart {
        &self.chart
    }

    #[inline]
    pub fn node(&self, state: StateId) -> Option<NodeId> {
        self.states[state.index()].node
    }

    /// The length of the state's word.
    pub fn depth(&self, state: StateId) -> u32 {
        self.states[state.index()].depth
    }

    pub fn sheet(&self, state: StateId) -> Sheet {
        self.states[state.index()].sheet
    }

    /// The states that look like this.
    pub fn alike(&self, sight: Sight) -> &[StateId] {
        self.by_sight.get(&sight).map_or(&[], Vec::as_slice)
    }

    /// The other states that look like `state`.
    pub fn twins(&self, state: StateId) -> impl Iterator<Item = StateId> {
        self.alike(self.chart.sight(state)).iter().copied().filter(move |&other| other != state)
    }

    /// Whether seeing the state is not enough to know it.
    pub fn is_doubtful(&self, state: StateId) -> bool {
        let sight = self.chart.sight(state);
        !sight.over() && (!sight.has_view() || self.alike(sight).len() > 1)
    }

    pub fn incoming(&self, state: StateId) -> impl Iterator<Item = (StateId, Symbol)> {
        let first = self.states[state.index()].arrivals.map(|(first, _)| &self.arrivals[first as usize]);
        let arrivals = std::iter::successors(first, |arrival| Some(&self.arrivals[arrival.next?.get() as usize]));
        let listed = arrivals.map(|arrival| (arrival.from, arrival.symbol));
        listed.filter(move |&(from, symbol)| self.chart.target(from, symbol) == Some(state))
    }

    pub fn set(&mut self, from: StateId, symbol: Symbol, target: Option<StateId>) {
        if let Some(target) = target.filter(|&target| self.chart.target(from, symbol) != Some(target)) {
            let index = self.arrivals.len() as u32;
            self.arrivals.push(Arrival { from, symbol, next: None });
            match &mut self.states[target.index()].arrivals {
                Some((_, last)) => self.arrivals[std::mem::replace(last, index) as usize].next = NonZeroU32::new(index),
                none => *none = Some((index, index)),
            }
        }
        self.chart.set(from, symbol, target);
    }

    /// Adds a state one step from `from`. It remembers what `from` does, unless a state with its view already does.
    pub fn add_seen(&mut self, sight: Sight, from: StateId) -> StateId {
        let mut sheet = self.sheet(from);
        if sight.has_view() && self.alike(sight).iter().any(|&other| self.sheet(other) == sheet) {
            sheet = self.sheets;
            self.sheets += 1;
        }
        let state = self.chart.add_state(sight);
        self.register(sheet);
        state
    }

    /// Lets `node`, one step after the word of `from`, stand for `state`.
    pub fn pin(&mut self, state: StateId, node: NodeId, from: StateId) {
        let depth = self.depth(from) + 1;
        let state = &mut self.states[state.index()];
        (state.node, state.depth) = (Some(node), depth);
    }

    fn register(&mut self, sheet: Sheet) {
        for state in (self.states.len()..self.chart.len()).map(StateId::new) {
            let sight = self.chart.sight(state);
            self.by_sight.entry(sight).or_default().push(state);
            self.states.push(State { node: None, depth: 0, sheet, arrivals: None });
        }
    }
}
