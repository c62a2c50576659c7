//! State merging, samples, and the commands and agent that use them.

mod agent;
mod balanced;
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod events;
mod files;
mod mislabelled;
mod paper;
mod plain;
mod properties;

use automaze::automaton::{Alphabet, Dfa, Example, SeededRng, random_dfa, random_word};
use automaze::files::Source;
use automaze::sample::Sample;
use rand::RngExt;

const EXAMPLE_4: &str = include_str!("../../examples/example-4.txt");

fn parse(text: &str) -> Sample {
    Sample::parse(&Source::new("s.txt", text)).unwrap_or_else(|error| panic!("{error}"))
}

fn any_target(most_states: usize, rng: &mut SeededRng) -> Dfa {
    let alphabet = Alphabet::of_size([1, 2, 2, 2, 3, 4, 5][rng.random_range(0..7)]).unwrap();
    random_dfa(&alphabet, rng.random_range(1..=most_states), rng)
}

fn any_examples(target: &Dfa, count: usize, longest: usize, rng: &mut SeededRng) -> Vec<Example> {
    let example = |_| {
        let word = random_word(target.alphabet(), rng.random_range(0..=longest), rng);
        Example { accepted: target.accepts(&word), word }
    };
    (0..count).map(example).collect()
}
