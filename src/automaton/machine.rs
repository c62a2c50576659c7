//! Moore and Mealy machines: automata whose output is any text, where a DFA's is one bit.

use std::hash::Hash;

use bincode::{Decode, Encode};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::equivalence::first_difference;
use super::{Alphabet, Dfa, StateId, Symbol, TooManyStates, Word};

/// What an automaton gives out, and where.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, clap::ValueEnum, Encode, Decode)]
#[serde(rename_all = "kebab-case")]
pub enum MachineKind {
    /// Whether the word is accepted
    #[default]
    Dfa,
    /// An output in each state
    Moore,
    /// An output on each transition
    Mealy,
}

impl MachineKind {
    /// As in a sentence.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Dfa => "DFA",
            Self::Moore => "Moore machine",
            Self::Mealy => "Mealy machine",
        }
    }
}

impl std::fmt::Display for MachineKind {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(out)
    }
}

/// An automaton of any [`MachineKind`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Automaton {
    Dfa(Dfa),
    Machine(Machine),
}

/// A complete Moore or Mealy machine that starts in [`StateId::START`].
///
/// After [`minimise`](Self::minimise), `==` means "same kind, alphabet and behaviour".
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Machine {
    /// Its states all reject.
    graph: Dfa,
    is_mealy: bool,
    /// One a state, or one a transition.
    outputs: Vec<u32>,
    names: Vec<String>,
}

impl Machine {
    /// The Moore machine of everything reachable from `start`, numbered breadth first.
    pub fn moore<S: Hash + Eq, O: Hash + Eq + ToString>(
        alphabet: &Alphabet,
        start: S,
        limit: usize,
        next: impl FnMut(&S, Symbol) -> S,
        output: impl FnMut(&S) -> O,
    ) -> Result<Self, TooManyStates> {
        let (graph, states) = Dfa::explore(alphabet, start, limit, next, |_| false)?;
        Ok(Self::new(graph, false, states.iter().map(output)))
    }

    /// The Mealy machine of everything reachable from `start`, numbered breadth first.
    pub fn mealy<S: Hash + Eq, O: Hash + Eq + ToString>(
        alphabet: &Alphabet,
        start: S,
        limit: usize,
        mut step: impl FnMut(&S, Symbol) -> (S, O),
    ) -> Result<Self, TooManyStates> {
        let mut outputs = Vec::new();
        let next = |state: &S, symbol| {
            let (next, output) = step(state, symbol);
            outputs.push(output);
            next
        };
        let (graph, _) = Dfa::explore(alphabet, start, limit, next, |_| false)?;
        Ok(Self::new(graph, true, outputs.into_iter()))
    }

    /// The canonical Mealy machine of `step`, or for any other `kind` the Moore machine that begins with `first`.
    pub(crate) fn canonical<S: Hash + Eq, O: Hash + Eq + ToString + Copy>(
        kind: MachineKind,
        alphabet: &Alphabet,
        (start, first): (S, O),
        limit: usize,
        mut step: impl FnMut(&S, Symbol) -> (S, O),
    ) -> Result<Self, TooManyStates> {
        let machine = if kind == MachineKind::Mealy {
            Self::mealy(alphabet, start, limit, step)
        } else {
            Self::moore(alphabet, (start, first), limit, |(state, _), symbol| step(state, symbol), |at| at.1)
        };
        Ok(machine?.minimise())
    }

    fn new<O: Hash + Eq + ToString>(graph: Dfa, is_mealy: bool, outputs: impl Iterator<Item = O>) -> Self {
        let (mut met, mut names) = (IndexSet::<O, FxBuildHasher>::default(), IndexSet::<_, FxBuildHasher>::default());
        let outputs: Vec<usize> = outputs.map(|output| met.insert_full(output).0).collect();
        let numbers: Vec<u32> = met.iter().map(|output| names.insert_full(output.to_string()).0 as u32).collect();
        let outputs = outputs.into_iter().map(|output| numbers[output]).collect();
        Self { graph, is_mealy, outputs, names: names.into_iter().collect() }
    }

    pub fn kind(&self) -> MachineKind {
        if self.is_mealy { MachineKind::Mealy } else { MachineKind::Moore }
    }

    /// Its states and transitions, as a DFA that accepts nothing.
    pub fn graph(&self) -> &Dfa {
        &self.graph
    }

    pub fn alphabet(&self) -> &Alphabet {
        self.graph.alphabet()
    }

    /// The number of states.
    #[expect(clippy::len_without_is_empty, reason = "there is always a start state")]
    pub fn len(&self) -> usize {
        self.graph.len()
    }

    /// The distinct outputs, which the other methods give by their place in this list.
    pub fn output_names(&self) -> &[String] {
        &self.names
    }

    /// A Mealy machine's states have none.
    pub fn state_output(&self, state: StateId) -> Option<usize> {
        (!self.is_mealy).then(|| self.outputs[state.index()] as usize)
    }

    /// Where a step leads and what it gives out, which for a Moore machine is the new state's output.
    #[inline]
    pub fn step(&self, state: StateId, symbol: Symbol) -> (StateId, usize) {
        let next = self.graph.next(state, symbol);
        let slot = if self.is_mealy { state.index() * self.alphabet().len() + symbol.index() } else { next.index() };
        (next, self.outputs[slot] as usize)
    }

    /// The output of the last step of `word`. After the empty word only a Moore machine has one.
    pub fn output(&self, word: &[Symbol]) -> Option<&str> {
        let output = match word.split_last() {
            Some((&last, before)) => self.step(self.graph.walk(StateId::START, before), last).1,
            None => self.state_output(StateId::START)?,
        };
        Some(&self.names[output])
    }

    /// The canonical machine of this behaviour: minimal, and numbered breadth first.
    pub fn minimise(&self) -> Self {
        let width = if self.is_mealy { self.alphabet().len() } else { 1 };
        let first = self.graph.equivalent_states_by(|state| &self.outputs[state.index() * width..][..width]);
        let step = |&state: &StateId, symbol| {
            let (next, output) = self.step(state, symbol);
            (first[next.index()], self.names[output].as_str())
        };
        let smaller = if self.is_mealy {
            Self::mealy(self.alphabet(), StateId::START, self.len(), step)
        } else {
            let output = |state: &StateId| self.names[self.outputs[state.index()] as usize].as_str();
            Self::moore(self.alphabet(), StateId::START, self.len(), |state, symbol| step(state, symbol).0, output)
        };
        smaller.unwrap_or_else(|_| self.clone())
    }

    /// A shortest word after which the two give different outputs. Both must have one alphabet.
    /// The output before the first step counts only if both have one.
    pub fn shortest_difference(&self, other: &Self) -> Option<Word> {
        if self.output(&[]).zip(other.output(&[])).is_some_and(|(own, other)| own != other) {
            return Some(Word::new());
        }
        first_difference(self.alphabet(), |left, right, symbol| {
            let ((left, own), (right, others)) = (self.step(left, symbol), other.step(right, symbol));
            (self.names[own] == other.names[others]).then_some((left, right))
        })
    }
}
