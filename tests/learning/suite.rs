//! One suite, for every learner.

use automaze::automaton::{Alphabet, Dfa, Machine, MachineKind, StateId, Symbol, Word, random_word, seeded_rng};
use automaze::environment::{Environment, EnvironmentError, MachineEnvironment, Observation, Truncated};
use automaze::learn::{LearnEvent, LearnerKind, Witness};
use automaze::run::target::Target;
use automaze::run::{
    Event, ExampleSource, Hooks, Options, Outcome, Parts, Report, RunError, Stopped, Subject, Verdict, drive,
    drive_with,
};
use rand::RngExt;

use super::{assert_exact, language, load, run, small_random};
use crate::common::brief;

const BASELINES: [LearnerKind; 2] = [LearnerKind::LStar, LearnerKind::KearnsVazirani];

fn targets() -> Vec<Target> {
    let patterns = ["[^ab]", ".*", "", "b|(aa)+", "aa?|b", "(aa)*|b", ".*a..", "(ab)*", "a{9}", "b*(ab*ab*ab*)*"];
    let random = (0..45).map(|seed| Target::from_dfa(format!("seed {seed}"), &small_random(seed, 15)));
    let no_symbols = Target::from_dfa("no symbols", &Dfa::new(Alphabet::of_size(0).unwrap(), Vec::new(), vec![true]));
    let worlds = ["figure-one", "key-and-door"].map(load);
    patterns.map(language).into_iter().chain(random).chain([no_symbols]).chain(worlds).collect()
}

/// A Moore and a Mealy machine on each of some random graphs, with one to four outputs.
fn machines() -> impl Iterator<Item = Machine> {
    (0..45).flat_map(|seed| {
        let (graph, mut rng, outputs) = (small_random(seed, 15), seeded_rng(seed), 1 + seed % 4);
        let (alphabet, next) = (graph.alphabet(), |&state: &StateId, symbol| graph.next(state, symbol));
        let mut output = || rng.random_range(0..outputs);
        let moore = Machine::moore(alphabet, StateId::START, 99, next, |_| output());
        let mealy = Machine::mealy(alphabet, StateId::START, 99, |state, symbol| (next(state, symbol), output()));
        [moore, mealy].map(|machine| machine.unwrap().minimise())
    })
}

fn run_machine(machine: &Machine, options: &Options) -> Result<Outcome, RunError> {
    let environment = &mut MachineEnvironment::new(machine);
    let subject = Subject { name: "machine", alphabet: machine.alphabet(), environment, truth: None };
    drive_with(subject, Parts { machine: Some(machine), ..Parts::default() }, options, Hooks::default())
}

fn those(can: fn(LearnerKind) -> bool) -> impl Iterator<Item = LearnerKind> {
    LearnerKind::ALL.into_iter().filter(move |&learner| can(learner))
}

/// Cuts every episode off after some steps.
pub struct TimeLimit<'a> {
    pub inner: Box<dyn Environment + 'a>,
    pub limit: usize,
    pub steps: usize,
}

