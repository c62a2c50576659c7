//! A diagram in the terms of TikZ's `automata` library, so that a teacher can move a state or bend an arrow.

use std::fmt::{self, Write};

use super::blocks::Block;
use super::label::text_width;
use super::latex::{self, escape};
use super::{Diagram, Edge, LandmarkKind, LandmarkTile, Point, Rect, Shape, Sheet, notes};
use crate::automaton::StateId;

/// TeX's points to a diagram unit. Labels then have the size of a footnote.
const POINTS: f32 = 0.5;
/// TeX's memory holds a picture of this many states and edges, and its numbers one this long.
const MOST_PARTS: usize = 2_500;
const LONGEST_SIDE: f32 = 24_000.0;
const NOTE_HEIGHT: f32 = 22.0;

#[derive(Debug, thiserror::Error)]
#[error("an automaton of {0} states is more than TeX can draw")]
pub struct TooLargeForTikz(usize);

/// A file to compile or to `\input`. The `tentative` states, which are in order, are dashed.
pub fn tikz(diagram: &Diagram, tentative: &[StateId]) -> Result<String, TooLargeForTikz> {
    let (bounds, notes) = (diagram.bounds(), notes(diagram));
    if diagram.nodes().count() + diagram.edges.len() > MOST_PARTS || bounds.size().x.max(bounds.size().y) > LONGEST_SIDE
    {
        return Err(TooLargeForTikz(diagram.dfa.len()));
    }
    let mut picture = Picture { diagram, tentative, out: String::new() };
    // Writing to a string cannot fail.
    let _ = picture.write(&notes);
    let width = notes.iter().map(|note| text_width(note, 16.0)).fold(bounds.size().x, f32::max);
    let overhang = |label: String| latex::width(&label, 16.0) - text_width(&label, 16.0);
    let width = width + diagram.edges.iter().map(|edge| 2.0 * overhang(diagram.label(edge))).fold(0.0, f32::max);
    let size = Point::new(width, bounds.size().y + notes.len() as f32 * NOTE_HEIGHT) + Point::new(60.0, 20.0);
    Ok(latex::file(r"\usepackage{tikz}\usetikzlibrary{automata}", size * POINTS, &picture.out))
}

/// TikZ's `y` grows upwards.
fn at(point: Point) -> String {
    format!("({},{})", point.x.round() as i32, -point.y.round() as i32)
}

fn degrees(direction: Point) -> i32 {
    (-direction.y).atan2(direction.x).to_degrees().round() as i32
}

fn lines(block: &Block) -> String {
    block.0.iter().map(|line| escape(&line.text)).collect::<Vec<_>>().join(r"\\")
}

struct Picture<'a> {
    diagram: &'a Diagram,
    tentative: &'a [StateId],
    out: String,
}

