//! The hypothesis, and the word that stands for each of its states.

use std::num::NonZeroU32;

use crate::automaton::{Alphabet, Dfa, StateId, Symbol};
use crate::learn::{Hypothesis, NodeId, Output, Transition};

struct State {
    node: NodeId,
    depth: u32,
    /// Its first and last entry in the list of arrivals.
    arrivals: Option<(u32, u32)>,
}

/// A transition that was given a target, and the next that was given the same. It may have been redirected since.
struct Arrival {
    from: StateId,
    symbol: Symbol,
    next: Option<NonZeroU32>,
}

pub(super) struct Basis {
    hypothesis: Hypothesis,
    states: Vec<State>,
    arrivals: Vec<Arrival>,
}

impl Basis {
    pub fn new(alphabet: Alphabet) -> Self {
        let hypothesis = Hypothesis::of_language(&Dfa::rejecting(alphabet));
        Self { hypothesis, states: Vec::new(), arrivals: Vec::new() }
    }

    pub fn succeed(&mut self, hypothesis: &Hypothesis) {
        self.hypothesis = hypothesis.clone();
    }

    pub fn is_empty(&self) -> bool {
        self.states.is_empty()
    }

    #[inline]
    pub fn hypothesis(&self) -> &Hypothesis {
        &self.hypothesis
    }

    #[inline]
    pub fn node(&self, state: StateId) -> NodeId {
        self.states[state.index()].node
    }

    /// The length of the state's word.
    pub fn depth(&self, state: StateId) -> u32 {
        self.states[state.index()].depth
    }

    pub fn incoming(&self, state: StateId) -> impl Iterator<Item = (StateId, Symbol)> {
        let first = self.states[state.index()].arrivals.map(|(first, _)| &self.arrivals[first as usize]);
        let arrivals = std::iter::successors(first, |arrival| Some(&self.arrivals[arrival.next?.get() as usize]));
        let listed = arrivals.map(|arrival| (arrival.from, arrival.symbol));
        listed.filter(move |&(from, symbol)| self.hypothesis.target(from, symbol) == Some(state))
    }

    pub fn set(&mut self, from: StateId, symbol: Symbol, transition: Transition) {
        if !transition.output.over() && self.hypothesis.target(from, symbol) != Some(transition.target) {
            let index = self.arrivals.len() as u32;
            self.arrivals.push(Arrival { from, symbol, next: None });
            match &mut self.states[transition.target.index()].arrivals {
                Some((_, last)) => self.arrivals[std::mem::replace(last, index) as usize].next = NonZeroU32::new(index),
                none => *none = Some((index, index)),
            }
        }
        self.hypothesis.set(from, symbol, transition);
    }

    /// Adds the word of `node`, which is `depth` long and ends on `output`.
    pub fn add(&mut self, node: NodeId, depth: u32, output: Output) -> StateId {
        self.states.push(State { node, depth, arrivals: None });
        if node != NodeId::ROOT {
            return self.hypothesis.add_state();
        }
        self.hypothesis.replace(Hypothesis::new(self.hypothesis.alphabet().clone(), output));
        StateId::START
    }
}
