//! A rule of a few states, laid out to be read as a story: from left to right, or round a ring.
//! Unlike a [`Diagram`](super::Diagram) it fills a given room, so its words keep their size.

mod folding;
mod placing;

use super::label::text_width;
use super::{Align, Canvas, Colour, Palette, Point, Rect, Route, Shape, Stroke};
use folding::{ELLIPSIS, folded};
use placing::{Node, in_columns, ring_number, ring_order, round_a_ring};

const RADIUS: f32 = super::Diagram::RADIUS;
const TEXT: f32 = 18.0;
const TOKEN: f32 = 28.0;
/// From the start state to the tail of its arrow.
const ENTRY: Point = Point::new(-1.0, 0.0);
/// Pixels to a unit, if there is room.
const FULL_SCALE: f32 = 0.8;

/// An event, as it is written on an arrow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub text: String,
    /// A mark's place in [`Palette::series`], so that it looks as it does on the map.
    pub hue: Option<usize>,
}

impl Token {
    fn width(&self) -> f32 {
        (text_width(&self.text, TEXT) + 12.0).max(TOKEN)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ChartState {
    /// What has happened, such as "after c".
    pub name: String,
    /// What the world does in it, such as "gate open", and whether that is welcome.
    pub effect: Option<(String, bool)>,
    /// For each other state that it leads to, the events that do so.
    pub arrows: Vec<(usize, Vec<Token>)>,
}

struct Arrow {
    from: usize,
    index: usize,
    route: Route,
}

pub struct RuleChart {
    states: Vec<ChartState>,
    nodes: Vec<Node>,
    arrows: Vec<Arrow>,
    /// For each of the rule's states, the one of `states` that stands for it.
    circles: Vec<usize>,
    is_ring: bool,
    bounds: Rect,
    scale: f32,
}

/// What to light in a chart.
#[derive(Clone, Copy, Debug, Default)]
pub struct ChartMarks<'a> {
    pub current: Option<usize>,
    /// The moves from state to state that led there.
    pub path: &'a [(usize, usize)],
    /// States that have just been added, and how new they still are, up to 1.
    pub fresh: (&'a [usize], f32),
}

impl RuleChart {
    /// Below this [`scale`](Self::scale) its words are hard to read.
    pub const READABLE_SCALE: f32 = 0.56;

    /// State 0 is the start. `room` is in pixels.
    pub fn new(states: Vec<ChartState>, room: Point) -> Self {
        let (fewer, circles) = folded(&states);
        let whole = Self::laid_out(states, (0..circles.len()).collect(), room);
        let is_kept = whole.scale >= Self::READABLE_SCALE || whole.is_ring || fewer.len() == circles.len();
        if is_kept { whole } else { Self::laid_out(fewer, circles, room) }
    }

    fn laid_out(states: Vec<ChartState>, circles: Vec<usize>, room: Point) -> Self {
        let ring = ring_order(&states);
        let units = room * (1.0 / FULL_SCALE);
        let nodes = match &ring {
            Some(order) => round_a_ring(&states, order, units),
            None => in_columns(&states, units),
        };
        let mut chart = Self {
            states,
            nodes,
            circles,
            arrows: Vec::new(),
            is_ring: ring.is_some(),
            bounds: Rect::default(),
            scale: 1.0,
        };
        let mut taken: Vec<Rect> = chart.nodes.iter().flat_map(Node::frames).collect();
        taken.extend(chart.nodes.first().map(|start| Rect::between(start.at, start.at + ENTRY * (RADIUS + 26.0))));
        chart.route(&mut taken);
        chart.bounds = taken.into_iter().reduce(Rect::union).unwrap_or_default().expand(4.0);
        let size = chart.bounds.size();
        chart.scale = (room.x / size.x).min(room.y / size.y).clamp(0.01, FULL_SCALE);
        chart
    }

    /// The same, up to `zoom` times as large.
    pub fn filling(states: Vec<ChartState>, room: Point, zoom: f32) -> Self {
        let chart = Self::new(states, room * (1.0 / zoom));
        Self { scale: chart.scale * zoom, ..chart }
    }

    /// Pixels to a unit. A state is 48 units across.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// In pixels.
    pub fn size(&self) -> Point {
        self.bounds.size() * self.scale
    }

    /// Bends each arrow as little as keeps it and its label clear of what is `taken`. Short ones choose first.
    fn route(&mut self, taken: &mut Vec<Rect>) {
        const BENDS: [f32; 9] = [0.0, 0.16, 0.24, -0.16, -0.24, 0.34, -0.34, 0.46, -0.46];
        let all = self.states.iter().enumerate();
        let mut arrows: Vec<_> = all
            .flat_map(|(from, state)| state.arrows.iter().enumerate().map(move |(index, arrow)| (from, index, arrow)))
            .collect();
        let length = |from: usize, to: usize| self.nodes[from].at.distance(self.nodes[to].at) as u32;
        arrows.sort_by_key(|&(from, _, &(to, _))| (length(from, to), to < from));
        let mut lines: Vec<Point> = Vec::new();
        // Past this many there is no reading it, and no time to try.
        let tries = if arrows.len() > 60 { 1 } else { usize::MAX };
        for (from, index, (to, tokens)) in arrows {
            let (start, end) = (self.nodes[from].at, self.nodes[*to].at);
            let size = Point::new(tokens.iter().map(|token| token.width() + 3.0).sum(), TOKEN + 4.0);
            let along = |route: Route| (2..=30).map(move |step| route.at(step as f32 / 32.0));
            let cost = |bend: f32, label: f32, route: Route| {
                let frame = Rect::around(route.label_at, size);
                let crossed = along(route).filter(|&at| taken.iter().any(|rect| rect.contains(at))).count();
                let covered = taken.iter().filter(|rect| rect.overlaps(frame)).count();
                let hides_ends = usize::from(frame.expand(2.0).contains(route.curve[3]));
                let hidden = lines.iter().filter(|&&at| frame.contains(at)).count();
                (2 * crossed + 8 * covered + 3 * hides_ends + hidden / 2) as f32
                    + 3.0 * bend.abs()
                    + 4.0 * (label - 0.5).abs()
            };
            let shapes = BENDS.into_iter().flat_map(|bend| [0.5, 0.36, 0.64].map(|label| (bend, label))).take(tries);
            let routes = shapes.map(|(bend, label)| {
                let route = Shape::Arc { bend, label }.route(start, end);
                (cost(bend, label, route), route)
            });
            let Some((_, route)) = routes.min_by(|one, other| one.0.total_cmp(&other.0)) else { continue };
            taken.extend([Rect::around(route.label_at, size), Rect::around(route.at(0.5), Point::new(4.0, 4.0))]);
            lines.extend(along(route));
            self.arrows.push(Arrow { from, index, route });
        }
    }

    /// Draws it about `centre`.
    pub fn paint(&self, canvas: &mut impl Canvas, centre: Point, palette: &Palette, marks: &ChartMarks<'_>) {
        let (scale, circle) = (self.scale, |state: usize| self.circles.get(state).copied());
        let on_screen = |point: Point| centre + (point - self.bounds.centre()) * scale;
        let pen = |width: f32, colour| Stroke { width: (width * scale).max(1.0), colour };
        let mut arrow = |route: &Route, width: f32, colour: Colour| {
            canvas.curve(route.curve.map(on_screen), pen(width, colour));
            canvas.triangle(route.head(1.0 + width / 10.0).map(on_screen), colour);
        };
        if let Some(start) = self.nodes.first().map(|node| node.at) {
            arrow(&Route::straight(start + ENTRY * (RADIUS + 26.0), start + ENTRY * (RADIUS + 3.0)), 2.6, palette.text);
        }
        for Arrow { from, index, route } in &self.arrows {
            let ends = [*from, self.states[*from].arrows[*index].0].map(Some);
            let is_lit = marks.path.iter().any(|&(from, to)| [from, to].map(circle) == ends);
            if is_lit { arrow(route, 4.0, palette.prefix) } else { arrow(route, 2.2, palette.edge) }
        }
        let has_words = TEXT * scale >= 6.0;
        for Arrow { from, index, route } in self.arrows.iter().filter(|_| has_words) {
            let tokens = &self.states[*from].arrows[*index].1;
            let mut left = -tokens.iter().map(|token| token.width() + 3.0).sum::<f32>() / 2.0 + 1.5;
            for token in tokens {
                let middle = on_screen(route.label_at + Point::new(left + token.width() / 2.0, 0.0));
                let (fill, size) =
                    (token.hue.map_or(palette.raised, |hue| palette.series[hue]), Point::new(token.width(), TOKEN));
                canvas.rect(Rect::around(middle, size * scale), 7.0 * scale, fill);
                canvas.text(middle, Align::Centre, &token.text, TEXT * scale, fill.ink());
                left += token.width() + 3.0;
            }
        }
        for (index, (node, state)) in self.nodes.iter().zip(&self.states).enumerate() {
            let (at, is_current) = (on_screen(node.at), marks.current.and_then(circle) == Some(index));
            let is_welcome = state.effect.as_ref().map(|effect| effect.1);
            let tone = is_welcome.map(|is_welcome| if is_welcome { palette.accept } else { palette.reject });
            let newness =
                if marks.fresh.0.iter().any(|&state| circle(state) == Some(index)) { marks.fresh.1 } else { 0.0 };
            let fill = match is_current {
                true => tone.unwrap_or(palette.current),
                false => tone.map_or(palette.state, |tone| palette.state.mix(tone, 0.18)),
            };
            let (fill, radius) = (fill.mix(palette.fresh, newness), RADIUS * scale * (1.0 + 0.25 * newness));
            if is_current {
                canvas.circle(at, radius * 1.35, Some(fill.faded(0.25)), None);
            }
            canvas.circle(at, radius, Some(fill), Some(pen(2.0, tone.unwrap_or(palette.outline))));
            if is_welcome == Some(true) {
                canvas.circle(
                    at,
                    radius * 0.78,
                    None,
                    Some(pen(2.0, if is_current { fill.ink() } else { palette.accept })),
                );
            }
            let sign = match is_welcome {
                _ if self.is_ring => Some(ring_number(&self.states, index).to_string()),
                _ if self.circles.iter().filter(|&&own| own == index).count() > 1 => Some(ELLIPSIS.to_owned()),
                Some(false) => Some("✘".to_owned()),
                _ => None,
            };
            if let Some(text) = sign.filter(|_| has_words) {
                canvas.text(at, Align::Centre, &text, TEXT * scale, if is_current { fill.ink() } else { palette.text });
            }
            for (text, middle, is_effect) in node.lines.iter().filter(|_| has_words) {
                let ink = tone.filter(|_| *is_effect).unwrap_or(palette.text);
                canvas.text(on_screen(*middle), Align::Centre, text, TEXT * scale, ink);
            }
        }
    }
}
