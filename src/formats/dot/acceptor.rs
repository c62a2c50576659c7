//! A drawing as an automaton that accepts or rejects.

use super::drawing::{Drawing, Writer};
use super::graph::Library;
use super::symbols;
use crate::automaton::StateId;
use crate::files::{Problem, Source};
use crate::formats::draft::{Draft, DraftSymbol};
use crate::formats::{Reading, empty_move};

pub(super) fn read(drawing: Drawing<'_>, source: &Source, limit: usize) -> Result<Reading, Problem> {
    let mut doubts = Vec::new();
    let symbols = symbols::of(&drawing, &mut doubts)?;
    let draft = draft(&drawing, &symbols, source)?;
    let is_empty_move: fn(&str) -> bool = match drawing.writer {
        Writer::Library(Library::Pyformlang) => |name| name == "ɛ",
        Writer::Library(Library::AutomataLib) => |name| name == "ε",
        Writer::Learner | Writer::Unknown if has_empty_moves(&drawing, &symbols, &draft, &mut doubts) => {
            empty_move::is_spelling
        }
        Writer::Automaze | Writer::Learner | Writer::Unknown => |_| false,
    };
    if drawing.writer == Writer::Unknown && drawing.accepts_nothing() {
        let doubt = Problem::new("no state is drawn as accepting, so every word is rejected");
        doubts.push(doubt.with_help("an accepting state has `shape=doublecircle`"));
    }
    // A large graph should not stay in memory beside its automaton.
    drop(drawing);
    Ok(Reading::new(draft.finish(is_empty_move, limit)?, &doubts, source))
}

fn draft(drawing: &Drawing<'_>, symbols: &[Vec<String>], source: &Source) -> Result<Draft, Problem> {
    let graph = &drawing.graph;
    let mut draft = Draft::new(source);
    // No start or transition names a node that is no state.
    let states: Vec<StateId> = (graph.nodes.values().zip(&drawing.is_state))
        .map(|(node, &is_state)| if is_state { draft.add_state(node.is_accepting()) } else { StateId::START })
        .collect();
    let mut moves: Vec<Vec<Option<DraftSymbol>>> = vec![Vec::new(); graph.labels.len()];
    for (&(label, _), names) in drawing.labels.iter().zip(symbols) {
        let listed = names.iter().map(|name| draft.symbol(name).map(Some));
        moves[label] = if names.is_empty() { vec![None] } else { listed.collect::<Result<_, _>>()? };
    }
    for edge in &graph.edges {
        let label = edge.label.ok_or_else(|| {
            Problem::at(edge.span(), "this edge has no label")
                .with_help("give its symbol as in `[label=\"a\"]`, or `[label=\"ε\"]` for an empty move")
        })?;
        let (from, to) = (states[edge.from as usize], states[edge.to as usize]);
        moves[label as usize].iter().try_for_each(|&symbol| draft.add_move(from, symbol, to))?;
    }
    drawing.starts.iter().for_each(|&start| draft.add_start(states[start as usize]));
    if !draft.has_start() {
        return Err(drawing.no_start());
    }
    Ok(draft)
}

/// `ε` is an empty move, except in a complete DFA that is a learner's or has other Greek letters too.
fn has_empty_moves(drawing: &Drawing<'_>, symbols: &[Vec<String>], draft: &Draft, doubts: &mut Vec<Problem>) -> bool {
    let mut labels = drawing.labels.iter().zip(symbols);
    let Some((span, name)) =
        labels.find_map(|((_, span), names)| Some((span, names.iter().find(|name| empty_move::is_spelling(name))?)))
    else {
        return false;
    };
    let is_greek = symbols.iter().flatten().any(|name| name.contains(empty_move::is_other_greek) || name == "alpha");
    let is_complete = draft.is_complete_dfa();
    let is_symbol = drawing.writer == Writer::Learner || is_greek && is_complete;
    if is_greek != is_complete {
        let (reading, help) = match is_symbol {
            true => ("a symbol, since every state has it", "for an empty move, write `label=\"\"`"),
            false => ("an empty move", "it is a symbol in a complete DFA whose start is marked by `__start0`"),
        };
        doubts.push(Problem::at(span.clone(), format!("`{name}` is read as {reading}")).with_help(help));
    }
    !is_symbol
}
