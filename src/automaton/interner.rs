//! Numbers for values, in the order that they are first met.
//!
//! An `IndexSet` does the same, but with millions of values it spends most of its time waiting for memory. Here a
//! look-up seldom reads more than one line of the table, and those of a batch wait for their lines together.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

#[derive(Clone, Debug)]
pub(crate) struct Interner<T> {
    values: Vec<T>,
    /// A value's hash in the high half and its number plus one in the low half, or 0 for none. They lie nearly in
    /// the order of their hashes, so growing reads and writes straight through.
    slots: Vec<u64>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { values: Vec::new(), slots: vec![0; 16] }
    }
}

fn hash_of(value: &impl Hash) -> u32 {
    // The slot is chosen by the high bits, and multiplying makes those depend on all the others.
    (FxBuildHasher.hash_one(value).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}

impl<T: Hash + Eq> Interner<T> {
    /// In the order of their numbers.
    #[inline]
    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn into_values(self) -> Vec<T> {
        self.values
    }

    #[inline]
    pub fn number(&mut self, value: T) -> u32 {
        let hash = hash_of(&value);
        let mut at = self.home(hash);
        while self.slots[at] != 0 {
            let (other_hash, number) = ((self.slots[at] >> 32) as u32, self.slots[at] as u32 - 1);
            if other_hash == hash && self.values[number as usize] == value {
                return number;
            }
            at = self.after(at);
        }
        self.values.push(value);
        self.slots[at] = u64::from(hash) << 32 | self.values.len() as u64;
        if self.values.len() > self.slots.len() / 8 * 5 {
            self.grow();
        }
        self.values.len() as u32 - 1
    }

    /// Empties `batch`, and gives the [`number`](Self::number) of each of its values.
    pub fn numbers(&mut self, batch: &mut Vec<T>) -> impl Iterator<Item = u32> {
        /// A smaller table is in the cache anyway.
        const CACHED_SLOTS: usize = 1 << 16;
        if self.slots.len() > CACHED_SLOTS {
            std::hint::black_box(batch.iter().fold(0, |read, value| read ^ self.slots[self.home(hash_of(value))]));
        }
        batch.drain(..).map(|value| self.number(value))
    }

    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    fn after(&self, at: usize) -> usize {
        (at + 1) & (self.slots.len() - 1)
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![0; 2 * self.slots.len()];
        for slot in std::mem::replace(&mut self.slots, larger).into_iter().filter(|&slot| slot != 0) {
            let mut at = self.home((slot >> 32) as u32);
            while self.slots[at] != 0 {
                at = self.after(at);
            }
            self.slots[at] = slot;
        }
    }
}

#[cfg(test)]
mod tests {
    use indexmap::IndexSet;
    use rand::RngExt;

    use super::*;
    use crate::automaton::seeded_rng;

    #[test]
    fn it_numbers_as_an_index_set_does() {
        let (mut interner, mut set, rng) = (Interner::default(), IndexSet::new(), &mut seeded_rng(1));
        // Among so many values, some have the same hash.
        for _ in 0..10_000 {
            let mut batch: Vec<(u32, u32)> =
                (0..50).map(|_| (rng.random::<u16>().into(), rng.random_range(0..9))).collect();
            let expected: Vec<u32> = batch.iter().map(|&value| set.insert_full(value).0 as u32).collect();
            assert_eq!(interner.numbers(&mut batch).collect::<Vec<_>>(), expected);
        }
        assert!(interner.values().iter().eq(&set));
    }
}
