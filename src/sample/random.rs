//! Words drawn as in the Abbadingo competition.

use rand::RngExt;
use rustc_hash::FxHashSet;

use super::Sample;
use crate::automaton::{Alphabet, Dfa, SeededRng, Word, random_word};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DrawError {
    #[error("there are only {pool} different words of up to {max_length} symbols")]
    TooFewWords { pool: u64, max_length: usize },
    #[error("a sample is limited to {} rows", Sample::MAX_ROWS)]
    TooManyRows,
    #[error("a sample is limited to {} symbols in all, and words of {max_length} could pass that", Sample::MAX_SYMBOLS)]
    TooManySymbols { max_length: usize },
}

impl DrawError {
    /// Refuses `count` words of up to `max_length` symbols if a sample might not hold them.
    pub(crate) fn check_limits(count: usize, max_length: usize) -> Result<(), Self> {
        if count > Sample::MAX_ROWS {
            return Err(Self::TooManyRows);
        }
        if count.saturating_mul(max_length) > Sample::MAX_SYMBOLS {
            return Err(Self::TooManySymbols { max_length });
        }
        Ok(())
    }
}

/// Different words, drawn uniformly from all those up to a length.
#[derive(Clone, Debug)]
pub struct RandomWords {
    alphabet: Alphabet,
    max_length: usize,
    left: usize,
    /// A number for each word drawn: its place in canonical order, where that fits.
    drawn: FxHashSet<u64>,
    rng: SeededRng,
}

impl RandomWords {
    pub fn new(alphabet: &Alphabet, count: usize, max_length: usize, rng: SeededRng) -> Result<Self, DrawError> {
        DrawError::check_limits(count, max_length)?;
        match pool(alphabet, max_length) {
            pool if pool < count as u64 => Err(DrawError::TooFewWords { pool, max_length }),
            _ => Ok(Self { alphabet: alphabet.clone(), max_length, left: count, drawn: FxHashSet::default(), rng }),
        }
    }

    /// Five more than it takes to reach every state of `target`, as in the competition, or as much
    /// more as leaves half of the words undrawn.
    pub fn usual_length(target: &Dfa, count: usize) -> usize {
        let access = target.access_tree();
        let depth = access.order().last().map_or(0, |&deepest| access.word(deepest).len());
        Self::length_for(target.alphabet(), count).max(depth + 5)
    }

    /// The least length at which `count` words leave half of all words undrawn.
    pub fn length_for(alphabet: &Alphabet, count: usize) -> usize {
        match alphabet.len() {
            0 => 0,
            1 => count.saturating_mul(2),
            _ => (0..64).find(|&length| pool(alphabet, length) / 2 >= count as u64).unwrap_or(64),
        }
    }

    fn length(&mut self) -> usize {
        let symbols = self.alphabet.len() as u32;
        if symbols < 2 {
            return self.rng.random_range(0..=self.max_length);
        }
        // Each length has `symbols` times as many words as the one below.
        let mut length = self.max_length;
        while self.rng.random_range(0..symbols) == 0 {
            length = length.checked_sub(1).unwrap_or(self.max_length);
        }
        length
    }
}

/// How many words have at most `max_length` symbols, or `u64::MAX`.
fn pool(alphabet: &Alphabet, max_length: usize) -> u64 {
    match alphabet.len() as u64 {
        1 => (max_length as u64).saturating_add(1),
        symbols => (0..max_length.min(64)).fold(1, |pool: u64, _| pool.saturating_mul(symbols).saturating_add(1)),
    }
}

impl Iterator for RandomWords {
    type Item = Word;

    fn next(&mut self) -> Option<Word> {
        self.left = self.left.checked_sub(1)?;
        let base = self.alphabet.len() as u64;
        // An odd base keeps every symbol in play once the number wraps.
        let base = if pool(&self.alphabet, self.max_length) == u64::MAX { base | 1 } else { base };
        loop {
            let length = self.length();
            let word = random_word(&self.alphabet, length, &mut self.rng);
            let place = word.iter().fold(0u64, |place, s| place.wrapping_mul(base).wrapping_add(u64::from(s.0) + 1));
            if self.drawn.insert(place) {
                return Some(word);
            }
        }
    }
}
