//! What the world is thought to remember: a rule over events, and monitors of the actions.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::cells::{Cells, Site};
use super::fit::Automaton;
use super::map::{Map, Place};
use super::monitor::Monitor;
use super::monitors::Monitors;
use crate::automaton::Symbol;
use crate::learn::Trigger;

/// A guess at the memory. Every part of it is withdrawn if the evidence does without it.
#[derive(Clone, Debug)]
pub(super) struct Theory {
    /// Sites that act alike are one event.
    pub sites: IndexMap<Site, u16, FxBuildHasher>,
    pub rule: Automaton,
    pub monitors: Vec<Monitor>,
    /// An automaton over the actions that takes the place of all the rest.
    pub annealed: Option<Automaton>,
}

impl Theory {
    pub fn nothing() -> Self {
        Self { sites: IndexMap::default(), rule: Automaton::trivial(), monitors: Vec::new(), annealed: None }
    }

    /// One more than the largest event.
    pub fn events(&self) -> u16 {
        self.sites.values().max().map_or(0, |last| last + 1)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct MemoryState {
    pub rule: u16,
    pub monitors: u16,
}

/// A theory, laid out for running.
#[derive(Clone)]
pub(super) struct Memory {
    pub theory: Theory,
    pub cells: Cells,
    pub monitors: Monitors,
    /// For each cell, its place among the theory's sites.
    sites: Vec<Option<u32>>,
    /// Some of the theory's sites are no cells.
    has_acts: bool,
}

impl Memory {
    pub fn empty(width: usize) -> Self {
        let (theory, monitors) = (Theory::nothing(), Monitors::none(width));
        Self { theory, cells: Cells::default(), monitors, sites: Vec::new(), has_acts: false }
    }

    /// `None` if the monitors have more than `limit` states.
    pub fn new(mut theory: Theory, map: &Map, cells: Cells, limit: usize) -> Option<Self> {
        theory.sites = theory.sites.into_iter().map(|(site, event)| (cells.renamed(site), event)).collect();
        theory.monitors.iter_mut().flat_map(|monitor| &mut monitor.since).for_each(|site| *site = cells.renamed(*site));
        let has_acts = theory.sites.keys().any(|site| !matches!(site, Site::Cell(_)));
        let sites =
            (0..map.places()).map(|place| Some(theory.sites.get_index_of(&Site::Cell(place))? as u32)).collect();
        let monitors = match &theory.annealed {
            Some(automaton) => Monitors::like(automaton),
            None => Monitors::of(&theory.monitors, map.symbols().count(), limit)?,
        };
        (monitors.len() <= limit).then_some(Self { monitors, theory, cells, sites, has_acts })
    }

    /// The number of memory states.
    #[inline]
    pub fn len(&self) -> usize {
        self.theory.rule.len() * self.monitors.len()
    }

    pub fn states(&self) -> impl Iterator<Item = MemoryState> + use<> {
        let (rules, monitors) = (self.theory.rule.len() as u16, self.monitors.len() as u16);
        (0..rules).flat_map(move |rule| (0..monitors).map(move |monitors| MemoryState { rule, monitors }))
    }

    #[inline]
    pub fn number(&self, state: MemoryState) -> usize {
        usize::from(state.rule) * self.monitors.len() + usize::from(state.monitors)
    }

    pub fn numbered(&self, number: usize) -> MemoryState {
        MemoryState { rule: (number / self.monitors.len()) as u16, monitors: (number % self.monitors.len()) as u16 }
    }

    /// What sets each event off.
    pub fn triggers(&self, map: &Map) -> Vec<Vec<Trigger>> {
        let mut triggers = vec![Vec::new(); self.theory.events().into()];
        for (&site, &event) in &self.theory.sites {
            triggers[usize::from(event)].extend(self.cells.triggers(site, map));
        }
        triggers
    }

    /// Which of the theory's sites a step passes.
    #[inline]
    pub fn site(&self, from: Place, symbol: Symbol, to: Place) -> Option<usize> {
        match self.cells.site(from, symbol, to)? {
            Site::Cell(cell) => Some((*self.sites.get(cell)?)? as usize),
            _ if !self.has_acts => None,
            act => [act, Site::Wait(symbol)].iter().find_map(|site| self.theory.sites.get_index_of(site)),
        }
    }

    #[inline]
    pub fn event(&self, from: Place, symbol: Symbol, to: Place) -> Option<u16> {
        Some(self.theory.sites[self.site(from, symbol, to)?])
    }

    #[inline]
    pub fn next(&self, state: MemoryState, from: Place, symbol: Symbol, to: Place) -> MemoryState {
        if self.len() == 1 { state } else { self.next_of_many(state, from, symbol, to) }
    }

    /// Kept apart so that a map with no memory pays no call.
    fn next_of_many(&self, state: MemoryState, from: Place, symbol: Symbol, to: Place) -> MemoryState {
        let rule = self.event(from, symbol, to).map_or(state.rule, |event| self.theory.rule.next(state.rule, event));
        MemoryState { rule, monitors: self.monitors.next(state.monitors, symbol, || self.cells.site(from, symbol, to)) }
    }
}
