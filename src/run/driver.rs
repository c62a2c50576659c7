//! Sets a run up, lets the agent work, and reports. The window and the terminal both call this.

use std::cell::Cell;

use super::assurance::Grounds;
use super::curve::Curve;
use super::faults::Faults;
use super::findings::Findings;
use super::harness::{Harness, Record};
use super::journal::{Identity, Journal};
use super::meter::{Ledger, Meter};
use super::plan::Plan;
use super::referee::Referee;
use super::rules::Describer;
use super::truth::Judge;
use super::work::Work;
use super::{ExampleSource, Hooks, Options, Outcome, Report, RunError, Stopped, noisy};
use crate::agent::{Purpose, Search};
use crate::automaton::{Alphabet, Dfa, Machine, MachineKind};
use crate::environment::Environment;
use crate::learn::Learner;
use crate::platform::Instant;
use crate::world::World;

/// What is to be learned.
pub struct Subject<'a> {
    /// For the report.
    pub name: &'a str,
    pub alphabet: &'a Alphabet,
    pub environment: &'a mut dyn Environment,
    /// The referee's automaton, over `alphabet`. Without it the run is unaided and unverified.
    pub truth: Option<&'a Dfa>,
}

/// What a run can be given beyond its [`Subject`] and [`Options`].
#[derive(Default)]
pub struct Parts<'a> {
    /// The referee's machine, for a run that learns a Moore or Mealy machine.
    pub machine: Option<&'a Machine>,
    /// Takes the place of [`Options::learner`].
    pub learner: Option<Box<dyn Learner>>,
    /// They share the steps with the built-in searches.
    pub searches: Vec<Box<dyn Search>>,
}

/// Learns `subject`. A budget, a cancel or a failing environment still gives an [`Outcome`].
pub fn drive(subject: Subject<'_>, options: &Options, hooks: Hooks<'_>) -> Result<Outcome, RunError> {
    drive_with(subject, Parts::default(), options, hooks)
}

/// [`drive`], with a learner, searches or a true machine of one's own.
pub fn drive_with(
    subject: Subject<'_>,
    parts: Parts<'_>,
    options: &Options,
    hooks: Hooks<'_>,
) -> Result<Outcome, RunError> {
    let name = subject.name;
    drive_as(|| Identity::Name(name.to_owned()), None, subject, parts, options, hooks)
}

/// [`drive_with`], for a caller that knows more of the environment than its name. Only a journal asks for the
/// `identity`, and only the describing of rules reads the `world`.
pub(super) fn drive_as(
    identity: impl FnOnce() -> Identity,
    world: Option<&World>,
    subject: Subject<'_>,
    parts: Parts<'_>,
    options: &Options,
    hooks: Hooks<'_>,
) -> Result<Outcome, RunError> {
    let started = Instant::now();
    let (plan, supply) = Plan::new(&subject, &parts, options)?;
    let (Subject { name, alphabet, environment, .. }, Plan { machine, truth, .. }) = (subject, plan);
    let (ledger, cancel) = (Ledger::new(options.max_actions), hooks.cancel);
    let (mut meter, mut journal) = (Meter { environment, ledger: &ledger }, None);
    let mut harness = Harness {
        alphabet,
        environment: match &options.journal {
            Some(path) => journal.insert(Journal::open(path, &identity(), alphabet, machine, options, &mut meter)?),
            None => &mut meter,
        },
        ledger: &ledger,
        blind: options.blind,
        machine,
        keeps_last_views: machine != MachineKind::Dfa || options.noisy,
        never_resets: options.no_reset,
        referee: truth.filter(|_| options.waits_for_referee() && !plan.is_given_words).map(Referee::new),
        tutor: truth.filter(|_| plan.is_tutored).map(Judge::new),
        curve: options.curve.then(|| Curve::new(machine, truth, options.sparse_curve)),
        describer: Describer::new(world, machine),
        wants_acceptance: plan.decides_to_stop() && machine == MachineKind::Dfa,
        notice: &Cell::new(None),
        hooks,
        record: Record::default(),
    };
    let work = match options.noisy {
        true => Work::in_noise(&plan, world.and_then(|world| Faults::of(world, options.seed)), &mut harness),
        false => Work::of_session(&plan, supply, parts, &mut harness),
    };
    let findings = Findings::of(&work, &plan, &mut harness);
    let (lacks_acceptance, mut record) = (harness.lacks_acceptance(), harness.record);

    // The journal's own check is no part of what the agent was answered.
    let replayed = record.answered.saturating_sub(ledger.costs.get().actions().total());
    ledger.purpose.set(Purpose::Test);
    let closed = journal.map(|journal| journal.close(findings.graph(), record.stopped, cancel));
    if let Some((stopped, failure)) = closed.transpose()?.flatten() {
        (record.stopped, record.failure) = (Some(stopped), failure);
    }

    let (stopped, costs) = (work.stopped(&plan, record.stopped, lacks_acceptance), ledger.costs.get());
    let report = Report {
        target: name.to_owned(),
        learner: options.learner,
        machine,
        seed: options.seed,
        blind: options.blind,
        examples_from: match (&options.words, options.examples) {
            (Some(_), _) => "words",
            (None, ExampleSource::Explore) => "explore",
            (None, ExampleSource::Random) => "random",
            (None, ExampleSource::Teacher) => "teacher",
        }
        .to_owned(),
        verdict: findings.verdict,
        stopped,
        assurance: plan.is_unaided().then(|| assurance(&work, &plan, stopped)),
        passed_no_return: findings.passed_no_return,
        rates: work.rates,
        states: work.frequencies.as_ref().map_or(findings.graph().len(), |mdp| mdp.outputs.len()),
        counterexample: findings.counterexample.as_ref().map(|word| alphabet.spell(word)),
        examples: work.examples,
        queries: work.queries,
        actions: costs.actions(),
        costs,
        replayed,
        seconds: started.elapsed().as_secs_f64(),
        rules: findings.rules,
    };
    Ok(Outcome {
        report,
        hypothesis: findings.dfa,
        machine: findings.machine,
        counterexample: findings.counterexample,
        table: work.table,
        curve: findings.curve,
        frequencies: work.frequencies,
        failure: record.failure,
        is_inconsistent: record.is_inconsistent,
    })
}

fn assurance(work: &Work, plan: &Plan, stopped: Stopped) -> String {
    let &Work { ref hypothesis, ref tree, proof, quiet_actions, has_cuts, .. } = work;
    if plan.options.noisy {
        return noisy::assurance(quiet_actions, stopped);
    }
    let (kind, never_resets) = (plan.machine, plan.options.no_reset);
    Grounds { hypothesis, kind, tree, stopped, proof, quiet_actions, has_cuts, never_resets }.assurance()
}
