//! The map of a noisy world in which no outcome dominates.

use std::path::PathBuf;

use automaze::formats::dot::Mdp;
use automaze::run::saving::{Format, SaveError};
use pyo3::prelude::*;

#[derive(IntoPyObject)]
pub struct Frequencies {
    outputs: Vec<String>,
    counts: Vec<Vec<Vec<(usize, u32)>>>,
    dot: String,
}

impl From<Mdp> for Frequencies {
    fn from(mdp: Mdp) -> Self {
        Self { dot: mdp.to_string(), outputs: mdp.outputs, counts: mdp.counts }
    }
}

#[pyfunction]
pub fn save_frequencies(dot: String, path: PathBuf) -> PyResult<()> {
    crate::save(&path, |path| match Format::of(path) {
        Ok(Format::Dot) => Ok(dot),
        _ => Err(SaveError::Extension(".dot, for a map with frequencies")),
    })
}
