//! Counts actions where they reach the environment, and holds the budget.

use std::cell::Cell;

use super::{Actions, Costs};
use crate::agent::Purpose;
use crate::automaton::Symbol;
use crate::environment::{Environment, EnvironmentError, Observation, Truncated, View};

#[derive(Debug, thiserror::Error)]
#[error("the action budget is spent")]
pub(super) struct BudgetSpent;

/// Shared, because a journal can stand between whoever knows the purpose and the [`Meter`].
pub(super) struct Ledger {
    pub purpose: Cell<Purpose>,
    pub costs: Cell<Costs>,
    left: Cell<u64>,
}

impl Ledger {
    pub fn new(budget: u64) -> Self {
        Self { purpose: Cell::new(Purpose::Given), costs: Cell::default(), left: Cell::new(budget) }
    }

    /// Takes one action if the budget allows it, and charges for it if it is answered or cut off.
    #[inline]
    fn charge(
        &self,
        counter: impl Fn(&mut Actions) -> &mut u64,
        act: impl FnOnce() -> Result<Observation, EnvironmentError>,
    ) -> Result<Observation, EnvironmentError> {
        self.left.set(self.left.get().checked_sub(1).ok_or(BudgetSpent)?);
        let observation = act();
        if observation.as_ref().is_err_and(|error| !error.is::<Truncated>()) {
            return observation;
        }
        let mut costs = self.costs.get();
        *counter(costs.of(self.purpose.get())) += 1;
        self.costs.set(costs);
        observation
    }
}

pub(super) struct Meter<'a> {
    pub environment: &'a mut dyn Environment,
    pub ledger: &'a Ledger,
}

impl Environment for Meter<'_> {
    fn reset(&mut self) -> Result<Observation, EnvironmentError> {
        self.ledger.charge(|actions| &mut actions.resets, || self.environment.reset())
    }

    fn step(&mut self, action: Symbol) -> Result<Observation, EnvironmentError> {
        self.ledger.charge(|actions| &mut actions.steps, || self.environment.step(action))
    }

    fn view_name(&self, view: View) -> String {
        self.environment.view_name(view)
    }
}
