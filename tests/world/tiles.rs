//! What each tile, condition, rule and field does.

use automaze::world::{Cell, Direction, Motion, State, Tile, World};

use crate::world;

fn after(world: &World, word: &str) -> State {
    world.walk(&world.alphabet().parse(word).unwrap())
}

fn at(world: &World, word: &str) -> (usize, usize) {
    let Cell { x, y } = after(world, word).cell();
    (x, y)
}

/// Asks both the simulation and the true automaton.
fn accepts(world: &World, word: &str) -> bool {
    let accepted = world.accepts(&after(world, word));
    assert_eq!(world.true_automaton(10_000).unwrap().accepts(&world.alphabet().parse(word).unwrap()), accepted);
    accepted
}

fn crates(world: &World, word: &str) -> Vec<usize> {
    world.crates(&after(world, word)).map(|cell| cell.x).collect()
}

fn motion(world: &World, action: &str) -> Motion {
    world.trace(&world.start(), world.alphabet().symbol(action).unwrap()).1
}

#[test]
fn walls_edges_and_short_rows_block() {
    let world = world("@ .#./.", "");
    assert_eq!(
        [at(&world, "RRRR"), at(&world, "UL"), at(&world, "DR"), at(&world, "RD")],
        [(2, 0), (0, 0), (0, 1), (1, 0)]
    );
    assert_eq!((world.width(), world.height(), world.tile(Cell::new(3, 1))), (5, 2, &Tile::Wall));
}

#[test]
fn the_legend_overrides_the_default_but_not_the_end_of_a_row() {
    let world = world("@#/.", "legend: { '#': Goal }");
    assert!(accepts(&world, "R"));
    assert_eq!(at(&world, "DR"), (0, 1));
}

#[test]
fn starting_on_a_tile_is_not_entering_it_and_nor_is_staying() {
    let rest = r#"legend: { 'm': Start(Mark) }, rules: { "once": Marks("m") }, accept: Rule("once")"#;
    let world = world("m.", rest);
    assert_eq!(["", "L", "RL", "RLL", "RLRL"].map(|word| accepts(&world, word)), [false, false, true, true, false]);
    assert!(accepts(&crate::world("s", "legend: { 's': Start(Goal) }"), ""));
    assert_eq!(at(&crate::world("s..", "legend: { 's': Start(Ice) }"), "R"), (1, 0));
}

#[test]
fn lava_ends_the_episode_for_good() {
    let world = world("~@G", "accept: Alive");
    assert!(after(&world, "L").is_over() && motion(&world, "L").died);
    assert_eq!(["", "L", "LR", "LRR"].map(|word| accepts(&world, word)), [true, false, false, false]);
}

#[test]
fn ice_carries_on_until_other_ground_a_block_or_a_full_circle() {
    assert_eq!(at(&world("@__..", ""), "R"), (3, 0));
    assert_eq!(motion(&world("@__..", ""), "R").path.len(), 3);
    let blocked = after(&world("@__#", "bump: Fail"), "R");
    assert_eq!((blocked.cell().x, blocked.is_over()), (2, false));
    assert!(after(&world("@_~", ""), "R").is_over());
    let ring = world("_s__", "wrap: true, legend: { 's': Start(Ice) }");
    assert_eq!((at(&ring, "R"), motion(&ring, "R").path.len()), ((1, 0), 4));
    let rest = r#"wrap: true, legend: { 'm': Start(Mark) }, rules: { "r": Marks("m") }, accept: Rule("r")"#;
    assert!(accepts(&world("m__", rest), "R"));
}

#[test]
fn a_one_way_tile_is_entered_one_way_and_left_any() {
    let world = world("@>./...", "");
    assert_eq!(["R", "RL", "RD", "RRL", "DRU"].map(|word| at(&world, word)), [(1, 0), (0, 0), (1, 1), (2, 0), (1, 1)]);
    for (rows, word) in [("@/v", "D"), ("^/@", "U"), ("<@", "L")] {
        assert!(!motion(&crate::world(rows, ""), word).bumped);
    }
}

