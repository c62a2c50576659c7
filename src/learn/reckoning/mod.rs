//! Dead reckoning, for an agent that sees only what is round it. Views then repeat all over the map, but
//! a view together with the steps counted so far is a place again, and the map costs about a tour.
//!
//! What each action does is found out by [`calibration`]. The tree then numbers its views by [`odometry`], so the
//! learners need to know nothing of it. A wrong guess shows as places that clash or never end, and is withdrawn.

mod calibration;
mod odometry;

pub(super) use odometry::{Odometry, Pose};

use super::{Oracle, Stop};
use crate::automaton::{SeededRng, seeded_rng};

/// For each attempt, how often a step must leave the view as it is to be taken for a bump. A corridor can be long.
const REPEATS: [u32; 3] = [10, 32, 128];

/// Calibration tries each action against each other.
const MOST_ACTIONS: usize = 12;

pub(super) struct Reckoning {
    actions: usize,
    attempts: usize,
    rng: SeededRng,
}

impl Reckoning {
    pub fn new(actions: usize, seed: u64) -> Self {
        let attempts = if (2..=MOST_ACTIONS).contains(&actions) { 0 } else { REPEATS.len() };
        Self { actions, attempts, rng: seeded_rng(seed) }
    }

    pub fn never() -> Self {
        Self::new(0, 0)
    }

    pub fn may_try(&self) -> bool {
        self.attempts < REPEATS.len()
    }

    /// For when the views are not places as they are numbered now. Returns whether it has numbered them anew.
    pub fn renumber(&mut self, oracle: &mut Oracle) -> Result<bool, Stop> {
        let present = oracle.tree().odometry();
        let was_reckoning = present.is_some();
        let odometry = match present {
            Some(odometry) if odometry.is_stale() => Some(odometry.clone()),
            Some(_) if oracle.tree().is_adrift() => None,
            _ if self.may_try() => {
                self.attempts += 1;
                let motions = calibration::motions(self.actions, oracle, &mut self.rng)?;
                motions.map(|motions| Odometry::new(motions, REPEATS[self.attempts - 1]))
            }
            _ => None,
        };
        if odometry.is_none() {
            self.attempts = REPEATS.len();
        }
        let is_new = was_reckoning || odometry.is_some();
        if is_new {
            oracle.reckon_by(odometry);
        }
        Ok(is_new)
    }
}
