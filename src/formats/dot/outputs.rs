//! A drawing as a Moore or Mealy machine.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::drawing::Drawing;
use super::graph::{Graph, Label, Shape};
use super::label::Text;
use super::{MEALY_NAME, symbols};
use crate::automaton::{Alphabet, Automaton, Symbol};
use crate::files::{Problem, Source};
use crate::formats::Reading;
use crate::formats::draft::{most_transitions, too_many_transitions};
use crate::formats::partial::PartialMachine;

/// The inputs that one label lists, each with its output if it is a Mealy machine's.
type Moves = Vec<(String, Option<usize>)>;
type Outputs = IndexSet<String, FxBuildHasher>;

pub(super) fn read_moore(drawing: &Drawing<'_>, source: &Source, limit: usize) -> Result<Reading<Automaton>, Problem> {
    let (mut outputs, mut doubts) = (Outputs::default(), Vec::new());
    let mut of_states = vec![None; drawing.is_state.len()];
    for node in (0..of_states.len()).filter(|&node| drawing.is_state[node]) {
        of_states[node] = Some(outputs.insert_full(state_output(&drawing.graph, node)?).0);
    }
    let inputs = symbols::of(drawing, &mut doubts)?;
    let moves = inputs.into_iter().map(|inputs| inputs.into_iter().map(|input| (input, None)).collect()).collect();
    let mut reading = Table::new(drawing, moves, of_states, outputs, source)?.complete(source, limit)?;
    reading.warnings.extend(doubts.iter().map(|doubt| doubt.render_as_warning(source)));
    Ok(reading)
}

/// AALpy's `s0|beep` and `{ s0 | beep }`, or LearnLib's `s0 / beep`.
fn state_output(graph: &Graph<'_>, node: usize) -> Result<String, Problem> {
    let look = &graph.nodes[node];
    let output = graph.node_label(look).and_then(|label| {
        let text = label.text().unbraced();
        let slash = text.split_once("/").filter(|(name, _)| name.split_once("|").is_none());
        let bar = text.split_once("|");
        if look.shape == Shape::Record { bar.or(slash) } else { slash.or(bar) }
    });
    output.map(|(_, output)| output.whole()).ok_or_else(|| {
        let name = node_name(graph, node);
        Problem::new(format!("this is a Moore machine, but its state `{name:.40}` has no output"))
            .with_help(format!("give it one, as in `[label=\"{name:.40}|beep\"]`"))
    })
}

fn node_name<'g>(graph: &'g Graph<'_>, node: usize) -> &'g str {
    graph.nodes.get_index(node).map_or("", |(name, _)| name)
}

pub(super) fn read_mealy(drawing: &Drawing<'_>, source: &Source, limit: usize) -> Result<Reading<Automaton>, Problem> {
    let is_ours = drawing.graph.name == MEALY_NAME;
    let halve = |(label, span): &(usize, std::ops::Range<usize>)| {
        let label = &drawing.graph.labels[*label];
        let pairs = if is_ours { label.text().split_once("/").map(|pair| vec![pair]) } else { pairs_in(label) };
        pairs.filter(|pairs| pairs.iter().all(|(input, _)| !input.whole().is_empty())).ok_or_else(|| {
            Problem::at(span.clone(), "this is a Mealy machine, but this edge's label is not `input/output`")
        })
    };
    let labels: Vec<_> = drawing.labels.iter().map(halve).collect::<Result<_, _>>()?;
    let written: FxHashSet<String> = labels.iter().flatten().map(|(inputs, _)| inputs.whole()).collect();
    // A learner writes one edge for each state and input, whatever is in an input's name.
    let is_table = drawing.states().count() * written.len() == drawing.graph.edges.len();
    let inputs_in = |text: &Text| {
        let listed = text.items(&[',', '|']);
        let is_list = listed.len() > 1
            && !is_ours
            && (listed.iter().all(|item| item.chars().count() == 1)
                || !is_table && listed.iter().any(|item| written.contains(item)));
        if is_list { listed } else { vec![text.whole()] }
    };
    let mut outputs = Outputs::default();
    let mut moves_of = |(inputs, output): &(Text, Text)| {
        let output = outputs.insert_full(output.whole()).0;
        inputs_in(inputs).into_iter().map(move |input| (input, Some(output)))
    };
    let moves = labels.iter().map(|pairs| pairs.iter().flat_map(&mut moves_of).collect()).collect();
    Table::new(drawing, moves, vec![None; drawing.is_state.len()], outputs, source)?.complete(source, limit)
}

