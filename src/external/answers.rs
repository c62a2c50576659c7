//! Turns the answers of an environment that was written elsewhere into observations.

use serde_json::Value;

use super::growth::ViewGrowth;
use super::names::ViewNames;
use super::protocol::view_of;
use crate::automaton::MachineKind;
use crate::environment::{EnvironmentError, Observation, Truncated, View};

/// What an environment said of one action, in the terms of the protocol.
#[derive(Clone, Debug, Default)]
pub struct Answer {
    pub accepted: bool,
    pub over: bool,
    pub truncated: bool,
    pub view: Option<Value>,
}

/// Follows one run's answers. It names their views, refuses views that never repeat, and keeps an ended episode ended.
pub struct Answers {
    over: bool,
    /// Absent for a blind agent, which is not held up by views that never repeat.
    views: Option<(ViewNames, ViewGrowth)>,
}

impl Answers {
    pub fn new(is_blind: bool, kind: MachineKind) -> Self {
        let names = if kind == MachineKind::Dfa { ViewNames::labels } else { ViewNames::outputs };
        Self { over: false, views: (!is_blind).then(|| (names(), ViewGrowth::default())) }
    }

    pub fn of_reset(&mut self, answer: Answer) -> Result<Observation, EnvironmentError> {
        if answer.truncated {
            return Err("the environment answered a reset with `truncated`, which only a step can be".into());
        }
        self.over = false;
        self.observe(true, answer)
    }

    /// A blind agent walks on after the end, and must meet the same language as one that sees it.
    pub fn of_step(&mut self, answer: Answer) -> Result<Observation, EnvironmentError> {
        match (answer.truncated, self.over) {
            (true, true) => Ok(Observation { over: true, ..Observation::default() }),
            (true, false) => Err(Truncated.into()),
            (false, _) => self.observe(false, answer),
        }
    }

    fn observe(&mut self, is_reset: bool, answer: Answer) -> Result<Observation, EnvironmentError> {
        let view = answer.view.as_ref().map(view_of);
        if let Some((names, growth)) = &mut self.views {
            if let Some((view, value)) = view.zip(answer.view) {
                names.see(view, answer.accepted, value)?;
            }
            growth.see(is_reset, view.filter(|_| !answer.over))?;
        }
        let accepted = answer.accepted && !self.over;
        self.over |= answer.over;
        Ok(Observation { accepted, over: self.over, view })
    }

    pub fn view_name(&self, view: View) -> String {
        let name = self.views.as_ref().and_then(|(names, _)| names.get(view));
        name.cloned().unwrap_or_else(|| view.0.to_string())
    }

    pub(super) fn views_are_outputs(&self) -> bool {
        matches!(self.views, Some((ViewNames::Outputs { .. }, _)))
    }

    pub(super) fn views_have_varied(&self) -> bool {
        self.views.as_ref().is_some_and(|(_, growth)| growth.views() > 1)
    }
}
