//! `automaze watch`.

use std::path::PathBuf;

use super::shown_args::{ShownArgs, size};
use super::{Answer, Failure};
use crate::classroom::{Attempt, Puzzle, Store, hand_in, ladder};
use crate::run::target::Target;
use crate::world::built_in::FIRST_LESSON;

/// What has no meaning for a puzzle, or would give it away.
const NOT_FOR_GUESSING: [&str; 10] =
    ["sample", "order", "program", "timeout", "reference", "machine", "journal", "curve", "rule_out", "show_errors"];

#[derive(clap::Args)]
#[command(after_help = "With no TARGET the window opens on key-and-door. In the window, ? lists the keys.

Examples:
  automaze watch chimes --learner iid
  automaze watch --guess
  automaze watch --sample train.txt --learner rpni")]
pub struct Args {
    /// The window's size at first
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: [u32; 2],
    /// Be the learner: walk the world, and guess its rule. With no TARGET, the next of ladder-1 to ladder-10
    #[arg(long, conflicts_with_all = NOT_FOR_GUESSING)]
    guess: bool,
    /// Go on with this handed-in .guess file
    #[arg(long, value_name = "FILE", requires = "guess")]
    open: Option<PathBuf>,
    #[command(flatten)]
    shown: ShownArgs,
}

impl Args {
    /// The puzzle, and the work that is to be opened. With neither a TARGET nor a file, it is `next_rung`.
    fn puzzle(&self, next_rung: impl FnOnce() -> usize) -> Result<(Puzzle, Option<Attempt>), Failure> {
        let file = self.open.as_deref().map(Store::read).transpose()?;
        let target = match (self.shown.target.as_deref(), &file) {
            (Some(spec), _) if let Some(rung) = ladder::find(spec) => ladder::target(rung),
            (Some(spec), _) if hand_in::is_named(spec.as_ref()) => {
                return Err(format!("{spec} is handed-in work, and no TARGET: give it to --open").into());
            }
            // Its warnings are not printed, since they quote it.
            (Some(spec), _) => Target::load(spec, &self.shown.target_args.options())?,
            (None, Some(file)) => {
                let rung = hand_in::rung(file)?;
                ladder::target(
                    rung.ok_or_else(|| format!("{} is not from the ladder, so give its TARGET too", file.name))?,
                )
            }
            (None, None) => ladder::target(next_rung()),
        };
        let puzzle = Puzzle::new(target)?;
        let work = file.map(|file| hand_in::read(&file, &puzzle)).transpose()?;
        Ok((puzzle, work))
    }
}

#[cfg(feature = "gui")]
pub fn execute(args: Args) -> Result<Answer, Failure> {
    let mut tab = crate::viewer::guess::GuessTab::for_user();
    let open = |job, tab| Ok(crate::viewer::host::open_window(args.shown.setup(job), tab, args.size)?);
    if !args.guess {
        return args.shown.reporting(args.shown.job(Some(FIRST_LESSON))?, |job| open(job, tab));
    }
    // Nothing is reported, since a report tells of the true automaton.
    let (puzzle, work) = args.puzzle(|| tab.next_rung())?;
    let job = args.shown.job_on(puzzle.target().clone())?;
    tab.begin(puzzle, work);
    open(job, tab).map(|()| Answer::Yes)
}

#[cfg(not(feature = "gui"))]
pub fn execute(args: Args) -> Result<Answer, Failure> {
    match args.guess {
        true => args.shown.job_on(args.puzzle(|| 0)?.0.target().clone())?,
        false => args.shown.job(Some(FIRST_LESSON))?,
    };
    Err(super::shown_args::NO_GUI.into())
}
