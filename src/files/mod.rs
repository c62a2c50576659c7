//! Users' files: reading text, saying what is wrong with it, and writing without loss.

mod columns;
mod counted;
mod draft;
mod extension;
mod printable;
mod problem;
mod source;
mod write;

pub use columns::columns;
pub use counted::counted;
pub(crate) use extension::{by_extension, has_extension};
pub(crate) use printable::printable_json;
pub use printable::{printable, printable_line};
pub(crate) use problem::CURLY_QUOTES;
pub use problem::{InputError, Place, Problem, nearest_name};
pub use source::{NamedFile, SizeLimit, Source, plain_stem};
pub use write::{WriteError, check_writable, write_atomically, write_new};
pub(crate) use write::{check_new, open_to_extend, real_path, write_numbered};
