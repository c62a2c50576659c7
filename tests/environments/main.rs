//! Other programs as worlds, `serve`, and journals.

#[path = "../common/mod.rs"]
mod common;

mod journal;
#[cfg(unix)]
mod program;
mod serve;
