//! Votes on where each action leads from each view, so that the map is paid for once.

use std::collections::VecDeque;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::rates::{Rates, is_beyond_chance};
use super::walker::Hop;
use crate::automaton::Symbol;
use crate::environment::Observation;

/// A view, or a way for an episode to end.
pub(super) type Place = usize;

/// Where the agent is before a reset. Its one step is [`RESET`].
pub(super) const OUTSIDE: Place = 0;
pub(super) const RESET: Symbol = Symbol(0);
/// Somewhere that a wrong view has kept it from seeing.
pub(super) const UNSEEN: Place = 1;

/// One action undoes another if it has led back from at least so many places, and from this share of those tried.
const LEAST_RETURNS: usize = 5;
const SHARE_OF_RETURNS: f64 = 0.7;

/// Counts of outcomes, the most frequent first.
#[derive(Clone, Debug, Default)]
pub(super) struct Votes {
    counts: Vec<(usize, u32)>,
    total: u32,
}

impl Votes {
    pub fn add(&mut self, outcome: usize, votes: i32) {
        let known = self.counts.iter().position(|&(other, _)| other == outcome);
        let count = known.map_or(0, |at| self.counts.remove(at).1).saturating_add_signed(votes);
        if count > 0 {
            self.counts.insert(self.counts.partition_point(|&(_, other)| other >= count), (outcome, count));
        }
        self.total = self.total.saturating_add_signed(votes);
    }

    pub fn of(&self, outcome: usize) -> u32 {
        self.counts.iter().find(|&&(other, _)| other == outcome).map_or(0, |&(_, count)| count)
    }

    pub fn leader(&self) -> Option<usize> {
        self.counts.first().map(|&(outcome, _)| outcome)
    }

    /// The votes of the outcome with this rank, from 0.
    pub fn count(&self, rank: usize) -> u32 {
        self.counts.get(rank).map_or(0, |&(_, count)| count)
    }

    pub fn lead(&self) -> u32 {
        self.count(0) - self.count(1)
    }

    pub fn total(&self) -> u32 {
        self.total
    }

    pub fn counts(&self) -> &[(usize, u32)] {
        &self.counts
    }
}

/// Where one action leads from one place, or whether one place is accepted.
#[derive(Clone, Debug, Default)]
pub(super) struct Fact {
    pub votes: Votes,
    /// It depends on more than the view, so each word that comes to it is really walked.
    pub is_probe: bool,
    /// Outcomes that are known to be no accident.
    pub outcomes: Vec<usize>,
    /// What the learner has been told without a walk.
    pub presumed: Option<usize>,
    /// It has had a vote from the step that leads back.
    is_vouched_for: bool,
}

impl Fact {
    pub fn allows(&self, outcome: usize) -> bool {
        self.votes.leader() == Some(outcome) || self.outcomes.contains(&outcome)
    }

    /// Whether the learner may have been misled.
    pub fn is_stale(&self) -> bool {
        self.presumed.is_some() && (self.is_probe || self.presumed != self.votes.leader())
    }

    pub fn admit(&mut self, outcomes: impl IntoIterator<Item = usize>) {
        self.is_probe = true;
        self.outcomes.extend(outcomes);
        self.outcomes.sort_unstable();
        self.outcomes.dedup();
    }

    /// Makes it a probe, unless `outcome` is the usual one.
    pub fn allow(&mut self, outcome: usize) {
        if let Some(usual) = self.votes.leader().filter(|&usual| usual != outcome) {
            self.admit([usual, outcome]);
        }
    }

    fn notice_two_ways(&mut self, error_rate: f64) {
        if let [(first, _), (second, count), ..] = self.votes.counts[..]
            && is_beyond_chance(count, self.votes.total, error_rate)
        {
            self.admit([first, second]);
        }
    }
}

pub(super) struct Map {
    width: usize,
    /// Without the verdict, unless the episode ends there. An `Err` is one of the two that are never seen.
    places: IndexSet<Result<Observation, Place>, FxBuildHasher>,
    steps: Vec<Fact>,
    verdicts: Vec<Fact>,
    /// Whether the learner has ever taken the place for a site of its rule.
    marks: Vec<bool>,
    /// For each place, the steps that have ever been seen to lead there from another.
    ways_in: Vec<Vec<(Place, Symbol)>>,
    /// For each action, the one that usually leads back.
    undoings: Vec<Option<Symbol>>,
    /// The memory seems to depend on the actions themselves, as a clock or a knock does, and not only on places.
    pub minds_actions: bool,
    /// Some step has gone through at a later try too often for slips.
    pub flickers: bool,
}

