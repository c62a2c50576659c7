//! How long episodes are, and when an unaided agent stops.
//!
//! It stops when two things hold. It has tested for a number of *rounds*, each of which takes every
//! transition, so that the effort grows with the hypothesis. And it has been quiet for many times as
//! long as any error has taken to find, so that the effort grows with how well this world hides.

mod complete;
mod evidence;
mod identifiers;
mod minimal;
mod unwalked;

pub use complete::TestTooLarge;
pub(crate) use complete::{CompleteTest, TestResult};
pub(crate) use evidence::Evidence;
pub(crate) use minimal::Minimal;
use rand::RngExt;

use super::Episode;
use crate::automaton::{Word, random_word};
use crate::learn::{Oracle, Stop};
use unwalked::Unwalked;

/// Rounds without a surprise that satisfy an agent whose effort is 1.
const CLEAN_ROUNDS: f64 = 4.0;
const ROUND_STEPS_A_TRANSITION: usize = 6;
const QUIET_STEPS_A_ROUND: usize = 8;

/// The quiet actions that it wants: this many, and so many for each that the hardest error took to find.
const LEAST_QUIET: f64 = 100_000.0;
const QUIET_AN_ACTION: f64 = 8.0;

/// While no word has been accepted, the hypothesis says little of the world, and it looks this much longer.
const UNDECIDED_FACTOR: f64 = 24.0;

const SHORTEST_EPISODE: f64 = 16.0;

/// The longest episode grows while nothing is found, so that any bound on length is passed in the end.
const FIRST_LONGEST_EPISODE: f64 = 128.0;
const QUIET_STEPS_A_LONGEST: f64 = 8.0;

/// Once the searches have stayed within the tree this many times in a row, every other episode is led out of it.
const MOST_IDLE_EPISODES: u32 = 256;

#[derive(Default)]
pub(super) struct Patience {
    effort: Option<f64>,
    /// A word must be accepted for the result to be one.
    wants_acceptance: bool,
    has_accepted: bool,
    revision: Option<u64>,
    /// A round that began under another hypothesis does not count.
    round_is_whole: bool,
    clean_rounds: u32,
    round_steps: usize,
    /// Since the hypothesis last changed: the steps of all episodes, known or not, and the real actions.
    quiet_steps: usize,
    quiet_actions: u64,
    longest_quiet: u64,
    idle_episodes: u32,
    unwalked: Unwalked,
    is_led_out: bool,
    is_exhausted: bool,
}

impl Patience {
    /// Without an `effort` it goes on until there is nothing left to walk.
    pub fn new(effort: Option<f64>, wants_acceptance: bool) -> Self {
        Self { effort, wants_acceptance, ..Self::default() }
    }

    pub fn is_spent(&mut self, revision: u64) -> bool {
        if self.revision.replace(revision) != Some(revision) {
            self.round_is_whole = self.round_steps == 0;
            self.longest_quiet = self.longest_quiet.max(self.quiet_actions);
            (self.clean_rounds, self.quiet_steps, self.quiet_actions, self.idle_episodes) = (0, 0, 0, 0);
        }
        self.is_exhausted
            || self.has_waited(if self.wants_acceptance && !self.has_accepted { UNDECIDED_FACTOR } else { 1.0 })
    }

    /// Whether it has waited `factor` times as long as it does for a hypothesis that accepts something.
    pub fn has_waited(&self, factor: f64) -> bool {
        let least = LEAST_QUIET * factor;
        self.effort.is_some_and(|effort| {
            f64::from(self.clean_rounds) >= effort * CLEAN_ROUNDS
                && self.quiet_actions as f64 >= effort * (least + QUIET_AN_ACTION * self.longest_quiet as f64)
        })
    }

    /// The actions that episodes have taken since the hypothesis became `revision`.
    pub fn quiet_actions(&self, revision: u64) -> u64 {
        if self.revision == Some(revision) { self.quiet_actions } else { 0 }
    }

    /// If it is time for one, a word that was not in the tree, for the next episode to [`go_beyond`].
    pub fn way_out(&mut self, symbols: usize, oracle: &mut Oracle) -> Result<Option<Word>, Stop> {
        self.is_led_out = !self.is_led_out && self.idle_episodes >= MOST_IDLE_EPISODES;
        let word = if self.is_led_out { self.unwalked.walk(symbols, oracle)? } else { None };
        self.is_exhausted |= self.is_led_out && word.is_none();
        Ok(word)
    }

    /// How many episodes in a row have stayed within known words.
    pub fn idle_episodes(&self) -> u32 {
        self.idle_episodes
    }

    pub fn quiet_steps(&self) -> usize {
        self.quiet_steps
    }

    /// Whether all that the round still needs is to take the transitions that it has left out.
    pub fn is_round_long_enough(&self, episode: &Episode) -> bool {
        let transitions = episode.survey().states().len() * episode.hypothesis().alphabet().len();
        // Where the rounds are not what it is waiting for, the searches need not be interrupted so often.
        self.round_steps
            >= (transitions * ROUND_STEPS_A_TRANSITION).max(self.quiet_steps / QUIET_STEPS_A_ROUND).max(150)
    }

    /// Counts an episode that took `actions` real ones. Returns whether it ended a round.
    pub fn spend(&mut self, episode: &Episode, actions: u64, has_covered: bool) -> bool {
        if !self.is_led_out {
            self.idle_episodes = if actions > 0 { 0 } else { self.idle_episodes.saturating_add(1) };
        }
        self.has_accepted |= episode.survey().has_two_verdicts() || episode.hypothesis().start().accepted();
        self.round_steps += episode.word().len() + 1;
        self.quiet_steps += episode.word().len() + 1;
        self.quiet_actions += actions;
        let ends_round = has_covered && self.is_round_long_enough(episode);
        if ends_round {
            self.clean_rounds += u32::from(self.round_is_whole);
            (self.round_steps, self.round_is_whole) = (0, true);
        }
        ends_round
    }

    /// Nothing says how long a word it takes to show an error, so each doubling of the length gets
    /// the same share of the steps.
    pub fn episode_length(&self, episode: &mut Episode) -> usize {
        let longest = (self.quiet_steps as f64 / QUIET_STEPS_A_LONGEST).max(FIRST_LONGEST_EPISODE);
        let least_share = SHORTEST_EPISODE / longest;
        (SHORTEST_EPISODE / (least_share + (1.0 - least_share) * episode.rng().random::<f64>())) as usize
    }
}

/// Walks `word` and as far again, so that a tree with one branch is outgrown by doubling and not step by step.
pub(super) fn go_beyond(word: &Word, episode: &mut Episode) -> Result<(), Stop> {
    let (hypothesis, navigator) = episode.parts();
    let rest = random_word(hypothesis.alphabet(), word.len(), &mut navigator.rng);
    episode.walk(word)?;
    episode.walk(&rest)
}
