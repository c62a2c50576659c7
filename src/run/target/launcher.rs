//! A program as a target: a process for each run, and maybe a reference.

use std::ffi::OsString;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::Target;
use crate::automaton::Alphabet;
use crate::external::{Program, ProgramError};

pub(super) struct Launcher {
    pub argv: Vec<OsString>,
    timeout: Duration,
    pub alphabet: Alphabet,
    first: Mutex<Option<Program>>,
    pub reference: Option<Target>,
    pub has_shown_outputs: AtomicBool,
}

impl Launcher {
    /// Starts the program, to hear its actions.
    pub fn new(argv: Vec<OsString>, timeout: Duration) -> Result<Self, ProgramError> {
        let first = Program::start(&argv, timeout, None)?;
        let (alphabet, first) = (first.alphabet().clone(), Mutex::new(Some(first)));
        Ok(Self { argv, timeout, alphabet, first, reference: None, has_shown_outputs: AtomicBool::new(false) })
    }

    /// Takes over the process that is waiting, if one is.
    pub fn with_reference(&self, reference: Target) -> Self {
        Self {
            argv: self.argv.clone(),
            timeout: self.timeout,
            alphabet: self.alphabet.clone(),
            first: Mutex::new(self.take_first()),
            reference: Some(reference),
            has_shown_outputs: AtomicBool::new(false),
        }
    }

    fn take_first(&self) -> Option<Program> {
        self.first.lock().ok()?.take()
    }

    pub fn launch(&self, cancel: Option<&AtomicBool>) -> Result<Program, ProgramError> {
        let program = self.take_first().map_or_else(|| Program::start(&self.argv, self.timeout, cancel), Ok)?;
        if *program.alphabet() == self.alphabet {
            return Ok(program);
        }
        let cause = format!("its actions were {} and are now {}", self.alphabet, program.alphabet());
        Err(ProgramError { program: self.argv[0].to_string_lossy().into_owned(), cause })
    }
}