impl Map {
    pub fn new(width: usize) -> Self {
        let (places, steps, verdicts, marks, ways_in, minds_actions, flickers) = Default::default();
        let undoings = vec![None; width.max(1)];
        let mut map = Self { width, places, steps, verdicts, marks, ways_in, undoings, minds_actions, flickers };
        [OUTSIDE, UNSEEN].into_iter().for_each(|place| _ = map.intern(Err(place)));
        map
    }

    fn intern(&mut self, key: Result<Observation, Place>) -> Place {
        let place = self.places.insert_full(key).0;
        self.steps.resize_with(self.len() * self.width.max(1), Fact::default);
        self.verdicts.resize_with(self.len(), Fact::default);
        self.marks.resize(self.len(), false);
        self.ways_in.resize_with(self.len(), Vec::new);
        place
    }

    pub fn place(&mut self, seen: Observation) -> Place {
        self.intern(Ok(Observation { accepted: seen.accepted && seen.over, ..seen }))
    }

    pub fn observation(&self, place: Place, accepted: bool) -> Observation {
        let seen = self.places[place].unwrap_or_default();
        Observation { accepted: if seen.over { seen.accepted } else { accepted }, ..seen }
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn symbols(&self) -> impl ExactSizeIterator<Item = Symbol> + Clone + use<> {
        (0..self.width).map(Symbol::new)
    }

    pub fn is_end(&self, place: Place) -> bool {
        self.places[place].is_ok_and(|seen| seen.over)
    }

    pub fn step(&self, from: Place, action: Symbol) -> &Fact {
        &self.steps[from * self.width + action.index()]
    }

    pub fn step_mut(&mut self, from: Place, action: Symbol) -> &mut Fact {
        &mut self.steps[from * self.width + action.index()]
    }

    pub fn verdict(&self, place: Place) -> &Fact {
        &self.verdicts[place]
    }

    pub fn verdict_mut(&mut self, place: Place) -> &mut Fact {
        &mut self.verdicts[place]
    }

    pub fn facts(&mut self) -> impl Iterator<Item = &mut Fact> {
        self.steps.iter_mut().chain(&mut self.verdicts)
    }

    pub fn is_mark(&self, place: Place) -> bool {
        self.marks[place]
    }

    /// Returns whether that is news.
    pub fn mark(&mut self, place: Place) -> bool {
        !std::mem::replace(&mut self.marks[place], true)
    }

    pub fn leader(&self, from: Place, action: Symbol) -> Option<Place> {
        self.step(from, action).votes.leader()
    }

    /// Whether `action` could end at `to` by slipping: another action leads there, or it is no move at all.
    pub fn may_slip_to(&self, from: Place, action: Symbol, to: Place) -> bool {
        to == from || self.symbols().any(|other| other != action && self.step(from, other).allows(to))
    }

    /// Of the actions that are known to lead from one place to the other, the one that has done so most often.
    pub fn likeliest_action(&self, from: Place, to: Place) -> Option<Symbol> {
        let known = self.symbols().filter(|&action| self.step(from, action).allows(to));
        known.max_by_key(|&action| self.step(from, action).votes.of(to))
    }

    /// Whether the action leads elsewhere from some place, unlike waiting or knocking.
    pub fn is_move(&self, action: Symbol) -> bool {
        (UNSEEN + 1..self.len()).any(|from| self.leader(from, action).is_some_and(|to| to != from && !self.is_end(to)))
    }

    /// Whether a slip there can end the episode.
    pub fn is_risky(&self, place: Place) -> bool {
        self.symbols().any(|action| self.leader(place, action).is_some_and(|to| self.is_end(to)))
    }

    /// Casts votes for where a step has led, or takes them back.
    pub fn vote(&mut self, from: Place, action: Symbol, to: Place, votes: i32) {
        self.step_mut(from, action).votes.add(to, votes);
        if from > UNSEEN && to != from && !self.is_end(to) && !self.ways_in[to].contains(&(from, action)) {
            self.ways_in[to].push((from, action));
        }
    }

    /// Works out which actions undo which.
    pub fn find_undoings(&mut self) {
        let undoing = |action| {
            let moves = (UNSEEN + 1..self.len()).filter_map(|from| Some((from, self.leader(from, action)?)));
            let moves: Vec<_> = moves.filter(|&(from, to)| from != to).collect();
            self.symbols().take_while(|_| moves.len() >= LEAST_RETURNS).find(|&back| {
                let tried = || moves.iter().filter_map(|&(from, to)| Some(self.leader(to, back)? == from));
                let returns = tried().filter(|&is_back| is_back).count();
                returns >= LEAST_RETURNS && returns as f64 >= SHARE_OF_RETURNS * tried().count() as f64
            })
        };
        let undoings: Vec<_> = self.symbols().map(undoing).collect();
        self.undoings[..undoings.len()].copy_from_slice(&undoings);
    }

    pub fn undoing(&self, action: Symbol) -> Option<Symbol> {
        self.undoings[action.index()]
    }

    /// The step that should lead back from where this one leads, if it is a move.
    pub fn way_back(&self, from: Place, action: Symbol) -> Option<(Place, Symbol)> {
        let to = self.leader(from, action).filter(|&to| from > UNSEEN && to != from && !self.is_end(to))?;
        Some((to, self.undoing(action)?))
    }

    /// Whether the step should lead back to a place that it does not lead to.
    pub fn is_contested(&self, from: Place, action: Symbol) -> bool {
        let usual = self.leader(from, action);
        let is_let_down =
            |&(other, by): &(Place, Symbol)| Some(other) != usual && self.way_back(other, by) == Some((from, action));
        self.ways_in[from].iter().any(is_let_down)
    }

    /// A step and its way back that agree get one more vote each, since it takes two matching slips to make them up.
    pub fn vouch(&mut self, from: Place, action: Symbol) {
        let Some((to, back)) = self.way_back(from, action) else { return };
        if self.leader(to, back) == Some(from) {
            for (from, action, to) in [(from, action, to), (to, back, from)] {
                let step = self.step_mut(from, action);
                let is_first = !std::mem::replace(&mut step.is_vouched_for, true);
                step.votes.add(to, is_first.into());
            }
        }
    }

    /// Makes probes of whatever has gone two ways more often than slips and wrong answers explain.
    pub fn notice_probes(&mut self, rates: &Rates) {
        self.steps.iter_mut().for_each(|step| step.notice_two_ways(rates.astray()));
        self.verdicts.iter_mut().for_each(|verdict| verdict.notice_two_ways(rates.wrong_verdict));
    }

    /// The same for one step and the place that it was to lead to. Returns whether the learner has been misled there.
    pub fn has_misled_at(&mut self, from: Place, hop: Hop, rates: &Rates) -> bool {
        self.step_mut(from, hop.action).notice_two_ways(rates.astray());
        self.verdicts[hop.place].notice_two_ways(rates.wrong_verdict);
        self.step(from, hop.action).is_stale() || self.verdicts[hop.place].is_stale()
    }

    /// Where one way in has been both open and shut, the others may be too.
    pub fn doubt_ways_into(&mut self, gate: Place) {
        for from in (UNSEEN + 1..self.len()).filter(|&from| from != gate) {
            for action in self.symbols() {
                if self.leader(from, action) == Some(gate) {
                    self.step_mut(from, action).admit([gate]);
                }
            }
        }
    }

    /// The steps that have been tried more than once, and how many of them are probes.
    pub fn probes(&self) -> (usize, usize) {
        let tried = self.steps.iter().filter(|step| step.votes.total() > 1);
        tried.fold((0, 0), |(tried, probes), step| (tried + 1, probes + usize::from(step.is_probe)))
    }

    /// A shortest way from one of `starts`, over steps that always lead to one place: its steps, and its end.
    pub fn route(
        &self,
        starts: &[Place],
        longest: usize,
        may_enter: impl Fn(Place) -> bool,
        is_goal: impl Fn(Place) -> bool,
    ) -> Option<(Vec<(Place, Symbol)>, Place)> {
        let mut reached: FxHashMap<Place, Option<(Place, Symbol)>> = starts.iter().map(|&it| (it, None)).collect();
        let mut queue: VecDeque<(Place, usize)> = starts.iter().map(|&start| (start, 0)).collect();
        while let Some((from, length)) = queue.pop_front() {
            if is_goal(from) {
                let mut route: Vec<_> = std::iter::successors(reached[&from], |(from, _)| reached[from]).collect();
                route.reverse();
                return Some((route, from));
            }
            for action in self.symbols().filter(|&action| length < longest && !self.step(from, action).is_probe) {
                let to = self.leader(from, action).filter(|&to| !reached.contains_key(&to));
                if let Some(to) = to.filter(|&to| !self.is_end(to) && may_enter(to)) {
                    reached.insert(to, Some((from, action)));
                    queue.push_back((to, length + 1));
                }
            }
        }
        None
    }
}
