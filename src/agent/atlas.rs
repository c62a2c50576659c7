//! The explorer's chart for a learner that has none: the pairs of a view and a hypothesis state
//! that it has met, and where each action last led.

use indexmap::IndexSet;
use rand::RngExt;
use rustc_hash::FxBuildHasher;

use super::explorer::Mind;
use crate::automaton::{Dfa, SeededRng, StateId, Word};
use crate::learn::{Chart, Guide, NodeId, ObservationTree, Routes, Sight, Stop};

pub(super) struct Atlas {
    chart: Chart,
    pairs: IndexSet<(Sight, StateId), FxBuildHasher>,
    /// Without one, nothing is a surprise.
    hypothesis: Option<Dfa>,
    routes: Routes,
}

impl Atlas {
    pub fn new(hypothesis: &Dfa, can_surprise: bool, tree: &ObservationTree) -> Self {
        let start = tree.sight(NodeId::ROOT);
        let mut atlas = Self {
            chart: Chart::new(hypothesis.alphabet().clone(), start),
            pairs: IndexSet::from_iter([(start, StateId::START)]),
            hypothesis: can_surprise.then(|| hypothesis.clone()),
            routes: Routes::default(),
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

    /// What is accepted from some other state.
    fn telltale(&mut self, _state: StateId, _tree: &ObservationTree, rng: &mut SeededRng) -> Option<Word> {
        let other = StateId(rng.random_range(0..self.chart.len() as u32));
        let end = self.routes.nearest(&self.chart, other, 1_000, |state, _| self.chart.sight(state).accepted())?;
        Some(self.routes.route(end))
    }

    fn show(&self, _guide: &mut impl Guide) -> Result<(), Stop> {
        Ok(())
    }
}
