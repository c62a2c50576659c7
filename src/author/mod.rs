//! Writing scenes, and checking and testing them.

pub mod check;
pub mod editing;
mod expectations;
pub mod starter;
pub mod testing;