impl Picture<'_> {
    fn write(&mut self, notes: &[String]) -> fmt::Result {
        let (diagram, diameter) = (self.diagram, 2.0 * Diagram::RADIUS * POINTS);
        writeln!(
            self.out,
            r"\begin{{tikzpicture}}[x={POINTS}pt, y={POINTS}pt, >=stealth, font=\footnotesize, shorten >=1pt,
    every state/.style={{minimum size={diameter}pt, inner sep=0pt, fill=white}},
    symbols/.style={{fill=white, inner sep=1.5pt, align=left}},
    tag/.style={{symbols, draw=black!40, rounded corners=4pt, inner sep=2.5pt}},
    output/.style={{symbols, fill=black!10, rounded corners=2pt}}]"
        )?;
        diagram.sheets.iter().try_for_each(|sheet| self.sheet(sheet))?;
        for (state, node) in diagram.nodes() {
            let accepting = if diagram.dfa.is_accepting(state) { ", accepting" } else { "" };
            let dashed = if self.tentative.binary_search(&state).is_ok() { ", dashed" } else { "" };
            let (id, name) = (state.0, escape(&diagram.name(state, self.tentative)));
            writeln!(self.out, r"  \node[state{accepting}{dashed}] (q{id}) at {} {{{name}}};", at(node.at))?;
            if let Some(angle) = node.heading.map(|heading| degrees(heading.vector())) {
                writeln!(
                    self.out,
                    r"  \fill (q{id}.{}) -- ([shift={{({angle}:4pt)}}]q{id}.{angle}) -- (q{id}.{});",
                    angle - 15,
                    angle + 15
                )?;
            }
            let output = diagram.machine().and_then(|machine| Block::of_state(machine, state));
            if let Some((block, frame)) = output.zip(diagram.caption_frame(state, node.at)) {
                writeln!(self.out, r"  \node[output] at {} {{{}}};", at(frame.centre()), lines(&block))?;
            }
        }
        if diagram.node(StateId::START).is_some() {
            let angle = degrees(diagram.entry);
            writeln!(
                self.out,
                r"  \draw[->, thick] (q0) ++({angle}:{}pt) -- (q0);",
                super::edges::ENTRY_REACH * POINTS
            )?;
        }
        diagram.edges.iter().try_for_each(|edge| self.edge(edge))?;
        let Rect { min, max } = diagram.bounds();
        for (line, note) in notes.iter().enumerate() {
            let place = at(Point::new(min.x, max.y + (line as f32 + 0.5) * NOTE_HEIGHT));
            writeln!(self.out, r"  \node[right, black!60] at {place} {{{}}};", escape(note))?;
        }
        write!(self.out, r"\end{{tikzpicture}}")
    }

    fn sheet(&mut self, sheet: &Sheet) -> fmt::Result {
        let (Rect { min, max }, title) = (sheet.frame, escape(&sheet.title));
        writeln!(self.out, r"  \draw[black!25, rounded corners] {} rectangle {};", at(min), at(max))?;
        let (place, growth) =
            (at(min + Point::new(12.0, Sheet::TITLE_AT.y * sheet.header)), sheet.header * Sheet::TITLE_SIZE / 16.0);
        let growth = growth.min((sheet.frame.size().x - 24.0) / text_width(&sheet.title, 16.0));
        writeln!(self.out, r"  \node[right, inner sep=0pt, scale={growth:.1}] at {place} {{{title}}};")?;
        for LandmarkTile { tile, landmark, .. } in &sheet.landmarks {
            let name = match landmark.kind {
                LandmarkKind::Mark(letter) => escape(&letter.to_string()),
                LandmarkKind::Belt(way) => escape(way.arrow()),
                kind => kind.noun().to_owned(),
            };
            let (from, to) = (at(min + tile.min), at(min + tile.max));
            writeln!(
                self.out,
                r"  \fill[black!8] {from} node[below right, black, inner sep=1pt] {{\scriptsize {name}}} rectangle {to};"
            )?;
        }
        Ok(())
    }

    fn edge(&mut self, edge: &Edge) -> fmt::Result {
        let (diagram, from, to) = (self.diagram, edge.from.0, edge.to.0);
        let (block, route) = (diagram.block(edge), diagram.route(edge));
        let text = block.as_ref().map_or_else(|| escape(&diagram.label(edge)), lines);
        match edge.shape {
            Shape::Step { two_way: true } if from > to => Ok(()),
            Shape::Step { two_way } => {
                writeln!(self.out, r"  \path[{}] (q{from}) edge (q{to});", if two_way { "<->" } else { "->" })
            }
            Shape::Tick { offset: Point::ZERO } => Ok(()),
            Shape::Tick { .. } => writeln!(self.out, r"  \path[->] (q{from}) edge {};", at(route.tip)),
            Shape::Arc { bend, label } => {
                let bend = match (4.0 * bend).atan().to_degrees().round() as i32 {
                    0 => String::new(),
                    angle @ 1.. => format!("[bend left={angle}]"),
                    angle => format!("[bend right={}]", -angle),
                };
                writeln!(self.out, r"  \path[->] (q{from}) edge{bend} node[symbols, pos={label}] {{{text}}} (q{to});")
            }
            Shape::Loop { towards } => {
                let angle = degrees(towards);
                let (out, back, anchor) = (angle + 20, angle - 20, angle + 180);
                let label = format!("node[symbols, anchor={anchor}, outer sep=1pt] {{{text}}}");
                writeln!(self.out, r"  \path[->] (q{from}) edge[out={out}, in={back}, loop] {label} (q{to});")
            }
            Shape::Far { .. } => {
                let name = diagram.name(edge.to, self.tentative);
                let text = match block {
                    Some(block) => lines(&block.leading_to(&name)),
                    None if edge.label_size == Point::ZERO => escape(&name),
                    None => format!("{text}: {}", escape(&name)),
                };
                let place = at(route.label_at);
                writeln!(
                    self.out,
                    r"  \node[tag] (q{from}to{to}) at {place} {{{text}}}; \path[->] (q{from}) edge (q{from}to{to});"
                )
            }
        }
    }
}
