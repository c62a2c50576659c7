//! What a user can set about a run.

use std::path::PathBuf;

use bincode::{Decode, Encode};
use serde::Serialize;

use crate::automaton::{MachineKind, Word};
use crate::learn::LearnerKind;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, clap::ValueEnum, Encode, Decode)]
#[serde(rename_all = "kebab-case")]
pub enum ExampleSource {
    /// The agent seeks what it has not seen
    #[default]
    Explore,
    /// Uniform random walks
    Random,
    /// The referee gives what each learner's theory asks for
    Teacher,
}

/// The same subject and options always give the same run.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Options {
    pub learner: LearnerKind,
    /// What to learn. `None` is the kind of the true automaton, or else a DFA.
    pub machine: Option<MachineKind>,
    pub seed: u64,
    /// Give the agent the accept bit alone.
    pub blind: bool,
    pub examples: ExampleSource,
    /// These examples and no others.
    pub words: Option<Vec<Word>>,
    /// Examples to begin with, after which the agent goes on as usual.
    pub hints: Vec<Word>,
    /// Further examples, in order. Each is taken once that many examples have been seen, and the
    /// run before that moment is the same as without it.
    pub handed: Vec<(u64, Word)>,
    /// Steps plus resets.
    pub max_actions: u64,
    /// The agent decides when to stop. Always so without a referee.
    pub unaided: bool,
    /// Scales how long an unaided agent looks for a counterexample.
    pub effort: f64,
    /// Stop only when no machine with up to this many more states could differ. The run is then unaided.
    pub extra_states: Option<u32>,
    /// One reset at the start, and never another. The result is the automaton from where the agent ends.
    pub no_reset: bool,
    /// The environment may slip or misreport, and the result is its automaton without that. Always so for a scene
    /// with `slip` or `noise`.
    pub noisy: bool,
    /// Records what is observed, and resumes from what the file already has.
    pub journal: Option<PathBuf>,
    /// Score each hypothesis for [`Outcome::curve`](super::Outcome::curve), which changes no count.
    pub curve: bool,
    /// Score only some of a long run's hypotheses, so that the curve takes next to no time.
    pub sparse_curve: bool,
    /// Parts of the agent to leave out, from [`Options::parts`], to measure what each is worth.
    pub without: Vec<String>,
}

impl Options {
    pub const DEFAULT_MAX_ACTIONS: u64 = 100_000_000;

    /// Whether a referee, if there is one, may end the run.
    pub(crate) fn waits_for_referee(&self) -> bool {
        !self.unaided && self.extra_states.is_none() && self.words.is_none()
    }

    /// The learner when none is asked for: the target's `usual` one, if it suits the other options.
    pub fn learner_or_default(&self, usual: LearnerKind) -> LearnerKind {
        let suits = usual.learns_outputs() || self.machine.is_none_or(|kind| kind == MachineKind::Dfa);
        if suits && !self.no_reset && !self.noisy { usual } else { LearnerKind::default() }
    }

    /// The names of the default learner's heuristics and of the searches.
    pub fn parts() -> impl Iterator<Item = &'static str> {
        crate::agent::parts()
    }

    /// What they ask for that cannot be done in one walk.
    pub(crate) fn needs_resets(&self) -> Option<&'static str> {
        let is_given_words = self.words.is_some() || !self.hints.is_empty() || !self.handed.is_empty();
        let wishes = [
            (self.learner != LearnerKind::LazyIid, "this learner"),
            (is_given_words || self.examples != ExampleSource::Explore, "a supply of examples"),
            (self.extra_states.is_some(), "the complete test"),
            (self.curve, "a curve"),
            (self.noisy, "outvoting slips and wrong views"),
        ];
        wishes.into_iter().find_map(|(is_wanted, what)| is_wanted.then_some(what))
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            learner: LearnerKind::default(),
            machine: None,
            seed: 1,
            blind: false,
            examples: ExampleSource::default(),
            words: None,
            hints: Vec::new(),
            handed: Vec::new(),
            max_actions: Self::DEFAULT_MAX_ACTIONS,
            unaided: false,
            effort: 1.0,
            extra_states: None,
            no_reset: false,
            noisy: false,
            journal: None,
            curve: false,
            sparse_curve: false,
            without: Vec::new(),
        }
    }
}
