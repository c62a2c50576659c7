//! No damaged file makes a reader panic, and whatever is read can be run.

use automaze::automaton::{SeededRng, seeded_rng};
use automaze::files::{InputError, Source};
use automaze::world::{Cell, World, built_in, import};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::import::{COLLECTION, TERRAIN};

const PIECES: [&str; 36] = [
    "\"",
    "'",
    "\\",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ",",
    ":",
    "\n",
    "\r",
    "\t",
    " ",
    "é",
    "“",
    "\u{feff}",
    "@",
    "#",
    "$",
    "*",
    "//",
    "/*",
    "r#\"",
    "\\u{e9}",
    "\\xc3",
    "0",
    "99999999999999999999",
    "-",
    "|",
    "Not(",
    "Some(",
    "..",
    "/* é */",
    "()",
];

fn mutate(text: &str, rng: &mut SeededRng) -> Source {
    let mut text = text.to_owned();
    for _ in 0..rng.random_range(1..4) {
        let mut span = || {
            let start = text.floor_char_boundary(rng.random_range(0..=text.len()));
            start..text.floor_char_boundary(start + [0, 0, 1, 1, 4, 30][rng.random_range(0..6)])
        };
        let (place, copied) = (span(), text[span()].to_owned());
        text.replace_range(place, if rng.random() { PIECES.choose(rng).unwrap() } else { &copied });
    }
    Source::new("mutant", text)
}

/// Some of the mutants must be read, and some refused, or this tries too little.
fn survives(texts: &[&str], rounds: usize, read: impl Fn(&Source) -> Result<World, InputError>) {
    let mut rng = seeded_rng(1);
    let mut refused = 0;
    for _ in 0..rounds {
        match read(&mutate(texts.choose(&mut rng).unwrap(), &mut rng)) {
            Ok(world) => drop(world.true_automaton(300)),
            Err(error) => {
                assert!(error.to_string().contains("mutant"), "{error}");
                refused += 1;
            }
        }
    }
    assert!((rounds / 50..rounds - rounds / 50).contains(&refused), "{refused} of {rounds} were refused");
}

#[test]
fn damaged_scenes() {
    let texts: Vec<&str> = built_in::all().iter().map(|scene| scene.text).filter(|text| text.len() < 2_000).collect();
    survives(&texts, 6_000, World::parse);
}

#[test]
fn damaged_sokoban_collections() {
    survives(&[COLLECTION], 3_000, |source| import::sokoban(source, 2).map(|scene| World::parse(&scene).unwrap()));
}

#[test]
fn damaged_moving_ai_maps() {
    let read = |source: &Source| import::moving_ai(source, Cell::new(0, 0), Cell::new(3, 2));
    survives(&[TERRAIN], 3_000, |source| read(source).map(|scene| World::parse(&scene).unwrap()));
}
