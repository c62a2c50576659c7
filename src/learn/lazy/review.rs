//! Checks the hypothesis against everything observed, as often as that pays.

use crate::automaton::StateId;
use crate::learn::{Chart, NodeId, ObservationTree};

/// The tree grows by one part in this many between reviews, while it is small.
const KEENEST: usize = 32;

/// A review of a larger tree takes long enough to be worth putting off.
const SMALL_TREE: usize = 20_000;

#[derive(Default)]
pub(super) struct Reviews {
    /// The chart's revision and the tree's size at the last review, if it found nothing.
    clean: Option<(u64, usize)>,
    next_size: usize,
}

impl Reviews {
    /// The explorer checks its own walks, so there is nothing to find until the chart changes.
    pub fn is_due(&self, chart: &Chart, tree: &ObservationTree) -> bool {
        tree.len() >= self.next_size && self.clean.is_none_or(|(revision, _)| revision != chart.revision())
    }

    pub fn is_clean(&self, chart: &Chart, tree: &ObservationTree) -> bool {
        self.clean == Some((chart.revision(), tree.len()))
    }

    /// Every word at which the chart first fails to predict the tree, shortest first.
    pub fn mispredicted(&mut self, chart: &Chart, tree: &ObservationTree) -> Vec<NodeId> {
        const LOST: StateId = StateId(u32::MAX);
        let mut states = Vec::with_capacity(tree.len());
        states.push(StateId::START);
        let mut wrong = Vec::new();
        for node in tree.extensions() {
            let (parent, symbol) = tree.parent(node);
            let from = Some(states[parent.index()]).filter(|&from| from != LOST);
            let to = from.and_then(|from| chart.target(from, symbol)).filter(|&to| chart.sight(to) == tree.sight(node));
            if from.is_some() && to.is_none() {
                wrong.push(node);
            }
            states.push(to.unwrap_or(LOST));
        }
        wrong.sort_by_cached_key(|&node| tree.prefixes(node).count());

        self.clean = wrong.is_empty().then(|| (chart.revision(), tree.len()));
        let wait = if tree.len() < SMALL_TREE { tree.len() / KEENEST } else { tree.len() / 8 };
        self.next_size = tree.len() + 1 + wait;
        wrong
    }
}
