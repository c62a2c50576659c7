//! With no reset, a result is about what lies ahead of the agent, and is judged from where it stands.

use rustc_hash::FxHashSet;

use super::Truth;
use crate::automaton::{Dfa, Machine, MachineKind, StateId, Symbol};
use crate::learn::{Hypothesis, NodeId, ObservationTree, Routes, Transition};

/// The true automaton after some word.
pub(crate) enum Remainder {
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

/// A state, and the number of steps after which the agent was in it.
pub(super) type Visit = (StateId, usize);

/// Whether no state of `result` that the agent can reach would have given all that the one walk in `tree` showed.
pub(super) fn has_passed_no_return(result: &Hypothesis, tree: &ObservationTree, kind: MachineKind) -> bool {
    tree.len() > 1 && first_visit_ahead(result, tree, kind).is_none()
}

pub(super) fn reached(hypothesis: &Hypothesis, from: StateId) -> Vec<StateId> {
    let mut routes = Routes::default();
    routes.spread(hypothesis, from, usize::MAX);
    routes.reached().to_vec()
}

/// [`first_visit`], for the states that the agent can still reach.
pub(super) fn first_visit_ahead(hypothesis: &Hypothesis, tree: &ObservationTree, kind: MachineKind) -> Option<Visit> {
    let (here, _) = Some(hypothesis.standing()).filter(|(_, seen)| !seen.over())?;
    let states = reached(hypothesis, here);
    first_visit(hypothesis, &states, tree, Match::Whole).or_else(|| {
        // A DFA can be right and still mistake a view or lack a bump, so it is enough that it has each view somewhere.
        let given: FxHashSet<_> = steps_from(hypothesis, &states).map(|step| tree.decode(step.output)).collect();
        let has_all = kind == MachineKind::Dfa && tree.nodes_from(1).all(|at| given.contains(&tree.observation(at)));
        has_all.then(|| first_visit(hypothesis, &states, tree, Match::Verdicts))?
    })
}

fn steps_from<'a>(hypothesis: &'a Hypothesis, states: &'a [StateId]) -> impl Iterator<Item = Transition> + 'a {
    states.iter().flat_map(move |&from| hypothesis.symbols().filter_map(move |by| hypothesis.step(from, by)))
}

/// How much of a walk a hypothesis must give.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Match {
    Whole,
    /// As in its DFA, an untried action changes nothing.
    Verdicts,
}

/// If from one of `states` the `hypothesis` gives the one walk in `tree`: the first point of the walk at which that
/// leaves no doubt of the state. It is usually the start.
pub(super) fn first_visit(
    hypothesis: &Hypothesis,
    states: &[StateId],
    tree: &ObservationTree,
    wanted: Match,
) -> Option<Visit> {
    let first_seen = (!tree.is_empty()).then(|| tree.observation(NodeId::ROOT))?;
    let looks_otherwise = |step: &Transition| tree.decode(step.output) != first_seen;
    let unlike: FxHashSet<_> = steps_from(hypothesis, states).filter(looks_otherwise).map(|step| step.target).collect();
    // The state that each is in now, whether it began by looking wrong, and since when it is the only way there.
    let mut walks: Vec<_> = states.iter().map(|&state| (state, unlike.contains(&state), (state, 0))).collect();
    for node in tree.nodes_from(1) {
        let (symbol, seen) = (tree.parent(node).1, tree.observation(node));
        let is_borne_out = |step: &Transition| match wanted {
            Match::Whole => tree.decode(step.output) == seen,
            Match::Verdicts => (step.output.accepted(), step.output.over()) == (seen.accepted, seen.over),
        };
        walks.retain_mut(|(state, ..)| match hypothesis.step(*state, symbol) {
            Some(step) => {
                *state = step.target;
                is_borne_out(&step)
            }
            None => wanted == Match::Verdicts,
        });
        if walks.is_empty() {
            return None;
        }
        walks.sort_unstable();
        walks.dedup_by(|other, kept| {
            if (other.0, other.1) == (kept.0, kept.1) {
                kept.2 = (kept.0, node.index());
            }
            other.0 == kept.0
        });
    }
    walks.into_iter().min_by_key(|&(_, is_unlike, _)| is_unlike).map(|(.., visit)| visit)
}
