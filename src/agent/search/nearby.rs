//! Searches that go straight to a state and try a few steps there.

use super::Search;
use crate::agent::episode::Episode;
use crate::agent::legs::Avoid;
use crate::learn::Stop;

const STEPS_REPEATED: usize = 4;

/// The searches for a rule keep off the steps that give up. Once they have long found nothing, those steps are where
/// an error is likeliest, and get this many times their share.
const QUIET_STEPS_A_PLACE: usize = 20;
const AFTER_A_QUIET_SPELL: f64 = 10.0;

/// One transition, and what lies beyond it.
pub(super) struct Nearby;

impl Search for Nearby {
    fn share(&self, episode: &Episode) -> f64 {
        episode.has_probes().into()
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
    let fault = episode.any_fault().unwrap_or_default();
    episode.walk(&fault[..fault.len().min(STEPS_REPEATED)])
}

impl Search for Faults {
    fn share(&self, episode: &Episode) -> f64 {
        (episode.has_probes() && !episode.leads().faults.is_empty()).into()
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
        let is_quiet = episode.is_factored() && episode.quiet_steps() > QUIET_STEPS_A_PLACE * episode.survey().views();
        f64::from(episode.survey().has_given_up()) * if is_quiet { AFTER_A_QUIET_SPELL } else { 1.0 }
    }

    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        let Some((route, left)) = episode.navigator.survey.route_to_give_up(&mut episode.navigator.rng) else {
            return Ok(());
        };
        episode.walk(&route)?;
        episode.some_legs(3, |episode| episode.random_step(Avoid::Nothing))?;
        if episode.is_factored() {
            // Past two such steps in a row, no state of the rule is thought to lead anywhere.
            return match episode.chance(1, 2) {
                true => episode.check_rule_state(Some(episode.hypothesis().rule_state(left))),
                false => episode.go_to_a_goal(),
            };
        }
        // What was accepted from the state that it left may still be.
        if !episode.has_map() && episode.chance(3, 5) { episode.finish_as(left).map(drop) } else { episode.check() }
    }
}
