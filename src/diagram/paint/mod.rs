//! Draws a diagram. Detail that would be too small to read is left out.

mod edges;
mod sheets;

use std::f32::consts::TAU;

use rustc_hash::FxHashMap;

use super::edges::ENTRY_REACH;
use super::label::text_width;
use super::{Align, Canvas, Colour, Diagram, Node, Palette, Point, Rect, Shape, Stroke, View};
use crate::automaton::{Dfa, StateId, Symbol};

/// Below this scale, labels shrink less than the picture does.
const COMFORTABLE_SCALE: f32 = 0.62;
/// Below these scales, the thing named is not drawn.
const SCALE_FOR_TEXT: f32 = 0.25;
/// So many small texts would fill the screen, and take too long.
const SCALE_FOR_MUCH_TEXT: f32 = 0.38;
const SCALE_FOR_ARROWHEADS: f32 = Diagram::SCALE_FOR_DETAIL;
const SCALE_FOR_CIRCLES: f32 = 0.13;
const SCALE_FOR_EDGES: f32 = 0.035;

/// A long word would hide the sheets under its leaps from one to another, so only its last few are drawn.
const MOST_LEAPS: usize = 6;

/// What to light up. Marked things are drawn at any zoom.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    pub fills: FxHashMap<StateId, Colour>,
    /// A tint says what a state is, where a fill says what is happening to it.
    pub tints: FxHashMap<StateId, Colour>,
    pub rings: FxHashMap<StateId, Colour>,
    /// Transitions, drawn in this order. The last few are drawn in full even from sheet to sheet.
    pub transitions: Vec<(StateId, Symbol, Colour)>,
    /// How much of the move from the previous diagram is still to come: 1 at first, 0 at rest.
    pub unsettled: f32,
    /// States that are not certain yet, in order. They have no number.
    pub tentative: Vec<StateId>,
}

impl Marks {
    /// Lights the path of `word` from `state`, and returns where it ends.
    pub fn walk(&mut self, dfa: &Dfa, mut state: StateId, word: &[Symbol], colour: Colour) -> StateId {
        self.rings.entry(state).or_insert(colour);
        for &symbol in word {
            self.transitions.push((state, symbol, colour));
            state = dfa.next(state, symbol);
            self.rings.insert(state, colour);
        }
        state
    }
}

impl Diagram {
    /// Below this [`drawn_scale`](Self::drawn_scale), states are dots.
    pub const SCALE_FOR_DETAIL: f32 = 0.24;

    /// The scale of states and labels in a view of this `scale`. A graph first gives up the room between them.
    pub fn drawn_scale(&self, scale: f32) -> f32 {
        scale * (COMFORTABLE_SCALE / scale).clamp(1.0, self.slack)
    }

    /// Shows all of it.
    pub fn fit(&self, screen: Rect) -> View {
        let scale = View::fit(self.bounds(), screen).scale;
        View::fit(self.bounds().expand(0.6 * ENTRY_REACH * (self.drawn_scale(scale) / scale - 1.0)), screen)
    }

    /// What is written on a state, and wherever it is referred to.
    pub fn name(&self, state: StateId, tentative: &[StateId]) -> String {
        match state {
            _ if tentative.binary_search(&state).is_ok() => "?".to_owned(),
            _ if self.dead == Some(state) && state != StateId::START => "∅".to_owned(),
            _ => state.0.to_string(),
        }
    }

    /// Draws what is in `view`, on a canvas that is already cleared and clipped.
    pub fn paint(&self, canvas: &mut impl Canvas, view: &View, palette: &Palette, marks: &Marks) {
        let unsettled = marks.unsettled.clamp(0.0, 1.0);
        let eased = unsettled * unsettled * (3.0 - 2.0 * unsettled);
        let closeness = view.scale / self.drawn_scale(view.scale);
        let view = &View { centre: view.centre * closeness, scale: view.scale / closeness, ..*view };
        // A machine's labels reach further from their states.
        let visible = view.visible().expand(if self.machine.is_some() { 800.0 } else { 150.0 });
        let mut painter = Painter { diagram: self, canvas, view, palette, marks, visible, closeness, unsettled: eased };
        self.sheets.iter().for_each(|sheet| painter.sheet(sheet));
        self.excerpt().into_iter().for_each(|excerpt| painter.overview(excerpt));
        if view.scale >= SCALE_FOR_EDGES {
            self.edges.iter().for_each(|edge| painter.edge(edge));
        }
        let lit = painter.lit_edges();
        let leaving = lit.iter().filter(|(edge, _)| matches!(edge.shape, Shape::Far { .. } | Shape::Tick { .. }));
        leaving.rev().take(MOST_LEAPS).for_each(|&(edge, colour)| painter.leap(edge, colour));
        lit.iter().for_each(|&(edge, colour)| painter.lit_edge(edge, colour));
        self.sheets.iter().for_each(|sheet| painter.title(sheet));
        if painter.has_text() {
            self.edges.iter().for_each(|edge| painter.label(edge, None));
            lit.iter().for_each(|&(edge, colour)| painter.label(edge, Some(colour)));
            self.nodes().take(self.captions.len()).for_each(|(state, _)| painter.caption(state));
        }
        painter.entry();
        let is_marked = |state: &StateId| marks.fills.contains_key(state) || marks.rings.contains_key(state);
        let (marked, plain): (Vec<_>, Vec<_>) = self.nodes().partition(|(state, _)| is_marked(state));
        let (filled, ringed): (Vec<_>, Vec<_>) =
            marked.into_iter().partition(|(state, _)| marks.fills.contains_key(state));
        plain.into_iter().chain(ringed).for_each(|(state, node)| painter.state(state, node));
        self.sheets.iter().for_each(|sheet| painter.landmarks(sheet, sheets::Pass::OverStates));
        filled.into_iter().for_each(|(state, node)| painter.state(state, node));
    }
}

