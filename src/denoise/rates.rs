//! How unreliable the world is, measured from the walks themselves.

use bincode::{Decode, Encode};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::map::{Map, OUTSIDE, UNSEEN};
use super::walker::Step;
use crate::automaton::StableFloat;

/// A settled vote is wrong about this seldom.
const RISK: f64 = 1e-4;

/// The errors of this share of the places, the worst, may be a hidden rule's doing.
const SUSPECT_SHARE: usize = 16;
/// Below this, what is left is put down to the agent's own mistakes in following a walk.
const NEGLIGIBLE: f64 = 0.004;

/// What a noisy run has measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Encode, Decode)]
pub struct Rates {
    /// The share of steps at which something else was done than the action.
    pub slip: f64,
    /// The share of views that were wrong.
    #[serde(rename = "noise")]
    pub wrong_view: f64,
    /// The share of accept bits that were wrong.
    #[serde(rename = "wrong_accept")]
    pub wrong_verdict: f64,
}

impl Rates {
    /// The most often that a step can seem to go one wrong way. Wrong views may all be the same one.
    pub(super) fn astray(&self) -> f64 {
        self.slip + self.wrong_view + self.wrong_verdict + NEGLIGIBLE
    }
}

/// The lead in votes that settles a question, when this share of the votes go one wrong way.
pub(super) fn lead_against(rate: f64) -> u32 {
    let rate = rate.min(0.35);
    (RISK.stable_ln() / (rate / (1.0 - rate)).stable_ln()).ceil().max(1.0) as u32
}

/// Whether `count` of `total` is too many for accidents at this `rate`, by Chernoff's bound.
pub(super) fn is_beyond_chance(count: u32, total: u32, rate: f64) -> bool {
    let share = f64::from(count) / f64::from(total);
    let divergence = share * (share / rate).stable_ln() + (1.0 - share) * ((1.0 - share) / (1.0 - rate)).stable_ln();
    share > rate && f64::from(total) * divergence > -RISK.stable_ln()
}

/// Errors, and the chances that there were to see one.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Share {
    pub errors: f64,
    pub chances: f64,
}

impl Share {
    pub fn note(&mut self, is_error: bool) {
        *self = *self + Self { errors: is_error.into(), chances: 1.0 };
    }

    pub fn rate(self) -> f64 {
        if self.errors > 0.0 { (self.errors / self.chances).min(1.0) } else { 0.0 }
    }

    /// The most that the rate could well be.
    pub fn ceiling(self) -> f64 {
        (self.errors + 3.0 * self.errors.sqrt() + 3.0) / self.chances
    }
}

impl std::ops::Add for Share {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { errors: self.errors + other.errors, chances: self.chances + other.chances }
    }
}

/// Noise is everywhere, while a gate or a goal that is not yet known to vary is in a few places.
fn widespread(by_place: FxHashMap<usize, Share>) -> f64 {
    let mut shares: Vec<_> = by_place.into_iter().collect();
    shares.sort_by(|left, right| right.1.errors.total_cmp(&left.1.errors).then(left.0.cmp(&right.0)));
    let sum = |from: usize| shares.iter().skip(from).fold(Share::default(), |sum, &(_, share)| sum + share);
    let suspects = (shares.len() / SUSPECT_SHARE + 2).min(shares.len() / 3);
    if sum(suspects).rate() < NEGLIGIBLE { 0.0 } else { sum(0).rate() }
}

/// Whether some probe has been blocked, and has gone through at the very next try, too often for slips.
pub(super) fn has_flicker<'a>(map: &Map, walks: impl Iterator<Item = &'a [Step]>, rates: &Rates) -> bool {
    let mut passes = FxHashMap::<_, (u32, u32)>::default();
    for window in walks.flat_map(|walk| walk.windows(3)) {
        let [first, before, step] = [window[0], window[1], window[2]];
        let fact = map.step(before.place, step.action);
        if fact.is_probe && step.place != before.place && fact.allows(step.place) {
            let (late, all) = passes.entry((before.place, step.action)).or_default();
            *late += u32::from(first.place == before.place && before.action == step.action);
            *all += 1;
        }
    }
    passes.values().any(|&(late, all)| is_beyond_chance(late, all + 1, rates.astray()))
}

/// The rates in walks whose places have been worked out.
pub(super) fn measure<'a>(map: &Map, walks: impl Iterator<Item = &'a [Step]>) -> Rates {
    let (mut slips, mut verdicts) = (FxHashMap::<_, Share>::default(), FxHashMap::<_, Share>::default());
    let (mut views, others) = (Share::default(), (map.symbols().len().max(2) - 1) as f64);
    for walk in walks {
        for (index, step) in walk.iter().enumerate() {
            let from = index.checked_sub(1).map_or(OUTSIDE, |before| walk[before].place);
            let (fact, verdict) = (map.step(from, step.action), map.verdict(step.place));
            if step.place == step.seen && !map.is_end(step.place) && verdict.votes.total() > 2 && !verdict.is_probe {
                verdicts.entry(step.place).or_default().note(verdict.votes.leader() != Some(step.accepted.into()));
            }
            // One vote agrees with itself, and the last step of a walk has nothing after it to go by.
            if from <= UNSEEN || fact.votes.total() < 2 || fact.is_probe {
                continue;
            }
            if index + 1 < walk.len() {
                views.note(step.place != step.seen);
            }
            // A slip shows only if the other action leads elsewhere.
            let usual = fact.votes.leader();
            let telling = map.symbols().filter(|&other| map.leader(from, other) != usual).count();
            let has_slipped = Some(step.place) != usual && map.may_slip_to(from, step.action, step.place);
            let share = slips.entry(from).or_default();
            *share = *share + Share { errors: has_slipped.into(), chances: telling.max(1) as f64 / others };
        }
    }
    let wrong_view = if views.rate() < NEGLIGIBLE { 0.0 } else { views.rate() };
    Rates { slip: widespread(slips), wrong_view, wrong_verdict: widespread(verdicts) }
}
