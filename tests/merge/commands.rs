//! `infer` and `sample`.

use std::path::Path;

use tempfile::TempDir;

use crate::common::{Finished, automaze, automaze_in};
use crate::{EXAMPLE_4, parse};

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn command(folder: &Path, line: &str) -> Finished {
    automaze_in(folder, &line.split(' ').collect::<Vec<_>>())
}

#[test]
fn a_characteristic_sample_gives_its_target_back() {
    for target in ["key-and-door", "regex:b|(aa)+", "random:40,3,2"] {
        for order in ["", " --order alphabetical"] {
            let sample = command(Path::new("."), &format!("sample {target} --characteristic{order}")).exits(0);
            let folder = folder_with(&[("s.txt", &sample.stdout)]);
            for learner in ["", " --learner rpni"] {
                command(folder.path(), &format!("infer s.txt --out learned.dot{order}{learner}")).exits(0);
                command(folder.path(), &format!("compare learned.dot {target}")).exits(0);
            }
        }
    }
}

#[test]
fn a_random_sample_is_seeded_and_truly_labelled() {
    let draw = |seed| automaze(&["sample", "regex:(a|b)*a", "--random", "500", "--seed", seed]).exits(0).stdout;
    assert!(draw("1") == draw("1") && draw("1") != draw("2"));
    let sample = parse(&draw("1"));
    assert_eq!(sample.len(), 500);
    assert!(sample.rows().all(|row| row.label == Some(sample.alphabet().spell(row.word).ends_with('a'))));
}

#[test]
fn a_world_past_the_limit_is_sampled_by_walking() {
    let draw = |limit| {
        command(Path::new("."), &format!("sample key-and-door --random 300 --max-length 40 --max-states {limit}"))
    };
    assert_eq!(draw(3).exits(0).stdout, draw(1000).exits(0).stdout);
    automaze(&["sample", "key-and-door", "--characteristic", "--max-states", "3"]).exits(2).tells("limit");
}

#[test]
fn sample_refuses_what_cannot_be_drawn() {
    automaze(&["sample", "key-and-door"]).exits(2).tells("--characteristic");
    automaze(&["sample", "regex:ab", "--random", "8", "--max-length", "2"]).exits(2).tells("only 7 different words");
    automaze(&["sample", "regex:ab", "--random", "9000000000"]).exits(2).tells("limited to");
}

#[test]
fn a_labelled_test_is_scored() {
    // Symbols are matched by name, and `c` is new.
    let folder = folder_with(&[("s.txt", EXAMPLE_4), ("t.txt", "4 2\n1 2 b b\n0 1 b\n0 1 c\n1 3 b b b\n")]);
    for learner in ["rpni", "blue-fringe", "scored"] {
        let line = format!("infer s.txt --order alphabetical --learner {learner} --test t.txt --json");
        let report = command(folder.path(), &line).exits(0).json();
        assert_eq!((report["states"].as_u64(), report["accuracy"].as_f64()), (Some(4), Some(0.75)));
        assert!(report["seconds"].is_f64() && report["learner"] == learner);
    }
    command(folder.path(), "infer s.txt --test t.txt").exits(0).prints("(3 of 4 test rows)");
}

#[test]
fn an_unlabelled_test_is_predicted() {
    let folder = folder_with(&[("s.txt", EXAMPLE_4), ("t.txt", "3 2\n-1 3 b b a\n-1 0\n-1 3 b b a\n")]);
    let predicted = command(folder.path(), "infer s.txt --test t.txt").exits(0).tells("states    4");
    assert_eq!(predicted.stdout, "3 2\n1 3 b b a\n0 0\n1 3 b b a\n");
    let report = command(folder.path(), "infer s.txt --test t.txt --json").exits(0).json();
    assert!(report["predictions"] == serde_json::json!([1, 0, 1]) && report.get("accuracy").is_none());
    command(folder.path(), "infer t.txt").exits(0).tells("no labelled row").prints("states    1");
}

#[test]
fn bad_input_writes_nothing() {
    let folder = folder_with(&[("s.txt", "2 1\n1 1 a\n0 1 a\n")]);
    command(folder.path(), "infer s.txt --out a.dot").exits(2).tells("line 3").tells("line 2");
    command(folder.path(), "infer absent.txt").exits(2).tells("absent.txt");
    assert!(!folder.path().join("a.dot").exists());
}
