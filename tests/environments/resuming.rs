//! A resumed run and the live world: changes, wrong records and step limits.

use std::fs;
use std::path::Path;

use automaze::automaton::{Acceptor, Alphabet, Dfa, StateId, Symbol};
use automaze::environment::{Environment, EnvironmentError, Observation, Truncated, View};
use automaze::run::target::{Target, TargetOptions};
use automaze::run::{Hooks, Options, Outcome, Stopped, Subject, drive};
use tempfile::NamedTempFile;

use crate::common::brief;

/// An automaton that can be changed under a journal.
#[derive(Clone)]
struct World {
    dfa: Dfa,
    /// A transition, and its new target.
    change: Option<(StateId, Symbol, StateId)>,
    /// How many different views there are. States share them.
    views: u32,
    limit: usize,
    at: StateId,
    steps: usize,
}

impl World {
    fn new(spec: &str) -> Self {
        let dfa = Dfa::clone(Target::load(spec, &TargetOptions::default()).unwrap().truth().unwrap());
        Self { dfa, change: None, views: 1, limit: usize::MAX, at: StateId::START, steps: 0 }
    }

    /// The result, or the message of a refusal or a failure.
    fn learn(&self, journal: &Path, options: Options) -> Result<Outcome, String> {
        let subject = Subject { name: "world", alphabet: self.alphabet(), environment: &mut self.clone(), truth: None };
        let outcome = drive(subject, &Options { journal: Some(journal.into()), ..options }, Hooks::default());
        outcome.map_err(|error| error.to_string()).and_then(|it| it.failure.clone().map_or(Ok(it), Err))
    }

    fn enter(&mut self, at: StateId, steps: usize) -> Result<Observation, EnvironmentError> {
        (self.at, self.steps) = (at, steps);
        let seen =
            Observation { view: Some(View((at.0 % self.views).into())), ..Observation::blind(self.is_accepting(at)) };
        if steps > self.limit { Err(Truncated.into()) } else { Ok(seen) }
    }
}

impl Acceptor for World {
    fn alphabet(&self) -> &Alphabet {
        self.dfa.alphabet()
    }

    fn next(&self, state: StateId, symbol: Symbol) -> StateId {
        let changed = self.change.filter(|&(from, on, _)| (from, on) == (state, symbol));
        changed.map_or(self.dfa.next(state, symbol), |(.., to)| to)
    }

    fn is_accepting(&self, state: StateId) -> bool {
        self.dfa.is_accepting(state)
    }
}

impl Environment for World {
    fn reset(&mut self) -> Result<Observation, EnvironmentError> {
        self.enter(StateId::START, 0)
    }

    fn step(&mut self, action: Symbol) -> Result<Observation, EnvironmentError> {
        self.enter(self.next(self.at, action), self.steps + 1)
    }
}

#[test]
fn any_changed_transition_is_noticed_for_a_fraction_of_a_new_run() {
    for (spec, views) in [("regex:(a|b)*aaaaa", 1), ("random:12,2,1", 1), ("random:12,2,2", 4), ("tomita-7", 1)] {
        let (world, file) = (World { views, ..World::new(spec) }, NamedTempFile::new().unwrap());
        let [first, again] = [(); 2].map(|()| world.learn(file.path(), brief()).unwrap());
        assert_eq!((&first.hypothesis, &again.hypothesis), (&world.dfa, &world.dfa));
        let [first, again] = [first, again].map(|outcome| outcome.report.actions.total());
        assert!(0 < again && 2 * again < first, "{spec}: {again} of {first}");
        let symbols = || (0..world.alphabet().len()).map(|index| Symbol(index.try_into().unwrap()));
        for (from, on) in world.dfa.states().flat_map(|from| symbols().map(move |on| (from, on))) {
            for to in world.dfa.states().filter(|&to| to != world.dfa.next(from, on)) {
                let changed = World { change: Some((from, on, to)), ..world.clone() };
                let refusal = changed.learn(file.path(), brief()).err();
                assert!(refusal.is_some_and(|it| it.contains("another answer")), "{spec}: {:?}", changed.change);
            }
        }
    }
}

