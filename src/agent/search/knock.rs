//! Tries every short run of actions before each bump and each goal. A closed gate looks like a wall,
//! and may open to a knock or a clock.

use super::{Regime, Search};
use crate::agent::episode::{Episode, Navigator};
use crate::agent::legs::Avoid;
use crate::agent::survey::Survey;
use crate::automaton::{StateId, Symbol, Word};
use crate::learn::{Hypothesis, Stop};

/// How often the first pass repeats an action that leaves the agent where it is.
const REPEATS: usize = 4;

/// Longer runs are tried while there are no more than this many of them.
const MOST_RUNS: usize = 4_096;

/// The first pass is short and the likeliest to find a gate, so it has this many times the share.
const FIRST_PASS: f64 = 7.0;

/// The fewest steps of an episode, so that the way back is not most of it.
const SHORTEST: usize = 128;

#[derive(Default)]
pub(super) struct Knock {
    /// 0 for one action over and over. After that, every run of one action more than this.
    pass: u32,
    /// For each view, how many of this pass's words have been tried or passed over.
    cursors: Vec<usize>,
    rounds: u32,
}

impl Knock {
    /// The next word to try from `state`.
    fn word(&mut self, hypothesis: &Hypothesis, survey: &Survey, state: StateId) -> Option<Word> {
        let (actions, view) = (hypothesis.alphabet().len(), survey.output(state).view());
        let length = self.pass + 2;
        self.cursors.resize(self.cursors.len().max(view + 1), 0);
        let cursor = &mut self.cursors[view];
        while *cursor < actions.pow(length) {
            let mut word: Word = (0..length).map(|place| Symbol::new(*cursor / actions.pow(place) % actions)).collect();
            let last = word.pop()?;
            if self.pass == 0 {
                word = vec![word[0]; REPEATS];
            }
            let is_usual = self.pass > 0 || !survey.is_move(word[0]) || word[0] == last;
            let before = word.iter().try_fold(state, |at, &symbol| hypothesis.target(at, symbol));
            let before = before.filter(|&before| is_usual && (self.pass > 0 || survey.output(before).view() == view));
            let is_goal = |before| hypothesis.step(before, last).is_some_and(|step| survey.is_goal(step.output));
            let is_telling =
                |before| survey.is_blocked(hypothesis, before, last) || (survey.is_move(last) && is_goal(before));
            if before.is_some_and(is_telling) {
                return Some([word, vec![last]].concat());
            }
            *cursor += 1;
        }
        None
    }
}

impl Search for Knock {
    fn share(&self, episode: &Episode) -> f64 {
        match (self.rounds, self.pass) {
            _ if episode.hypothesis().alphabet().len().pow(2) > MOST_RUNS => 0.0,
            _ if episode.regime != Regime::Seeking => 1.0,
            (0, 0) => FIRST_PASS,
            (rounds, pass) => 1.0 / f64::from(pass.max(1) + 2 * rounds),
        }
    }

    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        if self.rounds > 0 {
            episode.jump(Avoid::Hopeless)?;
        }
        let end = episode.word().len() + episode.length().max(SHORTEST);
        let mut has_knocked = false;
        while let Some(state) = episode.state().filter(|_| episode.word().len() < end) {
            let (hypothesis, Navigator { survey, routes, .. }) = episode.parts();
            let mut word = None;
            let there = routes.nearest(hypothesis, state, usize::MAX, |at, _| {
                word = self.word(hypothesis, survey, at);
                word.is_some()
            });
            let Some((there, word)) = there.zip(word) else { break };
            self.cursors[survey.output(there).view()] += 1;
            let route = [routes.route(there), word].concat();
            episode.walk(&route)?;
            has_knocked = true;
        }
        if !has_knocked {
            let goes_on = episode.hypothesis().alphabet().len().max(2).pow(self.pass + 3) <= MOST_RUNS;
            (self.pass, self.rounds) = if goes_on { (self.pass + 1, self.rounds) } else { (0, self.rounds + 1) };
            self.cursors.clear();
        }
        Ok(())
    }
}
