//! Takes the real actions. It keeps track of where they lead, casts the map's votes, and steers back after a slip.

use super::calibration::Repeats;
use super::map::{Map, OUTSIDE, Place, RESET};
use super::rates::{self, Rates};
use super::tracker::Tracker;
use super::{Halt, Outside};
use crate::automaton::{SeededRng, StableFloat, Symbol};
use crate::environment::Observation;
use crate::learn::Purpose;

/// Until there is a measure.
const FIRST_RATES: Rates = Rates { slip: 0.05, wrong_view: 0.05, wrong_verdict: 0.0 };

/// A step that has got nowhere this many times running is blocked, and has not just slipped.
pub(super) const BLOCKED_AFTER: usize = 5;
const MOST_TRIES: usize = 8;

/// The views after an unexpected one that say whether it was true.
pub(super) const WITNESSES: usize = 3;

/// The longest way back from a slip, and the most steps that it may take with further slips.
const LONGEST_DETOUR: usize = 5;
const MOST_DETOUR_STEPS: usize = 12;

/// One walk in twenty has no slip, where this many are to be expected.
const MOST_SLIPS_TO_AVOID: f64 = 3.0;

/// A word with more turns than this is just wandering.
const MOST_TURNS: usize = 12;

/// Steps of past walks that are kept, to measure rates and to check each hypothesis against.
const KEPT_STEPS: usize = 1 << 20;

/// One action of a real walk. The first is the reset.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub action: Symbol,
    pub seen: Place,
    pub accepted: bool,
    /// Where it most likely led.
    pub place: Place,
}

/// One action of a planned walk, and where it is to lead. The first is the reset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Hop {
    pub action: Symbol,
    pub place: Place,
}

/// Which slips a walk is given up for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Care {
    None,
    /// Those that enter a likely mark, or whose way back would.
    Marks,
    /// All that lead anywhere.
    Strict,
    /// All that show.
    Exact,
}

pub(super) struct Walker<'a> {
    pub outside: &'a mut dyn Outside,
    pub map: Map,
    pub rates: Rates,
    pub repeats: Repeats,
    /// Whether a view tells where the agent is. If not there is no map, and nothing to steer by.
    pub has_places: bool,
    pub purpose: Purpose,
    pub actions: u64,
    pub rng: SeededRng,
    /// Earlier walks, and whether each may still hold a counterexample.
    pub past: Vec<(Vec<Step>, bool)>,
    pub walk: Vec<Step>,
    /// The places that this walk has entered and was not meant to. Any of them may be a mark.
    pub strayed: Vec<Place>,
    pub care: Care,
    /// Where the planned walk turns back. A short word does so for a reason, so these are likely marks.
    turns: Vec<Place>,
    pub is_cut_off: bool,
    /// Whether its last hop failed.
    is_astray: bool,
    /// Whether the view at the end of an episode is part of what is learned.
    keeps_last_views: bool,
    tracker: Tracker,
    kept_steps: usize,
    measured_at: u64,
}

impl<'a> Walker<'a> {
    pub fn new(outside: &'a mut dyn Outside, width: usize, keeps_last_views: bool, rng: SeededRng) -> Self {
        Self {
            outside,
            map: Map::new(width),
            rates: FIRST_RATES,
            repeats: Repeats::default(),
            has_places: true,
            purpose: Purpose::Wander,
            actions: 0,
            rng,
            past: Vec::new(),
            walk: Vec::new(),
            strayed: Vec::new(),
            care: Care::None,
            turns: Vec::new(),
            is_cut_off: false,
            is_astray: false,
            keeps_last_views,
            tracker: Tracker::default(),
            kept_steps: 0,
            measured_at: 0,
        }
    }

    pub fn place(&self) -> Place {
        self.walk.last().map_or(OUTSIDE, |step| step.place)
    }

    pub fn can_go_on(&self) -> bool {
        !self.is_cut_off && self.walk.last().is_some_and(|step| !self.map.is_end(step.seen))
    }

    /// Whether its last steps have got nowhere too often for slips.
    pub fn is_blocked(&self) -> bool {
        self.walk.iter().rev().take_while(|step| step.place == self.place()).nth(BLOCKED_AFTER).is_some()
    }

