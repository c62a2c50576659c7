//! Tours the map until every step is settled. It plans from wherever it finds itself, so a slip wastes nothing.

use rand::RngExt;

use super::Halt;
use super::map::{OUTSIDE, Place, RESET};
use super::walker::{Care, Hop, Walker};
use crate::automaton::Symbol;
use crate::learn::Purpose;

/// Episodes in a row that bring no wanted vote, after which the rest is taken to be out of reach.
const MOST_FRUITLESS: u32 = 40;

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
            self.care = Care::Marks;
            let is_near = entry.len() <= 1;
            let is_in = if is_near { self.reset()?.is_some() } else { self.follow(entry)?.len() == entry.len() };
            fruitless = if is_in && self.tour(is_near.then_some(start))? { 0 } else { fruitless + 1 };
        }
        self.purpose = purpose;
        Ok(())
    }

    /// Steps that stay come first, and then those that can be undone, so that a place is seldom come back to.
    fn wanted(&self, at: Place) -> Option<Symbol> {
        let map = &self.map;
        let cost = |&action: &Symbol| match map.leader(at, action) {
            Some(to) if to == at => 0,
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
