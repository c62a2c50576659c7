//! Reads the table of a DFA, or of a Moore or Mealy machine.

use serde::Deserialize;

use super::{DFA_FORMAT, MACHINE_FORMAT, VERSION, parse};
use crate::automaton::{Alphabet, Automaton, Dfa, MachineKind, StateId, Symbol, TooManyStates};
use crate::files::{InputError, Problem, Source};
use crate::formats::Reading;
use crate::formats::partial::PartialMachine;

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

/// One row a state, and in it one target a symbol, or `null` for none.
type Rows = Vec<Box<[Option<Whole>]>>;

#[derive(Deserialize)]
struct DfaFile {
    alphabet: Vec<String>,
    start: Whole,
    accepting: Vec<Whole>,
    transitions: Rows,
}

#[derive(Deserialize)]
struct MachineHeader {
    machine: MachineKind,
}

#[derive(Deserialize)]
struct MachineFile<O> {
    alphabet: Vec<String>,
    start: Whole,
    transitions: Rows,
    /// One item a state.
    outputs: Vec<O>,
}

/// The canonical DFA of the table in `source`, if it has no more than `limit` rows.
pub fn read(source: &Source, limit: usize) -> Result<Dfa, InputError> {
    match read_any(source, limit)? {
        Automaton::Dfa(dfa) => Ok(dfa),
        Automaton::Machine(machine) => {
            Err(InputError::about(&source.name, format!("this is a {}, and not a DFA", machine.kind().noun())))
        }
    }
}

/// The same for a table that may also be a Moore or Mealy machine's.
pub fn read_any(source: &Source, limit: usize) -> Result<Automaton, InputError> {
    reading(source, limit).map(|reading| reading.automaton)
}

pub(crate) fn reading(source: &Source, limit: usize) -> Result<Reading<Automaton>, InputError> {
    let text = &source.text;
    let read = |kind| match kind {
        MachineKind::Dfa => {
            let dfa = dfa(&parse(text)?, limit).map_err(Problem::new)?;
            Ok(Reading::new(Automaton::Dfa(dfa), &[], source))
        }
        MachineKind::Moore => MachineTable::<String>::new(parse(text)?, limit)?.complete(source, limit),
        MachineKind::Mealy => MachineTable::<Vec<Option<String>>>::new(parse(text)?, limit)?.complete(source, limit),
    };
    kind_of(text).and_then(read).map_err(|problem| source.errors(vec![problem]))
}

fn kind_of(text: &str) -> Result<MachineKind, Problem> {
    // Serde would take an array's items for the fields.
    let header = if text.trim_start().starts_with('[') { Header::default() } else { parse(text)? };
    match (header.format.as_deref(), header.version) {
        (Some(DFA_FORMAT), Some(Whole(VERSION))) => Ok(MachineKind::Dfa),
        (Some(MACHINE_FORMAT), Some(Whole(VERSION))) => match parse(text)? {
            MachineHeader { machine: MachineKind::Dfa } => Err(Problem::new("`machine` must be `moore` or `mealy`")),
            MachineHeader { machine } => Ok(machine),
        },
        (Some(DFA_FORMAT | MACHINE_FORMAT), Some(Whole(version))) => {
            Err(Problem::new(format!("this is version {version} of the format, and this release reads {VERSION}")))
        }
        (Some(DFA_FORMAT | MACHINE_FORMAT), None) => Err(Problem::new("missing field `version`")),
        _ => Err(Problem::new(format!(
            "this is not an automaton: it has no `\"format\": \"{DFA_FORMAT}\"` or `\"{MACHINE_FORMAT}\"`"
        ))
        .with_help("`--out FILE.json` writes an automaton; `--json` prints a report")),
    }
}

/// The alphabet of a table whose rows are sound.
fn checked_alphabet(names: &[String], rows: &Rows, limit: usize) -> Result<Alphabet, String> {
    let alphabet = Alphabet::new(names).map_err(|error| error.to_string())?;
    let width = alphabet.len();
    if width < names.len() {
        return Err("`alphabet` has a symbol twice".to_owned());
    }
    let limit = Dfa::state_limit(width, limit);
    if rows.len() > limit {
        return Err(TooManyStates { limit }.to_string());
    }
    for (state, row) in rows.iter().enumerate() {
        if row.len() != width {
            return Err(format!("`transitions[{state}]` has {} targets, but there are {width} symbols", row.len()));
        }
        for &target in row.iter().flatten() {
            checked_state(target, rows, format_args!("transitions[{state}]"))?;
        }
    }
    Ok(alphabet)
}