    pub fn slips(&self) -> bool {
        self.rates.slip > 0.0
    }

    /// The longest word that is walked until no step slips, if a slip spoils a word even when it is made good.
    pub fn longest_exact(&self) -> Option<usize> {
        (self.slips() && self.map.minds_actions).then(|| (MOST_SLIPS_TO_AVOID / self.rates.slip) as usize)
    }

    pub fn must_be_exact(&self, length: usize) -> bool {
        self.longest_exact().is_some_and(|longest| length <= longest)
    }

    /// Where starting again after each slip costs no more than `walks` walks that go on, it is the surer way.
    pub fn care_for(&self, length: usize, walks: f64) -> Care {
        // Some slips go nowhere.
        let (stray, length) = (0.75 * self.rates.slip, length as f64);
        if (stray * length).stable_exp_m1() <= stray * length * walks { Care::Strict } else { Care::Marks }
    }

    pub fn reset(&mut self) -> Result<Option<Step>, Halt> {
        if self.has_places && self.kept_steps < KEPT_STEPS {
            self.kept_steps += self.walk.len();
            self.past.push((std::mem::take(&mut self.walk), true));
        }
        self.walk.clear();
        self.tracker.clear();
        self.strayed.clear();
        self.act(None)
    }

    /// Gives nothing if the episode is over, or is cut off.
    pub fn step(&mut self, action: Symbol) -> Result<Option<Step>, Halt> {
        if self.can_go_on() { self.act(Some(action)) } else { Ok(None) }
    }

    fn act(&mut self, action: Option<Symbol>) -> Result<Option<Step>, Halt> {
        let seen = self.outside.act(action, self.purpose)?;
        (self.actions, self.is_cut_off) = (self.actions + 1, seen.is_none());
        let Some(seen) = seen else { return Ok(None) };
        let view = seen.view.filter(|_| !seen.over || self.keeps_last_views);
        let (action, place) = (action.unwrap_or(RESET), self.map.place(Observation { view, ..seen }));
        self.walk.push(Step { action, seen: place, accepted: seen.accepted, place });
        if self.has_places {
            self.tracker.advance(&self.map, &self.rates, action, place);
            self.revise();
        }
        Ok(self.walk.last().copied())
    }

    /// Takes on the tracker's path. A step votes for what it saw, unless the view before it was wrong.
    fn revise(&mut self) {
        let last = self.walk.len() - 1;
        let pairs = self.tracker.path().zip(self.walk.iter().rev()).enumerate();
        let changed = pairs.take_while(|(back, (place, step))| *back == 0 || *place != step.place).count();
        let first = self.walk.len() - changed;
        (first..last).for_each(|index| self.vote(index, -1));
        self.walk[first..].iter_mut().rev().zip(self.tracker.path()).for_each(|(step, place)| step.place = place);
        self.strayed.extend(self.walk[first..last].iter().map(|step| step.place));
        (first..=last).for_each(|index| self.vote(index, 1));
    }

    fn vote(&mut self, index: usize, votes: i32) {
        let from = index.checked_sub(1).map_or(OUTSIDE, |before| self.walk[before].place);
        let Step { action, seen, accepted, place } = self.walk[index];
        if index == 0 || self.walk[index - 1].seen == from {
            self.map.vote(from, action, seen, votes);
            if self.rates.wrong_view == 0.0 && votes > 0 {
                self.map.vouch(from, action);
            }
        }
        if place == seen {
            self.map.verdict_mut(place).votes.add(accepted.into(), votes);
        }
    }

    /// Whether the run has grown by one part in `parts` since the rates were measured.
    pub fn has_grown(&self, parts: u64) -> bool {
        self.actions > self.measured_at + self.measured_at / parts
    }

    /// Follows the past walks again by the present map, and measures the rates in them.
    pub fn measure(&mut self) {
        self.measured_at = self.actions;
        if !self.has_places {
            self.rates = self.repeats.rates();
            return;
        }
        self.map.find_undoings();
        let mut tracker = Tracker::default();
        for (walk, _) in &mut self.past {
            tracker.clear();
            walk.iter().for_each(|step| tracker.advance(&self.map, &self.rates, step.action, step.seen));
            walk.iter_mut().rev().zip(tracker.path()).for_each(|(step, place)| step.place = place);
        }
        let walks = self.past.iter().map(|(walk, _)| &walk[..]).chain([&self.walk[..]]);
        self.rates = self.repeats.bound(rates::measure(&self.map, walks.clone()));
        self.map.flickers |= self.slips() && rates::has_flicker(&self.map, walks, &self.rates);
    }

