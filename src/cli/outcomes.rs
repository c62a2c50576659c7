//! What the commands make of a run's outcome.

use crate::automaton::MachineKind;
use crate::run::target::Target;
use crate::run::{Outcome, Stopped, Verdict};

/// Whether a DFA was learned, and it is that of the empty language.
pub fn accepts_nothing(outcome: &Outcome) -> bool {
    outcome.report.machine == MachineKind::Dfa && outcome.hypothesis.shortest_accepted().is_none()
}

/// How a program's answer differed from its reference's, if the referee ended the run for that.
pub fn disagreement(outcome: &Outcome) -> Option<&String> {
    outcome.failure.as_ref().filter(|_| outcome.report.stopped == Stopped::Contradicted)
}

/// Whether the empty language is the answer that the scene's author wants.
pub fn is_meant_unsolvable(target: &Target) -> bool {
    target.world().is_some_and(|world| world.expect().is_unsolvable())
}

/// Whether the hypothesis is fit to replace an earlier result.
pub fn has_result(outcome: &Outcome) -> bool {
    let was_cut_short = matches!(
        outcome.report.stopped,
        Stopped::Failed | Stopped::Interrupted | Stopped::Contradicted | Stopped::NoDominantOutcome
    );
    outcome.report.verdict == Verdict::Exact || !(was_cut_short || accepts_nothing(outcome))
}
