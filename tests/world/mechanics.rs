//! Things, counters and effects: each part, and the order in which they act.

use automaze::author::editing::Brush;
use automaze::files::Source;
use automaze::world::{Cell, Direction, Mover, Place, Scene, State, Tile, World, built_in};

use crate::world;

const WAITS: &str = "actions: { 'U': Up, 'R': Right, 'D': Down, 'L': Left, 'w': Wait }";

fn after(world: &World, word: &str) -> State {
    world.walk(&world.alphabet().parse(word).unwrap())
}

/// The map after `word`, with `/` between rows: the agent over things over crates over tiles. `!` if it is over.
fn picture(world: &World, word: &str) -> String {
    let state = after(world, word);
    let letter = |cell: Cell| match world.things_at(&state, cell).last() {
        _ if cell == state.cell() => ['@', '!'][usize::from(state.is_over())],
        Some(thing) => thing.letter,
        None if world.has_crate(&state, cell) => '$',
        None if *world.tile(cell) == Tile::Floor => '.',
        None => world.letter(cell),
    };
    let row = |y| (0..world.width()).map(|x| letter(Cell::new(x, y))).collect::<String>();
    (0..world.height()).map(row).collect::<Vec<_>>().join("/")
}

/// Each case is a word and the picture after it.
#[track_caller]
fn plays(rows: &str, rest: &str, cases: &[(&str, &str)]) {
    let world = world(rows, &if rest.contains("actions:") { rest.to_owned() } else { format!("{WAITS}, {rest}") });
    for &(word, wanted) in cases {
        assert_eq!(picture(&world, word), wanted, "after {word:?}");
    }
    assert_eq!(&Scene::parse(&Source::new("", world.scene().to_string())).unwrap().0, world.scene());
    crate::simulation::check_walks(&world, true);
}

fn values(world: &World, word: &str) -> Vec<u32> {
    world.counters(&after(world, word)).map(|counter| counter.value).collect()
}

#[test]
fn counters_stay_within_their_bounds_or_wrap() {
    let world = world(
        "@",
        r#"counters: { "a": (max: 3, start: 1), "b": (max: 2, wraps: true) },
        actions: { '+': [Add("a", 2), Add("b", 2)], '-': [Sub("a", 2), Sub("b", 1)], '=': Set("b", "a") }"#,
    );
    assert_eq!(["", "++", "-", "--=", "+="].map(|word| values(&world, word)), [[1, 0], [3, 1], [0, 2], [0, 0], [3, 0]]);
}

#[test]
fn a_counter_ticks_after_every_action_but_the_one_that_sets_it() {
    let rest =
        r#"counters: { "t": (max: 5, per_tick: -1) }, actions: { 's': Set("t", 3), 'a': Add("t", 3), 'w': Wait }"#;
    let world = world("@", rest);
    assert_eq!(["s", "sw", "swww", "a", "sa"].map(|word| values(&world, word)[0]), [3, 2, 0, 2, 4]);
}

#[test]
fn a_patrol_waits_while_it_is_blocked_and_meeting_counts_whoever_moves() {
    let guard = r#"legend: { 'g': Thing(name: "guard", on_tick: Patrol("R.L"), on_enter: End) }"#;
    plays("@g.", guard, &[("w", "@.g"), ("ww", "@.g"), ("www", "@g."), ("R", ".!."), ("wRw", ".!.")]);
    let solid = r#"legend: { 'g': Thing(name: "guard", blocks: true, on_tick: Patrol("LR")) }"#;
    plays("@g/..", solid, &[("www", "@g/.."), ("R", "@g/.."), ("wD", "g./@."), ("wDw", ".g/@.")]);
}

