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
        self.first_difference(tree, left, right).map(|end| tree.word_between(left, end))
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

/// Every word at which the chart first fails to predict the tree, shortest first.
pub(super) fn mispredicted(chart: &Chart, tree: &ObservationTree) -> Vec<NodeId> {
    const LOST: StateId = StateId(u32::MAX);
    let mut states = Vec::with_capacity(tree.len());
    states.push(StateId::START);
    let mut wrong = Vec::new();
    for node in tree.extensions() {
        let (parent, symbol) = tree.parent(node);
        let from = states[parent.index()];
        states.push(if from == LOST {
            LOST
        } else {
            chart.target(from, symbol).filter(|&to| chart.sight(to) == tree.sight(node)).unwrap_or_else(|| {
                wrong.push(node);
                LOST
            })
        });
    }
    wrong.sort_by_cached_key(|&node| tree.prefixes(node).count());
    wrong
}
