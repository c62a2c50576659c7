//! What the world is thought to remember: a rule over events, and monitors of the actions.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::cells::Cells;
use super::fit::Automaton;
use super::map::{Map, Place};
use super::monitor::{Monitor, Monitors};
use crate::automaton::Symbol;
use crate::learn::Trigger;

/// Where an event happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Site {
    /// On entering this place, or another of its cell.
    Cell(Place),
    /// On taking an action that leads nowhere.
    Wait(Symbol),
}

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
}

impl Memory {
    pub fn empty(width: usize) -> Self {
        Self { theory: Theory::nothing(), cells: Cells::default(), monitors: Monitors::none(width), sites: Vec::new() }
    }

    /// `None` if the monitors have more than `limit` states.
    pub fn new(mut theory: Theory, map: &Map, cells: Cells, limit: usize) -> Option<Self> {
        let renamed =
            |(site, event)| (if let Site::Cell(place) = site { Site::Cell(cells.cell(place)) } else { site }, event);
        theory.sites = theory.sites.into_iter().map(renamed).collect();
        let sites =
            (0..map.places()).map(|place| Some(theory.sites.get_index_of(&Site::Cell(place))? as u32)).collect();
        let monitors = match &theory.annealed {
            Some(automaton) => Monitors::like(automaton),
            None => Monitors::of(&theory.monitors, map.symbols().count(), limit)?,
        };
        (monitors.len() <= limit).then_some(Self { monitors, theory, cells, sites })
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
        let cells = (0..map.places()).map(|place| (Site::Cell(self.cells.cell(place)), Trigger::Enter(place)));
        for (site, trigger) in cells.chain(map.symbols().map(|action| (Site::Wait(action), Trigger::Wait(action)))) {
            if let Some(&event) = self.theory.sites.get(&site) {
                triggers[usize::from(event)].push(trigger);
            }
        }
        triggers
    }

    /// Which of the theory's sites a step passes.
    #[inline]
    pub fn site(&self, from: Place, symbol: Symbol, to: Place) -> Option<usize> {
        match self.cells.site(from, symbol, to)? {
            Site::Cell(cell) => Some((*self.sites.get(cell)?)? as usize),
            wait => self.theory.sites.get_index_of(&wait),
        }
    }

    #[inline]
    pub fn event(&self, from: Place, symbol: Symbol, to: Place) -> Option<u16> {
        Some(self.theory.sites[self.site(from, symbol, to)?])
    }

    #[inline]
    pub fn next(&self, state: MemoryState, symbol: Symbol, event: Option<u16>) -> MemoryState {
        let rule = event.map_or(state.rule, |event| self.theory.rule.next(state.rule, event));
        MemoryState { rule, monitors: self.monitors.next(state.monitors, symbol) }
    }
}
