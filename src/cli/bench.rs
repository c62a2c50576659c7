//! `automaze bench`: targets × learners × seeds, on all cores.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::mpsc;

use indicatif::HumanCount;
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::run_args::RunArgs;
use super::target_args::{TARGET_HELP, TargetArgs};
use super::{Answer, Failure, console};
use crate::diagram::{self, Cost, Palette};
use crate::files::{columns, write_atomically};
use crate::learn::LearnerKind;
use crate::run::target::Target;
use crate::run::{Hooks, Options, Report, Stopped, Verdict};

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
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
        return Err("its extension must be .svg");
    }
    let has_folder = path.parent().is_some_and(|folder| folder.as_os_str().is_empty() || folder.is_dir());
    if has_folder { Ok(path) } else { Err("its folder does not exist") }
}

pub fn execute(args: Args) -> Result<Answer, Failure> {
    let seeds = args.seeds.clone().or(args.run.seed.map(|seed| seed..=seed)).unwrap_or(USUAL_SEEDS);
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

    let reports = run_all(&rows, &seeds, args.json)?;
    let summaries: Vec<Summary> = reports.chunks(per_row).map(Summary).collect();
    if !args.json {
        console::print(table(&summaries))?;
    }
    if let Some(path) = &args.out {
        let costs: Vec<Cost> = summaries.iter().map(Summary::cost).collect();
        write_atomically(path, diagram::plot(&costs, &Palette::LIGHT).as_bytes())?;
    }
    Ok((reports.len() == rows.len() * per_row && reports.iter().all(Report::succeeded)).into())
}

/// The reports in order. After an interrupt, those that were whole by then.
fn run_all(rows: &[(Target, Options)], seeds: &RangeInclusive<u64>, stream: bool) -> Result<Vec<Report>, Failure> {
    let cancel = console::interrupted();
    let jobs = rows.iter().flat_map(|row| seeds.clone().map(move |seed| (row, seed)));
    let bar = console::progress_bar(jobs.clone().count() as u64, "{bar:24} {pos} of {len} runs, {elapsed}");
    let (sender, finished) = mpsc::channel();
    let reports = std::thread::scope(|scope| {
        scope.spawn(move || {
            let wanted = jobs.enumerate().take_while(|_| !cancel.load(Ordering::Relaxed));
            wanted.par_bridge().try_for_each(|(index, ((target, options), seed))| {
                let outcome = target
                    .run(&Options { seed, ..options.clone() }, Hooks { cancel: Some(cancel), ..Hooks::default() });
                sender.send((index, outcome.map(|outcome| outcome.report))).ok()
            })
        });
        let (mut reports, mut early) = (Vec::new(), BTreeMap::new());
        for (index, report) in finished {
            bar.inc(1);
            early.extend(Some((index, report?)).filter(|(_, report)| report.stopped != Stopped::Interrupted));
            while let Some(report) = early.remove(&reports.len()) {
                if stream {
                    bar.suspend(|| console::print_json(&report))?;
                }
                reports.push(report);
            }
        }
        Ok(reports)
    });
    bar.finish_and_clear();
    reports
}

/// The runs of one learner on one target. Never empty.
struct Summary<'a>(&'a [Report]);

impl Summary<'_> {
    /// The least, the median and the most.
    fn spread(&self, of: impl Fn(&Report) -> u64) -> [u64; 3] {
        let mut values: Vec<u64> = self.0.iter().map(of).collect();
        values.sort_unstable();
        let last = values.len() - 1;
        [values[0], values[last / 2].midpoint(values[last.div_ceil(2)]), values[last]]
    }

    fn exact(&self) -> usize {
        self.0.iter().filter(|report| report.verdict == Verdict::Exact).count()
    }

    fn cost(&self) -> Cost {
        let [least, median, most] = self.spread(|report| report.actions.total());
        let (target, learner) = (self.0[0].target.clone(), self.0[0].learner.to_string());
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
