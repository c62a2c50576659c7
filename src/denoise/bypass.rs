//! Goes round the places at which a slip would end the episode. A long walk seldom lasts otherwise.

use super::map::{Map, OUTSIDE, Place};
use super::walker::Hop;

const LONGEST_WAY_ROUND: usize = 8;

/// Follows one planned walk.
#[derive(Default)]
pub(super) struct Bypass {
    /// Where the agent was left, and the plan's hops since then.
    left_at: Place,
    put_off: Vec<Hop>,
}

impl Bypass {
    /// The hops to make now that the plan has gone on by `hop`. Risky places are entered after all if there proves to
    /// be no way round.
    pub fn hops_for(&mut self, map: &Map, from: Place, hop: Hop) -> Vec<Hop> {
        let matters = |place| {
            map.is_mark(place) || map.is_end(place) || map.verdict(place).is_probe || map.verdict(place).allows(1)
        };
        if self.put_off.is_empty() {
            self.left_at = from;
        }
        self.put_off.push(hop);
        // A wall is tried wherever it is, since it may be a gate.
        let is_plain =
            ![OUTSIDE, hop.place].contains(&from) && !map.step(from, hop.action).is_probe && !matters(hop.place);
        if is_plain && map.is_risky(hop.place) {
            return Vec::new();
        }
        let planned = std::mem::take(&mut self.put_off);
        let is_safe = |place| !map.is_risky(place) && !matters(place);
        let way_round = || map.route(&[self.left_at], LONGEST_WAY_ROUND, is_safe, |at| at == hop.place);
        let Some((steps, _)) = (is_plain && planned.len() > 1).then(way_round).flatten() else { return planned };
        steps.into_iter().filter_map(|(from, action)| Some(Hop { action, place: map.leader(from, action)? })).collect()
    }
}
