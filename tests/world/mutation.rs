//! No damaged file makes a reader panic, and whatever is read can be run.

use automaze::author::check::Analysis;
use automaze::automaton::seeded_rng;
use automaze::files::{InputError, NamedFile, Source};
use automaze::world::{Cell, Scene, World, built_in, import};
use rand::RngExt;

use crate::common::mutation::survives;
use crate::common::png;
use crate::import::{COLLECTION, TERRAIN};

fn examine(world: &World) {
    Analysis::of_world(world, 300).ok();
    world.view_name(&world.start());
    assert_eq!(&Scene::parse(&Source::new("copy", world.scene().to_string())).unwrap().0, world.scene());
}

/// What an importer writes is always a sound scene.
fn examine_imported(scene: Result<Source, InputError>) -> Result<(), InputError> {
    scene.map(|scene| examine(&World::parse(&scene).unwrap()))
}

#[test]
fn damaged_scenes() {
    #[rustfmt::skip]
    let pieces = ["@", "#", "$", "*", "//", "/*", "r#\"", "\\u{e9}", "\\xc3", "Not(", "Some(", "..", "/* é */", "()", "It"];
    let texts: Vec<&str> = built_in::all().iter().map(|scene| scene.text).filter(|text| text.len() < 2_000).collect();
    survives(&texts, &pieces, 6_000, "mutant", |source| World::parse(source).map(|world| examine(&world)));
}

#[test]
fn damaged_sokoban_collections() {
    let pieces = ["@", "#", "$", "*", "+", ".", "3", "2(", ";", "Comment:", "\n\n"];
    survives(&[COLLECTION], &pieces, 3_000, "mutant", |source| examine_imported(import::sokoban(source, 2)));
}

#[test]
fn damaged_moving_ai_maps() {
    let read = |source: &Source| examine_imported(import::moving_ai(source, Cell::new(0, 0), Cell::new(3, 2)));
    survives(&[TERRAIN], &["@", ".", "T", "map\n", "width "], 3_000, "mutant", read);
}

#[test]
fn damaged_pictures() {
    let (world, rng) = (crate::world("@G", r#"looks: { 'G': (name: "home", picture: "a.png") }"#), &mut seeded_rng(1));
    let refusals = (0..2_000).filter_map(|_| {
        let mut bytes = png(9);
        let at = rng.random_range(0..bytes.len());
        bytes.splice(at..(at + rng.random_range(0..5)).min(bytes.len()), [rng.random()]);
        world.clone().with_pictures_among(&[NamedFile { name: "a.png".to_owned(), bytes }]).err()
    });
    assert!(refusals.filter(|refusal| refusal.to_string().contains("the picture \"a.png\" is")).count() > 1_900);
}
