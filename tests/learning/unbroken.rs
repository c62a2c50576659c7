//! Learning with no reset.

use automaze::automaton::{Alphabet, Machine, MachineKind, StateId, seeded_rng};
use automaze::environment::{Environment, EnvironmentError, MachineEnvironment, Observation};
use automaze::run::target::{Target, TargetOptions};
use automaze::run::{Hooks, Options, Outcome, Parts, RunError, Stopped, Subject, Verdict, drive_with};
use rand::RngExt;

fn unbroken(seed: u64) -> Options {
    Options { no_reset: true, seed, max_actions: 2_000_000, ..Options::default() }
}

fn run(target: &str, options: &Options) -> Outcome {
    Target::load(target, &TargetOptions::default()).unwrap().run(options, Hooks::default()).unwrap()
}

/// Its first action goes round all the states, so there is no point of no return.
fn random_machine(kind: MachineKind, seed: u64) -> Machine {
    let mut rng = seeded_rng(seed);
    let (states, actions, outputs) = (rng.random_range(1..40u32), rng.random_range(1..=4), rng.random_range(2..5u32));
    let alphabet = Alphabet::from_letters("abcd".chars().take(actions)).unwrap();
    let table: Vec<[(u32, u32); 4]> =
        (0..states).map(|_| [(); 4].map(|()| (rng.random_range(0..states), rng.random_range(0..outputs)))).collect();
    let step = |&state: &u32, action: automaze::Symbol| match table[state as usize][action.index()] {
        (_, output) if action.index() == 0 => ((state + 1) % states, output),
        other => other,
    };
    let machine = match kind {
        MachineKind::Mealy => Machine::mealy(&alphabet, 0, 100, step),
        _ => Machine::moore(&alphabet, 0, 100, |state, action| step(state, action).0, |&at| table[at as usize][0].1),
    };
    machine.unwrap().minimise()
}

#[test]
fn random_machines_are_learned_exactly_with_one_reset() {
    for (seed, kind) in (0..60).zip([MachineKind::Mealy, MachineKind::Moore].into_iter().cycle()) {
        let machine = random_machine(kind, seed);
        let environment = &mut MachineEnvironment::new(&machine);
        let subject = Subject { name: "random", alphabet: machine.alphabet(), environment, truth: None };
        let parts = Parts { machine: Some(&machine), ..Parts::default() };
        let options = Options { unaided: seed % 3 == 0, ..unbroken(seed) };
        let report = drive_with(subject, parts, &options, Hooks::default()).unwrap().report;
        assert_eq!(
            (report.verdict, report.states, report.actions.resets),
            (Verdict::Exact, machine.len(), 1),
            "{seed}"
        );
        assert_eq!(report.passed_no_return, Some(false), "{seed}");
    }
}

#[test]
fn a_world_that_hides_nothing_costs_about_a_tour() {
    let outcome = run("corridor", &unbroken(1));
    assert_eq!((outcome.report.verdict, outcome.report.actions.resets), (Verdict::Exact, 1));
    let transitions = outcome.hypothesis.len() * outcome.hypothesis.alphabet().len();
    assert!(outcome.report.actions.steps <= 2 * transitions as u64, "{:?}", outcome.report.actions);
    assert!(outcome.rules().is_empty());
}

#[test]
fn past_a_point_of_no_return_it_learns_the_part_that_it_ends_in_and_says_so() {
    let with_the_key = run("key-and-door", &unbroken(1));
    assert_eq!((with_the_key.report.verdict, with_the_key.report.states), (Verdict::Exact, 13));
    assert_eq!(with_the_key.report.passed_no_return, Some(true));

    let burnt = run("lava-bridge", &unbroken(1));
    assert_eq!((burnt.report.verdict, burnt.report.passed_no_return), (Verdict::Exact, Some(true)));
    assert_eq!(burnt.hypothesis.dead_state(), Some(StateId::START));
}

#[test]
fn a_spent_budget_still_takes_no_second_reset() {
    for max_actions in [1, 2, 30, 300, 3_000] {
        let report = run("random:60,3,1", &Options { max_actions, ..unbroken(1) }).report;
        assert_eq!((report.stopped, report.actions.resets), (Stopped::Budget, 1));
    }
}

/// It panics at a second reset.
struct Robot<'a> {
    world: Box<dyn Environment + 'a>,
    has_started: bool,
}

impl Environment for Robot<'_> {
    fn reset(&mut self) -> Result<Observation, EnvironmentError> {
        assert!(!std::mem::replace(&mut self.has_started, true), "a second reset");
        self.world.reset()
    }

    fn step(&mut self, action: automaze::Symbol) -> Result<Observation, EnvironmentError> {
        self.world.step(action)
    }
}

#[test]
fn a_journal_takes_no_second_reset_and_is_still_checked() {
    let folder = tempfile::tempdir().unwrap();
    let load = |name| Target::load(name, &TargetOptions::default()).unwrap();
    let (garden, other) = (load("night-garden"), load("fog-maze"));
    let run = |world: &Target, seed, max_actions| {
        let options = Options { journal: Some(folder.path().join("j")), max_actions, ..unbroken(seed) };
        let mut robot = Robot { world: world.environment().unwrap(), has_started: false };
        garden.referee("robot", &mut robot, &options, Hooks::default()).map(|outcome| outcome.report)
    };
    assert_eq!(run(&garden, 1, 300).unwrap().stopped, Stopped::Budget);
    // It resumes, goes another way, and then has the whole of its walk on file.
    for seed in [1, 2, 1] {
        let report = run(&garden, seed, 100_000).unwrap();
        assert_eq!((report.verdict, report.stopped, report.actions.resets), (Verdict::Exact, Stopped::Referee, 1));
    }
    assert!(run(&other, 1, 100_000).unwrap_err().to_string().contains("another answer"));
}

#[test]
fn what_needs_resets_is_refused() {
    let target = Target::load("chimes", &TargetOptions::default()).unwrap();
    let iid = Options { learner: automaze::learn::LearnerKind::Iid, ..unbroken(1) };
    for options in [iid, Options { extra_states: Some(1), ..unbroken(1) }, Options { curve: true, ..unbroken(1) }] {
        assert!(matches!(target.run(&options, Hooks::default()), Err(RunError::NeedsResets(_))));
    }
}
