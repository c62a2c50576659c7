//! Another program as an [`Environment`].

use std::ffi::OsString;
use std::io::{self, BufReader, PipeWriter, Write};
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::answers::{Answer, Answers};
use super::eager::EagerReader;
use super::process::Process;
use super::protocol;
use super::watchdog::{Signals, Silence, Watchdog};
use crate::automaton::{Alphabet, MachineKind, Symbol};
use crate::environment::{Environment, EnvironmentError, Observation, View};

/// Why a program could not be started, or did not name its actions.
#[derive(Clone, Debug, thiserror::Error)]
#[error("`{program}`: {cause}")]
pub struct ProgramError {
    pub program: String,
    pub cause: String,
}

/// A running program that has named its actions. Dropping it closes its input, gives it a second
/// to end, and then kills it and whatever it started.
pub struct Program {
    // Fields drop in order, and the input must close before the process is waited for.
    input: PipeWriter,
    watchdog: Watchdog,
    output: BufReader<EagerReader>,
    signals: Signals,
    alphabet: Alphabet,
    is_blind: bool,
    kind: MachineKind,
    has_shown_outputs: bool,
}

impl Program {
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

    /// Starts `argv` without a shell. The first line and each answer must come within `timeout`.
    pub fn start(argv: &[OsString], timeout: Duration, cancel: Option<&AtomicBool>) -> Result<Self, ProgramError> {
        let name = argv.first().cloned().unwrap_or_default();
        let fail = |cause: String| ProgramError { program: name.to_string_lossy().into_owned(), cause };
        let spawn = || -> io::Result<_> {
            let ((its_input, input), (output, its_output)) = (io::pipe()?, io::pipe()?);
            let alarm = Some(its_output.try_clone()?);
            let mut command = Command::new(&name);
            command.args(argv.iter().skip(1));
            Ok((input, output, Watchdog { process: Process::spawn(command, its_input, its_output)?, timeout, alarm }))
        };
        let (input, output, mut watchdog) =
            spawn().map_err(|error| fail(format!("cannot start the program: {error}")))?;
        let (mut output, signals, mut line) =
            (BufReader::new(EagerReader::new(output)), Signals::default(), Vec::new());
        let greeting = || signals.waiting(|| receive(&mut output, &signals, &mut line, protocol::parse_greeting));
        match watchdog.during(&signals, cancel, greeting) {
            Ok(alphabet) => Ok(Self {
                input,
                watchdog,
                output,
                signals,
                alphabet,
                is_blind: false,
                kind: MachineKind::Dfa,
                has_shown_outputs: false,
            }),
            #[cfg_attr(target_family = "wasm", expect(clippy::drop_non_drop, reason = "a browser has no pipes"))]
            Err(cause) => {
                drop(input);
                Err(fail(format!("before naming its actions, {cause}")))
            }
        }
    }

    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// A blind agent is not held up by views that never repeat, so then they are no fault.
    pub(crate) fn for_agent(self, is_blind: bool, kind: MachineKind) -> Self {
        Self { is_blind, kind, ..self }
    }

    /// Whether its views have varied, or it has answered as only a machine may.
    pub(crate) fn has_shown_outputs(&self) -> bool {
        self.has_shown_outputs
    }

    /// Lends the program to `work`. Setting `cancel` ends a wait for an answer, and the program with it.
    pub fn lend<T>(&mut self, cancel: Option<&AtomicBool>, work: impl FnOnce(&mut dyn Environment) -> T) -> T {
        let Self { input, watchdog, output, signals, alphabet, is_blind, kind, has_shown_outputs } = self;
        let (steps, answers) = (alphabet.names().map(protocol::step).collect(), Answers::new(*is_blind, *kind));
        let mut talk = Talk { input, output, signals, steps, line: Vec::new(), answers, has_shown_outputs };
        watchdog.during(signals, cancel, || work(&mut talk))
    }
}

/// Parses the next line that is not blank.
fn receive<T>(
    output: &mut BufReader<EagerReader>,
    signals: &Signals,
    line: &mut Vec<u8>,
    parse: fn(&[u8]) -> Result<T, String>,
) -> Result<T, String> {
    loop {
        protocol::read_line(output, line).map_err(|error| format!("the program wrote {error}"))?;
        match (protocol::content(line), signals.silence.get()) {
            ([], Some(silence)) if output.buffer().is_empty() => return Err(silence.to_string()),
            ([], _) => {}
            // The line end is the watchdog's.
            (text, Some(Silence::TimedOut(_))) if !text.starts_with(b"{") => {
                return Err(format!(
                    "the program timed out after writing {} with no line end. If that is a prompt, nobody can \
                     answer it: the program's input and output carry the protocol",
                    protocol::quote(text)
                ));
            }
            _ => return parse(line).map_err(|fault| format!("the program wrote {fault}")),
        }
    }
}

struct Talk<'a> {
    input: &'a mut PipeWriter,
    output: &'a mut BufReader<EagerReader>,
    signals: &'a Signals,
    /// The request for each action.
    steps: Vec<String>,
    line: Vec<u8>,
    answers: Answers,
    has_shown_outputs: &'a mut bool,
}

impl Talk<'_> {
    fn ask(&mut self, action: Option<Symbol>) -> Result<Observation, EnvironmentError> {
        let request = action.map_or(protocol::RESET, |action| &self.steps[action.index()]);
        let answer = self.signals.waiting(|| {
            // If the program has stopped reading, its output or its silence will say why.
            self.input.write_all(request.as_bytes()).ok();
            receive(self.output, self.signals, &mut self.line, protocol::parse_answer)
        })?;
        // A line too many would shift every later answer onto the wrong word.
        if let Some(extra) =
            self.output.buffer().trim_ascii().split(|&byte| byte == b'\n').find(|line| !line.is_empty())
        {
            return Err(format!("the program wrote {} after its answer, unasked", protocol::quote(extra)).into());
        }
        let (truncated, over) = (answer.truncated == Some(true), answer.over == Some(true));
        if answer.accepted.is_none() && !truncated {
            if !self.answers.views_are_outputs() {
                *self.has_shown_outputs |= answer.view.is_some() || action.is_none();
                return Err(format!("the program wrote {}", protocol::lacks_accepted(&self.line)).into());
            } else if answer.view.is_none() && action.is_some() && !over {
                return Err(format!("the program wrote {}", protocol::lacks_output(&self.line)).into());
            }
        }
        let answer = Answer { accepted: answer.accepted == Some(true), over, truncated, view: answer.view };
        let seen = if action.is_some() { self.answers.of_step(answer) } else { self.answers.of_reset(answer) }?;
        *self.has_shown_outputs |= self.answers.views_have_varied();
        Ok(seen)
    }
}

impl Environment for Talk<'_> {
    fn reset(&mut self) -> Result<Observation, EnvironmentError> {
        self.ask(None)
    }

    fn step(&mut self, action: Symbol) -> Result<Observation, EnvironmentError> {
        self.ask(Some(action))
    }

    fn view_name(&self, view: View) -> String {
        self.answers.view_name(view)
    }
}
