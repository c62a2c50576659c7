//! Automata as tables for the terminal. A large one would scroll the report away, so it has none.

use crate::automaton::{Dfa, Machine, MachineKind, StateId};
use crate::files::columns;
use crate::formats::dot::Mdp;

const MOST_STATES: usize = 40;
const MOST_SYMBOLS: usize = 12;
const MOST_TRANSITIONS: usize = 120;

pub fn of_dfa(dfa: &Dfa) -> Option<String> {
    Some(columns(&grid(dfa)?, usize::MAX) + "\n(→ start, * accepting)")
}

pub fn of_machine(machine: &Machine) -> Option<String> {
    let (graph, outputs) = (machine.graph(), machine.output_names());
    let mut lines = vec![["", "input", "next"].map(String::from).to_vec()];
    if machine.kind() == MachineKind::Moore {
        lines = grid(graph)?;
        for (line, state) in lines[1..].iter_mut().zip(graph.states()) {
            line.extend(machine.state_output(state).map(|output| outputs[output].clone()));
        }
    } else if graph.len() * graph.alphabet().len() > MOST_TRANSITIONS {
        return None;
    } else {
        // Outputs are too long to stand side by side, so each transition has a line.
        for state in graph.states() {
            lines.extend(graph.alphabet().symbols().map(|input| {
                let (next, output) = machine.step(state, input);
                let title = if input.index() == 0 { title(graph, state) } else { String::new() };
                vec![title, graph.alphabet().name(input).to_owned(), name(&next), outputs[output].clone()]
            }));
        }
    }
    lines[0].push("output".to_owned());
    Some(columns(&lines, usize::MAX) + "\n(→ start)")
}

pub fn of_mdp(mdp: &Mdp) -> Option<String> {
    let mut lines = vec![["", "output", "action", "next"].map(String::from).to_vec()];
    for (state, (output, row)) in mdp.outputs.iter().zip(&mdp.counts).enumerate() {
        let mut title = [format!("{} s{state}", if state == 0 { '→' } else { ' ' }), output.clone()];
        for (action, counts) in mdp.alphabet.names().zip(row) {
            let tries: f64 = counts.iter().map(|&(_, count)| f64::from(count)).sum();
            let next: Vec<_> =
                counts.iter().map(|&(to, count)| format!("s{to} {:.2}", f64::from(count) / tries)).collect();
            lines.push(std::mem::take(&mut title).into_iter().chain([action.to_owned(), next.join(", ")]).collect());
        }
    }
    (lines.len() <= MOST_TRANSITIONS).then(|| columns(&lines, usize::MAX) + "\n(→ start)")
}

/// A line of symbols, and a line of targets for each state.
fn grid(graph: &Dfa) -> Option<Vec<Vec<String>>> {
    let heading = [""].into_iter().chain(graph.alphabet().names()).map(String::from).collect();
    let line = |state| [title(graph, state)].into_iter().chain(graph.row(state).iter().map(name)).collect();
    let fits = graph.len() <= MOST_STATES && graph.alphabet().len() <= MOST_SYMBOLS;
    fits.then(|| [heading].into_iter().chain(graph.states().map(line)).collect())
}

fn title(graph: &Dfa, state: StateId) -> String {
    let start = if state == StateId::START { '→' } else { ' ' };
    format!("{start}{}{}", if graph.is_accepting(state) { '*' } else { ' ' }, name(&state))
}

fn name(state: &StateId) -> String {
    format!("s{}", state.0)
}
