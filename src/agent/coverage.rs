//! Which transitions a pass of testing has taken.

use super::survey::Survey;
use crate::automaton::{StateId, Symbol, Word, stable_hash};
use crate::learn::Hypothesis;

const NOT_TAKEN: StateId = StateId(u32::MAX);

/// How many of a state's untaken transitions are compared, so that a wide alphabet costs no more.
const COMPARED: usize = 16;

#[derive(Default)]
pub(super) struct Coverage {
    /// Where each transition led when it was taken.
    taken: Vec<StateId>,
    /// For each state of a wide alphabet, how many of its first transitions are taken.
    done: Vec<u16>,
    /// What this episode was the first to take, and at which step.
    fresh: Vec<(usize, StateId, Symbol)>,
    /// How far down the survey's list of states everything has been handed out.
    cursor: usize,
    /// The hypothesis's revision when nothing was left to take.
    complete: Option<u64>,
    /// Orders the symbols, differently in each pass: what follows a wrong transition decides whether it shows.
    shuffle: u64,
}

impl Coverage {
    pub fn new(shuffle: u64) -> Self {
        Self { shuffle, ..Self::default() }
    }

    /// Most errors show after any action but the fingerprint's first, and a few only after it. So the
    /// first pass avoids that action, and half of the others.
    pub fn avoids_fingerprint(&self) -> bool {
        self.shuffle.is_multiple_of(2)
    }

    /// An error that has outlived a pass may take several telling steps to show. So half of the later passes give it those.
    pub fn is_thorough(&self) -> bool {
        self.shuffle & 2 != 0
    }

    pub fn is_complete(&self, hypothesis: &Hypothesis) -> bool {
        self.complete == Some(hypothesis.revision())
    }

    /// Notes a transition as taken at the episode's step `step`.
    #[inline]
    pub fn take(&mut self, hypothesis: &Hypothesis, from: StateId, symbol: Symbol, step: usize) {
        self.taken.resize(hypothesis.transitions(), NOT_TAKEN);
        let to = hypothesis.step(from, symbol).map_or(NOT_TAKEN, |step| step.target);
        if std::mem::replace(&mut self.taken[hypothesis.slot(from, symbol)], to) != to {
            self.fresh.push((step, from, symbol));
        }
        if hypothesis.alphabet().len() > COMPARED {
            self.done.resize(hypothesis.len(), 0);
            let rest = hypothesis.symbols().skip(self.done[from.index()].into());
            self.done[from.index()] +=
                rest.take_while(|&symbol| self.is_taken(hypothesis, from, symbol)).count() as u16;
        }
    }

    #[inline]
    fn is_taken(&self, hypothesis: &Hypothesis, state: StateId, symbol: Symbol) -> bool {
        hypothesis
            .step(state, symbol)
            .is_none_or(|step| self.taken.get(hypothesis.slot(state, symbol)) == Some(&step.target))
    }

    /// How many transitions this episode was the first to take.
    pub fn gained(&self) -> usize {
        self.fresh.len()
    }

    pub fn begin_episode(&mut self) {
        self.fresh.clear();
    }

    /// Takes back what the episode first took after its step `step`.
    pub fn retract(&mut self, hypothesis: &Hypothesis, step: usize) {
        for &(_, from, symbol) in self.fresh.iter().rev().take_while(|&&(taken_at, ..)| taken_at > step) {
            self.taken[hypothesis.slot(from, symbol)] = NOT_TAKEN;
            if let Some(done) = self.done.get_mut(from.index()) {
                *done = symbol.0.min(*done);
            }
        }
    }

    /// Self-loops come first, since they leave the others within reach.
    #[inline]
    pub fn untaken(&self, hypothesis: &Hypothesis, state: StateId, allowed: impl Fn(Symbol) -> bool) -> Option<Symbol> {
        let rest =
            (self.done.get(state.index()).map_or(0, |&done| done.into())..hypothesis.alphabet().len()).map(Symbol::new);
        let wanted = rest
            .filter(|&symbol| !self.is_taken(hypothesis, state, symbol))
            .take(COMPARED)
            .filter(|&symbol| allowed(symbol));
        wanted.min_by_key(|&symbol| {
            (hypothesis.target(state, symbol) != Some(state), stable_hash((self.shuffle, state, symbol)))
        })
    }

    /// The way through the next transition not yet taken, nearest to the start first.
    pub fn route_from_start(&mut self, hypothesis: &Hypothesis, survey: &mut Survey) -> Option<Word> {
        while !self.is_complete(hypothesis) {
            let from_the_top = self.cursor == 0;
            while let Some(&state) = survey.states().get(self.cursor) {
                if let Some(symbol) = self.untaken(hypothesis, state, |_| true) {
                    let route = survey.route_to(state);
                    if hypothesis.trace(StateId::START, &route).get(route.len()) == Some(&state) {
                        return Some([route, vec![symbol]].concat());
                    }
                }
                self.cursor += 1;
            }
            self.cursor = 0;
            if !survey.refresh(hypothesis, 0) && from_the_top {
                self.complete = Some(hypothesis.revision());
            }
        }
        None
    }
}
