//! Views that mean the same in every process.

use std::hash::Hasher;

use rustc_hash::FxHashMap;

use crate::automaton::Symbol;
use crate::environment::{Environment, EnvironmentError, Observation, View};
use crate::formats::Fingerprint;
use crate::world::{Direction, Simulation, State, World};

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

/// Names views for people, such as `(3,2) facing up; holding gold; lamp on`. Different views get different names.
pub(super) struct Namer<'a> {
    world: &'a World,
    start: Phase,
}

impl<'a> Namer<'a> {
    pub fn new(world: &'a World) -> Self {
        Self { world, start: Phase::of(world, &world.start()) }
    }

    pub fn name(&self, state: &State) -> String {
        let Phase { keys, switches, crates } = Phase::of(self.world, state);
        let list = |names: &[String]| {
            let is_plain = |name: &str| name.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter));
            let names = names.iter().map(|name| if is_plain(name) { name.clone() } else { format!("{name:?}") });
            names.collect::<Vec<_>>().join(", ")
        };
        let only_in = |cells: &[(usize, usize)], others: &[(usize, usize)]| {
            let own = cells.iter().filter(|cell| others.binary_search(cell).is_err());
            own.map(|(y, x)| format!(" ({x},{y})")).collect::<String>()
        };
        let facing = match state.heading() {
            _ if !self.world.has_heading() => "",
            Direction::Up => " facing up",
            Direction::Right => " facing right",
            Direction::Down => " facing down",
            Direction::Left => " facing left",
        };
        let before = &self.start.crates;
        let parts = [
            Some(format!("({},{}){facing}", state.cell().x, state.cell().y)),
            (!keys.is_empty()).then(|| format!("holding {}", list(&keys))),
            (!switches.is_empty()).then(|| format!("{} on", list(&switches))),
            (crates != *before).then(|| format!("pushed{} to{}", only_in(before, &crates), only_in(&crates, before))),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }
}

/// A [`Simulation`] numbers its views as it meets them, so two processes that walk differently
/// disagree. A journal or a client needs views that depend only on what is seen.
pub(super) struct LastingViews<'a> {
    world: &'a World,
    simulation: Simulation<'a>,
    state: State,
    lasting: FxHashMap<View, View>,
    namer: Option<Namer<'a>>,
    names: FxHashMap<View, String>,
}

impl<'a> LastingViews<'a> {
    pub fn new(world: &'a World) -> Self {
        let (lasting, names) = Default::default();
        Self { world, simulation: Simulation::new(world), state: world.start(), lasting, namer: None, names }
    }

    /// It also remembers what to call each view.
    pub fn named(world: &'a World) -> Self {
        Self { namer: Some(Namer::new(world)), ..Self::new(world) }
    }

    fn rename(&mut self, seen: Observation) -> Observation {
        let meet = || {
            let view = digest(self.world, &self.state);
            self.names.extend(self.namer.as_ref().map(|namer| (view, namer.name(&self.state))));
            view
        };
        Observation { view: seen.view.map(|view| *self.lasting.entry(view).or_insert_with(meet)), ..seen }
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

    fn view_name(&self, view: View) -> String {
        self.names.get(&view).cloned().unwrap_or_else(|| view.0.to_string())
    }
}
