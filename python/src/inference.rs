//! Learning from a labelled sample.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Instant;

use automaze::files::{SizeLimit, Source};
use automaze::learn::Stop;
use automaze::learn::merge::{self, Method};
use automaze::sample::{Contradictions, Sample};
use automaze::{Alphabet, automaton};
use pyo3::prelude::*;

use crate::automaton::{Automaton, Spelling};
use crate::{SIGNAL_INTERVAL, refusal, settings, to_json};

#[derive(FromPyObject)]
pub enum Given {
    File(PathBuf),
    /// The symbols, and the labelled words.
    Rows(Vec<String>, Vec<(Spelling, bool)>),
}

impl Given {
    fn read(self, is_noisy: bool) -> PyResult<Sample> {
        match self {
            Self::File(path) => {
                let source = Source::read(&path, SizeLimit::INPUT).map_err(refusal)?;
                let contradictions = if is_noisy { Contradictions::Allowed } else { Contradictions::Refused(None) };
                Sample::parse_with(&source, contradictions).map_err(refusal)
            }
            Self::Rows(symbols, rows) => {
                let mut sample = Sample::new(Alphabet::new(symbols).map_err(refusal)?);
                for (word, label) in rows {
                    sample.push(&word.read(sample.alphabet())?, Some(label));
                }
                Ok(sample)
            }
        }
    }
}

#[derive(IntoPyObject)]
pub struct Inferred {
    automaton: Automaton,
    /// As JSON.
    report: String,
    seconds: f64,
    accuracy: Option<f64>,
    /// A warning about the test sample.
    doubt: Option<String>,
    /// With `noisy`: the rows whose labels the automaton disagrees with.
    wrong_rows: Option<Vec<usize>>,
    /// Without these few rows, an automaton of this many states would do.
    costly: Option<(Vec<usize>, usize)>,
}

impl Inferred {
    fn of(sample: Given, test: Option<Given>, method: Method, is_given_up: impl Fn() -> bool) -> PyResult<Self> {
        let (sample, test) = (sample.read(method.noisy)?, test.map(|test| test.read(method.noisy)).transpose()?);
        let doubt = test.as_ref().map_or(Ok(None), |test| test.check_as_test_of(&sample));
        let doubt = doubt.map_err(|cause| refusal(format!("test: {cause}")))?;
        let started = Instant::now();
        let inferred = method.infer(&sample, |_, _| if is_given_up() { Err(Stop) } else { Ok(()) });
        let merge::Inferred { dfa, report, wrong_rows, costly } = inferred.map_err(refusal)?;
        let seconds = started.elapsed().as_secs_f64();
        Ok(Self {
            report: to_json(&report)?,
            seconds,
            accuracy: test.and_then(|test| test.accuracy(&dfa)),
            doubt,
            wrong_rows,
            costly: costly.map(|found| (found.rows, found.dfa.len())),
            automaton: Automaton::new(automaton::Automaton::Dfa(dfa), None, Vec::new()),
        })
    }
}

/// The work has threads of its own, since a process that Python forks would wait for ever on those of a shared pool.
#[pyfunction]
pub fn infer(py: Python<'_>, sample: Given, test: Option<Given>, arguments: Vec<OsString>) -> PyResult<Inferred> {
    let method = settings::parse(arguments)?;
    py.detach(|| {
        let (pool, waiter) = (rayon::ThreadPoolBuilder::new().build().map_err(refusal)?, Arc::new(()));
        let ((sender, receiver), awaited) = (mpsc::channel(), Arc::downgrade(&waiter));
        thread::spawn(move || {
            sender.send(pool.install(|| Inferred::of(sample, test, method, || awaited.strong_count() == 0))).ok()
        });
        loop {
            match receiver.recv_timeout(SIGNAL_INTERVAL) {
                Err(mpsc::RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
                inferred => return inferred.map_err(refusal)?,
            }
        }
    })
}
