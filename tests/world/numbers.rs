//! A sight as a row of numbers.

use std::collections::HashMap;

use automaze::automaton::{random_word, seeded_rng};
use automaze::world::{Numbering, World, built_in, generate};

use super::world;

pub fn check(world: &World) {
    let (numbering, mut rng, mut row) = (Numbering::new(world), seeded_rng(1), Vec::new());
    let (mut sights, mut rows) = (HashMap::new(), HashMap::new());
    for _ in 0..20 {
        let mut state = world.start();
        for action in random_word(world.alphabet(), 80, &mut rng) {
            world.advance(&mut state, action);
            let sight = world.observe(&state);
            numbering.write(&sight, &mut row);
            assert_eq!(row.len(), numbering.columns().len());
            for (number, (name, size)) in row.iter().zip(numbering.columns()) {
                assert!(number < size, "{name} is {number} in {}", world.source().text);
            }
            assert_eq!(sights.entry(row.clone()).or_insert_with(|| sight.clone()), &sight, "{}", world.source().text);
            assert_eq!(rows.entry(sight).or_insert_with(|| row.clone()), &row);
        }
    }
}

#[test]
fn rows_fit_their_columns_and_are_equal_exactly_when_sights_are() {
    let sources = built_in::all().iter().map(|scene| scene.source()).chain((0..60).map(generate::random_world));
    for mut source in sources {
        check(&World::parse(&source).unwrap());
        if !source.text.contains("sight:") {
            source.text = source.text.replacen("map:", "sight: Around(2), map:", 1);
            check(&World::parse(&source).unwrap());
        }
    }
}

#[test]
fn a_map_that_wraps_shows_one_thing_several_times() {
    let legend = "legend: { 'b': Thing(name: \"ball\", blocks: true, pushable: true) }";
    check(&world("@$./.bG", &format!("wrap: true, sight: Around(4), {legend}")));
}
