//! A state's outputs after the shortest suffixes, packed so that a pair is compared in a few instructions.

use super::tree::{CellId, NOWHERE, PrefixTree};

const WORDS: usize = 4;
/// How many suffixes it covers, in canonical order.
pub(super) const SUFFIXES: usize = 64 * WORDS;

/// The suffixes after which the output has even parity, and odd. Merges only add outputs, so an
/// old signature is still true.
#[derive(Clone, Copy, Debug)]
pub(super) struct Signature([[u64; WORDS]; 2]);

impl Signature {
    pub fn of(tree: &PrefixTree, state: CellId) -> Self {
        let mut ends = [NOWHERE; SUFFIXES];
        ends[0] = state;
        let mut bits = [[0; WORDS]; 2];
        for suffix in 0..SUFFIXES {
            let end = ends[suffix];
            if end == NOWHERE {
                continue;
            }
            let output = tree.cell(end).output();
            bits[output.parity()][suffix / 64] |= u64::from(output.is_known()) << (suffix % 64);
            let longer = ends.iter_mut().skip(suffix * tree.alphabet.len() + 1);
            longer.zip(tree.alphabet.symbols()).for_each(|(longer, symbol)| *longer = tree.child(end, symbol));
        }
        Self(bits)
    }

    #[inline]
    pub fn clashes_with(&self, other: &Self) -> bool {
        let ([even, odd], [other_even, other_odd]) = (&self.0, &other.0);
        (0..WORDS).fold(0, |clashes, at| clashes | even[at] & other_odd[at] | odd[at] & other_even[at]) != 0
    }
}
