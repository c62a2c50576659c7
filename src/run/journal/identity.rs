//! What a journal knows its environment by.

use std::ffi::OsString;
use std::hash::Hasher;
use std::io::Read;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::automaton::{Dfa, Machine, StateId};
use crate::formats::Fingerprint;

/// A file is known by this much of its start.
const STAMPED_BYTES: u64 = 8 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(in crate::run) enum Identity {
    /// All that the library is told of a caller's own environment.
    Name(String),
    Automaton(String),
    Scene(String),
    Program {
        argv: Vec<String>,
        /// The files that `argv` names: a script or a level can change under the same command.
        #[serde(default)]
        files: Vec<Stamp>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::run) struct Stamp {
    argument: usize,
    bytes: u64,
    hash: String,
}

impl Stamp {
    fn of(argument: usize, text: &str, most_bytes: u64) -> Option<Self> {
        let path = Path::new(text.strip_prefix('-').and_then(|_| text.split_once('=')).map_or(text, |option| option.1));
        let mut start = Vec::new();
        // Opening a named pipe would block.
        std::fs::File::open(path.is_file().then_some(path)?).ok()?.take(most_bytes).read_to_end(&mut start).ok()?;
        let mut print = Fingerprint::default();
        print.write(&start);
        (!start.is_empty()).then(|| Self { argument, bytes: start.len() as u64, hash: hex(print) })
    }
}

fn hex(print: Fingerprint) -> String {
    format!("{:016x}", print.finish())
}

impl Identity {
    /// `dfa` is canonical, so the file or pattern that gave it does not matter.
    pub fn of_automaton(dfa: &Dfa) -> Self {
        let mut print = Fingerprint::default();
        for state in dfa.states() {
            print.write(&[dfa.is_accepting(state).into()]);
            dfa.row(state).iter().for_each(|target| print.write(&target.0.to_le_bytes()));
        }
        Self::Automaton(hex(print))
    }

    /// `machine` is canonical too.
    pub fn of_machine(machine: &Machine) -> Self {
        let mut print = Fingerprint::default();
        machine.output_names().iter().for_each(|name| print.add_text(name));
        print.add_number(machine.state_output(StateId::START).map_or(u64::MAX, |output| output as u64));
        for state in machine.graph().states() {
            for (target, output) in machine.alphabet().symbols().map(|input| machine.step(state, input)) {
                print.add_number(u64::from(target.0) << 32 | output as u64);
            }
        }
        Self::Automaton(hex(print))
    }

    pub fn of_scene(text: &str) -> Self {
        let mut print = Fingerprint::default();
        text.trim().lines().for_each(|line| print.add_text(line));
        Self::Scene(hex(print))
    }

    pub fn of_program(argv: &[OsString]) -> Self {
        let argv: Vec<String> = argv.iter().map(|argument| argument.to_string_lossy().into_owned()).collect();
        let files = argv.iter().enumerate().filter_map(|(at, text)| Stamp::of(at, text, STAMPED_BYTES)).collect();
        Self::Program { argv, files }
    }

    /// Whether the environment is someone else's. Then it can change while this stays the same, and
    /// an action costs enough that each record should reach the file at once.
    pub(super) fn is_foreign(&self) -> bool {
        matches!(self, Self::Name(_) | Self::Program { .. })
    }

    /// How the environment that `self` was recorded from differs from the `present` one.
    pub(super) fn difference(&self, present: &Self) -> Option<String> {
        match (self, present) {
            (Self::Name(then), Self::Name(now))
            | (Self::Automaton(then), Self::Automaton(now))
            | (Self::Scene(then), Self::Scene(now))
                if then == now =>
            {
                None
            }
            (Self::Program { argv, files }, Self::Program { argv: now, .. }) if argv == now => {
                // Only the bytes that were there are compared, so that a log may grow.
                files.iter().find_map(|stamp| {
                    let text = argv.get(stamp.argument)?;
                    let changed = Stamp::of(stamp.argument, text, stamp.bytes).as_ref() != Some(stamp);
                    changed.then(|| format!("`{text}` has changed since it was begun"))
                })
            }
            (Self::Program { argv, .. }, _) => Some(format!("it was begun on the program `{}`", argv.join(" "))),
            (Self::Name(name), _) => Some(format!("it was begun on `{name}`")),
            (Self::Automaton(_), _) => Some("it was begun on a different automaton".to_owned()),
            (Self::Scene(_), _) => Some("it was begun on a different scene".to_owned()),
        }
    }
}
