//! Exact 32-bit names for arrays of words, however long.
//!
//! An array is halved again and again, and each distinct pair of halves is stored once. Arrays that
//! differ in a word share all but one path, so a state costs a few bytes even with a thousand crates.

use crate::automaton::Interner;

/// Among arrays of one length, two have the same name exactly when they are equal. A single word is
/// its own name.
pub type Name = u32;

#[derive(Clone, Debug, Default)]
pub struct WordTree {
    pairs: Interner<(Name, Name)>,
}

impl WordTree {
    /// The number of pairs stored.
    pub fn size(&self) -> usize {
        self.pairs.values().len()
    }

    fn pair(&mut self, left: Name, right: Name) -> Name {
        self.pairs.number((left, right))
    }

    fn halves(&self, name: Name) -> (Name, Name) {
        self.pairs.values()[name as usize]
    }

    pub fn name(&mut self, words: &[u32]) -> Name {
        if words.len() < 2 {
            return words.first().copied().unwrap_or(0);
        }
        let (left, right) = words.split_at(words.len() / 2);
        let (left, right) = (self.name(left), self.name(right));
        self.pair(left, right)
    }

    /// The name of `words`, which differ from the array named `old` only at `changed`. An index may
    /// be out of range, and then means nothing.
    pub fn rename(&mut self, old: Name, words: &[u32], changed: [usize; 2]) -> Name {
        if changed.iter().all(|&index| index >= words.len()) {
            return old;
        }
        if let [word] = words {
            return *word;
        }
        let (left, right) = words.split_at(words.len() / 2);
        let (old_left, old_right) = self.halves(old);
        let in_right = changed.map(|index| index.checked_sub(left.len()).unwrap_or(usize::MAX));
        let (left, right) = (self.rename(old_left, left, changed), self.rename(old_right, right, in_right));
        self.pair(left, right)
    }

    /// Turns `words`, the array named `old`, into the one named `new`.
    #[inline]
    pub fn restore(&self, words: &mut [u32], old: Name, new: Name) {
        if old != new {
            self.restore_different(words, old, new);
        }
    }

    fn restore_different(&self, words: &mut [u32], old: Name, new: Name) {
        if let [word] = words {
            *word = new;
            return;
        }
        let (left, right) = words.split_at_mut(words.len() / 2);
        let (old, new) = (self.halves(old), self.halves(new));
        self.restore(left, old.0, new.0);
        self.restore(right, old.1, new.1);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use rand::RngExt;

    use super::*;
    use crate::automaton::seeded_rng;

    #[test]
    fn names_and_arrays_match_one_to_one() {
        let mut rng = seeded_rng(1);
        for length in 1..12 {
            let (mut tree, mut words) = (WordTree::default(), vec![0; length]);
            let (mut name, mut named) = (tree.name(&words), HashMap::new());
            for _ in 0..300 {
                let (mut copy, old) = (words.clone(), name);
                let changed = [rng.random_range(0..length), rng.random_range(0..length)];
                changed.iter().for_each(|&index| words[index] = rng.random_range(0..3));
                name = tree.rename(old, &words, changed);
                assert_eq!(name, tree.name(&words));
                assert_eq!(named.entry(name).or_insert(words.clone()), &words);
                tree.restore(&mut copy, old, name);
                assert_eq!(copy, words);
            }
        }
    }
}