    pub fn note_turns(&mut self, script: &[Hop]) {
        let mut places: Vec<Place> = script.iter().map(|hop| hop.place).collect();
        places.dedup();
        self.turns = places.windows(3).filter(|three| three[0] == three[2]).map(|three| three[1]).collect();
        if self.turns.len() > MOST_TURNS {
            self.turns.clear();
        }
    }

    /// Walks `script` from a reset, and gives the length of the real walk after each hop that it made.
    pub fn follow(&mut self, script: &[Hop]) -> Result<Vec<usize>, Halt> {
        self.note_turns(script);
        let (mut from, mut lengths) = (OUTSIDE, Vec::new());
        for &hop in script {
            if !self.hop(std::mem::replace(&mut from, hop.place), hop)? {
                break;
            }
            lengths.push(self.walk.len());
        }
        Ok(lengths)
    }

    /// Whether it got there.
    pub fn hop(&mut self, from: Place, hop: Hop) -> Result<bool, Halt> {
        self.is_astray = !self.steer(from, hop)?;
        Ok(!self.is_astray)
    }

    fn steer(&mut self, from: Place, hop: Hop) -> Result<bool, Halt> {
        if from == OUTSIDE {
            return Ok(self.reset()?.is_some());
        }
        for _ in 0..MOST_TRIES {
            let Some(step) = self.step(hop.action)? else { break };
            if step.place == hop.place || !self.has_places {
                return Ok(true);
            }
            let ahead = (!self.map.step(from, hop.action).is_probe).then_some(hop.place);
            match self.rejoin(from, ahead)? {
                Some(place) if place == from => {}
                place => return Ok(place.is_some()),
            }
        }
        Ok(false)
    }

    /// After a slip from `from`, goes back there or else `ahead`, and says which.
    pub fn rejoin(&mut self, from: Place, ahead: Option<Place>) -> Result<Option<Place>, Halt> {
        if !self.slips() || self.care == Care::Exact {
            return Ok(None);
        } else if self.place() == from {
            return Ok(Some(from));
        }
        for _ in 0..MOST_DETOUR_STEPS {
            let (at, map) = (self.place(), &self.map);
            let is_mark = |place| map.is_mark(place) || (self.care != Care::None && self.turns.contains(&place));
            if at != from && Some(at) == ahead {
                return Ok(ahead);
            }
            if self.strayed.last() != Some(&at) {
                self.strayed.push(at);
            }
            if self.care == Care::Strict || (self.care == Care::Marks && is_mark(at)) {
                break;
            } else if at == from {
                return Ok(Some(from));
            }
            let is_goal = |place| place == from || Some(place) == ahead;
            let is_safe = |place| !is_mark(place) || (place != from && Some(place) == ahead);
            let careless = || map.route(&[at], LONGEST_DETOUR, |_| self.care == Care::None, is_goal);
            let route = map.route(&[at], LONGEST_DETOUR, is_safe, is_goal).or_else(careless);
            let Some((_, action)) = route.and_then(|(steps, _)| steps.first().copied()) else { break };
            if self.step(action)?.is_none() {
                break;
            }
        }
        Ok(None)
    }

    /// Repeats the last action if a view was not expected, since only further views can tell news from a wrong view.
    pub fn look_further(&mut self) -> Result<(), Halt> {
        let Some(&last) = self.walk.last().filter(|_| self.rates.wrong_view > 0.0 && self.has_places) else {
            return Ok(());
        };
        let is_odd = |step: &Step| step.seen != step.place;
        let steps = if self.is_astray || self.walk.iter().rev().take(2).any(is_odd) { 1 + WITNESSES } else { 0 };
        for _ in 0..steps {
            let step = self.step(last.action)?;
            if !self.is_astray && step.is_some_and(|step| step.seen == last.place && step.place == last.place) {
                break;
            }
        }
        Ok(())
    }
}
