//! Sets a run up, lets the agent work, and reports. The window and the terminal both call this.

use std::cell::Cell;
use std::sync::atomic::AtomicBool;

use bincode::{Decode, Encode};

use super::assurance::Grounds;
use super::curve::Curve;
use super::faults::Faults;
use super::harness::{Harness, Record};
use super::journal::{Identity, Journal, JournalError};
use super::meter::{Ledger, Meter};
use super::noisy;
use super::referee::Referee;
use super::remainder::{Remainder, has_passed_no_return};
use super::rules::Describer;
use super::session::{Examiner, Proof, Session};
use super::supply::Supply;
use super::truth::{Claim, Judge, Truth};
use super::{Costs, Event, ExampleSource, Options, Outcome, Report, Stopped, Verdict};
use crate::agent::{CompleteTest, Explorer, Purpose, Recipe, Search, TestTooLarge};
use crate::automaton::{Alphabet, Dfa, Machine, MachineKind};
use crate::denoise::Denoiser;
use crate::environment::Environment;
use crate::external::ProgramError;
use crate::learn::{Learner, LearnerKind, Oracle};
use crate::platform::Instant;
use crate::world::World;

/// Before a complete test the searches get this share of their effort, since they find most errors more cheaply.
const SHORT_TURN: f64 = 0.02;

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

#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub costs: Costs,
    /// An unaided run for a DFA has seen no accepted word yet, and will search much longer for one.
    pub lacks_acceptance: bool,
    /// Given once, just before each complete test.
    pub test: Option<TestPlan>,
}

/// A complete test, for [`Options::extra_states`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct TestPlan {
    /// Of the minimal hypothesis.
    pub states: usize,
    pub most_actions: u64,
}