struct Painter<'a, C> {
    diagram: &'a Diagram,
    canvas: &'a mut C,
    view: &'a View,
    palette: &'a Palette,
    marks: &'a Marks,
    visible: Rect,
    /// The share of their distances that states keep.
    closeness: f32,
    unsettled: f32,
}

impl<C: Canvas> Painter<'_, C> {
    fn place(&self, state: StateId) -> Option<Point> {
        self.diagram.node(state).map(|node| node.at.lerp(node.from, self.unsettled) * self.closeness)
    }

    fn on_screen(&self, rect: Rect) -> Rect {
        Rect { min: self.view.to_screen(rect.min), max: self.view.to_screen(rect.max) }
    }

    fn stroke(&self, width: f32, least_pixels: f32, colour: Colour) -> Stroke {
        Stroke { width: (width * self.view.scale).max(least_pixels), colour }
    }

    fn name(&self, state: StateId) -> String {
        self.diagram.name(state, &self.marks.tentative)
    }

    fn has_text(&self) -> bool {
        self.view.scale >= if self.diagram.shown <= 300 { SCALE_FOR_TEXT } else { SCALE_FOR_MUCH_TEXT }
    }

    /// How much larger than its share of the picture a text is drawn, so that it can still be read.
    fn text_growth(&self) -> f32 {
        (COMFORTABLE_SCALE / self.view.scale).clamp(1.0, 1.9)
    }

    fn state(&mut self, state: StateId, node: &Node) {
        let at = node.at.lerp(node.from, self.unsettled) * self.closeness;
        if !self.visible.contains(at) {
            return;
        }
        let (palette, scale, centre) = (self.palette, self.view.scale, self.view.to_screen(at));
        let accepts = self.diagram.dfa.is_accepting(state);
        let (filled, ringed) = (self.marks.fills.get(&state).copied(), self.marks.rings.get(&state).copied());
        let newness = if node.parent.is_some() { self.unsettled.sqrt() } else { 0.0 };
        let plain_outline = if accepts { palette.accept } else { palette.outline };
        let outline = ringed.or(filled).unwrap_or(plain_outline).mix(palette.fresh, newness);
        let radius = Diagram::RADIUS * scale;
        if let Some(colour) = filled {
            self.canvas.circle(centre, radius.max(3.5) * 1.3 + 2.0, Some(colour.faded(0.22)), None);
        }
        if let Some(heading) = node.heading.filter(|_| scale >= SCALE_FOR_CIRCLES) {
            let reach = if scale < SCALE_FOR_ARROWHEADS { 2.1 } else { 1.5 };
            let (ahead, across) = (heading.vector() * radius, heading.vector().left() * (radius * 0.8));
            let nose = [centre + ahead * reach, centre + ahead * 0.55 + across, centre + ahead * 0.55 - across];
            self.canvas.triangle(nose, outline);
        }
        if scale < SCALE_FOR_ARROWHEADS {
            let colour = filled.unwrap_or(outline);
            // On a map few states accept, and they are what one looks for.
            let stands_out = ringed.is_some() || accepts && node.sheet.is_some();
            let radius = radius.max(match (filled, stands_out) {
                (Some(_), _) => 3.5,
                (None, true) => 1.5,
                (None, false) => 0.6,
            });
            if scale < SCALE_FOR_CIRCLES && filled.is_none() {
                self.canvas.rect(Rect::between(centre, centre).expand(radius), 0.0, colour);
            } else {
                self.canvas.circle(centre, radius, Some(colour), None);
            }
            return;
        }
        let plain_fill = if accepts { palette.state.mix(palette.accept, 0.16) } else { palette.state };
        let plain_fill = self.marks.tints.get(&state).map_or(plain_fill, |&tint| palette.background.mix(tint, 0.55));
        let fill = filled.unwrap_or(plain_fill).mix(palette.fresh, newness);
        let pen = self.stroke(if ringed.is_some() { 3.4 } else { 1.8 }, 1.0, outline);
        if self.marks.tentative.binary_search(&state).is_ok() {
            const DASHES: usize = 12;
            self.canvas.circle(centre, radius, Some(filled.unwrap_or(palette.panel)), None);
            for dash in 0..DASHES {
                let [from, to] = [0.0, 0.6].map(|share| Point::at_angle((dash as f32 + share) * TAU / DASHES as f32));
                self.canvas.line(centre + from * radius, centre + to * radius, pen);
            }
        } else {
            self.canvas.circle(centre, radius, Some(fill), Some(pen));
        }
        let ink = if filled.is_some() || newness > 0.5 { fill.ink() } else { palette.text };
        if accepts {
            let ring = self.stroke(1.8, 1.0, if filled.is_some() { ink } else { palette.accept });
            self.canvas.circle(centre, radius * 0.8, None, Some(ring));
        }
        if self.has_text() {
            let name = self.name(state);
            let size = (if accepts { 33.0_f32 } else { 39.0 } / text_width(&name, 1.0)).min(20.0 * self.text_growth());
            self.canvas.text(centre, Align::Centre, &name, size * scale, ink);
        }
    }
}
