//! `automaze bench`: targets × learners × seeds, on all cores.

mod summary;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::mpsc;

use indicatif::HumanCount;
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::curve::{CurveArgs, Figures};
use super::outcomes::{accepts_nothing, has_result, is_meant_unsolvable};
use super::rule_out::RuleOutArgs;
use super::run_args::RunArgs;
use super::target_args::{ProgramArgs, TARGET_HELP, TargetArgs};
use super::writing::{OutFile, Work, check_paths};
use super::{Answer, Failure, console};
use crate::diagram::{self, Palette};
use crate::files::printable_line;
use crate::learn::LearnerKind;
use crate::run::target::Target;
use crate::run::{CurvePoint, Hooks, Options, Outcome, Progress, Report, Stopped};
use summary::{Summary, csv, table};

const USUAL_SEEDS: RangeInclusive<u64> = 1..=5;
const MOST_SEEDS: u64 = 1_000_000;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  automaze bench key-and-door chimes --learners iid,lazy-iid --seeds 1..30 --out costs.svg
  automaze bench chimes --learners lazy-iid,lstar,kv --csv runs.csv --curve curves.csv --curve curves.svg
  automaze bench office --seeds 1..50 --json > first-half.jsonl
  automaze bench --reference server.dot --learners lazy-iid,lstar -- python3 my_server.py")]
pub struct Args {
    #[arg(help = TARGET_HELP, value_name = "TARGET")]
    targets: Vec<String>,
    /// The learners to compare [default: each target's own]
    #[arg(long, value_delimiter = ',', value_name = "A,B", conflicts_with = "learner", ignore_case = true)]
    learners: Vec<LearnerKind>,
    /// The first and the last seed, both included [default: 1..5]
    #[arg(long, value_name = "A..B", value_parser = seed_range, conflicts_with = "seed")]
    seeds: Option<RangeInclusive<u64>>,
    /// Print one `run` report a line, in order, as they finish
    #[arg(long)]
    json: bool,
    /// Write a plot of the costs as .svg, or a row for each run as .csv; repeatable
    #[arg(long, visible_alias = "plot", value_name = "FILE", value_parser = OutFile::parser(Figures::of))]
    out: Vec<OutFile<Figures>>,
    /// Write a row for each run as CSV, whatever the file's extension
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    curve: CurveArgs,
    #[command(flatten)]
    rule_out: RuleOutArgs,
    #[command(flatten)]
    target_args: TargetArgs,
    #[command(flatten)]
    program: ProgramArgs,
}

fn seed_range(text: &str) -> Result<RangeInclusive<u64>, String> {
    let parse = |(first, last): (&str, &str)| {
        Some(first.trim().parse().ok()?..=last.trim_start_matches('=').trim().parse().ok()?)
    };
    match text.split_once("..").and_then(parse) {
        Some(seeds) if seeds.is_empty() => Err("the last seed is before the first".to_owned()),
        Some(seeds) if seeds.end() - seeds.start() >= MOST_SEEDS => {
            Err(format!("the limit is {} seeds", HumanCount(MOST_SEEDS)))
        }
        Some(seeds) => Ok(seeds),
        None => Err("expected the first and the last seed, as in 1..30".to_owned()),
    }
}