#[test]
fn a_key_is_held_for_good_and_opens_its_own_door() {
    let world = world("k@DE", r#"legend: { 'k': Key("a"), 'D': Door("a"), 'E': Door("b") }, accept: Holds("a")"#);
    assert_eq!([at(&world, "R"), at(&world, "LRRR"), at(&world, "LRLRR")], [(1, 0), (2, 0), (2, 0)]);
    assert!(accepts(&world, "LRRL") && !accepts(&world, ""));
    assert_eq!(world.keys(&after(&world, "L")).collect::<Vec<_>>(), ["a"]);
    assert!(world.is_open(&after(&world, "L"), Cell::new(2, 0)) && !world.is_open(&world.start(), Cell::new(2, 0)));
}

#[test]
fn a_switch_starts_off_and_toggles_on_each_entry() {
    let world = world("@s", r#"legend: { 's': Switch("x") }, accept: On("x")"#);
    assert_eq!(["", "R", "RR", "RL", "RLR"].map(|word| accepts(&world, word)), [false, true, true, true, false]);
}

#[test]
fn a_gate_reads_the_state_before_the_action() {
    let slide = world("s__=", "legend: { 's': Start(Goal), '=': Gate(OnGoal) }");
    assert_eq!(at(&slide, "R"), (3, 0));
    let knock = world("@=", r#"legend: { '=': Gate(Rule("r")) }, rules: { "r": Actions("R") }"#);
    assert_eq!([at(&knock, "R"), at(&knock, "RR")], [(0, 0), (1, 0)]);
}

#[test]
fn a_portal_moves_the_agent_once_and_ends_the_move() {
    let world = world("@_p#q_.", r#"legend: { 'p': Portal("x"), 'q': Portal("x") }"#);
    assert_eq!(["R", "RL", "RR", "RRL"].map(|word| at(&world, word)), [(4, 0), (4, 0), (6, 0), (2, 0)]);
    assert_eq!(motion(&world, "R").portal, Some(Cell::new(4, 0)));
}

#[test]
fn a_crate_moves_only_onto_free_plain_ground() {
    let legend =
        r#"legend: { 'm': Mark, 'k': Key("a"), 's': Switch("a"), '=': Gate(Alive), 'D': Door("a"), 'p': Portal("a") }"#;
    for tile in ".+Gm".chars() {
        assert_eq!(crates(&world(&format!("@${tile}"), legend), "R"), [2], "{tile}");
    }
    for tiles in ["#", "~", "_", ">", "k", "s", "=", "D", "pp", "$.", ""] {
        let world = world(&format!("@${tiles}"), legend);
        assert!(motion(&world, "R").bumped && crates(&world, "R")[0] == 1, "{tiles}");
    }
    assert_eq!(motion(&world("@$.", ""), "R").push, Some((Cell::new(1, 0), Cell::new(2, 0))));
}

#[test]
fn crates_never_slide_trigger_nothing_and_are_pushed_only_by_a_first_cell() {
    let slide = world("@_$..", "");
    assert_eq!((at(&slide, "R"), crates(&slide, "R"), crates(&slide, "RR")), ((1, 0), vec![2], vec![3]));
    let icy = world("@c..", "legend: { 'c': Crate(Ice) }");
    assert_eq!((at(&icy, "R"), crates(&icy, "R")), ((1, 0), vec![2]));
    let marked = world("@$m.", r#"legend: { 'm': Mark }, rules: { "r": Marks("m") }, accept: Rule("r")"#);
    assert!(!accepts(&marked, "R") && accepts(&marked, "RR"));
    let under = world("@c.", r#"legend: { 'c': Crate(Mark) }, rules: { "r": Marks("c") }, accept: Rule("r")"#);
    assert!(accepts(&under, "R"));
}

#[test]
fn crates_are_placed_when_every_one_is_on_a_target() {
    let world = world("*@$++.", "accept: CratesPlaced");
    assert_eq!(["", "R", "RR", "RRR"].map(|word| accepts(&world, word)), [false, true, true, false]);
    assert!(!accepts(&crate::world("@$G", "accept: CratesPlaced"), "R"));
}

#[test]
fn thin_walls_stop_the_agent_and_crates() {
    let world = world("+-----+/|@ $|.|/|x    |/|. . .|/+-----+", "thin_walls: true");
    assert_eq!((world.width(), world.height()), (3, 2));
    assert_eq!([at(&world, "R"), at(&world, "D")], [(0, 0), (0, 0)]);
    assert!(world.has_thin_wall(Cell::new(1, 0), Direction::Right));
    assert!(!world.has_thin_wall(Cell::new(1, 0), Direction::Down));
}

#[test]
fn wrapping_enters_the_opposite_edge_at_the_longest_rows_width() {
    let world = world("@./...", "wrap: true");
    assert_eq!(["U", "L", "DL", "DRRR"].map(|word| at(&world, word)), [(0, 1), (0, 0), (2, 1), (0, 1)]);
    for (row, x) in [(" @ . ", 1), (" @ .", 1), ("|@ . ", 0), (" @ .|", 0)] {
        assert_eq!(at(&crate::world(&format!("/{row}/"), "wrap: true, thin_walls: true"), "L").0, x, "{row}");
    }
    assert_eq!(crates(&crate::world("$@.", "wrap: true"), "L"), [2]);
}

#[test]
fn only_turns_change_the_heading() {
    let rest = "facing: Down, actions: { 'f': Forward, 'l': TurnLeft, 'r': TurnRight, 'w': Wait, 'e': Right }";
    let world = world("@./..", rest);
    assert_eq!(world.alphabet().to_string(), "{e, f, l, r, w}");
    assert_eq!(["f", "lf", "ef", "erf", "w"].map(|word| at(&world, word)), [(0, 1), (1, 0), (1, 1), (0, 0), (0, 0)]);
    assert_eq!(after(&world, "ewr").heading(), Direction::Left);
}

#[test]
fn a_fatal_bump_is_a_first_cell_that_cannot_be_entered() {
    let world = world("D@$#/#.", r#"bump: Fail, legend: { 'D': Door("a") }"#);
    assert_eq!(["L", "R", "U", "D"].map(|word| after(&world, word).is_over()), [true, true, true, false]);
}

#[test]
fn any_action_after_acceptance_can_end_the_episode() {
    let world = world("@G", "ends_on_accept: true");
    assert!(accepts(&world, "R") && !after(&world, "R").is_over());
    assert!(!accepts(&world, "RR") && after(&world, "RR").is_over() && !accepts(&world, "RLR"));
}

#[test]
fn conditions_combine() {
    for (condition, accepted) in [
        ("All([])", true),
        ("Any([])", false),
        ("Not(OnGoal)", true),
        ("All([Alive, OnGoal])", false),
        ("Any([OnGoal, Alive])", true),
    ] {
        assert_eq!(accepts(&world("@G", &format!("accept: {condition}")), ""), accepted, "{condition}");
    }
}

#[test]
fn a_rule_matches_its_whole_history_and_blocked_actions_join_it() {
    let world = world("@", r#"rules: { "r": Actions("^U[^U].$"), "idle": Actions("") }, accept: Rule("r")"#);
    assert_eq!(["ULU", "UUL", "ULUU", "DULU"].map(|word| accepts(&world, word)), [true, false, false, false]);
    assert_eq!(world.rules(&world.start()).collect::<Vec<_>>(), [("r", false), ("idle", true)]);
}
