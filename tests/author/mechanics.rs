//! What `check` and `new` know of things, counters, sight and pictures.

use std::fs;

use automaze::author::check::WarningKind::*;
use automaze::files::{NamedFile, Source};
use automaze::world::World;

use crate::check::analyse;
use crate::common::{automaze, automaze_in, png};
use crate::{folder_with, scene};

#[test]
fn each_doubt_is_a_warning_of_its_kind() {
    let thing = |fields: &str| format!("legend: {{ 'x': Thing(name: \"x\", {fields}) }}");
    let counted =
        |effect: &str, rest: &str| thing(&format!("on_enter: {effect}")) + r#", counters: { "n": (max: 2) }, "# + rest;
    for (rows, rest, kinds) in [
        ("@xG", counted(r#"Add("n", 1)"#, r#"accept: Is("n", 2)"#), &[][..]),
        ("@xG", counted(r#"Add("n", 1)"#, ""), &[IdleCounter]),
        ("@xG", counted("Remove(It)", r#"accept: Is("n", 0)"#), &[IdleCounter]),
        ("@xG", counted(r#"Add("n", 1)"#, r#"accept: AtLeast("n", 3)"#), &[Unsolvable, IdleCounter]),
        ("@xG", thing("portable: true"), &[MissingAction]),
        ("G@x", thing("blocks: true, on_use: End") + ", actions: { 'L': Left, 'u': Use }", &[MissingAction]),
        ("G@x", thing("on_use: End") + ", actions: { 'L': Left, 'u': UseAhead }", &[MissingAction]),
        ("G@x.", thing("on_tick: Patrol(\"RRLL\")"), &[BlockedPatrol]),
        ("G@#x", thing("on_enter: End"), &[Unreachable]),
        ("G@x", thing("on_enter: End"), &[]),
        ("G@", thing("") + ", accept: Any([OnGoal, Beside('x')])", &[NotOnMap]),
        // No action ends on the mark.
        (
            "G@x",
            r#"legend: { 'm': Mark, 'x': Thing(name: "x", on: 'm', on_enter: Move(Agent, Left)) }"#.to_owned(),
            &[],
        ),
        ("@宝G", "legend: { '宝': Mark }".to_owned(), &[MissingGlyph]),
        ("@宝G", "legend: { '宝': Mark }, looks: { '宝': \"gem\" }".to_owned(), &[]),
        ("@Ж☕G", "legend: { 'Ж': Mark, '☕': Mark }".to_owned(), &[]),
    ] {
        let found: Vec<_> = analyse(rows, &rest).warnings.iter().map(|warning| warning.kind).collect();
        assert_eq!(found, kinds, "{rows} {rest}");
    }
}

#[test]
fn a_world_that_is_too_large_is_told_which_part_makes_it_so() {
    let coins = r#"legend: { 'c': Thing(name: "coin", on_enter: Remove(It)) }"#;
    for (rows, rest, part) in [
        (
            "@.G",
            r#"counters: { "small": (max: 1, per_tick: 1), "clock": (max: 900000, per_tick: 1) }"#,
            "the counter \"clock\"",
        ),
        ("@ccccc/cccccc/cccccc", coins, "the 17 things \"coin\""),
        ("@.G", r#"rules: { "r": Actions(".*U.{12}") }, accept: Rule("r")"#, "the rule \"r\""),
    ] {
        let folder = folder_with(&[("a.ron", &scene(rows, rest))]);
        for command in ["check", "test"] {
            let output = automaze_in(folder.path(), &[command, "a.ron", "--max-states", "3000"]).exits(2);
            assert!((output.stdout + &output.stderr).contains(&format!("because of {part} (")), "{command} {rest}");
        }
    }
}

#[test]
fn a_world_whose_steps_are_costly_is_told_which_effects_make_them_so() {
    let rows = format!("@{}", ["b.".repeat(100), ".".repeat(200)].join("/"));
    let rest = r#"legend: { 'b': Thing(name: "bat", blocks: true, on_tick: Each("bat", Move(It, AwayFrom(Agent)))) }"#;
    let folder = folder_with(&[("a.ron", &scene(&rows, rest))]);
    automaze_in(folder.path(), &["check", "a.ron"]).exits(2).tells(r#"working out the effects of "bat" is costly"#);
}

#[test]
fn a_picture_is_a_png_within_the_scenes_folder() {
    let folder = folder_with(&[("in/art/text.png", "hello")]);
    let path = |name: &str| folder.path().join(name);
    for (name, side) in [("in/art/cup.png", 8), ("in/huge.png", 5000), ("secret.png", 8)] {
        fs::write(path(name), png(side)).unwrap();
    }
    let check = |picture: &str| {
        fs::write(path("in/a.ron"), scene("@G", &format!("looks: {{ 'G': (name: \"cup\", picture: {picture:?}) }}")))
            .unwrap();
        automaze_in(folder.path(), &["check", "in/a.ron"])
    };
    check("../secret.png").exits(2).tells("no file outside");
    check("art/../../secret.png").exits(2).tells("no file outside");
    check(path("secret.png").to_str().unwrap()).exits(2).tells("no file outside");
    check("none.png").exits(2).tells("cannot be read");
    check("art/text.png").exits(2).tells("not a PNG");
    check("huge.png").exits(2).tells("1024 by 1024");
    check("cofee").exits(2).tells("`coffee`");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(path("secret.png"), path("in/link.png")).unwrap();
        std::os::unix::fs::symlink(folder.path(), path("in/up")).unwrap();
        check("link.png").exits(2).tells("no file outside");
        check("up/secret.png").exits(2).tells("no file outside");
    }
    check("art\\cup.png").exits(0);
    automaze_in(&path("in"), &["check", "a.ron"]).exits(0);

    automaze_in(folder.path(), &["new", "copy/b.ron", "--from", "in/a.ron"]).exits(0);
    automaze_in(folder.path(), &["check", "copy/b.ron"]).exits(0);
}

#[test]
fn a_journal_outlasts_a_change_of_looks() {
    let plain = "Scene(\n    name: \"A\",\n    map: [\"@.G\"],\n)\n";
    let folder = folder_with(&[("a.ron", plain)]);
    let run = || automaze_in(folder.path(), &["run", "a.ron", "--journal", "a.journal"]);
    run().exits(0);
    fs::write(folder.path().join("a.ron"), plain.replace("    map", "    looks: { 'G': \"flag\" },\n    map")).unwrap();
    run().exits(0);
    fs::write(folder.path().join("a.ron"), plain.replace("@.G", "@G.")).unwrap();
    run().exits(2).tells("different scene");
}

#[test]
fn rules_use_an_authors_names() {
    let rest = r#"legend: { 'b': Thing(name: "bell", on_enter: Set("rung", 1)), '=': Gate(Is("rung", 1)) },
        counters: { "rung": (max: 1, hidden: true) }, looks: { '=': "portcullis" }"#;
    let folder = folder_with(&[("a.ron", &scene("b..@.=G/.....##", rest))]);
    automaze_in(folder.path(), &["run", "a.ron"]).exits(0).prints("the portcullis is open after bell");
}

#[test]
fn generated_rooms_pass_their_own_tests() {
    let folder = folder_with(&[]);
    for seed in ["1", "2", "3"] {
        automaze_in(folder.path(), &["new", &format!("{seed}.ron"), "--things", "--seed", seed]).exits(0);
    }
    automaze_in(folder.path(), &["new", "fog.ron", "--maze", "7x7", "--sight", "1"]).exits(0);
    assert!(fs::read_to_string(folder.path().join("fog.ron")).unwrap().contains("sight: Around(1)"));
    automaze_in(folder.path(), &["test", ".", "--seeds", "1"]).exits(0).prints("4 passed");
    automaze(&["new", "a.ron", "--sight", "17"]).exits(2);
}

#[test]
fn a_picture_with_any_byte_damaged_or_its_end_cut_off_is_refused() {
    let text = scene("@G", r#"looks: { 'G': (name: "cup", picture: "cup.png") }"#);
    let (world, whole) = (World::parse(&Source::new("a.ron", text)).unwrap(), png(8));
    let is_read = |bytes| world.clone().with_pictures_among(&[NamedFile { name: "cup.png".to_owned(), bytes }]).is_ok();
    assert!(is_read(whole.clone()));
    for at in 0..whole.len() {
        let mut damaged = whole.clone();
        damaged[at] ^= 0x10;
        assert!(!is_read(damaged) && !is_read(whole[..at].to_vec()), "at byte {at}");
    }
}
