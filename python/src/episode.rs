//! A walk in a target, for a Gymnasium environment.

use std::sync::Arc;

use automaze::automaton::{Machine, MachineKind, StateId, UnknownSymbol, Word};
use automaze::diagram::{Diagram, Options};
use automaze::files::printable_line;
use automaze::run::rules::RuleEvent;
use automaze::world::{Motion, Numbering, State, World};
use automaze::{Dfa, Symbol};
use indexmap::IndexSet;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyString, PyType};

use crate::rule::Rule;
use crate::target::Target;
use crate::{refusal, rendering};

#[expect(clippy::large_enum_variant, reason = "an episode has one")]
enum Place {
    World { world: Arc<World>, state: State, motion: Option<Motion>, numbering: Numbering, row: Vec<u32> },
    Dfa { dfa: Arc<Dfa>, state: StateId },
    Machine { machine: Arc<Machine>, state: StateId, output: Option<usize> },
}

#[pyclass(module = "automaze._core")]
pub struct Episode {
    target: Py<Target>,
    place: Place,
    /// What was really taken since the reset. A pickle walks it again.
    word: Word,
    /// In a scene with `noise`: the true views that steps have had, from which a wrong one is drawn.
    views: IndexSet<Vec<u32>>,
}

impl Episode {
    fn advance(&mut self, action: Symbol) {
        self.word.push(action);
        match &mut self.place {
            Place::World { world, state, motion, .. } => {
                let (next, went) = world.trace(state, action);
                (*state, *motion) = (next, Some(went));
            }
            Place::Dfa { dfa, state } => *state = dfa.next(*state, action),
            Place::Machine { machine, state, output } => {
                let (next, given) = machine.step(*state, action);
                (*state, *output) = (next, Some(given));
            }
        }
    }

    fn is_accepted(&self) -> bool {
        match &self.place {
            Place::World { world, state, .. } => world.accepts(state),
            Place::Dfa { dfa, state } => dfa.is_accepting(*state),
            Place::Machine { .. } => false,
        }
    }

    /// The view's numbers, as the bytes of an array of `int64`. With `dice` they may be wrong.
    fn view<'py>(&mut self, py: Python<'py>, dice: Option<u64>) -> PyResult<Bound<'py, PyByteArray>> {
        let numbers: &[u32] = match &mut self.place {
            Place::World { world, state, numbering, row, .. } => {
                numbering.write(&world.observe(state), row);
                if let Some(dice) = dice.filter(|_| world.scene().noise.get() > 0.0 && !state.is_over()) {
                    let own = self.views.insert_full(row.clone()).0;
                    row.clone_from(&self.views[world.view_shown(own, self.views.len(), dice)]);
                }
                row
            }
            Place::Dfa { .. } => &[0],
            Place::Machine { output, .. } => &[output.map_or(0, |output| output as u32 + 1)],
        };
        PyByteArray::new_with(py, size_of::<i64>() * numbers.len(), |bytes| {
            let slots = bytes.as_chunks_mut().0.iter_mut();
            slots.zip(numbers).for_each(|(slot, &number)| *slot = i64::from(number).to_ne_bytes());
            Ok(())
        })
    }

    fn symbol(&self, action: &Bound<'_, PyAny>) -> PyResult<Symbol> {
        let alphabet = self.target.get().0.alphabet();
        if let Ok(name) = action.cast::<PyString>() {
            let name = name.to_string();
            return alphabet
                .symbol(&name)
                .ok_or_else(|| refusal(UnknownSymbol { symbol: name, alphabet: alphabet.clone() }));
        }
        let number = action.extract::<usize>().ok().filter(|&number| number < alphabet.len());
        let last = alphabet.len().saturating_sub(1);
        number
            .map(Symbol::new)
            .ok_or_else(|| refusal(format!("there is no action {action:?}; they go from 0 to {last}")))
    }
}

type Pickled = (Py<Target>, Vec<u16>, Vec<Vec<u32>>);

#[pymethods]
impl Episode {
    #[new]
    #[pyo3(signature = (target, word = Vec::new(), views = Vec::new()))]
    fn new(py: Python<'_>, target: Py<Target>, word: Vec<Bound<'_, PyAny>>, views: Vec<Vec<u32>>) -> PyResult<Self> {
        let (own, state) = (&target.get().0, StateId::START);
        let place = match (own.world().cloned(), own.kind()) {
            (Some(world), _) => {
                let numbering = Numbering::new(&world);
                Place::World { state: world.start(), world, motion: None, numbering, row: Vec::new() }
            }
            (None, MachineKind::Dfa) => Place::Dfa { dfa: own.truth().map_err(refusal)?.clone(), state },
            (None, kind) => Place::Machine { machine: own.true_machine(kind).map_err(refusal)?, state, output: None },
        };
        let mut episode = Self { target, place, word: Word::new(), views: views.into_iter().collect() };
        episode.reset(py)?;
        for action in word {
            episode.advance(episode.symbol(&action)?);
        }
        Ok(episode)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Pickled) {
        let word = self.word.iter().map(|action| action.0).collect();
        let views = self.views.iter().cloned().collect();
        (py.get_type::<Self>(), (self.target.clone_ref(py), word, views))
    }

