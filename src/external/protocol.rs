//! The protocol's lines.

use std::hash::Hasher;
use std::io::{self, BufRead, Read};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::automaton::Alphabet;
use crate::environment::View;
use crate::formats::Fingerprint;
use crate::formats::json::cause_of;

const MAX_LINE_BYTES: usize = 1 << 20;

pub(super) const RESET: &str = "{\"reset\": true}\n";

pub(super) fn step(action: &str) -> String {
    format!("{{\"step\": {}}}\n", json!(action))
}

#[derive(Debug, thiserror::Error)]
pub(super) enum LineError {
    #[error("a line past the limit of 1 MiB")]
    TooLong,
    #[error("a line that cannot be read: {0}")]
    Unreadable(#[from] io::Error),
}

/// Reads one line into `line`, which is left empty at the end of the input.
pub(super) fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> Result<(), LineError> {
    line.clear();
    input.take((MAX_LINE_BYTES + "\r\n".len()) as u64).read_until(b'\n', line)?;
    let line_end = line.iter().rev().take_while(|byte| b"\r\n".contains(byte)).count();
    if line.len() - line_end > MAX_LINE_BYTES { Err(LineError::TooLong) } else { Ok(()) }
}

/// `line` without its padding, or the byte-order mark that some runtimes start their output with.
pub(super) fn content(line: &[u8]) -> &[u8] {
    line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii()
}

pub(super) fn quote(line: &[u8]) -> String {
    const LONGEST: usize = 120;
    let text = String::from_utf8_lossy(content(line));
    let shown = text.chars().take(LONGEST).map(|letter| if letter.is_control() { '\u{fffd}' } else { letter });
    format!("`{}{}`", shown.collect::<String>(), if text.chars().count() > LONGEST { ".." } else { "" })
}

/// Completes "the program wrote ..".
fn unexpected(line: &[u8], expected: &str, cause: &str) -> String {
    format!("{} where {expected} was expected ({cause:.200})", quote(line))
}

fn parse<T: DeserializeOwned>(line: &[u8], expected: &str) -> Result<T, String> {
    let fault = |cause: &str| unexpected(line, expected, cause);
    match content(line) {
        // Serde would take an array's items for the fields.
        object @ [b'{', ..] => serde_json::from_slice(object).map_err(|error| fault(&cause_of(&error))),
        _ => Err(fault("it is not a JSON object")),
    }
}

pub(super) fn parse_greeting(line: &[u8]) -> Result<Alphabet, String> {
    #[derive(Deserialize)]
    struct Greeting {
        actions: Vec<String>,
    }
    let Greeting { actions } = parse(line, r#"a first line like {"actions": ["left", "right"]}"#)?;
    let fault = |cause: &str| format!("{}, but {cause}", quote(line));
    match Alphabet::new(&actions) {
        Ok(alphabet) if alphabet.len() < actions.len() => Err(fault("no two actions can have one name")),
        Ok(alphabet) => Ok(alphabet),
        Err(error) => Err(fault(&error.to_string())),
    }
}

#[derive(Deserialize)]
pub(super) struct AnswerLine {
    pub accepted: Option<bool>,
    pub truncated: Option<bool>,
    pub over: Option<bool>,
    #[serde(default, deserialize_with = "even_null")]
    pub view: Option<Value>,
}

fn even_null<'de, D: serde::Deserializer<'de>>(field: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(field).map(Some)
}

const AN_ANSWER: &str = r#"an answer like {"accepted": false}"#;

pub(super) fn parse_answer(line: &[u8]) -> Result<AnswerLine, String> {
    let answer: AnswerLine = parse(line, AN_ANSWER)?;
    // Beside `accepted`, `null` is no view. Alone it is all the output that there is.
    Ok(AnswerLine { view: answer.view.filter(|view| !view.is_null() || answer.accepted.is_none()), ..answer })
}

pub(super) fn lacks_accepted(line: &[u8]) -> String {
    unexpected(line, AN_ANSWER, "missing field `accepted`")
}

pub(super) fn lacks_output(line: &[u8]) -> String {
    unexpected(line, r#"an answer like {"view": "beep"}"#, "it has neither `view` nor `accepted`")
}

/// The identity of a view, which is the same in every process.
pub fn view_of(value: &Value) -> View {
    let mut print = Fingerprint::default();
    digest(value, &mut print);
    View(print.finish())
}

/// Equal values give equal bytes, whatever their key order and however their numbers are written.
/// A collision is harmless, since equal views prove nothing. Journals hold the result, so it must not change.
fn digest(value: &Value, print: &mut Fingerprint) {
    match value {
        Value::Null => print.write(b"n"),
        Value::Bool(truth) => print.write(if *truth { b"t" } else { b"f" }),
        Value::Number(number) => {
            let real = number.as_f64().unwrap_or_default();
            let whole = number.as_i128().unwrap_or(real as i128);
            print.write(b"#");
            // Adding zero turns -0.0 into 0.0, and `whole` has the digits that `real` rounds away.
            print.add_number((real + 0.0).to_bits());
            print.add_number(whole as u64);
        }
        Value::String(text) => {
            print.write(b"\"");
            print.add_text(text);
        }
        Value::Array(items) => {
            print.write(b"[");
            items.iter().for_each(|item| digest(item, print));
            print.write(b"]");
        }
        Value::Object(fields) => {
            let mut fields: Vec<_> = fields.iter().collect();
            fields.sort_unstable_by_key(|&(key, _)| key);
            print.write(b"{");
            for (key, item) in fields {
                print.add_text(key);
                digest(item, print);
            }
            print.write(b"}");
        }
    }
}

/// The name of the action asked for, or `None` for a reset.
pub(super) fn parse_request(line: &[u8]) -> Result<Option<String>, String> {
    const EXPECTED: &str = r#"{"reset": true} or {"step": "ACTION"}"#;
    #[derive(Deserialize)]
    struct Request {
        #[serde(default)]
        reset: bool,
        step: Option<String>,
    }
    match parse(line, EXPECTED)? {
        Request { reset, step } if reset == step.is_none() => Ok(step),
        _ => Err(format!("{} where {EXPECTED} was expected", quote(line))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn view(json: &str) -> Option<View> {
        parse_answer(format!(r#"{{"accepted": false, "view": {json}}}"#).as_bytes()).unwrap().view.as_ref().map(view_of)
    }

    #[test]
    fn views_are_equal_when_their_values_are() {
        assert_eq!(view(r#"{"x": 1, "y": [0, "é"]}"#), view(r#"{"y":[-0.0,"\u00e9"],"x":1e0}"#));
        let different =
            ["null", "1", "1.5", "\"1\"", "[1]", "[[1],2]", "[[1,2]]", "9007199254740992", "9007199254740993"];
        assert_eq!(different.map(view).into_iter().collect::<std::collections::HashSet<_>>().len(), different.len());
    }

    #[test]
    fn a_line_may_be_one_mebibyte_and_no_more() {
        let read = |length| read_line(&mut ("x".repeat(length) + "\r\n").as_bytes(), &mut Vec::new());
        assert!(read(1 << 20).is_ok());
        assert!(matches!(read((1 << 20) + 1), Err(LineError::TooLong)));
    }
}
