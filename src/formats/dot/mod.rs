//! Graphviz's DOT, as automata libraries and people write it.
//!
//! `parser` gives a graph, `drawing` finds its states and transitions, `machine` says what kind of
//! machine they make, and `acceptor` reads the kind that accepts or rejects.

mod acceptor;
mod drawing;
mod graph;
mod guards;
mod label;
mod lexer;
mod machine;
mod parser;
mod symbols;

use std::fmt::Write;

use super::Reading;
use crate::automaton::Dfa;
use crate::files::{InputError, Source};
use drawing::Drawing;
use machine::Machine;

/// The name of the graphs that we write. It tells the reader that `a/b` is a symbol.
const GRAPH_NAME: &str = "dfa";

/// The canonical DFA of the graph in `source`, if it takes no more than `limit` states.
pub fn read(source: &Source, limit: usize) -> Result<Dfa, InputError> {
    reading(source, limit).map(|reading| reading.dfa)
}

pub(crate) fn reading(source: &Source, limit: usize) -> Result<Reading, InputError> {
    let read = |drawing| match Machine::of(&drawing) {
        Machine::Acceptor => acceptor::read(drawing, source, limit),
        other => Err(other.refusal()),
    };
    parser::parse(source).and_then(Drawing::of).and_then(read).map_err(|problem| source.errors(vec![problem]))
}

/// The minimal DFA, one statement a line, as AALpy and LearnLib read it. Equal languages give equal text.
pub fn write(dfa: &Dfa) -> String {
    let dfa = dfa.minimise();
    let labels: Vec<String> = dfa.alphabet().names().map(label::escape).collect();
    let mut out = format!("digraph {GRAPH_NAME} {{\n");
    for state in dfa.states() {
        let shape = if dfa.is_accepting(state) { "doublecircle" } else { "circle" };
        writeln!(out, "s{0} [label=\"s{0}\", shape={shape}];", state.0).ok();
    }
    for state in dfa.states() {
        for (label, target) in labels.iter().zip(dfa.row(state)) {
            writeln!(out, "s{} -> s{} [label=\"{label}\"];", state.0, target.0).ok();
        }
    }
    out + "__start0 [label=\"\", shape=none];\n__start0 -> s0;\n}\n"
}
