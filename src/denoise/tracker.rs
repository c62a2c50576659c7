//! Where the agent most likely is, and has been: a Viterbi search over the map, with a narrow beam.
//!
//! A view that was not expected is a slip, a wrong view, or news. The views that follow tell which.

use super::map::{Map, OUTSIDE, Place, UNSEEN};
use super::rates::Rates;
use crate::automaton::Symbol;

const BEAM: usize = 4;

/// A rate that has been measured as none could still be about this.
const LEAST_RATE: f64 = 0.001;

/// Wrong views are taken to be spread over this many. A sensor may well prefer the views nearby.
const CONFUSABLE: f64 = 20.0;

/// The chance of an outcome that is new to a step, by the lead that another has.
const NEWS: [f64; 4] = [0.3, 0.04, 0.001, 0.0001];
/// The chance of a probe's less usual outcome.
const OTHER_WAY: f64 = 0.3;

#[derive(Clone, Copy, Default)]
struct Guess {
    place: Place,
    /// Beside the best guess at that moment.
    weight: f64,
    /// Its rank in the beam before.
    parent: usize,
}

/// Follows one episode.
#[derive(Default)]
pub(super) struct Tracker {
    /// After each action, the best guesses first.
    beams: Vec<[Guess; BEAM]>,
}

impl Tracker {
    pub fn clear(&mut self) {
        self.beams.clear();
    }

    pub fn advance(&mut self, map: &Map, rates: &Rates, action: Symbol, seen: Place) {
        let (slip, wrong) = (rates.slip.max(LEAST_RATE), rates.wrong_view.max(LEAST_RATE));
        let slip = slip / (map.symbols().len().max(2) - 1) as f64;
        let outside = [Guess { place: OUTSIDE, weight: 1.0, parent: 0 }];
        let before = self.beams.last().map_or(&outside[..], |beam| beam);
        let mut beam = [Guess::default(); BEAM];
        for (parent, &Guess { place: from, weight, .. }) in before.iter().enumerate().filter(|it| it.1.weight > 0.0) {
            let mut offer = |place: Place, chance: f64| {
                let shown = match place {
                    _ if place == seen => 1.0 - wrong,
                    _ if map.is_end(place) != map.is_end(seen) => return,
                    _ if map.is_end(place) => wrong / CONFUSABLE + rates.wrong_verdict,
                    UNSEEN => wrong,
                    _ => wrong / CONFUSABLE,
                };
                insert(&mut beam, Guess { place, weight: weight * chance * shown, parent });
            };
            let step = map.step(from, action);
            let lead = step.votes.lead() as usize;
            step.votes.leader().into_iter().for_each(|usual| offer(usual, 1.0));
            step.outcomes.iter().for_each(|&other| offer(other, OTHER_WAY));
            offer(seen, NEWS[lead.min(NEWS.len() - 1)]);
            if lead < 2 {
                offer(UNSEEN, NEWS[lead]);
            }
            if from != OUTSIDE {
                let elsewhere = map.symbols().filter_map(|other| map.leader(from, other));
                elsewhere.chain([from]).for_each(|place| offer(place, slip));
            }
        }
        let best = beam[0].weight;
        self.beams.push(beam.map(|guess| Guess { weight: guess.weight / best, ..guess }));
    }

    /// The likeliest places after each action, latest first.
    pub fn path(&self) -> impl Iterator<Item = Place> {
        self.beams.iter().rev().scan(0, |rank, beam| {
            let guess = beam[*rank];
            *rank = guess.parent;
            Some(guess.place)
        })
    }
}

/// Keeps the best guess for each place.
fn insert(beam: &mut [Guess; BEAM], guess: Guess) {
    let replaced = beam.iter().position(|other| other.place == guess.place).unwrap_or(BEAM - 1);
    if let Some(rank) = beam[..=replaced].iter().position(|other| other.weight < guess.weight) {
        beam[replaced] = guess;
        beam[rank..=replaced].rotate_right(1);
    }
}
