//! The agent that only observes.

use automaze::learn::merge::{Folding, Step};
use automaze::learn::{LearnEvent, LearnerKind};
use automaze::run::target::{Target, TargetOptions};
use automaze::run::{Event, ExampleSource, Hooks, Options, Outcome, Verdict};

use crate::common::automaze;
use crate::parse;

const MERGERS: [LearnerKind; 2] = [LearnerKind::Rpni, LearnerKind::BlueFringe];

fn target(spec: &str) -> Target {
    Target::load(spec, &TargetOptions::default()).unwrap()
}

#[track_caller]
fn learns(spec: &str, options: Options) -> Outcome {
    let outcome = target(spec).run(&options, Hooks::default()).unwrap();
    let report = &outcome.report;
    assert_eq!((report.verdict, report.queries, report.costs.querying.total()), (Verdict::Exact, 0, 0), "{report:?}");
    outcome
}

#[test]
fn the_teacher_shows_the_characteristic_sample_and_it_ends_exact() {
    for spec in ["figure-one", "key-and-door", "chimes", "ice-cave", "rover", "random:200,3,1", "regex:a*"] {
        let rows = parse(&automaze(&["sample", spec, "--characteristic"]).exits(0).stdout).len();
        for learner in MERGERS {
            let outcome = learns(spec, Options { learner, examples: ExampleSource::Teacher, ..Options::default() });
            assert_eq!(outcome.report.examples, rows as u64);
        }
    }
}

#[test]
fn exploring_is_enough_for_small_worlds() {
    let blind = ["figure-one", "random:30,2,1"].map(|spec| (spec, true));
    for (spec, blind) in
        ["figure-one", "key-and-door", "ice-cave", "three-keys"].map(|spec| (spec, false)).into_iter().chain(blind)
    {
        for (learner, seed) in MERGERS.into_iter().zip(1..) {
            learns(spec, Options { learner, seed, blind, max_actions: 2_000_000, ..Options::default() });
        }
    }
}

#[test]
fn a_fold_that_only_memorises_is_put_aside() {
    let options = Options { learner: MERGERS[0], max_actions: 40_000, ..Options::default() };
    let mut abandoned = 0;
    let mut watch = |event| {
        if let Event::Learner(LearnEvent::Merge(event)) = event {
            abandoned += usize::from(event.step == Step::Abandoned);
        }
    };
    let outcome = target("random:5000,2,1").run(&options, Hooks { events: Some(&mut watch), ..Hooks::default() });
    let report = outcome.unwrap().report;
    assert!(abandoned > 0 && report.states < 500 && report.verdict == Verdict::Differs, "{abandoned}, {report:?}");
}

#[test]
fn given_words_teach_nothing_of_their_prefixes() {
    let target = target("regex:aaa");
    let words = Some(vec![target.alphabet().parse("aaa").unwrap()]);
    let outcome = target.run(&Options { learner: MERGERS[0], words, ..Options::default() }, Hooks::default()).unwrap();
    assert!(outcome.hypothesis.len() == 1 && outcome.hypothesis.accepts(&[]));
}

#[test]
fn a_watched_run_shows_the_folding_and_costs_the_same() {
    let options = Options { learner: MERGERS[1], ..Options::default() };
    let mut folding = Folding::default();
    let mut watch = |event| {
        if let Event::Learner(LearnEvent::Merge(event)) = event {
            folding.apply(&event);
        }
    };
    let watched = target("key-and-door").run(&options, Hooks { events: Some(&mut watch), ..Hooks::default() }).unwrap();
    assert_eq!(watched.report.costs, learns("key-and-door", options).report.costs);
    assert_eq!(folding.last().unwrap().step, Step::Finished { states: 18 });
}
