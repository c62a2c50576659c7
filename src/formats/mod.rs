//! Automata in other programs' files, and in our own JSON.
//!
//! Every reader gives the canonical DFA: nondeterministic automata are determinised, and a missing
//! transition rejects.
//!
//! ```
//! use automaze::files::Source;
//! use automaze::formats::{dot, json};
//!
//! let text = r#"digraph { __start0 -> p; p -> q [label="a,b"]; q [shape=doublecircle] }"#;
//! let dfa = dot::read(&Source::new("one-letter.dot", text), 1_000)?;
//! assert_eq!(dfa.len(), 3);
//! assert_eq!(json::read(&Source::new("copy.json", json::write(&dfa)), 1_000)?, dfa);
//! # Ok::<(), automaze::files::InputError>(())
//! ```

pub mod dot;
mod draft;
pub(crate) mod empty_move;
mod fingerprint;
pub mod jflap;
pub mod json;
pub(crate) mod letter_ranges;

pub(crate) use fingerprint::Fingerprint;

use crate::automaton::Dfa;
use crate::files::{Problem, Source};

/// An automaton, and warnings about the places where its text could mean another.
pub(crate) struct Reading {
    pub dfa: Dfa,
    pub warnings: Vec<String>,
}

impl Reading {
    pub fn new(dfa: Dfa, doubts: &[Problem], source: &Source) -> Self {
        Self { dfa, warnings: doubts.iter().map(|doubt| doubt.render_as_warning(source)).collect() }
    }
}
