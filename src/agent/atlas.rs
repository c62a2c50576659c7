//! The explorer's chart for a learner that has none: the pairs of a view and a hypothesis state
//! that it has met, and where each action last led.

use indexmap::IndexSet;
use rand::RngExt;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::explorer::Mind;
use crate::automaton::{Dfa, SeededRng, StateId, Word};
use crate::learn::{Chart, Familiar, Guide, NodeId, ObservationTree, Routes, Sight, Stop};

const MOST_SEARCHED: usize = 1_000;

pub(super) struct Atlas {
    chart: Chart,
    pairs: IndexSet<(Sight, StateId), FxBuildHasher>,
    /// Without one, nothing is a surprise.
    hypothesis: Option<Dfa>,
    routes: Routes,
    pub lore: Lore,
}

/// What stays true when the hypothesis changes.
#[derive(Default)]
pub(super) struct Lore {
    familiar: Familiar,
    accepted: FxHashSet<Sight>,
}

impl Lore {
    pub fn note(&mut self, tree: &ObservationTree, end: NodeId) {
        self.familiar.note(tree, end);
        self.accepted.extend(tree.prefixes(end).map(|node| tree.sight(node)).filter(|sight| sight.accepted()));
    }
}

impl Atlas {
    pub fn new(hypothesis: &Dfa, can_surprise: bool, lore: Lore, tree: &ObservationTree) -> Self {
        let start = tree.sight(NodeId::ROOT);
        let mut atlas = Self {
            chart: Chart::new(hypothesis.alphabet().clone(), start),
            pairs: IndexSet::from_iter([(start, StateId::START)]),
            hypothesis: can_surprise.then(|| hypothesis.clone()),
            routes: Routes::default(),
            lore,
        };
        atlas.name_dead_state();
        atlas
    }

    /// Whether `sight` shows the canonical `hypothesis` to be wrong in `state`, or in what follows it.
    pub fn surprises(hypothesis: &Dfa, state: StateId, sight: Sight) -> bool {
        let is_dead = |&to: &StateId| !hypothesis.is_accepting(to) && hypothesis.row(to).iter().all(|&next| next == to);
        hypothesis.is_accepting(state) != sight.accepted()
            || (sight.over() && !hypothesis.row(state).iter().all(is_dead))
    }

    /// The chart adds the dead state by itself, after a last accepted step.
    fn name_dead_state(&mut self) {
        if self.pairs.len() < self.chart.len() {
            self.pairs.insert((Sight::DEAD, StateId::START));
        }
    }
}

impl Mind for Atlas {
    fn chart(&self) -> &Chart {
        &self.chart
    }

    fn follow(&mut self, from: StateId, node: NodeId, guide: &mut impl Guide) -> Option<StateId> {
        let (symbol, sight) = (guide.tree().parent(node).1, guide.tree().sight(node));
        let mut state = StateId::START;
        if let Some(hypothesis) = &self.hypothesis {
            state = hypothesis.next(self.pairs[from.index()].1, symbol);
            if Self::surprises(hypothesis, state, sight) {
                return None;
            }
        }
        let (index, is_new) = self.pairs.insert_full((sight, if sight.over() { StateId::START } else { state }));
        if is_new {
            self.chart.add_state(sight);
            self.name_dead_state();
        }
        self.chart.set(from, symbol, Some(StateId::new(index)));
        Some(StateId::new(index))
    }

    /// A way to a view at which some word was accepted, or what is accepted from some other state.
    fn telltale(&mut self, state: StateId, node: NodeId, tree: &ObservationTree, rng: &mut SeededRng) -> Option<Word> {
        let Self { chart, lore, routes, .. } = self;
        let has_view = chart.sight(state).has_view();
        let is_goal = |state| {
            let sight = chart.sight(state);
            sight.accepted() || (has_view && lore.accepted.contains(&sight.when_accepted()))
        };
        let from =
            if has_view && rng.random_ratio(3, 4) { state } else { StateId(rng.random_range(0..chart.len() as u32)) };
        let familiar =
            lore.familiar.route(chart, (from, tree.parent(node).1), |_| true, |state| is_goal(state).then(Word::new));
        familiar.or_else(|| {
            routes.nearest(chart, from, MOST_SEARCHED, |state, _| is_goal(state)).map(|end| routes.route(end))
        })
    }

    fn show(&self, _guide: &mut impl Guide) -> Result<(), Stop> {
        Ok(())
    }
}
