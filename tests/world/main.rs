//! The scene format and its simulation.

#[path = "../common/mod.rs"]
mod common;

mod errors;
mod generate;
mod import;
mod mechanics;
mod mutation;
mod numbers;
mod puzzles;
mod scripts;
mod sight;
mod simulation;
mod tiles;

use automaze::files::Source;
use automaze::world::{World, built_in};

/// A scene whose rows are parted by `/`, with `rest` as its other fields.
fn scene(rows: &str, rest: &str) -> Source {
    let rows: Vec<&str> = rows.split('/').collect();
    Source::new("test.ron", format!("Scene(name: \"Test\", map: {rows:?}, {rest})"))
}

fn world(rows: &str, rest: &str) -> World {
    World::parse(&scene(rows, rest)).unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn the_first_scenes_have_their_known_sizes() {
    for (name, states, shortest) in [
        ("chimes", 38, 10),
        ("figure-one", 5, 1),
        ("ice-cave", 62, 9),
        ("key-and-door", 18, 7),
        ("labyrinth", 1422, 552),
        ("office", 403, 29),
        ("rover", 32, 9),
        ("three-keys", 411, 43),
        ("two-crates", 1157, 17),
    ] {
        let dfa = built_in::world(name).unwrap().true_automaton(100_000).unwrap();
        assert_eq!((dfa.len(), dfa.shortest_accepted().unwrap().len()), (states, shortest), "{name}");
    }
}
