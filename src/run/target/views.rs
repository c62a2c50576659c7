//! Views that mean the same in every process.

use std::hash::Hasher;

use rustc_hash::FxHashMap;

use crate::automaton::Symbol;
use crate::environment::{Environment, EnvironmentError, Observation, View};
use crate::formats::Fingerprint;
use crate::world::{Simulation, State, World};

/// What is visible, besides the agent's own cell and heading.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Phase {
    pub keys: Vec<String>,
    pub switches: Vec<String>,
    /// Rows and columns, in order.
    pub crates: Vec<(usize, usize)>,
}

impl Phase {
    pub fn of(world: &World, state: &State) -> Self {
        Self {
            keys: world.keys(state).map(str::to_owned).collect(),
            switches: world.switches(state).map(str::to_owned).collect(),
            crates: world.crates(state).map(|cell| (cell.y, cell.x)).collect(),
        }
    }
}

/// A [`Simulation`] numbers its views as it meets them, so two processes that walk differently
/// disagree. A journal or a client needs views that depend only on what is seen.
pub(super) struct LastingViews<'a> {
    world: &'a World,
    simulation: Simulation<'a>,
    state: State,
    lasting: FxHashMap<View, View>,
}

impl<'a> LastingViews<'a> {
    pub fn new(world: &'a World) -> Self {
        Self { world, simulation: Simulation::new(world), state: world.start(), lasting: FxHashMap::default() }
    }

    fn rename(&mut self, seen: Observation) -> Observation {
        let digest = || digest(self.world, &self.state);
        Observation { view: seen.view.map(|view| *self.lasting.entry(view).or_insert_with(digest)), ..seen }
    }
}

/// Journals hold the result, so it must not change.
fn digest(world: &World, state: &State) -> View {
    let Phase { keys, switches, crates } = Phase::of(world, state);
    let mut print = Fingerprint::default();
    for mut names in [keys, switches] {
        names.sort_unstable();
        print.add_number(names.len() as u64);
        names.iter().for_each(|name| print.add_text(name));
    }
    let pose = [state.cell().x, state.cell().y, state.heading() as usize];
    let numbers = pose.into_iter().chain(crates.into_iter().flat_map(<[usize; 2]>::from));
    numbers.for_each(|number| print.add_number(number as u64));
    View(print.finish())
}

impl Environment for LastingViews<'_> {
    fn reset(&mut self) -> Result<Observation, EnvironmentError> {
        self.state = self.world.start();
        self.simulation.reset().map(|seen| self.rename(seen))
    }

    fn step(&mut self, action: Symbol) -> Result<Observation, EnvironmentError> {
        self.world.advance(&mut self.state, action);
        self.simulation.step(action).map(|seen| self.rename(seen))
    }
}
