//! Worlds that slip or misreport.

mod commands;
#[path = "../common/mod.rs"]
mod common;
mod environments;
mod journals;
mod scenes;

use automaze::automaton::{SeededRng, seeded_rng};
use automaze::files::Source;
use automaze::run::target::{Target, TargetOptions};
use automaze::run::{Hooks, Outcome};
use automaze::world::{World, built_in};
use automaze::{Environment, EnvironmentError, Observation, Options, Symbol, View};
use rand::RngExt;

fn load(name: &str) -> Target {
    Target::load(name, &TargetOptions::default()).unwrap()
}

/// A built-in scene with these fields added.
fn text_with(name: &str, fields: &str) -> String {
    let scene = built_in::all().iter().find(|scene| scene.name == name).unwrap();
    scene.text.replacen("Scene(", &format!("Scene({fields},"), 1)
}

fn scene_with(name: &str, fields: &str) -> Target {
    Target::from_world(name, World::parse(&Source::new(name, text_with(name, fields))).unwrap())
}

fn noisy(seed: u64) -> Options {
    Options { seed, noisy: true, max_actions: 2_000_000, ..Options::default() }
}

/// Ways to go wrong that scenes do not have.
#[derive(Clone, Copy, Debug)]
enum Flaw {
    /// One step in ten does nothing.
    Sticks,
    /// One view in ten has never been seen before.
    Garbles,
    /// One view in ten is the one before.
    Lags,
    FlipsVerdicts,
    /// Every step is one of three actions, as on a frozen lake.
    Skids,
}

struct Flawed<'a> {
    environment: Box<dyn Environment + 'a>,
    flaw: Flaw,
    last: Observation,
    rng: SeededRng,
}

impl<'a> Flawed<'a> {
    fn new(target: &'a Target, flaw: Flaw, seed: u64) -> Self {
        Self { environment: target.environment().unwrap(), flaw, last: Observation::default(), rng: seeded_rng(!seed) }
    }

    fn show(&mut self, seen: Observation) -> Observation {
        let before = std::mem::replace(&mut self.last, seen);
        match self.flaw {
            _ if !self.rng.random_bool(0.1) => seen,
            Flaw::Garbles => Observation { view: Some(View(self.rng.random())), ..seen },
            Flaw::Lags => Observation { view: before.view.or(seen.view), ..seen },
            Flaw::FlipsVerdicts => Observation { accepted: !seen.accepted, ..seen },
            Flaw::Sticks | Flaw::Skids => seen,
        }
    }
}

impl Environment for Flawed<'_> {
    fn reset(&mut self) -> Result<Observation, EnvironmentError> {
        self.environment.reset().map(|seen| self.show(seen))
    }

    fn step(&mut self, action: Symbol) -> Result<Observation, EnvironmentError> {
        let action = match self.flaw {
            Flaw::Sticks if self.rng.random_bool(0.1) => return Ok(self.last),
            Flaw::Skids => Symbol::new((action.index() + self.rng.random_range(3..6)) % 4),
            _ => action,
        };
        self.environment.step(action).map(|seen| self.show(seen))
    }

    fn view_name(&self, view: View) -> String {
        self.environment.view_name(view)
    }
}

fn learn_flawed(target: &Target, flaw: Flaw, options: &Options) -> Outcome {
    target.referee("flawed", &mut Flawed::new(target, flaw, options.seed), options, Hooks::default()).unwrap()
}
