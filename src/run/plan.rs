//! What a run is to do, once its options have been checked against each other and against its target.

use super::journal::JournalError;
use super::supply::Supply;
use super::truth::Truth;
use super::{Options, Parts, Subject, noisy};
use crate::agent::{CompleteTest, Recipe, TestTooLarge};
use crate::automaton::{Machine, MachineKind, Word};
use crate::external::ProgramError;
use crate::learn::LearnerKind;

/// Before a complete test the searches get this share of their effort, since they find most errors more cheaply.
const SHORT_TURN: f64 = 0.02;

/// Why a run could not start.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error("`id` needs a live-complete set at the outset")]
    NoLiveCompleteSet,
    #[error("a teacher needs the true automaton, and this target has none within the limits")]
    NoTeacher,
    #[error("this target's characteristic sample is past the limits of a sample")]
    LessonTooLarge,
    #[error("`{0}` learns only DFAs")]
    OnlyDfas(LearnerKind),
    #[error("a {} gives outputs and accepts no words, so it has no DFA", .0.noun())]
    NoLanguage(MachineKind),
    #[error("a {} shows only its outputs, so a blind agent would see nothing", .0.noun())]
    BlindToOutputs(MachineKind),
    #[error("the complete test needs an agent that chooses its own words")]
    TestWithGivenExamples,
    #[error("{0} needs resets, and this run has none")]
    NeedsResets(&'static str),
    #[error("noise cannot be allowed for with {0}")]
    NeedsNoNoise(&'static str),
    #[error("even for one state, {0}")]
    TestTooLarge(TestTooLarge),
    #[error(transparent)]
    Journal(#[from] JournalError),
    #[error(transparent)]
    Program(#[from] ProgramError),
}

#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    pub options: &'a Options,
    pub machine: MachineKind,
    pub truth: Option<Truth<'a>>,
    /// Its examples are a teacher's counterexamples.
    pub is_tutored: bool,
    /// Its examples are a list of words.
    pub is_given_words: bool,
}

impl<'a> Plan<'a> {
    pub fn new<'s: 'a>(
        subject: &Subject<'s>,
        parts: &Parts<'a>,
        options: &'a Options,
    ) -> Result<(Self, Supply), RunError> {
        let machine = options.machine.or(parts.machine.map(Machine::kind)).unwrap_or_default();
        if machine != MachineKind::Dfa && parts.learner.is_none() && !options.learner.learns_outputs() {
            return Err(RunError::OnlyDfas(options.learner));
        }
        if options.no_reset && parts.learner.is_some() {
            return Err(RunError::NeedsResets("a learner of your own"));
        }
        if options.noisy {
            noisy::check(options, parts)?;
        }
        let truth = match machine {
            MachineKind::Dfa => subject.truth.map(Truth::Language),
            _ => parts.machine.map(Truth::Machine),
        };
        let supply = Supply::of(options, truth)?;
        let (is_tutored, is_given_words) =
            (matches!(supply, Supply::Counterexamples), matches!(supply, Supply::Words(_)));
        let plan = Self { options, machine, truth, is_tutored, is_given_words };
        if let Some(extra_states) = options.extra_states {
            plan.decides_to_stop().then_some(()).ok_or(RunError::TestWithGivenExamples)?;
            CompleteTest::may_fit(1, subject.alphabet.len(), extra_states, options.max_actions)
                .map_err(RunError::TestTooLarge)?;
        }
        Ok((plan, supply))
    }

    pub fn is_unaided(&self) -> bool {
        self.options.unaided || self.options.extra_states.is_some() || self.truth.is_none()
    }

    pub fn decides_to_stop(&self) -> bool {
        self.is_unaided() && !self.is_given_words && !self.is_tutored
    }

    /// `None` unless the agent decides when to stop.
    pub fn effort(&self) -> Option<f64> {
        let share = if self.options.extra_states.is_some() { SHORT_TURN } else { 1.0 };
        self.decides_to_stop().then_some(self.options.effort * share)
    }

    pub fn recipe(&self) -> Recipe<'a> {
        let options = self.options;
        Recipe {
            kind: options.learner,
            machine: self.machine,
            seed: options.seed,
            is_given_words: self.is_given_words,
            never_resets: options.no_reset,
            is_to_be_proved: options.extra_states.is_some(),
            is_noisy: options.noisy,
            without: &options.without,
        }
    }

    /// Words to take as examples, each once that many examples have been seen.
    pub fn handed(&self) -> Vec<(u64, Word)> {
        let hints = self.options.hints.iter().map(|word| (0, word.clone()));
        hints.chain(self.options.handed.iter().cloned()).collect()
    }
}
