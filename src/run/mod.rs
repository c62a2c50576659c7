//! A run: an agent, an environment, and a referee that may end it.

mod driver;
mod events;
pub mod journal;
mod lessons;
mod meter;
mod options;
mod referee;
mod report;
mod stage;
pub mod target;

pub use driver::{Hooks, Progress, RunError, Subject, drive};
pub use events::{Event, Hypothesis};
pub use options::{ExampleSource, Options};
pub use report::{Actions, Costs, Outcome, Report, Stopped, Verdict};
