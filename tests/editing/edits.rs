use automaze::author::editing::{Brush, Edit, EditError};
use automaze::automaton::seeded_rng;
use automaze::files::Source;
use automaze::world::scene::Vision;
use automaze::world::{Cell, Direction, Ground, Scene, Tile, World};
use rand::RngExt;

const ROOM: &str = r#####"// My room.
Scene(
	name: "Room", /* a, b */
	map: [
		"####", // top
		"#@G#", // the way
		r"####" // bottom
	] // no comma
)
"#####;

const ONE_LINE: &str =
    r##"Scene(name:"é",map:["@.é","G","."/* , */,],legend:{'é':Mark,'#':Floor},wrap:true,expect:())"##;

const THIN: &str = "(\r\n  name: \"Thin\",\r\n  legend: { // mine\r\n  },\r\n  thin_walls: true,\r\n  map: [\"+----\", // north\r\n    \"|@ .|\",\r\n    \"| \",\r\n    \"|. G\",\r\n  ],\r\n  expect: (accepts: [\"DR\" /* short */ , \"RD\"], shortest: 2),\r\n)";

fn scene(text: &str) -> Scene {
    Scene::parse(&Source::new("test", text)).unwrap_or_else(|error| panic!("{error}\n{text}")).0
}

fn world(text: &str) -> World {
    World::parse(&Source::new("test", text)).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn paint(x: usize, y: usize, tile: Tile) -> Edit {
    Edit::Paint(vec![Cell::new(x, y)], Brush::of(tile))
}

fn after(text: &str, edits: impl IntoIterator<Item = Edit>) -> String {
    edits.into_iter().fold(text.to_owned(), |text, edit| edit.apply(&text).unwrap())
}

#[test]
fn edits_touch_only_what_they_must() {
    let edited = after(
        ROOM,
        [
            Edit::Resize { side: Direction::Down, by: 1 },
            Edit::Resize { side: Direction::Right, by: 2 },
            paint(1, 2, Tile::Key("iron".into())),
            paint(3, 3, Tile::Door("iron".into())),
            Edit::ExpectWord { word: "R".into(), accepted: false },
            Edit::ExpectWord { word: "R".into(), accepted: true },
            Edit::ExpectWord { word: "R".into(), accepted: true },
            Edit::ExpectCounts { states: 9, shortest: None },
        ],
    );
    let expected = r#######"// My room.
Scene(
	name: "Room", /* a, b */
	map: [
		"######", // top
		"#@G..#", // the way
		"#i...#",
		r"###I##" // bottom
	], // no comma
	legend: { 'i': Key("iron"), 'I': Door("iron") },
	expect: (rejects: [], accepts: ["R"], states: 9, solvable: false)
)
"#######;
    assert_eq!(edited, expected);
}

#[test]
fn the_start_moves_keeps_its_ground_and_is_never_lost() {
    let start = Tile::Start(Ground::Floor);
    let on_goal = after(ROOM, [paint(2, 1, start.clone()), paint(2, 1, Tile::Wall)]);
    assert_eq!(scene(&on_goal).map[1], "#.!#");
    assert!(world(&on_goal).accepts(&world(&on_goal).start()));
    assert_eq!(scene(&after(&on_goal, [paint(1, 1, start)])).map, scene(ROOM).map);
    assert_eq!(Edit::Resize { side: Direction::Left, by: -1 }.apply(ROOM), Err(EditError::RemovesStart));
}

#[test]
fn a_thing_brings_the_counter_or_the_actions_that_it_needs() {
    let [(_, coin), (_, lock), _] = Brush::counting("coin");
    let put = |x, brush: &Brush| Edit::Paint(vec![Cell::new(x, 0)], brush.clone());
    let accepts =
        |text: &str, word| world(text).accepts(&world(text).walk(&world(text).alphabet().parse(word).unwrap()));
    let hall = r#"Scene(name: "Hall", map: [".@.G"])"#;
    let locked = after(hall, [put(2, &lock), put(0, &coin), put(1, &coin)]);
    assert!(accepts(&locked, "LRRR") && !accepts(&locked, "RRRR"), "{locked}");

    let ball = &Brush::things()[0].1;
    for (text, names) in [(hall.to_owned(), "URDLpd"), (hall.replace("])", "], actions: { 'p': Left })"), "pda")] {
        let edited = world(&after(&text, [put(0, ball), put(2, ball)]));
        assert_eq!(edited.scene().actions.keys().collect::<String>(), names);
    }
}

#[test]
fn impossible_edits_are_refused() {
    for by in [-3, 1022, isize::MAX, isize::MIN] {
        assert_eq!(Edit::Resize { side: Direction::Up, by }.apply(ROOM), Err(EditError::Size));
    }
    assert_eq!(paint(0, 0, Tile::Ice).apply("Scene(name: "), Err(EditError::Unreadable));
    assert_eq!(after(ROOM, [paint(4, 0, Tile::Ice)]), ROOM);
}

#[test]
fn making_room_for_thin_walls_keeps_the_language() {
    for name in ["key-and-door", "ice-cave", "rover", "figure-one", "two-crates"] {
        let text = automaze::world::built_in::source(name).unwrap().text;
        let wall = |present| Edit::ThinWall { cell: Cell::new(0, 0), side: Direction::Right, present };
        let walled = after(&text, [wall(true)]);
        assert!(world(&walled).has_thin_wall(Cell::new(1, 0), Direction::Left));
        assert_eq!(world(&after(&walled, [wall(false)])).true_automaton(99_999), world(&text).true_automaton(99_999));
    }
}

#[test]
fn any_run_of_edits_keeps_the_comments_and_does_what_it_says() {
    let comments = [
        "// My room.",
        "/* a, b */",
        "// top",
        "// the way",
        "// bottom",
        "/* , */",
        "// mine",
        "// north",
        "/* short */",
    ];
    let mut brushes: Vec<Brush> = Brush::plain().chain(Brush::named("\"é\\")).chain(Brush::named("Gold")).collect();
    brushes.retain(|brush| !matches!(brush.tile, Tile::Portal(_) | Tile::Gate(_) | Tile::Door(_)));
    brushes.extend(Brush::things().into_iter().chain(Brush::counting("Gold")).map(|(_, brush)| brush));
    for seed in 0..90 {
        let (mut rng, original) = (seeded_rng(seed), [ROOM, ONE_LINE, THIN][seed as usize % 3]);
        let mut text = original.to_owned();
        for _ in 0..25 {
            let before = world(&text);
            let cell = Cell::new(rng.random_range(0..before.width()), rng.random_range(0..before.height()));
            let side = Direction::ALL[rng.random_range(0..4)];
            let edit = match rng.random_range(0..13) {
                0..5 => Edit::Paint(vec![cell], brushes[rng.random_range(0..brushes.len())].clone()),
                5..7 => Edit::ThinWall { cell, side, present: rng.random() },
                7..10 => Edit::Resize { side, by: rng.random_range(-2..=2_i32) as isize },
                10 => {
                    Edit::ExpectWord { word: ["", "DR", "RD"][rng.random_range(0..3)].into(), accepted: rng.random() }
                }
                11 => Edit::Sight([Vision::All, Vision::Around(1), Vision::Ahead(4)][rng.random_range(0..3)]),
                _ => Edit::ExpectCounts { states: 5, shortest: rng.random_bool(0.5).then_some(3) },
            };
            let Ok(edited) = edit.apply(&text) else { continue };
            assert_done(&edit, &before, &world(&edited));
            assert!(comments.iter().all(|comment| edited.contains(comment) == original.contains(comment)), "{edited}");
            text = edited;
        }
    }
}

fn assert_done(edit: &Edit, before: &World, after: &World) {
    let expect = after.expect();
    let context = format!("{edit:?}\n{}\n{}", before.source().text, after.source().text);
    let unchanged = |cell: Cell| before.tile(cell) == after.tile(cell);
    let done = match edit {
        Edit::Paint(cells, brush) => {
            let is_set_down =
                matches!(brush.tile, Tile::Start(_) | Tile::Crate(_)) || before.start().cell() == cells[0];
            (is_set_down
                || *after.tile(cells[0]) == brush.tile
                || after.scene().tile_of(after.letter(cells[0])) == Some(&brush.tile))
                && after.cells().all(|cell| cell == cells[0] || unchanged(cell))
        }
        &Edit::ThinWall { cell, side, present } => {
            after.has_thin_wall(cell, side) == present && after.cells().all(unchanged)
        }
        Edit::Resize { side, by } => {
            let grown =
                (after.width() as isize - before.width() as isize, after.height() as isize - before.height() as isize);
            grown == (side.offset().0.abs() * by, side.offset().1.abs() * by)
        }
        Edit::ExpectWord { word, accepted } => {
            expect.accepts.contains(word) == *accepted && expect.rejects.contains(word) != *accepted
        }
        &Edit::ExpectCounts { states, shortest } => (expect.states, expect.shortest) == (Some(states), shortest),
        &Edit::Sight(vision) => after.scene().sight == vision,
        Edit::UpdateExpect { .. } => unreachable!("it comes from an analysis, and is tested with that"),
    };
    assert!(done, "{context}");
}
