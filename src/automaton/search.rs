//! Shortest words to and from states.

use super::{Dfa, StateId, Symbol, Word};

/// For each reachable state, the first word in canonical order that reaches it.
#[derive(Clone, Debug)]
pub struct AccessTree {
    parents: Vec<Option<(StateId, Symbol)>>,
    order: Vec<StateId>,
}

impl AccessTree {
    /// The last transition of the state's access word. `None` for the start and the unreachable.
    pub fn parent(&self, state: StateId) -> Option<(StateId, Symbol)> {
        self.parents[state.index()]
    }

    /// The reachable states, in the canonical order of their words.
    pub fn order(&self) -> &[StateId] {
        &self.order
    }

    pub fn word(&self, state: StateId) -> Word {
        let steps = std::iter::successors(self.parent(state), |&(from, _)| self.parent(from));
        let mut word: Word = steps.map(|(_, symbol)| symbol).collect();
        word.reverse();
        word
    }
}

/// Every transition, listed under its target.
pub(super) struct Incoming {
    starts: Vec<u32>,
    edges: Vec<(StateId, Symbol)>,
}

impl Incoming {
    pub(super) fn of(dfa: &Dfa) -> Self {
        let mut starts = vec![0u32; dfa.len() + 1];
        for &target in dfa.states().flat_map(|state| dfa.row(state)) {
            starts[target.index()] += 1;
        }
        for index in 1..starts.len() {
            starts[index] += starts[index - 1];
        }
        let mut edges = vec![Default::default(); dfa.len() * dfa.alphabet().len()];
        for state in dfa.states() {
            for (symbol, target) in dfa.alphabet().symbols().zip(dfa.row(state)) {
                starts[target.index()] -= 1;
                edges[starts[target.index()] as usize] = (state, symbol);
            }
        }
        Self { starts, edges }
    }

    pub(super) fn to(&self, state: StateId) -> &[(StateId, Symbol)] {
        &self.edges[self.starts[state.index()] as usize..self.starts[state.index() + 1] as usize]
    }
}

impl Dfa {
    pub fn access_tree(&self) -> AccessTree {
        let mut tree = AccessTree { parents: vec![None; self.len()], order: vec![StateId::START] };
        let mut done = 0;
        while let Some(&state) = tree.order.get(done) {
            for (symbol, &target) in self.alphabet().symbols().zip(self.row(state)) {
                if target != StateId::START && tree.parents[target.index()].is_none() {
                    tree.parents[target.index()] = Some((state, symbol));
                    tree.order.push(target);
                }
            }
            done += 1;
        }
        tree
    }

    /// The first accepted word in canonical order.
    pub fn shortest_accepted(&self) -> Option<Word> {
        let tree = self.access_tree();
        tree.order.iter().find(|&&state| self.is_accepting(state)).map(|&state| tree.word(state))
    }

    /// For each state, the length of its shortest accepted suffix. `None` where there is none.
    pub fn distances_to_accepting(&self) -> Vec<Option<u32>> {
        let incoming = Incoming::of(self);
        let mut distances: Vec<_> = self.states().map(|state| self.is_accepting(state).then_some(0)).collect();
        let mut queue: std::collections::VecDeque<_> =
            self.states().filter(|&state| self.is_accepting(state)).map(|state| (state, 0)).collect();
        while let Some((state, distance)) = queue.pop_front() {
            for &(from, _) in incoming.to(state) {
                if distances[from.index()].is_none() {
                    distances[from.index()] = Some(distance + 1);
                    queue.push_back((from, distance + 1));
                }
            }
        }
        distances
    }
}
