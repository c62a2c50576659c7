//! Times reading a scene, stepping in it, and compiling its true automaton.
//!
//!     cargo run --release --no-default-features --example bench_world

use std::hint::black_box;
use std::time::Instant;

use automaze::automaton::{random_word, seeded_rng};
use automaze::environment::{Environment, EnvironmentError};
use automaze::world::{Simulation, World, built_in, generate};

const STEPS: usize = 10_000_000;
const EPISODE: usize = 100;

fn milliseconds<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64() * 1e3)
}

fn main() -> Result<(), EnvironmentError> {
    let scenes = ["key-and-door", "office", "labyrinth", "warehouse", "guard", "dungeon"]
        .into_iter()
        .filter_map(built_in::source);
    let mazes = [generate::maze(301, 301, 3, 1)?, generate::maze(1023, 1023, 3, 2)?];
    println!("{:<14} {:>9} {:>9} {:>13} {:>9}", "scene", "states", "read ms", "automaton ms", "step ns");
    for source in scenes.chain(mazes) {
        let (world, reading) = milliseconds(|| World::parse(&source));
        let world = world?;
        let (truth, compiling) = milliseconds(|| world.true_automaton(World::DEFAULT_MAX_STATES));
        let actions = random_word(world.alphabet(), STEPS, &mut seeded_rng(1));
        let mut simulation = Simulation::new(&world);
        let (walked, walking) = milliseconds(|| {
            actions.chunks(EPISODE).try_for_each(|episode| {
                simulation.reset()?;
                episode.iter().try_for_each(|&action| simulation.step(action).map(|seen| _ = black_box(seen)))
            })
        });
        walked?;
        let step = walking * 1e6 / STEPS as f64;
        println!("{:<14} {:>9} {reading:>9.2} {compiling:>13.2} {step:>9.1}", source.name, truth?.len());
    }
    Ok(())
}
