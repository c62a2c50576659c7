//! Votes on where each action leads from each view, so that the map is paid for once.

use std::collections::VecDeque;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::rates::{Rates, is_beyond_chance, lead_against};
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

/// The lead that settles a step, and the lead for an outcome that a slip would give too. With one slip in ten they
/// leave about one step in 10,000 wrong, which testing then finds.
const PLAIN_LEAD: u32 = 2;
const DOUBTFUL_LEAD: u32 = 4;

/// While so few views are known, a wrong one may well be the same twice.
const FIRST_PLACES: usize = 24;

/// A step that this many votes have not settled goes more than one way.
const MOST_VOTES: u32 = 24;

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
}

impl Map {
    pub fn new(width: usize) -> Self {
        let (places, steps, verdicts, marks) = Default::default();
        let mut map = Self { width, places, steps, verdicts, marks };
        [OUTSIDE, UNSEEN].into_iter().for_each(|place| _ = map.intern(Err(place)));
        map
    }

    fn intern(&mut self, key: Result<Observation, Place>) -> Place {
        let place = self.places.insert_full(key).0;
        self.steps.resize_with(self.len() * self.width.max(1), Fact::default);
        self.verdicts.resize_with(self.len(), Fact::default);
        self.marks.resize(self.len(), false);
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

    pub fn wants_votes(&self, from: Place, action: Symbol, rates: &Rates) -> bool {
        let step = self.step(from, action);
        let Some(to) = step.votes.leader() else { return true };
        if step.is_probe || step.votes.total() >= MOST_VOTES {
            return false;
        }
        let is_doubtful = (from < FIRST_PLACES && rates.wrong_view > 0.0)
            || from == OUTSIDE
            || (rates.slip > 0.0 && self.may_slip_to(from, action, to));
        let is_clear = |fact: &Fact| fact.is_probe || fact.votes.lead() >= lead_against(rates.wrong_verdict);
        step.votes.lead() < if is_doubtful { DOUBTFUL_LEAD } else { PLAIN_LEAD }
            || !is_clear(if self.is_end(to) { step } else { self.verdict(to) })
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
