//! Searches that go straight to a state and try a few steps there.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Search, k};
use crate::agent::episode::Episode;
use crate::agent::legs::Avoid;
use crate::learn::Stop;

const RECENT_FAULTS: usize = 24;

fn share(episode: &Episode, on_a_map: f64, elsewhere: f64) -> f64 {
    if episode.is_dense() || !episode.has_probes() {
        0.0
    } else if episode.has_map() {
        on_a_map
    } else {
        elsewhere
    }
}

/// One transition, and what lies beyond it.
pub(super) struct Nearby;

impl Search for Nearby {
    fn share(&self, episode: &Episode) -> f64 {
        share(episode, k("mnearby", 1.0), k("nearby", 5.0))
    }

    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        let (avoid, mean) = (Avoid::any(episode.rng()), if episode.chance(1, 2) { 1 } else { 8 });
        episode.jump(avoid)?;
        episode.random_step(avoid)?;
        episode.some_legs(mean, |episode| episode.random_step(avoid))?;
        episode.conclude(avoid)
    }
}

/// An old mistake in a new place. A rule about actions goes wrong in the same way elsewhere.
pub(super) struct Faults;

fn repeat_a_fault(episode: &mut Episode) -> Result<(), Stop> {
    let faults = episode.leads().faults;
    let recent = faults[faults.len().saturating_sub(RECENT_FAULTS)..].to_vec();
    let Some(fault) = recent.choose(episode.rng()) else { return Ok(()) };
    let skipped = episode.rng().random_range(0..fault.len().clamp(1, 3) as u32) as usize;
    episode.walk(&fault[skipped..])
}

impl Search for Faults {
    fn share(&self, episode: &Episode) -> f64 {
        if episode.leads().faults.is_empty() { 0.0 } else { share(episode, 0.0, k("faults", 2.0)) }
    }

    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        let avoid = Avoid::any(episode.rng());
        episode.jump(avoid)?;
        repeat_a_fault(episode)?;
        episode.some_legs(1, repeat_a_fault)?;
        episode.conclude(avoid)
    }
}

/// Goes on from a step after which nothing is thought to be accepted.
pub(super) struct Rescue;

impl Search for Rescue {
    fn share(&self, episode: &Episode) -> f64 {
        if episode.survey().has_given_up() { share(episode, k("mrescue", 1.0), k("rescue", 10.0)) } else { 0.0 }
    }

    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        let Some((route, left)) = episode.navigator.survey.route_to_give_up(&mut episode.navigator.rng) else {
            return Ok(());
        };
        episode.walk(&route)?;
        episode.some_legs(3, |episode| episode.random_step(Avoid::Nothing))?;
        // What was accepted from the state that it left may still be.
        if !episode.has_map() && episode.chance(3, 5) { episode.finish_as(left).map(drop) } else { episode.check() }
    }
}
