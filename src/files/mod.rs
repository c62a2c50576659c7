//! Users' files: reading text, saying what is wrong with it, and writing without loss.

mod atomic;
mod columns;
mod problem;
mod source;

pub use atomic::{WriteError, write_atomically, write_new};
pub use columns::columns;
pub use problem::{InputError, Place, Problem, nearest_name};
pub use source::{SizeLimit, Source};
