//! Learns generated worlds and random automata, and reports every run that does not end exact.
//!
//!     cargo run --release --no-default-features --example bench_exactness -- [COUNT] [FIRST_SEED]

use std::process::ExitCode;

use automaze::automaton::{Alphabet, random_dfa, seeded_rng};
use automaze::files::Source;
use automaze::run::target::Target;
use automaze::run::{Hooks, Options, Verdict};
use automaze::world::World;
use automaze::world::generate::{errand_world, random_world};
use rayon::prelude::*;

fn world(source: Source) -> Target {
    Target::from_world(&source.name, World::parse(&source).expect("generated scenes are valid"))
}

/// From 20 to 2,000 states, over 2 to 12 symbols.
fn automaton(seed: u64) -> Target {
    let (states, symbols) = (20 + (seed * 7_919 % 1_981) as usize, 2 + (seed % 11) as usize);
    let alphabet = Alphabet::of_size(symbols).expect("a small alphabet");
    Target::from_dfa(format!("random:{states},{symbols},{seed}"), &random_dfa(&alphabet, states, &mut seeded_rng(seed)))
}

/// Prints one line, and returns whether every run was exact.
fn measure(title: &str, seeds: std::ops::Range<u64>, make: fn(u64) -> Target) -> bool {
    let run = |seed| {
        let target = make(seed);
        let report =
            target.run(&Options { seed, ..Options::default() }, Hooks::default()).expect("it can start").report;
        if report.verdict != Verdict::Exact {
            println!("not exact: {report:?}");
        }
        (
            report.actions.total(),
            report.states * target.alphabet().len(),
            report.verdict == Verdict::Exact,
            report.seconds,
            seed,
        )
    };
    let mut runs: Vec<_> = seeds.into_par_iter().map(run).collect();
    runs.sort_by_key(|run| run.0);
    let mut per_transition: Vec<f64> = runs.iter().map(|run| run.0 as f64 / run.1 as f64).collect();
    per_transition.sort_by(f64::total_cmp);
    let (exact, seconds) = (runs.iter().filter(|run| run.2).count(), runs.iter().map(|run| run.3).sum::<f64>());
    if let (Some(middle), Some(worst)) = (runs.get(runs.len() / 2), runs.last()) {
        println!(
            "{title}: {exact} of {} exact; median {} actions, {:.1} a transition; most {} (seed {}); {seconds:.1} s in all",
            runs.len(),
            middle.0,
            per_transition[runs.len() / 2],
            worst.0,
            worst.4,
        );
    }
    exact == runs.len()
}

fn main() -> ExitCode {
    let number = |place, usual| std::env::args().nth(place).map_or(usual, |text| text.parse().expect("a number"));
    let (count, first) = (number(1, 300), number(2, 10_000));
    let results = [
        measure("random worlds", first..first + count, |seed| world(random_world(seed))),
        measure("four errands among lava", first..first + count / 5, |seed| world(errand_world(seed))),
        measure("random automata", first..first + count, automaton),
    ];
    if results == [true; 3] { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
