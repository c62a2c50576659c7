//! The files in `released/` were written by version 0.1.0. Every later one must open them whole.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;

use crate::common::automaze_in;

fn copies() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/environments/released").read_dir().unwrap() {
        let file = file.unwrap();
        fs::write(folder.path().join(file.file_name()), fs::read(file.path()).unwrap()).unwrap();
    }
    folder
}

/// Every word of a journal that no other extends, as `--words` takes them.
fn longest_words(journal: &str) -> String {
    let header: Value = serde_json::from_str(journal.lines().next().unwrap()).unwrap();
    let mut words = vec![(String::new(), false)];
    for line in journal.lines().skip(2) {
        let numbers: Vec<usize> = line.split(' ').take(2).map(|number| number.parse().unwrap()).collect();
        words[numbers[0]].1 = true;
        words.push((format!("{} {}", words[numbers[0]].0, header["actions"][numbers[1]].as_str().unwrap()), false));
    }
    words.iter().filter(|(_, is_extended)| !is_extended).map(|(word, _)| word.trim()).collect::<Vec<_>>().join(",")
}

/// Asks for every recorded word, which must add nothing to the file, and then learns the target.
fn assert_opens_whole(journal: &str, target: &[&str], states: u64) {
    let folder = copies();
    let read = || fs::read_to_string(folder.path().join(journal)).unwrap();
    let run = |options: &[&str]| {
        automaze_in(folder.path(), &[&["run", "--json", "--journal", journal], options, target].concat())
    };
    let released = read();
    let asked = run(&["--learner", "rpni", "--words", &longest_words(&released)]).json();
    assert!(asked["replayed"].as_u64().unwrap() >= released.lines().count() as u64 - 1, "{asked}");
    assert_eq!(read(), released);
    assert_eq!(run(&["--effort", "0.02"]).exits(0).json()["states"], states);
    assert!(read().starts_with(&released));
}

#[test]
fn the_scene_passes_its_test_and_equals_its_export() {
    let folder = copies();
    automaze_in(folder.path(), &["test", "chimes.ron", "--seeds", "1"]).exits(0).prints("38 states");
    automaze_in(folder.path(), &["compare", "chimes.ron", "chimes.json"]).exits(0);
}

#[test]
fn the_journal_of_a_scene_opens_whole() {
    assert_opens_whole("chimes.journal", &["chimes.ron"], 38);
}

#[test]
#[cfg(unix)]
fn the_journal_of_a_program_opens_whole() {
    assert_opens_whole("door.journal", &["--", "python3", "door.py"], 4);
}
