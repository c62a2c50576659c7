//! `--curve FILE`, which `run`, `watch`, `render` and `bench` share.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::out_files::{check_paths, write_unfinished};
use super::{Failure, remedy, spreadsheet};
use crate::automaton::MachineKind;
use crate::diagram::{Curves, Palette, plot_curves};
use crate::files::write_atomically;
use crate::run::target::{NoTruth, Target};
use crate::run::{CurvePoint, Options, Outcome, Report, Stopped};

/// A file of figures: a table, or a plot.
#[derive(Clone, Debug)]
pub struct Figures {
    pub path: PathBuf,
    pub is_plot: bool,
}

impl Figures {
    pub fn parser() -> impl TypedValueParser<Value = Self> {
        PathBufValueParser::new().try_map(|path| {
            let is = |wanted| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted));
            let is_plot = is("svg");
            if is_plot || is("csv") { Ok(Self { path, is_plot }) } else { Err("its extension must be .csv or .svg") }
        })
    }

    /// Writes every file that it can. Work that is not whole does not replace an earlier file.
    pub fn write_all(
        files: &[Self],
        is_whole: bool,
        is_worth_keeping: bool,
        bytes: impl Fn(&Self) -> Result<Vec<u8>, Failure>,
    ) -> Result<(), Failure> {
        let write = |file: &Self| -> Result<(), Failure> {
            let (path, bytes) = (&file.path, &bytes(file)?);
            Ok(if is_whole { write_atomically(path, bytes) } else { write_unfinished(path, bytes, is_worth_keeping) }?)
        };
        files.iter().map(write).fold(Ok(()), Result::and)
    }
}

impl AsRef<std::path::Path> for Figures {
    fn as_ref(&self) -> &std::path::Path {
        &self.path
    }
}

#[derive(Clone, Debug, clap::Args)]
pub struct CurveArgs {
    /// Write each hypothesis's actions, states and accuracy as .csv, or plot them as .svg; repeatable
    #[arg(long, value_name = "FILE", value_parser = Figures::parser(), help_heading = "Options of a run")]
    curve: Vec<Figures>,
}

impl CurveArgs {
    /// Refuses before the work what could not be written after it. Gives the options that record the curve.
    pub fn prepare(&self, target: &Target, options: Options) -> Result<Options, Failure> {
        check_paths("--curve", &self.curve)?;
        if let Some(plot) = self.curve.iter().find(|file| file.is_plot)
            && let Some(cause) = match target.kind_to_learn(&options)? {
                MachineKind::Dfa => target.truth().err(),
                kind => target.machine_shown(kind, options.blind).err(),
            }
        {
            let (path, remedy) =
                (plot.path.display(), if cause == NoTruth::Program { " (--reference)" } else { remedy(&cause) });
            return Err(format!("--curve {path}: there is no accuracy to plot: {cause}{remedy}").into());
        }
        Ok(Options { curve: !self.curve.is_empty(), ..options })
    }

    pub fn write_run(&self, outcome: &Outcome) -> Result<(), Failure> {
        let is_whole = outcome.failure.is_none() && outcome.report.stopped != Stopped::Interrupted;
        self.write(&[(&outcome.report, &outcome.curve)], false, is_whole)
    }

    /// With `names_runs`, each row also says which run it is from.
    pub fn write(&self, runs: &[(&Report, &[CurvePoint])], names_runs: bool, is_whole: bool) -> Result<(), Failure> {
        let is_worth_keeping = runs.iter().any(|(_, curve)| curve.len() > 1);
        Figures::write_all(&self.curve, is_whole, is_worth_keeping, |file| {
            if file.is_plot { Ok(plot(runs).into_bytes()) } else { table(runs, names_runs) }
        })
    }
}

fn table(runs: &[(&Report, &[CurvePoint])], names_runs: bool) -> Result<Vec<u8>, Failure> {
    const HEADER: [&str; 6] = ["actions", "states", "accuracy", "target", "learner", "seed"];
    let width = if names_runs { HEADER.len() } else { 3 };
    let points = runs.iter().flat_map(|&(report, curve)| curve.iter().map(move |point| (report, point)));
    let rows = points.map(|(report, point)| {
        let row = [
            point.actions.to_string(),
            point.states.to_string(),
            point.accuracy.map(|accuracy| format!("{accuracy:.4}")).unwrap_or_default(),
            spreadsheet::text(&report.target),
            report.learner.to_string(),
            report.seed.to_string(),
        ];
        row.into_iter().take(width)
    });
    spreadsheet::csv(&HEADER[..width], rows)
}

fn plot(runs: &[(&Report, &[CurvePoint])]) -> String {
    let scored = |&(_, curve): &(&Report, &[CurvePoint])| {
        curve.iter().filter_map(|point| Some((point.actions, point.accuracy?))).collect()
    };
    let alike = runs.chunk_by(|(one, _), (next, _)| (&one.target, one.learner) == (&next.target, next.learner));
    let curves = alike.map(|runs| Curves {
        target: runs[0].0.target.clone(),
        learner: runs[0].0.learner.to_string(),
        runs: runs.iter().map(scored).collect(),
    });
    plot_curves(&curves.collect::<Vec<_>>(), &Palette::LIGHT)
}
