//! A diagram's canvas, made of egui's shapes.

use bevy_egui::egui::epaint::CubicBezierShape;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{self, Align2, Color32, Mesh, Painter, Pos2, Shape, TextFormat};

use crate::diagram::{Align, Canvas, Colour, Likeness, Point, Rect, Stroke, WORD_SPACING};
use crate::scenery::Scenery;
use crate::viewer::Shell;
use crate::viewer::icons::Icons;
use crate::viewer::theme::regular;
use crate::world::World;

/// Up to this size in points a circle is drawn as an octagon with hard edges. A large automaton
/// has thousands of them, and smoothing each would take most of the frame.
const SPECK: f32 = 3.2;

pub struct EguiCanvas<'a> {
    painter: &'a Painter,
    shapes: Vec<Shape>,
    /// The specks and square corners since the last smooth shape.
    mesh: Mesh,
    pictures: Option<(Scenery<'a>, &'a mut Icons)>,
}

impl<'a> EguiCanvas<'a> {
    pub fn new(painter: &'a Painter) -> Self {
        Self { painter, shapes: Vec::new(), mesh: Mesh::default(), pictures: None }
    }

    /// It draws the landmarks of `world` as the map does.
    pub(super) fn with_pictures(painter: &'a Painter, world: Option<&'a World>, shell: &'a mut Shell) -> Self {
        let mut canvas = Self::new(painter);
        canvas.pictures = world.map(|world| (Scenery::new(world, shell.palette()), &mut shell.icons));
        canvas
    }

    fn flush(&mut self) {
        if !self.mesh.is_empty() {
            self.shapes.push(std::mem::take(&mut self.mesh).into());
        }
    }

    fn add(&mut self, shape: impl Into<Shape>) {
        self.flush();
        self.shapes.push(shape.into());
    }

    fn speck(&mut self, centre: Pos2, radius: f32, colour: Color32) {
        const SLANT: f32 = 0.414;
        let first = self.mesh.vertices.len() as u32;
        let half = [(1.0, SLANT), (SLANT, 1.0), (-SLANT, 1.0), (-1.0, SLANT)];
        for way in [radius, -radius] {
            half.iter().for_each(|&(x, y)| self.mesh.colored_vertex(centre + egui::vec2(x, y) * way, colour));
        }
        (1..7).for_each(|corner| self.mesh.add_triangle(first, first + corner, first + corner + 1));
    }

    fn spaced_text(&mut self, at: Point, align: Align, text: &str, size: f32, colour: Colour, spacing: f32) {
        let anchor = match align {
            Align::Left => Align2::LEFT_CENTER,
            Align::Centre => Align2::CENTER_CENTER,
            Align::Right => Align2::RIGHT_CENTER,
        };
        // Each size has its own glyphs in the atlas, so large letters are drawn at few sizes and scaled.
        let drawn_size = match size {
            ..20.5 => size.round().max(1.0),
            ..32.0 => 30.0,
            _ => 60.0,
        };
        let format = TextFormat::simple(regular(drawn_size), colour.into());
        let format = TextFormat { extra_letter_spacing: spacing * drawn_size, ..format };
        let galley = self.painter.layout_job(LayoutJob::single_section(text.to_owned(), format));
        let scale = if drawn_size > 20.0 { size / drawn_size } else { 1.0 };
        let corner = anchor.anchor_size(at.into(), galley.size() * scale).min;
        let mut shape = Shape::galley(corner / scale, galley, colour.into());
        if scale != 1.0 {
            shape.scale(scale);
        }
        self.add(shape);
    }
}

impl Drop for EguiCanvas<'_> {
    fn drop(&mut self) {
        self.flush();
        self.painter.extend(self.shapes.drain(..));
    }
}

fn pen(stroke: Stroke) -> egui::Stroke {
    egui::Stroke::new(stroke.width, stroke.colour)
}

impl Canvas for EguiCanvas<'_> {
    fn rect(&mut self, rect: Rect, corner_radius: f32, fill: Colour) {
        let rect = egui::Rect::from(rect);
        if corner_radius < 0.5 {
            self.mesh.add_colored_rect(rect, fill.into());
        } else {
            self.add(Shape::rect_filled(rect, corner_radius, fill));
        }
    }

    fn circle(&mut self, centre: Point, radius: f32, fill: Option<Colour>, outline: Option<Stroke>) {
        match (fill, outline) {
            (Some(fill), None) if radius <= SPECK => self.speck(centre.into(), radius, fill.into()),
            _ => self.add(egui::epaint::CircleShape {
                center: centre.into(),
                // egui puts an outline outside the circle, and a diagram's straddles it.
                radius: radius - outline.map_or(0.0, |outline| outline.width / 2.0),
                fill: fill.map_or(Color32::TRANSPARENT, Into::into),
                stroke: outline.map_or(egui::Stroke::NONE, pen),
            }),
        }
    }

    fn line(&mut self, from: Point, to: Point, stroke: Stroke) {
        self.add(Shape::line_segment([from.into(), to.into()], pen(stroke)));
    }

    fn curve(&mut self, points: [Point; 4], stroke: Stroke) {
        self.add(CubicBezierShape::from_points_stroke(
            points.map(Into::into),
            false,
            Color32::TRANSPARENT,
            pen(stroke),
        ));
    }

    fn triangle(&mut self, corners: [Point; 3], fill: Colour) {
        self.add(Shape::convex_polygon(corners.map(Into::into).to_vec(), fill, egui::Stroke::NONE));
    }

    fn text(&mut self, at: Point, align: Align, text: &str, size: f32, colour: Colour) {
        self.spaced_text(at, align, text, size, colour, 0.0);
    }

    fn word(&mut self, at: Point, align: Align, word: &str, size: f32, colour: Colour) {
        self.spaced_text(at, align, word, size, colour, WORD_SPACING);
    }

    fn picture(&mut self, likeness: Likeness, square: Rect) -> bool {
        let Some((scenery, icons)) = &mut self.pictures else { return false };
        let meshes = icons.meshes(self.painter.ctx(), square.into(), &scenery.likeness(likeness));
        let has_any = !meshes.is_empty();
        meshes.into_iter().for_each(|mesh| self.add(mesh));
        has_any
    }
}
