//! Watch an agent learn the automaton hidden in a grid world.

pub mod agent;
pub mod author;
pub mod automaton;
pub mod cli;
pub mod diagram;
pub mod environment;
pub mod external;
pub mod files;
pub mod formats;
pub mod learn;
pub mod run;
pub mod sample;
pub mod timeline;
#[cfg(feature = "gui")]
pub mod viewer;
pub mod world;
