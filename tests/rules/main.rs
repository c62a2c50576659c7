//! Learned rules: what they promise, how small they are, and how they are shown.

#[path = "../common/mod.rs"]
mod common;

mod actions;
mod commands;
mod contract;
mod mechanics;
mod sentences;
mod views;

use automaze::files::Source;
use automaze::run::target::Target;
use automaze::run::{Hooks, Options, Outcome, Verdict};
use automaze::world::World;

fn parse(source: &Source) -> World {
    World::parse(source).unwrap()
}

fn learn(world: &World, options: &Options) -> Outcome {
    let outcome = Target::from_world(world.name(), world.clone()).run(options, Hooks::default()).unwrap();
    assert_eq!(outcome.report.verdict, Verdict::Exact, "{}", world.source().text);
    outcome
}
