//! `--noisy` on the command line.

use crate::common::{BINARY, automaze, automaze_in};
use crate::text_with;

#[test]
fn a_contradiction_names_its_word_and_the_option() {
    automaze(&["run", "--", BINARY, "serve", "faulty-camera"]).exits(2).tells("answered the word").tells("--noisy");
}

#[test]
fn a_noisy_program_is_learned() {
    let arguments = ["run", "--noisy", "--reference", "wet-floor", "--json", "--", BINARY, "serve", "wet-floor"];
    let report = automaze(&arguments).exits(0).json();
    assert_eq!(report["verdict"], "exact");
    assert!((report["rates"]["slip"].as_f64().unwrap() - 0.1).abs() < 0.05);
}

#[test]
fn a_map_with_frequencies_is_written_as_dot() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("lake.ron"), text_with("lava-bridge", "slip: 0.7")).unwrap();
    automaze_in(folder.path(), &["run", "lake.ron", "--out", "map.dot"]).exits(1).prints("no outcome dominates");
    let dot = std::fs::read_to_string(folder.path().join("map.dot")).unwrap();
    let chance = |line: &str| line.strip_prefix("s0 -> ")?.split_once("\"U:")?.1.split('"').next()?.parse::<f64>().ok();
    let chances: Vec<f64> = dot.lines().filter_map(chance).collect();
    assert!(chances.len() > 1 && (chances.iter().sum::<f64>() - 1.0).abs() < 1e-9, "{dot}");
}

#[test]
fn what_takes_every_answer_to_be_true_is_refused() {
    for option in [&["--learner", "iid"][..], &["--extra-states", "1"], &["--words", "R"]] {
        automaze(&[&["run", "wet-floor"], option].concat()).exits(2).tells("noise cannot be allowed for");
    }
    for target in [&["wet-floor"][..], &["chimes", "--noisy"]] {
        automaze(&[&["run", "--no-reset"], target].concat()).exits(2).tells("slips and wrong views needs resets");
    }
}
