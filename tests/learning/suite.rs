//! One suite, for every learner.

use automaze::automaton::{Alphabet, Dfa, Word, random_word, seeded_rng};
use automaze::learn::LearnerKind;
use automaze::run::target::Target;
use automaze::run::{Event, ExampleSource, Hooks, Options, Report, Stopped};

use super::{assert_exact, language, load, run, small_random};

fn targets() -> Vec<Target> {
    let patterns = ["[^ab]", ".*", "", "b|(aa)+", "aa?|b", "(aa)*|b", ".*a..", "(ab)*", "a{9}", "b*(ab*ab*ab*)*"];
    let random = (0..45).map(|seed| Target::from_dfa(format!("seed {seed}"), &small_random(seed, 15)));
    let no_symbols = Target::from_dfa("no symbols", &Dfa::new(Alphabet::of_size(0).unwrap(), Vec::new(), vec![true]));
    let worlds = ["figure-one", "key-and-door"].map(load);
    patterns.map(language).into_iter().chain(random).chain([no_symbols]).chain(worlds).collect()
}

fn taught(learner: LearnerKind) -> Options {
    Options { learner, examples: ExampleSource::Teacher, ..Options::default() }
}

#[test]
fn with_a_teacher_every_learner_is_exact() {
    for (target, learner) in targets().iter().flat_map(|target| LearnerKind::ALL.map(|learner| (target, learner))) {
        assert_eq!(assert_exact(target, &taught(learner)).report.examples_from, "teacher");
    }
}

#[test]
fn the_incremental_learners_are_exact_on_their_own_examples() {
    for target in targets() {
        for learner in [LearnerKind::Iid, LearnerKind::LazyIid] {
            for (examples, blind) in
                [(ExampleSource::Explore, false), (ExampleSource::Explore, true), (ExampleSource::Random, false)]
            {
                assert_exact(&target, &Options { learner, examples, blind, ..Options::default() });
            }
        }
    }
}

#[test]
fn every_learner_agrees_with_the_words_that_it_was_given() {
    for (seed, target) in targets().into_iter().chain([load("chimes"), load("rover")]).enumerate() {
        let mut rng = seeded_rng(seed as u64);
        let mut words: Vec<Word> = (0..12).map(|length| random_word(target.alphabet(), length, &mut rng)).collect();
        let truth = target.truth().unwrap();
        words.extend(truth.shortest_accepted());
        for learner in LearnerKind::ALL {
            let outcome = run(&target, &Options { learner, words: Some(words.clone()), ..Options::default() });
            assert_eq!((outcome.report.stopped, outcome.report.examples), (Stopped::OutOfExamples, words.len() as u64));
            assert!(
                words.iter().all(|word| outcome.hypothesis.accepts(word) == truth.accepts(word)),
                "{:?}",
                outcome.report
            );
        }
    }
}

#[test]
fn every_learner_stops_at_its_budget() {
    for learner in LearnerKind::ALL {
        for max_actions in [0, 1, 7, 100] {
            let report = run(&load("office"), &Options { max_actions, ..taught(learner) }).report;
            assert_eq!((report.stopped, report.actions.total()), (Stopped::Budget, max_actions), "{learner}");
        }
    }
}

#[test]
fn a_run_repeats_itself_and_watching_changes_nothing() {
    let timeless = |report: Report| Report { seconds: 0.0, ..report };
    for (spec, learner) in
        ["rover", "random:40,3,2"].into_iter().flat_map(|spec| LearnerKind::ALL.map(|learner| (spec, learner)))
    {
        let examples = if learner == LearnerKind::Id { ExampleSource::Teacher } else { ExampleSource::Explore };
        let (target, options) =
            (load(spec), Options { learner, examples, seed: 9, max_actions: 8_000, ..Options::default() });
        let mut last = None;
        let mut keep = |event| {
            if let Event::Hypothesis(hypothesis) = event {
                last = Some(hypothesis.dfa);
            }
        };
        let watched = target.run(&options, Hooks { events: Some(&mut keep), ..Hooks::default() }).unwrap();
        assert_eq!(last.as_deref(), Some(&watched.hypothesis));
        assert_eq!(timeless(watched.report), timeless(run(&target, &options).report));
    }
}
