//! Draws a diagram. Detail that would be too small to read is left out.

use rustc_hash::FxHashMap;

use super::blocks::{Block, LINE_HEIGHT, PADDING};
use super::edges::{ENTRY_REACH, RIM, TAG};
use super::label::{LABEL_SIZE, shorten, text_width};
use super::{
    Align, Canvas, Colour, Diagram, Edge, LandmarkKind, Node, Palette, Point, Rect, Route, Shape, Sheet, Stroke, View,
};
use crate::automaton::{Dfa, StateId, Symbol};

/// Below these scales, the thing named is not drawn.
const SCALE_FOR_TEXT: f32 = 0.38;
const SCALE_FOR_ARROWHEADS: f32 = 0.24;
const SCALE_FOR_CIRCLES: f32 = 0.13;
const SCALE_FOR_LANDMARKS: f32 = 0.045;
const SCALE_FOR_EDGES: f32 = 0.035;

/// What to light up. Marked things are drawn at any zoom.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    pub fills: FxHashMap<StateId, Colour>,
    pub rings: FxHashMap<StateId, Colour>,
    /// Transitions, drawn in this order and in full, even from sheet to sheet.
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
        // A machine's labels reach further from their states.
        let visible = view.visible().expand(if self.machine.is_some() { 800.0 } else { 150.0 });
        let mut painter = Painter { diagram: self, canvas, view, palette, marks, visible, unsettled: eased };
        self.sheets.iter().for_each(|sheet| painter.sheet(sheet));
        if view.scale >= SCALE_FOR_EDGES {
            self.edges.iter().for_each(|edge| painter.edge(edge));
        }
        let lit = painter.lit_edges();
        lit.iter().for_each(|&(edge, colour)| painter.lit_edge(edge, colour));
        if view.scale >= SCALE_FOR_TEXT {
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
        self.sheets.iter().for_each(|sheet| painter.landmarks(sheet, true));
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
    unsettled: f32,
}

impl<'a, C: Canvas> Painter<'a, C> {
    fn place(&self, state: StateId) -> Option<Point> {
        self.diagram.node(state).map(|node| node.at.lerp(node.from, self.unsettled))
    }

    fn on_screen(&self, rect: Rect) -> Rect {
        Rect { min: self.view.to_screen(rect.min), max: self.view.to_screen(rect.max) }
    }

    fn stroke(&self, width: f32, least_pixels: f32, colour: Colour) -> Stroke {
        Stroke { width: (width * self.view.scale).max(least_pixels), colour }
    }

    fn sheet(&mut self, sheet: &Sheet) {
        let frame = sheet.frame.lerp(sheet.from, self.unsettled);
        if !frame.overlaps(self.visible) {
            return;
        }
        let scale = self.view.scale;
        let (pixels, header) = (self.on_screen(frame), sheet.header * scale);
        self.canvas.rect(pixels, (header * 0.3).min(16.0), self.palette.panel);
        if scale >= SCALE_FOR_EDGES {
            let corner = if scale >= SCALE_FOR_ARROWHEADS && sheet.ground.len() <= 400 { 9.0 * scale } else { 0.0 };
            for tile in sheet.ground.iter().map(|tile| Rect::new(frame.min + tile.min, tile.size())) {
                if tile.overlaps(self.visible) {
                    self.canvas.rect(self.on_screen(tile), corner, self.palette.ground);
                }
            }
        }
        self.landmarks(sheet, false);
        let (inset, full_size) = (header * Sheet::TITLE_AT.x, (header * Sheet::TITLE_SIZE).max(11.0).min(header * 0.8));
        let fitting_size = (pixels.size().x - 2.0 * inset) / text_width(&sheet.title, 1.0).max(0.1);
        let size = fitting_size.clamp(0.7 * full_size, full_size);
        // The same first words on every one of many small sheets would say nothing.
        if size >= 11.0 || size >= 7.5 && size <= fitting_size {
            let title =
                shorten(&sheet.title, (sheet.title.chars().count() as f32 * fitting_size / size + 0.01) as usize);
            let at = pixels.min + Sheet::TITLE_AT * header;
            self.canvas.text(at, Align::Left, &title, size, self.palette.text);
        }
    }

    /// Their symbols, or else the tints of their cells.
    fn landmarks(&mut self, sheet: &Sheet, are_symbols: bool) {
        let frame = sheet.frame.lerp(sheet.from, self.unsettled);
        if self.view.scale < SCALE_FOR_LANDMARKS || !frame.overlaps(self.visible) {
            return;
        }
        for (tile, landmark) in &sheet.landmarks {
            let tile = self.on_screen(Rect::new(frame.min + tile.min, tile.size()));
            // Where states are circles a symbol keeps to the corner, and where they are dots it takes the cell.
            let share = if self.view.scale >= SCALE_FOR_ARROWHEADS && landmark.kind != LandmarkKind::Crate {
                0.36
            } else {
                0.9
            };
            let side = tile.size().x * share;
            match are_symbols {
                true => landmark.paint_symbol(
                    self.canvas,
                    tile.min.lerp(tile.max, (share / 2.0 + 0.02).min(0.5)),
                    side,
                    self.palette,
                ),
                false => landmark.paint_ground(self.canvas, tile, self.palette),
            }
        }
    }

