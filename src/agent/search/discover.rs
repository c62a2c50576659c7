//! A greedy tour of the actions not yet tried, with a reset only when that is the shorter way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::agent::Episode;
use crate::automaton::{StateId, Symbol, Word};
use crate::learn::{Hypothesis, Purpose, Routes, Stop};

/// The shortest known way from the start to a state: its length and its last transition.
#[derive(Clone, Copy)]
struct Approach {
    length: u32,
    last: Option<(StateId, Symbol)>,
}

#[derive(Default)]
pub(in crate::agent) struct Discover {
    numbering: u32,
    routes: Routes,
    approaches: Vec<Option<Approach>>,
    /// The transition by which the tour first came to each state.
    entries: Vec<Option<(StateId, Symbol)>>,
    /// States that may have an untried action, nearest to the start first.
    open: BinaryHeap<Reverse<(u32, StateId)>>,
    /// The hypothesis's revision and size at the last survey.
    surveyed: Option<(u64, usize)>,
    /// The last route went astray. The next episode is left to testing, or it might do so for ever.
    was_misled: bool,
    /// How often the second action, right after the first, led back, less how often it did not.
    undoes: FxHashMap<(Symbol, Symbol), i32>,
}

fn has_untried(hypothesis: &Hypothesis, state: StateId) -> bool {
    hypothesis.symbols().any(|symbol| hypothesis.step(state, symbol).is_none())
}

impl Discover {
    /// Walks until a reset is the better way on. Returns whether there was anything to try.
    pub fn walk(&mut self, episode: &mut Episode) -> Result<bool, Stop> {
        if self.numbering != episode.hypothesis().numbering() {
            let undoes = std::mem::take(&mut self.undoes);
            *self = Self { numbering: episode.hypothesis().numbering(), undoes, ..Self::default() };
        }
        if std::mem::take(&mut self.was_misled) || self.nearest_to_start(episode.hypothesis()).is_none() {
            return Ok(false);
        }
        episode.intend(Purpose::Discover)?;
        let so_far = episode.oracle().position().map(|at| episode.oracle().tree().word(at));
        episode.walk(&so_far.unwrap_or_default())?;
        if episode.is_surprising() {
            return Ok(true);
        }
        let mut route = self.route_on(episode);
        if route.is_none() {
            episode.restart();
            route = self.route_from_start(episode.hypothesis());
        }
        while let Some(way) = route {
            way.into_iter().try_for_each(|symbol| self.step(episode, symbol))?;
            // Where something is hidden, a route need not lead where the hypothesis says.
            let Some(symbol) = episode.state().and_then(|state| self.untried(episode.hypothesis(), state)) else {
                self.was_misled = !episode.is_surprising();
                break;
            };
            self.step(episode, symbol)?;
            while episode.state().is_some() && episode.is_unsettled() {
                self.step(episode, symbol)?;
            }
            episode.offer()?;
            route = self.route_on(episode);
        }
        Ok(true)
    }

    /// The way to the nearest untried action, unless one is nearer after a reset.
    fn route_on(&mut self, episode: &Episode) -> Option<Word> {
        let (hypothesis, state) = (episode.hypothesis(), episode.state()?);
        if has_untried(hypothesis, state) {
            return Some(Word::new());
        }
        let by_reset = self.nearest_to_start(hypothesis)?.0 as usize + 1;
        let found = |state, distance| distance > by_reset || has_untried(hypothesis, state);
        let end = self.routes.nearest(hypothesis, state, usize::MAX, found)?;
        (self.routes.distance(end)? <= by_reset).then(|| self.routes.route(end))
    }

    fn route_from_start(&mut self, hypothesis: &Hypothesis) -> Option<Word> {
        loop {
            let (_, end) = self.nearest_to_start(hypothesis)?;
            let steps = std::iter::successors(self.last_step(end), |&(from, _)| self.last_step(from));
            let mut route: Word = steps.map(|(_, symbol)| symbol).collect();
            route.reverse();
            if hypothesis.trace(StateId::START, &route).get(route.len()) == Some(&end) {
                return Some(route);
            }
            self.survey(hypothesis);
        }
    }

    fn last_step(&self, state: StateId) -> Option<(StateId, Symbol)> {
        self.approaches.get(state.index()).copied()??.last
    }

    /// Tries first what changed nothing one state earlier, and leaves the way back for last. Where
    /// moves can be undone, that takes most transitions just once.
    fn untried(&self, hypothesis: &Hypothesis, state: StateId) -> Option<Symbol> {
        let entry = self.entries.get(state.index()).copied().flatten();
        let order = |&symbol: &Symbol| {
            let (before, entry) = entry?;
            let leads_back = self.undoes.get(&(entry, symbol)).is_some_and(|&score| score > 0);
            Some((leads_back, hypothesis.target(before, symbol) != Some(before), symbol == entry))
        };
        hypothesis.symbols().filter(|&symbol| hypothesis.step(state, symbol).is_none()).min_by_key(order)
    }

    fn step(&mut self, episode: &mut Episode, symbol: Symbol) -> Result<(), Stop> {
        let Some(from) = episode.state() else { return Ok(()) };
        let is_new = episode.hypothesis().step(from, symbol).is_none();
        episode.step(symbol)?;
        let Some(to) = episode.state() else { return Ok(()) };
        self.entries.resize(episode.hypothesis().len(), None);
        if to != from {
            self.entries[to.index()].get_or_insert((from, symbol));
        }
        if let Some((before, entry)) = self.entries[from.index()].filter(|_| is_new) {
            *self.undoes.entry((entry, symbol)).or_default() += if to == before { 1 } else { -1 };
        }
        let hypothesis = episode.hypothesis();
        self.approaches.resize(hypothesis.len(), None);
        if let Some(length) = self.approaches[from.index()].map(|approach| approach.length + 1)
            && self.approaches[to.index()].is_none_or(|known| length < known.length)
        {
            self.approaches[to.index()] = Some(Approach { length, last: Some((from, symbol)) });
            if has_untried(hypothesis, to) {
                self.open.push(Reverse((length, to)));
            }
        }
        Ok(())
    }

    /// The state with an untried action that is nearest to the start, and its distance.
    fn nearest_to_start(&mut self, hypothesis: &Hypothesis) -> Option<(u32, StateId)> {
        if hypothesis.is_complete() {
            return None;
        }
        // A tour comes upon most states by a long way round, so measure again as the hypothesis grows.
        if self.surveyed.is_none_or(|(_, size)| hypothesis.len() > size + size / 8) {
            self.survey(hypothesis);
        }
        loop {
            match self.open.peek() {
                Some(&Reverse(nearest)) if has_untried(hypothesis, nearest.1) => return Some(nearest),
                Some(_) => drop(self.open.pop()),
                None if self.surveyed == Some((hypothesis.revision(), hypothesis.len())) => return None,
                None => self.survey(hypothesis),
            }
        }
    }

    fn survey(&mut self, hypothesis: &Hypothesis) {
        self.surveyed = Some((hypothesis.revision(), hypothesis.len()));
        self.routes.spread(hypothesis, StateId::START, usize::MAX);
        let approach = |state| {
            Some(Approach { length: self.routes.distance(state)? as u32, last: self.routes.steps_back(state).next() })
        };
        self.approaches = hypothesis.states().map(approach).collect();
        let open = hypothesis.states().filter(|&state| has_untried(hypothesis, state));
        self.open = open.filter_map(|state| Some(Reverse((self.approaches[state.index()]?.length, state)))).collect();
    }
}
