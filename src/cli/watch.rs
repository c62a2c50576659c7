//! `automaze watch`, and the options that it shares with `render`.
#![cfg_attr(not(feature = "gui"), allow(dead_code, reason = "the options are still listed and checked"))]

use std::path::PathBuf;

use super::curve::CurveArgs;
use super::rules::RuleOutArgs;
use super::run::has_result;
use super::run_args::RunArgs;
use super::target_args::{ProgramArgs, TARGET_HELP, TargetArgs};
use super::{Answer, Failure, console};
use crate::learn::LearnerKind;
use crate::learn::merge::Order;
use crate::run::target::Target;
use crate::run::{ExampleSource, Hooks, Options, Progress, RunError};
use crate::sample::Sample;
use crate::timeline::Job;

const FIRST_LESSON: &str = "key-and-door";
/// What has no meaning for a sample.
const NOT_FOR_SAMPLES: [&str; 22] = [
    "target",
    "program",
    "timeout",
    "reference",
    "machine",
    "hints",
    "without",
    "alphabet",
    "level",
    "start",
    "goal",
    "max_states",
    "blind",
    "examples",
    "words",
    "max_actions",
    "unaided",
    "effort",
    "extra_states",
    "journal",
    "curve",
    "rule_out",
];

#[derive(clap::Args)]
#[command(after_help = "With no TARGET the window opens on key-and-door. In the window, ? lists the keys.

Examples:
  automaze watch chimes --learner iid
  automaze watch --sample train.txt --learner rpni")]
pub struct Args {
    /// The window's size at first
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: [u32; 2],
    #[command(flatten)]
    shown: ShownArgs,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum ThemeName {
    #[default]
    Dark,
    Light,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LayoutName {
    /// Each state at its cell, with a sheet for each phase
    Map,
    /// As in a textbook
    Graph,
    /// The current state and its neighbours
    Focus,
}

/// What the picture shows, and how.
#[derive(clap::Args)]
pub struct ShownArgs {
    #[arg(help = TARGET_HELP)]
    target: Option<String>,
    /// Fold this labelled sample, in place of a TARGET
    #[arg(long, value_name = "SAMPLE", conflicts_with_all = NOT_FOR_SAMPLES)]
    sample: Option<PathBuf>,
    /// The order in which a sample's states are considered [default: canonical]
    #[arg(long, value_enum, ignore_case = true)]
    order: Option<Order>,
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    theme: ThemeName,
    /// [default: the one that suits the automaton]
    #[arg(long, value_enum, ignore_case = true)]
    layout: Option<LayoutName>,
    /// Mark where the hypothesis differs from the true automaton
    #[arg(long)]
    show_errors: bool,
    /// Tint each cell by how often it was visited
    #[arg(long)]
    heat: bool,
    /// Leave out the table, the examples and the curves
    #[arg(long)]
    no_details: bool,
    /// Leave out the hidden rule, and give the automaton its room
    #[arg(long)]
    no_rule: bool,
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    curve: CurveArgs,
    #[command(flatten)]
    rule_out: RuleOutArgs,
    #[command(flatten)]
    target_args: TargetArgs,
}

pub fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let size = super::width_and_height(text).map(<[u32; 2]>::from);
    size.filter(|size| matches!(size, [640..=8192, 360..=8192])).ok_or("expected pixels from 640x360 to 8192x8192")
}

impl ShownArgs {
    /// `fallback` stands in for a TARGET that was left out.
    pub fn job(&self, fallback: Option<&str>) -> Result<Job, Failure> {
        if let Some(path) = &self.sample {
            let learner = self.run.learner.unwrap_or(LearnerKind::BlueFringe);
            if !matches!(learner, LearnerKind::Rpni | LearnerKind::BlueFringe) {
                return Err(
                    format!("`{learner}` asks questions, and a sample cannot answer; use rpni or blue-fringe").into()
                );
            }
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            return Ok(Job::of_sample(&name, Sample::read(path)?, learner, self.order.unwrap_or_default()));
        } else if self.order.is_some() {
            return Err("--order applies only to --sample".into());
        }
        let spec = self.target.as_deref().or(fallback.filter(|_| !self.program.is_given()));
        let target = self.program.resolve(spec, &self.target_args)?;
        let options = self.run.options(target.alphabet(), target.usual_learner())?;
        if options.learner == LearnerKind::Id && options.words.is_none() && options.examples != ExampleSource::Teacher {
            return Err(RunError::NoLiveCompleteSet.into());
        }
        target.kind_to_learn(&options)?;
        self.rule_out.check()?;
        let recording = self.curve.prepare(&target, options.clone())?;
        if cfg!(feature = "gui") && (recording.curve || self.rule_out.is_given()) {
            self.run_and_write(&target, &recording)?;
        }
        Ok(Job::new(target, options))
    }

    /// The window's own run goes only as far as somebody looks, so the same run is made to its end beforehand.
    fn run_and_write(&self, target: &Target, options: &Options) -> Result<(), Failure> {
        let bar = console::progress_bar(0, "{spinner} running to the end first: {human_pos} actions");
        let mut show = |progress: Progress| bar.set_position(progress.costs.actions().total());
        let outcome = target.run(options, Hooks { progress: Some(&mut show), ..Hooks::default() });
        bar.finish_and_clear();
        let outcome = outcome?;
        self.curve.write_run(&outcome).and(self.rule_out.write(outcome.rules(), has_result(&outcome)))?;
        outcome.failure.map_or(Ok(()), |failure| Err(failure.into()))
    }

    #[cfg(feature = "gui")]
    pub fn setup(&self, job: Job) -> crate::viewer::Setup {
        use crate::viewer::automaton::{Choices, LayoutChoice};
        use crate::viewer::{Setup, Theme};

        let theme = match self.theme {
            ThemeName::Dark => Theme::Dark,
            ThemeName::Light => Theme::Light,
        };
        let layout = self.layout.map(|layout| match layout {
            LayoutName::Map => LayoutChoice::Map,
            LayoutName::Graph => LayoutChoice::Graph,
            LayoutName::Focus => LayoutChoice::Focus,
        });
        let choices = Choices { layout, ..Choices::default() };
        Setup {
            job,
            theme,
            choices,
            shows_errors: self.show_errors,
            shows_heat: self.heat,
            shows_details: !self.no_details,
            shows_rule: !self.no_rule,
        }
    }
}

#[cfg(feature = "gui")]
pub fn execute(args: Args) -> Result<Answer, Failure> {
    crate::viewer::host::open_window(args.shown.setup(args.shown.job(Some(FIRST_LESSON))?), args.size)?;
    Ok(Answer::Yes)
}

#[cfg(not(feature = "gui"))]
pub fn execute(args: Args) -> Result<Answer, Failure> {
    args.shown.job(Some(FIRST_LESSON))?;
    Err(NO_GUI.into())
}

#[cfg(not(feature = "gui"))]
pub const NO_GUI: &str =
    "this build was made without the `gui` feature, so it cannot draw; `automaze run` learns without a window";
