//! When the monitors pile up, tries one automaton over the actions in place of the whole theory.

use super::anneal::anneal;
use super::events::withdrawn;
use super::memory::Theory;
use super::{Halt, RuleEvent, RuleLearner};
use crate::learn::Oracle;

/// The steps of words that annealing may run in all. It grows with what learning state by state would
/// cost, which is about the square of the map, within bounds that are parts of a second.
const WORK_A_PAIR_OF_PLACES: u64 = 200_000;
const WORK: [u64; 2] = [20_000_000, 500_000_000];

/// The part of that work for a try beside a theory that still stands, and for mending such a try.
const SHARE_OF_A_TRY: u64 = 80;
const SHARE_OF_A_MEND: u64 = 10;

/// Doubt from which even one monitor may be a poor copy of something else.
const SOME_DOUBT: u32 = 12;

impl RuleLearner {
    /// After a counterexample has been mended by hunts.
    pub(super) fn try_recasting(&mut self, oracle: &mut Oracle) -> Result<(), Halt> {
        let (monitors, sites) = (self.memory.theory.monitors.len(), self.memory.theory.sites.len());
        if monitors > sites.max(1) || (monitors > 0 && self.doubt >= SOME_DOUBT) {
            let theory = self.memory.theory.clone();
            self.set_aside = self.recast(SHARE_OF_A_TRY, oracle)?.then_some(theory);
        }
        Ok(())
    }

    /// After a counterexample to an annealed automaton.
    pub(super) fn recast_again(&mut self, oracle: &mut Oracle) -> Result<(), Halt> {
        if self.recast(if self.set_aside.is_some() { SHARE_OF_A_MEND } else { 1 }, oracle)? {
            return Ok(());
        }
        let theory = self.set_aside.take().ok_or(Halt::WillNotFactor)?;
        self.rebuild(theory, oracle)
    }

    /// When hunts have failed. Returns whether there is something to go on with.
    pub(super) fn recast_at_last(&mut self, oracle: &mut Oracle) -> Result<bool, Halt> {
        self.set_aside = None;
        Ok(self.is_map_worth_keeping() && self.memory.theory.annealed.is_none() && self.recast(1, oracle)?)
    }

    /// Takes on an automaton that explains every probe, if one part in `share` of the work finds a new one.
    fn recast(&mut self, share: u64, oracle: &mut Oracle) -> Result<bool, Halt> {
        self.add_new_steps(oracle)?;
        let all = (WORK_A_PAIR_OF_PLACES * (self.map.places() as u64).pow(2)).clamp(WORK[0], WORK[1]);
        let (guess, most) = (self.memory.theory.annealed.as_ref(), (all / share).min(all.saturating_sub(self.worked)));
        let (found, worked) = anneal(&self.map, oracle.tree(), guess, most, &mut self.rng);
        self.worked += worked;
        let Some(automaton) = found.filter(|found| Some(found) != guess || self.news.is_upheaval) else {
            return Ok(false);
        };
        let theory = Theory { annealed: Some(automaton), ..Theory::nothing() };
        for cause in withdrawn(&self.memory, &theory) {
            self.tell(&cause, oracle, |suspect, _| RuleEvent::Withdrawn(suspect))?;
        }
        self.rebuild(theory, oracle).map(|()| true)
    }
}
