//! One prefix tree of everything observed.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::reckoning::{Odometry, Pose};
use crate::automaton::{Symbol, Word};
use crate::environment::{Observation, View};

/// A word with more children than this finds them by hashing, so that wide alphabets stay fast.
const LISTED_CHILDREN: u8 = 8;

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

/// An [`Observation`] in 32 bits: its view's number in the tree, then `over`, then `accepted`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Output(u32);

impl Output {
    /// What every step gives once the episode is over.
    pub const DEAD: Self = Self::new(0, false, true);

    #[inline]
    pub(crate) const fn new(view: usize, accepted: bool, over: bool) -> Self {
        Self((view as u32) << 2 | (over as u32) << 1 | accepted as u32)
    }

    /// The accept bit alone.
    pub const fn blind(accepted: bool) -> Self {
        Self::new(0, accepted, false)
    }

    #[inline]
    pub fn accepted(self) -> bool {
        self.0 & 0b01 != 0
    }

    #[inline]
    pub fn over(self) -> bool {
        self.0 & 0b10 != 0
    }

    /// Views are numbered from 1 as they are first seen, and 0 stands for none.
    #[inline]
    pub fn view(self) -> usize {
        self.0 as usize >> 2
    }

    pub(crate) fn code(self) -> u32 {
        self.0
    }

    #[inline]
    pub fn has_view(self) -> bool {
        self.view() != 0
    }
}

/// The root is nobody's child or sibling, so it stands for "none" in those links.
#[derive(Clone, Copy, Debug)]
struct Node {
    parent: NodeId,
    first_child: NodeId,
    sibling: NodeId,
    output: Output,
    symbol: Symbol,
    children: u8,
    asked: bool,
}

/// Every word walked and all its prefixes. It is empty until the first reset.
#[derive(Clone, Debug, Default)]
pub struct ObservationTree {
    nodes: Vec<Node>,
    wide: FxHashMap<(NodeId, Symbol), NodeId>,
    /// Under dead reckoning a view has a number for each pose in which it is seen.
    views: IndexSet<(View, Pose), FxBuildHasher>,
    odometry: Option<Odometry>,
}

impl ObservationTree {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    #[inline]
    pub fn output(&self, node: NodeId) -> Output {
        self.nodes[node.index()].output
    }

    #[inline]
    pub fn observation(&self, node: NodeId) -> Observation {
        self.decode(self.output(node))
    }

    /// The observation that an output of this tree stands for.
    #[inline]
    pub fn decode(&self, output: Output) -> Observation {
        let view = output.view().checked_sub(1).map(|index| self.views[index].0);
        Observation { accepted: output.accepted(), over: output.over(), view }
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
        if self.nodes[node.index()].children > LISTED_CHILDREN {
            return self.hashed_child(node, symbol);
        }
        self.children(node).find(|&(on, _)| on == symbol).map(|(_, child)| child)
    }

    /// Kept apart so that the usual case is small enough to be inlined.
    #[inline(never)]
    fn hashed_child(&self, node: NodeId, symbol: Symbol) -> Option<NodeId> {
        self.wide.get(&(node, symbol)).copied()
    }

