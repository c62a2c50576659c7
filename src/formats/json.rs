//! Our own JSON: a transition table with a format name and a version.

use std::fmt::Write;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::automaton::{Alphabet, Dfa, StateId, TooManyStates};
use crate::files::{InputError, Problem, Source};

const FORMAT: &str = "automaze-dfa";
const VERSION: u32 = 1;

/// A state or a version. Some programs write every number with a point.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "serde_json::Number")]
struct Whole(u32);

impl TryFrom<serde_json::Number> for Whole {
    type Error = String;

    fn try_from(number: serde_json::Number) -> Result<Self, String> {
        let whole = number.as_f64().filter(|&real| f64::from(real as u32) == real);
        whole.map(|real| Self(real as u32)).ok_or_else(|| format!("expected a whole number from 0, found {number}"))
    }
}

/// Read first and alone, because a later version may change everything else.
#[derive(Default, Deserialize)]
#[serde(expecting = "an object")]
struct Header {
    format: Option<String>,
    version: Option<Whole>,
}

#[derive(Deserialize)]
struct Table {
    alphabet: Vec<String>,
    start: Whole,
    accepting: Vec<Whole>,
    /// One row a state, and in it one target a symbol. `null` rejects.
    transitions: Vec<Box<[Option<Whole>]>>,
}

/// The minimal DFA, one row of the table a line. Equal languages give equal text.
pub fn write(dfa: &Dfa) -> String {
    let dfa = dfa.minimise();
    let alphabet = json!(dfa.alphabet().names().collect::<Vec<_>>());
    let accepting: Vec<u32> = dfa.states().filter(|&state| dfa.is_accepting(state)).map(|state| state.0).collect();
    let mut out = format!("{{\n  \"format\": \"{FORMAT}\",\n  \"version\": {VERSION},\n  \"alphabet\": {alphabet},\n");
    write!(out, "  \"start\": 0,\n  \"accepting\": {},\n  \"transitions\": [", json!(accepting)).ok();
    for state in dfa.states() {
        out += if state == StateId::START { "\n    [" } else { ",\n    [" };
        for (column, target) in dfa.row(state).iter().enumerate() {
            write!(out, "{}{}", if column == 0 { "" } else { "," }, target.0).ok();
        }
        out += "]";
    }
    out + "\n  ]\n}\n"
}

/// The canonical DFA of the table in `source`, if it has no more than `limit` rows.
pub fn read(source: &Source, limit: usize) -> Result<Dfa, InputError> {
    // Serde would take an array's items for the fields.
    let header = if source.text.trim_start().starts_with('[') { Ok(Header::default()) } else { parse(&source.text) };
    header
        .and_then(|header| check_header(&header))
        .and_then(|()| parse(&source.text))
        .and_then(|table| automaton(&table, limit).map_err(Problem::new))
        .map_err(|problem| source.errors(vec![problem]))
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Problem> {
    serde_json::from_str(text).map_err(|error| {
        let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let at = line_start + error.column().saturating_sub(1);
        Problem::at(at..at + 1, format!("{:.200}", cause_of(&error)))
    })
}

/// The message of `error`, without the line and column that `serde_json` adds to it.
pub(crate) fn cause_of(error: &serde_json::Error) -> String {
    let place = format!(" at line {} column {}", error.line(), error.column());
    error.to_string().trim_end_matches(&place).to_owned()
}

fn check_header(header: &Header) -> Result<(), Problem> {
    match (header.format.as_deref(), header.version) {
        (Some(FORMAT), Some(Whole(VERSION))) => Ok(()),
        (Some(FORMAT), Some(Whole(version))) => {
            Err(Problem::new(format!("this is version {version} of the format, and this release reads {VERSION}")))
        }
        (Some(FORMAT), None) => Err(Problem::new("missing field `version`")),
        _ => Err(Problem::new(format!("this is not an automaton: it has no `\"format\": \"{FORMAT}\"`"))
            .with_help("`--out FILE.json` writes an automaton; `--json` prints a report")),
    }
}

fn automaton(file: &Table, limit: usize) -> Result<Dfa, String> {
    let alphabet = Alphabet::new(&file.alphabet).map_err(|error| error.to_string())?;
    let (states, width) = (file.transitions.len(), alphabet.len());
    if width < file.alphabet.len() {
        return Err("`alphabet` has a symbol twice".to_owned());
    }
    let limit = Dfa::state_limit(width, limit);
    if states > limit {
        return Err(TooManyStates { limit }.to_string());
    }
    let check = |Whole(state), field: std::fmt::Arguments<'_>| match state as usize {
        state if state < states => Ok(state),
        _ => Err(format!("`{field}` names state {state}, but `transitions` has {states} rows, counted from 0")),
    };
    if let Some((state, row)) = file.transitions.iter().enumerate().find(|(_, row)| row.len() != width) {
        return Err(format!("`transitions[{state}]` has {} targets, but there are {width} symbols", row.len()));
    }
    // Row 0 will be a copy of the start's, and the last one the dead state's.
    let start = check(file.start, format_args!("start"))? + 1;
    let mut table = vec![StateId::new(states + 1); (states + 2) * width];
    let columns: Vec<_> = file.alphabet.iter().filter_map(|name| alphabet.symbol(name)).collect();
    for (state, row) in file.transitions.iter().enumerate() {
        for (symbol, target) in columns.iter().zip(row).filter_map(|(symbol, &target)| Some((symbol, target?))) {
            let target = check(target, format_args!("transitions[{state}]"))?;
            table[(state + 1) * width + symbol.index()] = StateId::new(target + 1);
        }
    }
    let mut accepting = vec![false; states + 2];
    for &state in &file.accepting {
        accepting[check(state, format_args!("accepting"))? + 1] = true;
    }
    table.copy_within(start * width..(start + 1) * width, 0);
    accepting[0] = accepting[start];
    Ok(Dfa::new(alphabet, table, accepting).minimise())
}