    /// The centres of an edge's states, unless all of it is out of sight.
    fn ends(&self, edge: &Edge) -> Option<(Point, Point)> {
        let from = self.place(edge.from)?;
        let to = if matches!(edge.shape, Shape::Far { .. }) { from } else { self.place(edge.to)? };
        Rect::between(from, to).overlaps(self.visible).then_some((from, to))
    }

    fn edge(&mut self, edge: &Edge) {
        let two_way = edge.shape == Shape::Step { two_way: true };
        let Some((from, to)) = self.ends(edge).filter(|_| !two_way || edge.from < edge.to) else { return };
        let is_step = matches!(edge.shape, Shape::Step { .. });
        let is_minor = self.diagram.dead == Some(edge.to) || !is_step && self.diagram.edges.len() > 3000;
        let colour = if is_minor { self.palette.edge.mix(self.palette.panel, 0.4) } else { self.palette.edge };
        let stroke = self.stroke(2.0, 1.0, colour);
        if self.view.scale < SCALE_FOR_ARROWHEADS {
            match edge.shape {
                Shape::Far { .. } | Shape::Loop { .. } => {}
                Shape::Arc { .. } if self.view.scale >= SCALE_FOR_CIRCLES => {
                    self.line(&edge.shape.route(from, to), stroke)
                }
                _ => self.canvas.line(self.view.to_screen(from), self.view.to_screen(to), stroke),
            }
            return;
        }
        let mut route = edge.shape.route(from, to);
        if two_way {
            let back = edge.shape.route(to, from);
            route.curve[0] = back.curve[3];
            self.arrowhead(&back, 1.0, colour);
        }
        self.line(&route, stroke);
        self.arrowhead(&route, 1.0, colour);
        if matches!(edge.shape, Shape::Far { .. }) && self.view.scale < SCALE_FOR_TEXT {
            self.chip(route.label_at, Point::new(30.0, 2.0 * TAG), self.tag_colour());
        }
    }

    fn line(&mut self, route: &Route, stroke: Stroke) {
        let [start, control, _, end] = route.curve;
        if (control - start).dot((end - start).unit().left()).abs() < 0.1 {
            self.canvas.line(self.view.to_screen(start), self.view.to_screen(end), stroke);
        } else {
            self.canvas.curve(route.curve.map(|point| self.view.to_screen(point)), stroke);
        }
    }

    fn arrowhead(&mut self, route: &Route, growth: f32, colour: Colour) {
        self.canvas.triangle(route.head(growth).map(|point| self.view.to_screen(point)), colour);
    }

    /// The edges of the marked transitions, each once and in its last colour.
    fn lit_edges(&self) -> Vec<(&'a Edge, Colour)> {
        let diagram = self.diagram;
        let mut lit = indexmap::IndexMap::<_, _, rustc_hash::FxBuildHasher>::default();
        for &(from, symbol, colour) in &self.marks.transitions {
            if let Some(edge) = diagram.edges_from(from).iter().find(|edge| diagram.symbols(edge).contains(&symbol)) {
                lit.insert((edge.from, edge.to), (edge, colour));
            }
        }
        lit.into_values().collect()
    }

    fn lit_edge(&mut self, edge: &Edge, colour: Colour) {
        let Some(from) = self.place(edge.from) else { return };
        let (to, stroke) = (self.place(edge.to), self.stroke(4.0, 2.0, colour));
        let route = edge.shape.route(from, to.unwrap_or(from));
        if let (Shape::Far { tag }, Some(to)) = (edge.shape, to) {
            let leap = Shape::Arc { bend: 0.12, label: 0.5 }.route(from + tag, to);
            let leap = Route { curve: [from + tag, leap.curve[1], leap.curve[2], leap.curve[3]], ..leap };
            self.line(&leap, self.stroke(2.0, 1.0, colour.faded(0.6)));
            self.arrowhead(&leap, 1.0, colour.faded(0.6));
        }
        let Some((from, to)) = self.ends(edge) else { return };
        if self.view.scale < SCALE_FOR_ARROWHEADS && matches!(edge.shape, Shape::Step { .. }) {
            self.canvas.line(self.view.to_screen(from), self.view.to_screen(to), stroke);
        } else {
            self.line(&route, stroke);
            self.arrowhead(&route, 1.3, colour);
        }
    }

