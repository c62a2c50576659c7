//! Environments that go wrong in their own ways.

use automaze::Options;
use automaze::automaton::MachineKind;
use automaze::run::{Hooks, Stopped, Verdict};

use crate::{Flaw, learn_flawed, load, noisy};

#[test]
fn any_kind_of_flaw_is_outvoted() {
    for name in ["key-and-door", "chimes", "office"] {
        for flaw in [Flaw::Sticks, Flaw::Garbles, Flaw::Lags, Flaw::FlipsVerdicts] {
            for seed in 1..=3 {
                let report = learn_flawed(&load(name), flaw, &noisy(seed)).report;
                assert_eq!(report.verdict, Verdict::Exact, "{name}, {flaw:?}, seed {seed}: {report:?}");
            }
        }
    }
}

#[test]
fn wrong_accept_bits_are_outvoted_without_views() {
    for name in ["regex:b|(aa)+", "random:30,3,1"] {
        let report = learn_flawed(&load(name), Flaw::FlipsVerdicts, &noisy(1)).report;
        assert_eq!(report.verdict, Verdict::Exact, "{name}");
        assert!((report.rates.unwrap().wrong_verdict - 0.1).abs() < 0.04, "{report:?}");
    }
}

#[test]
fn views_that_are_not_places_are_voted_on_word_by_word() {
    let options = Options { machine: Some(MachineKind::Moore), ..noisy(1) };
    assert_eq!(learn_flawed(&load("fog-maze"), Flaw::Garbles, &options).report.verdict, Verdict::Exact);
}

#[test]
fn a_reliable_world_has_no_rates() {
    for name in ["chimes", "rover", "regex:(ab)*"] {
        let report = load(name).run(&noisy(1), Hooks::default()).unwrap().report;
        assert_eq!((report.verdict, report.rates), (Verdict::Exact, Some(Default::default())), "{name}");
    }
}

#[test]
fn where_nothing_dominates_the_result_is_a_map_with_frequencies() {
    let outcome = learn_flawed(&load("lava-bridge"), Flaw::Skids, &noisy(1));
    assert_eq!(outcome.report.stopped, Stopped::NoDominantOutcome);
    assert!(!outcome.report.succeeded());
    let map = outcome.frequencies.unwrap();
    assert_eq!(map.outputs.len(), outcome.report.states);
    for counts in &map.counts[0] {
        let tries: u32 = counts.iter().map(|&(_, count)| count).sum();
        let thirds = counts.iter().map(|&(_, count)| 3.0 * f64::from(count) / f64::from(tries));
        assert!(thirds.into_iter().all(|thirds| (thirds - thirds.round()).abs() < 0.25), "{counts:?}");
    }
}

#[test]
fn without_the_option_a_contradiction_is_a_failure() {
    let options = Options { unaided: true, ..Options::default() };
    let outcome = learn_flawed(&load("key-and-door"), Flaw::Garbles, &options);
    assert!(outcome.is_inconsistent && outcome.report.stopped == Stopped::Failed);
}
