//! `run` prints its rules, and writes them.

use std::fs;

use serde_json::{Value, json};

use crate::common::{BINARY, automaze, automaze_in};

#[test]
fn the_report_has_the_rule_as_words_a_table_and_json() {
    automaze(&["run", "office"])
        .exits(0)
        .prints("rule      coffee and mail in either order, then the desk")
        .prints("3  after coffee and mail  ·       ·     can accept")
        .prints("coffee is entering (3,2) (8,6)");
    let rule = &automaze(&["run", "office", "--json"]).exits(0).json()["rules"][0];
    assert_eq!(
        rule["events"],
        json!([{"name": "coffee", "cells": [[3, 2], [8, 6]]}, {"name": "mail", "cells": [[7, 4]]}])
    );
    assert_eq!(rule["transitions"], json!([[1, 2], [1, 3], [3, 2], [3, 3]]));
    assert_eq!(automaze(&["run", "key-and-door", "--json"]).json()["rules"], json!([]));
}

#[test]
fn a_programs_events_are_its_views() {
    let listed = |report: Value, field: &str, text: fn(&Value) -> String| {
        let events = report["rules"][0]["events"].as_array().unwrap();
        let mut texts: Vec<String> = events.iter().map(|event| text(&event[field][0])).collect();
        texts.sort();
        texts
    };
    let scene = automaze(&["run", "chimes", "--json"]).exits(0).json();
    let cells = listed(scene, "cells", |cell| format!("({},{})", cell[0], cell[1]));
    assert_eq!(cells.len(), 3);
    let served = automaze(&["run", "--json", "--reference", "chimes", "--", BINARY, "serve", "chimes"]).exits(0).json();
    assert_eq!(listed(served, "views", |view| view.as_str().unwrap().to_owned()), cells);
}

#[test]
fn an_automaton_is_its_own_rule_and_a_large_one_is_not_repeated() {
    let small = &automaze(&["run", "regex:[ab]*aba[ab]*", "--json"]).json()["rules"][0];
    assert_eq!((&small["sentence"], &small["whole"]), (&json!("a b a in a row"), &json!(true)));
    let large = automaze(&["run", "random:3000,4,1", "--json"]).exits(0);
    assert!(large.stdout.len() < 1_000 && large.json()["rules"][0]["whole"] == true);
}

#[test]
fn rule_out_writes_each_format_and_keeps_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let scene = r#"Scene(name: "Odd", map: ["<@.G", "\"..."], legend: { '<': Mark, '"': Mark },
        rules: { "r": Marks(".*<.*\".*") }, accept: All([OnGoal, Rule("r")]))"#;
    fs::write(folder.path().join("odd.ron"), scene).unwrap();
    let args = ["run", "odd.ron", "--json", "--rule-out", "r.json", "--rule-out", "r.DOT", "--rule-out", "r.svg"];
    let report = automaze_in(folder.path(), &args).exits(0).json();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&read("r.json")).unwrap()["rules"], report["rules"]);
    assert!(read("r.DOT").contains(r#"r0s1 -> r0s2 [label="&quot;"];"#), "{}", read("r.DOT"));
    let svg = read("r.svg");
    let picture = roxmltree::Document::parse(&svg).unwrap();
    assert!(picture.descendants().any(|node| node.text() == Some("<, then \", then the goal")));
}

#[test]
fn a_bad_path_is_refused_before_the_work_and_a_failed_run_keeps_an_earlier_file() {
    automaze(&["run", "office", "--rule-out", "r.png"]).exits(2).tells(".dot, .json or .svg");
    assert_eq!(automaze(&["run", "office", "--rule-out", "no/r.svg"]).exits(2).tells("--rule-out no/r.svg").stdout, "");
    automaze(&["run", "office", "--rule-out", "r.svg", "--out", "r.svg"]).exits(2);
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("r.json"), "earlier").unwrap();
    automaze_in(folder.path(), &["run", "office", "--max-actions", "5", "--rule-out", "r.json"]).exits(1);
    assert_eq!(fs::read_to_string(folder.path().join("r.json")).unwrap(), "earlier");
}

#[test]
fn the_other_commands_take_rule_out_for_one_run() {
    let folder = tempfile::tempdir().unwrap();
    let written = |command, file| {
        automaze_in(folder.path(), &[command, "office", "--seed", "2", "--rule-out", file]).exits(0);
        fs::read_to_string(folder.path().join(file)).unwrap()
    };
    let by_run = written("run", "run.json");
    assert!(by_run.contains("either order"));
    assert_eq!(written("bench", "bench.json"), by_run);
    automaze_in(folder.path(), &["bench", "office", "--rule-out", "many.json"]).exits(2).tells("one run's rules");
    automaze(&["watch", "office", "--rule-out", "no/r.svg"]).exits(2).tells("--rule-out no/r.svg");
    automaze(&["watch", "--sample", "a.txt", "--rule-out", "r.svg"]).exits(2).tells("cannot be used with");
}

#[test]
fn a_drawn_automatons_sheets_are_named_by_the_rule() {
    let folder = tempfile::tempdir().unwrap();
    automaze_in(folder.path(), &["run", "office", "--out", "office.svg"]).exits(0);
    assert!(fs::read_to_string(folder.path().join("office.svg")).unwrap().contains("after coffee and mail"));
}