/// The inputs and the output of `a/x`, `a -> x` or HTML's `a<br/>x`, or of each in `a/x, b/y`.
fn pairs_in(label: &Label<'_>) -> Option<Vec<(Text, Text)>> {
    let halves = |text: &Text| ["/", "->", "→"].into_iter().find_map(|mark| text.split_once(mark));
    let text = label.text();
    let rows = text.split_once("\n").filter(|(inputs, _)| label.html && halves(inputs).is_none());
    if let Some(pair) = rows.filter(|(_, output)| !output.whole().starts_with('/')) {
        return Some(vec![pair]);
    }
    let listed = |separators: &[char]| {
        let pair = |item| halves(item).filter(|(_, output)| halves(output).is_none());
        let items = text.parts(separators);
        items.iter().map(pair).collect::<Option<Vec<_>>>().filter(|pairs| pairs.len() > 1)
    };
    listed(&['\n', ',', ';']).or_else(|| listed(&['\n'])).or_else(|| Some(vec![halves(&text)?]))
}

struct Table<'a> {
    graph: &'a Graph<'a>,
    alphabet: Alphabet,
    start: (usize, Option<usize>),
    /// From a node and an input, to a node and an output.
    steps: FxHashMap<(u32, Symbol), (u32, u32)>,
    outputs: Outputs,
}

impl<'a> Table<'a> {
    /// `moves` are those of each of [`Drawing::labels`], and `of_states` has each node's output.
    fn new(
        drawing: &'a Drawing<'a>,
        moves: Vec<Moves>,
        of_states: Vec<Option<usize>>,
        outputs: Outputs,
        source: &Source,
    ) -> Result<Self, Problem> {
        let graph = &drawing.graph;
        let &start = drawing.starts.first().ok_or_else(|| drawing.no_start())?;
        if drawing.starts.iter().any(|&other| other != start) {
            return Err(Problem::new("the graph marks several start states, and a machine with outputs has one"));
        }
        let alphabet = Alphabet::new(moves.iter().flatten().map(|(input, _)| input))
            .map_err(|error| Problem::new(error.to_string()))?;
        let mut by_label = vec![Vec::new(); graph.labels.len()];
        for (&(label, _), moves) in drawing.labels.iter().zip(&moves) {
            by_label[label].extend(moves.iter().filter_map(|(input, output)| Some((alphabet.symbol(input)?, *output))));
        }
        let (mut steps, mut count, most) = (FxHashMap::default(), 0, most_transitions(source));
        for edge in &graph.edges {
            let moves = edge.label.map(|label| &by_label[label as usize]).filter(|moves| !moves.is_empty());
            let moves = moves.ok_or_else(|| Problem::at(edge.span(), "this edge has no input"))?;
            count += moves.len();
            if count > most {
                return Err(too_many_transitions(most));
            }
            for &(input, output) in moves {
                let step = (edge.to, output.or(of_states[edge.to as usize]).unwrap_or_default() as u32);
                if steps.insert((edge.from, input), step).is_some_and(|earlier| earlier != step) {
                    let (state, input) = (node_name(graph, edge.from as usize), alphabet.name(input));
                    let message = format!("state `{state:.40}` already has another transition on `{input:.40}`");
                    return Err(
                        Problem::at(edge.span(), message).with_help("a machine with outputs must be deterministic")
                    );
                }
            }
        }
        Ok(Self { graph, alphabet, start: (start as usize, of_states[start as usize]), steps, outputs })
    }
}

impl PartialMachine for Table<'_> {
    fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    fn start(&self) -> (usize, Option<&str>) {
        (self.start.0, self.start.1.map(|output| self.outputs[output].as_str()))
    }

    fn step(&self, state: usize, input: Symbol) -> Option<(usize, &str)> {
        let &(next, output) = self.steps.get(&(state as u32, input))?;
        Some((next as usize, &self.outputs[output as usize]))
    }

    fn has_output(&self, name: &str) -> bool {
        self.outputs.contains(name)
    }

    fn state_name(&self, state: usize) -> String {
        node_name(self.graph, state).to_owned()
    }
}
