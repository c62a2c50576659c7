//! `automaze test`.

use std::path::PathBuf;

use serde::Serialize;

use super::writing::check_paths;
use super::{Answer, Failure, console};
use crate::author::testing::{SceneResult, Settings, Status, find_scenes, is_scene, junit, test_all};
use crate::files::{printable_line, write_atomically};
use crate::learn::LearnerKind;

#[derive(clap::Args)]
#[command(after_help = "The exit status is 1 if a test fails, and 2 if a scene is faulty.

Example:
  automaze test scenes garden.ron --seeds 10 --junit results.xml")]
pub struct Args {
    /// Scene files, folders of them, or built-in names [default: scenes/, or else the built-in scenes]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Learn each scene with the seeds 1 to N. With 0, check `expect` alone
    #[arg(long, value_name = "N", default_value_t = Settings::default().seeds)]
    seeds: u64,
    /// [default: each scene's own]
    #[arg(long, ignore_case = true)]
    learner: Option<LearnerKind>,
    /// The most states that a true automaton may have before it is minimised
    #[arg(long, value_name = "N", default_value_t = Settings::default().max_states)]
    max_states: usize,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

#[derive(Serialize)]
struct Summary<'a> {
    passed: usize,
    failed: usize,
    errors: usize,
    scenes: &'a [SceneResult],
}

pub fn execute(args: Args) -> Result<Answer, Failure> {
    let scenes = find_scenes(&args.paths)?;
    if let Some(path) = &args.junit {
        let is_input =
            |scene: &String| std::fs::canonicalize(scene).is_ok_and(|it| path.canonicalize().ok() == Some(it));
        if is_scene(path) || scenes.iter().any(is_input) {
            return Err(format!("--junit {}: that names a scene, not a file for the results", path.display()).into());
        }
        check_paths("--junit", &[path])?;
    }
    let settings = Settings { seeds: args.seeds, learner: args.learner, max_states: args.max_states };
    let bar = console::progress_bar(scenes.len() as u64, "{bar:30} {pos}/{len} scenes");
    bar.tick();
    let results = test_all(&scenes, &settings, |_| bar.inc(1));
    bar.finish_and_clear();

    let count = |status| results.iter().filter(|result| result.status == status).count();
    let summary = Summary {
        passed: count(Status::Passed),
        failed: count(Status::Failed),
        errors: count(Status::Error),
        scenes: &results,
    };
    if args.json { console::print_json(&summary) } else { console::print(table(&summary)) }?;
    results.iter().filter_map(|result| result.error.as_ref()).for_each(console::tell);
    if let Some(path) = &args.junit {
        write_atomically(path, &junit(&results)?)?;
    }
    match summary.errors {
        0 => Ok((summary.failed == 0).into()),
        errors => Err(format!("{errors} of {} scenes could not be tested", results.len()).into()),
    }
}

fn table(summary: &Summary<'_>) -> String {
    let width = summary.scenes.iter().map(|result| printable_line(&result.scene).chars().count()).max().unwrap_or(0);
    let mut lines = Vec::new();
    for result in summary.scenes {
        let status = match result.status {
            Status::Passed => "ok",
            Status::Failed => "FAILED",
            Status::Error => "ERROR",
        };
        let states = result.states.map_or(String::new(), |states| format!("{states:>7} states"));
        let most = result.runs.iter().map(|run| run.actions.total()).max().filter(|_| result.status == Status::Passed);
        let cost = match most {
            _ if result.solvable == Some(false) => ", nothing is accepted".to_owned(),
            Some(actions) => format!(", learned within {actions} actions"),
            None => String::new(),
        };
        lines.push(
            format!("{status:<6} {:<width$} {states}{cost}", printable_line(&result.scene)).trim_end().to_owned(),
        );
        lines.extend(
            result.failures.iter().map(|failure| format!("\n{failure}").replace('\n', "\n       ")[1..].to_owned()),
        );
    }
    let errors = if summary.errors == 0 { String::new() } else { format!(", {} not tested", summary.errors) };
    format!("{}\n\n{} passed, {} failed{errors}", lines.join("\n"), summary.passed, summary.failed)
}