impl std::fmt::Display for TestPlan {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [states, actions] = [self.states as u64, self.most_actions].map(indicatif::HumanCount);
        write!(out, "The complete test of the {states}-state hypothesis will cost at most {actions} actions.")
    }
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
    #[error("`id` needs a live-complete set at the outset")]
    NoLiveCompleteSet,
    #[error("a teacher needs the true automaton, and this target has none within the limits")]
    NoTeacher,
    #[error("this target's characteristic sample is past the limits of a sample")]
    LessonTooLarge,
    #[error("`{0}` learns only DFAs")]
    OnlyDfas(LearnerKind),
    #[error("a {} gives outputs and accepts no words, so it has no DFA", .0.noun())]
    NoLanguage(MachineKind),
    #[error("a {} shows only its outputs, so a blind agent would see nothing", .0.noun())]
    BlindToOutputs(MachineKind),
    #[error("the complete test needs an agent that chooses its own words")]
    TestWithGivenExamples,
    #[error("{0} needs resets, and this run has none")]
    NeedsResets(&'static str),
    #[error("noise cannot be allowed for with {0}")]
    NeedsNoNoise(&'static str),
    #[error("even for one state, {0}")]
    TestTooLarge(TestTooLarge),
    #[error(transparent)]
    Journal(#[from] JournalError),
    #[error(transparent)]
    Program(#[from] ProgramError),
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
    let Subject { name, alphabet, environment, truth } = subject;
    let machine = options.machine.or(parts.machine.map(Machine::kind)).unwrap_or_default();
    if machine != MachineKind::Dfa && parts.learner.is_none() && !options.learner.learns_outputs() {
        return Err(RunError::OnlyDfas(options.learner));
    }
    let truth =
        if machine == MachineKind::Dfa { truth.map(Truth::Language) } else { parts.machine.map(Truth::Machine) };
    if options.no_reset && parts.learner.is_some() {
        return Err(RunError::NeedsResets("a learner of your own"));
    }
    if options.noisy {
        noisy::check(options, &parts)?;
    }
    let mut supply = Supply::of(options, truth)?;
    let (tutored, listed) = (matches!(supply, Supply::Counterexamples), matches!(supply, Supply::Words(_)));
    let referee = truth.filter(|_| options.waits_for_referee() && !listed).map(Referee::new);
    let is_unaided = options.unaided || options.extra_states.is_some() || truth.is_none();
    let decides_to_stop = is_unaided && !listed && !tutored;
    if let Some(extra_states) = options.extra_states {
        decides_to_stop.then_some(()).ok_or(RunError::TestWithGivenExamples)?;
        CompleteTest::may_fit(1, alphabet.len(), extra_states, options.max_actions).map_err(RunError::TestTooLarge)?;
    }

    let recipe = Recipe {
        kind: options.learner,
        machine,
        seed: options.seed,
        is_given_words: listed,
        never_resets: options.no_reset,
        is_to_be_proved: options.extra_states.is_some(),
        is_noisy: options.noisy,
        without: &options.without,
    };
    let mut learner = parts.learner.unwrap_or_else(|| recipe.learner(alphabet));
    let searches = recipe.searches().into_iter().chain(parts.searches).collect();
    let searches = (options.examples != ExampleSource::Random).then_some(searches);
    let effort = options.effort * if options.extra_states.is_some() { SHORT_TURN } else { 1.0 };
    let effort = decides_to_stop.then_some(effort);
    let mut explorer = Explorer::new(options.seed, effort, machine, searches);
    let handed = || options.hints.iter().map(|word| (0, word.clone())).chain(options.handed.iter().cloned()).collect();
    let mut denoiser = options.noisy.then(|| Denoiser::new(alphabet, recipe, effort, handed()));

    let (ledger, cancel) = (Ledger::new(options.max_actions), hooks.cancel);
    let (mut meter, mut journal) = (Meter { environment, ledger: &ledger }, None);
    let notice = &Cell::new(None);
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
        referee,
        tutor: truth.filter(|_| tutored).map(Judge::new),
        curve: options.curve.then(|| Curve::new(machine, truth, options.sparse_curve)),
        describer: Describer::new(world, machine),
        wants_acceptance: decides_to_stop && machine == MachineKind::Dfa,
        notice,
        hooks,
        record: Record::default(),
    };
    if let Some(denoiser) = &mut denoiser {
        noisy::run(denoiser, &mut harness, world.and_then(|world| Faults::of(world, options.seed)));
    }
    let oracle = Oracle::within(&mut harness);
    let mut oracle = if options.no_reset { oracle.never_resetting() } else { oracle };
    let Options { extra_states, max_actions, .. } = *options;
    let examiner = Examiner { kind: machine, extra_states, max_actions, ledger: &ledger, notice, passed: None };
    let session =
        Session { learner: learner.as_mut(), explorer: &mut explorer, supply: &mut supply, handed: handed(), examiner };
    // The harness knows whether, and why, it stopped the run.
    let proof = if options.noisy { None } else { session.run(&mut oracle).unwrap_or_default() };
    let has_cuts = oracle.horizon() != usize::MAX;
    let (examples, queries, tree) = (oracle.examples(), oracle.queries(), oracle.into_tree());
    let (learned, examples, queries, tree) = match &denoiser {
        Some(denoiser) => (&denoiser.hypothesis, denoiser.examples(), denoiser.queries, &denoiser.tree),
        None => (learner.hypothesis(), examples, queries, &tree),
    };
    let frequencies =
        denoiser.as_ref().and_then(|it| noisy::mdp(it.frequencies.as_ref()?, alphabet, harness.environment));
    let ahead = options.no_reset.then(|| learned.ahead());
    let remainder = truth.filter(|_| options.no_reset).and_then(|truth| Remainder::of(truth, &harness.record.walked));
    let (result, truth) = (ahead.as_ref().unwrap_or(learned), remainder.as_ref().map(Remainder::truth).or(truth));
    let claim = Claim { hypothesis: result, tree, environment: harness.environment };
    let (hypothesis, learned_machine) = (result.to_dfa(), claim.machine(machine));
    let curve =
        harness.curve.take().map(|curve| curve.finish(claim, ledger.costs.get().actions().total())).unwrap_or_default();
    let is_approved = harness.record.stopped == Some(Stopped::Referee);
    let counterexample = truth.filter(|_| !is_approved).and_then(|truth| Judge::new(truth).counterexample(claim));
    let graph = learned_machine.as_ref().map_or(&hypothesis, Machine::graph);
    let rules = match options.no_reset {
        true => Describer::ahead(claim, graph),
        false => harness.describer.at_the_end(claim, graph, truth.is_some() && counterexample.is_none()),
    };
    if harness.hooks.events.is_some() {
        harness.log_hypothesis(learned, tree, Some(&rules));
    }
    let lacks_acceptance = harness.lacks_acceptance();
    let mut record = harness.record;
    // The journal's own check is no part of what the agent was answered.
    let replayed = record.answered.saturating_sub(ledger.costs.get().actions().total());
    ledger.purpose.set(Purpose::Test);
    let closed = journal.map(|journal| journal.close(graph, record.stopped, cancel));
    if let Some((stopped, failure)) = closed.transpose()?.flatten() {
        (record.stopped, record.failure) = (Some(stopped), failure);
    }

    let stopped = match (record.stopped, proof) {
        // Only the longer search for an accepted word was cut short.
        (Some(Stopped::Budget | Stopped::Memory), None)
            if lacks_acceptance && extra_states.is_none() && explorer.has_waited_as_usual() =>
        {
            Stopped::NothingAccepted
        }
        (Some(stopped), _) => stopped,
        _ if listed || tutored => Stopped::OutOfExamples,
        _ if !decides_to_stop => Stopped::Exhausted,
        _ if lacks_acceptance => Stopped::NothingAccepted,
        (_, None | Some(Proof::Passed { .. })) => Stopped::Satisfied,
        (_, Some(_)) => Stopped::Unproved,
    };
    let quiet_actions = match &supply {
        Supply::OneWalk(rambler) => rambler.quiet_steps(),
        _ => explorer.quiet_actions(result.revision()),
    };
    let grounds = Grounds {
        hypothesis: result,
        kind: machine,
        tree,
        stopped,
        proof,
        quiet_actions,
        has_cuts,
        never_resets: options.no_reset,
    };
    let costs = ledger.costs.get();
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
        verdict: match (truth, &counterexample) {
            (None, _) => Verdict::Unverified,
            (Some(_), None) => Verdict::Exact,
            (Some(_), Some(_)) => Verdict::Differs,
        },
        stopped,
        assurance: is_unaided
            .then(|| denoiser.as_ref().map_or_else(|| grounds.assurance(), |it| noisy::assurance(it, stopped))),
        passed_no_return: options.no_reset.then(|| has_passed_no_return(result, tree, machine)),
        rates: denoiser.as_ref().filter(|_| frequencies.is_none()).map(|denoiser| denoiser.rates),
        states: frequencies
            .as_ref()
            .map(|it| it.outputs.len())
            .or(learned_machine.as_ref().map(Machine::len))
            .unwrap_or(hypothesis.len()),
        counterexample: counterexample.as_ref().map(|word| alphabet.spell(word)),
        examples,
        queries,
        actions: costs.actions(),
        costs,
        replayed,
        seconds: started.elapsed().as_secs_f64(),
        rules,
    };
    let table = learner.table().cloned();
    Ok(Outcome {
        report,
        hypothesis,
        machine: learned_machine,
        counterexample,
        table,
        curve,
        frequencies,
        failure: record.failure,
        is_inconsistent: record.is_inconsistent,
    })
}