    /// The word without its last symbol, and that symbol.
    #[inline]
    pub fn parent(&self, node: NodeId) -> (NodeId, Symbol) {
        let node = &self.nodes[node.index()];
        (node.parent, node.symbol)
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

    /// The word's prefixes after each of its steps, shortest first.
    pub(crate) fn path(&self, node: NodeId) -> Vec<NodeId> {
        let mut path: Vec<NodeId> = self.prefixes(node).collect();
        path.reverse();
        path
    }

    /// The nodes after each step of `suffix`, as far as it has been walked.
    #[inline]
    pub fn along(&self, node: NodeId, suffix: &[Symbol]) -> impl Iterator<Item = NodeId> {
        suffix.iter().scan(node, |at, &symbol| {
            *at = self.child(*at, symbol)?;
            Some(*at)
        })
    }

    pub fn descend(&self, node: NodeId, suffix: &[Symbol]) -> Option<NodeId> {
        suffix.iter().try_fold(node, |at, &symbol| self.child(at, symbol))
    }

    /// Whether the answer to `suffix` after `node` is known: it was walked, or the episode ends on the way.
    pub fn knows(&self, mut node: NodeId, suffix: &[Symbol]) -> bool {
        for &symbol in suffix {
            match self.child(node, symbol) {
                Some(child) => node = child,
                None => return self.output(node).over(),
            }
        }
        true
    }

    /// The words from the `first` to be added on, each after its prefixes. The empty one is left out.
    pub(crate) fn nodes_from(&self, first: usize) -> impl Iterator<Item = NodeId> + use<> {
        (first.max(1) as u32..self.nodes.len() as u32).map(NodeId)
    }

    /// Whether the word had not been asked about before.
    pub(super) fn mark_asked(&mut self, node: NodeId) -> bool {
        !std::mem::replace(&mut self.nodes[node.index()].asked, true)
    }

    pub(super) fn odometry(&self) -> Option<&Odometry> {
        self.odometry.as_ref()
    }

    /// Whether outputs tell places apart by the steps counted, and not only by what is seen.
    pub(crate) fn is_reckoned(&self) -> bool {
        self.odometry.is_some()
    }

    pub(super) fn is_adrift(&self) -> bool {
        self.odometry.as_ref().is_some_and(|odometry| odometry.is_adrift(self.views.len()))
    }

    /// Whether the steps are being counted wrongly, as far as the count itself can tell.
    #[inline]
    pub(super) fn is_lost(&self) -> bool {
        self.odometry.as_ref().is_some_and(|odometry| odometry.is_stale() || self.is_adrift())
    }

    /// Whether the word's last step must be taken again, to learn whether it moves.
    #[inline]
    pub(crate) fn is_unsettled(&self, node: NodeId) -> bool {
        let Some(odometry) = self.odometry.as_ref().filter(|_| node != NodeId::ROOT) else { return false };
        let ((parent, symbol), output) = (self.parent(node), self.output(node));
        let view =
            self.observation(node).view.filter(|_| !output.over() && output.view() == self.output(parent).view());
        view.is_some_and(|view| odometry.is_unsettled(view, symbol))
    }

    /// Numbers the views anew. With no `odometry` they get the numbers that they had at first.
    pub(super) fn reckon_by(&mut self, odometry: Option<Odometry>) {
        let seen: Vec<Observation> = self.nodes.iter().map(|node| self.decode(node.output)).collect();
        self.odometry = odometry;
        // Each pass may find more steps that move, which the next counts.
        loop {
            self.views.clear();
            self.odometry.iter_mut().for_each(Odometry::rewind);
            for (index, &seen) in seen.iter().enumerate() {
                self.nodes[index].output = self.encode((index > 0).then(|| self.parent(NodeId(index as u32))), seen);
            }
            if !self.odometry.as_ref().is_some_and(Odometry::is_stale) {
                return;
            }
        }
    }

    /// The output for what is seen after a `step`, or after a reset.
    #[inline]
    fn encode(&mut self, step: Option<(NodeId, Symbol)>, seen: Observation) -> Output {
        let number = seen.view.map_or(0, |view| {
            let pose = step.filter(|_| self.is_reckoned()).and_then(|step| self.pose_after(step, view));
            self.views.insert_full((view, pose.unwrap_or_default())).0 + 1
        });
        Output::new(number, seen.accepted, seen.over)
    }

    fn pose_after(&mut self, (parent, symbol): (NodeId, Symbol), view: View) -> Option<Pose> {
        let (from, (before, last)) = (self.output(parent).view(), self.parent(parent));
        let is_repeat = parent != NodeId::ROOT && last == symbol && self.output(before).view() == from;
        Some(self.odometry.as_mut()?.step(self.views[from.checked_sub(1)?], symbol, view, is_repeat))
    }

    /// Adds a word that is not yet there. The first to be added is the root.
    #[inline]
    pub(crate) fn add(&mut self, parent: NodeId, symbol: Symbol, seen: Observation) -> NodeId {
        let id = NodeId(self.nodes.len() as u32);
        let (sibling, children) = self.nodes.get_mut(parent.index()).map_or((NodeId::ROOT, 0), |parent| {
            parent.children = parent.children.saturating_add(1);
            (std::mem::replace(&mut parent.first_child, id), parent.children)
        });
        let output = self.encode((id != NodeId::ROOT).then_some((parent, symbol)), seen);
        self.nodes.push(Node { parent, first_child: NodeId::ROOT, sibling, output, symbol, children: 0, asked: false });
        if children > LISTED_CHILDREN {
            let unhashed = if children == LISTED_CHILDREN + 1 { children.into() } else { 1 };
            let newest: Vec<_> = self.children(parent).take(unhashed).collect();
            self.wide.extend(newest.into_iter().map(|(symbol, child)| ((parent, symbol), child)));
        }
        id
    }
}