    fn tag_colour(&self) -> Colour {
        self.palette.fresh.mix(self.palette.panel, 0.68)
    }

    fn chip(&mut self, centre: Point, size: Point, fill: Colour) {
        self.canvas.rect(self.on_screen(Rect::around(centre, size)), size.y / 2.0 * self.view.scale, fill);
    }

    fn name(&self, state: StateId) -> String {
        self.diagram.name(state, &self.marks.tentative)
    }

    fn label(&mut self, edge: &Edge, lit: Option<Colour>) {
        if edge.label_size == Point::ZERO && !matches!(edge.shape, Shape::Far { .. }) {
            return;
        }
        let Some((from, to)) = self.ends(edge) else { return };
        let at = edge.route(from, to).label_at;
        if let Some(block) = self.diagram.block(edge) {
            let (block, fill) = match edge.shape {
                Shape::Far { .. } => (block.leading_to(&self.name(edge.to)), self.tag_colour()),
                _ => (block, self.palette.raised),
            };
            let ink = lit.map_or(self.palette.text, Colour::ink);
            return self.block(&block, Rect::around(at, edge.label_size), lit.unwrap_or(fill), ink);
        }
        let (text, size, chip, fill) = if matches!(edge.shape, Shape::Far { .. }) {
            let name = self.name(edge.to);
            let says_symbol = edge.label_size.x > 0.0;
            let text = if says_symbol { format!("{}: {name}", self.diagram.label(edge)) } else { name };
            let size = if says_symbol { 13.0 } else { 15.0 };
            let chip = Point::new((text_width(&text, size) + 10.0).max(30.0), 2.0 * TAG);
            (text, size, chip, self.tag_colour())
        } else {
            (self.diagram.label(edge), LABEL_SIZE, edge.label_size, self.palette.raised)
        };
        self.chip(at, chip, lit.unwrap_or(fill));
        let ink = lit.map_or(self.palette.text, Colour::ink);
        self.canvas.text(self.view.to_screen(at), Align::Centre, &text, size * self.view.scale, ink);
    }

    fn caption(&mut self, state: StateId) {
        let frame = self.place(state).and_then(|at| self.diagram.caption_frame(state, at));
        let Some((frame, machine)) = frame.filter(|frame| frame.overlaps(self.visible)).zip(self.diagram.machine())
        else {
            return;
        };
        if let Some(block) = Block::of_state(machine, state) {
            self.block(&block, frame, self.palette.panel.mix(self.palette.accept, 0.22), self.palette.text);
        }
    }

    fn block(&mut self, Block(lines): &Block, frame: Rect, fill: Colour, ink: Colour) {
        let scale = self.view.scale;
        self.canvas.rect(self.on_screen(frame), 8.0 * scale, fill);
        for (row, line) in lines.iter().enumerate() {
            let start = frame.min + PADDING + Point::new(line.indent, (row as f32 + 0.5) * LINE_HEIGHT);
            let (at, align) = if lines.len() == 1 { (frame.centre(), Align::Centre) } else { (start, Align::Left) };
            self.canvas.text(self.view.to_screen(at), align, &line.text, LABEL_SIZE * scale, ink);
        }
    }

    fn entry(&mut self) {
        let Some(at) = self.place(StateId::START) else { return };
        let route = Route::straight(at + self.diagram.entry * ENTRY_REACH, at + self.diagram.entry * RIM);
        self.line(&route, self.stroke(2.6, 1.5, self.palette.text));
        self.arrowhead(&route, 1.15, self.palette.text);
    }

    fn state(&mut self, state: StateId, node: &Node) {
        let at = node.at.lerp(node.from, self.unsettled);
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
        let fill = filled.unwrap_or(plain_fill).mix(palette.fresh, newness);
        if let Some(heading) = node.heading {
            let (ahead, across) = (heading.vector() * radius, heading.vector().left() * (radius * 0.42));
            let nose = [centre + ahead * 1.42, centre + ahead * 0.86 + across, centre + ahead * 0.86 - across];
            self.canvas.triangle(nose, outline);
        }
        let width = if ringed.is_some() { 3.4 } else { 1.8 };
        self.canvas.circle(centre, radius, Some(fill), Some(self.stroke(width, 1.0, outline)));
        let ink = if filled.is_some() || newness > 0.5 { fill.ink() } else { palette.text };
        if accepts {
            let ring = self.stroke(1.8, 1.0, if filled.is_some() { ink } else { palette.accept });
            self.canvas.circle(centre, radius * 0.8, None, Some(ring));
        }
        if scale >= SCALE_FOR_TEXT {
            let name = self.name(state);
            let size = (if accepts { 33.0_f32 } else { 39.0 } / text_width(&name, 1.0)).min(20.0);
            self.canvas.text(centre, Align::Centre, &name, size * scale, ink);
        }
    }
}
