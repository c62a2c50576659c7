//! What the tree of observations already says, at no cost in actions.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::automaton::{StateId, Symbol, Word};
use crate::learn::{Hypothesis, NodeId, ObservationTree};

/// How much of a word's subtree is read for a hint. Proofs read it all.
const HINT_NODES: usize = 128;

/// A turning suffix is looked for again when the tree has grown by one part in this many.
const TURN_GROWTH: usize = 32;

const MOST_PAIRS_KEPT: usize = 1 << 19;

/// Whether some prefix of `suffix` is known to give different outputs after the two words.
pub(super) fn differ_along(tree: &ObservationTree, [left, right]: [NodeId; 2], suffix: &[Symbol]) -> bool {
    tree.along(right, suffix).zip(tree.along(left, suffix)).any(|(one, other)| tree.output(one) != tree.output(other))
}

/// Where the hypothesis, from `state`, gets wrong what is known of `suffix` after `node`.
pub(super) fn first_mispredicted_after(
    hypothesis: &Hypothesis,
    tree: &ObservationTree,
    (state, node): (StateId, NodeId),
    suffix: &[Symbol],
) -> Option<NodeId> {
    let steps = suffix.iter().scan(state, |at, &symbol| hypothesis.step(*at, symbol).inspect(|step| *at = step.target));
    steps.zip(tree.along(node, suffix)).find(|&(step, end)| step.output != tree.output(end)).map(|(_, end)| end)
}

/// Scratch space for breadth-first searches of the tree.
#[derive(Default)]
pub(super) struct Evidence {
    /// Whether a word's own output tells it apart. In a Mealy machine only what follows does.
    is_moore: bool,
    pairs: Vec<(NodeId, NodeId)>,
    runs: Vec<(NodeId, StateId)>,
    witnesses: FxHashMap<(NodeId, NodeId), NodeId>,
    witnessed_at: usize,
    apart: FxHashSet<(NodeId, NodeId)>,
    nodes: Vec<NodeId>,
    /// Where each word's turning suffix ends, and the size of the tree when that was looked for.
    turns: FxHashMap<NodeId, (Option<NodeId>, usize)>,
}

impl Evidence {
    pub fn new(is_moore: bool) -> Self {
        Self { is_moore, ..Self::default() }
    }

    pub fn is_moore(&self) -> bool {
        self.is_moore
    }

    /// The first extension of `left` whose output differs from that of the same extension of `right`.
    fn first_difference(&mut self, tree: &ObservationTree, left: NodeId, right: NodeId) -> Option<NodeId> {
        if self.is_moore && tree.output(left) != tree.output(right) {
            return Some(left);
        }
        self.pairs.clear();
        self.pairs.push((left, right));
        let mut done = 0;
        while let Some(&(left, right)) = self.pairs.get(done) {
            for (symbol, left) in tree.children(left) {
                if let Some(right) = tree.child(right, symbol) {
                    if tree.output(left) != tree.output(right) {
                        return Some(left);
                    }
                    self.pairs.push((left, right));
                }
            }
            done += 1;
        }
        None
    }

    /// Whether some suffix is known to give different outputs after the two words.
    pub fn are_apart(&mut self, tree: &ObservationTree, left: NodeId, right: NodeId) -> bool {
        self.first_difference(tree, left, right).is_some()
    }

    /// [`are_apart`](Self::are_apart), for a pair that will be asked about again. What is apart stays so.
    pub fn are_still_apart(&mut self, tree: &ObservationTree, left: NodeId, right: NodeId) -> bool {
        if self.apart.len() > MOST_PAIRS_KEPT {
            self.apart.clear();
        }
        self.apart.contains(&(left, right)) || (self.are_apart(tree, left, right) && self.apart.insert((left, right)))
    }

    /// Like [`witness`](Self::witness), but remembers nothing, so that a watcher may ask and change no run.
    pub fn fresh_witness(&mut self, tree: &ObservationTree, left: NodeId, right: NodeId) -> Option<Word> {
        self.first_difference(tree, left, right).map(|end| tree.word_between(left, end))
    }

    /// A short known separating suffix.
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

    /// The end of a suffix known after `node` that the hypothesis gets wrong from `state`.
    pub fn misfit(
        &mut self,
        tree: &ObservationTree,
        node: NodeId,
        hypothesis: &Hypothesis,
        state: StateId,
    ) -> Option<NodeId> {
        self.runs.clear();
        self.runs.push((node, state));
        for done in 0..HINT_NODES {
            let (at, state) = *self.runs.get(done)?;
            for (symbol, child) in tree.children(at).take(HINT_NODES) {
                if let Some(step) = hypothesis.step(state, symbol) {
                    if step.output != tree.output(child) {
                        return Some(child);
                    }
                    self.runs.push((child, step.target));
                }
            }
        }
        None
    }

    /// A short known suffix that changes whether the word of `node` is accepted.
    pub fn turning_suffix(&mut self, tree: &ObservationTree, node: NodeId) -> Option<Word> {
        // A shorter one turns up only as the word's subtree grows, which most queries leave alone.
        let (end, searched_at) = self.turns.get(&node).copied().unwrap_or_default();
        let end = if searched_at + searched_at / TURN_GROWTH >= tree.len() { end } else { self.find_turn(tree, node) };
        end.map(|end| tree.word_between(node, end))
    }

    /// To be called when the word of `node` has been asked about, in the hope of a shorter turning suffix.
    pub fn forget_turn(&mut self, node: NodeId) {
        self.turns.remove(&node);
    }

    fn find_turn(&mut self, tree: &ObservationTree, node: NodeId) -> Option<NodeId> {
        self.nodes.clear();
        self.nodes.push(node);
        let end = (0..HINT_NODES * 24).map_while(|done| {
            let at = *self.nodes.get(done)?;
            for (_, child) in tree.children(at).take(HINT_NODES / 2) {
                self.nodes.push(child);
            }
            Some(at)
        });
        let end = { end }.find(|&at| tree.output(at).accepted() != tree.output(node).accepted());
        self.turns.insert(node, (end, tree.len()));
        end
    }
}