impl Environment for TimeLimit<'_> {
    fn reset(&mut self) -> Result<Observation, EnvironmentError> {
        self.steps = 0;
        self.inner.reset()
    }

    fn step(&mut self, action: Symbol) -> Result<Observation, EnvironmentError> {
        self.steps += 1;
        if self.steps > self.limit { Err(Truncated.into()) } else { self.inner.step(action) }
    }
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
        for learner in those(LearnerKind::needs_no_teacher) {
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

#[test]
fn moore_and_mealy_machines_are_learned_exactly_or_refused() {
    for (machine, learner) in machines().flat_map(|machine| LearnerKind::ALL.map(|learner| (machine.clone(), learner)))
    {
        for examples in [ExampleSource::Explore, ExampleSource::Random, ExampleSource::Teacher] {
            match run_machine(&machine, &Options { learner, examples, curve: true, ..Options::default() }) {
                Ok(outcome) => {
                    assert_eq!(outcome.report.verdict, Verdict::Exact, "{:?}", outcome.report);
                    assert_eq!(outcome.machine.as_ref(), Some(&machine));
                    assert_eq!(
                        outcome.curve.last().map(|last| (last.states, last.accuracy)),
                        Some((machine.len(), Some(1.0)))
                    );
                }
                Err(error) => assert!(matches!(error, RunError::OnlyDfas(_)) && !learner.learns_outputs(), "{error}"),
            }
        }
    }
}

#[test]
fn the_learners_of_outputs_agree_on_a_worlds_views() {
    for (spec, kind) in [("key-and-door", MachineKind::Moore), ("key-and-door", MachineKind::Mealy)] {
        let options = |learner| Options { learner, machine: Some(kind), ..Options::default() };
        let learned: Vec<Machine> = those(LearnerKind::learns_outputs)
            .map(|learner| run(&load(spec), &options(learner)).machine.unwrap())
            .collect();
        assert!(learned[0].len() > 10 && learned.iter().all(|machine| machine.len() == learned[0].len()), "{kind}");
    }
}

#[test]
fn a_time_limit_is_no_obstacle_if_it_leaves_room_and_no_trap_if_not() {
    for target in targets().iter().filter(|target| !target.alphabet().is_empty()) {
        let truth = target.truth().unwrap();
        let roomy = 3 * truth.len();
        for (learner, limit) in
            those(LearnerKind::learns_outputs).flat_map(|learner| [0, 2, 5, roomy].map(|limit| (learner, limit)))
        {
            let environment = &mut TimeLimit { inner: target.environment().unwrap(), limit, steps: 0 };
            let subject = Subject { name: target.name(), alphabet: target.alphabet(), environment, truth: Some(truth) };
            let options = Options { learner, unaided: limit != roomy, max_actions: 1_000_000, ..brief() };
            let Outcome { report, hypothesis, .. } = drive(subject, &options, Hooks::default()).unwrap();
            let has_solution = truth.shortest_accepted().is_some_and(|word| word.len() <= limit);
            let unaided = if has_solution { Stopped::Satisfied } else { Stopped::NothingAccepted };
            assert_eq!(report.stopped, if limit == roomy { Stopped::Referee } else { unaided }, "{limit}: {report:?}");
            assert_eq!(hypothesis.accepts(&[]), truth.accepts(&[]));
        }
    }
}

#[test]
fn the_baselines_tell_of_each_surprise_and_of_a_true_reason_for_each_state() {
    for learner in BASELINES {
        let target = load("random:40,3,2");
        let (truth, mut surprises, mut splits) = (target.truth().unwrap(), 0, 0);
        let mut check = |event| match event {
            Event::Learner(LearnEvent::Surprised { example, by_view, .. }) => {
                surprises += 1;
                assert!(!by_view && truth.accepts(&example.word) == example.accepted);
            }
            Event::Learner(LearnEvent::Split { old: Some(old), new, by: Witness::Suffix(suffix) }) => {
                splits += 1;
                assert_ne!(truth.accepts(&[old, suffix.clone()].concat()), truth.accepts(&[new, suffix].concat()));
            }
            _ => {}
        };
        let hooks = Hooks { events: Some(&mut check), ..Hooks::default() };
        target.run(&Options { learner, ..Options::default() }, hooks).unwrap();
        assert!(splits == truth.len() - 1 && (1..=splits).contains(&surprises), "{learner}: {surprises}, {splits}");
    }
}

#[test]
fn a_curve_changes_no_count_and_ends_on_the_result() {
    for (spec, learner) in
        ["key-and-door", "random:40,3,2"].into_iter().flat_map(|spec| LearnerKind::ALL.map(|learner| (spec, learner)))
    {
        let (target, options) = (load(spec), taught(learner));
        let Outcome { report, curve, .. } = run(&target, &Options { curve: true, ..options.clone() });
        assert_eq!(report, Report { seconds: report.seconds, ..run(&target, &options).report });
        assert!(curve.is_sorted_by_key(|point| point.actions));
        let [first, last] =
            [curve[0], curve[curve.len() - 1]].map(|point| (point.actions, point.states, point.accuracy));
        assert_eq!([first, last], [(0, 1, Some(0.5)), (report.actions.total(), report.states, Some(1.0))], "{learner}");
    }
}
