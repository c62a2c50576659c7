//! Reading and writing automata, and targets of every kind.

#[path = "../common/mod.rs"]
mod common;

mod commands;
mod dot;
mod jflap;
mod json;
mod machines;
mod mutation;
mod patterns;
mod properties;
mod writers;

use automaze::automaton::{Alphabet, Dfa, regex};
use automaze::files::{InputError, Source};
use automaze::run::target::{Target, TargetOptions};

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

/// What a user is told on reading `text` from a file with this extension.
#[track_caller]
fn warnings(extension: &str, text: &str) -> String {
    let file = tempfile::Builder::new().suffix(extension).tempfile().unwrap();
    std::fs::write(&file, text).unwrap();
    Target::load(file.path().to_str().unwrap(), &TargetOptions::default()).unwrap().warnings().join("\n")
}
