//! Finds examples.

use rand::RngExt;

use super::{Purpose, Surroundings, Walker};
use crate::automaton::{Dfa, Example, SeededRng, random_word};
use crate::learn::Stop;

pub(super) fn wander(
    walker: &mut Walker<impl Surroundings>,
    hypothesis: &Dfa,
    rng: &mut SeededRng,
) -> Result<Example, Stop> {
    let length = rng.random_range(0..60);
    let word = random_word(hypothesis.alphabet(), length, rng);
    let accepted = walker.label(&word, Purpose::Wander)?;
    Ok(Example { word, accepted })
}
