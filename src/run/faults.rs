//! A scene's `slip` and `noise`.

use indexmap::IndexSet;
use rand::RngExt;
use rustc_hash::FxBuildHasher;

use crate::automaton::{SeededRng, Symbol, seeded_rng};
use crate::environment::{Environment, EnvironmentError, Observation, View};
use crate::world::World;

/// Keeps the world's chance apart from the agent's, which has the same seed.
const STREAM: u64 = 0x5eed_f100;

pub(super) struct Faults {
    slip: f64,
    noise: f64,
    actions: usize,
    /// The true views so far, from which a wrong one is drawn.
    views: IndexSet<View, FxBuildHasher>,
    rng: SeededRng,
}

impl Faults {
    /// `None` if the world has neither.
    pub fn of(world: &World, seed: u64) -> Option<Self> {
        let scene = world.scene();
        scene.is_noisy().then(|| Self {
            slip: scene.slip.get(),
            noise: scene.noise.get(),
            actions: world.alphabet().len(),
            views: IndexSet::default(),
            rng: seeded_rng(seed ^ STREAM),
        })
    }

    /// With this `chance`, any of the `count` but `usual`.
    fn instead(&mut self, chance: f64, usual: usize, count: usize) -> usize {
        let is_faulty = count > 1 && self.rng.random_bool(chance);
        if is_faulty { (usual + self.rng.random_range(1..count)) % count } else { usual }
    }

    /// The action that is really taken.
    pub fn taken(&mut self, action: Symbol) -> Symbol {
        Symbol::new(self.instead(self.slip, action.index(), self.actions))
    }

    /// What the agent is shown. The view with which an episode ends is left as it is.
    pub fn shown(&mut self, seen: Observation) -> Observation {
        let Some(view) = seen.view.filter(|_| !seen.over && self.noise > 0.0) else { return seen };
        let own = self.views.insert_full(view).0;
        let shown = self.instead(self.noise, own, self.views.len());
        Observation { view: Some(self.views[shown]), ..seen }
    }
}

/// One step's faults, for a caller that keeps the dice itself. The same `dice` serve both calls.
impl World {
    /// The action that is really taken.
    pub fn action_taken(&self, action: Symbol, dice: u64) -> Symbol {
        Faults::of(self, dice).map_or(action, |mut faults| faults.taken(action))
    }

    /// Which of the `count` views so far is shown, where `own` is the true one.
    pub fn view_shown(&self, own: usize, count: usize, dice: u64) -> usize {
        Faults::of(self, !dice).map_or(own, |mut faults| faults.instead(faults.noise, own, count))
    }
}

pub(super) struct Faulty<'a> {
    pub environment: Box<dyn Environment + 'a>,
    pub faults: Faults,
}

impl Environment for Faulty<'_> {
    fn reset(&mut self) -> Result<Observation, EnvironmentError> {
        self.environment.reset().map(|seen| self.faults.shown(seen))
    }

    fn step(&mut self, action: Symbol) -> Result<Observation, EnvironmentError> {
        self.environment.step(self.faults.taken(action)).map(|seen| self.faults.shown(seen))
    }

    fn view_name(&self, view: View) -> String {
        self.environment.view_name(view)
    }
}
