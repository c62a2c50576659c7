//! Rules that tie actions to places: timers, levers and bells.

use automaze::files::Source;
use automaze::run::Options;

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
