//! What holds whenever the frontier is empty, whatever the advice has been.

use super::LazyIid;
use super::evidence::Evidence;
use crate::automaton::StateId;
use crate::learn::{Learner, NodeId, ObservationTree};

/// The check is quadratic, so a debug build makes it only up to this many states.
pub(super) const MOST_STATES_CHECKED: usize = 24;

impl LazyIid {
    /// The first invariant that does not hold.
    pub(super) fn broken_invariant(&self, tree: &ObservationTree) -> Option<&'static str> {
        let (hypothesis, mut evidence) = (self.hypothesis(), Evidence::new(self.evidence.is_moore()));
        let nodes: Vec<NodeId> = hypothesis.states().map(|state| self.basis.node(state)).collect();
        let mut pairs = (0..nodes.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
        let mut steps = hypothesis.states().flat_map(|state| hypothesis.symbols().map(move |symbol| (state, symbol)));
        let invariants = [
            (
                "the words of the basis are apart",
                pairs.all(|(left, right)| evidence.are_apart(tree, nodes[left], nodes[right])),
            ),
            ("the basis is closed under prefixes", nodes[1..].iter().all(|&node| nodes.contains(&tree.parent(node).0))),
            ("each word of the basis leads to its own state", {
                let leads_to = |node| hypothesis.trace(StateId::START, &tree.word(node)).pop();
                hypothesis.states().all(|state| leads_to(nodes[state.index()]) == Some(state))
            }),
            (
                "each transition has the output that was seen on it",
                steps.all(|(state, symbol)| {
                    let seen = tree.child(nodes[state.index()], symbol).map(|node| tree.output(node));
                    hypothesis.step(state, symbol).is_some_and(|step| seen.is_none_or(|seen| seen == step.output))
                }),
            ),
        ];
        invariants.into_iter().find(|&(_, holds)| !holds).map(|(name, _)| name)
    }
}
