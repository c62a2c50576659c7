//! Learns in one unbroken walk, with no reset. The agent must work out where it is.
//!
//! While the views are places, by themselves or by dead [reckoning](super::reckoning), a [`tour`] is enough.
//! Otherwise it finds its bearings again and again by [`homing`]. Either way the hypothesis says where the agent stands.

mod homing;
mod logbook;
mod sorter;
mod tour;

use homing::Homing;
use logbook::Logbook;
use tour::{Ending, Tour};

use super::reckoning::Reckoning;
use super::{Hypothesis, Learner, NodeId, Oracle, Stop};
use crate::automaton::{Alphabet, Dfa, Example, MachineKind, SeededRng, Symbol, seeded_rng};

/// A clash after a long calm may be a point of no return, and what came before is forgotten. That is done this often.
const MOST_FRESH_STARTS: u32 = 12;

/// Enough for a dozen states. Homing starts again with more if it must, and each time will do for ten times as many.
const FIRST_BITS: f64 = 7.0;
const MORE_BITS: f64 = 6.5;

/// The hypothesis is offered on the way whenever what it knows has grown by one part in this many.
const GROWTH_AN_OFFER: usize = 8;

pub(crate) struct Unbroken {
    hypothesis: Hypothesis,
    is_moore: bool,
    rng: SeededRng,
    /// What the next signature is to say.
    bits: f64,
    reckoning: Reckoning,
    tour: Tour,
    fresh_starts: u32,
    homing: Option<Homing>,
    logbook: Logbook,
}

impl Unbroken {
    pub fn new(alphabet: &Alphabet, kind: MachineKind, seed: u64, may_reckon: bool) -> Self {
        let is_moore = kind != MachineKind::Mealy;
        Self {
            hypothesis: Hypothesis::of_language(&Dfa::rejecting(alphabet.clone())),
            is_moore,
            rng: seeded_rng(seed),
            bits: FIRST_BITS,
            reckoning: if is_moore && may_reckon { Reckoning::new(alphabet.len(), seed) } else { Reckoning::never() },
            tour: Tour::since(NodeId::ROOT),
            fresh_starts: 0,
            homing: None,
            logbook: Logbook::default(),
        }
    }

    /// Returns whether the views have stayed places.
    fn go_on_touring(&mut self, oracle: &mut Oracle) -> Result<bool, Stop> {
        loop {
            match self.tour.go_on(&mut self.hypothesis, &mut self.logbook, oracle)? {
                Ending::Complete => return Ok(true),
                Ending::Changed(node) if self.fresh_starts < MOST_FRESH_STARTS && self.is_moore => {
                    (self.tour, self.fresh_starts) = (Tour::since(node), self.fresh_starts + 1);
                }
                _ if oracle.tree().output(NodeId::ROOT).has_view() && self.reckoning.renumber(oracle)? => {
                    self.tour = Tour::since(self.tour.beginning());
                    self.logbook.start_afresh(oracle)?;
                }
                _ => return Ok(false),
            }
        }
    }

    fn walk_on(&mut self, oracle: &mut Oracle) -> Result<(), Stop> {
        oracle.root()?;
        while !match &mut self.homing {
            Some(homing) => homing.go_on(&mut self.hypothesis, &mut self.logbook, oracle)?,
            None => self.go_on_touring(oracle)?,
        } {
            self.logbook.start_afresh(oracle)?;
            self.homing =
                Some(Homing::new(self.hypothesis.alphabet(), self.is_moore, self.bits, &mut self.rng, oracle)?);
            self.bits += MORE_BITS;
        }
        if let Some(end) = oracle.position().map(|end| oracle.tree().output(end)).filter(|end| end.over()) {
            self.hypothesis.stand(Default::default(), end);
        }
        Ok(())
    }
}

impl Learner for Unbroken {
    /// Its examples are the walk itself, which it reads from the tree.
    fn learn(&mut self, _examples: &[Example], oracle: &mut Oracle) -> Result<(), Stop> {
        self.walk_on(oracle).and(self.logbook.tell(oracle))
    }

    fn hypothesis(&self) -> &Hypothesis {
        &self.hypothesis
    }
}

/// One more step. `None` once the episode is over or cut off.
fn step(oracle: &mut Oracle, symbol: Symbol) -> Result<Option<NodeId>, Stop> {
    oracle.position().map_or(Ok(None), |at| oracle.step(at, symbol))
}
