//! The two operations that an agent has: reset, and step.
//!
//! With [`Options::machine`](crate::Options::machine), an environment's views are learned as the outputs of a
//! Moore or Mealy machine, under the names that [`Environment::view_name`] gives them.
//!
//! ```
//! use automaze::automaton::MachineKind;
//! use automaze::{Alphabet, Environment, EnvironmentError, Observation, Options, Symbol, View};
//!
//! /// Rings on every third tick.
//! struct Clock(u8);
//!
//! impl Environment for Clock {
//!     fn reset(&mut self) -> Result<Observation, EnvironmentError> {
//!         self.0 = 0;
//!         Ok(Observation::default())
//!     }
//!
//!     fn step(&mut self, _tick: Symbol) -> Result<Observation, EnvironmentError> {
//!         self.0 = (self.0 + 1) % 3;
//!         Ok(Observation { view: Some(View((self.0 == 0).into())), ..Observation::default() })
//!     }
//!
//!     fn view_name(&self, view: View) -> String {
//!         if view == View(1) { "ring" } else { "quiet" }.to_owned()
//!     }
//! }
//!
//! let inputs = Alphabet::new(["tick"])?;
//! let options = Options { machine: Some(MachineKind::Mealy), ..Options::default() };
//! let machine = automaze::learn(&inputs, &mut Clock(0), &options)?.machine.unwrap();
//!
//! assert_eq!(machine.len(), 3);
//! assert!(automaze::formats::dot::write_machine(&machine).contains(r#"s2 -> s0 [label="tick/ring"]"#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use bincode::{Decode, Encode};

use crate::automaton::{Dfa, Machine, StateId, Symbol};

/// An opaque identity of what is visible. Equal views prove nothing; different ones tell two
/// situations apart for free.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Encode, Decode)]
pub struct View(pub u64);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Encode, Decode)]
pub struct Observation {
    /// Whether the word walked since the reset is in the language.
    pub accepted: bool,
    /// The episode has ended: every longer word is rejected.
    pub over: bool,
    pub view: Option<View>,
}

impl Observation {
    /// The accept bit alone.
    pub fn blind(accepted: bool) -> Self {
        Self { accepted, over: false, view: None }
    }
}

/// Why an environment could not answer. The run adds the word that was being walked.
pub type EnvironmentError = Box<dyn std::error::Error + Send + Sync>;

/// The error with which a step says that the episode was cut off, as by a time limit. That says
/// nothing about the word. The agent resets, and keeps its walks shorter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the episode was cut off")]
pub struct Truncated;

/// A deterministic world: the same word from a reset always gives the same observation.
pub trait Environment {
    fn reset(&mut self) -> Result<Observation, EnvironmentError>;
    fn step(&mut self, action: Symbol) -> Result<Observation, EnvironmentError>;

    /// What to call a view that it has shown, in a learned machine or rule. The agent never asks.
    fn view_name(&self, view: View) -> String {
        view.0.to_string()
    }
}

/// The output that a Moore or Mealy machine has for an observation.
pub fn output_name(environment: &(impl Environment + ?Sized), seen: Observation) -> String {
    match seen.view {
        Some(view) => output_of_view(environment.view_name(view), seen.accepted),
        None => output_without_view(seen.accepted).to_owned(),
    }
}

pub(crate) fn output_of_view(name: String, accepted: bool) -> String {
    if accepted { name + " accepted" } else { name }
}

pub(crate) fn output_without_view(accepted: bool) -> &'static str {
    if accepted { "accepted" } else { "rejected" }
}

/// An automaton as an environment. It has no view, and is never over.
#[derive(Clone, Debug)]
pub struct DfaEnvironment<'a> {
    dfa: &'a Dfa,
    /// Each transition's target, doubled, plus its verdict: in a large automaton a step then waits for memory once.
    steps: Vec<u32>,
    state: usize,
}

impl<'a> DfaEnvironment<'a> {
    pub fn new(dfa: &'a Dfa) -> Self {
        let targets = dfa.states().flat_map(|state| dfa.row(state));
        Self { dfa, steps: targets.map(|&to| to.0 << 1 | u32::from(dfa.is_accepting(to))).collect(), state: 0 }
    }
}

impl Environment for DfaEnvironment<'_> {
    fn reset(&mut self) -> Result<Observation, EnvironmentError> {
        self.state = StateId::START.index();
        Ok(Observation::blind(self.dfa.is_accepting(StateId::START)))
    }

    fn step(&mut self, action: Symbol) -> Result<Observation, EnvironmentError> {
        let step = self.steps[self.state * self.dfa.alphabet().len() + action.index()];
        self.state = step as usize >> 1;
        Ok(Observation::blind(step & 1 == 1))
    }
}

/// A machine as an environment. Its view is its latest output, and it accepts nothing.
#[derive(Clone, Debug)]
pub struct MachineEnvironment<'a> {
    machine: &'a Machine,
    state: StateId,
}

impl<'a> MachineEnvironment<'a> {
    pub fn new(machine: &'a Machine) -> Self {
        Self { machine, state: StateId::START }
    }
}

fn showing(output: Option<usize>) -> Observation {
    Observation { view: output.map(|output| View(output as u64)), ..Observation::default() }
}

impl Environment for MachineEnvironment<'_> {
    fn reset(&mut self) -> Result<Observation, EnvironmentError> {
        self.state = StateId::START;
        Ok(showing(self.machine.state_output(self.state)))
    }

    fn step(&mut self, action: Symbol) -> Result<Observation, EnvironmentError> {
        let (state, output) = self.machine.step(self.state, action);
        self.state = state;
        Ok(showing(Some(output)))
    }

    fn view_name(&self, view: View) -> String {
        self.machine.output_names().get(view.0 as usize).cloned().unwrap_or_default()
    }
}
