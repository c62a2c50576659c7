//! `automaze run`: learn without a window.

use std::fmt::Write;

use indicatif::HumanCount;

use super::out_files::OutArgs;
use super::run_args::RunArgs;
use super::target_args::{ProgramArgs, TARGET_HELP, TargetArgs};
use super::{Answer, Failure, console};
use crate::automaton::{Dfa, StateId};
use crate::files::{columns, printable_line};
use crate::learn::LearnerKind;
use crate::run::target::{NoTruth, Target};
use crate::run::{Actions, Hooks, Outcome, Progress, Report, Stopped, Verdict};

/// Larger transition tables and maps would scroll the verdict's context away.
const MOST_TABLE_STATES: usize = 40;
const MOST_TABLE_SYMBOLS: usize = 12;
const MOST_MAP_LINES: usize = 100;
const LONGEST_WORD_SHOWN: usize = 600;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  automaze run key-and-door --out learned.dot
  automaze run figure-one --words b,a,aa --table
  automaze run -- python3 my_environment.py")]
pub struct Args {
    #[arg(help = TARGET_HELP)]
    target: Option<String>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Print the table of `iid` or `id`, as the paper does
    #[arg(long, conflicts_with = "json")]
    table: bool,
    #[command(flatten)]
    out: OutArgs,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    target_args: TargetArgs,
    #[command(flatten)]
    program: ProgramArgs,
}

pub fn execute(args: Args) -> Result<Answer, Failure> {
    let target = args.program.resolve(args.target.as_deref(), &args.target_args)?;
    let options = args.run.options(target.alphabet(), target.usual_learner())?;
    if args.table && !matches!(options.learner, LearnerKind::Iid | LearnerKind::Id) {
        return Err(format!("--table: `{}` keeps no table; add --learner iid", options.learner).into());
    }
    args.out.check(target.alphabet())?;
    let cancel = console::interrupted();
    if let Err(too_large @ NoTruth::TooLarge { .. }) = target.truth() {
        console::tell(format_args!("{too_large}; going on unaided"));
    }

    let bar =
        console::progress_bar(options.max_actions, "{spinner} {bar:24} {human_pos} of {human_len} actions, {msg}");
    let mut show = |Progress { costs }| {
        bar.set_position(costs.actions().total());
        if !bar.is_hidden() {
            bar.set_message(format!("{} of them on queries", HumanCount(costs.querying.total())));
        }
    };
    let outcome = target.run(&options, Hooks { progress: Some(&mut show), cancel: Some(cancel), events: None });
    bar.finish_and_clear();
    let outcome = outcome?;

    let write = if has_result(&outcome) { OutArgs::write } else { OutArgs::write_unfinished };
    let written = write(&args.out, &outcome.hypothesis, target.world().map(AsRef::as_ref));
    if args.json {
        console::print_json(&outcome.report)?;
    } else {
        console::print(describe(&target, &outcome, args.table)?.trim_end())?;
    }
    if args.json && accepts_nothing(&outcome) && outcome.failure.is_none() {
        console::tell(verdict(&target, &outcome));
    }
    if let Some(advice) = advice(&target, &outcome) {
        console::tell(advice);
    }
    written?;
    let succeeded = outcome.report.succeeded() && (!accepts_nothing(&outcome) || is_meant_unsolvable(&target));
    outcome.failure.map_or(Ok(succeeded.into()), |failure| Err(failure.into()))
}

pub(super) fn accepts_nothing(outcome: &Outcome) -> bool {
    outcome.hypothesis.shortest_accepted().is_none()
}

/// Whether the empty language is the answer that the scene's author wants.
pub(super) fn is_meant_unsolvable(target: &Target) -> bool {
    target.world().is_some_and(|world| world.expect().is_unsolvable())
}

/// Whether the hypothesis is fit to replace an earlier result.
fn has_result(outcome: &Outcome) -> bool {
    let was_cut_short = matches!(outcome.report.stopped, Stopped::Failed | Stopped::Interrupted);
    outcome.report.verdict == Verdict::Exact || !(was_cut_short || accepts_nothing(outcome))
}

fn verdict(target: &Target, outcome: &Outcome) -> String {
    let Report { verdict, states, .. } = outcome.report;
    match (accepts_nothing(outcome), verdict) {
        (false, _) => format!("{verdict}, {} state{}", HumanCount(states as u64), if states == 1 { "" } else { "s" }),
        (true, Verdict::Exact) if is_meant_unsolvable(target) => "nothing is accepted, as the scene expects".to_owned(),
        (true, Verdict::Exact) => "nothing is accepted: the target has no solution".to_owned(),
        (true, Verdict::Differs) => "differs: nothing is accepted by the hypothesis".to_owned(),
        (true, Verdict::Unverified) => "nothing is accepted: the agent found no solution".to_owned(),
    }
}

