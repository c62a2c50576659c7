//! A hypothesis as the user will get it: the minimal DFA, Moore or Mealy machine.

use crate::automaton::{Dfa, MachineKind, StateId, Symbol, Word};
use crate::learn::{Hypothesis, NodeId, ObservationTree, Output};

/// As much of an [`Output`] as a result shows: the verdict, and for a machine the view.
pub(crate) type Label = u32;

/// What every step gives once the episode is over.
const SILENCE: Label = 0;

#[derive(PartialEq, Eq)]
pub(crate) struct Minimal {
    kind: MachineKind,
    graph: Dfa,
    /// One a state, or for a Mealy machine one a transition.
    labels: Vec<Label>,
}

fn label(kind: MachineKind, output: Output) -> Label {
    let view = if kind == MachineKind::Dfa { 0 } else { output.view() };
    Output::new(view, output.accepted(), false).code()
}

impl Minimal {
    /// `None` past the limit on a machine's size.
    pub fn of(hypothesis: &Hypothesis, kind: MachineKind) -> Option<Self> {
        if kind == MachineKind::Dfa {
            let graph = hypothesis.to_dfa();
            let labels = graph.states().map(|state| label(kind, Output::blind(graph.is_accepting(state)))).collect();
            return Some(Self { kind, graph, labels });
        }
        let machine = &hypothesis.to_machine(kind, |output| label(kind, output).to_string()).ok()?;
        let named: Vec<Label> = machine.output_names().iter().map(|name| name.parse().ok()).collect::<Option<_>>()?;
        let graph = machine.graph().clone();
        let labels = if kind == MachineKind::Mealy {
            let row = |state| machine.alphabet().symbols().map(move |symbol| machine.step(state, symbol).1);
            graph.states().flat_map(row).map(|output| named[output]).collect()
        } else {
            graph.states().filter_map(|state| machine.state_output(state)).map(|output| named[output]).collect()
        };
        Some(Self { kind, graph, labels })
    }

    pub fn graph(&self) -> &Dfa {
        &self.graph
    }

    /// A Mealy machine's states have none.
    pub fn state_label(&self, state: StateId) -> Option<Label> {
        (self.kind != MachineKind::Mealy).then(|| self.labels[state.index()])
    }

    /// Numbers the transitions from 0.
    #[inline]
    pub fn slot(&self, state: StateId, symbol: Symbol) -> usize {
        state.index() * self.graph.alphabet().len() + symbol.index()
    }

    #[inline]
    pub fn step(&self, state: StateId, symbol: Symbol) -> (StateId, Label) {
        let next = self.graph.next(state, symbol);
        (next, self.labels[if self.kind == MachineKind::Mealy { self.slot(state, symbol) } else { next.index() }])
    }

    /// Whether it is right about what a reset showed.
    pub fn foresees_start(&self, seen: Output) -> bool {
        self.foresees(self.state_label(StateId::START).unwrap_or(label(self.kind, seen)), StateId::START, seen)
    }

    /// Where a step leads, if it is right about what the step showed.
    #[inline]
    pub fn follow(&self, state: StateId, symbol: Symbol, seen: Output) -> Option<StateId> {
        let (next, expected) = self.step(state, symbol);
        self.foresees(expected, next, seen).then_some(next)
    }

    /// The end of an episode also tells of every longer word.
    #[inline]
    fn foresees(&self, expected: Label, reached: StateId, seen: Output) -> bool {
        expected == label(self.kind, seen) && (!seen.over() || self.falls_silent(reached))
    }

    /// Being minimal, it has at most one state that is silent for ever.
    fn falls_silent(&self, state: StateId) -> bool {
        let Some(&sink) = self.graph.row(state).first() else { return true };
        let is_silent = |from| self.graph.alphabet().symbols().all(|symbol| self.step(from, symbol) == (sink, SILENCE));
        is_silent(state) && is_silent(sink)
    }

    /// The word of a node that it did not foresee. If a DFA missed only the end of the episode, the
    /// word goes on to one that it wrongly accepts, since some learners are told nothing but verdicts.
    pub fn counterexample(&self, node: NodeId, tree: &ObservationTree) -> Word {
        let mut word = tree.word(node);
        let mut state = self.graph.walk(StateId::START, &word);
        if self.kind == MachineKind::Dfa && self.graph.is_accepting(state) == tree.output(node).accepted() {
            let distances = self.graph.distances_to_accepting();
            let left = |state, symbol| distances[self.graph.next(state, symbol).index()].map(|left| (left, symbol));
            while let Some((left, symbol)) = self.graph.alphabet().symbols().filter_map(|on| left(state, on)).min() {
                word.push(symbol);
                state = self.graph.next(state, symbol);
                if left == 0 {
                    break;
                }
            }
        }
        word
    }
}
