//! What the tree of observations says of a result.

use super::minimal::Minimal;
use crate::automaton::StateId;
use crate::learn::{NodeId, ObservationTree};

#[derive(Default)]
pub(crate) struct Evidence {
    /// A shortest observed word that the result did not foresee, and its length.
    pub wrong: Option<(usize, NodeId)>,
    /// Every word up to this length is known. `None` if every word is.
    pub known_length: Option<usize>,
    pub longest: usize,
    /// The fewest observed words that end with any one transition. `None` if no episode goes on from any state.
    pub least_taken: Option<u32>,
    pub has_endings: bool,
    /// How many views an episode goes on from, if there always is one and every action has been tried from each.
    pub explored_views: Option<usize>,
}

/// Which actions have been tried from which views.
struct Tried {
    width: usize,
    /// For each view, whether it was seen, and then whether each action was tried.
    marks: Vec<bool>,
}

impl Tried {
    /// `None` if there is no view, or too many for the tree to have tried them all.
    fn mark(mut self, node: NodeId, tree: &ObservationTree) -> Option<Self> {
        let view = tree.output(node).view().checked_sub(1).filter(|view| view * self.width <= 2 * tree.len())?;
        let row = view * (self.width + 1);
        self.marks.resize(self.marks.len().max(row + self.width + 1), false);
        self.marks[row] = true;
        tree.children(node).for_each(|(symbol, _)| self.marks[row + 1 + symbol.index()] = true);
        Some(self)
    }

    fn explored_views(self) -> Option<usize> {
        let mut seen = self.marks.chunks(self.width + 1).filter(|row| row[0]);
        seen.try_fold(0, |views, row| row.iter().all(|&tried| tried).then_some(views + 1))
    }
}

impl Evidence {
    /// The tree must not be empty. Nothing that follows a wrong word is counted.
    pub fn of(result: &Minimal, tree: &ObservationTree) -> Self {
        let (graph, mut evidence) = (result.graph(), Self::default());
        if !result.foresees_start(tree.output(NodeId::ROOT)) {
            return Self { wrong: Some((0, NodeId::ROOT)), ..evidence };
        }
        let width = graph.alphabet().len();
        let (mut taken, mut is_ended) = (vec![0_u32; graph.len() * width], vec![false; graph.len()]);
        let mut tried = Some(Tried { width, marks: Vec::new() });
        let mut stack = vec![(NodeId::ROOT, StateId::START, 0)];
        while let Some((node, state, length)) = stack.pop() {
            evidence.longest = evidence.longest.max(length);
            if tree.output(node).over() {
                evidence.has_endings = true;
                graph.row(state).iter().take(1).chain([&state]).for_each(|ended| is_ended[ended.index()] = true);
                continue;
            }
            tried = tried.and_then(|tried| tried.mark(node, tree));
            let mut children = 0;
            for (symbol, child) in tree.children(node) {
                children += 1;
                taken[result.slot(state, symbol)] += 1;
                match result.follow(state, symbol, tree.output(child)) {
                    Some(next) => stack.push((child, next, length + 1)),
                    None => evidence.wrong = evidence.wrong.into_iter().chain([(length + 1, child)]).min(),
                }
            }
            if children < width {
                evidence.known_length = evidence.known_length.into_iter().chain([length]).min();
            }
        }
        let live = taken.chunks(width.max(1)).zip(is_ended).filter(|&(_, is_ended)| !is_ended);
        let least_taken = live.flat_map(|(row, _)| row).copied().min();
        Self { least_taken, explored_views: tried.and_then(Tried::explored_views), ..evidence }
    }
}
