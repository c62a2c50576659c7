//! With no reset, a result is about what lies ahead of the agent, and is judged from where it stands.

use super::Truth;
use crate::automaton::{Dfa, Machine, MachineKind, StateId, Symbol};
use crate::learn::{Hypothesis, ObservationTree};

/// The true automaton after some word.
pub(super) enum Remainder {
    Language(Dfa),
    Machine(Machine),
}

impl Remainder {
    pub fn of(truth: Truth, word: &[Symbol]) -> Option<Self> {
        let graph = match truth {
            Truth::Language(dfa) => dfa,
            Truth::Machine(machine) => machine.graph(),
        };
        let (alphabet, start) = (graph.alphabet(), graph.walk(StateId::START, word));
        let next = |&state: &StateId, symbol| graph.next(state, symbol);
        let Truth::Machine(machine) = truth else {
            let dfa = Dfa::explore(alphabet, start, usize::MAX, next, |&state| graph.is_accepting(state));
            return dfa.ok().map(|(dfa, _)| Self::Language(dfa));
        };
        let name = |output: usize| machine.output_names()[output].as_str();
        let rest = match machine.kind() {
            MachineKind::Mealy => Machine::mealy(alphabet, start, usize::MAX, |&state, symbol| {
                let (target, output) = machine.step(state, symbol);
                (target, name(output))
            }),
            _ => Machine::moore(alphabet, start, usize::MAX, next, |&at| machine.state_output(at).map_or("", name)),
        };
        rest.ok().map(Self::Machine)
    }

    pub fn truth(&self) -> Truth<'_> {
        match self {
            Self::Language(dfa) => Truth::Language(dfa),
            Self::Machine(machine) => Truth::Machine(machine),
        }
    }
}

/// Whether no state of `result` that the agent can reach would have given all that the one walk in `tree` showed.
pub(super) fn has_passed_no_return(result: &Hypothesis, tree: &ObservationTree) -> bool {
    let mut routes = crate::learn::Routes::default();
    routes.spread(result, StateId::START, usize::MAX);
    let mut states = routes.reached().to_vec();
    for node in tree.nodes_from(1) {
        let (symbol, seen) = (tree.parent(node).1, tree.observation(node));
        let steps = states.iter().filter_map(|&state| result.step(state, symbol));
        states = steps.filter(|step| tree.decode(step.output) == seen).map(|step| step.target).collect();
        states.sort_unstable();
        states.dedup();
    }
    states.is_empty() || (result.start().over() && tree.len() > 1)
}
