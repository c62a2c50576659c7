//! Whatever a TARGET names.

use automaze::automaton::{self, MachineKind};
use automaze::run::target::{self, Comparison};
use automaze::{Alphabet, world};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::automaton::{Automaton, SceneText, scene_text, world_of};
use crate::settings::Settings;
use crate::{refusal, to_json};

#[pyclass(frozen, module = "automaze._core")]
pub struct Target(pub target::Target);

fn alphabet_of(names: Vec<String>) -> PyResult<Alphabet> {
    Alphabet::new(names).map_err(refusal)
}

type Pickled<'a> = (&'a str, Option<Automaton>, Option<SceneText>);

#[pymethods]
impl Target {
    /// Of an automaton, or else of a scene. A pickle holds these, so it needs no file.
    #[new]
    #[pyo3(signature = (name, automaton, scene = None))]
    fn new(name: String, automaton: Option<&Automaton>, scene: Option<SceneText>) -> PyResult<Self> {
        Ok(Self(match (automaton.map(|automaton| &automaton.inner), scene) {
            (Some(automaton::Automaton::Dfa(dfa)), _) => target::Target::from_dfa(name, dfa),
            (Some(automaton::Automaton::Machine(machine)), _) => target::Target::from_machine(name, machine),
            (None, scene) => target::Target::from_world(name, world_of(scene.unwrap_or_default())?),
        }))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, Pickled<'_>)> {
        let scene = self.0.world().map(|world| scene_text(world));
        let automaton = scene.is_none().then(|| self.truth(py)).transpose()?;
        Ok((py.get_type::<Self>(), (self.0.name(), automaton, scene)))
    }

    #[staticmethod]
    fn load(py: Python<'_>, name: &str, settings: &Settings) -> PyResult<Self> {
        py.detach(|| target::Target::load(name, &settings.target())).map(Self).map_err(refusal)
    }

    #[staticmethod]
    fn load_pair(py: Python<'_>, first: &str, second: &str, settings: &Settings) -> PyResult<[Self; 2]> {
        Ok(py.detach(|| target::Target::load_pair([first, second], &settings.target())).map_err(refusal)?.map(Self))
    }

    #[staticmethod]
    fn load_beside(name: &str, symbols: Vec<String>, settings: &Settings) -> PyResult<Self> {
        target::Target::load_beside(name, &alphabet_of(symbols)?, &settings.target()).map(Self).map_err(refusal)
    }

    #[staticmethod]
    fn load_reference(name: &str, actions: Vec<String>, settings: &Settings) -> PyResult<Self> {
        target::Target::load_reference(name, &alphabet_of(actions)?, &settings.target()).map(Self).map_err(refusal)
    }

    fn check_as_reference(&self, actions: Vec<String>) -> PyResult<()> {
        self.0.check_as_reference(&alphabet_of(actions)?).map_err(refusal)
    }

    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    #[getter]
    fn kind(&self) -> String {
        self.0.kind().to_string()
    }

    #[getter]
    fn alphabet(&self) -> Vec<&str> {
        self.0.alphabet().names().collect()
    }

    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.0.warnings().to_vec()
    }

    /// Its true automaton, of its own kind.
    fn truth(&self, py: Python<'_>) -> PyResult<Automaton> {
        let truth = py.detach(|| match self.0.kind() {
            MachineKind::Dfa => self.0.truth().map(|dfa| automaton::Automaton::Dfa(dfa.as_ref().clone())),
            kind => self.0.true_machine(kind).map(|machine| automaton::Automaton::Machine(machine.as_ref().clone())),
        });
        Ok(Automaton::new(truth.map_err(refusal)?, self.0.world().cloned(), Vec::new()))
    }
}

/// The comparison as JSON, and the names of its counterexample's symbols.
#[pyfunction]
pub fn compare(py: Python<'_>, first: &Target, second: &Target) -> PyResult<(String, Option<Vec<String>>)> {
    let found = py.detach(|| Comparison::of(&[first.0.clone(), second.0.clone()])).map_err(refusal)?;
    let names = found.word.as_ref().map(|word| word.iter().map(|&at| found.alphabet.name(at).to_owned()).collect());
    Ok((to_json(&found)?, names))
}

#[pyfunction]
pub fn scenes() -> Vec<&'static str> {
    world::built_in::all().iter().map(|scene| scene.name).collect()
}
