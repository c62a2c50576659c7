//! With no reset a hypothesis has no start of its own. This chooses one for a watcher, somewhere along the walk.

use std::collections::VecDeque;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Root;
use super::remainder::{Match, Visit, first_visit, first_visit_ahead, reached};
use crate::automaton::{Dfa, MachineKind, StateId};
use crate::learn::{Bearing, Bearings, Hypothesis, NodeId, ObservationTree};

/// How many of the states that the agent knew first are tried as the root.
const MOST_TRIED: usize = 16;

#[derive(Default)]
pub(super) struct Rooting {
    /// The last step at which the agent took itself to be in each state, in the order that it came to know them.
    visits: IndexMap<StateId, usize, FxBuildHasher>,
    steps: usize,
}

impl Rooting {
    pub fn follow(&mut self, bearings: &Bearings) {
        if bearings.is_renumbered {
            self.visits.clear();
        }
        for (step, bearing) in (self.steps..).zip(&bearings.steps) {
            if let &Bearing::At { state, .. } = bearing {
                self.visits.insert(state, step);
            }
        }
        self.steps += bearings.steps.len();
    }

    /// Where to start a hypothesis that is still growing: at the walk's own start, if some state explains all of it.
    pub fn so_far(&self, hypothesis: &Hypothesis, tree: &ObservationTree) -> Visit {
        let now = present(hypothesis, tree);
        let known = self.visits.iter().map(|(&state, &step)| (state, step));
        let known = known.filter(|(state, _)| state.index() < hypothesis.len());
        // The earliest of those that show most, so that the picture's numbers seldom change.
        let widest = || {
            let tried = known.take(MOST_TRIED).chain([now]);
            tried.min_by_key(|&(state, _)| std::cmp::Reverse(reached(hypothesis, state).len())).unwrap_or(now)
        };
        first_visit(hypothesis, &hypothesis.states().collect::<Vec<_>>(), tree, Match::Whole).unwrap_or_else(widest)
    }
}

/// The same for the last one, which must have just the states of the result.
pub(super) fn at_the_end(hypothesis: &Hypothesis, tree: &ObservationTree, kind: MachineKind) -> Visit {
    first_visit_ahead(hypothesis, tree, kind).unwrap_or(present(hypothesis, tree))
}

fn present(hypothesis: &Hypothesis, tree: &ObservationTree) -> Visit {
    (hypothesis.standing().0, tree.len().saturating_sub(1))
}

/// `hypothesis`, starting at a visit.
pub(super) fn rooted(hypothesis: &Hypothesis, (state, step): Visit, tree: &ObservationTree) -> Hypothesis {
    let mut moved = hypothesis.clone();
    if (state, step) != present(hypothesis, tree) {
        let node = tree.nodes_from(step).next().filter(|_| step > 0).unwrap_or(NodeId::ROOT);
        moved.stand(state, tree.output(node));
    }
    moved.ahead()
}

impl Root {
    /// `graph` is how `hypothesis` is drawn, starting in `state`.
    pub(super) fn of(hypothesis: &Hypothesis, (state, step): Visit, graph: &Dfa) -> Self {
        let mut states = vec![None; hypothesis.len()];
        let mut queue = VecDeque::from([(state, StateId::START)]);
        while let Some((own, drawn)) = queue.pop_front() {
            if let Some(slot @ None) = states.get_mut(own.index()) {
                *slot = Some(drawn);
                let next = |symbol| Some((hypothesis.target(own, symbol)?, graph.next(drawn, symbol)));
                queue.extend(hypothesis.symbols().filter_map(next));
            }
        }
        Self { step, states }
    }
}
