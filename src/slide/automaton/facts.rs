//! What is worked out about an automaton once, for all its pictures.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Subject;
use super::places::Places;
use crate::automaton::{AccessTree, Dfa, Machine, StateId, Symbol, Word, shortest_difference};
use crate::diagram::{Anchors, Landmark};
use crate::run::target::anchors::anchors_by_rules;
use crate::run::{Root, Rule};
use crate::world::{Cell, State, World};

/// The most pairs of state and cell that are looked for.
const MOST_PLACES: usize = 200_000;

pub struct Facts {
    pub dfa: Arc<Dfa>,
    /// Present if `dfa` is its graph.
    pub machine: Option<Arc<Machine>>,
    pub tree: AccessTree,
    pub anchors: Option<Anchors>,
    /// How many its map has.
    pub sheets: usize,
    /// Present if the subject came with a truth.
    pub errors: Option<Errors>,
    /// In order.
    pub tentative: Vec<StateId>,
    /// Present in a run with no reset.
    pub root: Option<Arc<Root>>,
    /// Present if the map leaves out a rule that counts actions.
    pub(super) gathered: Option<Places>,
    /// Sorted.
    places: Vec<(StateId, Cell)>,
}

impl Facts {
    pub(super) fn of(subject: &Subject) -> Self {
        let (dfa, world) = (subject.dfa.clone(), subject.world.as_deref());
        let tree = dfa.access_tree();
        let machine = subject.machine.clone();
        // Errors are those of single states, so then every state is drawn.
        let is_left_out = |rule: &&Rule| {
            let counts_actions = rule.events.iter().any(|event| !event.actions.is_empty());
            let has_places = rule.events.iter().any(|event| !event.places.cells.is_empty());
            subject.is_beside_rules && subject.truth.is_none() && (counts_actions || !has_places)
        };
        let (left_out, naming): (Vec<_>, Vec<_>) =
            subject.rules.iter().filter(|rule| !rule.is_whole).partition(is_left_out);
        let start = |world: &World| subject.start.clone().unwrap_or_else(|| world.start());
        let anchors =
            world.filter(|_| machine.is_none()).map(|world| anchors_by_rules(&dfa, world, start(world), &naming));
        let anchors = anchors.map(|anchors| if subject.is_exact { anchors } else { as_far_as_explored(anchors) });
        let is_mapping = machine.is_none() && is_mapping(&dfa);
        let errors = match machine.as_ref().zip(subject.true_machine.as_ref()) {
            Some((machine, truth)) => Some(Errors::of_machine(machine, &tree, truth)),
            None => subject.truth.as_ref().map(|truth| Errors::of(&dfa, &tree, truth)),
        };
        // In a map of what has been seen, a state that nothing leaves is one that has not been explored.
        let is_alive = |state: StateId| anchors.as_ref().is_none_or(|anchors| anchors.states[state.index()].is_some());
        let is_unexplored = |&state: &StateId| is_alive(state) && dfa.row(state).iter().all(|&next| next == state);
        let tentative =
            if is_mapping { dfa.states().filter(is_unexplored).collect() } else { subject.tentative.clone() };
        let gathered = anchors.as_ref().filter(|_| !left_out.is_empty() && !is_mapping && tentative.is_empty());
        // A start that is drawn as accepting would say that the empty word is accepted.
        let is_fair = |places: &Places| places.dfa.is_accepting(StateId::START) == dfa.is_accepting(StateId::START);
        let gathered = gathered.map(|anchors| Places::of(&dfa, anchors)).filter(is_fair);
        let sheets = match &gathered {
            Some(places) => places.anchors.sheet_count(&places.dfa),
            None => anchors.as_ref().map_or(0, |anchors| anchors.sheet_count(&dfa)),
        };
        Self {
            gathered,
            sheets,
            anchors,
            tentative,
            errors,
            machine,
            root: subject.root.clone(),
            places: world
                .map(|world| places(&dfa, world, start(world), subject.is_exact, is_mapping))
                .unwrap_or_default(),
            tree,
            dfa,
        }
    }

    /// The cells at which the automaton is in `state`.
    pub fn cells_of(&self, state: StateId) -> impl Iterator<Item = Cell> {
        let first = self.places.partition_point(|place| place.0 < state);
        self.places[first..].iter().take_while(move |place| place.0 == state).map(|place| place.1)
    }

    pub fn states_at(&self, cell: Cell) -> impl Iterator<Item = StateId> {
        self.places.iter().filter(move |place| place.1 == cell).map(|place| place.0)
    }
}

/// Leaves out the landmarks that no state is at or next to.
fn as_far_as_explored(mut anchors: Anchors) -> Anchors {
    let reached: FxHashSet<(u32, u32)> = anchors.states.iter().flatten().map(|at| (at.x, at.y)).collect();
    for landmarks in &mut anchors.landmarks {
        landmarks.retain(|&Landmark { x, y, .. }| {
            let near = [(x, y), (x + 1, y), (x, y + 1), (x.saturating_sub(1), y), (x, y.saturating_sub(1))];
            near.iter().any(|cell| reached.contains(cell))
        });
    }
    anchors
}

/// Whether it is not minimal but a map of what has been seen, whose loops may be untried.
fn is_mapping(dfa: &Dfa) -> bool {
    dfa.len() > 1 && dfa.states().all(|state| !dfa.is_accepting(state))
}

