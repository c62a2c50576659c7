//! The generators keep their promises.

use automaze::world::generate::{MazeError, errand_world, maze, random_world};
use automaze::world::{Scene, Tile, World};

#[test]
fn a_maze_has_the_size_asked_for_and_its_solution_takes_every_key() {
    for (width, height, seed) in (3..14).flat_map(|width| (3..14).map(move |height| (width, height, width * height))) {
        let most = match maze(width, height, 99, seed as u64) {
            Err(MazeError::TooManyKeys { most }) => most,
            other => {
                assert!(other == Err(MazeError::TooSmall) && width.max(height) < 5);
                continue;
            }
        };
        for keys in [0, most / 2, most.saturating_sub(1), most] {
            let world = World::parse(&maze(width, height, keys, seed as u64).unwrap()).unwrap();
            assert_eq!((world.width(), world.height()), (width, height));
            let solution = world.true_automaton(10_000).unwrap().shortest_accepted().unwrap();
            assert_eq!(world.keys(&world.walk(&solution)).count(), keys, "{}", world.source().text);
        }
    }
    assert_eq!(maze(1025, 9, 0, 1), Err(MazeError::TooLarge));
    assert_ne!(maze(21, 21, 2, 1), maze(21, 21, 2, 2));
}

#[test]
fn random_worlds_are_solvable_in_range_and_varied() {
    let mut all = String::new();
    for seed in 0..100 {
        let source = random_world(seed);
        let truth = World::parse(&source).unwrap().true_automaton(100_000).unwrap();
        assert!((20..=2_000).contains(&truth.len()) && truth.shortest_accepted().is_some());
        assert_eq!(Scene::parse(&source).unwrap().0.to_string(), source.text);
        all += &source.text;
    }
    let parts = "Key Door Switch Gate Portal Marks Actions CratesPlaced Not Any thin_walls wrap Forward Wait Fail ends_on_accept";
    assert!(parts.split(' ').all(|part| all.contains(part)));
    assert_eq!(random_world(7), random_world(7));
}

#[test]
fn an_errand_passes_four_far_marks_in_order() {
    for seed in 0..10 {
        let world = World::parse(&errand_world(seed)).unwrap();
        let solution = world.true_automaton(100_000).unwrap().shortest_accepted().unwrap();
        let cells = (0..=solution.len()).map(|length| world.walk(&solution[..length]).cell());
        let mut letters = cells.map(|cell| world.letter(cell));
        assert!("abcd".chars().all(|mark| letters.any(|letter| letter == mark)));
        assert!(solution.len() >= 18 && world.cells().any(|cell| *world.tile(cell) == Tile::Lava));
    }
}