#[test]
fn things_chase_flee_bounce_and_teleport() {
    let mover = |effects: &str| format!("legend: {{ 'x': Mark, 'g': Thing(name: \"g\", on_tick: {effects}) }}");
    plays("@../.#./..g", &mover("Move(It, Towards(Agent))"), &[("w", "@../.#./.g."), ("www", "@../g#./...")]);
    plays("@g./...", &mover("Move(It, AwayFrom(Agent))"), &[("w", "@.g/..."), ("www", "@../..g")]);
    let bounce = mover("[If(Blocked(Forward), Turn(It, Back)), Move(It, Forward)]");
    plays("@#g.", &bounce, &[("w", "@#.g"), ("ww", "@#g."), ("www", "@#.g")]);
    plays("x@gx/.x..", &mover("Teleport(It, 'x')"), &[("w", "x@.g/.x.."), ("ww", "x@.x/.g.."), ("www", "g@.x/.x..")]);
    plays("@./g.", &mover("Move(It, Onward)"), &[("R", ".@/.g"), ("Rw", ".@/.g"), ("RL", "@./g.")]);
}

#[test]
fn a_guard_sees_along_a_line_until_something_is_in_the_way() {
    let guard = r#"legend: { 'g': Thing(name: "guard", facing: Left, on_tick: If(Sees(Agent), End)) }"#;
    plays("....g/@....", guard, &[("U", "!...g/.....")]);
    plays("..$.g/@....", guard, &[("U", "@.$.g/....."), ("RRRU", "..$!g/.....")]);
}

#[test]
fn standing_carries_once_and_entering_carries_on_but_never_for_ever() {
    let belts = |trigger: &str| {
        format!(
            r#"legend: {{ 'e': Thing(name: "belt", facing: Right, {trigger}: Move(Agent, Along)),
            'l': Thing(name: "lever", on_enter: Turn("belt", Back)) }}, wrap: true"#
        )
    };
    plays("l@eee.#", &belts("on_stand"), &[("R", "l.e@e.#"), ("Rw", "l.ee@.#"), ("LRR", "l@eee.#")]);
    plays("@eee.", &belts("on_enter"), &[("R", ".eee@")]);
    plays("@../eee", &belts("on_enter"), &[("D", ".../@ee")]);
}

#[test]
fn pads_do_not_send_the_agent_straight_back() {
    let pads = r#"legend: { 'p': Thing(name: "pad", on_enter: Teleport(Agent, "pad")), 'h': Thing(name: "h", on_enter: Teleport(Agent, '@')) }"#;
    plays("@p#ph", pads, &[("R", ".p#@h"), ("RR", "@p#ph")]);
}

#[test]
fn things_are_pushed_kicked_and_fill_pits() {
    let legend = r#"legend: {
        'O': Thing(name: "boulder", pushable: true),
        'b': Thing(name: "ball", blocks: true, on_bump: Slide(It, Onward)),
        'o': Thing(name: "pit", on_enter: End, on_tick: If(Here('O'), [Remove(Here('O')), Remove(It)])),
    }"#;
    plays("@Oo.", legend, &[("R", ".@.."), ("RRR", "...@")]);
    plays("@OO.", legend, &[("R", "@OO.")]);
    plays("@$O.", legend, &[("R", "@$O.")]);
    plays("@b..#.", legend, &[("R", "@..b#.")]);
    plays("@_b_", legend, &[("R", ".@b_")]);
    plays("@b./...", &format!("{legend}, wrap: true"), &[("R", "@.b/...")]);
}

#[test]
fn crates_can_be_moved_and_removed() {
    let rest = r#"legend: { 'e': Mark, 'o': Mark }, accept: CratesPlaced,
        on_tick: [Each(At("crate", 'e'), Move(It, Right)), Remove(At("crate", 'o'))]"#;
    plays("@$eeo", rest, &[("R", ".@e$o"), ("Rw", ".@eeo")]);
    let world = world("@$eeo", rest);
    assert!(!world.accepts(&after(&world, "R")) && world.accepts(&after(&world, "RU")));
}

