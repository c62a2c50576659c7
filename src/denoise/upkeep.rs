//! Checks, as the run grows, that what the learner has been told still stands.

use super::ballots::Ballots;
use super::{Agent, Halt};

/// Every answer is walked once more each time that the run has grown to this many times its length.
const GROWTH_BETWEEN_CHECKS: u64 = 6;
const FIRST_CHECK: u64 = 30_000;

/// Under slips a long counterexample leads the learner to ever longer words, whose answers are seldom right. So it is
/// dropped with all answers once they have cost this much, and this many times the rest of the run.
const LEAST_RUNAWAY: u64 = 15_000;
const RUNAWAY: u64 = 5;
/// Questions cost about so many times more where the actions themselves matter.
const PATIENCE_WITH_ACTIONS: u64 = 8;

impl Agent<'_> {
    /// Does what falls due as the run grows.
    pub fn keep_house(&mut self) -> Result<(), Halt> {
        if self.walker.has_grown(2) {
            self.walker.take_stock()?;
            self.mind_actions(self.walker.map.minds_actions)?;
            self.check_answers()?;
        }
        let asking = self.ballots.cost;
        let patience = if self.walker.map.minds_actions { PATIENCE_WITH_ACTIONS } else { 1 };
        if self.walker.slips() && asking > patience * LEAST_RUNAWAY.max(RUNAWAY * (self.walker.actions - asking)) {
            self.ballots = Ballots::default();
            return Err(Halt::RunAway);
        }
        let is_due = self.walker.actions > FIRST_CHECK.max(GROWTH_BETWEEN_CHECKS * self.checked_at);
        if is_due { self.double_check() } else { Ok(()) }
    }

    /// Answers from walks that were steered are void while the memory `seems_to` depend on the actions.
    pub fn mind_actions(&mut self, seems_to: bool) -> Result<(), Halt> {
        let (slips, map) = (self.walker.slips(), &mut self.walker.map);
        let minds = slips && (seems_to || map.flickers);
        if !std::mem::replace(&mut map.minds_actions, minds) && minds { Err(Halt::Careless) } else { Ok(()) }
    }

    pub fn check_answers(&mut self) -> Result<(), Halt> {
        let is_stale = self.walker.has_places && self.walker.map.facts().any(|fact| fact.is_stale());
        if is_stale || self.ballots.has_misled { Err(Halt::Misled) } else { Ok(()) }
    }

    /// Walks every answer once more, unless that has only just been done.
    pub fn double_check(&mut self) -> Result<(), Halt> {
        if self.walker.actions > self.checked_at + self.checked_at / 4 {
            let is_first = std::mem::replace(&mut self.checked_at, self.walker.actions) == 0;
            if !is_first {
                self.ballots.check_probes(&mut self.walker)?;
            }
            self.ballots.recount(&mut self.walker, true)?;
        }
        Ok(())
    }
}
