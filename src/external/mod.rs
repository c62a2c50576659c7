//! Any program as the world, over lines of JSON on its standard input and output.
//!
//! [`Program`] is the learner's side of the protocol, and [`serve`] the environment's.

mod growth;
mod names;
mod process;
mod program;
mod protocol;
mod server;
mod watchdog;

pub use program::{Program, ProgramError};
pub use server::{ServeError, serve};
