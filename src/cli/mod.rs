//! The command line. Results go to standard output; progress and messages to standard error.

mod bench;
mod check;
mod compare;
mod console;
mod curve;
mod grade;
mod infer;
mod new;
mod out_args;
mod outcomes;
mod render;
mod rule_out;
mod run;
mod run_args;
mod sample;
mod serve;
mod shown_args;
mod spreadsheet;
mod tables;
mod target_args;
mod test;
mod watch;
mod writing;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::files::InputError;
use crate::run::RunError;
use crate::run::target::{CompareError, NoTruth};

// Bindings for other languages read their keyword arguments with these, so that each option is defined once.
#[doc(hidden)]
pub use {run_args::RunArgs, target_args::TargetArgs};

/// Watch an agent learn the automaton hidden in a grid world
#[derive(Parser)]
#[command(version, max_term_width = 100)]
#[command(after_help = "With no command, the window opens on key-and-door.\n\nExample:\n  automaze run key-and-door")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Watch the agent learn, in a window
    Watch(watch::Args),
    /// Learn a target without a window
    Run(run::Args),
    /// Draw the window's picture, or one part of it, to a file
    Render(render::Args),
    /// Validate a target, and report on its true automaton
    Check(check::Args),
    /// Check each scene's `expect`, and that the agent learns it
    Test(test::Args),
    /// Write a starting scene
    New(new::Args),
    /// Learn from a labelled sample alone
    Infer(infer::Args),
    /// Write a labelled sample of a target
    Sample(sample::Args),
    /// Say whether two targets have the same language, or the same outputs
    Compare(compare::Args),
    /// Mark a class's files against one target
    Grade(grade::Args),
    /// Measure costs over targets, learners and seeds
    Bench(bench::Args),
    /// Be the environment for another program
    Serve(serve::Args),
    /// Print a shell's completion script
    #[command(
        after_help = "Example:\n  automaze completions bash > ~/.local/share/bash-completion/completions/automaze"
    )]
    Completions { shell: clap_complete::Shell },
}

/// How a command that ran to its end answers: exit status 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Answer {
    Yes,
    No,
}

impl From<bool> for Answer {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

/// Bad input or usage: exit status 2.
type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Reads `WxH`.
fn width_and_height<N: std::str::FromStr>(text: &str) -> Option<(N, N)> {
    let (width, height) = text.split_once(['x', 'X', '×'])?;
    width.trim().parse().ok().zip(height.trim().parse().ok())
}

pub fn main() -> ExitCode {
    match execute(Cli::parse().command) {
        Ok(Answer::Yes) => ExitCode::SUCCESS,
        Ok(Answer::No) => ExitCode::from(1),
        Err(failure) => {
            let heading = if failure.is::<InputError>() { "" } else { "error: " };
            console::tell(format_args!("{heading}{failure}{}", remedy(failure.as_ref())));
            ExitCode::from(2)
        }
    }
}

/// The options that bear on a library's error, to follow its text.
#[doc(hidden)]
pub fn remedy(failure: &(dyn std::error::Error + 'static)) -> &'static str {
    if let Some(CompareError::NoTruth(cause)) = failure.downcast_ref() {
        return remedy(cause);
    }
    match (failure.downcast_ref(), failure.downcast_ref()) {
        (Some(RunError::NoLiveCompleteSet), _) => ": give one with --words, or use --examples teacher",
        (Some(RunError::NoTeacher), _) => {
            ": leave out --examples teacher, raise --max-states, or give a program a --reference"
        }
        (Some(RunError::LessonTooLarge), _) => ": leave out --examples teacher, or try --learner lazy-iid",
        (Some(RunError::OnlyDfas(_)), _) => ": use --learner lazy-iid",
        (Some(RunError::NoLanguage(_)), _) => ": leave out --machine dfa",
        (Some(RunError::BlindToOutputs(_)), _) => ": leave out --blind",
        (Some(RunError::TestWithGivenExamples), _) => ": leave out --examples teacher, or --extra-states",
        (Some(RunError::NeedsNoNoise(_)), _) => ": leave that out, or else --noisy and a scene's `slip` and `noise`",
        (Some(RunError::TestTooLarge(_)), _) => ": give a smaller --extra-states",
        (_, Some(NoTruth::TooLarge { .. })) => " (--max-states)",
        _ => "",
    }
}

fn execute(command: Option<Command>) -> Result<Answer, Failure> {
    match command {
        None => execute(Cli::parse_from(["automaze", "watch"]).command),
        Some(Command::Watch(args)) => watch::execute(args),
        Some(Command::Run(args)) => run::execute(args),
        Some(Command::Render(args)) => render::execute(args),
        Some(Command::Check(args)) => check::execute(args),
        Some(Command::Test(args)) => test::execute(args),
        Some(Command::New(args)) => new::execute(args),
        Some(Command::Infer(args)) => infer::execute(args),
        Some(Command::Sample(args)) => sample::execute(args),
        Some(Command::Compare(args)) => compare::execute(args),
        Some(Command::Grade(args)) => grade::execute(args),
        Some(Command::Bench(args)) => bench::execute(args),
        Some(Command::Serve(args)) => serve::execute(args),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "automaze", &mut script);
            console::print(String::from_utf8_lossy(&script).trim_end())?;
            Ok(Answer::Yes)
        }
    }
}
