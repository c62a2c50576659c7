//! A run: an agent, an environment, and a referee that may end it.

mod assurance;
mod curve;
mod driver;
mod events;
mod faults;
mod findings;
mod harness;
mod hooks;
pub mod journal;
mod meter;
mod noisy;
mod options;
mod plan;
mod referee;
mod remainder;
mod report;
mod rooting;
pub mod rules;
pub mod saving;
mod session;
mod supply;
pub mod target;
mod truth;
mod work;

pub use crate::denoise::Rates;
pub use curve::CurvePoint;
pub use driver::{Parts, Subject, drive, drive_with};
pub use events::{Event, Hypothesis, Root};
pub use hooks::{Hooks, Progress, TestPlan};
pub use options::{ExampleSource, Options};
pub use plan::RunError;
pub(crate) use remainder::Remainder;
pub use report::{Actions, Costs, Outcome, Report, Stopped, Verdict};
pub use rules::Rule;
pub use truth::Truth;
