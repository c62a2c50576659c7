//! Walks that pass the same events as another and end on the same probe, but go another way between.
//! The hypothesis expects them all to end alike, so any that does not has met something unknown.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

use rand::RngExt;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::Site;
use super::map::Place;
use super::memory::Memory;
use crate::automaton::{SeededRng, StateId, Symbol, Word};
use crate::learn::{Hypothesis, Routes};

/// A route that keeps away from a trip goes this many steps out of its way to avoid one of its cells.
const BERTH: u32 = 3;

/// How many states the search for a small change may look at.
const NEARBY_STATES: usize = 2_000;

const LONG_WAY_ROUND: usize = 4;

/// A word that the hypothesis can follow, and the states that it passes.
#[derive(Clone, Debug)]
pub(super) struct Trip {
    pub word: Word,
    states: Vec<StateId>,
    /// The site of each step, and its place among the theory's if an event is known there.
    pub sites: Vec<Option<(Site, Option<usize>)>>,
}

pub(super) struct Planner<'a> {
    pub hypothesis: &'a Hypothesis,
    pub memory: &'a Memory,
    pub routes: &'a mut Routes,
    /// Cells that no new route may pass through, because acceptance there may end the episode.
    pub termini: FxHashSet<Place>,
}

fn place(memory: &Memory, state: StateId) -> Place {
    state.index() / memory.len()
}

fn cell(memory: &Memory, state: StateId) -> Place {
    memory.cells.cell(place(memory, state))
}

fn known_site(memory: &Memory, from: StateId, symbol: Symbol, to: StateId) -> Option<usize> {
    memory.site(place(memory, from), symbol, place(memory, to))
}

impl Trip {
    /// The site of each step.
    pub fn passed(&self) -> impl DoubleEndedIterator<Item = Option<Site>> {
        self.sites.iter().map(|site| site.map(|(site, _)| site))
    }

    /// The known sites that it passes, in order.
    pub fn itinerary(&self) -> Vec<usize> {
        self.sites.iter().filter_map(|&site| site?.1).collect()
    }

    /// The places in the word at which each stretch between two events starts, and then one past its end.
    fn legs(&self) -> Vec<usize> {
        let events = self.sites.iter().enumerate().filter(|(_, site)| site.is_some_and(|(_, known)| known.is_some()));
        [0].into_iter().chain(events.map(|(index, _)| index + 1)).chain([self.word.len() + 1]).collect()
    }
}

