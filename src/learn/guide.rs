//! A teacher that lets the learner steer each step of a walk.

use super::{Chart, LearnEvent, NodeId, ObservationTree, Stop};
use crate::automaton::Symbol;

/// Why the learner asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    Identify,
    Locate,
    Shorten,
}

/// Steps through known words are free. The guide really walks only when one leaves the tree.
pub(crate) trait Guide {
    fn tree(&self) -> &ObservationTree;

    /// Starts a query whose suffix follows `prefix`.
    fn begin(&mut self, need: Need, prefix: NodeId) -> Result<(), Stop>;

    /// The episode must not be over at `from`.
    fn step(&mut self, from: NodeId, symbol: Symbol) -> Result<NodeId, Stop>;

    /// Ends the query, which asked about the word of `end`.
    fn finish(&mut self, end: NodeId);

    /// Whether a step from `node` would need no reset.
    fn stands_at(&self, node: NodeId) -> bool;

    /// Calls `event` only if somebody is watching.
    fn tell(&mut self, event: impl FnOnce(&ObservationTree) -> LearnEvent);

    /// Puts the hypothesis up for scoring.
    fn show(&mut self, chart: &Chart) -> Result<(), Stop>;

    /// Walks `suffix` after `prefix`, or as much of it as the episode lasts.
    fn query(&mut self, need: Need, prefix: NodeId, suffix: &[Symbol]) -> Result<NodeId, Stop> {
        self.begin(need, prefix)?;
        let mut node = prefix;
        for &symbol in suffix {
            if self.tree().sight(node).over() {
                break;
            }
            node = self.step(node, symbol)?;
        }
        self.finish(node);
        Ok(node)
    }
}
