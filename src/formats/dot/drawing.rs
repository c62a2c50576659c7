//! The states and transitions that a graph draws, whatever kind of machine they make.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::GRAPH_NAME;
use super::graph::{Edge, Graph, Library, Node, Shape};
use crate::files::Problem;

/// Who wrote a graph, as far as that decides what its labels mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Writer {
    Automaze,
    /// AALpy or LearnLib: a start named `__start0`, and on every state one edge with each label.
    Learner,
    Library(Library),
    Unknown,
}

pub(super) struct Drawing<'a> {
    /// Its edges are the transitions, each pointing the way that it is drawn.
    pub graph: Graph<'a>,
    /// For each node. The others are the tails of start arrows.
    pub is_state: Vec<bool>,
    pub starts: Vec<u32>,
    /// Each label that a transition has, and the first place where one has it.
    pub labels: Vec<(usize, Range<usize>)>,
    pub writer: Writer,
}

impl<'a> Drawing<'a> {
    pub fn of(mut graph: Graph<'a>) -> Result<Self, Problem> {
        refuse_merged_edges(&graph)?;
        follow_arrowheads(&mut graph)?;
        let is_state = states(&graph);
        let mut starts = Vec::new();
        let mut labels = Vec::new();
        let mut is_met = vec![false; graph.labels.len()];
        graph.edges.retain(|edge| {
            let is_transition = is_state[edge.from as usize];
            match edge.label.map(|label| label as usize) {
                _ if !is_transition => starts.push(edge.to),
                Some(label) if !std::mem::replace(&mut is_met[label], true) => labels.push((label, edge.span())),
                _ => {}
            }
            is_transition
        });
        if starts.is_empty() {
            let is_root = |&node: &usize| is_state[node] && graph.nodes[node].is_root();
            starts.extend((0..graph.nodes.len()).filter(is_root).map(|node| node as u32));
        }
        let mut drawing = Self { graph, is_state, starts, labels, writer: Writer::Unknown };
        drawing.writer = match drawing.graph.library {
            Some(library) => Writer::Library(library),
            None if !drawing.graph.nodes.contains_key("__start0") || !drawing.is_table() => Writer::Unknown,
            None if drawing.graph.name == GRAPH_NAME => Writer::Automaze,
            None => Writer::Learner,
        };
        Ok(drawing)
    }

    pub fn states(&self) -> impl Iterator<Item = &Node> {
        self.graph.nodes.values().zip(&self.is_state).filter(|&(_, &is_state)| is_state).map(|(node, _)| node)
    }

    pub fn accepts_nothing(&self) -> bool {
        !self.states().any(Node::is_accepting)
    }

    pub fn no_start(&self) -> Problem {
        let first = self.graph.nodes.keys().next().map_or("s0", |name| name);
        let help = format!("add an edge from `__start0` to it, as in `__start0 -> \"{first:.40}\";`");
        Problem::new("the graph marks no start state").with_help(help)
    }

    /// Whether every state has just one edge with each label.
    fn is_table(&self) -> bool {
        let width = self.labels.len();
        if self.states().count().checked_mul(width) != Some(self.graph.edges.len()) {
            return false;
        }
        let mut columns = vec![0; self.graph.labels.len()];
        self.labels.iter().enumerate().for_each(|(column, &(label, _))| columns[label] = column);
        let count = |before: &mut usize, &is_state| Some(std::mem::replace(before, *before + usize::from(is_state)));
        let rows: Vec<usize> = self.is_state.iter().scan(0, count).collect();
        let mut is_filled = vec![false; self.graph.edges.len()];
        self.graph.edges.iter().all(|edge| {
            let cell = edge.label.map(|label| rows[edge.from as usize] * width + columns[label as usize]);
            cell.is_some_and(|cell| !std::mem::replace(&mut is_filled[cell], true))
        })
    }
}

/// In a strict graph a second edge replaces the first, which its author may not have meant.
fn refuse_merged_edges(graph: &Graph<'_>) -> Result<(), Problem> {
    let mut looks = FxHashMap::default();
    let mut differs = |edge: &&Edge| {
        let look = (edge.label, edge.arrows, edge.invisible);
        *looks.entry((edge.from, edge.to)).or_insert(look) != look
    };
    match graph.edges.iter().take_while(|_| graph.strict).find(&mut differs) {
        Some(edge) => Err(Problem::at(edge.span(), "a `strict` graph cannot have two edges between these states")
            .with_help("remove `strict`")),
        None => Ok(()),
    }
}

/// Drops the edges that are not drawn, and turns or doubles those that have an arrowhead at their tail.
fn follow_arrowheads(graph: &mut Graph<'_>) -> Result<(), Problem> {
    graph.edges.retain(|edge| !edge.invisible);
    for index in 0..graph.edges.len() {
        let edge = graph.edges[index];
        let turned = Edge { from: edge.to, to: edge.from, ..edge };
        match (edge.arrows.at_head, edge.arrows.at_tail) {
            (true, false) => {}
            (false, true) => graph.edges[index] = turned,
            _ if edge.from == edge.to || graph.edge_label(&edge).is_empty() => {}
            (true, true) => graph.edges.push(turned),
            (false, false) => {
                let problem = Problem::at(edge.span(), "this edge is drawn with no arrowhead, so it has no direction");
                return Err(problem.with_help("remove its `dir` or `arrowhead`, or write `dir=both`"));
            }
        }
    }
    Ok(())
}

fn means_start(text: &str) -> bool {
    let word = text.trim_matches(|letter: char| letter == '_' || letter.is_ascii_digit());
    ["start", "init", "initial"].iter().any(|known| word.eq_ignore_ascii_case(known))
}

/// For each node, whether it is a state. The tail of a start arrow is none: it does not look like a
/// state, nothing enters it, and no transition leaves it.
fn states(graph: &Graph<'_>) -> Vec<bool> {
    let is_hidden =
        |name: &str, node: &Node| node.invisible || node.shape == Shape::Slight || name.starts_with("__start");
    let is_blank = |node: &Node| graph.node_label(node).is_some_and(|label| label.source.trim().is_empty());
    let is_marker = |name: &str, node: &Node| {
        is_hidden(name, node) || name.trim().is_empty() || means_start(name) || is_blank(node) && !node.is_accepting()
    };
    let mut is_state: Vec<bool> = graph.nodes.iter().map(|(name, node)| !is_marker(name, node)).collect();
    for edge in &graph.edges {
        is_state[edge.to as usize] = true;
        if let Some((name, node)) = graph.nodes.get_index(edge.from as usize).filter(|_| !is_state[edge.from as usize])
        {
            let label = graph.edge_label(edge);
            is_state[edge.from as usize] = !(label.is_empty() || is_hidden(name, node) && means_start(label));
        }
    }
    is_state
}
