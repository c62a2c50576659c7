//! Arrows and their labels.

use super::{Painter, SCALE_FOR_ARROWHEADS, SCALE_FOR_CIRCLES};
use crate::automaton::StateId;
use crate::diagram::blocks::{Block, LINE_HEIGHT, PADDING};
use crate::diagram::edges::{ENTRY_REACH, RIM, TAG};
use crate::diagram::label::{LABEL_SIZE, text_width};
use crate::diagram::{Align, Canvas, Colour, Edge, Point, Rect, Route, Shape, Stroke};

impl<'a, C: Canvas> Painter<'a, C> {
    /// The centres of an edge's states, unless all of it is out of sight.
    fn ends(&self, edge: &Edge) -> Option<(Point, Point)> {
        let from = self.place(edge.from)?;
        let to = if matches!(edge.shape, Shape::Far { .. } | Shape::Tick { .. }) { from } else { self.place(edge.to)? };
        Rect::between(from, to).overlaps(self.visible).then_some((from, to))
    }

    pub(super) fn edge(&mut self, edge: &Edge) {
        if edge.shape == (Shape::Tick { offset: Point::ZERO }) {
            return;
        }
        let two_way = edge.shape == Shape::Step { two_way: true };
        let Some((from, to)) = self.ends(edge).filter(|_| !two_way || edge.from < edge.to) else { return };
        let is_step = matches!(edge.shape, Shape::Step { .. } | Shape::Tick { .. });
        let is_minor = self.diagram.dead == Some(edge.to) || !is_step && self.diagram.edges.len() > 3000;
        let colour = if is_minor { self.palette.edge.mix(self.palette.panel, 0.4) } else { self.palette.edge };
        let stroke = self.stroke(2.0, 1.0, colour);
        if self.view.scale < SCALE_FOR_ARROWHEADS {
            match edge.shape {
                Shape::Far { .. } | Shape::Loop { .. } => {}
                Shape::Tick { offset } => {
                    self.canvas.line(self.view.to_screen(from), self.view.to_screen(from + offset), stroke)
                }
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
        if matches!(edge.shape, Shape::Far { .. }) && !self.has_text() {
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
    pub(super) fn lit_edges(&self) -> Vec<(&'a Edge, Colour)> {
        let diagram = self.diagram;
        let mut lit = indexmap::IndexMap::<_, _, rustc_hash::FxBuildHasher>::default();
        for &(from, symbol, colour) in &self.marks.transitions {
            if let Some(edge) = diagram.edges_from(from).iter().find(|edge| diagram.symbols(edge).contains(&symbol)) {
                lit.insert((edge.from, edge.to), (edge, colour));
            }
        }
        lit.into_values().collect()
    }

    /// The rest of the way, from where an edge's short arrow ends to its target.
    pub(super) fn leap(&mut self, edge: &Edge, colour: Colour) {
        let (Shape::Far { tag: offset } | Shape::Tick { offset }) = edge.shape else { return };
        let Some((from, to)) = self.place(edge.from).zip(self.place(edge.to)) else { return };
        let leap = Shape::Arc { bend: self.leap_bend(edge.from, from, to), label: 0.5 }.route(from + offset, to);
        let leap = Route { curve: [from + offset, leap.curve[1], leap.curve[2], leap.curve[3]], ..leap };
        self.line(&leap, self.stroke(2.0, 1.0, colour.faded(0.6)));
        self.arrowhead(&leap, 1.0, colour.faded(0.6));
    }

    pub(super) fn lit_edge(&mut self, edge: &Edge, colour: Colour) {
        let stays = edge.shape == Shape::Tick { offset: Point::ZERO };
        let Some((from, to)) = self.ends(edge).filter(|_| !stays) else { return };
        let (route, stroke) = (edge.shape.route(from, to), self.stroke(4.0, 2.0, colour));
        if self.view.scale < SCALE_FOR_ARROWHEADS && matches!(edge.shape, Shape::Step { .. }) {
            self.canvas.line(self.view.to_screen(from), self.view.to_screen(to), stroke);
        } else {
            self.line(&route, stroke);
            self.arrowhead(&route, 1.3, colour);
        }
    }

    /// A leap sags towards the middle of the sheet that it leaves, and so keeps within the row of sheets.
    fn leap_bend(&self, state: StateId, from: Point, to: Point) -> f32 {
        const BEND: f32 = 0.12;
        let sheet = self.diagram.node(state).and_then(|node| node.sheet);
        let Some(frame) = sheet.map(|sheet| self.diagram.sheets[sheet as usize].frame) else { return BEND };
        let side = (frame.centre() - from).dot((to - from).left()).signum();
        side * BEND.min(0.25 * frame.size().y / from.distance(to).max(1.0))
    }

    fn tag_colour(&self) -> Colour {
        self.palette.fresh.mix(self.palette.panel, 0.68)
    }

    fn chip(&mut self, centre: Point, size: Point, fill: Colour) {
        self.canvas.rect(self.on_screen(Rect::around(centre, size)), size.y / 2.0 * self.view.scale, fill);
    }

    pub(super) fn label(&mut self, edge: &Edge, lit: Option<Colour>) {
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
        // Tags stand close together.
        let growth = self.text_growth().min(if matches!(edge.shape, Shape::Far { .. }) { 1.4 } else { f32::MAX });
        // A chip that grew as much as its text would hide the arrowheads.
        self.chip(at, chip * (0.35 + 0.65 * growth), lit.unwrap_or(fill));
        let ink = lit.map_or(self.palette.text, Colour::ink);
        self.canvas.text(self.view.to_screen(at), Align::Centre, &text, size * growth * self.view.scale, ink);
    }

    pub(super) fn caption(&mut self, state: StateId) {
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

    pub(super) fn entry(&mut self) {
        let Some(at) = self.place(StateId::START) else { return };
        let route = Route::straight(at + self.diagram.entry * ENTRY_REACH, at + self.diagram.entry * RIM);
        self.line(&route, self.stroke(2.6, 1.5, self.palette.text));
        self.arrowhead(&route, 1.15, self.palette.text);
    }
}
