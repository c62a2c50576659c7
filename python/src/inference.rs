//! Learning from a labelled sample.

use std::path::PathBuf;

use automaze::learn::Stop;
use automaze::learn::merge::{self, Order, SchemeKind};
use automaze::sample::Sample;
use automaze::{Alphabet, automaton};
use pyo3::prelude::*;

use crate::automaton::{Automaton, Spelling};
use crate::learning::Signals;
use crate::{refusal, settings, to_json};

#[derive(clap::Parser)]
struct Choices {
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    learner: SchemeKind,
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    order: Order,
}

#[derive(FromPyObject)]
pub enum Given {
    File(PathBuf),
    /// The symbols, and the labelled words.
    Rows(Vec<String>, Vec<(Spelling, bool)>),
}

impl Given {
    fn read(self) -> PyResult<Sample> {
        match self {
            Self::File(path) => Sample::read(&path).map_err(refusal),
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

/// The automaton, the report as JSON, the accuracy on `test`, and a warning about that.
#[pyfunction]
pub fn infer(
    py: Python<'_>,
    sample: Given,
    test: Option<Given>,
    arguments: Vec<std::ffi::OsString>,
) -> PyResult<(Automaton, String, Option<f64>, Option<String>)> {
    let Choices { learner, order } = settings::parse(arguments)?;
    py.detach(|| {
        let (sample, test, mut signals) = (sample.read()?, test.map(Given::read).transpose()?, Signals::new());
        let doubt = test.as_ref().map_or(Ok(None), |test| test.check_as_test_of(&sample));
        let doubt = doubt.map_err(|cause| refusal(format!("test: {cause}")))?;
        let learned =
            merge::infer(&sample, learner, order, |_, _| if signals.have_raised() { Err(Stop) } else { Ok(()) });
        let (dfa, report) = learned.map_err(|error| signals.raised.unwrap_or_else(|| refusal(error)))?;
        let accuracy = test.and_then(|test| test.accuracy(&dfa));
        Ok((Automaton::new(automaton::Automaton::Dfa(dfa), None, Vec::new()), to_json(&report)?, accuracy, doubt))
    })
}
