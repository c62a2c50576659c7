//! `automaze run`: learn without a window.

use std::fmt::Write;

use indicatif::HumanCount;

use super::curve::CurveArgs;
use super::out_files::OutArgs;
use super::rules::{self, RuleOutArgs};
use super::run_args::RunArgs;
use super::target_args::{ProgramArgs, TARGET_HELP, TargetArgs};
use super::{Answer, Failure, console, remedy, tables};
use crate::automaton::{Machine, MachineKind, Symbol};
use crate::files::printable_line;
use crate::learn::LearnerKind;
use crate::run::target::{NoTruth, Target};
use crate::run::{Actions, Hooks, Outcome, Progress, Rates, Report, Stopped, Verdict};

/// A larger map would scroll the verdict's context away.
const MOST_MAP_LINES: usize = 100;
const LONGEST_WORD_SHOWN: usize = 600;

const NOISY: &str = "If the environment may slip or misreport, add --noisy.";

/// Where there is no progress bar, a run that has accepted nothing says so once, after this many actions.
const FRUITLESS_ACTIONS: u64 = 100_000;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  automaze run key-and-door --out learned.dot
  automaze run figure-one --words b,a,aa --table
  automaze run -- python3 my_environment.py
  automaze run --machine mealy --out server.dot -- python3 my_server.py")]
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
    rule_out: RuleOutArgs,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    curve: CurveArgs,
    #[command(flatten)]
    target_args: TargetArgs,
    #[command(flatten)]
    program: ProgramArgs,
}

pub fn execute(args: Args) -> Result<Answer, Failure> {
    let target = args.program.resolve(args.target.as_deref(), &args.target_args)?;
    let options = args.curve.prepare(&target, args.run.options(target.alphabet(), target.usual_learner())?)?;
    let options = args.run.with_usual_resets(&target, options);
    if args.table && !matches!(options.learner, LearnerKind::Iid | LearnerKind::Id) {
        return Err(format!("--table: `{}` keeps no table; add --learner iid", options.learner).into());
    }
    let kind = target.kind_to_learn(&options)?;
    args.out.check_kind(kind, target.alphabet())?;
    args.rule_out.check()?;
    let cancel = console::interrupted();
    let no_truth =
        if kind == MachineKind::Dfa { target.truth().err() } else { target.machine_shown(kind, options.blind).err() };
    if let Some(too_large @ NoTruth::TooLarge { .. }) = no_truth {
        console::tell(format_args!("{too_large}{}; going on unaided", remedy(&too_large)));
    }

    let bar =
        console::progress_bar(options.max_actions, "{spinner} {bar:24} {human_pos} of {human_len} actions, {msg}");
    let mut has_warned = false;
    let mut show = |Progress { costs, lacks_acceptance, test }| {
        bar.set_position(costs.actions().total());
        if let Some(test) = test {
            bar.suspend(|| console::tell(test));
        }
        if !bar.is_hidden() {
            let queries = || format!("{} of them on queries", HumanCount(costs.querying.total()));
            bar.set_message(if lacks_acceptance { "nothing is accepted yet".to_owned() } else { queries() });
        } else if lacks_acceptance && costs.actions().total() >= FRUITLESS_ACTIONS && !has_warned {
            console::tell("Nothing is accepted yet, so the agent searches much longer.");
            has_warned = true;
        }
    };
    let outcome = target.run(&options, Hooks { progress: Some(&mut show), cancel: Some(cancel), events: None });
    bar.finish_and_clear();
    let outcome = outcome?;

    let written = write(&args.out, &target, &outcome).and(args.curve.write_run(&outcome));
    let written = written.and(args.rule_out.write(outcome.rules(), has_result(&outcome)));
    if args.json {
        console::print_json(&outcome.report)?;
    } else {
        console::print(describe(&target, &outcome, args.table)?.trim_end())?;
    }
    if args.json && (accepts_nothing(&outcome) || outcome.frequencies.is_some()) && outcome.failure.is_none() {
        console::tell(verdict(&target, &outcome));
    }
    if let Some(disagreement) = disagreement(&outcome) {
        console::tell(format_args!("{disagreement}\nWith --unaided the agent learns the program to the end. {NOISY}"));
        return written.map(|()| Answer::No);
    }
    if let Some(advice) = advice(&target, &outcome) {
        console::tell(advice);
    }
    written?;
    let succeeded = outcome.report.succeeded() && (!accepts_nothing(&outcome) || is_meant_unsolvable(&target));
    let explain = |failure| if outcome.is_inconsistent { format!("{failure}\n{NOISY}") } else { failure };
    outcome.failure.map_or(Ok(succeeded.into()), |failure| Err(explain(failure).into()))
}