fn advice(target: &Target, outcome: &Outcome) -> Option<&'static str> {
    let report = &outcome.report;
    if accepts_nothing(outcome) && report.verdict == Verdict::Exact {
        let is_news = target.world().is_some() && !is_meant_unsolvable(target);
        return is_news
            .then_some("`automaze check` may say why. A scene that is meant so has `expect: (solvable: false)`.");
    }
    let ran_out = matches!(report.stopped, Stopped::Budget | Stopped::Memory) && report.verdict != Verdict::Exact;
    ran_out.then_some(match report.learner {
        LearnerKind::Iid | LearnerKind::Id => {
            "This learner asks for a whole table. Try --learner lazy-iid, which asks far less."
        }
        LearnerKind::Rpni | LearnerKind::BlueFringe => {
            "This learner only observes. Try --learner lazy-iid, which asks."
        }
        LearnerKind::LazyIid if report.blind => "Blind, a rarely reached goal is hard to find. Try without --blind.",
        LearnerKind::LazyIid if report.stopped == Stopped::Budget => "A larger --max-actions lets it go on.",
        LearnerKind::LazyIid => "The target is too large to learn, or its accepted words too rare to find.",
    })
}

fn describe(target: &Target, outcome: &Outcome, with_table: bool) -> Result<String, std::fmt::Error> {
    let Outcome { report, hypothesis, .. } = outcome;
    let mut text = String::new();
    if let Some(world) = target.world() {
        writeln!(text, "{}\n", printable_line(world.name()))?;
        let rows = &world.scene().map;
        if rows.len() <= MOST_MAP_LINES && rows.iter().all(|row| row.chars().count() <= 2 * MOST_MAP_LINES) {
            writeln!(text, "  {}\n", rows.join("\n  "))?;
        }
    }
    if let Some(table) = outcome.table.as_ref().filter(|_| with_table) {
        writeln!(text, "{table}")?;
    }

    writeln!(text, "verdict   {}", verdict(target, outcome))?;
    if let Some(word) = &outcome.counterexample {
        let (said, truth) = if hypothesis.accepts(word) { ("accepts", "rejects") } else { ("rejects", "accepts") };
        let shown = match word.len() {
            0..=LONGEST_WORD_SHOWN => hypothesis.alphabet().show(word),
            length => format!("a word of {} symbols (see --json)", HumanCount(length as u64)),
        };
        writeln!(text, "          the hypothesis {said} {shown}, which the target {truth}")?;
    }
    let reason = match report.stopped {
        Stopped::Referee if accepts_nothing(outcome) => "the referee found that there is no word to learn",
        stopped => stopped.explanation(),
    };
    writeln!(text, "stopped   {reason}")?;
    let source = match report.examples_from {
        "teacher" => "examples given by the teacher",
        "words" => "examples from --words",
        "random" => "random examples",
        _ => "examples from exploring",
    };
    writeln!(
        text,
        "learner   {}, seed {}, {source}{}",
        report.learner,
        report.seed,
        if report.blind { ", blind" } else { "" }
    )?;
    writeln!(text, "examples  {}", HumanCount(report.examples))?;
    writeln!(text, "queries   {}", HumanCount(report.queries))?;
    let spent =
        |actions: Actions| format!("{} steps + {} resets", HumanCount(actions.steps), HumanCount(actions.resets));
    writeln!(text, "actions   {} = {}", HumanCount(report.actions.total()), spent(report.actions))?;
    writeln!(text, "          exploring {}", spent(report.costs.exploring))?;
    writeln!(text, "          querying  {}", spent(report.costs.querying))?;
    if report.replayed > 0 {
        writeln!(text, "          and {} for free, from the journal", HumanCount(report.replayed))?;
    }
    writeln!(text, "time      {:.3} s", report.seconds)?;
    if hypothesis.len() <= MOST_TABLE_STATES && hypothesis.alphabet().len() <= MOST_TABLE_SYMBOLS {
        writeln!(text, "\n{}\n(→ start, * accepting)", transition_table(hypothesis))?;
    }
    Ok(text)
}

fn transition_table(dfa: &Dfa) -> String {
    let name = |state: &StateId| format!("s{}", state.0);
    let mut lines = vec![[""].into_iter().chain(dfa.alphabet().names()).map(String::from).collect()];
    for state in dfa.states() {
        let start = if state == StateId::START { '→' } else { ' ' };
        let title = format!("{start}{}{}", if dfa.is_accepting(state) { '*' } else { ' ' }, name(&state));
        lines.push([title].into_iter().chain(dfa.row(state).iter().map(name)).collect());
    }
    columns(&lines, usize::MAX)
}
