//! What the agent sees, and what it does not.

use automaze::world::{Cell, World};

use crate::world;

const TURNS: &str = "actions: { 'f': Forward, 'l': TurnLeft, 'r': TurnRight }";

fn seen(world: &World, word: &str) -> String {
    world.view_name(&world.walk(&world.alphabet().parse(word).unwrap()))
}

#[test]
fn hidden_counters_and_things_are_not_in_the_view() {
    let rest = r#"counters: { "gold": (max: 2), "curse": (max: 2, hidden: true) }, legend: {
        'c': Thing(name: "coin", on_enter: [Add("gold", 1), Remove(It)]),
        't': Thing(name: "trap", hidden: true, on_enter: [Add("curse", 1), Remove(It)]),
    }"#;
    let world = world("t@c", rest);
    assert_eq!(["", "LR", "R"].map(|word| seen(&world, word)), ["(1,0)", "(1,0)", "(2,0); gold = 1; coin gone"]);
    assert!(world.hides_anything());
}

#[test]
fn places_that_look_alike_have_one_view() {
    let world = world("@...G", "sight: Around(1)");
    assert_eq!(
        ["", "R", "RR", "RRR"].map(|it| seen(&world, it)),
        ["###/[#..]/###", "###/[...]/###", "###/[...]/###", "###/[..G]/###"]
    );
}

#[test]
fn an_agent_with_a_heading_sees_in_its_own_frame() {
    let world = world(".G./.@>/...", &format!("sight: Around(1), facing: Up, {TURNS}"));
    assert_eq!(["", "r", "l"].map(|word| seen(&world, word)), [".G./[..>]/...", ".^./[G..]/...", ".../[..G]/.v."]);
    let ahead = crate::world("@.G", &format!("sight: Ahead(1), {TURNS}"));
    assert_eq!(["", "f", "l"].map(|word| seen(&ahead, word)), ["./[.]", "G/[.]", "#/[.]"]);
}

#[test]
fn walls_thin_walls_and_opaque_things_hide_what_is_behind() {
    let sees_goal = |rows: &str, rest: &str| {
        let world = world(rows, &format!("sight: Around(2), {rest}"));
        let cells = world.in_sight(&world.start()).unwrap();
        assert_eq!(seen(&world, "").contains('G'), cells.iter().any(|it| it.cell == Some(Cell::new(2, 0))));
        seen(&world, "").contains('G')
    };
    assert!(sees_goal("@.G", "") && !sees_goal("@#G", ""));
    assert!(sees_goal("@dG", r#"legend: { 'd': Thing(name: "door", blocks: true) }"#));
    assert!(!sees_goal("@dG", r#"legend: { 'd': Thing(name: "door", opaque: true) }"#));
    assert!(
        sees_goal("+-----+/|@ . G|/+-----+", "thin_walls: true")
            && !sees_goal("+-----+/|@ .|G|/+-----+", "thin_walls: true")
    );
}

#[test]
fn only_what_is_in_sight_shows_its_state() {
    let world = world("s@..", r#"legend: { 's': Switch("lamp") }, sight: Around(1)"#);
    assert!(seen(&world, "LR").ends_with("lamp on"));
    assert_eq!(seen(&world, "LRR"), seen(&world, "R"));
}

#[test]
fn sight_never_changes_the_language() {
    let truth = |sight: &str| world("@.$+/.~.G", &format!("sight: {sight}")).true_automaton(1_000).unwrap();
    assert!(truth("All") == truth("Around(0)") && truth("All") == truth("Ahead(3)"));
}
