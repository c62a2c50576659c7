//! The options that go with a TARGET, and the program that can stand in its place.

use std::ffi::OsString;
use std::time::Duration;

use super::{Failure, console};
use crate::automaton::Alphabet;
use crate::external::Program;
use crate::formats::letter_ranges;
use crate::run::target::{Target, TargetOptions};
use crate::world::Cell;

/// The help of a TARGET argument.
pub const TARGET_HELP: &str = "A built-in scene's name, regex:PATTERN, random:STATES,SYMBOLS,SEED, or a file: \
    a scene (.ron), an automaton (.dot, .jff, .json), a Moore or Mealy machine (.dot, .json), Sokoban levels (.xsb, .sok, .txt) or a MovingAI .map";

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Options of a target")]
pub struct TargetArgs {
    /// The letters of a regex: target, such as abc or a-z0-9 [default: those that it names or a class brings]
    #[arg(long, value_name = "LETTERS", value_parser = letters, allow_hyphen_values = true)]
    alphabet: Option<Alphabet>,
    /// The level of a Sokoban file, from 1 [default: 1]
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// Where the agent starts on a MovingAI map: column and row, from 0 at the top left
    #[arg(long, value_name = "X,Y", value_parser = cell)]
    start: Option<Cell>,
    /// The goal on a MovingAI map
    #[arg(long, value_name = "X,Y", value_parser = cell)]
    goal: Option<Cell>,
    /// The most states that the true automaton may have before it is minimised
    #[arg(long, value_name = "N", default_value_t = TargetOptions::DEFAULT_MAX_STATES)]
    max_states: usize,
}

/// `abc`, `a,b,c`, `a b c` or `a-c`. A comma or a space that comes first or last is a letter.
fn letters(text: &str) -> Result<Alphabet, Failure> {
    const SEPARATORS: [char; 2] = [',', ' '];
    if !text.trim_matches(SEPARATORS).contains(SEPARATORS) {
        return Ok(Alphabet::from_letters(letter_ranges::expand(text))?);
    }
    let items = text.split(SEPARATORS).filter(|item| !item.is_empty());
    let listed: Option<Vec<Vec<char>>> =
        items.map(|item| item.parse().ok().map(|letter| vec![letter]).or_else(|| letter_ranges::parse(item))).collect();
    Ok(Alphabet::from_letters(
        listed.ok_or("each symbol of a pattern is one letter, as in abc, a,b,c or a-c")?.concat(),
    )?)
}

fn cell(text: &str) -> Result<Cell, &'static str> {
    let parse = |(x, y): (&str, &str)| Some(Cell { x: x.trim().parse().ok()?, y: y.trim().parse().ok()? });
    text.split_once(',').and_then(parse).ok_or("expected a column and a row of the map, as in 3,0")
}

impl TargetArgs {
    pub fn options(&self) -> TargetOptions {
        let Self { alphabet, level, start, goal, max_states } = self.clone();
        TargetOptions { alphabet, level, start, goal, max_states }
    }

    pub fn load(&self, spec: &str) -> Result<Target, Failure> {
        Ok(Target::load(spec, &self.options()).inspect(warn)?)
    }

    /// Each option goes to the targets that it applies to.
    pub fn load_all(&self, specs: &[impl AsRef<str>]) -> Result<Vec<Target>, Failure> {
        Ok(Target::load_all(specs, &self.options()).inspect(|targets| targets.iter().for_each(warn))?)
    }

    /// Two targets to compare, of which a pattern ranges over the other's symbols too.
    pub fn load_pair(&self, specs: [&str; 2]) -> Result<[Target; 2], Failure> {
        Ok(Target::load_pair(specs, &self.options()).inspect(|targets| targets.iter().for_each(warn))?)
    }
}

fn warn(target: &Target) {
    target.warnings().iter().for_each(console::tell);
}

#[derive(Clone, clap::Args)]
pub struct ProgramArgs {
    /// A program to learn in place of a TARGET, and its arguments. It speaks JSON lines, as `serve` does
    #[arg(last = true, value_name = "PROGRAM", help_heading = "Arguments")]
    program: Vec<OsString>,
    /// How long the program may take over one answer [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Options of a target")]
    timeout: Option<Duration>,
    /// A TARGET that the program should behave as. It is the referee, and the agent never sees it
    #[arg(long, value_name = "TARGET", help_heading = "Options of a target")]
    reference: Option<String>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0")
}

impl ProgramArgs {
    pub fn is_given(&self) -> bool {
        !self.program.is_empty()
    }

    /// [`resolve`](Self::resolve), for a command that takes any number of targets.
    pub fn resolve_all(&self, specs: &[String], target: &TargetArgs) -> Result<Vec<Target>, Failure> {
        if specs.is_empty() || self.is_given() || self.timeout.is_some() || self.reference.is_some() {
            return Ok(vec![self.resolve(specs.first().map(String::as_str), target)?]);
        }
        target.load_all(specs)
    }

    /// The target of "TARGET or -- PROGRAM". A program is started here.
    pub fn resolve(&self, spec: Option<&str>, target: &TargetArgs) -> Result<Target, Failure> {
        match (spec, self.is_given()) {
            (Some(_), true) => Err("give a TARGET or a program after `--`, not both".into()),
            (None, false) => Err("give a TARGET, such as key-and-door, or a program after `--`".into()),
            (Some(_), false) if self.timeout.is_some() => Err("--timeout applies only to a program after `--`".into()),
            (Some(_), false) if self.reference.is_some() => {
                Err("--reference applies only to a program after `--`; any other target is its own referee".into())
            }
            (Some(spec), false) => target.load(spec),
            (None, true) => {
                let start = || Target::program(&self.program, self.timeout.unwrap_or(Program::DEFAULT_TIMEOUT));
                if let Some(reference) = &self.reference {
                    return Ok(start()?.with_reference(reference, &target.options()).inspect(warn)?);
                }
                target.options().check_for_program()?;
                Ok(start()?)
            }
        }
    }
}
