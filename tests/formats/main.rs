//! Reading and writing automata, and targets of every kind.

#[path = "../common/mod.rs"]
mod common;

mod commands;
mod dot;
mod jflap;
mod json;
mod properties;

use automaze::automaton::{Alphabet, Dfa, regex};
use automaze::files::{InputError, Source};

type Reader = fn(&Source, usize) -> Result<Dfa, InputError>;

const LIMIT: usize = 10_000;

/// The canonical DFA of `pattern`, over the letters that it names.
fn language(pattern: &str) -> Dfa {
    regex::compile(pattern, &Alphabet::from_letters(regex::letters(pattern).unwrap()).unwrap(), LIMIT).unwrap()
}

#[track_caller]
fn parsed(read: Reader, text: &str) -> Dfa {
    read(&Source::new("file", text), LIMIT).unwrap_or_else(|error| panic!("{error}\nin\n{text}"))
}

#[track_caller]
fn assert_refused(read: Reader, text: &str, parts: &[&str]) {
    let message = read(&Source::new("file", text), LIMIT).expect_err(text).to_string();
    for part in parts {
        assert!(message.contains(part), "`{part}` is missing from\n{message}");
    }
}
