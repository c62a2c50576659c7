//! While every step has had one verdict, tries words that are long and simple, such as `b` and then `a` 15 times.

use rand::RngExt;

use super::Search;
use crate::agent::episode::{Episode, Navigator};
use crate::automaton::{Word, random_word};
use crate::learn::Stop;

/// It succeeds early if at all, so most of its share is halved after this many steps, and goes on falling.
const HALFWAY: f64 = 2_000.0;
const LASTING_SHARE: f64 = 0.2;

/// Walks a short prefix, a short root over and over, and a short suffix. One walk tests every count up to its own.
pub(super) struct Repeats;

impl Search for Repeats {
    fn share(&self, episode: &Episode) -> f64 {
        let early = HALFWAY / (HALFWAY + episode.quiet_steps() as f64);
        if episode.survey().steps_have_two_verdicts() { 0.0 } else { LASTING_SHARE + (1.0 - LASTING_SHARE) * early }
    }

    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        let longest = (episode.length() as u32 / 2).max(1);
        let (hypothesis, Navigator { rng, .. }) = episode.parts();
        let mut short_word = |least: usize, chance_of_more: f64| {
            let more = (0..).take_while(|_| rng.random_bool(chance_of_more)).count();
            random_word(hypothesis.alphabet(), least + more, rng)
        };
        let (prefix, root, suffix) = (short_word(0, 0.2), short_word(1, 0.5), short_word(0, 0.5));
        let body = root.into_iter().cycle().take(rng.random_range(1..=longest) as usize);
        episode.walk(&prefix.into_iter().chain(body).chain(suffix).collect::<Word>())
    }
}
