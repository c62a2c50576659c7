//! Costs, checked by an environment that counts for itself.

use std::collections::HashSet;

use automaze::agent::AgentEvent;
use automaze::automaton::Word;
use automaze::run::{Actions, Costs, Event, Hooks, Stopped, Subject, drive};
use automaze::{Environment, EnvironmentError, LearnError, LearnerKind, Observation, Options, Symbol};

use super::load;

/// Keeps every episode that reaches the environment.
struct Recorder<'a> {
    inner: Box<dyn Environment + 'a>,
    episodes: Vec<Word>,
}

impl Environment for Recorder<'_> {
    fn reset(&mut self) -> Result<Observation, EnvironmentError> {
        self.episodes.push(Word::new());
        self.inner.reset()
    }

    fn step(&mut self, action: Symbol) -> Result<Observation, EnvironmentError> {
        self.episodes.last_mut().ok_or("a step before the first reset")?.push(action);
        self.inner.step(action)
    }
}

#[test]
fn the_report_and_the_log_count_what_the_environment_counts() {
    for spec in ["figure-one", "rover", "random:60,3,1"] {
        for learner in [LearnerKind::Iid, LearnerKind::LazyIid] {
            let target = load(spec);
            let mut recorder = Recorder { inner: target.environment().unwrap(), episodes: Vec::new() };
            let (mut logged, mut examples, mut queries) = (Costs::default(), 0, 0);
            let mut count = |event| match event {
                Event::Agent(AgentEvent::Walk(walk)) => {
                    logged.of(walk.purpose).steps += walk.steps.len() as u64;
                    logged.of(walk.purpose).resets += u64::from(walk.reset);
                }
                Event::Agent(AgentEvent::Example(_)) => examples += 1,
                Event::Agent(AgentEvent::Query { .. }) => queries += 1,
                _ => {}
            };
            let truth = Some(target.truth().unwrap().as_ref());
            let subject = Subject { name: spec, alphabet: target.alphabet(), environment: &mut recorder, truth };
            let hooks = Hooks { events: Some(&mut count), ..Hooks::default() };
            let report = drive(subject, &Options { learner, ..Options::default() }, hooks).unwrap().report;

            let steps = recorder.episodes.iter().map(|episode| episode.len() as u64).sum();
            assert_eq!(report.actions, Actions { steps, resets: recorder.episodes.len() as u64 });
            assert_eq!((report.costs, report.examples, report.queries), (logged, examples, queries));
            assert!(report.costs.querying.steps > 0);

            let mut known: HashSet<&[Symbol]> = HashSet::new();
            for episode in &recorder.episodes {
                assert!(!known.contains(episode.as_slice()), "{learner} paid twice for a word of {spec}");
                known.extend((0..=episode.len()).map(|length| &episode[..length]));
            }
        }
    }
}

/// Accepts every third step of its life, whatever the word.
struct Fickle(u32);

impl Environment for Fickle {
    fn reset(&mut self) -> Result<Observation, EnvironmentError> {
        Ok(Observation::blind(false))
    }

    fn step(&mut self, _: Symbol) -> Result<Observation, EnvironmentError> {
        self.0 += 1;
        Ok(Observation::blind(self.0.is_multiple_of(3)))
    }
}

#[test]
fn an_environment_that_contradicts_itself_is_named_with_the_word() {
    let error = automaze::learn(load("figure-one").alphabet(), &mut Fickle(0), &Options::default()).unwrap_err();
    assert!(error.to_string().contains("in two ways"), "{error}");
    assert!(matches!(error, LearnError::Unfinished(outcome) if outcome.report.stopped == Stopped::Failed));
}
