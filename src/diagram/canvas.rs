//! What a diagram is drawn on, and which part of it is in sight.

use super::{Colour, Likeness, Point, Rect};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub width: f32,
    pub colour: Colour,
}

/// Which end of a text its point gives. The point is always half-way up the letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// A surface to draw on. Every place and size is in its own pixels.
pub trait Canvas {
    fn rect(&mut self, rect: Rect, corner_radius: f32, fill: Colour);
    fn circle(&mut self, centre: Point, radius: f32, fill: Option<Colour>, outline: Option<Stroke>);
    fn line(&mut self, from: Point, to: Point, stroke: Stroke);
    /// A cubic Bézier curve.
    fn curve(&mut self, points: [Point; 4], stroke: Stroke);
    fn triangle(&mut self, corners: [Point; 3], fill: Colour);
    fn text(&mut self, at: Point, align: Align, text: &str, size: f32, colour: Colour);

    /// A word over an alphabet. Its letters stand [`WORD_SPACING`] apart, since arrows that touch read as one.
    fn word(&mut self, at: Point, align: Align, word: &str, size: f32, colour: Colour) {
        self.text(at, align, word, size, colour);
    }

    /// Fills a square with one of the world's own pictures, and says whether it could.
    fn picture(&mut self, _: Likeness, _: Rect) -> bool {
        false
    }
}

/// As a share of the letters' size.
pub const WORD_SPACING: f32 = 0.08;

/// Maps diagram units to the pixels of a canvas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The pixels to draw in.
    pub screen: Rect,
    /// The point of the diagram that is in the middle of the screen.
    pub centre: Point,
    /// Pixels to a diagram unit. At 1, a state is about 50 pixels across.
    pub scale: f32,
}

impl View {
    /// Shows all of `bounds`, but does not blow a tiny diagram up.
    pub fn fit(bounds: Rect, screen: Rect) -> Self {
        let (room, size) = (screen.size(), bounds.size());
        let largest = (room.x.min(room.y) / 450.0).max(1.0);
        Self { screen, centre: bounds.centre(), scale: (room.x / size.x).min(room.y / size.y).min(largest).max(1e-5) }
    }

    pub fn to_screen(&self, point: Point) -> Point {
        self.screen.centre() + (point - self.centre) * self.scale
    }

    pub fn to_diagram(&self, pixel: Point) -> Point {
        self.centre + (pixel - self.screen.centre()) * (1.0 / self.scale)
    }

    /// The part of the diagram that is in sight.
    pub fn visible(&self) -> Rect {
        Rect::between(self.to_diagram(self.screen.min), self.to_diagram(self.screen.max))
    }

    pub fn pan(&mut self, pixels: Point) {
        self.centre = self.centre - pixels * (1.0 / self.scale);
    }

    /// Zooms, keeping what is under `pixel` there.
    pub fn zoom(&mut self, factor: f32, pixel: Point) {
        let held = self.to_diagram(pixel);
        self.scale = (self.scale * factor).clamp(1e-5, 8.0);
        self.centre = self.centre + held - self.to_diagram(pixel);
    }
}
