//! The learners and the agent, from outside.

#[path = "../common/mod.rs"]
mod common;

mod budgets;
mod commands;
mod costs;
mod iid;
mod layers;
mod reckoning;
mod senses;
mod stopping;
mod suite;
mod unbroken;
mod worlds;

use automaze::automaton::{Alphabet, Dfa, random_dfa, regex, seeded_rng};
use automaze::run::target::{Target, TargetOptions};
use automaze::run::{Hooks, Options, Outcome, Verdict};

fn load(spec: &str) -> Target {
    Target::load(spec, &TargetOptions::default()).unwrap()
}

fn run(target: &Target, options: &Options) -> Outcome {
    target.run(options, Hooks::default()).unwrap()
}

#[track_caller]
fn assert_exact(target: &Target, options: &Options) -> Outcome {
    let outcome = run(target, options);
    assert_eq!(outcome.report.verdict, Verdict::Exact, "{:?}", outcome.report);
    assert_eq!(&outcome.hypothesis, target.truth().unwrap().as_ref());
    outcome
}

/// Up to `most_states` states, over one to three symbols.
fn small_random(seed: u64, most_states: u64) -> Dfa {
    let alphabet = Alphabet::of_size(1 + (seed % 3) as usize).unwrap();
    random_dfa(&alphabet, 1 + (seed / 3 % most_states) as usize, &mut seeded_rng(seed))
}

fn language(pattern: &str) -> Target {
    Target::from_dfa(pattern, &regex::compile(pattern, &Alphabet::of_size(2).unwrap(), 1_000).unwrap())
}
