//! Any program as the world, over lines of JSON on its standard input and output.
//!
//! [`Program`] is the learner's side of the protocol, and [`serve`] the environment's. [`Answers`] is the part that
//! needs no pipe, for an environment in another language that runs in this process.

mod answers;
mod eager;
mod growth;
mod names;
mod process;
mod program;
mod protocol;
mod server;
mod watchdog;

pub use answers::{Answer, Answers};
pub use names::too_much_output;
pub use program::{Program, ProgramError};
pub use protocol::view_of;
pub use server::{ServeError, serve};
