//! `--curve FILE`, which `run`, `watch`, `render` and `bench` share.

use std::path::Path;

use super::writing::{OutFile, Work, check_paths};
use super::{Failure, remedy, spreadsheet};
use crate::automaton::MachineKind;
use crate::diagram::{Curves, Palette, plot_curves};
use crate::files::by_extension;
use crate::run::target::{NoTruth, Target};
use crate::run::{CurvePoint, Options, Outcome, Report, Stopped};

/// The formats of a file of figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figures {
    Table,
    Plot,
}

impl Figures {
    pub fn of(path: &Path) -> Result<Self, &'static str> {
        by_extension(path, &[("csv", Self::Table), ("svg", Self::Plot)]).ok_or("its extension must be .csv or .svg")
    }
}

#[derive(Clone, Debug, clap::Args)]
pub struct CurveArgs {
    /// Write each hypothesis's actions, states and accuracy as .csv, or plot them as .svg; repeatable
    #[arg(long, value_name = "FILE", value_parser = OutFile::parser(Figures::of), help_heading = "Options of a run")]
    curve: Vec<OutFile<Figures>>,
}

impl CurveArgs {
    /// Refuses before the work what could not be written after it. Gives the options that record the curve.
    pub fn prepare(&self, target: &Target, options: Options) -> Result<Options, Failure> {
        check_paths("--curve", &self.curve)?;
        if let Some(plot) = self.curve.iter().find(|file| file.format == Figures::Plot)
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
        let work = Work::of(is_whole, || runs.iter().any(|(_, curve)| curve.len() > 1));
        work.write_all(&self.curve, |file| match file.format {
            Figures::Plot => Ok(plot(runs).into_bytes()),
            Figures::Table => table(runs, names_runs),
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
