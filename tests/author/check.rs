//! `automaze check`, and the analysis behind it.

use automaze::author::check::{Analysis, WarningKind};
use automaze::files::Source;
use automaze::world::World;
use automaze::world::generate::random_world;
use serde_json::json;

use crate::common::{automaze, automaze_in};
use crate::{folder_with, scene};

pub fn analyse(rows: &str, rest: &str) -> Analysis {
    Analysis::of_world(&World::parse(&Source::new("test.ron", scene(rows, rest))).unwrap(), 10_000).unwrap()
}

#[test]
fn each_doubt_is_a_warning_of_its_kind() {
    use WarningKind::*;
    let rule = |rule: &str| format!("legend: {{ 'a': Mark, 'b': Mark }}, rules: {{ \"r\": {rule} }}");
    let used = |text: &str| rule(text) + ", accept: Any([OnGoal, Rule(\"r\")])";
    for (rows, rest, kinds) in [
        ("@.G", "", &[][..]),
        ("@..", "", &[Unsolvable]),
        ("@#G", "", &[Unsolvable, Unreachable]),
        ("@G#kk", "legend: { 'k': Key(\"a\") }", &[Unreachable]),
        ("G@Dk", "legend: { 'k': Key(\"a\"), 'D': Door(\"a\") }", &[Unreachable, Unreachable]),
        ("G@D", "legend: { 'k': Key(\"a\"), 'D': Door(\"a\") }", &[DoorWithoutKey]),
        ("@G", "legend: { 's': Switch(\"a\") }, accept: Not(On(\"a\"))", &[NotOnMap]),
        ("@G", "accept: CratesPlaced", &[NotOnMap]),
        ("@$+#*", "accept: CratesPlaced", &[]),
        ("G@$#+", "", &[Unreachable, Unreachable]),
        ("@>p#pG", "legend: { 'p': Portal(\"a\") }, actions: { 'r': Right }", &[]),
        ("@abG", &rule("Marks(\"ab\")"), &[UnusedRule]),
        ("@abG", &rule("Marks(\"[^ab]\")"), &[UnusedRule, RuleNeverHolds]),
        ("@abG", &used("Marks(\"ab\")"), &[]),
        ("@abG", &used("Marks(\"ba\")"), &[RuleNeverHolds]),
    ] {
        let found: Vec<_> = analyse(rows, rest).warnings.iter().map(|warning| warning.kind).collect();
        assert_eq!(found, kinds, "{rows} {rest}");
    }
}

#[test]
fn stuck_means_alive_without_hope() {
    let lengths = |rows, rest| {
        let Analysis { stuck, over, .. } = analyse(rows, rest);
        (stuck.map(|word| word.len()), over.map(|word| word.len()))
    };
    assert_eq!(lengths("G@.~", ""), (None, Some(2)));
    assert_eq!(lengths("G@>.", ""), (Some(2), None));
    assert_eq!(lengths("G@", "ends_on_accept: true"), (None, Some(2)));
}

#[test]
fn the_words_shown_are_on_the_side_claimed() {
    for seed in 0..40 {
        let world = World::parse(&random_world(seed)).unwrap();
        let analysis = Analysis::of_world(&world, 100_000).unwrap();
        assert_eq!(analysis.truth, world.true_automaton(100_000).unwrap());
        assert_eq!(analysis.shortest(), analysis.truth.shortest_accepted().as_ref());
        assert!(analysis.accepted.iter().all(|word| world.accepts(&world.walk(word))));
        assert!(analysis.rejected.len() == 3 && analysis.rejected.iter().all(|word| !world.accepts(&world.walk(word))));
        if let Some(word) = &analysis.stuck {
            let state = analysis.truth.walk(Default::default(), word);
            assert!(!world.walk(word).is_over() && Some(state) == analysis.truth.dead_state());
        }
    }
}

#[test]
fn every_kind_of_target_is_reported_on() {
    let folder = folder_with(&[
        ("a.xsb", "#####\n#@$.#\n#####\n"),
        ("a.map", "type octile\nheight 1\nwidth 3\nmap\n...\n"),
        ("a.dot", "digraph { __start0 -> s0; s1 [shape=doublecircle]; s0 -> s1 [label=go]; }"),
    ]);
    for (target, states, shortest) in [
        (&["key-and-door"][..], 18, json!("DDRURRR")),
        (&["regex:(ab)*"], 3, json!("")),
        (&["regex:[^a]", "--alphabet", "a"], 1, json!(null)),
        (&["a.xsb"], 2, json!("R")),
        (&["a.map", "--start", "0,0", "--goal", "2,0"], 3, json!("RR")),
        (&["a.dot"], 3, json!("go")),
    ] {
        let report =
            automaze_in(folder.path(), &[&["check", "--json", "--out", "out.dot"], target].concat()).exits(0).json();
        assert_eq!((&report["states"], &report["shortest"]), (&json!(states), &shortest), "{target:?}");
        assert_eq!(report["warnings"].as_array().unwrap().is_empty(), !shortest.is_null());
        assert_eq!(automaze_in(folder.path(), &["check", "--json", "out.dot"]).json()["states"], states);
    }
}

#[test]
fn errors_and_limits_exit_with_two() {
    let folder = folder_with(&[("a b.ron", &scene("@x", "wrp: true"))]);
    automaze_in(folder.path(), &["check", "a b.ron"])
        .exits(2)
        .tells("a b.ron:1:29")
        .tells("a b.ron:2:1")
        .tells("`wrap`");
    automaze(&["check", "labyrinth", "--max-states", "100"])
        .exits(2)
        .tells("limit of 100 states, mostly because of the size of the map (--max-states)");
}

#[test]
fn a_warning_about_a_level_does_not_cite_the_scene_made_from_it() {
    let folder = folder_with(&[("a.xsb", "#####\n#$@.#\n#####\n")]);
    let report = automaze_in(folder.path(), &["check", "a.xsb", "--json"]).exits(0).json();
    assert!(report["warnings"][0].as_str().unwrap().starts_with("a.xsb: the world is unsolvable"));
}

#[test]
fn a_scene_saved_on_windows_gives_the_same_report() {
    let text = scene("@é.Ж", "\tlegend: { 'é': Key(\"clé\"), 'Ж': Goal },\n\taccept: All([OnGoal, Holds(\"clé\")]),\n");
    let folder =
        folder_with(&[("a.ron", &text), ("my scenes/É b.RON", &format!("\u{feff}{}", text.replace('\n', "\r\n")))]);
    let report = |file| automaze_in(folder.path(), &["check", file]).exits(0).prints("RRR").stdout;
    assert_eq!(report("a.ron"), report("my scenes/É b.RON"));
}
