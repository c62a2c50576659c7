//! `automaze grade`, as a teacher runs it.

use std::collections::BTreeMap;
use std::path::Path;

use automaze::automaton::seeded_rng;
use automaze::classroom::Over::Marks;
use automaze::classroom::{Puzzle, hand_in};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::common::{automaze_in, folder_with};
use crate::{typed, worked};

const ENDS_IN_B: &str = r#"digraph { __start0 -> p; q [shape=doublecircle]
    p -> p [label=a]; p -> q [label=b]; q -> q [label=b]; q -> p [label=a] }"#;
const JUST_B: &str = "<structure><type>fa</type><automaton><state id=\"0\"><initial/></state>\
    <state id=\"1\"><final/></state><transition><from>0</from><to>1</to><read>b</read></transition>\
    </automaton></structure>";

/// The CSV's rows by their files, each with the rest of its cells parted by `;`.
fn grade(folder: &Path, args: &[&str], status: i32) -> BTreeMap<String, String> {
    automaze_in(folder, &[&["grade", "--csv", "marks.csv"], args].concat()).exits(status);
    let mut reader = csv::Reader::from_path(folder.join("marks.csv")).unwrap();
    assert!(reader.headers().unwrap().iter().take(4).eq(["file", "verdict", "states", "counterexample"]));
    let row = |row: csv::StringRecord| (row[0].replace('\\', "/"), row.iter().skip(1).collect::<Vec<_>>().join(";"));
    reader.into_records().map(Result::unwrap).map(row).collect()
}

#[track_caller]
fn assert_rows(rows: &BTreeMap<String, String>, wanted: &[(&str, &str)]) {
    assert_eq!(rows.len(), wanted.len(), "{rows:#?}");
    for (file, start) in wanted {
        assert!(rows.get(*file).is_some_and(|row| row.starts_with(start)), "{file}: {start} in {rows:#?}");
    }
}

#[test]
fn each_file_of_a_folder_is_one_row() {
    let folder = folder_with(&[
        ("hw/ann.DOT", ENDS_IN_B),
        ("hw/bo/answer.jff", JUST_B),
        ("hw/cy.txt", "\u{feff}\r\n regex: (A | b)* b \r\n\r\n"),
        ("hw/di.re", "(a+b)*b"),
        ("hw/ed.re", ".*"),
        ("hw/flo.re", ".*b|c"),
        ("hw/gus.dot", "digraph {\n a -> }"),
        ("hw/hal.pdf", "%PDF"),
        ("hw/ida.txt", "My answer:\n.*b"),
        ("hw/jo.txt", "\n"),
        ("hw/.DS_Store", ""),
    ]);
    std::fs::create_dir(folder.path().join("hw/kit")).unwrap();
    let rows = grade(folder.path(), &["regex:(a|b)*b", "hw", "lost.dot"], 1);
    assert_rows(
        &rows,
        &[
            ("hw/ann.DOT", "equal;2;;"),
            ("hw/bo/answer.jff", "differs;3;ab;;;;the target accepts it"),
            ("hw/cy.txt", "equal;2;;"),
            ("hw/di.re", "differs;4;ab;;;;the target accepts it; it is equal if `+` means"),
            ("hw/ed.re", "differs;1;λ;;;;the target rejects it"),
            ("hw/flo.re", "differs;3;c;"),
            ("hw/gus.dot", "error;;;;;;line 2, column 7: "),
            ("hw/hal.pdf", "error;;;;;;an answer's file ends in"),
            ("hw/ida.txt", "error;;;;;;a pattern's file has one line"),
            ("hw/jo.txt", "error;;;;;;the file is empty"),
            ("hw/kit", "error;;;;;;the folder holds no file"),
            ("lost.dot", "error;;;;;;cannot read it"),
        ],
    );
}

#[test]
fn the_target_and_the_marks_are_not_graded_and_no_answer_is_overwritten() {
    let folder = folder_with(&[("key.dot", ENDS_IN_B), ("ann.txt", ".*b")]);
    for _ in 0..2 {
        assert_rows(&grade(folder.path(), &["key.dot", "."], 0), &[("./ann.txt", "equal")]);
    }
    automaze_in(folder.path(), &["grade", "key.dot", ".", "--csv", "ann.txt"]).exits(2).tells("somebody's answer");
    automaze_in(folder.path(), &["grade", "lost.dot", "."]).exits(2).tells("no such file");
}

