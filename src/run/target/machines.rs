//! The canonical Moore or Mealy machine of what an agent is shown, for each kind of target.

use crate::automaton::{Dfa, Machine, MachineKind, StateId, TooManyStates};
use crate::environment::{output_of_view, output_without_view};
use crate::world::{State, TooLarge, World};

pub(super) fn of_dfa(dfa: &Dfa, kind: MachineKind) -> Result<Machine, TooManyStates> {
    let entering = |state| (state, output_without_view(dfa.is_accepting(state)));
    let step = |&state: &StateId, symbol| entering(dfa.next(state, symbol));
    Machine::canonical(kind, dfa.alphabet(), entering(StateId::START), usize::MAX, step)
}

pub(super) fn of_machine(machine: &Machine, kind: MachineKind, limit: usize) -> Result<Machine, TooManyStates> {
    let first = machine.output(&[]).unwrap_or(output_without_view(false));
    Machine::canonical(kind, machine.alphabet(), (StateId::START, first), limit, |&state, input| {
        let (next, output) = machine.step(state, input);
        (next, machine.output_names()[output].as_str())
    })
}

/// The step that ends an episode still has a view, and those after it have none.
pub(super) fn of_world(world: &World, kind: MachineKind, limit: usize) -> Result<Machine, TooLarge> {
    let mut space = world.explore(limit)?;
    let output = |state: &State| output_of_view(world.view_name(state), world.accepts(state));
    let graph = space.automaton().clone();
    let live: Vec<Option<String>> = graph.states().map(|id| space.state(id).map(output)).collect();
    let mut last = rustc_hash::FxHashMap::default();
    for id in graph.states() {
        for action in world.alphabet().symbols().filter(|&action| live[graph.next(id, action).index()].is_none()) {
            last.extend(space.state(id).map(|state| ((id, action), output(&world.step(state, action)))));
        }
    }
    let first = live[StateId::START.index()].as_deref().unwrap_or_default();
    Machine::canonical(kind, world.alphabet(), (StateId::START, first), usize::MAX, |&id, action| {
        let next = graph.next(id, action);
        let output = live[next.index()].as_ref().or_else(|| last.get(&(id, action)));
        (next, output.map_or(output_without_view(false), String::as_str))
    })
    .map_err(TooLarge::from)
}
