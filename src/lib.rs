//! Watch an agent learn the automaton hidden in a grid world, or learn one of your own.
//!
//! Implement [`Environment`]'s two methods and call [`learn()`]. With `default-features = false`
//! the crate builds without Bevy.
//!
//! ```
//! use automaze::{Alphabet, Environment, EnvironmentError, Observation, Options, Symbol};
//!
//! /// Opens after three pushes in a row.
//! struct Door {
//!     push: Symbol,
//!     pushes: u8,
//! }
//!
//! impl Environment for Door {
//!     fn reset(&mut self) -> Result<Observation, EnvironmentError> {
//!         self.pushes = 0;
//!         Ok(Observation::blind(false))
//!     }
//!
//!     fn step(&mut self, action: Symbol) -> Result<Observation, EnvironmentError> {
//!         self.pushes = if action == self.push { (self.pushes + 1).min(3) } else { 0 };
//!         Ok(Observation::blind(self.pushes == 3))
//!     }
//! }
//!
//! let actions = Alphabet::new(["push", "wait"])?;
//! let mut door = Door { push: actions.symbol("push").unwrap(), pushes: 0 };
//! let outcome = automaze::learn(&actions, &mut door, &Options::default())?;
//!
//! assert_eq!(outcome.hypothesis.len(), 4);
//! assert!(outcome.hypothesis.accepts(&actions.parse("wait push push push")?));
//! println!("{} actions", outcome.report.actions.total());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`environment`] shows how to learn a Moore or Mealy machine. [`run::target::Target`] loads whatever the command line can, [`run::drive`] adds a referee,
//! events and cancelling, and [`formats`] writes the result.

#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports, reason = "a page has no command line"))]

pub mod agent;
pub mod author;
pub mod automaton;
pub mod classroom;
#[cfg(not(target_family = "wasm"))]
pub mod cli;
mod denoise;
pub mod diagram;
pub mod environment;
pub mod external;
pub mod files;
pub mod formats;
pub mod learn;
pub mod link;
pub mod platform;
pub mod run;
pub mod sample;
pub mod scenery;
pub mod slide;
pub mod timeline;
#[cfg(feature = "gui")]
pub mod viewer;
#[cfg(all(feature = "web", target_family = "wasm"))]
mod web;
pub mod world;

pub use automaton::{Alphabet, Dfa, Symbol};
pub use environment::{Environment, EnvironmentError, Observation, View};
pub use learn::LearnerKind;
pub use run::{Options, Outcome};

/// Why [`learn()`] gave no finished automaton.
#[derive(Debug, thiserror::Error)]
pub enum LearnError {
    #[error(transparent)]
    CannotStart(#[from] run::RunError),
    /// The agent never saw an accepted word, so it has learned nothing of the language.
    #[error("no word was accepted in {} actions: give a hint or more effort, or learn the outputs", .0.report.actions.total())]
    NothingAccepted(Box<Outcome>),
    /// The budget was spent, memory was full, the environment failed or the complete test could not be
    /// carried out. This is what was learned by then.
    #[error("the run stopped early: {}", .0.failure.as_deref().unwrap_or(.0.report.stopped.explanation()))]
    Unfinished(Box<Outcome>),
}

/// Learns the language of `environment`, whose actions are `alphabet`. There is no referee, so the
/// agent decides when to stop ([`Options::effort`], [`Options::extra_states`]) and the verdict is unverified.
pub fn learn(alphabet: &Alphabet, environment: &mut dyn Environment, options: &Options) -> Result<Outcome, LearnError> {
    let subject = run::Subject { name: "environment", alphabet, environment, truth: None };
    let outcome = run::drive(subject, options, run::Hooks::default())?;
    match outcome.report.stopped {
        _ if outcome.report.succeeded() => Ok(outcome),
        run::Stopped::NothingAccepted => Err(LearnError::NothingAccepted(Box::new(outcome))),
        _ => Err(LearnError::Unfinished(Box::new(outcome))),
    }
}
