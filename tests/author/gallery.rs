//! The built-in scenes.

use std::collections::BTreeSet;
use std::path::Path;

use automaze::author::check::Analysis;
use automaze::author::testing::{Settings, Status, find_scenes, test_all};
use automaze::automaton::{Alphabet, Dfa, StateId, Symbol};
use automaze::world::{Expect, Scene, World, built_in};

#[path = "../../examples/gallery/page.rs"]
mod page;

#[test]
fn every_scene_meets_its_expect_and_is_learned() {
    let scenes: Vec<String> = built_in::all().iter().map(|scene| scene.name.to_owned()).collect();
    for result in test_all(&scenes, &Settings { seeds: 2, ..Settings::default() }, |_| {}) {
        assert_eq!((result.status, result.runs.len()), (Status::Passed, 2), "{result:#?}");
    }
}

#[test]
fn the_built_in_scenes_are_the_folders() {
    let mut files = find_scenes(&[Path::new(env!("CARGO_MANIFEST_DIR")).join("scenes")]).unwrap();
    files.retain(|file| !Path::new(file).parent().unwrap().ends_with("ladder"));
    let stems: BTreeSet<_> = files.iter().map(|file| Path::new(file).file_stem().unwrap().to_str().unwrap()).collect();
    assert_eq!(stems, built_in::all().iter().map(|scene| scene.name).collect());
}

#[test]
fn each_says_what_it_teaches_states_its_figures_and_has_no_warning() {
    for world in built_in::all().iter().map(|scene| scene.world()) {
        let Expect { states, shortest, .. } = world.expect();
        assert!(states.is_some() && shortest.is_some() && !world.about().is_empty(), "{}", world.name());
        assert_eq!(Analysis::of_world(&world, World::DEFAULT_MAX_STATES).unwrap().warnings, []);
    }
}

#[test]
fn together_they_use_the_whole_format() {
    let worlds: Vec<World> = built_in::all().iter().map(|scene| scene.world()).collect();
    let mut used = String::new();
    for world in &worlds {
        let scene = world.scene();
        let tiles: BTreeSet<String> =
            world.cells().map(|cell| format!("{:?}", scene.tile_of(world.letter(cell)))).collect();
        let fields: Vec<_> = world.spans().fields.keys().chain(world.spans().expect.keys()).collect();
        let rules: Vec<_> = scene.rules.values().collect();
        used += &format!("{tiles:?} {fields:?} {:?} {:?} {rules:?}", scene.accept, scene.actions);
    }
    let used: BTreeSet<&str> = used.split(|letter: char| !letter.is_alphabetic() && letter != '_').collect();
    let names = "Floor Wall Start Goal Target Lava Ice OneWay Key Door Switch Gate Portal Mark Crate OnGoal Alive Holds On Rule \
                 CratesPlaced Not All Any Thing Marks Actions ActionsAndMarks Up Right Down Left Forward TurnLeft TurnRight Wait";
    // Every scene of the gallery has a solution.
    let expectations = Expect::FIELDS.into_iter().filter(|&field| field != "solvable");
    for name in names.split_whitespace().chain(Scene::FIELDS).chain(expectations) {
        assert!(used.contains(name), "no scene uses {name}");
    }
    assert!(worlds.len() >= 16 && worlds.iter().any(|world| world.expect().states > Some(10_000)));
}

#[test]
fn the_classic_languages_are_what_they_are_named() {
    let truth = |name| built_in::world(name).unwrap().true_automaton(1_000).unwrap();
    let table = [1, 2, 2, 3, 1, 3, 1, 0].map(StateId).to_vec();
    assert_eq!(truth("merge-order"), Dfa::new(Alphabet::of_size(2).unwrap(), table, vec![false, true, false, true]));

    let dfas = ["tomita-3", "tomita-4", "tomita-5", "tomita-6", "tomita-7"].map(truth);
    // A leading 1 marks the word's length.
    for bits in 1..2048_u16 {
        let word: Vec<Symbol> = (0..bits.ilog2()).map(|place| Symbol(bits >> place & 1)).collect();
        let runs: Vec<(u16, usize)> = word.chunk_by(|a, b| a == b).map(|run| (run[0].0, run.len())).collect();
        let [zeros, ones] = [0, 1].map(|digit| word.iter().filter(|symbol| symbol.0 == digit).count());
        let mut odd_runs = runs.iter().filter(|run| run.1 % 2 == 1).map(|run| run.0);
        let wanted = [
            !(odd_runs.any(|digit| digit == 1) && odd_runs.any(|digit| digit == 0)),
            !runs.iter().any(|&(digit, length)| digit == 0 && length >= 3),
            zeros % 2 == 0 && ones % 2 == 0,
            zeros % 3 == ones % 3,
            runs.len() + runs.first().map_or(0, |run| usize::from(run.0)) <= 4,
        ];
        assert_eq!(dfas.each_ref().map(|dfa| dfa.accepts(&word)), wanted, "{word:?}");
    }
}

#[test]
fn the_page_is_current() {
    assert_eq!(crate::project_file(page::PAGE), page::page(), "run `cargo run --example gallery`");
}
