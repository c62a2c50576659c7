//! Samples that are half accepted words.

use std::collections::BTreeSet;

use automaze::automaton::{Alphabet, Machine, StateId, Word, random_dfa, seeded_rng};
use automaze::run::target::{Target, TargetOptions};
use automaze::sample::BalancedWords;

use super::common::automaze;

/// How many rows of a sample are accepted, and how many are different.
fn counts(sample: &str) -> (usize, usize) {
    let rows = || sample.lines().skip(1);
    (rows().filter(|row| row.starts_with('1')).count(), rows().collect::<BTreeSet<_>>().len())
}

#[test]
fn verdicts_take_turns_within_the_length() {
    for seed in 0..60 {
        let dfa = random_dfa(&Alphabet::of_size(1 + seed % 3).unwrap(), 2 + seed, &mut seeded_rng(seed as u64));
        let max_length = dfa.len() + seed % 4;
        let words: Vec<Word> = BalancedWords::of_dfa(&dfa, max_length, seeded_rng(1)).take(50).collect();
        assert_eq!(words.len(), 50);
        for (index, word) in words.iter().enumerate() {
            assert!(dfa.accepts(word) == (index % 2 == 0) && word.len() <= max_length, "seed {seed}");
        }
    }
}

#[test]
fn in_a_world_words_are_varied_and_length_does_not_give_the_verdict_away() {
    let target = Target::load("key-and-door", &TargetOptions::default()).unwrap();
    let dfa = target.truth().unwrap();
    let mut source = BalancedWords::of_dfa(dfa, 1_000, seeded_rng(1));
    let (accepted, rejected): (Vec<Word>, Vec<Word>) = source.by_ref().take(1_000).partition(|word| dfa.accepts(word));
    let [good, bad] = [&accepted, &rejected].map(|words| words.iter().map(Vec::len).sum::<usize>());
    assert!(source.repeats() == 0 && good.abs_diff(bad) < good / 10, "{good} {bad}");
    assert!(accepted.iter().map(Vec::len).collect::<BTreeSet<_>>().len() > 8);
    let ends: Vec<StateId> = rejected.iter().map(|word| dfa.walk(StateId::START, word)).collect();
    assert!(ends.iter().filter(|&&end| Some(end) == dfa.dead_state()).count() < ends.len() / 2);
    assert!(ends.iter().collect::<BTreeSet<_>>().len() >= dfa.len() - 2);
}

#[test]
fn a_machines_rare_outputs_come_as_often_as_its_common_one() {
    // Any symbol but the first ends in an error for good.
    let step = |&state: &u8, symbol: automaze::Symbol| match (state, symbol.index()) {
        (0..3, 0) => (state + 1, state),
        _ => (9, 9),
    };
    let machine = Machine::mealy(&Alphabet::of_size(5).unwrap(), 0, 9, step).unwrap();
    let words: Vec<Word> = BalancedWords::of_machine(&machine, 50, seeded_rng(1)).take(100).collect();
    for name in machine.output_names() {
        assert_eq!(words.iter().filter(|word| machine.output(word) == Some(name)).count(), 25);
    }
}

#[test]
fn the_command_copes_with_empty_full_and_finite_languages() {
    let sample = |target, more: &[&str]| automaze(&[&["sample", target, "--balanced", "40"], more].concat());
    let usual = sample("key-and-door", &[]).exits(0);
    assert_eq!((counts(&usual.stdout), usual.stderr.as_str()), ((20, 40), ""));
    assert_eq!(usual.stdout, sample("key-and-door", &["--seed", "1"]).stdout);
    assert_ne!(usual.stdout, sample("key-and-door", &["--seed", "2"]).stdout);
    let of = |pattern| sample(pattern, &["--alphabet", "ab"]).exits(0);
    assert_eq!(counts(&of("regex:[^ab]").tells("rejects every word").stdout), (0, 40));
    assert_eq!(counts(&of("regex:.*").tells("accepts every word").stdout), (40, 40));
    let finite = of("regex:a|abb").tells("of the rows are repeats").prints("1 1 a\n").prints("1 3 a b b\n");
    assert!(matches!(counts(&finite.stdout), (20, 15..=22)), "{}", finite.stdout);
    sample("regex:a{9}", &["--max-length", "8"]).exits(2).tells("rejects every word of up to 8");
}