fn write(out: &OutArgs, target: &Target, outcome: &Outcome) -> Result<(), Failure> {
    if let Some(frequencies) =
        outcome.frequencies.as_ref().filter(|_| outcome.report.stopped == Stopped::NoDominantOutcome)
    {
        return out.write_mdp(frequencies);
    }
    let world = target.world().map(AsRef::as_ref);
    match (&outcome.machine, has_result(outcome)) {
        (Some(machine), true) => out.write_machine(machine),
        (Some(machine), false) => out.write_unfinished_machine(machine),
        (None, _) if outcome.report.machine != MachineKind::Dfa => {
            Err("the machine is past the limit on transitions".into())
        }
        (None, true) => out.write(&outcome.hypothesis, world, outcome.rules()),
        (None, false) => out.write_unfinished(&outcome.hypothesis, world, outcome.rules()),
    }
}

/// Whether a DFA was learned, and it is that of the empty language.
pub(super) fn accepts_nothing(outcome: &Outcome) -> bool {
    outcome.report.machine == MachineKind::Dfa && outcome.hypothesis.shortest_accepted().is_none()
}

/// How a program's answer differed from its reference's, if the referee ended the run for that.
fn disagreement(outcome: &Outcome) -> Option<&String> {
    outcome.failure.as_ref().filter(|_| outcome.report.stopped == Stopped::Contradicted)
}

/// Whether the empty language is the answer that the scene's author wants.
pub(super) fn is_meant_unsolvable(target: &Target) -> bool {
    target.world().is_some_and(|world| world.expect().is_unsolvable())
}

/// Whether the hypothesis is fit to replace an earlier result.
pub(super) fn has_result(outcome: &Outcome) -> bool {
    let was_cut_short = matches!(
        outcome.report.stopped,
        Stopped::Failed | Stopped::Interrupted | Stopped::Contradicted | Stopped::NoDominantOutcome
    );
    outcome.report.verdict == Verdict::Exact || !(was_cut_short || accepts_nothing(outcome))
}

fn verdict(target: &Target, outcome: &Outcome) -> String {
    let Report { verdict, states, machine, .. } = outcome.report;
    let states = format!("{} state{}", HumanCount(states as u64), if states == 1 { "" } else { "s" });
    match (accepts_nothing(outcome), verdict) {
        _ if outcome.frequencies.is_some() => {
            format!("no outcome dominates: the result is a map of {states}, with frequencies")
        }
        _ if disagreement(outcome).is_some() => verdict.to_string(),
        (false, _) if machine != MachineKind::Dfa => format!("{verdict}, {states} of a {}", machine.noun()),
        (false, _) => format!("{verdict}, {states}"),
        (true, Verdict::Exact) if is_meant_unsolvable(target) => "nothing is accepted, as the scene expects".to_owned(),
        (true, Verdict::Exact) => "nothing is accepted: the target has no solution".to_owned(),
        (true, Verdict::Differs) => "differs: nothing is accepted by the hypothesis".to_owned(),
        (true, Verdict::Unverified) => "nothing is accepted: the agent found no solution".to_owned(),
    }
}

/// Why an unaided agent may have seen no accepted word.
fn likely_causes(target: &Target, report: &Report) -> String {
    let is_program = target.is_program();
    let causes = [
        (
            is_program && target.has_shown_outputs(),
            "This program gives outputs. To learn them, add --machine mealy or --machine moore.",
        ),
        (
            is_program,
            "It may never answer `\"accepted\": true`. Check what it counts as success, and that a step limit leaves time for that.",
        ),
        (report.blind, "Blind, a rarely reached goal is hard to find. Try without --blind."),
        (
            true,
            "Accepted words may be too rare to find. Give one with --hint, or search longer with --effort and --max-actions.",
        ),
        (target.world().is_some(), "The scene may have no solution, which `automaze check` tells."),
    ];
    let lines = causes.into_iter().filter(|&(applies, _)| applies).map(|(_, cause)| cause);
    ["The likely causes:"].into_iter().chain(lines).collect::<Vec<_>>().join("\n- ")
}

