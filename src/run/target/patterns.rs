//! A `regex:` target, and the alphabet that it is read over.

use std::ops::Range;

use crate::automaton::Alphabet;
use crate::automaton::regex::{self, Letters, RegexError};
use crate::files::{InputError, Problem, Source};
use crate::formats::{Reading, empty_move};

const GIVE_LETTERS: &str = "give the letters, as in `--alphabet abc` or `--alphabet a-z0-9`";

/// What a pattern is to be compared with.
#[derive(Clone, Copy)]
pub(super) enum Company<'a> {
    None,
    Symbols(&'a Alphabet),
    Pattern(&'a str),
}

pub(super) fn read(
    pattern: &str,
    given: Option<&Alphabet>,
    company: Company<'_>,
    limit: usize,
) -> Result<Reading, InputError> {
    let mut doubts = Vec::new();
    let alphabet = match given {
        Some(alphabet) => alphabet.clone(),
        None => alphabet(pattern, company, &mut doubts)?,
    };
    let dfa = regex::compile(pattern, &alphabet, limit).map_err(|error| refusal(pattern, error))?;
    Ok(Reading::new(dfa, &doubts, &source(pattern)))
}

fn source(pattern: &str) -> Source {
    Source::new("regex", pattern)
}

fn refusal(pattern: &str, error: RegexError) -> InputError {
    source(pattern).error(error.span, error.cause.to_string())
}

/// The pattern's own letters, and those of its company's that it can match.
fn alphabet(pattern: &str, company: Company<'_>, doubts: &mut Vec<Problem>) -> Result<Alphabet, InputError> {
    let letters_of = |pattern| Letters::of(pattern).map_err(|error| refusal(pattern, error));
    let ask = |span: Range<usize>, cause: &str| {
        source(pattern).errors(vec![Problem::at(span, cause).with_help(GIVE_LETTERS)])
    };
    let letters = letters_of(pattern)?;
    let offered: Vec<String> = match company {
        Company::None => Vec::new(),
        Company::Symbols(symbols) => symbols.names().map(str::to_owned).collect(),
        Company::Pattern(other) => {
            let other = letters_of(other)?;
            regex::stand_ins([&letters, &other]).into_iter().chain(other.own).map(String::from).collect()
        }
    };
    let own = letters.own.iter().map(char::to_string);
    let alphabet = Alphabet::new(own.chain(offered.into_iter().filter(|symbol| letters.admits(symbol))))
        .map_err(|error| ask(0..pattern.len(), &error.to_string()))?;
    match company {
        Company::None => {
            if let Some(class) = letters.unknown_class() {
                return Err(ask(class, "the pattern does not say which letters this stands for"));
            }
            let narrowed =
                |class| Problem::at(class, format!("this ranges over the pattern's own letters, {alphabet}"));
            doubts.extend(
                letters.open_class().map(|class| narrowed(class).with_help(format!("for more, {GIVE_LETTERS}"))),
            );
        }
        Company::Symbols(symbols) => {
            if let Some(class) = letters.absent_class(&alphabet) {
                return Err(ask(class, "neither target has a letter of this class"));
            }
            doubts.extend(spelled_symbol(pattern, symbols));
        }
        Company::Pattern(_) => {}
    }
    doubts.extend(spelled_empty_word(pattern, &alphabet));
    Ok(alphabet)
}

fn spelled_symbol(pattern: &str, symbols: &Alphabet) -> Option<Problem> {
    let mut long = symbols.names().filter(|name| name.chars().nth(1).is_some());
    let (at, name) = long.find_map(|name| Some((pattern.find(name)?, name)))?;
    let message = format!("each letter of a pattern is a symbol, so this is not the other target's symbol `{name}`");
    Some(Problem::at(at..at + name.len(), message))
}

fn spelled_empty_word(pattern: &str, alphabet: &Alphabet) -> Option<Problem> {
    let is_greek = alphabet.names().any(|name| name.contains(empty_move::is_other_greek));
    let (at, letter) = pattern.match_indices(empty_move::LETTERS).next().filter(|_| !is_greek)?;
    let problem = Problem::at(at..at + letter.len(), format!("in a pattern, `{letter}` is a letter like any other"));
    Some(problem.with_help("the empty word is `()`"))
}
