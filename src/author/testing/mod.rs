//! Checks each scene's `expect`, and that the agent learns it. `automaze test` is this.
//!
//! ```
//! use automaze::author::testing::{Settings, Status, test_all};
//!
//! let results = test_all(&["key-and-door".to_owned()], &Settings::default(), |_| {});
//! assert_eq!(results[0].status, Status::Passed);
//! ```

mod find;
mod junit;

use std::time::Instant;

pub use find::{find_scenes, is_scene};
pub use junit::junit;
use rayon::prelude::*;
use serde::Serialize;

use super::expectations::{Unmet, unmet, verb};
use crate::automaton::Dfa;
use crate::files::Place;
use crate::learn::LearnerKind;
use crate::run::target::{Target, TargetOptions};
use crate::run::{ExampleSource, Hooks, Options, Report, Stopped, Verdict};
use crate::world::World;
use crate::world::scene::Span;

#[derive(Clone, Debug)]
pub struct Settings {
    /// The agent must learn each scene with every seed from 1 to this.
    pub seeds: u64,
    /// In place of each scene's own.
    pub learner: Option<LearnerKind>,
    pub max_states: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self { seeds: 3, learner: None, max_states: World::DEFAULT_MAX_STATES }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Passed,
    Failed,
    /// The scene is faulty or past a limit, so it was not tested.
    Error,
}

#[derive(Clone, Debug, Serialize)]
pub struct SceneResult {
    /// A path, or a built-in scene's name.
    pub scene: String,
    pub status: Status,
    /// Of the true automaton.
    pub states: Option<usize>,
    /// Whether it accepts any word.
    pub solvable: Option<bool>,
    pub failures: Vec<Failure>,
    pub error: Option<String>,
    pub runs: Vec<Report>,
    pub seconds: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Failure {
    /// The field of `expect` that is wrong, or `learning`.
    pub check: &'static str,
    /// The line of that field.
    pub line: Option<usize>,
    pub message: String,
    /// The word on which expectation or hypothesis differs from the world.
    pub word: Option<String>,
    /// Shows the failure in the window.
    pub command: String,
}

impl std::fmt::Display for Failure {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let place = self.line.map_or(String::new(), |line| format!("line {line}: "));
        write!(out, "{place}{}\n  see it: {}", self.message, self.command)
    }
}

/// Tests scenes and seeds in parallel. `done` hears of each scene as it ends; the results are in order.
pub fn test_all(scenes: &[String], settings: &Settings, done: impl Fn(&SceneResult) + Sync) -> Vec<SceneResult> {
    scenes.par_iter().with_max_len(1).map(|scene| test(scene, settings)).inspect(|result| done(result)).collect()
}

fn test(scene: &str, settings: &Settings) -> SceneResult {
    let started = Instant::now();
    let mut result = SceneResult {
        scene: scene.to_owned(),
        status: Status::Passed,
        states: None,
        solvable: None,
        failures: Vec::new(),
        error: None,
        runs: Vec::new(),
        seconds: 0.0,
    };
    result.error = fill_in(&mut result, settings).err();
    result.status = match (&result.error, result.failures.is_empty()) {
        (Some(_), _) => Status::Error,
        (None, false) => Status::Failed,
        (None, true) => Status::Passed,
    };
    SceneResult { seconds: started.elapsed().as_secs_f64(), ..result }
}

fn fill_in(result: &mut SceneResult, settings: &Settings) -> Result<(), String> {
    let options = TargetOptions { max_states: settings.max_states, ..TargetOptions::default() };
    let target = Target::load(&result.scene, &options).map_err(|error| error.to_string())?;
    let world = target.world().ok_or_else(|| format!("error: {} is not a scene", result.scene))?;
    // A scene lacks a true automaton only past that limit. Like a failure's command, this text is `automaze test`'s own.
    let truth = target.truth().map_err(|error| format!("error: {error} (--max-states)"))?;
    let examiner = Examiner { scene: &result.scene, world, truth };
    let options = target.with_usual_resets(run_options(world, settings));
    let run = |seed| target.run(&Options { seed, ..options.clone() }, Hooks::default()).map(|outcome| outcome.report);
    let runs = (1..=settings.seeds).into_par_iter().map(run).collect::<Result<_, _>>();
    result.runs = runs.map_err(|error| format!("error: {}: {error}", result.scene))?;
    result.states = Some(truth.len());
    result.solvable = Some(truth.shortest_accepted().is_some());
    result.failures = examiner.expectations().collect();
    result.failures.extend(result.runs.iter().filter_map(|report| examiner.learning(report, &options)));
    Ok(())
}

fn run_options(world: &World, settings: &Settings) -> Options {
    let learner = settings.learner.unwrap_or(world.learner());
    Options {
        learner,
        examples: if learner.needs_no_teacher() { ExampleSource::Explore } else { ExampleSource::Teacher },
        max_actions: world.expect().max_actions.unwrap_or(Options::DEFAULT_MAX_ACTIONS),
        ..Options::default()
    }
}

struct Examiner<'a> {
    scene: &'a str,
    world: &'a World,
    truth: &'a Dfa,
}

impl Examiner<'_> {
    fn watch(&self, options: &[String]) -> String {
        let words: Vec<&str> =
            ["automaze", "watch", self.scene].into_iter().chain(options.iter().map(String::as_str)).collect();
        shlex::try_join(words.iter().copied()).unwrap_or_else(|_| words.join(" "))
    }

    fn line(&self, span: &Span) -> usize {
        Place::of(&self.world.source().text, span.start).line
    }

    fn expectations(&self) -> impl Iterator<Item = Failure> {
        /// Each failure's line takes a search of the text.
        const MOST: usize = 100;
        unmet(self.world, self.truth).take(MOST).map(|Unmet { field, span, message, word }| {
            let word = word.map(|word| self.world.alphabet().spell(&word));
            let options: Vec<_> = word.iter().flat_map(|word| ["--words".to_owned(), word.clone()]).collect();
            Failure { check: field, line: Some(self.line(&span)), message, word, command: self.watch(&options) }
        })
    }

    fn learning(&self, report: &Report, options: &Options) -> Option<Failure> {
        if report.verdict == Verdict::Exact {
            return None;
        }
        let budget = self.world.spans().expect.get("max_actions").filter(|_| report.stopped == Stopped::Budget);
        let alphabet = self.world.alphabet();
        // With no reset the word does not begin at the start.
        let word = report.counterexample.as_ref().filter(|_| !options.no_reset);
        let differing = word.and_then(|word| alphabet.parse(word).ok()).map(|word| {
            let accepted = self.truth.accepts(&word);
            format!(
                "; {} is {} by the world and {} by the hypothesis",
                alphabet.show(&word),
                verb(accepted),
                verb(!accepted)
            )
        });
        let message = format!(
            "{} with seed {} was not exact after {} actions, when {}{}",
            report.learner,
            report.seed,
            report.actions.total(),
            report.stopped.explanation(),
            differing.unwrap_or_default()
        );
        let flags = [
            ("--seed", Some(report.seed.to_string())),
            ("--learner", (report.learner != self.world.learner()).then(|| report.learner.to_string())),
            ("--examples", (options.examples == ExampleSource::Teacher).then(|| "teacher".to_owned())),
            ("--max-actions", self.world.expect().max_actions.map(|actions| actions.to_string())),
        ];
        let flags: Vec<_> =
            flags.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten().collect();
        Some(Failure {
            check: if budget.is_some() { "max_actions" } else { "learning" },
            line: budget.map(|(_, value)| self.line(value)),
            message,
            word: report.counterexample.clone(),
            command: self.watch(&flags),
        })
    }
}
