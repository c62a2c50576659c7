//! `ron`'s errors, put in a scene author's terms.

use ron::error::{Error, Position, SpannedError};

use super::{Condition, Span};
use crate::files::{CURLY_QUOTES, Problem};

pub(super) fn too_deep(span: Span) -> Problem {
    Problem::at(
        span,
        format!("nested too deeply: conditions and effects are limited to {} levels", Condition::MAX_DEPTH),
    )
}

/// `error` came from reading `value`, a part of `text`.
pub(super) fn explain(text: &str, value: Span, error: &SpannedError) -> Problem {
    let offset = |position: Position| value.start + offset_of(&text[value.clone()], position);
    let (from, at) = (offset(error.span.start), offset(error.span.end));
    let next = at..text.ceil_char_boundary(at + 1);
    match &error.code {
        Error::NoSuchEnumVariant { expected, found, outer } => {
            let what = match outer.as_deref() {
                Some("Ground") => "a tile that the agent or a crate can start on".to_owned(),
                Some("Bump") => "a value of `bump`".to_owned(),
                Some("Rule") => "a kind of rule".to_owned(),
                Some(kind) => format!("a {}", kind.trim_end_matches("Kind").to_lowercase()),
                None => "known here".to_owned(),
            };
            unknown_name(from..at, format!("`{found}` is not {what}"), found, expected)
        }
        Error::ExceededRecursionLimit => too_deep(next),
        Error::ExpectedBoolean => {
            Problem::at(value.clone(), "expected `true` or `false`").suggesting(&text[value], ["true", "false"])
        }
        Error::ExpectedString => Problem::at(next, "expected text in double quotes"),
        Error::ExpectedIdentifier if text[at..].starts_with('"') => Problem::at(next, "expected a name without quotes"),
        Error::InvalidEscape(_) => Problem::at(from..at, "this is not an escape that a string can hold")
            .with_help(r#"write a backslash as `\\`, or use a raw string such as r"\w+""#),
        code => mistyped(text, value.start, at).unwrap_or_else(|| plain(text, at, code)),
    }
}

/// Suggests the nearest of `known`, or else lists them all.
pub(super) fn unknown_name(span: Span, message: String, written: &str, known: &[&str]) -> Problem {
    let problem = Problem::at(span, message).suggesting(written, known.iter().copied());
    match problem.help {
        Some(_) => problem,
        None => problem.with_help(format!("the choices are {}", known.join(", "))),
    }
}

fn plain(text: &str, at: usize, code: &Error) -> Problem {
    let next = at..text.ceil_char_boundary(at + 1);
    let message = match code {
        Error::ExpectedChar => "expected one character in single quotes, such as 'k'".to_owned(),
        Error::ExpectedStringEnd => "this text has no closing quote".to_owned(),
        Error::TrailingCharacters => "unexpected text after the end of the value".to_owned(),
        Error::ExpectedStructLike => "expected a value in brackets, as in `Key(\"gold\")`".to_owned(),
        _ if at == text.len() => {
            let end = text.trim_end().len();
            return Problem::at(end..end, "the file ends before the scene does; a closing bracket may be missing");
        }
        other => {
            let message = other.to_string();
            let (first, rest) = message.split_at(message.ceil_char_boundary(1));
            first.to_lowercase() + rest
        }
    };
    let before = text[..at].trim_end();
    let help = match (text[at..].chars().next(), code) {
        (_, Error::ExpectedChar) => Some("longer text goes in double quotes"),
        (Some('#'), _) => Some("a comment starts with `//`"),
        (Some('='), _) => Some("a field is written `name: value`"),
        (Some('<' | '>'), _) => Some("amounts are compared as in `AtLeast(\"keys\", 1)`"),
        (_, Error::ExpectedMapColon) => Some("each field is `name: value`, and several effects go in square brackets"),
        (Some('{'), Error::TrailingCharacters) => Some("a scene's fields go in round brackets: `Scene( .. )`"),
        (Some('-'), _) if before.ends_with(char::is_alphabetic) => {
            Some("names have no hyphens here: write them as in `thin_walls` or `LazyIid`")
        }
        (_, Error::ExpectedComma) if text[before.len()..at].contains('\n') => {
            Some("the line before may lack its comma")
        }
        _ => None,
    };
    Problem { help: help.map(str::to_owned), ..Problem::at(next, message) }
}

/// Finds a wrong or missing quote, or an unseen character, that led to a failure at `at`. A string
/// that is not closed runs on to the next quote, so `ron` fails some way after the cause.
fn mistyped(text: &str, start: usize, at: usize) -> Option<Problem> {
    let curly = |at: usize| {
        Problem::at(at..text.ceil_char_boundary(at + 1), "this is a curly quote")
            .with_help("write straight quotes: \" around text, and ' around one character")
    };
    match text[at..].chars().next() {
        Some(letter) if CURLY_QUOTES.contains(&letter) => return Some(curly(at)),
        Some(letter @ ('\u{a0}' | '\u{2000}'..='\u{200d}' | '\u{202f}' | '\u{3000}' | '\u{feff}')) => {
            let message = format!("this is an invisible character (U+{:04X}), not a space", u32::from(letter));
            return Some(Problem::at(at..at + letter.len_utf8(), message));
        }
        _ => {}
    }
    let mut line_start = start;
    for line in text[start..].split_inclusive('\n') {
        if line_start > at {
            break;
        }
        if let Some(quote) = unclosed_quote(line) {
            return Some(match line[quote..].find(CURLY_QUOTES) {
                Some(distance) => curly(line_start + quote + distance),
                None if line[quote..].starts_with('\'') => return None,
                None => Problem::at(line_start + quote..line_start + quote + 1, "this quote is not closed on its line"),
            });
        }
        line_start += line.len();
    }
    None
}

fn unclosed_quote(line: &str) -> Option<usize> {
    let mut open: Option<(usize, char)> = None;
    let mut letters = line.char_indices();
    while let Some((at, letter)) = letters.next() {
        match (open, letter) {
            (None, '/') => break,
            (None, '"' | '\'') => open = Some((at, letter)),
            (Some(_), '\\') => drop(letters.next()),
            (Some((_, quote)), _) if quote == letter => open = None,
            _ => {}
        }
    }
    open.map(|(at, _)| at)
}

fn offset_of(text: &str, Position { line, col }: Position) -> usize {
    let start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
    text[start..].char_indices().nth(col - 1).map_or(text.len(), |(at, _)| start + at)
}
