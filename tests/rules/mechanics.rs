//! Rules that tie actions to places: timers, levers and bells.

use automaze::automaton::{Symbol, Word, seeded_rng};
use automaze::files::Source;
use automaze::run::{Options, Rule};
use automaze::world::built_in;
use rand::RngExt;

use super::contract::assert_rules_are_enough;
use super::{learn, parse};

const USE: &str = "actions: { 'U': Up, 'R': Right, 'D': Down, 'L': Left, 'u': Use }";

fn vault(parts: &str) -> Source {
    let map = r#"["@.......#.", "..#.....#.", "....b...=.", "........#.", ".#......#G"]"#;
    Source::new("vault", format!(r#"Scene(name: "vault", map: {map}, {parts})"#))
}

fn worked_by(thing: &str, counter: &str, least: u32) -> Source {
    let legend = format!(r#"legend: {{ 'b': Thing({thing}), '=': Gate(AtLeast("n", {least})) }}"#);
    vault(&format!(r#"{USE}, counters: {{ "n": ({counter}, hidden: true) }}, {legend}"#))
}

#[test]
fn they_are_learned_apart_from_the_map_and_put_in_words() {
    let mixed = |gate: &str, pattern: &str, accept: &str| {
        let rules = format!(r#"rules: {{ "r": ActionsAndMarks("{pattern}") }}"#);
        vault(&format!("legend: {{ 'b': Mark, '=': {gate} }}, {rules}, accept: {accept}"))
    };
    for (source, sentence) in [
        (
            worked_by(r#"name: "button", on_enter: Set("n", 7)"#, "max: 7, per_tick: -1", 1),
            "the gate is open for 7 steps after button",
        ),
        (
            worked_by(r#"name: "step", on_enter: Set("n", 7)"#, "max: 7, per_tick: -1", 1),
            r#"the gate is open for 7 steps after "step""#,
        ),
        (
            worked_by(r#"name: "lever", on_use: Add("n", 1)"#, "max: 1, wraps: true", 1),
            "the gate is open while the count of u at lever is odd",
        ),
        (
            worked_by(r#"name: "bell", blocks: true, on_bump: Add("n", 1)"#, "max: 2", 2),
            "the gate is open after bumping bell at least twice",
        ),
        (
            worked_by(r#"name: "bell", blocks: true, on_bump: Set("n", 8)"#, "max: 8, per_tick: -1", 1),
            "the gate is open for 8 steps after bumping bell",
        ),
        (
            mixed(r#"Gate(Rule("r"))"#, ".*b[^b]{9,}", "OnGoal"),
            "the gate is open once 9 steps have followed the last b",
        ),
        (mixed("Floor", ".*b[^b]{0,10}", r#"All([OnGoal, Rule("r")])"#), "the goal counts within 10 steps of b"),
    ] {
        let world = parse(&source);
        let outcome = learn(&world, &Options::default());
        assert_rules_are_enough(&world, &outcome);
        assert_eq!(outcome.rules().iter().map(|rule| rule.sentence.as_str()).collect::<Vec<_>>(), [sentence]);
        assert!(outcome.report.costs.querying.total() < 5_000, "{sentence}: {:?}", outcome.report.costs);
    }
}

#[test]
fn a_lever_is_followed_along_a_word() {
    let world = parse(&worked_by(r#"name: "lever", on_use: Add("n", 1)"#, "max: 1, wraps: true", 1));
    let rule = learn(&world, &Options::default()).report.rules.remove(0);
    let states = rule.along(&world, &world.alphabet().parse("uDDRRRRuRuLu").unwrap());
    assert_eq!(states, [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0]);
}

#[test]
fn a_timer_has_a_row_for_each_value_of_its_counter() {
    let world = parse(&worked_by(r#"name: "button", on_enter: Set("n", 7)"#, "max: 7, per_tick: -1", 1));
    let rule = learn(&world, &Options::default()).report.rules.remove(0);
    let rows = rule.by_whole_steps();
    assert_eq!(rows, [[1, 0], [1, 2], [1, 3], [1, 4], [1, 5], [1, 6], [1, 7], [1, 0]]);
    assert_eq!(rule.states[1..3], ["after button", "after button then 1 step"]);
    assert_eq!((0..rows.len()).filter(|&state| rule.opens_a_gate(state)).collect::<Vec<_>>(), [1, 2, 3, 4, 5, 6, 7]);
    assert_eq!(rule.along(&world, &world.alphabet().parse("DDRRRRRR").unwrap()), [0, 0, 0, 0, 0, 0, 1, 2, 3]);
}

#[test]
fn an_authors_rule_over_actions_and_marks_holds_just_when_the_worlds_does() {
    let (world, mut rng) = (built_in::world("safe").unwrap(), seeded_rng(1));
    let (rule, mut opened) = (Rule::of_scene(&world).remove(0).1, 0);
    for _ in 0..500 {
        let word: Word = (0..14).map(|_| Symbol::new(rng.random_range(0..world.alphabet().len()))).collect();
        let holds = world.rules(&world.walk(&word)).all(|(_, holds)| holds);
        assert_eq!(rule.opens_a_gate(rule.along(&world, &word)[word.len()]), holds);
        opened += usize::from(holds);
    }
    assert!(opened > 10, "{opened}");
}
