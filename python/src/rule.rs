//! A learned rule.

use std::path::PathBuf;

use automaze::run::{self, rules, saving};
use automaze::{Symbol, View};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::{refusal, to_json};

#[pyclass(frozen, module = "automaze._core")]
pub struct Rule(pub run::Rule);

/// The rule as JSON, and what that leaves out: whether it bears on acceptance, and the ids of its views and actions.
type Pickled = (String, bool, Vec<u64>, Vec<u16>);

fn ids(rule: &mut run::Rule) -> (Vec<&mut u64>, Vec<&mut u16>) {
    let (mut views, mut actions) = (Vec::new(), Vec::new());
    for event in &mut rule.events {
        views.extend(event.places.views.iter_mut().map(|view| &mut view.id.0));
        actions.extend(event.actions.iter_mut().chain(&mut event.turns).map(|action| &mut action.id.0));
        for act in &mut event.acts {
            views.extend(act.places.views.iter_mut().map(|view| &mut view.id.0));
            actions.push(&mut act.action.id.0);
        }
    }
    views.extend(rule.gates.iter_mut().flat_map(|gate| &mut gate.places.views).map(|view| &mut view.id.0));
    (views, actions)
}

impl Rule {
    pub fn check(&self, state: usize) -> PyResult<usize> {
        (state < self.0.transitions.len()).then_some(state).ok_or_else(|| refusal(format!("there is no state {state}")))
    }
}

#[pymethods]
impl Rule {
    #[new]
    fn unpickle(text: &str, bears_on_acceptance: bool, views: Vec<u64>, actions: Vec<u16>) -> PyResult<Self> {
        let mut rule = run::Rule { bears_on_acceptance, ..serde_json::from_str(text).map_err(refusal)? };
        let (view_ids, action_ids) = ids(&mut rule);
        view_ids.into_iter().zip(views).for_each(|(id, view)| *id = view);
        action_ids.into_iter().zip(actions).for_each(|(id, action)| *id = action);
        Ok(Self(rule))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, Pickled)> {
        let mut rule = self.0.clone();
        let (views, actions) = ids(&mut rule);
        let (views, actions) = (views.into_iter().map(|id| *id).collect(), actions.into_iter().map(|id| *id).collect());
        Ok((py.get_type::<Self>(), (to_json(&self.0)?, self.0.bears_on_acceptance, views, actions)))
    }

    /// The state after a step from one view to the next.
    fn after_views(&self, state: usize, action: u16, before: Option<u64>, after: Option<u64>) -> PyResult<usize> {
        Ok(self.0.after_views(self.check(state)?, Symbol(action), before.map(View), after.map(View)))
    }
}

fn unwrapped(rules: &[PyRef<'_, Rule>]) -> Vec<run::Rule> {
    rules.iter().map(|rule| rule.0.clone()).collect()
}

#[pyfunction]
pub fn rules_svg(rules: Vec<PyRef<'_, Rule>>) -> String {
    rules::to_svg(&unwrapped(&rules))
}

#[pyfunction]
pub fn save_rules(rules: Vec<PyRef<'_, Rule>>, path: PathBuf) -> PyResult<()> {
    crate::save(&path, |path| Ok(saving::rule_writer(path)?(&unwrapped(&rules))))
}
