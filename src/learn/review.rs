//! Checks a hypothesis against everything observed, which finds errors at no cost in actions.

use super::{Hypothesis, NodeId, ObservationTree};
use crate::automaton::{StateId, Symbol};

/// The words at which the hypothesis first fails to predict the tree.
pub(super) fn mispredicted(hypothesis: &Hypothesis, tree: &ObservationTree) -> Vec<NodeId> {
    const LOST: StateId = StateId(u32::MAX);
    let mut states = Vec::with_capacity(tree.len());
    states.push(StateId::START);
    let mut wrong = Vec::new();
    for node in tree.nodes_from(1) {
        let (parent, symbol) = tree.parent(node);
        let from = Some(states[parent.index()]).filter(|&from| from != LOST);
        let step = from.and_then(|from| hypothesis.step(from, symbol)).filter(|step| step.output == tree.output(node));
        if from.is_some() && step.is_none() {
            wrong.push(node);
        }
        states.push(step.map_or(LOST, |step| step.target));
    }
    wrong
}

/// The first step of `word` that has been walked and is not predicted: the state before it, and its node.
pub(super) fn first_mispredicted(
    hypothesis: &Hypothesis,
    tree: &ObservationTree,
    word: &[Symbol],
) -> Option<(StateId, NodeId)> {
    let mut state = StateId::START;
    tree.along(NodeId::ROOT, word).zip(word).find_map(|(node, &symbol)| {
        let step = hypothesis.step(state, symbol).filter(|step| step.output == tree.output(node));
        let before = std::mem::replace(&mut state, step.map_or(StateId::START, |step| step.target));
        step.is_none().then_some((before, node))
    })
}
