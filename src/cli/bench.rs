//! `automaze bench`: targets × learners × seeds, on all cores.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::mpsc;

use indicatif::HumanCount;
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::out_files::{check_paths, write_unfinished};
use super::run::{accepts_nothing, is_meant_unsolvable};
use super::run_args::RunArgs;
use super::target_args::{TARGET_HELP, TargetArgs};
use super::{Answer, Failure, console};
use crate::diagram::{self, Cost, Palette};
use crate::files::{columns, printable_line, write_atomically};
use crate::learn::LearnerKind;
use crate::run::target::Target;
use crate::run::{Hooks, Options, Outcome, Report, Stopped, Verdict};

const USUAL_SEEDS: RangeInclusive<u64> = 1..=5;
const MOST_SEEDS: u64 = 1_000_000;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  automaze bench key-and-door chimes --learners iid,lazy-iid --seeds 1..30 --out costs.svg
  automaze bench office --seeds 1..50 --json > first-half.jsonl")]
pub struct Args {
    #[arg(help = TARGET_HELP, required = true, value_name = "TARGET")]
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
    /// Write a plot of the costs
    #[arg(long, visible_alias = "plot", value_name = "FILE.svg", value_parser = svg_path)]
    out: Option<PathBuf>,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    target_args: TargetArgs,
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

fn svg_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let is_svg = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
    is_svg.then_some(path).ok_or("its extension must be .svg")
}

pub fn execute(args: Args) -> Result<Answer, Failure> {
    let seeds = args.seeds.clone().or(args.run.seed.map(|seed| seed..=seed)).unwrap_or(USUAL_SEEDS);
    check_paths("--out", args.out.as_slice())?;
    let mut rows = Vec::new();
    for target in args.target_args.load_all(&args.targets)? {
        let options = args.run.options(target.alphabet(), target.usual_learner())?;
        let learners = if args.learners.is_empty() { &[options.learner][..] } else { &args.learners };
        for &learner in learners {
            rows.push((target.clone(), Options { learner, ..options.clone() }));
        }
    }
    let per_row = seeds.clone().count();
    if args.run.journal.is_some() && rows.len() * per_row > 1 {
        return Err("--journal records one run, so give one target, one learner and --seed".into());
    }

    let runs = run_all(&rows, &seeds, args.json)?;
    let summaries: Vec<Summary> = runs.chunks(per_row).map(Summary).collect();
    let is_whole = runs.len() == rows.len() * per_row;
    let written = args.out.as_ref().map(|path| {
        let costs: Vec<Cost> = summaries.iter().map(Summary::cost).collect();
        let plot = diagram::plot(&costs, &Palette::LIGHT).into_bytes();
        if is_whole { write_atomically(path, &plot) } else { write_unfinished(path, &plot, !costs.is_empty()) }
    });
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
    written.transpose()?;
    let is_all_that_was_wanted = is_whole || (console::reader_has_gone() && args.out.is_none());
    Ok((is_all_that_was_wanted && !has_surprise && runs.iter().all(|run| run.report.succeeded())).into())
}

struct Run {
    report: Report,
    accepts_nothing: bool,
}

impl From<Outcome> for Run {
    fn from(outcome: Outcome) -> Self {
        Self { accepts_nothing: accepts_nothing(&outcome), report: outcome.report }
    }
}

/// The runs in order. After an interrupt, or once nobody reads them, those that were whole by then.
fn run_all(rows: &[(Target, Options)], seeds: &RangeInclusive<u64>, stream: bool) -> Result<Vec<Run>, Failure> {
    let cancel = console::interrupted();
    let jobs = rows.iter().flat_map(|row| seeds.clone().map(move |seed| (row, seed)));
    let bar = console::progress_bar(jobs.clone().count() as u64, "{bar:24} {pos} of {len} runs, {elapsed}");
    let (sender, finished) = mpsc::channel();
    let runs = std::thread::scope(|scope| {
        scope.spawn(move || {
            let wanted = jobs.enumerate().take_while(|_| !cancel.load(Ordering::Relaxed));
            wanted.par_bridge().try_for_each(|(index, ((target, options), seed))| {
                let outcome = target
                    .run(&Options { seed, ..options.clone() }, Hooks { cancel: Some(cancel), ..Hooks::default() });
                sender.send((index, outcome.map(Run::from))).ok()
            })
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
                runs.push(run);
            }
            Ok(())
        });
        cancel.fetch_or(gathered.is_err(), Ordering::Relaxed);
        gathered.map(|()| runs)
    });
    bar.finish_and_clear();
    runs
}

/// The runs of one learner on one target. Never empty.
struct Summary<'a>(&'a [Run]);

impl Summary<'_> {
    /// The least, the median and the most.
    fn spread(&self, of: impl Fn(&Report) -> u64) -> [u64; 3] {
        let mut values: Vec<u64> = self.0.iter().map(|run| of(&run.report)).collect();
        values.sort_unstable();
        let last = values.len() - 1;
        [values[0], values[last / 2].midpoint(values[last.div_ceil(2)]), values[last]]
    }

    fn exact(&self) -> usize {
        self.0.iter().filter(|run| run.report.verdict == Verdict::Exact).count()
    }

    fn cost(&self) -> Cost {
        let [least, median, most] = self.spread(|report| report.actions.total());
        let (target, learner) = (self.0[0].report.target.clone(), self.0[0].report.learner.to_string());
        Cost { target, learner, median, least, most, exact: self.exact() == self.0.len() }
    }
}

fn table(summaries: &[Summary]) -> String {
    let titles = [
        "target",
        "learner",
        "exact",
        "states",
        "actions",
        "least",
        "most",
        "exploring",
        "querying",
        "queries",
        "seconds",
    ];
    let mut lines = vec![titles.map(String::from).to_vec()];
    for summary in summaries {
        let Cost { target, learner, median, least, most, .. } = summary.cost();
        let middle = |of: fn(&Report) -> u64| summary.spread(of)[1];
        let counts = [
            middle(|report| report.states as u64),
            median,
            least,
            most,
            middle(|report| report.costs.exploring.total()),
            middle(|report| report.costs.querying.total()),
            middle(|report| report.queries),
        ];
        let mut line = vec![target, learner, format!("{}/{}", summary.exact(), summary.0.len())];
        line.extend(counts.map(|count| HumanCount(count).to_string()));
        line.push(format!("{:.3}", middle(|report| (report.seconds * 1e6) as u64) as f64 / 1e6));
        lines.push(line);
    }
    format!(
        "{}\n\nMedians over the seeds. Actions are steps plus resets, with their least and most.",
        columns(&lines, 2)
    )
}
