//! Our own JSON: a transition table with a format name and a version.

mod reader;

use std::fmt::Write;

pub(crate) use reader::reading;
pub use reader::{read, read_any};
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::automaton::{Dfa, Machine, StateId};
use crate::files::Problem;

const DFA_FORMAT: &str = "automaze-dfa";
const MACHINE_FORMAT: &str = "automaze-machine";
const VERSION: u32 = 1;

/// The minimal DFA, one row of the table a line. Equal languages give equal text.
pub fn write(dfa: &Dfa) -> String {
    let dfa = dfa.minimise();
    let accepting: Vec<u32> = dfa.states().filter(|&state| dfa.is_accepting(state)).map(|state| state.0).collect();
    write_table(DFA_FORMAT, &dfa, format_args!("\"accepting\": {}", json!(accepting))) + "\n}\n"
}

/// The same for a machine.
pub fn write_machine(machine: &Machine) -> String {
    let machine = machine.minimise();
    let name = |output: usize| machine.output_names()[output].as_str();
    let mut out = write_table(MACHINE_FORMAT, machine.graph(), format_args!("\"machine\": \"{}\"", machine.kind()));
    out += ",\n  \"outputs\": [";
    for state in machine.graph().states() {
        let row = || machine.alphabet().symbols().map(|input| name(machine.step(state, input).1)).collect();
        let outputs = machine.state_output(state).map_or_else(row, |output| json!(name(output)));
        write!(out, "{}\n    {outputs}", if state == StateId::START { "" } else { "," }).ok();
    }
    out + "\n  ]\n}\n"
}

/// An object that is still open.
fn write_table(format: &str, graph: &Dfa, own_field: std::fmt::Arguments<'_>) -> String {
    let alphabet = json!(graph.alphabet().names().collect::<Vec<_>>());
    let mut out = format!("{{\n  \"format\": \"{format}\",\n  \"version\": {VERSION},\n  \"alphabet\": {alphabet},\n");
    write!(out, "  \"start\": 0,\n  {own_field},\n  \"transitions\": [").ok();
    for state in graph.states() {
        out += if state == StateId::START { "\n    [" } else { ",\n    [" };
        for (column, target) in graph.row(state).iter().enumerate() {
            write!(out, "{}{}", if column == 0 { "" } else { "," }, target.0).ok();
        }
        out += "]";
    }
    out + "\n  ]"
}

pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Problem> {
    serde_json::from_str(text).map_err(|error| {
        let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let at = line_start + error.column().saturating_sub(1);
        let kind = if error.is_data() { "" } else { "this is not well-formed JSON: " };
        Problem::at(at..at + 1, format!("{kind}{:.200}", cause_of(&error)))
    })
}

/// The message of `error`, without the line and column that `serde_json` adds to it.
pub(crate) fn cause_of(error: &serde_json::Error) -> String {
    let place = format!(" at line {} column {}", error.line(), error.column());
    error.to_string().trim_end_matches(&place).to_owned()
}
