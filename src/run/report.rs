//! How a run ended, and what it cost.

use bincode::{Decode, Encode};
use serde::Serialize;

use super::CurvePoint;
use super::{Rates, Rule};
use crate::agent::Purpose;
use crate::automaton::{Dfa, Machine, MachineKind, Word};
use crate::formats::dot::Mdp;
use crate::learn::{LearnerKind, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Encode, Decode)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// Proved equal to the true automaton.
    Exact,
    Differs,
    /// There was no referee.
    Unverified,
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(out)
    }
}

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Encode, Decode)]
#[serde(rename_all = "kebab-case")]
pub enum Stopped {
    Referee,
    Satisfied,
    /// Unaided, and no accepted word was ever seen.
    NothingAccepted,
    /// The complete test was too large, or could not be finished. The assurance says why.
    Unproved,
    /// With a referee: every word has been walked, has ended or is cut off.
    Exhausted,
    /// A program gave an answer that its reference does not.
    Contradicted,
    /// In a noisy run: some step is left to chance, so there is no automaton to learn.
    NoDominantOutcome,
    OutOfExamples,
    Budget,
    Memory,
    Interrupted,
    Failed,
}

impl Stopped {
    /// Completes "It stopped because ..".
    pub fn explanation(self) -> &'static str {
        match self {
            Self::Referee => "the referee found the hypothesis exact",
            Self::Satisfied => "the agent found nothing more to learn",
            Self::NothingAccepted => "its search found no accepted word",
            Self::Unproved => "the complete test could not be carried out",
            Self::Exhausted => "every episode ends or is cut off, and no word is left to try",
            Self::Contradicted => "the program and its reference disagree",
            Self::NoDominantOutcome => "no outcome dominates, so the environment has no automaton",
            Self::OutOfExamples => "the given examples ran out",
            Self::Budget => "the action budget was spent",
            Self::Memory => "the agent's memory was full",
            Self::Interrupted => "it was interrupted",
            Self::Failed => "the environment failed",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Encode, Decode)]
pub struct Actions {
    pub steps: u64,
    pub resets: u64,
}

impl Actions {
    pub fn total(self) -> u64 {
        self.steps + self.resets
    }
}

/// Actions, by whose sake they were taken for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Encode, Decode)]
pub struct Costs {
    pub exploring: Actions,
    pub querying: Actions,
}

impl Costs {
    pub fn of(&mut self, purpose: Purpose) -> &mut Actions {
        if purpose.is_query() { &mut self.querying } else { &mut self.exploring }
    }

    pub fn actions(self) -> Actions {
        Actions {
            steps: self.exploring.steps + self.querying.steps,
            resets: self.exploring.resets + self.querying.resets,
        }
    }
}

/// What `run --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize, Encode, Decode)]
pub struct Report {
    pub target: String,
    pub learner: LearnerKind,
    pub machine: MachineKind,
    pub seed: u64,
    pub blind: bool,
    /// `explore`, `random`, `teacher` or `words`.
    pub examples_from: String,
    pub verdict: Verdict,
    pub stopped: Stopped,
    /// If the run was unaided: one sentence on what its testing has ruled out.
    pub assurance: Option<String>,
    /// With no reset: whether the agent has been where it can never go again. The result is then the part that it ended in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub passed_no_return: Option<bool>,
    /// What a noisy run has measured, unless no outcome dominates.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rates: Option<Rates>,
    /// Of the final hypothesis.
    pub states: usize,
    pub counterexample: Option<String>,
    pub examples: u64,
    /// Distinct words that the learner asked about, walked or not.
    pub queries: u64,
    #[serde(flatten)]
    pub actions: Actions,
    #[serde(flatten)]
    pub costs: Costs,
    /// Actions that a journal answered, which cost nothing.
    pub replayed: u64,
    pub seconds: f64,
    /// What the view hides.
    pub rules: Vec<Rule>,
}

impl Report {
    /// Exact, or unverified with the agent satisfied. Never if it accepted nothing unaided, or lacks a proof that was asked for.
    pub fn succeeded(&self) -> bool {
        match self.verdict {
            _ if matches!(self.stopped, Stopped::NothingAccepted | Stopped::Unproved | Stopped::NoDominantOutcome) => {
                false
            }
            Verdict::Exact => true,
            Verdict::Differs => false,
            Verdict::Unverified => matches!(self.stopped, Stopped::Satisfied | Stopped::OutOfExamples),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub report: Report,
    /// Canonical. A run that was stopped gives its hypothesis so far.
    pub hypothesis: Dfa,
    /// Canonical. Present when a Moore or Mealy machine was learned, and then it is the result.
    pub machine: Option<Machine>,
    /// A shortest word that the hypothesis gets wrong.
    pub counterexample: Option<Word>,
    /// The final table of `id` or `iid`.
    pub table: Option<Table>,
    /// The hypotheses in order, if [`Options::curve`](super::Options::curve) asked for them.
    pub curve: Vec<CurvePoint>,
    /// With [`Stopped::Failed`] or [`Stopped::Contradicted`]: the cause, and the word being walked.
    pub failure: Option<String>,
    /// The failure is that one word had two answers, which [`Options::noisy`](super::Options::noisy) allows for.
    pub is_inconsistent: bool,
    /// With [`Stopped::NoDominantOutcome`]: the map and its frequencies, which is then the result.
    pub frequencies: Option<Mdp>,
}

impl Outcome {
    /// What the view hides. The report has them too.
    pub fn rules(&self) -> &[Rule] {
        &self.report.rules
    }
}
