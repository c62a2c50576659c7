//! Which automaton a graph draws.

use rustc_hash::FxHashMap;

use super::parser::{Edge, Graph, Node, Shape};
use super::{GRAPH_NAME, label};
use crate::automaton::StateId;
use crate::files::{Problem, Source};
use crate::formats::draft::{Draft, DraftSymbol};

pub(super) fn automaton(graph: Graph<'_>, source: &Source) -> Result<Draft, Problem> {
    refuse_merged_edges(&graph)?;
    let is_marker = start_markers(&graph);
    let mut draft = Draft::new(source);
    let states: Vec<Option<StateId>> = (graph.nodes.values().zip(&is_marker))
        .map(|(node, &is_marker)| (!is_marker).then(|| draft.add_state(is_accepting(node))))
        .collect();
    refuse_transducer(&graph, &is_marker)?;

    // Each label is decoded once, and only if a transition has it.
    let mut symbols: Vec<Option<Vec<Option<DraftSymbol>>>> = vec![None; graph.labels.len()];
    for edge in graph.edges.iter().filter(|edge| !is_only_for_layout(&graph, edge)) {
        let Some(to) = states[edge.to as usize] else { continue };
        let Some(from) = states[edge.from as usize] else {
            draft.add_start(to);
            continue;
        };
        let label = edge.label.ok_or_else(|| {
            Problem::at(edge.span(), "this edge has no label")
                .with_help("give its symbol as in `[label=\"a\"]`, or `[label=\"ε\"]` for an empty move")
        })? as usize;
        let symbols = match &mut symbols[label] {
            Some(known) => known,
            unknown => {
                let names = label::symbols(&graph.labels[label].text, graph.labels[label].html);
                let listed = names.iter().map(|name| draft.symbol(name).map(Some));
                unknown.insert(if names.is_empty() { vec![None] } else { listed.collect::<Result<_, _>>()? })
            }
        };
        symbols.iter().try_for_each(|&symbol| draft.add_move(from, symbol, to))?;
    }
    if !draft.has_start() {
        let roots = graph.nodes.values().zip(states).filter_map(|(node, state)| state.filter(|_| node.root));
        roots.for_each(|root| draft.add_start(root));
    }
    if !draft.has_start() {
        let first = graph.nodes.keys().next().map_or("s0", |name| name);
        let help = format!("add an edge from `__start0` to it, as in `__start0 -> \"{first:.40}\";`");
        return Err(Problem::new("the graph marks no start state").with_help(help));
    }
    Ok(draft)
}

fn is_accepting(node: &Node) -> bool {
    node.peripheries.map_or(node.shape == Shape::Double, |outlines| outlines >= 2)
}

fn label_of<'g>(graph: &'g Graph<'_>, edge: &Edge) -> &'g str {
    edge.label.map_or("", |label| graph.labels[label as usize].text.trim())
}

fn is_only_for_layout(graph: &Graph<'_>, edge: &Edge) -> bool {
    edge.invisible && label_of(graph, edge).is_empty()
}

fn means_start(text: &str) -> bool {
    let word = text.trim_matches(|letter: char| letter == '_' || letter.is_ascii_digit());
    ["start", "init", "initial"].iter().any(|known| word.eq_ignore_ascii_case(known))
}

/// For each node, whether it is no state but the tail of a start arrow: it does not look like a
/// state, nothing enters it, and no transition leaves it.
fn start_markers(graph: &Graph<'_>) -> Vec<bool> {
    let is_hidden =
        |name: &str, node: &Node| node.invisible || node.shape == Shape::Slight || name.starts_with("__start");
    let looks_so = |name: &str, node: &Node| {
        is_hidden(name, node) || name.trim().is_empty() || means_start(name) || node.blank_label && !is_accepting(node)
    };
    let mut is_marker: Vec<bool> = graph.nodes.iter().map(|(name, node)| looks_so(name, node)).collect();
    for edge in graph.edges.iter().filter(|edge| !is_only_for_layout(graph, edge)) {
        is_marker[edge.to as usize] = false;
        if let Some((name, node)) = graph.nodes.get_index(edge.from as usize).filter(|_| is_marker[edge.from as usize])
        {
            let label = label_of(graph, edge);
            is_marker[edge.from as usize] = label.is_empty() || is_hidden(name, node) && means_start(label);
        }
    }
    is_marker
}

/// Read as a DFA, a machine with outputs would give a wrong language and no complaint.
fn refuse_transducer(graph: &Graph<'_>, is_marker: &[bool]) -> Result<(), Problem> {
    let states = || graph.nodes.values().zip(is_marker).filter(|&(_, &is_marker)| !is_marker).map(|(node, _)| node);
    let mut transitions = graph.edges.iter().filter(|edge| !is_marker[edge.from as usize]).peekable();
    let has_output = |edge: &Edge| label_of(graph, edge).trim_matches('/').contains('/');
    let accepts_nothing = graph.name != GRAPH_NAME && states().next().is_some() && !states().any(is_accepting);
    let machine = if states().any(|node| node.shape == Shape::Record && node.bar_in_label)
        || accepts_nothing && states().all(|node| node.slash_in_label || node.bar_in_label)
    {
        "a Moore machine: its states have outputs"
    } else if accepts_nothing && transitions.peek().is_some() && transitions.all(has_output) {
        "a Mealy machine: its edges have outputs"
    } else {
        return Ok(());
    };
    Err(Problem::new(format!("this is {machine}")).with_help("only automata that accept or reject can be read"))
}

/// In a strict graph a second edge replaces the first, which its author may not have meant.
fn refuse_merged_edges(graph: &Graph<'_>) -> Result<(), Problem> {
    let mut labels = FxHashMap::default();
    let mut differs = |edge: &&Edge| *labels.entry((edge.from, edge.to)).or_insert(edge.label) != edge.label;
    match graph.edges.iter().take_while(|_| graph.strict).find(&mut differs) {
        Some(edge) => Err(Problem::at(edge.span(), "a `strict` graph cannot have two edges between these states")
            .with_help("remove `strict`")),
        None => Ok(()),
    }
}