#[test]
fn handed_in_work_and_answers_over_the_marks_are_judged_afresh() {
    let puzzle = Puzzle::of_rung(1);
    let mut attempt = worked(&puzzle, &["UL", "RR"], &[typed(Marks, "a"), typed(Marks, ".*a")]);
    attempt.student = "=Ann".to_owned();
    let right = hand_in::write(&puzzle, &attempt);
    let folder = folder_with(&[
        ("right.guess", &right),
        ("forged.guess", &right.replace(".*a", ".*")),
        ("other.guess", include_str!("version-1.guess")),
        ("rule.re", "(a|b)*a"),
        ("wrong.dot", ENDS_IN_B),
    ]);
    assert_rows(
        &grade(folder.path(), &["ladder-2", "."], 1),
        &[
            ("./right.guess", "equal;2;;'=Ann;6;2;"),
            ("./forged.guess", "differs;1;RR;'=Ann;6;2;on its last step the gate stays shut"),
            ("./other.guess", "error;;;;;;this is work on another puzzle, ladder-1"),
            ("./rule.re", "equal;2;;;;;over the marks"),
            ("./wrong.dot", "differs;2;"),
        ],
    );
}

#[test]
fn machines_are_graded_by_their_outputs() {
    let machine =
        |second: &str| format!(r#"digraph {{ __start0 -> p; p -> q [label="a/x"]; q -> p [label="a/{second}"] }}"#);
    let folder = folder_with(&[("key.dot", &machine("y")), ("hw/1.dot", &machine("y")), ("hw/2.dot", &machine("x"))]);
    let rows = grade(folder.path(), &["key.dot", "hw"], 1);
    assert_rows(&rows, &[("hw/1.dot", "equal;2"), ("hw/2.dot", "differs;1;aa;;;;the target gives `y`")]);
}

#[cfg(unix)]
#[test]
fn a_huge_or_special_file_is_a_row_and_names_stay_text() {
    let names = ["=1+1.re", "a,\"b\"\n\u{1b}[2J.re"];
    let folder = folder_with(&[(names[0], "-*"), (names[1], "[-a]*"), ("hw/blow-up.re", ".*a.{40}")]);
    let at = |name: &str| folder.path().join("hw").join(name);
    std::fs::File::create(at("huge.dot")).unwrap().set_len(1 << 29).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(at("pipe.dot")).status().unwrap().success());
    std::os::unix::fs::symlink(".", at("loop")).unwrap();
    let args = ["regex:[-a]*", names[0], names[1], "hw"];
    assert_rows(
        &grade(folder.path(), &args, 1),
        &[
            ("'=1+1.re", "differs;2;a;"),
            ("a,\"b\"/n/u{1b}[2J.re", "equal"),
            ("hw/blow-up.re", "error;;;;;;in the pattern: the automaton is past the limit"),
            ("hw/huge.dot", "error;;;;;;too large"),
            ("hw/pipe.dot", "error;;;;;;it is not an ordinary file"),
        ],
    );
    let printed = automaze_in(folder.path(), &[&["grade"], &args[..]].concat()).stdout;
    assert!(printed.lines().count() == 6 && !printed.contains('\u{1b}'), "{printed}");
}

#[test]
fn every_damaged_pattern_is_a_row() {
    let pieces: Vec<char> = r"ab()|*+?[]^-\{}9,.:/'λ∅Σ∪“”→ pA".chars().chain(['\n', '\u{feff}', '\0']).collect();
    let mut rng = seeded_rng(2);
    let mut damaged = |number| {
        let mut text: Vec<char> = "regex: (a|b)*b".chars().collect();
        for _ in 0..rng.random_range(1..4) {
            let at = rng.random_range(0..text.len());
            text.splice(at..at + rng.random_range(0..2), pieces.choose(&mut rng).copied());
        }
        (format!("hw/{number}.txt"), String::from_iter(text))
    };
    let files: Vec<_> = (0..1_000).map(&mut damaged).collect();
    let folder = folder_with(&files.iter().map(|(name, text)| (&**name, &**text)).collect::<Vec<_>>());
    let rows = grade(folder.path(), &["regex:(a|b)*b", "hw"], 1);
    assert_eq!(rows.len(), files.len());
    for verdict in ["equal", "differs", "error"] {
        assert!(rows.values().filter(|row| row.starts_with(verdict)).count() > 5, "{verdict}");
    }
}
