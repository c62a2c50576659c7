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

/// Runs of these lengths are tried over the actions that lead nowhere, which are fewer and make a password.
const PASSWORD_LENGTHS: [u32; 2] = [3, 5];

/// A pass with this few runs is short and the likeliest to find a gate, so at first it has this many times the share.
const FEW_RUNS: usize = 8;
const FIRST_PASS: f64 = 7.0;

/// The fewest steps of an episode, so that the way back is not most of it.
const SHORTEST: usize = 128;

/// Every run of `length` of some `letters`. A run of one is repeated.
struct Pass {
    letters: Vec<Symbol>,
    length: u32,
}

impl Pass {
    /// Shortest first.
    fn all(hypothesis: &Hypothesis, survey: &Survey) -> Vec<Self> {
        let waits: Vec<Symbol> = survey.waits().collect();
        let passwords = PASSWORD_LENGTHS.into_iter().filter(|_| waits.len() > 1);
        let mut passes: Vec<Self> = (1..=MOST_RUNS.ilog2())
            .map(|length| Self { letters: hypothesis.symbols().collect(), length })
            .chain(passwords.map(|length| Self { letters: waits.clone(), length }))
            .filter(|pass| pass.runs().saturating_mul(hypothesis.alphabet().len()) <= MOST_RUNS)
            .collect();
        passes.sort_by_key(Self::runs);
        passes
    }

    fn runs(&self) -> usize {
        self.letters.len().saturating_pow(self.length)
    }

    fn run(&self, number: usize) -> Word {
        let letter = |place| self.letters[number / self.letters.len().pow(place) % self.letters.len()];
        if self.length == 1 { vec![letter(0); REPEATS] } else { (0..self.length).map(letter).collect() }
    }
}

#[derive(Default)]
pub(super) struct Knock {
    /// Those that this round has left, the present one last.
    passes: Vec<Pass>,
    /// For each view, how many of this pass's words have been tried or passed over.
    cursors: Vec<usize>,
    /// The passes of this round that are done, and the rounds that are.
    done: u32,
    rounds: u32,
}

impl Knock {
    /// The next word to try from `state`.
    fn word(&mut self, hypothesis: &Hypothesis, survey: &Survey, state: StateId) -> Option<Word> {
        let (pass, view) = (self.passes.last()?, survey.output(state).view());
        self.cursors.resize(self.cursors.len().max(view + 1), 0);
        let cursor = &mut self.cursors[view];
        while *cursor < pass.runs() * hypothesis.alphabet().len() {
            let (run, last) = (pass.run(*cursor % pass.runs()), Symbol::new(*cursor / pass.runs()));
            let is_repeated = pass.length == 1;
            let is_usual = !is_repeated || !survey.is_move(run[0]) || run[0] == last;
            let before = run.iter().try_fold(state, |at, &symbol| hypothesis.target(at, symbol));
            let before = before.filter(|&before| is_usual && (!is_repeated || survey.output(before).view() == view));
            let is_goal = |before| survey.reaches_goal(hypothesis, before, last);
            let is_telling =
                |before| survey.is_blocked(hypothesis, before, last) || (survey.is_move(last) && is_goal(before));
            if before.is_some_and(is_telling) {
                return Some([run, vec![last]].concat());
            }
            *cursor += 1;
        }
        None
    }
}

impl Search for Knock {
    fn share(&self, episode: &Episode) -> f64 {
        let is_short = |pass: &Pass| pass.length == 1 || pass.runs() <= FEW_RUNS;
        match (self.rounds, self.done) {
            _ if episode.hypothesis().alphabet().len().pow(2) > MOST_RUNS => 0.0,
            _ if episode.regime != Regime::Seeking => 1.0,
            (0, _) if self.passes.last().is_none_or(is_short) => FIRST_PASS,
            (rounds, pass) => 1.0 / f64::from(pass.max(1) + 2 * rounds),
        }
    }

    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        if self.passes.is_empty() {
            self.passes = Pass::all(episode.hypothesis(), episode.survey()).into_iter().rev().collect();
        }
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
            self.passes.pop();
            (self.done, self.rounds) =
                if self.passes.is_empty() { (0, self.rounds + 1) } else { (self.done + 1, self.rounds) };
            self.cursors.clear();
        }
        Ok(())
    }
}
