//! Samples with wrong labels.

use automaze::automaton::{Alphabet, Dfa, Symbol, regex, seeded_rng};
use automaze::learn::merge::{Order, Scheme, SchemeKind, costly_rows, infer_noisy};
use automaze::sample::Sample;

use crate::common::{automaze, automaze_in};
use crate::{any_examples, any_target};

const PATTERNS: [&str; 4] = ["[ab]*abb", "(a|ba*ba*b)*", "[ab]*abba[ab]*", "((aa|bb)|(ab|ba)(aa|bb)*(ab|ba))*"];

/// The rows that are wrong are the last, which no other row repeats.
fn sample_of(pattern: &str, rows: usize, wrong: usize, seed: u64) -> (Dfa, Sample) {
    let target = regex::compile(pattern, &Alphabet::from_letters("ab".chars()).unwrap(), 1_000).unwrap();
    let mut examples = any_examples(&target, rows, 24, &mut seeded_rng(seed));
    examples.sort_by_key(|example| example.word.len());
    examples[rows - wrong..].iter_mut().for_each(|example| example.accepted ^= true);
    let sample = Sample::from_examples(target.alphabet().clone(), examples);
    (target, sample)
}

#[test]
fn the_target_is_recovered_from_one_wrong_label_in_a_hundred() {
    for (pattern, seed) in PATTERNS.into_iter().flat_map(|pattern| (0..5).map(move |seed| (pattern, seed))) {
        let (target, sample) = sample_of(pattern, 1_000, 10, seed);
        let (found, _) = infer_noisy(&sample, SchemeKind::default(), Order::Canonical).unwrap();
        assert_eq!((found.dfa, found.rows), (target, (990..1_000).collect()), "{pattern}, seed {seed}");
    }
}

#[test]
fn the_rows_that_are_given_up_are_those_that_the_result_gets_wrong() {
    let mut rng = seeded_rng(1);
    for _ in 0..100 {
        let target = any_target(8, &mut rng);
        let mut examples = any_examples(&target, 150, 8, &mut rng);
        examples.iter_mut().step_by(40).for_each(|example| example.accepted ^= true);
        let sample = Sample::from_examples(target.alphabet().clone(), examples.clone());
        let (found, _) = infer_noisy(&sample, SchemeKind::default(), Order::Canonical).unwrap();
        let is_wrong = |&row: &usize| found.dfa.accepts(&examples[row].word) != examples[row].accepted;
        assert_eq!(found.rows, (0..examples.len()).filter(is_wrong).collect::<Vec<_>>());
    }
}

/// Only the three shortest words show where this automaton starts.
#[test]
fn a_start_that_few_rows_show_is_kept() {
    let target = regex::compile("[ab]*aaa", &Alphabet::from_letters("ab".chars()).unwrap(), 1_000).unwrap();
    let mut sample = Sample::new(target.alphabet().clone());
    for number in 1..1024_usize {
        let word: Vec<Symbol> = (0..number.ilog2()).rev().map(|bit| Symbol::new(number >> bit & 1)).collect();
        sample.push(&word, Some(target.accepts(&word) != (number == 901)));
    }
    let (found, _) = infer_noisy(&sample, SchemeKind::default(), Order::Canonical).unwrap();
    assert_eq!((found.dfa, found.rows), (target, vec![900]));
}

#[test]
fn only_a_wrong_row_is_pointed_out() {
    for (pattern, wrong) in PATTERNS.into_iter().flat_map(|pattern| [(pattern, 0), (pattern, 1)]) {
        let (target, sample) = sample_of(pattern, 1_000, wrong, 1);
        let learned = Scheme::blue_fringe(Order::Canonical).infer(&sample).unwrap();
        let found = costly_rows(&sample, &learned).map(|found| (found.dfa, found.rows));
        assert_eq!(found, (wrong > 0).then(|| (target, vec![999])), "{pattern}");
    }
}

#[test]
fn a_wrong_row_is_named_in_a_large_sample_and_beside_many_states() {
    for (target, kind, rows) in [("key-and-door", "--balanced", "5000"), ("random:40,2,3", "--random", "8000")] {
        let clean = automaze(&["sample", target, kind, rows]).exits(0).stdout;
        let mut lines: Vec<String> = clean.lines().map(str::to_owned).collect();
        lines[700] = format!("{}{}", u8::from(lines[700].starts_with('0')), &lines[700][1..]);
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("s.txt"), lines.join("\n")).unwrap();
        let report = automaze_in(folder.path(), &["infer", "s.txt", "--json"]).exits(0).json();
        assert_eq!(report["costly"]["lines"], serde_json::json!([701]), "{target}");
    }
}

#[test]
fn the_command_names_the_line_and_the_option() {
    let clean = automaze(&["sample", "regex:(a|b)*abb", "--random", "1000"]).exits(0).stdout;
    let mut lines: Vec<String> = clean.lines().map(str::to_owned).collect();
    let flipped = format!("{}{}", u8::from(lines[500].starts_with('0')), &lines[500][1..]);
    let folder = tempfile::tempdir().unwrap();
    let infer = |lines: &[String], options: &[&str]| {
        std::fs::write(folder.path().join("s.txt"), lines.join("\r\n\r\n")).unwrap();
        automaze_in(folder.path(), &[&["infer", "s.txt"], options].concat())
    };
    assert_eq!(infer(&lines, &[]).exits(0).stderr, "");
    let right = std::mem::replace(&mut lines[500], flipped);
    infer(&lines, &[]).exits(0).tells("line 1001").tells("4 states").tells("--noisy");
    let report = infer(&lines, &["--noisy", "--json"]).exits(0).json();
    assert_eq!((&report["states"], &report["wrong_lines"]), (&4.into(), &vec![1001].into()));

    lines[1] = right;
    infer(&lines, &[]).exits(2).tells("--noisy");
    infer(&lines, &["--noisy"]).exits(0).prints("states    4");
}
