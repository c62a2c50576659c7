//! Which transitions a round of testing has taken.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::survey::Survey;
use crate::automaton::{StateId, Symbol, Word};
use crate::learn::Chart;

const NOT_TAKEN: StateId = StateId(u32::MAX);

#[derive(Default)]
pub(super) struct Coverage {
    /// Where each transition led when it was taken.
    taken: Vec<StateId>,
    /// What this episode was the first to take, and at which step.
    fresh: Vec<(usize, usize)>,
    /// How far down the survey's list of states everything has been handed out.
    cursor: usize,
    /// The chart's revision when nothing was left to take.
    complete: Option<u64>,
    /// Orders the symbols, differently in each pass: what follows a wrong transition decides whether it shows.
    shuffle: u64,
}

impl Coverage {
    pub fn new(shuffle: u64) -> Self {
        Self { shuffle, ..Self::default() }
    }

    /// Most errors show after any action but the blind spot, and a few only after it. So the first
    /// pass minds it, and half of the others.
    pub fn minds_blind_spot(&self) -> bool {
        self.shuffle.is_multiple_of(2)
    }

    pub fn is_complete(&self, chart: &Chart) -> bool {
        self.complete == Some(chart.revision())
    }

    /// Notes a transition as taken at the episode's step `step`.
    #[inline]
    pub fn take(&mut self, chart: &Chart, from: StateId, symbol: Symbol, step: usize) {
        self.taken.resize(chart.transitions(), NOT_TAKEN);
        let (slot, to) = (chart.slot(from, symbol), chart.target(from, symbol).unwrap_or(NOT_TAKEN));
        if std::mem::replace(&mut self.taken[slot], to) != to {
            self.fresh.push((step, slot));
        }
    }

    pub fn begin_episode(&mut self) {
        self.fresh.clear();
    }

    /// Takes back what the episode first took after its step `step`.
    pub fn retract(&mut self, step: usize) {
        for &(_, slot) in self.fresh.iter().rev().take_while(|&&(taken_at, _)| taken_at > step) {
            self.taken[slot] = NOT_TAKEN;
        }
    }

    /// Self-loops come first, since they leave the others within reach.
    #[inline]
    pub fn untaken(&self, chart: &Chart, state: StateId, allowed: impl Fn(StateId) -> bool) -> Option<Symbol> {
        let wanted = chart.symbols().filter_map(|symbol| {
            let to = chart.target(state, symbol)?;
            let is_taken = self.taken.get(chart.slot(state, symbol)) == Some(&to);
            (!is_taken && !chart.sight(state).over() && allowed(to))
                .then(|| (to != state, FxBuildHasher.hash_one((self.shuffle, state, symbol)), symbol))
        });
        wanted.min().map(|(.., symbol)| symbol)
    }

    /// The way through the next transition not yet taken, nearest to the start first.
    pub fn route_from_start(&mut self, chart: &Chart, survey: &mut Survey) -> Option<Word> {
        while !self.is_complete(chart) {
            let from_the_top = self.cursor == 0;
            while let Some(&state) = survey.states().get(self.cursor) {
                if let Some(symbol) = self.untaken(chart, state, |_| true) {
                    let route = survey.route_to(state);
                    if chart.trace(StateId::START, &route).get(route.len()) == Some(&state) {
                        return Some([route, vec![symbol]].concat());
                    }
                }
                self.cursor += 1;
            }
            self.cursor = 0;
            if !survey.refresh(chart, true) && from_the_top {
                self.complete = Some(chart.revision());
            }
        }
        None
    }
}