#[test]
fn things_change_appear_and_come_back() {
    let crumbles =
        r#"legend: { 'u': Thing(name: "bridge", on_leave: Become(It, 'o')), 'o': Thing(name: "pit", on_enter: End) }"#;
    plays("@u.", crumbles, &[("RR", ".o@"), ("RRL", ".!.")]);
    let bombs = r#"actions: { 'R': Right, 'L': Left, 'b': Create('b', Agent), 'x': [Remove(Within(1, "coin")), Remove('b')], 'r': Restore('c') },
        legend: { 'b': Thing(name: "bomb", spare: 2), 'c': Thing(name: "coin") }"#;
    plays("@..cc", bombs, &[("bbRbRbL", "b@.cc"), ("bRbRx", "..@.c"), ("RRxr", "..@cc"), ("bRbxRbL", ".@bcc")]);
    let lamps = r#"legend: { 'a': Thing(name: "lamp"), 'A': Thing(name: "lamp") },
        actions: { 'R': Right, 'u': Each(Beside("lamp"), If(Here('a'), Become(It, 'A'), Become(It, 'a'))) }"#;
    plays("a@Aa", lamps, &[("u", "A@aa"), ("uu", "a@Aa")]);
    let shot = r#"legend: { 'a': Thing(name: "idle", blocks: true, on_bump: [Become(It, 'A'), Face(It, Onward)]),
        'A': Thing(name: "flying", on_tick: Move(It, Forward)) }"#;
    plays("..a@", shot, &[("L", ".A.@"), ("Lw", "A..@")]);
}

#[test]
fn things_lie_on_any_letter() {
    let rest = r#"legend: { 'a': Thing(name: "apple", portable: true, on: '@'), 'b': Thing(name: "box", on: 'm'), 'm': Mark },
        actions: { 'R': Right, 'p': PickUp, 'd': Drop }, rules: { "r": Marks("m") }, accept: All([Rule("r"), At('a', 'b')])"#;
    let world = world("ab", rest);
    assert!(world.accepts(&after(&world, "pRd")) && !world.accepts(&after(&world, "pR")));
}

#[test]
fn things_of_one_letter_are_alike_but_keep_their_ids() {
    let rest = r#"legend: { 'a': Thing(name: "apple", portable: true) }, actions: { 'L': Left, 'R': Right, 'p': PickUp, 'd': Drop }"#;
    let world = world("a@a.", rest);
    let places = |word| world.things(&after(&world, word)).map(|thing| thing.place).collect::<Vec<_>>();
    assert_eq!(places("LpRRRd"), [Place::At(Cell::new(3, 0)), Place::At(Cell::new(2, 0))]);
    assert_eq!(places("Rp"), [Place::At(Cell::new(0, 0)), Place::Carried]);
    // The agent's four cells, times six pairs of cells and four cells with one in hand.
    assert_eq!(world.explore(100).unwrap().automaton().len(), 4 * (6 + 4));
}

#[test]
fn a_history_can_have_actions_and_marks() {
    let rest = r#"legend: { 'm': Mark }, actions: { 'R': Right, 'k': Wait }, rules: { "r": ActionsAndMarks("kRmk") }, accept: Rule("r")"#;
    let world = world("@m", rest);
    assert_eq!(world.true_automaton(100).unwrap().shortest_accepted(), Some(world.alphabet().parse("kRk").unwrap()));
}

#[test]
fn an_end_condition_rejects_the_word_that_meets_it() {
    let rest = r#"counters: { "fuel": (max: 3, start: 3, per_tick: -1) }, ends_when: Is("fuel", 0)"#;
    let world = world("@.G", rest);
    assert!(
        world.accepts(&after(&world, "RR")) && after(&world, "LRR").is_over() && !world.accepts(&after(&world, "LRR"))
    );
}

#[test]
fn a_motion_has_every_leg_in_order() {
    let world = built_in::world("conveyor").unwrap();
    let (_, motion) = world.trace(&after(&world, "RRD"), world.alphabet().symbol("R").unwrap());
    let legs: Vec<_> = motion.legs.iter().map(|leg| (leg.mover, leg.to, leg.direction)).collect();
    let leg = |x, y, direction| (Mover::Agent, Cell::new(x, y), Some(direction));
    assert_eq!(legs, [leg(5, 2, Direction::Right), leg(5, 3, Direction::Down)]);
}

#[test]
fn the_palettes_things_are_whole() {
    for (hint, Brush { tile, .. }) in Brush::things().into_iter().chain(Brush::counting("odd \" name")) {
        assert_ne!(tile, Tile::Floor, "{hint}");
        world("@x...", &format!(r#"legend: {{ 'x': {tile:?} }}, counters: {{ "odd \" name": (max: 1) }}"#));
    }
}
