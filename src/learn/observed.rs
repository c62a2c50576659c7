//! One prefix tree of everything observed.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::automaton::{Symbol, Word};
use crate::environment::{Observation, View};

/// A word in an [`ObservationTree`]. A word's id is larger than its prefixes'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// The empty word.
    pub const ROOT: Self = Self(0);

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// An observation in 32 bits: the view's number, then `over`, then `accepted`. An ended episode
/// has no future for a view to tell apart, so its view is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sight(u32);

impl Sight {
    pub const DEAD: Self = Self(0b10);

    #[inline]
    pub fn accepted(self) -> bool {
        self.0 & 0b01 != 0
    }

    #[inline]
    pub fn over(self) -> bool {
        self.0 & 0b10 != 0
    }

    /// The same view, in an accepted word.
    pub fn when_accepted(self) -> Self {
        Self(self.0 | 0b01)
    }

    #[inline]
    pub fn has_view(self) -> bool {
        self.0 >> 2 != 0
    }
}

/// The root is nobody's child or sibling, so it stands for "none" in those links.
#[derive(Clone, Copy, Debug)]
struct Node {
    parent: NodeId,
    first_child: NodeId,
    sibling: NodeId,
    sight: Sight,
    symbol: Symbol,
    asked: bool,
}

/// Every word walked and all its prefixes. It is empty until the first reset.
#[derive(Clone, Debug, Default)]
pub struct ObservationTree {
    nodes: Vec<Node>,
    views: IndexSet<View, FxBuildHasher>,
}

impl ObservationTree {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    #[inline]
    pub fn observation(&self, node: NodeId) -> Observation {
        let sight = self.sight(node);
        let view = (sight.0 as usize >> 2).checked_sub(1).map(|index| self.views[index]);
        Observation { accepted: sight.accepted(), over: sight.over(), view }
    }

    /// The words one symbol longer, newest first.
    #[inline]
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = (Symbol, NodeId)> {
        let mut next = self.nodes[node.index()].first_child;
        std::iter::from_fn(move || {
            let child = (next != NodeId::ROOT).then_some(next)?;
            next = self.nodes[child.index()].sibling;
            Some((self.nodes[child.index()].symbol, child))
        })
    }

    #[inline]
    pub fn child(&self, node: NodeId, symbol: Symbol) -> Option<NodeId> {
        self.children(node).find(|&(on, _)| on == symbol).map(|(_, child)| child)
    }

    pub fn word(&self, node: NodeId) -> Word {
        self.word_between(NodeId::ROOT, node)
    }

    /// What leads from `ancestor` to `node`.
    pub(crate) fn word_between(&self, ancestor: NodeId, node: NodeId) -> Word {
        let mut word: Word = self.prefixes(node).take_while(|&at| at > ancestor).map(|at| self.parent(at).1).collect();
        word.reverse();
        word
    }

    /// The word and its prefixes, longest first, without the empty one.
    #[inline]
    pub(crate) fn prefixes(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| Some(self.parent(node).0)).take_while(|&node| node != NodeId::ROOT)
    }

    pub(crate) fn descend(&self, node: NodeId, suffix: &[Symbol]) -> Option<NodeId> {
        suffix.iter().try_fold(node, |at, &symbol| self.child(at, symbol))
    }

    /// Whether the answer to `suffix` after `node` is known: it was walked, or the episode ends on the way.
    pub(crate) fn knows(&self, mut node: NodeId, suffix: &[Symbol]) -> bool {
        for &symbol in suffix {
            match self.child(node, symbol) {
                Some(child) => node = child,
                None => return self.sight(node).over(),
            }
        }
        true
    }

    /// Every word but the empty one, each after its prefixes.
    pub(crate) fn extensions(&self) -> impl Iterator<Item = NodeId> + use<> {
        (1..self.nodes.len() as u32).map(NodeId)
    }

    #[inline]
    pub(crate) fn parent(&self, node: NodeId) -> (NodeId, Symbol) {
        let node = &self.nodes[node.index()];
        (node.parent, node.symbol)
    }

    #[inline]
    pub(crate) fn sight(&self, node: NodeId) -> Sight {
        self.nodes[node.index()].sight
    }

    /// Whether the word had not been asked about before.
    pub(crate) fn mark_asked(&mut self, node: NodeId) -> bool {
        !std::mem::replace(&mut self.nodes[node.index()].asked, true)
    }

    /// Adds a word that is not yet there. The first to be added is the root.
    #[inline]
    pub(crate) fn add(&mut self, parent: NodeId, symbol: Symbol, seen: Observation) -> NodeId {
        let id = NodeId(self.nodes.len() as u32);
        let sibling = match self.nodes.get_mut(parent.index()) {
            Some(parent) => std::mem::replace(&mut parent.first_child, id),
            None => NodeId::ROOT,
        };
        let view = seen.view.filter(|_| !seen.over).map_or(0, |view| self.views.insert_full(view).0 as u32 + 1);
        let sight = Sight(view << 2 | u32::from(seen.over) << 1 | u32::from(seen.accepted));
        self.nodes.push(Node { parent, first_child: NodeId::ROOT, sibling, sight, symbol, asked: false });
        id
    }
}
