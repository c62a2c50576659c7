//! The pieces that searches make their episodes of.
//!
//! What a world remembers shows only later and elsewhere. So an episode keeps clear of known deaths,
//! and ends on a suffix that would bring a wrong state to light.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::episode::{Episode, Navigator};
use super::survey::Survey;
use crate::automaton::{SeededRng, StateId, Symbol, Word};
use crate::learn::{Hypothesis, Stop};

/// An episode lasts once more for each this many steps of its opening.
const WAY_A_STAY: usize = 32;

/// How many transitions the search for a separating suffix may look at, on a map and elsewhere.
const PAIRS_ON_A_MAP: usize = 1 << 20;
const PAIRS_ELSEWHERE: usize = 1 << 11;

/// Separating suffixes in a row at the end of an episode, at most.
const MOST_CHECKS: usize = 3;

/// What an episode keeps clear of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Avoid {
    Nothing,
    /// States that leave nothing more to walk for.
    Ends,
    /// Those, and states from which nothing is accepted.
    Hopeless,
}

impl Avoid {
    pub fn any(rng: &mut SeededRng) -> Self {
        [Self::Nothing, Self::Ends, Self::Hopeless, Self::Hopeless][rng.random_range(0..4u8) as usize]
    }

    #[inline]
    pub fn allows(self, hypothesis: &Hypothesis, survey: &Survey, from: StateId, symbol: Symbol) -> bool {
        let Some(step) = hypothesis.step(from, symbol).filter(|_| self != Self::Nothing) else { return true };
        let loses_hope = || self == Self::Hopeless && survey.is_hopeful(from) && !survey.is_hopeful(step.target);
        !step.output.over() && (step.target == from || !(survey.is_an_end(step.target) || loses_hope()))
    }
}

fn any_symbol(hypothesis: &Hypothesis, rng: &mut SeededRng) -> Symbol {
    Symbol(rng.random_range(0..hypothesis.alphabet().len().max(1) as u16))
}

impl Episode<'_, '_> {
    /// From the start to a random state.
    pub(super) fn jump(&mut self, avoid: Avoid) -> Result<(), Stop> {
        let route = self.way_to_any_state(avoid);
        self.walk(&route)
    }

    pub(super) fn way_to_any_state(&mut self, avoid: Avoid) -> Word {
        let Navigator { survey, rng, .. } = &mut *self.navigator;
        let end = survey
            .any_state(avoid == Avoid::Hopeless, rng)
            .filter(|&end| avoid != Avoid::Ends || !survey.is_an_end(end));
        end.map(|end| survey.route_to(end)).unwrap_or_default()
    }

    /// One of the latest faults, from its faulty step on.
    pub(super) fn any_fault(&mut self) -> Option<Word> {
        const RECENT: usize = 32;
        let count = self.leads().faults.len();
        let index = self.rng().random_range(count.saturating_sub(RECENT) as u32..count.max(1) as u32);
        self.leads().faults.get(index as usize).cloned()
    }

    /// One random action, which is most likely an allowed one.
    pub(super) fn random_step(&mut self, avoid: Avoid) -> Result<(), Stop> {
        const DRAWS: usize = 12;
        let Some(from) = self.state().filter(|_| !self.hypothesis().alphabet().is_empty()) else { return Ok(()) };
        let (hypothesis, Navigator { survey, rng, .. }) = self.parts();
        let mut draws = std::iter::repeat_with(|| any_symbol(hypothesis, rng));
        let safe = draws.by_ref().take(DRAWS).find(|&symbol| avoid.allows(hypothesis, survey, from, symbol));
        safe.or_else(|| draws.next()).map_or(Ok(()), |symbol| self.step(symbol))
    }

    /// Takes each action that has never led anywhere `times` times, in case it does something unseen just here.
    pub(super) fn try_levers(&mut self, times: usize) -> Result<(), Stop> {
        for symbol in self.hypothesis().symbols() {
            let is_safe = |state| self.hypothesis().target(state, symbol).is_some();
            if !self.survey().is_move(symbol) && self.state().is_some_and(is_safe) {
                self.walk(&vec![symbol; times])?;
            }
        }
        Ok(())
    }

