use std::collections::HashSet;
use std::fs;

use tempfile::TempDir;

use crate::common::{automaze, automaze_in};

const DOT: &str = "digraph {\n__start0 -> p\np -> q [label=a]\nq [shape=doublecircle]\n}\n";
const SOKOBAN: &str = "; one\n#####\n#@$.#\n#####\n\n; two\n######\n#.$ @#\n######\n";
const MOVING_AI: &str = "type octile\nheight 1\nwidth 3\nmap\n...\n";

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

#[test]
fn compare_gives_a_shortest_differing_word() {
    automaze(&["compare", "figure-one", "regex:b|(aa)+"]).exits(0).prints("equal");
    automaze(&["compare", "regex:a*", "regex:a+"]).exits(1).prints("the word λ").prints("regex:a* accepts");
    let report = automaze(&["compare", "regex:a*", "regex:a*|ab", "--json"]).exits(1).json();
    assert_eq!((&report["counterexample"], &report["accepted_by"]), (&"ab".into(), &"regex:a*|ab".into()));
}

#[test]
fn compare_rejects_a_symbol_that_one_side_lacks() {
    automaze(&["compare", "regex:a*", "regex:a*|b{0}"]).exits(0);
    automaze(&["compare", "regex:a.*", "regex:a[ab]*"]).exits(1).prints("the word ac");
    for letters in ["ab", "a,b", "a b", "a-b"] {
        automaze(&["compare", "regex:a.*", "regex:a[ab]*", "--alphabet", letters]).exits(0);
    }
}

#[test]
fn files_are_told_by_their_extensions_in_any_case() {
    let saved_on_windows = format!("\u{feff}{}", DOT.replace('\n', "\r\n"));
    let folder =
        folder_with(&[("my a.DOT", &saved_on_windows), ("a.gv", DOT), ("l.Sok", SOKOBAN), ("m.MAP", MOVING_AI)]);
    let compare = |args: &[&str]| automaze_in(folder.path(), &[&["compare"], args].concat());
    compare(&["my a.DOT", "regex:a"]).exits(0);
    compare(&["a.gv", "regex:a"]).exits(0);
    compare(&["l.Sok", "regex:x{9}"]).exits(1).prints("the word R\n");
    compare(&["l.Sok", "regex:x{9}", "--level", "2"]).exits(1).prints("the word LL\n");
    compare(&["m.MAP", "regex:x{9}", "--start", "0,0", "--goal", "2,0"]).exits(1).prints("the word RR\n");
    compare(&["m.MAP", "regex:a"]).exits(2).tells("--start X,Y");
}

#[test]
fn a_warning_about_a_file_goes_to_standard_error() {
    let jff = "<structure><type>fa</type><state id='0'><initial/><final/></state>
        <transition><from>0</from><to>0</to><read>a,b</read></transition></structure>";
    let folder = folder_with(&[("a.jff", jff), ("a.jflap", "<structure type='fsa'/>")]);
    for args in
        [&["check", "a.jff", "--json"][..], &["run", "a.jff", "--json"], &["compare", "regex:.*", "a.jff", "--json"]]
    {
        automaze_in(folder.path(), args).exits(0).tells("JFLAP reads it as a sequence").tells("a.jff:2:").json();
    }
    automaze_in(folder.path(), &["check", "a.jflap"]).exits(2).tells("JFLAP 8");
}