pub fn execute(args: Args) -> Result<Answer, Failure> {
    let seeds = args.seeds.clone().or(args.run.seed.map(|seed| seed..=seed)).unwrap_or(USUAL_SEEDS);
    check_paths("--out", &args.out)?;
    check_paths("--csv", args.csv.as_slice())?;
    args.rule_out.check()?;
    let files: Vec<_> =
        args.out.iter().cloned().chain(args.csv.clone().map(|path| OutFile { path, format: Figures::Table })).collect();
    let mut rows = Vec::new();
    for target in args.program.resolve_all(&args.targets, &args.target_args)? {
        let options = args.curve.prepare(&target, args.run.options_for(&target)?)?;
        let learners = if args.learners.is_empty() { &[options.learner][..] } else { &args.learners };
        for &learner in learners {
            rows.push((target.clone(), Options { learner, ..options.clone() }));
        }
    }
    let per_row = seeds.clone().count();
    if args.run.journal.is_some() && rows.len() * per_row > 1 {
        return Err("--journal records one run, so give one target, one learner and --seed".into());
    } else if args.rule_out.is_given() && rows.len() * per_row > 1 {
        return Err("--rule-out holds one run's rules, so give one target, one learner and --seed; \
                    --json has the rules of every run"
            .into());
    }

    let (runs, ending) = run_all(&rows, &seeds, args.json);
    if runs.is_empty() && ending.is_err() {
        return ending.map(|()| Answer::No);
    }
    let summaries: Vec<Summary> = runs.chunks(per_row).map(Summary).collect();
    let is_whole = runs.len() == rows.len() * per_row && runs.iter().all(|run| run.failure.is_none());
    let written = Work::of(is_whole, || !runs.is_empty()).write_all(&files, |file| match file.format {
        Figures::Plot => {
            let costs: Vec<_> = summaries.iter().map(Summary::cost).collect();
            Ok(diagram::plot(&costs, &Palette::LIGHT).into_bytes())
        }
        Figures::Table => csv(&runs),
    });
    let curves: Vec<_> = runs.iter().map(|run| (&run.report, run.curve.as_slice())).collect();
    let written = written.and(args.curve.write(&curves, true, is_whole));
    let written =
        written.and(runs.first().map_or(Ok(()), |run| args.rule_out.write(&run.report.rules, run.has_result)));
    if !args.json {
        console::print(table(&summaries))?;
    }
    let mut has_surprise = false;
    for (summary, (target, _)) in summaries.iter().zip(&rows) {
        let empty = summary.0.iter().filter(|run| run.accepts_nothing).count();
        if empty > 0 {
            has_surprise |= !is_meant_unsolvable(target);
            let (name, runs, learner) = (printable_line(target.name()), summary.0.len(), summary.0[0].report.learner);
            let note = format!("{name}: nothing is accepted by what {learner} learned, in {empty} of {runs} runs");
            if args.json { console::tell(note) } else { console::print(note)? }
        }
    }
    written.and(ending)?;
    let wants_files = !files.is_empty() || rows.iter().any(|(_, options)| options.curve);
    let is_all_that_was_wanted = is_whole || (console::reader_has_gone() && !wants_files);
    Ok((is_all_that_was_wanted && !has_surprise && runs.iter().all(|run| run.report.succeeded())).into())
}

struct Run {
    report: Report,
    accepts_nothing: bool,
    has_result: bool,
    curve: Vec<CurvePoint>,
    failure: Option<String>,
}

impl From<Outcome> for Run {
    fn from(outcome: Outcome) -> Self {
        Self {
            accepts_nothing: accepts_nothing(&outcome),
            has_result: has_result(&outcome),
            report: outcome.report,
            curve: outcome.curve,
            failure: outcome.failure,
        }
    }
}

/// The runs in order. After an interrupt or a failure, or once nobody reads them, those that were whole by then.
fn run_all(rows: &[(Target, Options)], seeds: &RangeInclusive<u64>, stream: bool) -> (Vec<Run>, Result<(), Failure>) {
    let cancel = console::interrupted();
    let jobs = rows.iter().flat_map(|row| seeds.clone().map(move |seed| (row, seed)));
    let bar = console::progress_bar(jobs.clone().count() as u64, "{bar:24} {pos} of {len} runs, {elapsed}");
    let (sender, finished) = mpsc::channel();
    let runs = std::thread::scope(|scope| {
        let bar = &bar;
        scope.spawn(move || {
            let mut wanted = jobs.enumerate().take_while(|_| !cancel.load(Ordering::Relaxed));
            let run = |(index, ((target, options), seed)): (usize, (&(Target, Options), u64))| {
                let mut announce = |Progress { test, .. }| {
                    if let Some(test) = test {
                        let name = printable_line(target.name());
                        bar.suspend(|| console::tell(format_args!("{name}, seed {seed}: {test}")));
                    }
                };
                let hooks = Hooks { cancel: Some(cancel), progress: Some(&mut announce), events: None };
                let outcome = target.run(&Options { seed, ..options.clone() }, hooks);
                sender.send((index, outcome.map(Run::from))).ok()
            };
            // Two copies of a program may share a port, a file or a device.
            if rows.iter().any(|(target, _)| target.is_program()) {
                wanted.try_for_each(run)
            } else {
                wanted.par_bridge().try_for_each(run)
            }
        });
        let (mut runs, mut early) = (Vec::new(), BTreeMap::new());
        let gathered = finished.into_iter().try_for_each(|(index, run)| -> Result<(), Failure> {
            bar.inc(1);
            early.extend(Some((index, run?)).filter(|(_, run)| run.report.stopped != Stopped::Interrupted));
            while let Some(run) = early.remove(&runs.len()) {
                if stream {
                    bar.suspend(|| console::print_json(&run.report))?;
                    cancel.fetch_or(console::reader_has_gone(), Ordering::Relaxed);
                }
                let Report { learner, seed, stopped, .. } = run.report;
                let trouble = run.failure.as_ref().map(|failure| format!("{learner}, seed {seed}: {failure}"));
                runs.push(run);
                match trouble {
                    Some(failure) if stopped == Stopped::Failed => return Err(failure.into()),
                    Some(disagreement) => bar.suspend(|| console::tell(disagreement)),
                    None => {}
                }
            }
            Ok(())
        });
        cancel.fetch_or(gathered.is_err(), Ordering::Relaxed);
        (runs, gathered)
    });
    bar.finish_and_clear();
    runs
}
