//! `automaze run`: learn without a window.

mod advice;
mod report;
mod rules;

use indicatif::HumanCount;

use super::curve::CurveArgs;
use super::out_args::OutArgs;
use super::outcomes::{accepts_nothing, disagreement, has_result, is_meant_unsolvable};
use super::rule_out::RuleOutArgs;
use super::run_args::RunArgs;
use super::target_args::{ProgramArgs, TARGET_HELP, TargetArgs};
use super::{Answer, Failure, console, remedy};
use crate::automaton::MachineKind;
use crate::learn::LearnerKind;
use crate::run::target::{NoTruth, Target};
use crate::run::{Hooks, Outcome, Progress, Stopped};
use advice::advice;
use report::{describe, verdict};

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
    let options = args.curve.prepare(&target, args.run.options_for(&target)?)?;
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
    match &outcome.machine {
        Some(machine) => out.write_machine(machine, has_result(outcome)),
        None if outcome.report.machine != MachineKind::Dfa => {
            Err("the machine is past the limit on transitions".into())
        }
        None => out.write(&outcome.hypothesis, world, outcome.rules(), has_result(outcome)),
    }
}
