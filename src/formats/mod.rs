//! Automata in other programs' files, and in our own JSON.
//!
//! Each `read` gives the canonical DFA: nondeterministic automata are determinised, and a missing
//! transition rejects. Each `read_any` also takes a Moore or Mealy machine.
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
mod partial;

pub(crate) use fingerprint::Fingerprint;

use crate::automaton::{Automaton, Dfa};
use crate::files::{Problem, Source};

/// An automaton, and warnings about the places where its text could mean another.
pub(crate) struct Reading<A = Dfa> {
    pub automaton: A,
    pub warnings: Vec<String>,
}

impl<A> Reading<A> {
    pub fn new(automaton: A, doubts: &[Problem], source: &Source) -> Self {
        Self { automaton, warnings: doubts.iter().map(|doubt| doubt.render_as_warning(source)).collect() }
    }
}

impl From<Reading> for Reading<Automaton> {
    fn from(Reading { automaton, warnings }: Reading) -> Self {
        Self { automaton: Automaton::Dfa(automaton), warnings }
    }
}
