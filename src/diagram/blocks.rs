//! A machine's labels. Its inputs and outputs can be long, so they are wrapped into blocks of lines.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Point;
use super::label::{Glyphs, LABEL_SIZE, shorten, text_width};
use crate::automaton::{Machine, MachineKind, StateId, Symbol};

pub(super) const LINE_HEIGHT: f32 = LABEL_SIZE + 4.0;
pub(super) const PADDING: Point = Point::new(7.0, 3.0);
const INDENT: f32 = 14.0;

/// In characters.
const LONGEST_LINE: usize = 30;
const LONGEST_TEXT: usize = 300;
const MOST_LINES: usize = 40;

/// Some inputs, an output, or `inputs / output`.
pub(super) struct Line {
    pub text: String,
    pub indent: f32,
}

pub(super) struct Block(pub Vec<Line>);

impl Block {
    /// A Moore machine's output in `state`.
    pub fn of_state(machine: &Machine, state: StateId) -> Option<Self> {
        let output = &machine.output_names()[machine.state_output(state)?];
        Some(Self(wrap(output, 0.0)))
    }

    pub fn of_edge(machine: &Machine, glyphs: &Glyphs, from: StateId, inputs: &[Symbol]) -> Self {
        let mut lines = Vec::new();
        for (inputs, output) in by_output(machine, glyphs, from, inputs) {
            match output {
                None => lines.extend(wrap(&inputs, 0.0)),
                Some(output) if inputs.chars().count() + output.chars().count() + 3 <= LONGEST_LINE => {
                    lines.push(Line { text: format!("{inputs} / {output}"), indent: 0.0 });
                }
                Some(output) => {
                    lines.extend(wrap(&inputs, 0.0).into_iter().chain(wrap(&format!("/ {output}"), INDENT)))
                }
            }
        }
        if lines.len() > MOST_LINES {
            lines.truncate(MOST_LINES - 1);
            lines.push(Line { text: "…".to_owned(), indent: 0.0 });
        }
        Self(lines)
    }

    /// The label of an edge that is not drawn all the way to the state called `target`.
    pub fn leading_to(mut self, target: &str) -> Self {
        self.0.push(Line { text: format!("→ {target}"), indent: 0.0 });
        self
    }

    pub fn size(&self) -> Point {
        let width = self.0.iter().map(|line| line.indent + text_width(&line.text, LABEL_SIZE)).fold(10.0, f32::max);
        Point::new(width, self.0.len().max(1) as f32 * LINE_HEIGHT) + PADDING * 2.0
    }
}

/// The inputs of one edge, listed under each output that a Mealy machine gives for them.
pub(super) fn by_output<'a>(
    machine: &'a Machine,
    glyphs: &Glyphs,
    from: StateId,
    inputs: &[Symbol],
) -> Vec<(String, Option<&'a str>)> {
    let mut groups = IndexMap::<_, Vec<_>, FxBuildHasher>::default();
    for &input in inputs {
        let output = (machine.kind() == MachineKind::Mealy).then(|| machine.step(from, input).1);
        groups.entry(output).or_default().push(input);
    }
    let name = |output: usize| machine.output_names()[output].as_str();
    groups.into_iter().map(|(output, inputs)| (glyphs.full_list(&inputs), output.map(name))).collect()
}

/// A distance between states that leaves room for the labels around the most crowded one.
pub(super) fn pitch(machine: &Machine, glyphs: &Glyphs) -> f32 {
    const STATES_MEASURED: usize = 200;
    let graph = machine.graph();
    let room = |state| {
        let mut edges = IndexMap::<_, Vec<_>, FxBuildHasher>::default();
        graph.alphabet().symbols().for_each(|input| edges.entry(graph.next(state, input)).or_default().push(input));
        let blocks = edges.values().map(|inputs| Block::of_edge(machine, glyphs, state, inputs));
        let sizes: Vec<Point> = blocks.chain(Block::of_state(machine, state)).map(|block| block.size()).collect();
        let area: f32 = sizes.iter().map(|size| (size.x + 20.0) * (size.y + 30.0)).sum();
        sizes.iter().map(|size| size.x + 150.0).fold(2.0 * area.sqrt(), f32::max)
    };
    graph.states().take(STATES_MEASURED).map(room).fold(0.0, f32::max)
}

/// How far a block's centre lies from a point on its outline, when it stands on the side `towards`.
pub(super) fn beyond(towards: Point, size: Point) -> Point {
    let push = |share: f32| (2.0 * share).clamp(-1.0, 1.0) / 2.0;
    Point::new(size.x * push(towards.x), size.y * push(towards.y))
}

/// Breaks after spaces where it can, or else after the marks that join the parts of a protocol's message.
fn wrap(text: &str, indent: f32) -> Vec<Line> {
    let letters: Vec<char> = shorten(text, LONGEST_TEXT).chars().collect();
    let (mut rest, mut lines) = (letters.as_slice(), Vec::new());
    while !rest.is_empty() {
        let after_last =
            |is_break: fn(&char) -> bool| rest[..LONGEST_LINE].iter().rposition(is_break).filter(|&at| at > 3);
        let length = match rest.len() {
            length @ ..=LONGEST_LINE => length,
            _ => (after_last(|letter| " |".contains(*letter))
                .or_else(|| after_last(|letter| !letter.is_alphanumeric())))
            .map_or(LONGEST_LINE, |at| at + 1),
        };
        lines.push(Line { text: rest[..length].iter().collect::<String>().trim().to_owned(), indent });
        rest = &rest[length..];
    }
    lines
}