    /// Walks `mean` legs on average, and more after a long way there.
    pub(super) fn some_legs(
        &mut self,
        mean: u32,
        mut leg: impl FnMut(&mut Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let stay = 1 + (self.word().len() / WAY_A_STAY) as u32;
        while self.state().is_some() && !self.chance(1, mean.saturating_mul(stay).saturating_add(1)) {
            leg(self)?;
        }
        Ok(())
    }

    /// Walks legs until the episode has its length. Each is told how many steps are left.
    pub(super) fn fill(
        &mut self,
        avoid: Avoid,
        mut leg: impl FnMut(&mut Self, usize) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let end = self.word().len() + self.length() * (1 + self.word().len() / WAY_A_STAY);
        while let Some(state) = self.state() {
            let before = self.word().len();
            if before >= end || (avoid != Avoid::Nothing && state != StateId::START && self.survey().is_an_end(state)) {
                break;
            }
            leg(self, end - before)?;
            if self.word().len() == before {
                break;
            }
        }
        Ok(())
    }

    /// Ends the episode on whatever would best show that it is not in the state that it should be.
    pub(super) fn conclude(&mut self, avoid: Avoid) -> Result<(), Stop> {
        if self.is_dense() {
            self.trail()
        } else if self.has_map() && self.survey().are_walls_deadly() && self.chance(1, 3) {
            self.try_a_wall()
        } else if self.is_factored() {
            self.check_rule_state(None)
        } else if self.has_map() {
            // The first check ends where the memory shows, so the second is short.
            self.check()?;
            self.check()?;
            if self.output().accepted() { Ok(()) } else { self.finish().map(drop) }
        } else if avoid == Avoid::Hopeless && self.chance(3, 5) && self.finish()? {
            Ok(())
        } else {
            self.check()
        }
    }

    /// Where walls kill, an episode can try only one for a gate, and that costs nothing at its end.
    fn try_a_wall(&mut self) -> Result<(), Stop> {
        let Some(state) = self.state() else { return Ok(()) };
        let (hypothesis, Navigator { survey, routes, rng, .. }) = self.parts();
        let is_chosen = |from, symbol| survey.is_blocked(hypothesis, from, symbol) && rng.random_ratio(1, 4);
        let route = routes.through(hypothesis, state, usize::MAX, |_, _, _| true, is_chosen);
        self.walk(&route.unwrap_or_default())
    }

    /// Goes to the nearest place at which some word is accepted, whatever is expected there.
    pub(super) fn go_to_a_goal(&mut self) -> Result<(), Stop> {
        let Some(state) = self.state() else { return Ok(()) };
        let (hypothesis, Navigator { survey, routes, .. }) = self.parts();
        let is_goal = |from, symbol| survey.reaches_goal(hypothesis, from, symbol);
        let route = routes.through(hypothesis, state, usize::MAX, |_, _, _| true, is_goal);
        self.walk(&route.unwrap_or_default())
    }

    /// Goes on to acceptance, since a yes confirms far more than a no. Returns whether it knew a way.
    pub(super) fn finish(&mut self) -> Result<bool, Stop> {
        self.state().map_or(Ok(false), |state| self.finish_as(state))
    }

    /// Walks what would be accepted from some state.
    pub(super) fn finish_as_any(&mut self) -> Result<(), Stop> {
        let state = self.navigator.survey.any_state(true, &mut self.navigator.rng);
        state.map_or(Ok(()), |state| self.finish_as(state).map(drop))
    }

    /// Walks what would be accepted from `state`.
    pub(super) fn finish_as(&mut self, state: StateId) -> Result<bool, Stop> {
        let (hypothesis, Navigator { survey, rng, .. }) = self.parts();
        let route = survey.route_to_accepting(hypothesis, state, rng);
        route.map_or(Ok(false), |route| self.walk(&route).map(|()| true))
    }

    /// Walks a suffix that tells the present state from one that it is easily taken for.
    pub(super) fn check(&mut self) -> Result<(), Stop> {
        const DRAWS: usize = 12;
        const SEARCHED: usize = 3;
        if let Some(route) = self.familiar_route()
            && self.chance(3, 4)
        {
            return self.walk(&route);
        }
        let (Some(state), has_map) = (self.state(), self.has_map()) else { return Ok(()) };
        let (hypothesis, Navigator { survey, separator, routes, rng, .. }) = self.parts();
        let limit = PAIRS_ELSEWHERE.div_ceil(hypothesis.alphabet().len().max(1));
        let alike = Some(survey.alike(state))
            .filter(|alike| has_map || survey.views() <= 2 || (alike.len() > 1 && rng.random()));
        let mut rivals: Vec<StateId> =
            (0..DRAWS).filter_map(|_| alike.unwrap_or(survey.states()).choose(rng).copied()).collect();
        rivals.retain(|&rival| rival != state);
        // Blind, the states that pass this one's own confirmation are those that it gets mistaken for.
        let own = survey.route_to_accepting(hypothesis, state, rng).unwrap_or_default();
        let passes =
            |&rival: &StateId| hypothesis.trace(rival, &own).iter().skip(1).any(|&at| survey.output(at).accepted());
        rivals.sort_by_cached_key(|rival| !passes(rival));
        let first = any_symbol(hypothesis, rng);
        let rivals = rivals.iter().take(if own.is_empty() { SEARCHED } else { 1 });
        let suffix =
            rivals.filter_map(|&rival| separator.suffix(hypothesis, (state, rival), first, limit)).max_by_key(Vec::len);
        let is_goal = |from, symbol| survey.reaches_goal(hypothesis, from, symbol);
        let to_goal = (has_map && (suffix.is_none() || rng.random()))
            .then(|| routes.through(hypothesis, state, limit, |_, _, _| true, is_goal));
        match to_goal.flatten().or(suffix) {
            Some(suffix) => self.walk(&suffix),
            None => self.random_step(Avoid::Nothing),
        }
    }

    /// Walks on until the rule's present state is told from the others, and then to acceptance.
    /// Those one event away come first, or `suspected` alone.
    pub(super) fn check_rule_state(&mut self, suspected: Option<usize>) -> Result<(), Stop> {
        let Some((state, factors)) = self.state().zip(self.hypothesis().factors()) else { return Ok(()) };
        let (successors, stride) = match factors.is_annealed {
            true => (&factors.monitor_successors, 1),
            false => (&factors.successors, factors.monitor_states),
        };
        let own = state.index() % factors.memory_states / stride;
        let mut others: Vec<(bool, usize)> = (0..factors.memory_states / stride)
            .filter(|&other| other != own && suspected.is_none_or(|suspected| suspected == other))
            .map(|other| (!successors[own].contains(&(other as u16)), other))
            .collect();
        others.shuffle(self.rng());
        if self.chance(3, 4) {
            others.sort_by_key(|&(is_far, _)| is_far);
        }
        let mut rivals: Vec<StateId> =
            others.iter().map(|(_, other)| StateId::new(state.index() - own * stride + other * stride)).collect();
        let mut has_accepted = false;
        for _ in 0..MOST_CHECKS {
            let Some((state, &rival)) = self.state().zip(rivals.first()) else { break };
            let (hypothesis, Navigator { separator, rng, .. }) = self.parts();
            let limit = PAIRS_ON_A_MAP / hypothesis.alphabet().len().max(1);
            let suffix =
                separator.suffix(hypothesis, (state, rival), any_symbol(hypothesis, rng), limit).unwrap_or_default();
            let still_alike = |&rival: &StateId| {
                let (ours, theirs) = suffix.iter().try_fold((state, rival), |(ours, theirs), &symbol| {
                    let steps = hypothesis.step(ours, symbol).zip(hypothesis.step(theirs, symbol))?;
                    (steps.0.output == steps.1.output).then_some((steps.0.target, steps.1.target))
                })?;
                (ours != theirs).then_some(theirs)
            };
            rivals = rivals[1..].iter().filter_map(still_alike).collect();
            self.walk(&suffix)?;
            has_accepted |= !suffix.is_empty() && self.output().accepted();
        }
        if has_accepted { Ok(()) } else { self.finish().map(drop) }
    }

    pub(super) fn other_than(&self, symbol: Symbol) -> Symbol {
        Symbol::new((symbol.index() + 1) % self.hypothesis().alphabet().len())
    }

    /// A random action that is unlikely to change nothing, or to forget where it was taken.
    fn telling_action(&mut self, from: StateId) -> Symbol {
        const DRAWS: usize = 4;
        let (hypothesis, Navigator { rng, .. }) = self.parts();
        let other = StateId(rng.random_range(0..hypothesis.len() as u32));
        let tells = |&symbol: &Symbol| {
            ![Some(from), hypothesis.target(other, symbol)].contains(&hypothesis.target(from, symbol))
        };
        let mut draws = std::iter::repeat_with(|| any_symbol(hypothesis, rng));
        draws.by_ref().take(DRAWS).find(tells).or_else(|| draws.next()).unwrap_or_default()
    }

    /// Enough random steps for the last transitions taken to show an error.
    pub(super) fn trail(&mut self) -> Result<(), Stop> {
        let (length, mut avoided) = (self.hypothesis().len().ilog2().max(3) as usize, self.avoided_action());
        for _ in 0..length {
            let Some(symbol) = self.state().map(|from| self.telling_action(from)) else { break };
            self.step(if avoided.take() == Some(symbol) { self.other_than(symbol) } else { symbol })?;
        }
        // The last steps were followed by too few to be tested. Before a surprise they were not even the ones that the hypothesis says.
        if self.is_surprising() || self.state().is_some() {
            let tested = self.word().len().saturating_sub(length * 2 / 3);
            let (hypothesis, navigator) = self.parts();
            navigator.coverage.retract(hypothesis, tested);
        }
        Ok(())
    }
}
