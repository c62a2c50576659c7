//! What the tree of observations already says, at no cost in actions.

use crate::automaton::{StateId, Word};
use crate::learn::{Chart, NodeId, ObservationTree};

/// How much of a word's subtree is read for a hint. Proofs read it all.
const HINT_NODES: usize = 400;

/// Scratch space for breadth-first searches of the tree.
#[derive(Default)]
pub(super) struct Evidence {
    pairs: Vec<(NodeId, NodeId)>,
    runs: Vec<(NodeId, StateId)>,
    witnesses: rustc_hash::FxHashMap<(NodeId, NodeId), NodeId>,
    witnessed_at: usize,
}

impl Evidence {
    /// The first extension of `left` that looks different from the same extension of `right`.
    fn first_difference(&mut self, tree: &ObservationTree, left: NodeId, right: NodeId) -> Option<NodeId> {
        if tree.sight(left) != tree.sight(right) {
            return Some(left);
        }
        self.pairs.clear();
        self.pairs.push((left, right));
        let mut done = 0;
        while let Some(&(left, right)) = self.pairs.get(done) {
            for (symbol, left) in tree.children(left) {
                if let Some(right) = tree.child(right, symbol) {
                    if tree.sight(left) != tree.sight(right) {
                        return Some(left);
                    }
                    self.pairs.push((left, right));
                }
            }
            done += 1;
        }
        None
    }

    pub fn are_apart(&mut self, tree: &ObservationTree, left: NodeId, right: NodeId) -> bool {
        self.first_difference(tree, left, right).is_some()
    }

    /// A shortest known suffix after which the two words look different.
    pub fn witness(&mut self, tree: &ObservationTree, left: NodeId, right: NodeId) -> Option<Word> {
        // Shorter witnesses turn up as the tree grows, so the old ones are not kept for ever.
        if tree.len() > 2 * self.witnessed_at {
            self.witnesses.clear();
            self.witnessed_at = tree.len();
        }
        let end = self.witnesses.get(&(left, right)).copied().or_else(|| self.first_difference(tree, left, right))?;
        self.witnesses.insert((left, right), end);
        Some(tree.word_between(left, end))
    }

    /// A suffix known after `node` that the chart gets wrong from `state`.
    pub fn misfit(&mut self, tree: &ObservationTree, node: NodeId, chart: &Chart, state: StateId) -> Option<Word> {
        self.runs.clear();
        self.runs.push((node, state));
        for done in 0..HINT_NODES {
            let (at, state) = *self.runs.get(done)?;
            for (symbol, child) in tree.children(at) {
                if let Some(target) = chart.target(state, symbol) {
                    if chart.sight(target) != tree.sight(child) {
                        return Some(tree.word_between(node, child));
                    }
                    self.runs.push((child, target));
                }
            }
        }
        None
    }

    /// The shortest known suffix that changes whether the word of `node` is accepted.
    pub fn turning_suffix(&mut self, tree: &ObservationTree, node: NodeId) -> Option<Word> {
        self.pairs.clear();
        self.pairs.push((node, node));
        for done in 0..HINT_NODES * 8 {
            let (at, _) = *self.pairs.get(done)?;
            if tree.sight(at).accepted() != tree.sight(node).accepted() {
                return Some(tree.word_between(node, at));
            }
            self.pairs.extend(tree.children(at).map(|(_, child)| (child, node)));
        }
        None
    }
}
