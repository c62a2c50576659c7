//! Where the parts of a student's drawing lie, and how they are painted.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use bevy_egui::egui::{Align2, Painter, Pos2, Rect, Vec2, vec2};

use super::letters::Letters;
use crate::automaton::Symbol;
use crate::classroom::Drawing;
use crate::diagram::{Canvas, Colour, Diagram, Palette, Point, Route, Shape, Stroke, View};
use crate::viewer::automaton::EguiCanvas;
use crate::viewer::theme::regular;

pub const RADIUS: f32 = Diagram::RADIUS;
pub const LETTER: f32 = 21.0;
/// A longer list of an arrow's letters is counted, not spelled.
const MOST_SPELLED: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    State(usize),
    Arrow(usize, usize),
}

struct Arrow {
    part: Part,
    letters: Vec<Symbol>,
    route: Route,
}

pub struct Figure {
    pub centres: Vec<Point>,
    arrows: Vec<Arrow>,
}

impl Figure {
    pub fn of(drawing: &Drawing, letters: &Letters) -> Self {
        let centres: Vec<Point> =
            drawing.states.iter().map(|it| Point::new(it.at[0].into(), it.at[1].into())).collect();
        let pairs = drawing.arrows(&letters.alphabet);
        let shape = |from: usize, to: usize| {
            if from != to {
                return bent_arc(&centres, from, to, pairs.contains_key(&(to, from)));
            }
            let ends = pairs.keys().filter(|(one, other)| one != other && (*one == from || *other == from));
            let mut taken: Vec<Point> =
                ends.map(|(one, other)| (centres[one + other - from] - centres[from]).unit()).collect();
            taken.extend((from == drawing.start).then_some(Point::new(-1.0, 0.0)));
            Shape::Loop { towards: free_direction(&taken) }
        };
        let mut arrows: Vec<Arrow> = Vec::new();
        for (&(from, to), letters) in &pairs {
            let mut route = shape(from, to).route(centres[from], centres[to]);
            // Arrows tend to cross half-way, where one label would hide the other.
            let is_free = |at: &Point| arrows.iter().all(|other| other.route.label_at.distance(*at) > 1.6 * LETTER);
            let places = [route.label_at, route.at(0.3), route.at(0.7), route.at(0.18)];
            route.label_at = places.into_iter().find(is_free).unwrap_or(route.label_at);
            arrows.push(Arrow { part: Part::Arrow(from, to), letters: letters.clone(), route });
        }
        Self { arrows, centres }
    }

