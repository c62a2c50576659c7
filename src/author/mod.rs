//! Writing scenes, and checking and testing them.

pub mod editing;
