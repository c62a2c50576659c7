//! Sets a run up, lets the agent work, and reports. The window and the terminal both call this.

use std::sync::atomic::AtomicBool;
use std::time::Instant;

use super::journal::{Identity, Journal, JournalError};
use super::meter::{Ledger, Meter};
use super::referee::Referee;
use super::stage::{Record, Stage};
use super::{Costs, Event, ExampleSource, Options, Outcome, Report, Stopped, Verdict};
use crate::agent::{self, Plan, Supply, Surroundings};
use crate::automaton::{Alphabet, Dfa, shortest_difference};
use crate::environment::Environment;
use crate::external::ProgramError;
use crate::learn::LearnerKind;

/// What is to be learned.
pub struct Subject<'a> {
    /// For the report.
    pub name: &'a str,
    pub alphabet: &'a Alphabet,
    pub environment: &'a mut dyn Environment,
    /// The referee's automaton, over `alphabet`. Without it the run is unaided and unverified.
    pub truth: Option<&'a Dfa>,
}

#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub costs: Costs,
}

/// Ways to follow a run. None of them changes a count, except by cancelling.
#[derive(Default)]
pub struct Hooks<'a> {
    /// Gets the whole log, in order. It may block to hold the run back.
    pub events: Option<&'a mut dyn FnMut(Event)>,
    /// Called about every thousand actions.
    pub progress: Option<&'a mut dyn FnMut(Progress)>,
    pub cancel: Option<&'a AtomicBool>,
}

/// Why a run could not start.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error("`id` needs a live-complete set at the outset: give one with --words, or use --examples teacher")]
    NoLiveCompleteSet,
    #[error("--examples teacher needs the true automaton, and this target has none within the limits")]
    NoTeacher,
    #[error(
        "--examples teacher: this target's characteristic sample is past the limits of a sample; try --learner lazy-iid"
    )]
    LessonTooLarge,
    #[error(transparent)]
    Journal(#[from] JournalError),
    #[error(transparent)]
    Program(#[from] ProgramError),
}

/// Learns `subject`. A budget, a cancel or a failing environment still gives an [`Outcome`].
pub fn drive(subject: Subject<'_>, options: &Options, hooks: Hooks<'_>) -> Result<Outcome, RunError> {
    let name = subject.name;
    drive_as(|| Identity::Name(name.to_owned()), subject, options, hooks)
}

/// [`drive`], for a caller that knows more of the environment than its name. Only a journal asks.
pub(super) fn drive_as(
    identity: impl FnOnce() -> Identity,
    subject: Subject<'_>,
    options: &Options,
    hooks: Hooks<'_>,
) -> Result<Outcome, RunError> {
    let started = Instant::now();
    let Subject { name, alphabet, environment, truth } = subject;
    let supply = supply(options, truth)?;
    let (tutored, listed) = (matches!(supply, Supply::Counterexamples), matches!(supply, Supply::Words(_)));
    let referee = truth.filter(|_| !options.unaided && !listed).map(Referee::new);
    let plan = Plan {
        learner: options.learner,
        supply,
        seed: options.seed,
        effort: referee.is_none().then_some(options.effort),
        handed: options.handed.clone(),
    };

    let (ledger, cancel) = (Ledger::new(options.max_actions), hooks.cancel);
    let (mut meter, mut journal) = (Meter { environment, ledger: &ledger }, None);
    let mut stage = Stage {
        alphabet,
        environment: match &options.journal {
            Some(path) => journal.insert(Journal::open(path, &identity(), alphabet, &mut meter)?),
            None => &mut meter,
        },
        ledger: &ledger,
        blind: options.blind,
        referee,
        tutor: truth.filter(|_| tutored),
        hooks,
        record: Record::default(),
    };
    let findings = agent::learn(alphabet, &plan, &mut stage);
    if stage.is_watched() {
        stage.log_hypothesis(&findings.hypothesis);
    }
    let mut record = stage.record;
    // The journal's own check is no part of what the agent was answered.
    let replayed = record.answered.saturating_sub(ledger.costs.get().actions().total());
    ledger.purpose.set(agent::Purpose::Test);
    let closed = journal.map(|journal| journal.close(&findings.hypothesis, record.stopped, cancel));
    if let Some((stopped, failure)) = closed.transpose()?.flatten() {
        (record.stopped, record.failure) = (Some(stopped), failure);
    }

    let counterexample = truth.and_then(|truth| shortest_difference(truth, &findings.hypothesis));
    let costs = ledger.costs.get();
    let report = Report {
        target: name.to_owned(),
        learner: options.learner,
        seed: options.seed,
        blind: options.blind,
        examples_from: match (&options.words, options.examples) {
            (Some(_), _) => "words",
            (None, ExampleSource::Explore) => "explore",
            (None, ExampleSource::Random) => "random",
            (None, ExampleSource::Teacher) => "teacher",
        },
        verdict: match (truth, &counterexample) {
            (None, _) => Verdict::Unverified,
            (Some(_), None) => Verdict::Exact,
            (Some(_), Some(_)) => Verdict::Differs,
        },
        stopped: record.stopped.unwrap_or(if listed || tutored { Stopped::OutOfExamples } else { Stopped::Satisfied }),
        states: findings.hypothesis.len(),
        counterexample: counterexample.as_ref().map(|word| alphabet.spell(word)),
        examples: findings.examples,
        queries: findings.queries,
        actions: costs.actions(),
        costs,
        replayed,
        seconds: started.elapsed().as_secs_f64(),
    };
    Ok(Outcome {
        report,
        hypothesis: findings.hypothesis,
        counterexample,
        table: findings.table,
        failure: record.failure,
    })
}

fn supply(options: &Options, truth: Option<&Dfa>) -> Result<Supply, RunError> {
    if let Some(words) = &options.words {
        return Ok(Supply::Words(words.clone()));
    }
    match (options.examples, options.learner) {
        (ExampleSource::Teacher, learner) => super::lessons::for_learner(learner, truth.ok_or(RunError::NoTeacher)?),
        (_, LearnerKind::Id) => Err(RunError::NoLiveCompleteSet),
        (ExampleSource::Explore, _) => Ok(Supply::Explore),
        (ExampleSource::Random, _) => Ok(Supply::Random),
    }
}
