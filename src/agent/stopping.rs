//! How long episodes are, and when an unaided agent stops.
//!
//! Testing goes in rounds. A round takes every transition at least once, and lasts at least a set
//! number of steps. Rounds of one hypothesis are independent, so an error that one round exposes
//! with probability p survives r of them with probability (1 − p)ʳ.

use rand::RngExt;

use super::Episode;

/// Rounds without a surprise that satisfy an agent whose effort is 1.
const CLEAN_ROUNDS: f64 = 8.0;
const ROUND_STEPS_A_TRANSITION: usize = 6;
const SHORTEST_ROUND: usize = 150;

/// Until both verdicts have been seen the hypothesis's size says little of the world's, so rounds are longer.
const UNDECIDED_FACTOR: usize = 16;

const SHORTEST_EPISODE: f64 = 16.0;

/// With a referee the longest episode grows while nothing is found, so that any word is reached in the end.
const FIRST_LONGEST_EPISODE: f64 = 128.0;
const QUIET_STEPS_A_LONGEST: f64 = 8.0;

/// After this many episodes that never left the tree, there is nothing outside it to find.
const MOST_IDLE_EPISODES: u32 = 10_000;

pub(super) struct Patience {
    rounds_wanted: Option<f64>,
    revision: Option<u64>,
    /// A round that began under another hypothesis does not count.
    round_is_whole: bool,
    clean_rounds: u32,
    round_steps: usize,
    quiet_steps: usize,
    idle_episodes: u32,
}

fn round_length(episode: &Episode) -> usize {
    let usual = (episode.survey().states().len() * episode.hypothesis().alphabet().len() * ROUND_STEPS_A_TRANSITION)
        .max(SHORTEST_ROUND);
    if episode.has_probes() { usual } else { usual * UNDECIDED_FACTOR }
}

impl Patience {
    pub fn new(effort: Option<f64>) -> Self {
        Self {
            rounds_wanted: effort.map(|effort| effort * CLEAN_ROUNDS),
            revision: None,
            round_is_whole: false,
            clean_rounds: 0,
            round_steps: 0,
            quiet_steps: 0,
            idle_episodes: 0,
        }
    }

    pub fn is_spent(&mut self, revision: u64) -> bool {
        if self.revision.replace(revision) != Some(revision) {
            self.round_is_whole = self.round_steps == 0;
            (self.clean_rounds, self.quiet_steps, self.idle_episodes) = (0, 0, 0);
        }
        self.idle_episodes > MOST_IDLE_EPISODES
            || self.rounds_wanted.is_some_and(|wanted| f64::from(self.clean_rounds) >= wanted)
    }

    /// How many episodes in a row have stayed within known words.
    pub fn idle_episodes(&self) -> u32 {
        self.idle_episodes
    }

    pub fn is_round_long_enough(&self, episode: &Episode) -> bool {
        self.round_steps >= round_length(episode)
    }

    /// Returns whether the episode ended a round.
    pub fn spend(&mut self, episode: &Episode, left_the_tree: bool, covered: bool) -> bool {
        let steps = episode.word().len();
        self.idle_episodes = if left_the_tree { 0 } else { self.idle_episodes + 1 };
        self.round_steps += steps + 1;
        self.quiet_steps += steps + 1;
        let ends_round = covered && self.is_round_long_enough(episode);
        if ends_round {
            self.clean_rounds += u32::from(self.round_is_whole);
            (self.round_steps, self.round_is_whole) = (0, true);
        }
        ends_round
    }

    /// Nothing says how long a word it takes to show an error, so each doubling of the length gets
    /// the same share of the steps.
    pub fn episode_length(&self, episode: &mut Episode) -> usize {
        let longest = match self.rounds_wanted {
            Some(rounds) => round_length(episode) as f64 * rounds / CLEAN_ROUNDS / 2.0,
            None => (self.quiet_steps as f64 / QUIET_STEPS_A_LONGEST).max(FIRST_LONGEST_EPISODE),
        };
        let least_share = (SHORTEST_EPISODE / longest).min(1.0);
        (SHORTEST_EPISODE / (least_share + (1.0 - least_share) * episode.rng().random::<f64>())) as usize
    }
}
