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
mod fingerprint;
pub mod jflap;
pub mod json;

pub(crate) use fingerprint::Fingerprint;
