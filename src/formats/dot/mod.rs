//! Graphviz's DOT, as automata libraries and people write it.
//!
//! `parser` gives a graph, `drawing` finds its states and transitions, `machine` says what kind of
//! machine they make, `acceptor` reads the kind that accepts or rejects, and `outputs` Moore and Mealy machines.

mod acceptor;
mod drawing;
mod graph;
mod guards;
mod label;
mod lexer;
mod machine;
mod mdp;
mod outputs;
mod parser;
mod symbols;

use std::fmt::Write;

use super::Reading;
use crate::automaton::{Automaton, Dfa, Machine, MachineKind, StateId, Symbol};
use crate::files::{InputError, Problem, Source};
use drawing::Drawing;
pub(crate) use label::escape_part;
use machine::Kind;
pub use mdp::Mdp;

/// The names of the graphs that we write. They tell the reader what `a/b` means.
const GRAPH_NAME: &str = "dfa";
const MOORE_NAME: &str = "automaze_moore";
const MEALY_NAME: &str = "automaze_mealy";

/// The canonical DFA of the graph in `source`, if it takes no more than `limit` states.
pub fn read(source: &Source, limit: usize) -> Result<Dfa, InputError> {
    read_by(source, |drawing, kind| match kind {
        Kind::Acceptor => Ok(acceptor::read(drawing, source, limit)?.automaton),
        other => Err(other.refusal()),
    })
}

/// The same for a graph that may also be a Moore or Mealy machine.
pub fn read_any(source: &Source, limit: usize) -> Result<Automaton, InputError> {
    reading(source, limit).map(|reading| reading.automaton)
}

pub(crate) fn reading(source: &Source, limit: usize) -> Result<Reading<Automaton>, InputError> {
    read_by(source, |drawing, kind| match kind {
        Kind::Acceptor => acceptor::read(drawing, source, limit).map(Into::into),
        Kind::Moore => outputs::read_moore(&drawing, source, limit),
        Kind::Mealy => outputs::read_mealy(&drawing, source, limit),
        other => Err(other.refusal()),
    })
}

fn read_by<T>(source: &Source, read: impl FnOnce(Drawing<'_>, Kind) -> Result<T, Problem>) -> Result<T, InputError> {
    let drawn = parser::parse(source).and_then(Drawing::of).map(|drawing| (Kind::of(&drawing), drawing));
    drawn.and_then(|(kind, drawing)| read(drawing, kind)).map_err(|problem| source.errors(vec![problem]))
}

/// The minimal DFA, one statement a line, as AALpy and LearnLib read it. Equal languages give equal text.
pub fn write(dfa: &Dfa) -> String {
    let dfa = dfa.minimise();
    let labels: Vec<String> = dfa.alphabet().names().map(label::escape).collect();
    let look = |state| ("", if dfa.is_accepting(state) { "doublecircle" } else { "circle" });
    write_graph(GRAPH_NAME, &dfa, look, |_, symbol| [&labels[symbol.index()], ""])
}

/// The minimal machine, in AALpy's form. Equal behaviour gives equal text.
pub fn write_machine(machine: &Machine) -> String {
    let machine = machine.minimise();
    let (graph, names) = (machine.graph(), machine.output_names());
    if machine.kind() == MachineKind::Mealy {
        let inputs: Vec<_> =
            graph.alphabet().names().map(|name| label::escape_part(name).replace('/', "&#47;")).collect();
        let outputs: Vec<_> = names.iter().map(|name| format!("/{}", label::escape_part(name))).collect();
        let label = |state, input: Symbol| [&*inputs[input.index()], &outputs[machine.step(state, input).1]];
        return write_graph(MEALY_NAME, graph, |_| ("", "circle"), label);
    }
    let inputs: Vec<_> = graph.alphabet().names().map(|name| label::as_one_item(label::escape_part(name))).collect();
    // AALpy takes any line with an arrow in it for an edge.
    let outputs: Vec<_> =
        names.iter().map(|name| format!("|{}", label::escape_part(name).replace("->", "-&gt;"))).collect();
    // In a record these marks would need backslashes, which AALpy would keep.
    let shape =
        |output: usize| if names[output].contains(['|', '{', '}', '<', '>']) { "box" } else { "record, style=rounded" };
    let look = |state| machine.state_output(state).map_or(("", "circle"), |output| (&outputs[output], shape(output)));
    write_graph(MOORE_NAME, graph, look, |_, input| [&inputs[input.index()], ""])
}

/// `look` gives what follows a state's name in its label, and its shape.
fn write_graph<'a>(
    name: &str,
    graph: &Dfa,
    look: impl Fn(StateId) -> (&'a str, &'a str),
    label: impl Fn(StateId, Symbol) -> [&'a str; 2],
) -> String {
    let mut out = format!("digraph {name} {{\n");
    for state in graph.states() {
        let (output, shape) = look(state);
        writeln!(out, "s{0} [label=\"s{0}{output}\", shape={shape}];", state.0).ok();
    }
    for state in graph.states() {
        for (symbol, target) in graph.alphabet().symbols().zip(graph.row(state)) {
            write!(out, "s{} -> s{} [label=\"", state.0, target.0).ok();
            out.extend(label(state, symbol));
            out += "\"];\n";
        }
    }
    out + "__start0 [label=\"\", shape=none];\n__start0 -> s0;\n}\n"
}
