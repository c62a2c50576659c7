//! A world whose views have names.

use rustc_hash::FxHashMap;

use crate::automaton::Symbol;
use crate::environment::{Environment, EnvironmentError, Observation, View};
use crate::world::{Simulation, World};

/// Its views mean the same in every process, and it remembers what to call each.
pub(super) struct NamedViews<'a> {
    world: &'a World,
    simulation: Simulation<'a>,
    names: FxHashMap<View, String>,
}

impl<'a> NamedViews<'a> {
    pub fn new(world: &'a World) -> Self {
        Self { world, simulation: Simulation::with_lasting_views(world), names: FxHashMap::default() }
    }

    fn name(&mut self, seen: Observation) -> Observation {
        if let Some(view) = seen.view {
            self.names.entry(view).or_insert_with(|| self.world.view_name(self.simulation.state()));
        }
        seen
    }
}

impl Environment for NamedViews<'_> {
    fn reset(&mut self) -> Result<Observation, EnvironmentError> {
        self.simulation.reset().map(|seen| self.name(seen))
    }

    fn step(&mut self, action: Symbol) -> Result<Observation, EnvironmentError> {
        self.simulation.step(action).map(|seen| self.name(seen))
    }

    fn view_name(&self, view: View) -> String {
        self.names.get(&view).cloned().unwrap_or_else(|| view.0.to_string())
    }
}
