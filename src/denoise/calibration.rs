//! Walks a few words again and again, which shows what kind of unreliable the world is without any map.

use rand::RngExt;

use super::Halt;
use super::map::Votes;
use super::rates::{Rates, Share};
use super::walker::Walker;
use crate::automaton::{Symbol, Word};
use crate::learn::Purpose;
use crate::learn::rule::is_no_map;

const LENGTH: usize = 8;
const REPEATS: usize = 10;

/// Above this rate of slips the map may be no map at all, and above this rate of all errors it is none.
const DOUBTFUL_SLIP: f64 = 0.04;
const HOPELESS: f64 = 0.45;

/// Actions before which the map is too young to be given up.
const EARLY: u64 = 2_000;

/// Observations that are enough to say that walks do not drift.
const ENOUGH: f64 = 900.0;

/// How repeated walks of a word have differed from their majority.
#[derive(Default)]
pub(super) struct Repeats {
    pub views: Share,
    pub verdicts: Share,
    /// Of the views that followed a wrong one. A slip leaves these wrong too.
    pub views_after_errors: Share,
}

impl Repeats {
    fn drifts(&self) -> bool {
        self.views_after_errors.errors >= 5.0 && self.views_after_errors.rate() > self.views.rate().max(0.4)
    }

    pub fn rates(&self) -> Rates {
        Rates { slip: 0.0, wrong_view: self.views.rate(), wrong_verdict: self.verdicts.rate() }
    }

    /// A rule that makes every place's verdict vary looks like noise on the map, and not here.
    pub fn bound(&self, rates: Rates) -> Rates {
        let is_credible = rates.wrong_verdict <= self.verdicts.ceiling();
        Rates { wrong_verdict: if is_credible { rates.wrong_verdict } else { self.verdicts.rate() }, ..rates }
    }
}

impl Walker<'_> {
    pub fn calibrate(&mut self, words: usize) -> Result<(), Halt> {
        let purpose = std::mem::replace(&mut self.purpose, Purpose::Wander);
        for _ in 0..words {
            let width = self.map.symbols().len();
            let length = if width > 0 { LENGTH } else { 0 };
            let word: Word = (0..length).map(|_| Symbol::new(self.rng.random_range(0..width))).collect();
            let (mut walks, mut votes) = (Vec::new(), vec![[Votes::default(), Votes::default()]; LENGTH + 1]);
            for _ in 0..REPEATS {
                self.reset()?;
                word.iter().try_for_each(|&action| self.step(action).map(drop))?;
                for (step, [views, verdicts]) in self.walk.iter().zip(&mut votes) {
                    views.add(step.seen, 1);
                    verdicts.add(step.accepted.into(), 1);
                }
                walks.push(self.walk.clone());
            }
            for walk in walks {
                let (mut was_wrong, mut has_been_wrong) = (false, false);
                for (step, [views, verdicts]) in walk.iter().zip(&votes) {
                    let is_wrong = views.leader() != Some(step.seen);
                    self.repeats.views.note(is_wrong);
                    if std::mem::replace(&mut was_wrong, is_wrong) {
                        self.repeats.views_after_errors.note(is_wrong);
                    }
                    has_been_wrong |= is_wrong;
                    if !has_been_wrong {
                        self.repeats.verdicts.note(verdicts.leader() != Some(step.accepted.into()));
                    }
                }
            }
        }
        self.purpose = purpose;
        Ok(())
    }

    /// Measures the rates, and gives the map up if it does not explain the walks. Views that are alike in
    /// different places look like slips on a map, but then a word gives the same each time.
    pub fn take_stock(&mut self) -> Result<(), Halt> {
        self.measure();
        if !self.has_places {
            return Ok(());
        }
        self.map.notice_probes(&self.rates);
        let (tried, probes) = self.map.probes();
        let is_hopeless = self.rates.slip + self.rates.wrong_view > HOPELESS || is_no_map(tried, probes);
        let is_doubtful = self.rates.slip > DOUBTFUL_SLIP;
        let may_be_misread = self.may_miss_slips();
        if !(is_hopeless || is_doubtful || may_be_misread) {
            return Ok(());
        }
        while !self.repeats.drifts() && self.repeats.views.chances < ENOUGH {
            self.calibrate(1)?;
        }
        if self.actions < EARLY && self.repeats.drifts() {
            return Ok(());
        } else if self.repeats.drifts() {
            return if is_hopeless { Err(Halt::Random) } else { Ok(()) };
        } else if self.actions >= EARLY && (is_hopeless || is_doubtful) {
            self.do_without_places();
            return Err(Halt::Misled);
        }
        self.rates.slip = 0.0;
        Ok(())
    }

    pub fn do_without_places(&mut self) {
        (self.has_places, self.past) = (false, Vec::new());
        self.measure();
    }
}
