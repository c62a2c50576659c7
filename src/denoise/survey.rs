//! Tours the map until every step is settled. It plans from wherever it finds itself, so a slip wastes nothing.

use rand::RngExt;

use super::Halt;
use super::map::{Fact, Map, OUTSIDE, Place, RESET};
use super::rates::{Rates, lead_against};
use super::walker::{Care, Hop, Walker};
use crate::automaton::Symbol;
use crate::learn::Purpose;

/// Episodes in a row that bring no wanted vote, after which the rest is taken to be out of reach.
const MOST_FRUITLESS: u32 = 40;

/// The lead that settles a step, that for one whose way back leads elsewhere, and that for one in real doubt.
const PLAIN_LEAD: u32 = 2;
const ONE_WAY_LEAD: u32 = 3;
const DOUBTFUL_LEAD: u32 = 4;

/// The chance that slips hide a way on from the nth place is kept to this over n, so that a large map is as sure as a small.
const RISK_OF_A_MAP: f64 = 0.003;

/// Past this rate no lead would be enough.
const MOST_SLIP: f64 = 0.35;

/// While so few views are known, a wrong one may well be the same twice.
const FIRST_PLACES: usize = 24;

/// A step that this many votes have not settled goes more than one way.
const MOST_VOTES: u32 = 24;

impl Map {
    pub fn wants_votes(&self, from: Place, action: Symbol, rates: &Rates) -> bool {
        let step = self.step(from, action);
        let Some(to) = step.votes.leader() else { return true };
        if step.is_probe || step.votes.total() >= MOST_VOTES {
            return false;
        }
        let is_clear = |fact: &Fact| fact.is_probe || fact.votes.lead() >= lead_against(rates.wrong_verdict);
        step.votes.lead() < self.wanted_lead(from, action, to, rates)
            || !is_clear(if self.is_end(to) { step } else { self.verdict(to) })
    }

    fn wanted_lead(&self, from: Place, action: Symbol, to: Place, rates: &Rates) -> u32 {
        let has_wrong_views = rates.wrong_view > 0.0;
        if from == OUTSIDE || (from < FIRST_PLACES && has_wrong_views) {
            return DOUBTFUL_LEAD;
        }
        let is_settled = |other| other == action || self.step(from, other).votes.lead() >= PLAIN_LEAD;
        let usual = match self.way_back(from, action).map(|(to, back)| self.leader(to, back)) {
            // The way back is yet to be tried, and may vouch for it.
            Some(None) if !has_wrong_views => 1,
            Some(Some(back)) if back != from => ONE_WAY_LEAD,
            _ if self.is_contested(from, action) && to == from => DOUBTFUL_LEAD + 1,
            _ if self.is_contested(from, action) => ONE_WAY_LEAD,
            // To come again is dear, and it is known where any slip would have led.
            _ if self.is_end(to) && !has_wrong_views && self.symbols().all(is_settled) => 1,
            _ => PLAIN_LEAD,
        };
        if rates.slip == 0.0 || !self.may_slip_to(from, action, to) {
            return usual;
        }
        let alike = self.symbols().filter(|&other| other != action && self.step(from, other).allows(to)).count();
        let slip = rates.slip.min(MOST_SLIP);
        let odds = alike.max(1) as f64 / (self.symbols().len().max(2) - 1) as f64 * slip / (1.0 - slip);
        usual.max((RISK_OF_A_MAP / from.max(FIRST_PLACES) as f64).log(odds).ceil() as u32)
    }
}

impl Walker<'_> {
    /// Settles whatever can be reached from the end of `entry` without passing a probe.
    pub fn survey(&mut self, entry: &[Hop]) -> Result<(), Halt> {
        let purpose = std::mem::replace(&mut self.purpose, Purpose::Discover);
        while self.map.wants_votes(OUTSIDE, RESET, &self.rates) {
            self.reset()?;
        }
        let mut fruitless = 0;
        while let Some(start) = entry.last().map(|hop| hop.place).or(self.map.leader(OUTSIDE, RESET))
            && !self.map.is_end(start)
            && fruitless < MOST_FRUITLESS
        {
            if self.way_to_wanted(&[start]).is_none() {
                // What is wanted depends on the rates.
                if !self.has_grown(8) {
                    break;
                }
                self.take_stock()?;
                continue;
            }
            self.care = if self.must_be_exact(entry.len()) { Care::Exact } else { Care::Marks };
            let is_near = entry.len() <= 1;
            let is_in = if is_near { self.reset()?.is_some() } else { self.follow(entry)?.len() == entry.len() };
            fruitless = if is_in && self.tour(is_near.then_some(start))? { 0 } else { fruitless + 1 };
        }
        self.purpose = purpose;
        Ok(())
    }

    /// Steps that stay come first, then those that can be undone, and last the way back, so that a place is seldom
    /// come back to.
    fn wanted(&self, at: Place) -> Option<Symbol> {
        let map = &self.map;
        let entry = self.walk.iter().skip(1).rev().take_while(|step| step.place == at).last();
        let back = entry.and_then(|step| map.undoing(step.action));
        let cost = |&action: &Symbol| match map.leader(at, action) {
            Some(to) if to == at => 0,
            None if back == Some(action) => 4,
            None => 2,
            Some(to) if map.symbols().any(|back| map.leader(to, back) == Some(at)) => 1,
            Some(_) => 3,
        };
        map.symbols().filter(|&action| map.wants_votes(at, action, &self.rates)).min_by_key(cost)
    }

    fn is_unsure(&self) -> bool {
        let [.., before, last] = self.walk[..] else { return false };
        let votes = &self.map.step(before.place, last.action).votes;
        self.rates.wrong_view > 0.0 && (votes.leader() != Some(last.place) || votes.count(0) < 2)
    }

    /// Its last step is the wanted one.
    fn way_to_wanted(&self, starts: &[Place]) -> Option<Vec<(Place, Symbol)>> {
        let (mut way, end) = self.map.route(starts, usize::MAX, |_| true, |at| self.wanted(at).is_some())?;
        way.push((end, self.wanted(end)?));
        Some(way)
    }

    /// Ends when a reset, which leads to `start`, is the best way on. Returns whether it cast a wanted vote.
    fn tour(&mut self, start: Option<Place>) -> Result<bool, Halt> {
        let mut has_voted = false;
        while self.can_go_on() {
            let starts: Vec<Place> = [self.place()].into_iter().chain(start).collect();
            // A long way is not begun on a view that may be wrong.
            if self.is_unsure() && self.wanted(starts[0]).is_none() {
                let action = Symbol::new(self.rng.random_range(0..self.map.symbols().len()));
                self.step(action)?;
                continue;
            }
            let Some(way) = self.way_to_wanted(&starts).filter(|way| way[0].0 == starts[0]) else { break };
            for (index, &(from, action)) in way.iter().enumerate() {
                if self.place() != from || self.step(action)?.is_none() {
                    break;
                }
                has_voted |= index + 1 == way.len();
            }
            if self.has_grown(1) {
                let actions = self.actions;
                self.take_stock()?;
                if self.actions != actions {
                    break;
                }
            }
        }
        Ok(has_voted)
    }
}
