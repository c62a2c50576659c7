//! What the picture shows, and how: the options that `watch` and `render` share.
#![cfg_attr(not(feature = "gui"), allow(dead_code, reason = "the options are still listed and checked"))]

use std::path::PathBuf;
use std::sync::mpsc;

use super::curve::CurveArgs;
use super::outcomes::has_result;
use super::rule_out::RuleOutArgs;
use super::run_args::RunArgs;
use super::target_args::{ProgramArgs, TARGET_HELP, TargetArgs};
use super::{Answer, Failure, console};
use crate::classroom::ladder;
use crate::diagram::Palette;
use crate::learn::LearnerKind;
use crate::learn::merge::Order;
use crate::run::target::Target;
use crate::run::{ExampleSource, Outcome, RunError, Stopped};
use crate::sample::Sample;
use crate::slide::automaton::{Choices, LayoutChoice};
use crate::slide::{Part, Slide};
use crate::timeline::{Job, Listener, News};

#[cfg(not(feature = "gui"))]
pub const NO_GUI: &str =
    "this build was made without the `gui` feature, so it cannot draw; `automaze run` learns without a window";

/// What has no meaning for a sample.
const NOT_FOR_SAMPLES: [&str; 26] = [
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
    "no_reset",
    "resets",
    "noisy",
    "journal",
    "curve",
    "rule_out",
    "large_table",
];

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

#[derive(clap::Args)]
pub struct ShownArgs {
    #[arg(help = TARGET_HELP)]
    pub target: Option<String>,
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
    /// Give the table of `iid` or `id` half of the window
    #[arg(long)]
    large_table: bool,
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
    pub target_args: TargetArgs,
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
        match spec.and_then(ladder::find).filter(|_| !self.program.is_given()) {
            Some(rung) => self.job_on(ladder::target(rung)),
            None => self.job_on(self.program.resolve(spec, &self.target_args)?),
        }
    }

    pub fn job_on(&self, target: Target) -> Result<Job, Failure> {
        let options = self.run.options_for(&target)?;
        if options.learner == LearnerKind::Id && options.words.is_none() && options.examples != ExampleSource::Teacher {
            return Err(RunError::NoLiveCompleteSet.into());
        }
        target.kind_to_learn(&options)?;
        self.rule_out.check()?;
        let options = self.curve.prepare(&target, options)?;
        let job = Job::new(target, options);
        if self.large_table && !job.has_table() {
            return Err(format!("--large-table: `{}` keeps no table; add --learner iid", job.options.learner).into());
        }
        Ok(job)
    }

    /// Has `show` show the run, and meanwhile reports on it and writes its files as `run` would.
    pub fn reporting(&self, job: Job, show: impl FnOnce(Job) -> Result<(), Failure>) -> Result<Answer, Failure> {
        let ((sender, news), needs_end) = (mpsc::channel(), job.options.curve || self.rule_out.is_given());
        let report = |news| match news {
            News::Test(test) => {
                console::tell(test);
                Ok(())
            }
            News::Ended(outcome) => self.report(&outcome, needs_end),
        };
        std::thread::scope(|scope| {
            let reporter = scope.spawn(|| news.into_iter().try_for_each(report));
            let shown = show(Job { listener: Some(Listener { sender, needs_end }), ..job });
            shown.and(reporter.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))).map(|()| Answer::Yes)
        })
    }

    fn report(&self, outcome: &Outcome, has_files: bool) -> Result<(), Failure> {
        if let Some(assurance) =
            outcome.report.assurance.as_ref().filter(|_| outcome.report.stopped != Stopped::Interrupted)
        {
            console::tell(assurance);
        }
        self.curve.write_run(outcome).and(self.rule_out.write(outcome.rules(), has_result(outcome)))?;
        outcome.failure.as_deref().filter(|_| has_files).map_or(Ok(()), |failure| Err(failure.into()))
    }

    fn choices(&self) -> Choices {
        let layout = self.layout.map(|layout| match layout {
            LayoutName::Map => LayoutChoice::Map,
            LayoutName::Graph => LayoutChoice::Graph,
            LayoutName::Focus => LayoutChoice::Focus,
        });
        Choices { layout, ..Choices::default() }
    }

    pub fn slide(&self, part: Part) -> Slide {
        let palette = match self.theme {
            ThemeName::Dark => &Palette::DARK,
            ThemeName::Light => &Palette::LIGHT,
        };
        Slide {
            palette,
            choices: self.choices(),
            shows_errors: self.show_errors,
            shows_heat: self.heat,
            ..Slide::new(part)
        }
    }

    #[cfg(feature = "gui")]
    pub fn setup(&self, job: Job) -> crate::viewer::Setup {
        use crate::viewer::{Setup, Theme};

        let theme = match self.theme {
            ThemeName::Dark => Theme::Dark,
            ThemeName::Light => Theme::Light,
        };
        Setup {
            theme,
            choices: self.choices(),
            shows_errors: self.show_errors,
            shows_heat: self.heat,
            shows_details: !self.no_details,
            shows_rule: !self.no_rule,
            is_table_large: self.large_table,
            ..Setup::new(job)
        }
    }
}