#[test]
fn a_budget_too_small_for_the_check_leaves_the_run_unsatisfied() {
    let (world, file) = (World::new("random:12,2,1"), NamedTempFile::new().unwrap());
    world.learn(file.path(), brief()).unwrap();
    let resumed = world.learn(file.path(), Options { max_actions: 30, ..brief() }).unwrap();
    assert_eq!((resumed.report.stopped, resumed.report.actions.total()), (Stopped::Budget, 30));
}

/// The number of the line that a message says to change, and the texts that it offers for it.
fn advice(message: &str) -> (usize, Vec<&str>) {
    let (number, rest) = message.split_once("line ").unwrap().1.split_once(' ').unwrap();
    (number.parse().unwrap(), rest.split('`').skip(1).step_by(2).collect())
}

#[test]
fn doing_as_the_message_says_keeps_the_other_records() {
    let (world, file) = (World::new("regex:(a|b)*aaa"), NamedTempFile::new().unwrap());
    let cost = world.learn(file.path(), brief()).unwrap().report.actions.total();
    let sound = fs::read_to_string(file.path()).unwrap().replacen('\n', "\n\n", 3);
    let with_line = |number: usize, text: &str| {
        let lines = sound.lines().enumerate().map(|(at, line)| if at + 1 == number { text } else { line });
        fs::write(file.path(), lines.collect::<Vec<_>>().join("\n") + "\n").unwrap();
        world.learn(file.path(), brief())
    };
    for (at, line) in sound.lines().enumerate().filter(|(_, line)| line.ends_with(" 0 0")).skip(10).step_by(400) {
        let wrong = format!("{} 1 0", &line[..line.len() - 4]);
        for bad in [&wrong, "garbled"] {
            let message = with_line(at + 1, bad).unwrap_err();
            let (number, mends) = advice(&message);
            assert_eq!((number, mends.len()), (at + 1, if bad == wrong { 2 } else { 1 }), "{message}");
            for mend in mends {
                let mended = with_line(number, mend).unwrap();
                assert_eq!(mended.hypothesis, world.dfa);
                assert!(mended.report.actions.total() < cost);
                assert_eq!(world.learn(file.path(), brief()).unwrap().hypothesis, world.dfa);
            }
        }
    }
}

#[test]
fn a_cut_is_recorded_once_and_replayed() {
    let (world, file) = (World { limit: 3, ..World::new("regex:aa") }, NamedTempFile::new().unwrap());
    let words = Some(vec![world.alphabet().parse("aaaaa").unwrap()]);
    let options = Options { words, ..brief() };
    let [first, again] = [(); 2].map(|()| {
        let outcome = world.learn(file.path(), options.clone()).map(|outcome| outcome.hypothesis);
        (outcome, fs::read_to_string(file.path()).unwrap())
    });
    assert!(first.1.ends_with("\n2 0 0 0\n3 0 truncated\n"), "{}", first.1);
    assert_eq!(first, again);
}

#[test]
fn a_raised_step_limit_is_noticed() {
    let (world, file) = (World::new("regex:a"), NamedTempFile::new().unwrap());
    let header = r#"{"format":"automaze-journal","version":1,"actions":["a"],"environment":{"name":"world"}}"#;
    fs::write(file.path(), format!("{header}\n- - 0 0\n0 0 1 0\n1 0 truncated\n")).unwrap();
    let words = Some(vec![world.alphabet().parse("a").unwrap()]);
    let options = Options { words, learner: automaze::LearnerKind::Rpni, ..brief() };
    World { limit: 1, ..world.clone() }.learn(file.path(), options.clone()).unwrap();
    assert!(world.learn(file.path(), options).unwrap_err().contains("change line 4 to `1 0 0 0`"));
}
