//! `automaze._core`: the library's types as Python objects. The package around it gives them their public shape.

mod automaton;
mod episode;
mod foreign;
mod frequencies;
mod inference;
mod learning;
mod rendering;
mod rule;
mod settings;
mod target;
mod views;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

pyo3::import_exception!(automaze._errors, InputError);

/// Between two looks for Ctrl-C, each of which may have to wait for the interpreter's lock.
const SIGNAL_INTERVAL: std::time::Duration = std::time::Duration::from_millis(50);

/// A library's error, with the options that bear on it.
fn refusal(error: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> PyErr {
    let error = error.into();
    InputError::new_err(format!("{error}{}", automaze::cli::remedy(error.as_ref())))
}

fn to_json(value: &impl serde::Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(refusal)
}

/// Writes the text that `text_for` gives for the path's extension, whole or not at all.
fn save(
    path: &std::path::Path,
    text_for: impl FnOnce(&std::path::Path) -> Result<String, automaze::run::saving::SaveError>,
) -> PyResult<()> {
    let text = text_for(path).map_err(|cause| refusal(format!("{}: {cause}", path.display())))?;
    automaze::files::write_atomically(path, text.as_bytes()).map_err(|error| match error.cause.raw_os_error() {
        Some(number) => PyOSError::new_err((number, error.to_string())),
        None => std::io::Error::new(error.cause.kind(), error.to_string()).into(),
    })
}

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::{
        automaton::Automaton,
        episode::Episode,
        foreign::Foreign,
        frequencies::save_frequencies,
        inference::infer,
        learning::{Watch, learn},
        rule::{Rule, rules_svg, save_rules},
        settings::Settings,
        target::{Target, compare, scenes},
        views::view_of,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
