//! A DFA, or a Moore or Mealy machine.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use automaze::automaton::{self, Machine, MachineKind, StateId, UnknownSymbol, Word};
use automaze::files::Source;
use automaze::formats::json;
use automaze::run;
use automaze::run::saving::{Format, SaveError};
use automaze::world::World;
use automaze::{Alphabet, Dfa, Symbol};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::refusal;
use crate::rule::Rule;

/// A word as the command line writes it, or as its symbols' names.
#[derive(FromPyObject)]
pub enum Spelling {
    Text(String),
    Names(Vec<String>),
}

impl Spelling {
    pub fn read(&self, alphabet: &Alphabet) -> PyResult<Word> {
        let unknown = |name: &String| UnknownSymbol { symbol: name.clone(), alphabet: alphabet.clone() };
        match self {
            Self::Text(text) => alphabet.parse(text),
            Self::Names(names) => names.iter().map(|name| alphabet.symbol(name).ok_or_else(|| unknown(name))).collect(),
        }
        .map_err(refusal)
    }
}

/// A scene's name and text.
pub type SceneText = (String, String);

pub fn world_of((name, text): SceneText) -> PyResult<World> {
    World::parse(&Source::new(name, text)).map_err(refusal)
}

pub fn scene_text(world: &World) -> SceneText {
    (world.source().name.clone(), world.source().text.clone())
}

#[pyclass(frozen, module = "automaze._core")]
pub struct Automaton {
    /// Canonical.
    pub inner: automaton::Automaton,
    /// These two lay a scene's automaton out on its map.
    world: Option<Arc<World>>,
    rules: Vec<run::Rule>,
    distances: OnceLock<Vec<Option<u32>>>,
}

impl Automaton {
    pub fn new(inner: automaton::Automaton, world: Option<Arc<World>>, rules: Vec<run::Rule>) -> Self {
        Self { inner, world, rules, distances: OnceLock::new() }
    }

    fn machine(&self) -> Option<&Machine> {
        if let automaton::Automaton::Machine(machine) = &self.inner { Some(machine) } else { None }
    }

    fn graph(&self) -> &Dfa {
        match &self.inner {
            automaton::Automaton::Dfa(dfa) => dfa,
            automaton::Automaton::Machine(machine) => machine.graph(),
        }
    }

    fn state(&self, state: i64) -> PyResult<StateId> {
        let states = self.graph().len();
        let found = usize::try_from(state).ok().filter(|&state| state < states).map(StateId::new);
        found.ok_or_else(|| refusal(format!("there is no state {state}; they go from 0 to {}", states - 1)))
    }

    fn text(&self, format: Format) -> Result<String, SaveError> {
        match self.machine() {
            Some(machine) => format.machine_text(machine),
            None => format.dfa_text(self.graph(), self.world.as_deref(), &self.rules),
        }
    }
}

type Pickled = (String, Option<SceneText>, Vec<Rule>);

#[pymethods]
impl Automaton {
    #[new]
    fn unpickle(table: String, scene: Option<SceneText>, rules: Vec<PyRef<'_, Rule>>) -> PyResult<Self> {
        let inner = json::read_any(&Source::new("a pickled automaton", table), usize::MAX).map_err(refusal)?;
        let world = scene.map(world_of).transpose()?.map(Arc::new);
        Ok(Self::new(inner, world, rules.iter().map(|rule| rule.0.clone()).collect()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, Pickled)> {
        let (table, rules) = (self.text(Format::Json).map_err(refusal)?, self.rules.iter().cloned().map(Rule));
        Ok((py.get_type::<Self>(), (table, self.world.as_deref().map(scene_text), rules.collect())))
    }

    fn __len__(&self) -> usize {
        self.graph().len()
    }

    fn equals(&self, other: &Self) -> bool {
        self.inner == other.inner
    }

    #[getter]
    fn kind(&self) -> String {
        self.machine().map_or(MachineKind::Dfa, Machine::kind).to_string()
    }

    #[getter]
    fn noun(&self) -> &'static str {
        self.machine().map_or(MachineKind::Dfa, Machine::kind).noun()
    }

    #[getter]
    fn alphabet(&self) -> Vec<&str> {
        self.graph().alphabet().names().collect()
    }

    fn transitions(&self) -> Vec<Vec<u32>> {
        let graph = self.graph();
        graph.states().map(|state| graph.row(state).iter().map(|target| target.0).collect()).collect()
    }

    fn accepting(&self) -> Vec<u32> {
        self.graph().states().filter(|&state| self.graph().is_accepting(state)).map(|state| state.0).collect()
    }

    fn walk(&self, word: Spelling, start: i64) -> PyResult<u32> {
        Ok(self.graph().walk(self.state(start)?, &word.read(self.graph().alphabet())?).0)
    }

    /// Of a machine's last step. After the empty word only a Moore machine has one.
    fn output(&self, word: Spelling, start: i64) -> PyResult<Option<&str>> {
        let (word, start) = (word.read(self.graph().alphabet())?, self.state(start)?);
        Ok(self.machine().and_then(|machine| {
            let output = match word.split_last() {
                Some((&last, before)) => machine.step(machine.graph().walk(start, before), last).1,
                None => machine.state_output(start)?,
            };
            Some(machine.output_names()[output].as_str())
        }))
    }

    /// The first of the shortest words that lead from `start` to acceptance, or for a machine to `output`.
    fn plan(&self, start: i64, output: Option<&str>) -> PyResult<Option<Vec<usize>>> {
        let (graph, start) = (self.graph(), self.state(start)?);
        let word = if let Some((machine, output)) = self.machine().zip(output) {
            let Some(wanted) = machine.output_names().iter().position(|name| name == output) else {
                return Err(refusal(format!("the machine has no output `{output}`")));
            };
            let next = |&(state, _): &(StateId, bool), input| {
                let (next, given) = machine.step(state, input);
                (next, given == wanted)
            };
            let first = (start, machine.state_output(start) == Some(wanted));
            let (search, _) = Dfa::explore(graph.alphabet(), first, usize::MAX, next, |at| at.1).map_err(refusal)?;
            search.shortest_accepted()
        } else {
            let distances = self.distances.get_or_init(|| graph.distances_to_accepting());
            let nearer = |state: &mut StateId, left: u32| {
                let leads_on = |&symbol: &Symbol| distances[graph.next(*state, symbol).index()] == Some(left);
                graph.alphabet().symbols().find(leads_on).inspect(|&symbol| *state = graph.next(*state, symbol))
            };
            distances[start.index()].map(|distance| (0..distance).rev().scan(start, nearer).collect())
        };
        Ok(word.map(|word: Word| word.into_iter().map(Symbol::index).collect()))
    }

    fn svg(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| self.text(Format::Svg)).map_err(refusal)
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        py.detach(|| crate::save(&path, |path: &Path| self.text(Format::of(path)?)))
    }
}
