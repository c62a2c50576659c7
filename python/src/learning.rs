//! A run, on a target or on a Python object.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Instant;

use automaze::automaton::{self, MachineKind};
use automaze::run::{self, Hooks, Progress, Subject};
use automaze::{Alphabet, Options, Outcome};
use pyo3::exceptions::PyBaseException;
use pyo3::prelude::*;

use crate::automaton::{Automaton, Spelling};
use crate::foreign::{Calls, Foreign};
use crate::frequencies::Frequencies;
use crate::rule::Rule;
use crate::settings::Settings;
use crate::target::Target;
use crate::{SIGNAL_INTERVAL, refusal, to_json};

/// How far the work has come, for another thread to show.
#[pyclass(frozen)]
#[derive(Default)]
pub struct Watch {
    pub actions: AtomicU64,
    pub cancel: AtomicBool,
    lacks_acceptance: AtomicBool,
}

#[pymethods]
impl Watch {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    #[getter]
    fn actions(&self) -> u64 {
        self.actions.load(Ordering::Relaxed)
    }

    #[getter]
    fn lacks_acceptance(&self) -> bool {
        self.lacks_acceptance.load(Ordering::Relaxed)
    }
}

/// Lets Python's signal handlers run during work that calls no Python.
struct Signals {
    checked: Instant,
    raised: Option<PyErr>,
}

impl Signals {
    fn new() -> Self {
        Self { checked: Instant::now(), raised: None }
    }

    fn have_raised(&mut self) -> bool {
        if self.raised.is_none() && self.checked.elapsed() > SIGNAL_INTERVAL {
            self.raised = Python::attach(|py| py.check_signals()).err();
            self.checked = Instant::now();
        }
        self.raised.is_some()
    }
}

/// What the options of the command line cannot carry.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Extras {
    words: Option<Vec<Spelling>>,
    hints: Vec<Spelling>,
    full_curve: bool,
}

/// `own` is the target that is itself learned, which may have its usual ways.
fn options(settings: &Settings, extras: &Extras, alphabet: &Alphabet, own: Option<&Target>) -> PyResult<Options> {
    let usual = own.map(|own| own.0.usual_learner()).unwrap_or_default();
    let read = |words: &Vec<Spelling>| words.iter().map(|word| word.read(alphabet)).collect::<PyResult<_>>();
    let options = Options {
        words: extras.words.as_ref().map(read).transpose()?,
        hints: read(&extras.hints)?,
        curve: extras.full_curve,
        sparse_curve: !extras.full_curve,
        ..settings.run.options(alphabet, usual).map_err(refusal)?
    };
    let options = match own {
        Some(own) => settings.run.with_usual_resets(&own.0, options),
        None => options,
    };
    // A sparse curve costs next to nothing, so every run that can have one does.
    Ok(Options { curve: options.curve || !options.no_reset, ..options })
}

#[derive(IntoPyObject)]
pub struct Learned {
    /// As JSON.
    report: String,
    succeeded: bool,
    /// Completes "It stopped because ..".
    reason: &'static str,
    automaton: Automaton,
    rules: Vec<Rule>,
    curve: Vec<(u64, usize, Option<f64>)>,
    frequencies: Option<Frequencies>,
    failure: Option<String>,
    is_inconsistent: bool,
    raised: Option<Py<PyBaseException>>,
    outputs: HashMap<String, Py<PyAny>>,
}

impl Learned {
    fn of(py: Python<'_>, outcome: Outcome, target: Option<&Target>, raised: Option<PyErr>) -> PyResult<Self> {
        let Outcome { report, hypothesis, machine, curve, frequencies, failure, is_inconsistent, .. } = outcome;
        let learned = match machine {
            Some(machine) => automaton::Automaton::Machine(machine),
            None if report.machine == MachineKind::Dfa => automaton::Automaton::Dfa(hypothesis),
            None => return Err(refusal("the machine is past the limit on transitions")),
        };
        let world = target.and_then(|target| target.0.world().cloned());
        Ok(Self {
            report: to_json(&report)?,
            succeeded: report.succeeded(),
            reason: report.stopped.explanation(),
            automaton: Automaton::new(learned, world, report.rules.clone()),
            rules: report.rules.into_iter().map(Rule).collect(),
            curve: curve.iter().map(|point| (point.actions, point.states, point.accuracy)).collect(),
            frequencies: frequencies.map(Frequencies::from),
            failure,
            is_inconsistent,
            raised: raised.map(|error| error.into_value(py)),
            outputs: HashMap::new(),
        })
    }
}

/// Learns `foreign` with `target` as its reference, or else the one of them that is given.
#[pyfunction]
pub fn learn(
    py: Python<'_>,
    foreign: Option<&Foreign>,
    target: Option<&Target>,
    settings: &Settings,
    extras: Extras,
    watch: &Watch,
) -> PyResult<Learned> {
    let mut signals = Signals::new();
    let mut follow = |Progress { costs, lacks_acceptance, .. }| {
        watch.actions.fetch_max(costs.actions().total(), Ordering::Relaxed);
        watch.lacks_acceptance.store(lacks_acceptance, Ordering::Relaxed);
        watch.cancel.fetch_or(signals.have_raised(), Ordering::Relaxed);
    };
    let cancel = Some(&watch.cancel);
    let Some(foreign @ Foreign { name, alphabet, .. }) = foreign else {
        let own = &target.ok_or_else(|| refusal("there is nothing to learn"))?.0;
        let options = options(settings, &extras, own.alphabet(), target)?;
        let outcome = py.detach(|| own.run(&options, Hooks { progress: Some(&mut follow), cancel, events: None }));
        return Learned::of(py, outcome.map_err(refusal)?, target, signals.raised);
    };
    let options = options(settings, &extras, alphabet, None)?;
    let kind = options.machine.or(target.map(|reference| reference.0.kind())).unwrap_or_default();
    let mut calls = Calls::new(py, foreign, kind, &options, watch);
    let hooks = Hooks { progress: Some(&mut follow), cancel, events: None };
    let outcome = match target {
        Some(reference) => reference.0.referee(name, &mut calls, &options, hooks),
        None => run::drive(Subject { name, alphabet, environment: &mut calls, truth: None }, &options, hooks),
    };
    let raised = calls.raised.take().or(signals.raised);
    match outcome {
        Ok(outcome) => Ok(Learned { outputs: calls.outputs(), ..Learned::of(py, outcome, None, raised)? }),
        Err(error) => Err(raised.unwrap_or_else(|| refusal(error))),
    }
}
