//! The options of a run, which `watch`, `run`, `render` and `bench` share.

use std::path::PathBuf;

use super::Failure;
use crate::automaton::{Alphabet, MachineKind};
use crate::learn::LearnerKind;
use crate::run::target::Target;
use crate::run::{ExampleSource, Options};

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Options of a run")]
pub struct RunArgs {
    /// [default: the scene's, or lazy-iid]
    #[arg(long, ignore_case = true)]
    pub learner: Option<LearnerKind>,
    /// What to learn. A scene's or a program's output is its view, with `accepted` [default: the file's own kind, or dfa]
    #[arg(long, value_name = "KIND", ignore_case = true)]
    machine: Option<MachineKind>,
    /// The same target, options and seed give the same run [default: 1]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Give the agent the accept bit alone
    #[arg(long)]
    blind: bool,
    /// Where examples come from
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    examples: ExampleSource,
    /// These examples and no others, such as b,a,aa; λ or an empty item is the empty word
    #[arg(long, value_name = "WORDS", conflicts_with = "examples", allow_hyphen_values = true)]
    words: Option<String>,
    /// An example to begin with, after which the agent explores as usual; repeatable
    #[arg(long = "hint", value_name = "WORD", allow_hyphen_values = true)]
    hints: Vec<String>,
    /// Stop after this many steps plus resets
    #[arg(long, default_value_t = Options::DEFAULT_MAX_ACTIONS, value_name = "N")]
    max_actions: u64,
    /// Let the agent decide when to stop; the referee only scores the end
    #[arg(long)]
    unaided: bool,
    /// Scale how long an unaided agent looks for a counterexample
    #[arg(long, default_value_t = 1.0, value_name = "X", value_parser = positive)]
    effort: f64,
    /// Unaided: stop only when no machine with up to K more states than the hypothesis could differ from it
    #[arg(long, value_name = "K", conflicts_with = "words")]
    extra_states: Option<u32>,
    /// Learn in one unbroken walk; the result is the automaton from where the agent ends
    #[arg(long, conflicts_with_all = ["words", "hints", "extra_states"])]
    no_reset: bool,
    /// Use resets, though the scene is usually learned with none
    #[arg(long, conflicts_with = "no_reset")]
    resets: bool,
    /// The environment may slip or misreport: learn its automaton without the noise, and measure the rates
    #[arg(long)]
    noisy: bool,
    /// Record what is observed in FILE, and resume from what it already has
    #[arg(long, value_name = "FILE")]
    pub journal: Option<PathBuf>,
    /// Leave out these heuristics or searches, to measure what they are worth
    #[arg(long, value_name = "PARTS", value_delimiter = ',', value_parser = Options::parts().collect::<Vec<_>>())]
    without: Vec<String>,
}

fn positive(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number: &f64| number.is_finite() && *number > 0.0).ok_or("expected a number above 0")
}

impl RunArgs {
    /// `options` with no reset, if that is usual for `target` and nothing says otherwise.
    pub fn with_usual_resets(&self, target: &Target, options: Options) -> Options {
        if self.resets { options } else { target.with_usual_resets(options) }
    }

    pub(super) fn options_for(&self, target: &Target) -> Result<Options, Failure> {
        Ok(self.with_usual_resets(target, self.options(target.alphabet(), target.usual_learner())?))
    }

    /// `usual_learner` is the target's own, for when `--learner` is absent.
    pub fn options(&self, alphabet: &Alphabet, usual_learner: LearnerKind) -> Result<Options, Failure> {
        let parse =
            |flag: &str, word: &str| alphabet.parse(word).map_err(|error| format!("{flag}: in `{word}`, {error}"));
        let options = Options {
            learner: usual_learner,
            seed: self.seed.unwrap_or(Options::default().seed),
            blind: self.blind,
            examples: self.examples,
            words: self
                .words
                .as_ref()
                .map(|list| list.split(',').map(|word| parse("--words", word)).collect())
                .transpose()?,
            hints: self.hints.iter().map(|word| parse("--hint", word)).collect::<Result<_, _>>()?,
            handed: Vec::new(),
            machine: self.machine,
            without: self.without.clone(),
            max_actions: self.max_actions,
            unaided: self.unaided,
            effort: self.effort,
            extra_states: self.extra_states,
            no_reset: self.no_reset,
            noisy: self.noisy,
            journal: self.journal.clone(),
            curve: false,
            sparse_curve: false,
        };
        Ok(Options { learner: self.learner.unwrap_or(options.learner_or_default(usual_learner)), ..options })
    }
}
