//! Other programs as worlds, `serve`, journals, and the files that commands write.

#[path = "../common/mod.rs"]
mod common;

mod journal;
#[cfg(unix)]
mod machines;
mod mutation;
#[cfg(unix)]
mod outputs;
#[cfg(unix)]
mod program;
mod released;
mod resuming;
mod serve;
