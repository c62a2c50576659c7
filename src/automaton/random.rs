//! Seeded random automata and words.

use rand::{RngExt, SeedableRng};

use super::{Alphabet, Dfa, StableFloat, StateId, Symbol, Word};

/// A generator whose stream is the same on every platform and in every version of `rand`.
pub type SeededRng = rand::rngs::Xoshiro256PlusPlus;

pub fn seeded_rng(seed: u64) -> SeededRng {
    SeededRng::seed_from_u64(seed)
}

/// A uniform word of `length` symbols, or the empty word if there are no symbols.
pub fn random_word(alphabet: &Alphabet, length: usize, rng: &mut SeededRng) -> Word {
    let length = if alphabet.is_empty() { 0 } else { length };
    (0..length).map(|_| Symbol(rng.random_range(0..alphabet.len() as u16))).collect()
}

/// A canonical DFA with uniform transitions and fair-coin labels, within 2% of `states` in size.
pub fn random_dfa(alphabet: &Alphabet, states: usize, rng: &mut SeededRng) -> Dfa {
    let symbols = alphabet.len();
    let states = if symbols == 0 { 1 } else { states.max(1) };
    // Of n states with uniform transitions, the start reaches the share r = 1 - exp(-k r).
    let reached_share = (0..64).fold(1.0, |share: f64, _| 1.0 - (-(symbols as f64) * share).stable_exp());
    let drawn = if symbols < 2 { states } else { (states as f64 / reached_share).round() as usize };
    loop {
        let mut table: Vec<StateId> =
            (0..drawn * symbols).map(|_| StateId(rng.random_range(0..drawn as u32))).collect();
        if symbols == 1 {
            // With one symbol, n reachable states can only be a path whose end is uniform.
            (1..drawn).for_each(|state| table[state - 1] = StateId::new(state));
        }
        let accepting = (0..drawn).map(|_| rng.random()).collect();
        let dfa = Dfa::new(alphabet.clone(), table, accepting).minimise();
        if dfa.len().abs_diff(states) * 50 <= states {
            return dfa;
        }
    }
}
