//! Several monitors as one automaton.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::cells::Site;
use super::fit::Automaton;
use super::monitor::{Monitor, State};
use crate::automaton::Symbol;

#[derive(Clone, Debug)]
pub(super) struct Monitors {
    actions: usize,
    /// The sites that start timers.
    anchors: Vec<Site>,
    /// A state's row has each action, and then each action again for a step that passes each anchor.
    table: Vec<u16>,
    /// States in which every monitor shows the same have the same reading.
    readings: Vec<u16>,
}

impl Monitors {
    /// `None` past `limit` states.
    pub fn of(monitors: &[Monitor], actions: usize, limit: usize) -> Option<Self> {
        let anchors: IndexSet<Site, FxBuildHasher> =
            monitors.iter().flat_map(|monitor| &monitor.since).copied().collect();
        let mut states: IndexSet<Vec<State>, FxBuildHasher> =
            IndexSet::from_iter([monitors.iter().map(Monitor::start).collect()]);
        let (mut table, mut readings, mut shown) =
            (Vec::new(), Vec::new(), IndexSet::<Vec<u32>, FxBuildHasher>::default());
        while let Some(state) = states.get_index(readings.len()).cloned() {
            let parts = || monitors.iter().zip(&state);
            let reading = parts().map(|(monitor, state)| monitor.reading(state.1)).collect();
            readings.push(shown.insert_full(reading).0 as u16);
            for anchor in [None].into_iter().chain(anchors.iter().copied().map(Some)) {
                for symbol in (0..actions).map(Symbol::new) {
                    let next = parts().map(|(monitor, &state)| monitor.next(state, symbol, anchor)).collect();
                    table.push(states.insert_full(next).0 as u16);
                }
            }
            if states.len() > limit {
                return None;
            }
        }
        Some(Self { actions, anchors: anchors.into_iter().collect(), table, readings })
    }

    /// Each of its states is a reading of its own.
    pub fn like(automaton: &Automaton) -> Self {
        let (actions, states) = (automaton.events(), 0..automaton.len() as u16);
        let row = |state| (0..actions as u16).map(move |action| automaton.next(state, action));
        Self { actions, anchors: Vec::new(), table: states.clone().flat_map(row).collect(), readings: states.collect() }
    }

    pub fn none(actions: usize) -> Self {
        Self { actions, anchors: Vec::new(), table: vec![0; actions], readings: vec![0] }
    }

    pub fn len(&self) -> usize {
        self.readings.len()
    }

    pub fn anchors(&self) -> &[Site] {
        &self.anchors
    }

    #[inline]
    pub fn row(&self, state: u16) -> &[u16] {
        let width = self.actions * (1 + self.anchors.len());
        &self.table[usize::from(state) * width..][..width]
    }

    /// `site` gives the site that the step passes, and is asked only if there are timers.
    #[inline]
    pub fn next(&self, state: u16, symbol: Symbol, site: impl Fn() -> Option<Site>) -> u16 {
        let anchor = self.anchors.iter().position(|anchor| site().is_some_and(|site| anchor.covers(site)));
        self.row(state)[anchor.map_or(0, |anchor| (anchor + 1) * self.actions) + symbol.index()]
    }

    #[inline]
    pub fn reading(&self, state: u16) -> u16 {
        self.readings[usize::from(state)]
    }
}