/// Walks the world and the automaton together. An inexact automaton would soon be anywhere in any
/// state, so it is followed just one transition past each access word.
fn places(dfa: &Dfa, world: &World, start: State, is_exact: bool, loops_are_untried: bool) -> Vec<(StateId, Cell)> {
    let mut found = FxHashSet::from_iter([(StateId::START, start.cell())]);
    let mut is_reached = vec![false; dfa.len()];
    is_reached[StateId::START.index()] = true;
    let mut queue = VecDeque::from([(StateId::START, start)]);
    while let Some((state, situation)) = queue.pop_front().filter(|_| found.len() < MOST_PLACES) {
        for (symbol, &next) in dfa.alphabet().symbols().zip(dfa.row(state)) {
            if next == state && loops_are_untried {
                continue;
            }
            let after = world.step(&situation, symbol);
            let is_new_pair = found.insert((next, after.cell()));
            if !std::mem::replace(&mut is_reached[next.index()], true) || (is_exact && is_new_pair) {
                queue.push_back((next, after));
            }
        }
    }
    let mut places: Vec<_> = found.into_iter().collect();
    places.sort_unstable();
    places
}

/// Where an automaton differs from the truth. Each state stands for the true state that its access
/// word reaches, so if nothing is listed the two are equal.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Errors {
    /// They have the wrong verdict or output.
    pub states: Vec<StateId>,
    /// They lead to a state that stands for another than the true one, or have the wrong output.
    pub transitions: Vec<(StateId, Symbol)>,
    /// A shortest word that the automaton gets wrong.
    pub word: Option<Word>,
}

impl Errors {
    fn of(dfa: &Dfa, tree: &AccessTree, truth: &Dfa) -> Self {
        let is_wrong = |own, meant| dfa.is_accepting(own) != truth.is_accepting(meant);
        Self { word: shortest_difference(dfa, truth), ..Self::listed(dfa, tree, truth, is_wrong, |_, _, _| false) }
    }

    fn of_machine(machine: &Machine, tree: &AccessTree, truth: &Machine) -> Self {
        let differ = |own: usize, meant: usize| machine.output_names()[own] != truth.output_names()[meant];
        let is_wrong = |own, meant| {
            machine.state_output(own).zip(truth.state_output(meant)).is_some_and(|(own, meant)| differ(own, meant))
        };
        let gives_wrong = |own, meant, symbol| differ(machine.step(own, symbol).1, truth.step(meant, symbol).1);
        Self {
            word: machine.shortest_difference(truth),
            ..Self::listed(machine.graph(), tree, truth.graph(), is_wrong, gives_wrong)
        }
    }

    /// The two tests are given a state and the true one that it stands for.
    fn listed(
        dfa: &Dfa,
        tree: &AccessTree,
        truth: &Dfa,
        is_wrong: impl Fn(StateId, StateId) -> bool,
        gives_wrong: impl Fn(StateId, StateId, Symbol) -> bool,
    ) -> Self {
        let mut meant = vec![StateId::START; dfa.len()];
        for &state in tree.order() {
            if let Some((parent, symbol)) = tree.parent(state) {
                meant[state.index()] = truth.next(meant[parent.index()], symbol);
            }
        }
        let meant = |state: StateId| meant[state.index()];
        let states = tree.order().iter().copied();
        let transitions = states.clone().flat_map(|state| dfa.alphabet().symbols().map(move |symbol| (state, symbol)));
        Self {
            states: states.filter(|&state| is_wrong(state, meant(state))).collect(),
            transitions: transitions
                .filter(|&(state, symbol)| {
                    meant(dfa.next(state, symbol)) != truth.next(meant(state), symbol)
                        || gives_wrong(state, meant(state), symbol)
                })
                .collect(),
            word: None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::automaton::{Alphabet, random_dfa, seeded_rng};
    use crate::world::built_in;

    #[test]
    fn errors_are_listed_exactly_when_the_languages_differ() {
        let (alphabet, mut rng) = (Alphabet::of_size(2).unwrap(), seeded_rng(5));
        for round in 0..300 {
            let [dfa, truth] = [2 + round % 3, 2 + round % 2].map(|states| random_dfa(&alphabet, states, &mut rng));
            for dfa in [&dfa, &truth] {
                let errors = Errors::of(dfa, &dfa.access_tree(), &truth);
                assert_eq!(errors.states.is_empty() && errors.transitions.is_empty(), *dfa == truth);
                assert_eq!(errors.word.is_none(), *dfa == truth);
            }
        }
    }

    #[test]
    fn a_cell_is_two_states_before_the_door_and_one_after_it() {
        let world = Arc::new(built_in::world("key-and-door").unwrap());
        let dfa = Arc::new(world.true_automaton(1_000).unwrap());
        let facts = Facts::of(&Subject { world: Some(world), is_exact: true, ..Subject::new(dfa) });
        assert_eq!([Cell::new(1, 1), Cell::new(4, 2)].map(|cell| facts.states_at(cell).count()), [2, 1]);
        assert_eq!(facts.cells_of(StateId::START).collect::<Vec<_>>(), [Cell::new(1, 1)]);
    }
}
