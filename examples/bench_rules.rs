//! Learns generated worlds of each kind of hidden rule, or writes them for another program to run.
//!
//!     cargo run --release --no-default-features --example bench_rules -- tuning|held-out [WORLDS_A_KIND]
//!     cargo run --release --no-default-features --example bench_rules -- write FOLDER [WORLDS_A_KIND]

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

use automaze::files::write_atomically;
use automaze::run::target::Target;
use automaze::run::{Hooks, Options, Report, Verdict};
use automaze::world::World;
use automaze::world::generate::{RuleKind, rule_world};

const HALVES: [(&str, &[RuleKind]); 2] = [("tuning", &RuleKind::TUNING), ("held-out", &RuleKind::HELD_OUT)];
const USAGE: &str = "usage: bench_rules tuning|held-out [WORLDS_A_KIND], or bench_rules write FOLDER [WORLDS_A_KIND]";
const MAX_ACTIONS: u64 = 20_000_000;

fn learn(kind: RuleKind, seed: u64) -> Result<Report, Box<dyn Error>> {
    let source = rule_world(kind, seed);
    let target = Target::from_world(&source.name, World::parse(&source)?);
    Ok(target.run(&Options { max_actions: MAX_ACTIONS, ..Options::default() }, Hooks::default())?.report)
}

/// Prints a line a kind, and returns whether every run was exact. Runs take turns, so their seconds are CPU time.
fn measure(kinds: &[RuleKind], worlds: u64) -> Result<bool, Box<dyn Error>> {
    println!(
        "{:<14} {:>9} {:>9} {:>5} {:>9} {:>8} {:>6}",
        "kind", "median", "worst", "seed", "median s", "worst s", "exact"
    );
    let (mut log_sum, mut all_exact) = (0.0, true);
    for &kind in kinds {
        let mut runs =
            (1..=worlds).map(|seed| Ok((learn(kind, seed)?, seed))).collect::<Result<Vec<_>, Box<dyn Error>>>()?;
        runs.sort_by_key(|(report, _)| report.actions.total());
        let mut seconds: Vec<f64> = runs.iter().map(|(report, _)| report.seconds).collect();
        seconds.sort_by(f64::total_cmp);
        let exact = runs.iter().filter(|(report, _)| report.verdict == Verdict::Exact).count();
        let (middle, last) = (runs.len() / 2, runs.len() - 1);
        println!(
            "{:<14} {:>9} {:>9} {:>5} {:>9.2} {:>8.2} {:>6}",
            kind.to_string(),
            runs[middle].0.actions.total(),
            runs[last].0.actions.total(),
            runs[last].1,
            seconds[middle],
            seconds[last],
            format!("{exact}/{worlds}"),
        );
        log_sum += runs.iter().map(|(report, _)| (report.actions.total() as f64).ln()).sum::<f64>();
        all_exact &= exact == runs.len();
    }
    println!("geometric mean: {:.0} actions", (log_sum / (kinds.len() as f64 * worlds as f64)).exp());
    Ok(all_exact)
}

fn write(folder: &Path, worlds: u64) -> Result<(), Box<dyn Error>> {
    std::fs::create_dir_all(folder)?;
    for (half, kinds) in HALVES {
        for source in kinds.iter().flat_map(|&kind| (1..=worlds).map(move |seed| rule_world(kind, seed))) {
            write_atomically(&folder.join(format!("{half}-{}.ron", source.name)), source.text.as_bytes())?;
        }
    }
    Ok(())
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let worlds = |rest: &[String]| match rest {
        [] => Ok(3),
        [count] => count.parse().ok().filter(|&count: &u64| count > 0).ok_or(USAGE),
        _ => Err(USAGE),
    };
    match arguments.as_slice() {
        [command, folder, rest @ ..] if command == "write" => {
            write(Path::new(folder), worlds(rest)?).map(|()| ExitCode::SUCCESS)
        }
        [name, rest @ ..] => {
            let (_, kinds) = HALVES.iter().find(|(half, _)| half == name).ok_or(USAGE)?;
            Ok(if measure(kinds, worlds(rest)?)? { ExitCode::SUCCESS } else { ExitCode::FAILURE })
        }
        [] => Err(USAGE.into()),
    }
}