    /// The nearest state whose centre is within `reach`.
    pub fn state_near(&self, at: Point, reach: f32) -> Option<usize> {
        let distance = |state: &usize| self.centres[*state].distance(at);
        (0..self.centres.len())
            .filter(|state| distance(state) <= reach)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub fn part_at(&self, at: Point) -> Option<Part> {
        const SAMPLES: usize = 48;
        let distance = |arrow: &Arrow| {
            let along = (0..=SAMPLES).map(|step| arrow.route.at(step as f32 / SAMPLES as f32).distance(at));
            let label = arrow.route.label_at.distance(at) - LETTER * 0.5 * arrow.letters.len().min(MOST_SPELLED) as f32;
            along.fold(label, f32::min)
        };
        let nearest =
            || self.arrows.iter().map(|arrow| (distance(arrow), arrow.part)).min_by(|a, b| a.0.total_cmp(&b.0));
        let arrow = || nearest().filter(|(distance, _)| *distance <= 9.0).map(|(_, part)| part);
        self.state_near(at, RADIUS + 2.0).map(Part::State).or_else(arrow)
    }

    /// `current` is the state that the walk on screen has reached.
    pub fn paint(
        &self,
        painter: &Painter,
        view: &View,
        letters: &Letters,
        drawing: &Drawing,
        lit: &[Part],
        current: Option<usize>,
    ) {
        let palette = letters.palette;
        let start = self.centres[drawing.start];
        let entry = Shape::Step { two_way: false }.route(start - Point::new(2.0 * RADIUS + 36.0, 0.0), start);
        paint_arrow(painter, view, &entry, palette.text);
        for arrow in &self.arrows {
            paint_arrow(
                painter,
                view,
                &arrow.route,
                if lit.contains(&arrow.part) { palette.accent } else { palette.edge },
            );
        }
        for (index, (state, &centre)) in drawing.states.iter().zip(&self.centres).enumerate() {
            let (centre, radius) = (Pos2::from(view.to_screen(centre)), RADIUS * view.scale);
            let fill = if current == Some(index) { palette.current } else { palette.state };
            let rim = if state.accepting { palette.accept } else { palette.outline };
            if lit.contains(&Part::State(index)) {
                painter.circle_filled(centre, radius + 7.0 * view.scale, palette.accent.faded(0.35));
            }
            painter.circle(centre, radius, palette.panel, (2.0 * view.scale, rim));
            match state.accepting {
                true => painter.circle(centre, radius - 5.0 * view.scale, fill, (2.0 * view.scale, rim)),
                false => painter.circle_filled(centre, radius, fill),
            };
            let size = (13.0f32.min(62.0 / state.name.chars().count() as f32).max(8.0) * view.scale).round().max(3.0);
            painter.text(centre, Align2::CENTER_CENTER, &state.name, regular(size), fill.ink().into());
        }
        for arrow in &self.arrows {
            paint_label(painter, view, letters, arrow);
        }
    }
}

/// The letters stand apart, with commas, since they are choices and no word.
fn paint_label(painter: &Painter, view: &View, letters: &Letters, arrow: &Arrow) {
    let (shown, height) = (&arrow.letters[..arrow.letters.len().min(MOST_SPELLED)], LETTER * view.scale);
    let gap = 0.4 * height;
    let width = shown.iter().map(|&symbol| letters.width(symbol, height) + gap).sum::<f32>() - gap;
    let label = Rect::from_center_size(view.to_screen(arrow.route.label_at).into(), vec2(width, height));
    painter.rect_filled(label, gap, letters.palette.panel);
    let mut left = label.left_center();
    for (number, &symbol) in (1..).zip(shown) {
        let width = Vec2::X * letters.width(symbol, height);
        letters.paint(painter, left + width / 2.0, symbol, height, true);
        let after = match arrow.letters.len() - number {
            0 => String::new(),
            more if number == shown.len() => format!(" +{more}"),
            _ => ",".to_owned(),
        };
        let font = regular((0.8 * height).round().max(3.0));
        painter.text(left + width, Align2::LEFT_CENTER, after, font, letters.palette.text.into());
        left += width + Vec2::X * gap;
    }
}

pub fn paint_arrow(painter: &Painter, view: &View, route: &Route, colour: Colour) {
    let mut canvas = EguiCanvas::new(painter);
    canvas.curve(route.curve.map(|point| view.to_screen(point)), Stroke { width: 2.0 * view.scale, colour });
    canvas.triangle(route.head(1.0).map(|point| view.to_screen(point)), colour);
}

pub fn paint_ring(painter: &Painter, view: &View, at: Point, palette: &Palette) {
    for share in [0.46, 0.26] {
        painter.circle(view.to_screen(at).into(), share * LETTER * view.scale, palette.panel, (1.5, palette.accept));
    }
}

/// The slightest bend that clears the other states. Of two opposite arrows, each bends to its own left.
fn bent_arc(centres: &[Point], from: usize, to: usize, has_opposite: bool) -> Shape {
    let bends: &[f32] = if has_opposite { &[0.13, 0.22, 0.32] } else { &[0.0, 0.16, -0.16, 0.28, -0.28] };
    let arc = |bend| Shape::Arc { bend, label: 0.5 };
    let is_clear = |&bend: &f32| {
        let route = arc(bend).route(centres[from], centres[to]);
        let others = || centres.iter().enumerate().filter(|(state, _)| ![from, to].contains(state));
        (1..12)
            .map(|step| route.at(step as f32 / 12.0))
            .all(|at| others().all(|(_, it)| it.distance(at) > RADIUS + 14.0))
    };
    arc(bends.iter().copied().find(is_clear).unwrap_or(bends[0]))
}

/// Up, or the nearest to that which no arrow takes.
fn free_direction(taken: &[Point]) -> Point {
    let turns =
        [0.0, 1.0, -1.0, 2.0, -2.0, 4.0, 3.0, -3.0].map(|eighths| Point::at_angle(eighths * FRAC_PI_4 - FRAC_PI_2));
    turns.into_iter().find(|way| taken.iter().all(|other| way.distance(*other) > 0.9)).unwrap_or(turns[0])
}

/// Where a state's handles lie: fanned out under it.
pub fn handles(centre: Point, count: usize) -> impl Iterator<Item = Point> {
    const REACH: f32 = RADIUS + 20.0;
    let step = ((LETTER + 7.0) / REACH).min(TAU / count as f32);
    (0..count).map(move |index| {
        centre + Point::at_angle(FRAC_PI_2 + ((count - 1) as f32 / 2.0 - index as f32) * step) * REACH
    })
}
