//! Scores, which rank pairs of a red and a blue state.

use super::tree::{CellId, NOWHERE, PrefixTree};
use crate::automaton::Symbol;

/// A red state and a blue one, as a [`Score`] sees them.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub red: &'a [Symbol],
    pub blue: &'a [Symbol],
    /// How many labels the merge lays on an equal one. `None` if it lays one on its opposite.
    pub evidence: Option<u32>,
    pub(super) tree: &'a PrefixTree,
    pub(super) cells: (CellId, CellId),
}

impl Candidate<'_> {
    /// After how many suffixes both states have a label, equal or not.
    pub fn shared_suffixes(&self) -> u32 {
        let (mut level, mut below, mut shared) = (vec![self.cells], Vec::new(), 0);
        while !level.is_empty() {
            below.resize(2 * level.len(), (NOWHERE, NOWHERE));
            let mut finds = 0;
            for &(red, blue) in &level {
                let (red, blue) = (self.tree.cell(red), self.tree.cell(blue));
                shared += u32::from(red.output().is_known() & blue.output().is_known());
                for bit in 0..2 {
                    below[finds] = (red.next[bit], blue.next[bit]);
                    finds += usize::from((red.next[bit] != NOWHERE) & (blue.next[bit] != NOWHERE));
                }
            }
            below.truncate(finds);
            std::mem::swap(&mut level, &mut below);
        }
        shared
    }
}

/// The higher goes first, and the order on states settles ties. Any `Fn(&Candidate) -> u32` is one.
/// It may be called on any thread and for any of the pairs, so it should depend on its argument alone.
pub trait Score: Send + Sync {
    fn score(&self, pair: &Candidate<'_>) -> u32;

    /// The most that a blue state with this many labels in its tree can score. States that cannot
    /// win are then not scored.
    fn ceiling(&self, _labels: u32) -> u32 {
        u32::MAX
    }
}

impl<F: Fn(&Candidate<'_>) -> u32 + Send + Sync> Score for F {
    fn score(&self, pair: &Candidate<'_>) -> u32 {
        self(pair)
    }
}

/// Blue-Fringe's score: [`Candidate::evidence`].
#[derive(Clone, Copy, Debug)]
pub struct Evidence;

impl Score for Evidence {
    fn score(&self, pair: &Candidate<'_>) -> u32 {
        pair.evidence.unwrap_or(0)
    }

    fn ceiling(&self, labels: u32) -> u32 {
        labels
    }
}

/// A score that pairs have whether or not they can be merged: [`Candidate::shared_suffixes`].
#[derive(Clone, Copy, Debug)]
pub struct SharedSuffixes;

impl Score for SharedSuffixes {
    fn score(&self, pair: &Candidate<'_>) -> u32 {
        pair.shared_suffixes()
    }

    fn ceiling(&self, labels: u32) -> u32 {
        labels
    }
}
