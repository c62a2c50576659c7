//! What rules are to explain: every situation that words reach, what is seen there, and its future.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::automaton::{Dfa, MachineKind, StateId, Symbol};
use crate::learn::{Hypothesis, Output};
use crate::world::{Cell, Tile, World};

/// A cell of a world, row by row. Without a world it is a view's number.
pub(super) type Place = usize;

pub(super) fn place_of(world: &World, cell: Cell) -> Place {
    cell.y * world.width() + cell.x
}

pub(super) fn cell_of(world: &World, place: Place) -> Cell {
    Cell::new(place % world.width(), place / world.width())
}

/// A slide passes cells and a portal skips one, so where a step ends would not tell whether they were entered.
pub(super) fn can_be_event(world: &World, cell: Cell) -> bool {
    !matches!(world.tile(cell), Tile::Ice | Tile::Portal(_))
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Situation {
    pub view: u32,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Passage {
    Stays,
    Enters,
    /// The learner takes it to change nothing.
    Untried,
}

pub(super) struct Graph {
    /// Its states are the nodes.
    pub steps: Dfa,
    /// `None` where the episode is over.
    pub situations: Vec<Option<Situation>>,
    /// For each node, the first with the same future.
    pub futures: Vec<StateId>,
    /// The future in which nothing is ever accepted.
    pub hopeless: Option<StateId>,
    passages: Vec<Passage>,
}

impl Graph {
    /// The hypothesis as the learner has it. `place` locates a view, and `enters` tells whether a step enters a place.
    pub fn of_hypothesis(
        hypothesis: &Hypothesis,
        kind: MachineKind,
        mut place: impl FnMut(usize) -> Place,
        enters: impl Fn(Symbol, Place) -> bool,
    ) -> Option<Self> {
        let next = |&(state, seen): &(StateId, Output), action| match hypothesis.step(state, action) {
            _ if seen.over() => (StateId::START, Output::DEAD),
            Some(step) => (if step.output.over() { StateId::START } else { step.target }, step.output),
            None => (state, seen),
        };
        let start = (StateId::START, hypothesis.start());
        let (steps, nodes) =
            Dfa::explore(hypothesis.alphabet(), start, usize::MAX, next, |node| node.1.accepted()).ok()?;
        let situation = |&(_, seen): &(StateId, Output)| {
            (!seen.over()).then(|| Situation { view: seen.view() as u32, place: place(seen.view()) })
        };
        let situations: Vec<_> = nodes.iter().map(situation).collect();
        // Until something is accepted, only the views can show a rule.
        let by_outputs = kind != MachineKind::Dfa || !nodes.iter().any(|node| node.1.accepted());
        let futures = if by_outputs {
            steps.equivalent_states_by(|node| nodes[node.index()].1)
        } else {
            steps.equivalent_states()
        };
        let passage =
            |node: StateId, action| match (situations[node.index()], situations[steps.next(node, action).index()]) {
                _ if hypothesis.step(nodes[node.index()].0, action).is_none() => Passage::Untried,
                (Some(from), Some(to)) if from.place != to.place && enters(action, to.place) => Passage::Enters,
                _ => Passage::Stays,
            };
        let passages = each_step(&steps).map(|(node, action)| passage(node, action)).collect();
        Some(Self::new(steps, situations, futures, passages))
    }

    /// An exact result, with the world's own views. The referee ends a run once the language is right, and the agent may
    /// not have seen by then where every step of a hopeless walk leads. Rules must hold for those walks too.
    pub fn of_world(world: &World, learned: &Dfa) -> Option<Self> {
        let mut space = world.explore(usize::MAX).ok()?;
        let steps = space.automaton().clone();
        let mut views = IndexSet::<_, FxBuildHasher>::default();
        let mut situation = |node| {
            let view = views.insert_full(space.view(node)?).0 as u32;
            Some(Situation { view, place: place_of(world, space.state(node)?.cell()) })
        };
        let situations: Vec<_> = steps.states().map(&mut situation).collect();

        let (mut states, mut first) = (vec![StateId::START; steps.len()], vec![None; learned.len()]);
        for (node, action) in each_step(&steps) {
            states[steps.next(node, action).index()] = learned.next(states[node.index()], action);
        }
        let futures = steps.states().map(|node| *first[states[node.index()].index()].get_or_insert(node)).collect();

        // Effects can carry the agent on like a slide, and back to where it was like a wrapped edge.
        let mut passed = FxHashSet::<Cell>::default();
        for (node, action) in each_step(&steps).take_while(|_| world.has_effects()) {
            let Some((next, motion)) = space.state(node).map(|state| world.trace(state, action)) else { continue };
            passed.extend(motion.path.iter().rev().skip(usize::from(motion.path.last() == Some(&next.cell()))));
        }
        let mut enters = |node: StateId, action| {
            let (from, to) = (situations[node.index()]?, situations[steps.next(node, action).index()]?);
            let cell = cell_of(world, to.place);
            let has_entered = match world.wraps() || world.has_effects() {
                true => world.trace(space.state(node)?, action).1.path.last() == Some(&cell),
                false => from.place != to.place,
            };
            Some(has_entered && can_be_event(world, cell) && !passed.contains(&cell))
        };
        let passage =
            |(node, action)| if enters(node, action) == Some(true) { Passage::Enters } else { Passage::Stays };
        let passages = each_step(&steps).map(passage).collect();
        Some(Self::new(steps, situations, futures, passages))
    }

    fn new(steps: Dfa, situations: Vec<Option<Situation>>, futures: Vec<StateId>, passages: Vec<Passage>) -> Self {
        let is_hopeless = |&node: &StateId| {
            !steps.is_accepting(node) && steps.row(node).iter().all(|to| futures[to.index()] == futures[node.index()])
        };
        let hopeless = steps.states().find(is_hopeless).map(|node| futures[node.index()]);
        Self { steps, situations, futures, hopeless, passages }
    }

    pub fn size(&self) -> usize {
        self.passages.len()
    }

    pub fn is_hopeless(&self, node: StateId) -> bool {
        self.hopeless == Some(self.futures[node.index()])
    }

    #[inline]
    pub fn passage(&self, node: StateId, action: Symbol) -> Passage {
        self.passages[node.index() * self.steps.alphabet().len() + action.index()]
    }

    /// The steps after which the episode goes on: the action, the place that it enters, and where it leads.
    #[inline]
    pub fn exits(&self, node: StateId) -> impl Iterator<Item = (Symbol, Option<Place>, StateId)> {
        self.steps.row(node).iter().enumerate().filter_map(move |(index, &to)| {
            let (action, place) = (Symbol::new(index), self.situations[to.index()]?.place);
            let passage = self.passage(node, action);
            (passage != Passage::Untried).then_some((action, (passage == Passage::Enters).then_some(place), to))
        })
    }
}

fn each_step(steps: &Dfa) -> impl Iterator<Item = (StateId, Symbol)> {
    steps.states().flat_map(|node| steps.alphabet().symbols().map(move |action| (node, action)))
}
