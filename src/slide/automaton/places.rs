//! An automaton with the states of each place taken together. A rule that counts actions changes
//! on every step, so a sheet for each of its states would have no arrow of its own.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::automaton::{Dfa, StateId};
use crate::diagram::{Anchor, Anchors, Marks};

pub(super) struct Places {
    /// A step leads wherever it leads from any state of the place.
    pub dfa: Dfa,
    pub anchors: Anchors,
    place_of: Vec<StateId>,
    /// The first state of each place.
    pub firsts: Vec<StateId>,
}

impl Places {
    pub fn of(dfa: &Dfa, anchors: &Anchors) -> Self {
        let dead = dfa.dead_state().filter(|&dead| dead != StateId::START);
        let (mut places, mut firsts) = (IndexSet::<Option<Anchor>, FxBuildHasher>::default(), Vec::new());
        let mut place = |state: StateId| {
            let (place, is_new) = places.insert_full(anchors.states[state.index()].filter(|_| Some(state) != dead));
            firsts.extend(is_new.then_some(state));
            StateId::new(place)
        };
        let place_of: Vec<StateId> = dfa.states().map(&mut place).collect();
        let (width, nowhere) = (dfa.alphabet().len(), places.get_index_of(&None).map(StateId::new));
        let mut table: Vec<_> =
            firsts.iter().flat_map(|&first| dfa.row(first)).map(|next| place_of[next.index()]).collect();
        let mut accepting = vec![false; firsts.len()];
        for (state, &from) in dfa.states().zip(&place_of) {
            accepting[from.index()] |= dfa.is_accepting(state);
            for (known, next) in table[from.index() * width..].iter_mut().zip(dfa.row(state)) {
                if Some(*known) == nowhere || (*known == from && Some(place_of[next.index()]) != nowhere) {
                    *known = place_of[next.index()];
                }
            }
        }
        let anchors = Anchors { states: places.into_iter().collect(), ..anchors.clone() };
        Self { dfa: Dfa::new(dfa.alphabet().clone(), table, accepting), anchors, place_of, firsts }
    }

    pub fn place_of(&self, state: StateId) -> StateId {
        self.place_of.get(state.index()).copied().unwrap_or(state)
    }

    /// Moves `marks` from the states of `whole` to their places.
    pub fn gather(&self, whole: &Dfa, marks: &mut Marks) {
        for colours in [&mut marks.fills, &mut marks.rings] {
            *colours = colours.drain().map(|(state, colour)| (self.place_of(state), colour)).collect();
        }
        // A step that a gate has stopped does not light the arrow through the gate.
        marks.transitions.retain_mut(|(state, symbol, _)| {
            let reached = self.place_of(whole.next(*state, *symbol));
            *state = self.place_of(*state);
            self.dfa.next(*state, *symbol) == reached
        });
    }
}