fn advice(target: &Target, outcome: &Outcome) -> Option<String> {
    let report = &outcome.report;
    let has_searched = matches!(report.stopped, Stopped::NothingAccepted | Stopped::Budget | Stopped::Memory);
    let is_open = report.verdict != Verdict::Exact && report.assurance.is_some() && has_searched;
    if outcome.frequencies.is_some() {
        Some("--out FILE.dot writes the map as a Markov decision process, which AALpy loads as `mdp`.".to_owned())
    } else if accepts_nothing(outcome) && !outcome.is_inconsistent && (is_open || target.has_shown_outputs()) {
        Some(likely_causes(target, report))
    } else if report.stopped == Stopped::Unproved {
        let assurance = report.assurance.as_deref().unwrap_or_default();
        let why = assurance.rsplit_once("; ").map_or(assurance, |(_, why)| why);
        Some(format!("--extra-states: {why} A smaller K makes a smaller test, of shorter words."))
    } else {
        tip(target, outcome).map(str::to_owned)
    }
}

fn tip(target: &Target, outcome: &Outcome) -> Option<&'static str> {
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
        LearnerKind::LStar | LearnerKind::KearnsVazirani => "This learner is a baseline. Try --learner lazy-iid.",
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
    if let Some(word) =
        outcome.counterexample.as_ref().filter(|_| disagreement(outcome).is_none() && outcome.frequencies.is_none())
    {
        let shown = match word.len() {
            0..=LONGEST_WORD_SHOWN => hypothesis.alphabet().show(word),
            length => format!("a word of {} symbols (see --json)", HumanCount(length as u64)),
        };
        if let Some(machine) = &outcome.machine {
            let truth = target.machine_shown(report.machine, report.blind).ok();
            let [said, truth] = [Some(machine), truth.as_deref()].map(|machine| output_after(machine, word));
            writeln!(text, "          after {shown} the hypothesis gives `{said}`, and the target `{truth}`")?;
        } else {
            let (said, truth) = if hypothesis.accepts(word) { ("accepts", "rejects") } else { ("rejects", "accepts") };
            writeln!(text, "          the hypothesis {said} {shown}, which the target {truth}")?;
        }
    }
    let reason = match report.stopped {
        Stopped::Referee if accepts_nothing(outcome) => "the referee found that there is no word to learn",
        stopped => stopped.explanation(),
    };
    writeln!(text, "stopped   {reason}")?;
    match report.passed_no_return {
        Some(true) => {
            writeln!(text, "no reset  the agent passed a point of no return, and this is the part that it ended in")?
        }
        Some(false) => writeln!(text, "no reset  the result starts where the agent ended")?,
        None => {}
    }
    if let Some(assurance) = &report.assurance {
        writeln!(text, "assurance {assurance}")?;
    }
    if let Some(Rates { slip, wrong_view, wrong_verdict }) = report.rates {
        let [slip, views, verdicts] = [slip, wrong_view, wrong_verdict].map(|rate| format!("{:.1}%", 100.0 * rate));
        writeln!(text, "measured  {slip} of steps slip, {views} of views and {verdicts} of accept bits are wrong")?;
    }
    let source = match report.examples_from.as_str() {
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
    if let Some(frequencies) = &outcome.frequencies {
        return Ok(text + &tables::of_mdp(frequencies).map_or_else(String::new, |table| format!("\n{table}")));
    }
    if let Some(table) = outcome.machine.as_ref().map_or_else(|| tables::of_dfa(hypothesis), tables::of_machine) {
        writeln!(text, "\n{table}")?;
    }
    Ok(text + &rules::describe(outcome.rules()))
}

fn output_after(machine: Option<&Machine>, word: &[Symbol]) -> String {
    printable_line(machine.and_then(|machine| machine.output(word)).unwrap_or_default()).into_owned()
}