    #[getter]
    fn is_noisy(&self) -> bool {
        matches!(&self.place, Place::World { world, .. } if world.scene().is_noisy())
    }

    /// The number of the action that the latest step really took.
    #[getter]
    fn taken(&self) -> Option<usize> {
        self.word.last().map(|action| action.index())
    }

    fn forget_views(&mut self) {
        self.views.clear();
    }

    /// The name of each of the view's numbers, and the size that it stays below.
    fn columns(&self) -> Vec<(String, u32)> {
        match &self.place {
            Place::World { numbering, .. } => numbering.columns().to_vec(),
            Place::Dfa { .. } => vec![("nothing".to_owned(), 1)],
            Place::Machine { machine, .. } => vec![("output".to_owned(), machine.output_names().len() as u32 + 1)],
        }
    }

    /// The view, and whether the empty word is accepted.
    fn reset<'py>(&mut self, py: Python<'py>) -> PyResult<(Bound<'py, PyByteArray>, bool)> {
        self.word.clear();
        match &mut self.place {
            Place::World { world, state, motion, .. } => (*state, *motion) = (world.start(), None),
            Place::Dfa { state, .. } => *state = StateId::START,
            Place::Machine { machine, state, output } => {
                (*state, *output) = (StateId::START, machine.state_output(StateId::START));
            }
        }
        Ok((self.view(py, None)?, self.is_accepted()))
    }

    /// The view, whether the word is accepted, and whether every longer one is sure to be rejected.
    /// `dice` decides a noisy scene's slip and wrong view.
    fn step<'py>(&mut self, action: &Bound<'py, PyAny>, dice: u64) -> PyResult<(Bound<'py, PyByteArray>, bool, bool)> {
        let meant = self.symbol(action)?;
        self.advance(self.target.get().0.world().map_or(meant, |world| world.action_taken(meant, dice)));
        let is_accepted = self.is_accepted();
        let has_ended = matches!(&self.place, Place::World { world, state, .. }
            if state.is_over() || (is_accepted && world.scene().ends_on_accept));
        Ok((self.view(action.py(), Some(dice))?, is_accepted, has_ended))
    }

    fn text(&self) -> String {
        match &self.place {
            Place::World { world, state, .. } => rendering::text(world, state),
            Place::Dfa { state, .. } => {
                format!("state {}{}\n", state.0, if self.is_accepted() { ", accepted" } else { "" })
            }
            Place::Machine { machine, state, output } => {
                let output = output.map_or("no output", |output| &machine.output_names()[output]);
                format!("state {}, {}\n", state.0, printable_line(output))
            }
        }
    }

    /// Rows of RGB pixels, and their width.
    fn picture<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyByteArray>, u32)> {
        let options = |graph| Options { dead_state: true, ..Options::suited_to(graph, None) };
        let (pixels, width) = py.detach(|| match &self.place {
            Place::World { world, state, .. } => rendering::world_picture(world, state),
            Place::Dfa { dfa, state } => {
                rendering::automaton_picture(&Diagram::new(dfa, None, options(dfa), None), *state)
            }
            Place::Machine { machine, state, .. } => {
                rendering::automaton_picture(&Diagram::of_machine(machine, options(machine.graph()), None), *state)
            }
        })?;
        Ok((PyByteArray::new(py, &pixels), width))
    }

    /// Where the latest step takes a rule of this target from `state`.
    fn follow(&self, rule: &Rule, state: usize) -> PyResult<usize> {
        let state = rule.check(state)?;
        match (&self.place, self.word.last()) {
            _ if rule.0.events.iter().flat_map(RuleEvent::all_places).any(|places| !places.views.is_empty()) => Err(
                refusal("this rule is about views, which only a result learned from the environment itself can follow"),
            ),
            (Place::World { motion: Some(motion), .. }, Some(&action)) => {
                Ok(rule.0.after_motion(state, action, motion))
            }
            (_, Some(&action)) => Ok(rule.0.after_views(state, action, None, None)),
            (_, None) => Ok(state),
        }
    }
}