fn checked_state(Whole(state): Whole, rows: &Rows, field: std::fmt::Arguments<'_>) -> Result<usize, String> {
    match state as usize {
        state if state < rows.len() => Ok(state),
        _ => Err(format!("`{field}` names state {state}, but `transitions` has {} rows, counted from 0", rows.len())),
    }
}

fn dfa(file: &DfaFile, limit: usize) -> Result<Dfa, String> {
    let alphabet = checked_alphabet(&file.alphabet, &file.transitions, limit)?;
    let (states, width) = (file.transitions.len(), alphabet.len());
    // Row 0 will be a copy of the start's, and the last one the dead state's.
    let start = checked_state(file.start, &file.transitions, format_args!("start"))? + 1;
    let mut table = vec![StateId::new(states + 1); (states + 2) * width];
    let columns: Vec<_> = file.alphabet.iter().filter_map(|name| alphabet.symbol(name)).collect();
    for (state, row) in file.transitions.iter().enumerate() {
        for (symbol, target) in columns.iter().zip(row).filter_map(|(symbol, &target)| Some((symbol, target?))) {
            table[(state + 1) * width + symbol.index()] = StateId(target.0 + 1);
        }
    }
    let mut accepting = vec![false; states + 2];
    for &state in &file.accepting {
        accepting[checked_state(state, &file.transitions, format_args!("accepting"))? + 1] = true;
    }
    table.copy_within(start * width..(start + 1) * width, 0);
    accepting[0] = accepting[start];
    Ok(Dfa::new(alphabet, table, accepting).minimise())
}

/// A state's item in `outputs`: one name in a Moore machine, and a row of them in a Mealy machine.
trait StateOutputs {
    fn of_state(&self) -> Option<&str>;
    fn of_transitions(&self) -> Option<&[Option<String>]>;
}

impl StateOutputs for String {
    fn of_state(&self) -> Option<&str> {
        Some(self)
    }

    fn of_transitions(&self) -> Option<&[Option<String>]> {
        None
    }
}

impl StateOutputs for Vec<Option<String>> {
    fn of_state(&self) -> Option<&str> {
        None
    }

    fn of_transitions(&self) -> Option<&[Option<String>]> {
        Some(self)
    }
}

struct MachineTable<O> {
    file: MachineFile<O>,
    alphabet: Alphabet,
    /// Each symbol's place in the file's rows.
    columns: Vec<usize>,
}

impl<O: StateOutputs> MachineTable<O> {
    fn new(file: MachineFile<O>, limit: usize) -> Result<Self, Problem> {
        let alphabet = checked_alphabet(&file.alphabet, &file.transitions, limit).map_err(Problem::new)?;
        checked_state(file.start, &file.transitions, format_args!("start")).map_err(Problem::new)?;
        let (items, states) = (file.outputs.len(), file.transitions.len());
        if items != states {
            return Err(Problem::new(format!("`outputs` has {items} items, but `transitions` has {states} rows")));
        }
        let misfits = |(outputs, row): (&O, &[Option<Whole>])| {
            let defined = row.iter().map(Option::is_some);
            outputs.of_transitions().is_some_and(|outputs| !outputs.iter().map(Option::is_some).eq(defined))
        };
        if let Some(state) = file.outputs.iter().zip(file.transitions.iter().map(AsRef::as_ref)).position(misfits) {
            return Err(Problem::new(format!(
                "`outputs[{state}]` must have one output for each target in `transitions[{state}]`"
            )));
        }
        let mut columns: Vec<usize> = (0..alphabet.len()).collect();
        columns.sort_by_cached_key(|&column| alphabet.symbol(&file.alphabet[column]));
        Ok(Self { file, alphabet, columns })
    }
}

impl<O: StateOutputs> PartialMachine for MachineTable<O> {
    fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    fn start(&self) -> (usize, Option<&str>) {
        let start = self.file.start.0 as usize;
        (start, self.file.outputs[start].of_state())
    }

    fn step(&self, state: usize, input: Symbol) -> Option<(usize, &str)> {
        let (column, outputs) = (self.columns[input.index()], &self.file.outputs);
        let next = self.file.transitions[state][column]?.0 as usize;
        Some((next, outputs[next].of_state().or_else(|| outputs[state].of_transitions()?[column].as_deref())?))
    }

    fn has_output(&self, name: &str) -> bool {
        let is_in = |row: &[Option<String>]| row.iter().flatten().any(|output| output == name);
        self.file.outputs.iter().any(|item| item.of_state() == Some(name) || item.of_transitions().is_some_and(is_in))
    }

    fn state_name(&self, state: usize) -> String {
        state.to_string()
    }
}
