//! A Python object's `reset` and `step` as an [`Environment`].

use std::collections::HashMap;
use std::sync::atomic::Ordering;

use automaze::automaton::MachineKind;
use automaze::external::{Answer, Answers, too_much_output, view_of};
use automaze::{Alphabet, Environment, EnvironmentError, Observation, Options, Symbol, View};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyTuple, PyType};

use crate::learning::Watch;
use crate::refusal;
use crate::views::{to_value, to_value_and_bulk};

/// Of the protocol's answer, and of `automaze.Observation`, in order.
const FIELDS: [&str; 4] = ["accepted", "over", "view", "truncated"];

/// Of the arrays in the outputs, of which the result keeps a copy.
const MOST_ARRAY_BYTES: usize = 256 << 20;

#[pyclass(frozen)]
pub struct Foreign {
    pub name: String,
    pub alphabet: Alphabet,
    /// The arguments of `step`, in the alphabet's order.
    actions: Vec<Py<PyTuple>>,
    reset: Py<PyAny>,
    step: Py<PyAny>,
    /// An answer of exactly this type is a tuple of the [`FIELDS`].
    record: Py<PyType>,
}

#[pymethods]
impl Foreign {
    #[new]
    fn new(
        py: Python<'_>,
        name: String,
        mut actions: HashMap<String, Py<PyAny>>,
        reset: Py<PyAny>,
        step: Py<PyAny>,
        record: Py<PyType>,
    ) -> PyResult<Self> {
        let alphabet = Alphabet::new(actions.keys()).map_err(refusal)?;
        let arguments = |name| Ok(PyTuple::new(py, actions.remove(name))?.unbind());
        let actions = alphabet.names().map(arguments).collect::<PyResult<_>>()?;
        Ok(Self { name, alphabet, actions, reset, step, record })
    }
}

/// One run's calls to a [`Foreign`] environment.
pub struct Calls<'a, 'py> {
    py: Python<'py>,
    foreign: &'a Foreign,
    watch: &'a Watch,
    answers: Answers,
    learns_outputs: bool,
    is_blind: bool,
    count: u64,
    /// A copy of the first object that was returned as each output.
    outputs: HashMap<View, Py<PyAny>>,
    array_bytes: usize,
    pub raised: Option<PyErr>,
}

impl<'a, 'py> Calls<'a, 'py> {
    pub fn new(py: Python<'py>, foreign: &'a Foreign, kind: MachineKind, options: &Options, watch: &'a Watch) -> Self {
        Self {
            py,
            foreign,
            watch,
            answers: Answers::new(options.blind, kind),
            learns_outputs: kind != MachineKind::Dfa,
            is_blind: options.blind,
            count: 0,
            outputs: HashMap::new(),
            array_bytes: 0,
            raised: None,
        }
    }

    /// The objects behind the outputs, by their names.
    pub fn outputs(&self) -> HashMap<String, Py<PyAny>> {
        self.outputs.iter().map(|(&view, object)| (self.view_name(view), object.clone_ref(self.py))).collect()
    }

    #[inline]
    fn call(&mut self, action: Option<Symbol>) -> Result<Answer, EnvironmentError> {
        let Self { py, foreign, .. } = *self;
        self.count += 1;
        self.watch.actions.store(self.count, Ordering::Relaxed);
        let returned = match action {
            Some(action) => foreign.step.bind(py).call1(&foreign.actions[action.index()]),
            None => foreign.reset.bind(py).call0(),
        };
        returned.and_then(|returned| self.read(&returned, action.is_none())).map_err(|error| {
            self.watch.cancel.fetch_or(error.is_instance_of::<PyKeyboardInterrupt>(py), Ordering::Relaxed);
            self.raised.get_or_insert(error);
            "it was raised in a call of the environment".into()
        })
    }

    #[inline]
    fn read(&mut self, returned: &Bound<'py, PyAny>, is_reset: bool) -> PyResult<Answer> {
        if let (Ok(accepted), false) = (returned.cast_exact::<PyBool>(), self.learns_outputs) {
            Ok(Answer { accepted: accepted.is_true(), ..Answer::default() })
        } else if returned.is_exact_instance(self.foreign.record.bind(self.py)) {
            let fields = returned.cast::<PyTuple>()?;
            self.answer(|field| fields.get_item(field).map(Some))
        } else if let Some(fields) = returned.cast::<PyDict>().ok().filter(|fields| self.is_answer(fields)) {
            self.answer(|field| fields.get_item(FIELDS[field]))
        } else if is_reset && returned.is_none() {
            Ok(Answer::default())
        } else if self.learns_outputs {
            self.output(returned)
        } else {
            Ok(Answer { accepted: verdict(returned, is_reset)?, ..Answer::default() })
        }
    }

    /// A machine's output may be a dict too, so there only the protocol's own fields make an answer.
    fn is_answer(&self, fields: &Bound<'py, PyDict>) -> bool {
        let has = |field: &str| fields.contains(field).unwrap_or(false);
        if self.learns_outputs {
            !fields.is_empty() && FIELDS.into_iter().filter(|field| has(field)).count() == fields.len()
        } else {
            has("accepted") || has("truncated")
        }
    }

    #[inline]
    fn answer(&self, field: impl Fn(usize) -> PyResult<Option<Bound<'py, PyAny>>>) -> PyResult<Answer> {
        let is = |index| field(index)?.map_or(Ok(false), |value| value.is_truthy());
        let view = field(2)?.filter(|view| !view.is_none() && !self.is_blind).map(|view| to_value(&view));
        Ok(Answer { accepted: is(0)?, over: is(1)?, view: view.transpose()?, truncated: is(3)? })
    }

    fn output(&mut self, returned: &Bound<'py, PyAny>) -> PyResult<Answer> {
        let ((value, bulk), count) = (to_value_and_bulk(returned)?, self.outputs.len() + 1);
        if let std::collections::hash_map::Entry::Vacant(first) = self.outputs.entry(view_of(&value)) {
            self.array_bytes += bulk;
            if self.array_bytes > MOST_ARRAY_BYTES {
                return Err(refusal(too_much_output(MOST_ARRAY_BYTES, count)));
            }
            first.insert(self.py.import("copy")?.call_method1(intern!(self.py, "deepcopy"), (returned,))?.unbind());
        }
        Ok(Answer { view: Some(value), ..Answer::default() })
    }
}

/// Takes whatever equals `True` or `False`, such as 1 or NumPy's own.
fn verdict(returned: &Bound<'_, PyAny>, is_reset: bool) -> PyResult<bool> {
    let found = [false, true].into_iter().find(|&truth| returned.eq(truth).unwrap_or(false));
    found.ok_or_else(|| {
        refusal(format!(
            "`{}` returned {:.120}. For a DFA, return whether the word is accepted, or an automaze.Observation. \
             To learn what it returns as outputs, give --machine mealy or --machine moore",
            if is_reset { "reset" } else { "step" },
            format!("{returned:?}"),
        ))
    })
}

impl Environment for Calls<'_, '_> {
    fn reset(&mut self) -> Result<Observation, EnvironmentError> {
        let answer = self.call(None)?;
        self.answers.of_reset(answer)
    }

    fn step(&mut self, action: Symbol) -> Result<Observation, EnvironmentError> {
        let answer = self.call(Some(action))?;
        self.answers.of_step(answer)
    }

    fn view_name(&self, view: View) -> String {
        self.answers.view_name(view)
    }
}
