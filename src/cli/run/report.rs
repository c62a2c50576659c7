//! The report that `run` prints.

use std::fmt::Write;

use indicatif::HumanCount;

use super::rules;
use crate::automaton::{Machine, MachineKind, Symbol};
use crate::cli::outcomes::{accepts_nothing, disagreement, is_meant_unsolvable};
use crate::cli::tables;
use crate::files::{counted, printable_line};
use crate::run::target::Target;
use crate::run::{Actions, Outcome, Rates, Report, Stopped, Verdict};

/// A larger map would scroll the verdict's context away.
const MOST_MAP_LINES: usize = 100;
const LONGEST_WORD_SHOWN: usize = 600;

pub fn verdict(target: &Target, outcome: &Outcome) -> String {
    let Report { verdict, states, machine, .. } = outcome.report;
    let states = counted(states as u64, "state");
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

pub fn describe(target: &Target, outcome: &Outcome, with_table: bool) -> Result<String, std::fmt::Error> {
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