impl Planner<'_> {
    /// `None` if the hypothesis cannot follow it to its end.
    pub fn trip(&self, word: Word) -> Option<Trip> {
        let states = self.hypothesis.trace(StateId::START, &word);
        let site = |(&symbol, ends): (&Symbol, &[StateId])| {
            let (from, to) = (place(self.memory, ends[0]), place(self.memory, ends[1]));
            Some((self.memory.cells.site(from, symbol, to)?, self.memory.site(from, symbol, to)))
        };
        let sites = word.iter().zip(states.windows(2)).map(site).collect();
        (states.len() > word.len()).then_some(Trip { word, states, sites })
    }

    /// The same itinerary through the same states, by as few of the trip's cells as is reasonable.
    pub fn another_way(&self, trip: &Trip) -> Option<Trip> {
        let memory = self.memory;
        let used: FxHashSet<Place> = trip.states.iter().map(|&state| cell(memory, state)).collect();
        let (legs, mut word) = (trip.legs(), Word::new());
        for (leg, ends) in legs.windows(2).enumerate() {
            let (start, end) = (trip.states[ends[0]], trip.states[ends[1].min(trip.word.len())]);
            // Every leg but the last ends by entering the next event's site.
            let site = (leg + 2 < legs.len())
                .then(|| known_site(memory, trip.states[ends[1] - 1], trip.word[ends[1] - 1], end));
            word.extend(self.cheapest(start, (end, site.flatten()), |state| {
                1 + BERTH * u32::from(used.contains(&cell(memory, state)))
            })?);
        }
        self.trip(word)
    }

    /// Dijkstra's search for a way to a state by a last step at a site, or at none, and through no other site.
    fn cheapest(&self, start: StateId, end: (StateId, Option<usize>), price: impl Fn(StateId) -> u32) -> Option<Word> {
        let mut entries: FxHashMap<(StateId, Option<usize>), (StateId, Symbol)> = FxHashMap::default();
        let mut queue = BinaryHeap::from([Reverse((0, (start, None), (start, Symbol::default())))]);
        while let Some(Reverse((cost, at, entry))) = queue.pop() {
            if entries.contains_key(&at) {
                continue;
            }
            entries.insert(at, entry);
            if at == end {
                let back = std::iter::successors(Some(at), |at| Some((entries.get(at)?.0, None)));
                let mut word: Word = back.take_while(|&at| at != (start, None)).map(|at| entries[&at].1).collect();
                word.reverse();
                return Some(word);
            }
            for symbol in
                self.hypothesis.symbols().filter(|_| at.0 == start || !self.termini.contains(&cell(self.memory, at.0)))
            {
                let Some(to) = self.hypothesis.target(at.0, symbol) else { continue };
                let next = (to, known_site(self.memory, at.0, symbol, to));
                if (next == end || next.1.is_none()) && !entries.contains_key(&next) {
                    queue.push(Reverse((cost + price(to), next, (at.0, symbol))));
                }
            }
        }
        None
    }

    /// The way to the nearest state that is `wanted`, passing no event.
    fn plain_route(
        &mut self,
        start: StateId,
        limit: usize,
        wanted: impl Fn(StateId) -> bool,
    ) -> Option<(Word, StateId)> {
        let (memory, termini) = (self.memory, &self.termini);
        let is_plain = |from, symbol, to| {
            known_site(memory, from, symbol, to).is_none() && (from == start || !termini.contains(&cell(memory, from)))
        };
        let end = self.routes.nearest_by(self.hypothesis, start, limit, is_plain, |state, _| wanted(state))?;
        Some((self.routes.route(end), end))
    }

    /// The first `steps` of `first`, and then over to `second`, which has the same itinerary.
    pub fn cross_over(&mut self, first: &Trip, steps: usize, second: &Trip) -> Option<Trip> {
        let (ours, theirs) = (first.legs(), second.legs());
        let leg = ours.partition_point(|&start| start <= steps) - 1;
        let joins: FxHashMap<StateId, usize> =
            (*theirs.get(leg)?..*theirs.get(leg + 1)?).map(|index| (second.states[index], index)).collect();
        match self.plain_route(first.states[steps], usize::MAX, |state| joins.contains_key(&state)) {
            Some((route, end)) => self.trip([&first.word[..steps], &route, &second.word[joins[&end]..]].concat()),
            None if ours[leg + 1] <= first.word.len() => self.cross_over(first, ours[leg + 1], second),
            None => Some(first.clone()),
        }
    }

    /// The trip with a way to the `wanted` cell and back put in, where it parts from `other` or where it joins it again.
    pub fn call_at(&mut self, trip: &Trip, wanted: Place, other: &Trip, rng: &mut SeededRng) -> Option<Trip> {
        let (ours, theirs, memory) = (trip.states.iter(), other.states.iter(), self.memory);
        let at = if rng.random() {
            ours.zip(theirs).take_while(|(ours, theirs)| ours == theirs).count().saturating_sub(1)
        } else {
            trip.states.len() - ours.rev().zip(theirs.rev()).take_while(|(ours, theirs)| ours == theirs).count().max(1)
        };
        let (there, tip) = self.plain_route(trip.states[at], usize::MAX, |state| cell(memory, state) == wanted)?;
        let (back, _) = self.plain_route(tip, usize::MAX, |state| state == trip.states[at])?;
        self.trip([&trip.word[..at], &there, &back, &trip.word[at..]].concat())
    }

    /// The trip with about `added` random steps put in, in place of up to `skipped` of its own from step `at`.
    pub fn vary(
        &mut self,
        trip: &Trip,
        at: usize,
        skipped: usize,
        added: RangeInclusive<u32>,
        rng: &mut SeededRng,
    ) -> Option<Trip> {
        let legs = trip.legs();
        let rejoin = (at + skipped).min(legs[legs.partition_point(|&start| start <= at)] - 1);
        let (mut state, mut steps) = (trip.states[at], Word::new());
        // The way back counts towards a long way round.
        let added = rng.random_range(added) as usize;
        let mut next_look = if added > LONG_WAY_ROUND { 0 } else { usize::MAX };
        for _ in 0..added {
            if steps.len() >= next_look {
                let back = self.plain_route(state, NEARBY_STATES, |state| state == trip.states[rejoin]);
                let room = back.map_or(0, |(back, _)| added.saturating_sub(steps.len() + back.len()));
                if room == 0 {
                    break;
                }
                // A step usually adds at most one to the way back.
                next_look = steps.len() + room.div_ceil(2);
            }
            let symbol = Symbol(rng.random_range(0..self.hypothesis.alphabet().len() as u16));
            let next = self
                .hypothesis
                .target(state, symbol)
                .filter(|&to| known_site(self.memory, state, symbol, to).is_none());
            steps.extend(next.map(|_| symbol));
            state = next.unwrap_or(state);
        }
        let (route, _) = self.plain_route(state, NEARBY_STATES, |state| state == trip.states[rejoin])?;
        self.trip([&trip.word[..at], &steps, &route, &trip.word[rejoin..]].concat())
    }
}
