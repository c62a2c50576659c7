//! Scores, which rank pairs of a red and a blue state.

use super::machine::shared_outputs;
use super::tree::{CellId, PrefixTree};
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
        shared_outputs(self.tree, self.cells.0, self.cells.1)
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
