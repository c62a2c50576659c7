//! One prefix tree of everything observed.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::automaton::{Symbol, Word};
use crate::environment::Observation;

/// A word in an [`ObservationTree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// The empty word.
    pub const ROOT: Self = Self(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug)]
struct Node {
    parent: NodeId,
    first_child: NodeId,
    sibling: NodeId,
    observation: u32,
    symbol: Symbol,
}

/// Every word walked and all its prefixes. It is empty until the first reset.
#[derive(Clone, Debug, Default)]
pub struct ObservationTree {
    nodes: Vec<Node>,
    observations: IndexSet<Observation, FxBuildHasher>,
}

impl ObservationTree {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    pub fn observation(&self, node: NodeId) -> Observation {
        self.observations[self.nodes[node.index()].observation as usize]
    }

    /// The words one symbol longer, in no particular order.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = (Symbol, NodeId)> {
        let present = |node: NodeId| Some(node).filter(|&node| node != NodeId::ROOT);
        std::iter::successors(present(self.nodes[node.index()].first_child), move |child| {
            present(self.nodes[child.index()].sibling)
        })
        .map(|child| (self.nodes[child.index()].symbol, child))
    }

    pub fn child(&self, node: NodeId, symbol: Symbol) -> Option<NodeId> {
        self.children(node).find(|&(on, _)| on == symbol).map(|(_, child)| child)
    }

    pub fn word(&self, mut node: NodeId) -> Word {
        let mut word = Word::new();
        while node != NodeId::ROOT {
            word.push(self.nodes[node.index()].symbol);
            node = self.nodes[node.index()].parent;
        }
        word.reverse();
        word
    }

    /// Adds a word that is not yet there. The first to be added is the root.
    pub(crate) fn add(&mut self, parent: NodeId, symbol: Symbol, observation: Observation) -> NodeId {
        let id = NodeId(self.nodes.len() as u32);
        let sibling = self
            .nodes
            .get_mut(parent.index())
            .map_or(NodeId::ROOT, |parent| std::mem::replace(&mut parent.first_child, id));
        let observation = self.observations.insert_full(observation).0 as u32;
        self.nodes.push(Node { parent, first_child: NodeId::ROOT, sibling, observation, symbol });
        id
    }
}
