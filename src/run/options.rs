//! What a user can set about a run.

use std::path::PathBuf;

use serde::Serialize;

use crate::automaton::Word;
use crate::learn::LearnerKind;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, clap::ValueEnum)]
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
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    pub learner: LearnerKind,
    pub seed: u64,
    /// Give the agent the accept bit alone.
    pub blind: bool,
    pub examples: ExampleSource,
    /// These examples and no others.
    pub words: Option<Vec<Word>>,
    /// Further examples, in order. Each is taken once that many examples have been seen, and the
    /// run before that moment is the same as without it.
    pub handed: Vec<(u64, Word)>,
    /// Steps plus resets.
    pub max_actions: u64,
    /// The agent decides when to stop. Always so without a referee.
    pub unaided: bool,
    /// Scales how long an unaided agent looks for a counterexample.
    pub effort: f64,
    /// Records what is observed, and resumes from what the file already has.
    pub journal: Option<PathBuf>,
}

impl Options {
    pub const DEFAULT_MAX_ACTIONS: u64 = 100_000_000;
}

impl Default for Options {
    fn default() -> Self {
        Self {
            learner: LearnerKind::default(),
            seed: 1,
            blind: false,
            examples: ExampleSource::default(),
            words: None,
            handed: Vec::new(),
            max_actions: Self::DEFAULT_MAX_ACTIONS,
            unaided: false,
            effort: 1.0,
            journal: None,
        }
    }
}