#[test]
fn a_scene_is_read_with_any_line_ends() {
    for end in ["\r", "\r\n", "\r\r\n"] {
        let scene = ["// note", r#"Scene(name: "x", // more"#, r#"map: ["@.G"])"#, "\n"].join(end);
        let folder = folder_with(&[("a.ron", &scene), ("bad.ron", &scene.replace("map", "mop"))]);
        assert_eq!(automaze_in(folder.path(), &["check", "a.ron", "--json"]).exits(0).json()["shortest"], "RR");
        automaze_in(folder.path(), &["check", "bad.ron"]).exits(2).tells("bad.ron:3:1");
    }
}

#[test]
fn a_test_sample_must_share_symbols_with_the_training_sample() {
    let sample = |first, second| format!("2 2\n1 1 {first}\n0 1 {second}\n");
    let folder = folder_with(&[("01", &sample('0', '1')), ("ab", &sample('a', 'b')), ("0b", &sample('0', 'b'))]);
    automaze_in(folder.path(), &["infer", "01", "--test", "ab"]).exits(2).tells("share no symbol").tells("{a, b}");
    automaze_in(folder.path(), &["infer", "01", "--test", "0b"]).exits(0).tells("1 of 2 rows");
    assert_eq!(automaze_in(folder.path(), &["infer", "01", "--test", "01"]).exits(0).stderr, "");
}

#[test]
fn a_bad_target_is_refused_with_its_cause() {
    let folder = folder_with(&[("a.dot", DOT), ("a.pdf", "")]);
    for (args, cause) in [
        (&["key-and-dor"][..], "did you mean `key-and-door`?"),
        (&["regx:a"], "did you mean `regex:`?"),
        (&["gone.dot"], "no such file"),
        (&["a.pdf"], ".jff"),
        (&["."], "folder"),
        (&["regex:a(b"], "regex:1:2"),
        (&["regex:.*"], "--alphabet"),
        (&["regex:abc", "--alphabet", "ab"], "`c` is not in the alphabet"),
        (&["random:10,2"], "STATES,SYMBOLS,SEED"),
        (&["random:0,2,1"], "at least one state"),
        (&["random:99999999999,2,1"], "limit of 5000000 states"),
        (&["random:5000000,50,1"], "transitions"),
        (&["random:2,70000,1"], "65535 symbols"),
        (&["a.dot", "--alphabet", "ab"], "only to a `regex:`"),
        (&["a.dot", "--level", "2"], "only to a Sokoban"),
        (&["a.dot", "--goal", "1,1"], "only to a MovingAI"),
    ] {
        automaze_in(folder.path(), &[&["serve"], args].concat()).exits(2).tells(cause);
    }
}

#[test]
fn past_max_states_a_run_goes_on_unverified_and_a_comparison_is_refused() {
    for target in ["key-and-door", "regex:abab"] {
        let run = automaze(&["run", target, "--max-states", "3", "--json"]).exits(0).tells("limit of 3 states");
        assert_eq!(run.json()["verdict"], "unverified");
        automaze(&["compare", target, "regex:a", "--max-states", "3"]).exits(2).tells("limit of 3 states");
    }
    automaze(&["compare", "random:5000000,4,1", "regex:a", "--max-states", "3"]).exits(2).tells("limit of 3 states");
    for seed in 1..5 {
        let target = format!("random:200,2,{seed}");
        automaze(&["compare", &target, &target, "--max-states", "200"]).exits(0);
    }
}

#[test]
fn every_written_automaton_is_a_target_again() {
    let folder = folder_with(&[]);
    let args = ["run", "key-and-door", "--out", "a.dot", "--out", "a.JFF", "--out=a.json", "--out", "a.svg"];
    automaze_in(folder.path(), &args).exits(0);
    for file in ["a.dot", "a.JFF", "a.json"] {
        automaze_in(folder.path(), &["compare", "key-and-door", file]).exits(0);
    }
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(read("a.svg").contains("holding"), "a world's automaton is drawn on its map");
    let jff = read("a.JFF");
    let places: HashSet<&str> = jff.split("<x>").skip(1).filter_map(|rest| rest.split("</y>").next()).collect();
    assert_eq!(places.len(), jff.matches("<state ").count());
    assert!(!places.iter().any(|place| place.contains('-')));
}

#[test]
fn a_bad_out_is_refused_before_the_work() {
    let long_symbol = DOT.replace("label=a", "label=go");
    let folder = folder_with(&[("in.dot", &long_symbol)]);
    fs::create_dir(folder.path().join("folder.dot")).unwrap();
    for (out, cause) in [
        ("a.png", ".dot, .jff, .json or .svg"),
        ("absent/a.dot", "folder does not exist"),
        ("folder.dot", "not an ordinary file"),
        ("a.jff", "`go` is not one"),
        ("./in.dot", "own input"),
        ("folder.dot/../journal.json", "own input or journal"),
    ] {
        let args = ["run", "in.dot", "--journal=journal.json", "--out", "fine.dot", "--out", out];
        automaze_in(folder.path(), &args).exits(2).tells(cause);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    assert_eq!(fs::read_to_string(folder.path().join("in.dot")).unwrap(), long_symbol);
}

#[test]
fn an_empty_or_malformed_file_is_called_so() {
    let folder = folder_with(&[("a.dot", ""), ("a.jff", "\n"), ("a.json", " "), ("b.json", "// mine\n{}")]);
    for file in ["a.dot", "a.jff", "a.json"] {
        automaze_in(folder.path(), &["check", file]).exits(2).tells(&format!("{file}: the file is empty"));
    }
    automaze_in(folder.path(), &["check", "b.json"]).exits(2).tells("not well-formed JSON").tells("b.json:1:1");
}
