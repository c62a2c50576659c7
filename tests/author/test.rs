//! `automaze test`.

use serde_json::json;

use crate::common::{automaze, automaze_in};
use crate::{folder_with, scene};

#[test]
fn each_wrong_expectation_fails_with_its_word_and_a_command() {
    for (expect, check, word, command) in [
        ("states: 9", "states", json!(null), ""),
        ("shortest: 1", "shortest", json!("RR"), " --words RR"),
        ("accepts: [\"RR\", \"RL\"]", "accepts", json!("RL"), " --words RL"),
        ("rejects: [\"\", \"RRR\"]", "rejects", json!("RRR"), " --words RRR"),
        ("max_actions: 1", "max_actions", json!("RR"), " --seed 1 --max-actions 1"),
    ] {
        let folder = folder_with(&[("a b.ron", &scene("@.G", &format!("expect: ({expect})")))]);
        let command = format!("automaze watch 'a b.ron'{command}");
        automaze_in(folder.path(), &["test", "."])
            .exits(1)
            .prints("FAILED")
            .prints(word.as_str().unwrap_or("9 states"));
        let summary = automaze_in(folder.path(), &["test", "a b.ron", "--seeds", "1", "--json"]).exits(1).json();
        let failures = summary["scenes"][0]["failures"].as_array().unwrap();
        let found: Vec<_> =
            failures.iter().map(|it| json!([it["check"], it["word"], it["line"], it["command"]])).collect();
        assert_eq!(found, [json!([check, word, 2, command])]);
    }
}

#[test]
fn folders_are_searched_and_each_scene_is_tested_once() {
    let good = scene("@G", "");
    let folder = folder_with(&[
        ("scenes/a.ron", &good),
        ("scenes/deep/b.ron", &good),
        ("scenes/.#a.ron", ""),
        ("scenes/notes", ""),
    ]);
    automaze_in(folder.path(), &["test"]).exits(0).prints("2 passed");
    let summary =
        automaze_in(folder.path(), &["test", "scenes", "./scenes/a.ron", "corridor", "--seeds", "4", "--json"]).json();
    assert_eq!((&summary["passed"], summary["scenes"][2]["runs"].as_array().unwrap().len()), (&json!(3), 4));
    automaze(&["test", "--seeds", "0"]).exits(0).prints("key-and-door");
}

#[test]
fn a_path_without_a_scene_is_an_error() {
    let folder = folder_with(&[("empty/notes.txt", "")]);
    for path in ["empty", "empty/notes.txt", "missing.ron"] {
        automaze_in(folder.path(), &["test", "corridor", path]).exits(2).tells(path);
    }
}

#[test]
fn every_learner_can_pass() {
    for learner in ["Iid", "LazyIid", "Id", "Rpni", "BlueFringe"] {
        let folder = folder_with(&[("a.ron", &scene("@.~/#.G", &format!("learner: {learner}")))]);
        automaze_in(folder.path(), &["test", "a.ron"]).exits(0);
    }
}

#[test]
fn junit_holds_passes_failures_and_faulty_scenes() {
    let files =
        [("a<&>.ron", scene("@G", "")), ("b.ron", scene("@G", "expect: (states: 7)")), ("c.ron", "Scene(\u{1}".into())];
    let folder = folder_with(&files.each_ref().map(|(name, text)| (*name, text.as_str())));
    automaze_in(folder.path(), &["test", ".", "--junit", "out.xml"])
        .exits(2)
        .prints("1 passed, 1 failed, 1 not")
        .tells("c.ron:1:7");
    let text = std::fs::read_to_string(folder.path().join("out.xml")).unwrap();
    let document = roxmltree::Document::parse(&text).unwrap();
    let cases = document.descendants().filter(|node| node.has_tag_name("testcase"));
    let cases: Vec<_> = cases
        .map(|case| (case.attribute("name").unwrap(), case.first_element_child().map(|it| it.tag_name().name())))
        .collect();
    assert_eq!(cases, [("./a<&>.ron", None), ("./b.ron", Some("failure")), ("./c.ron", Some("error"))]);

    automaze_in(folder.path(), &["test", "--junit", "b.ron", "c.ron"]).exits(2).tells("names a scene");
    assert_eq!(std::fs::read_to_string(folder.path().join("b.ron")).unwrap(), files[1].1);
}
