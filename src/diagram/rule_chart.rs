//! A rule of a few states, laid out to be read as a story: from left to right, or round a ring.
//! Unlike a [`Diagram`](super::Diagram) it fills a given room, so its words keep their size.

use std::f32::consts::TAU;

use super::label::{shorten, text_width};
use super::{Align, Canvas, Colour, Palette, Point, Rect, Route, Shape, Stroke};

const RADIUS: f32 = super::Diagram::RADIUS;
const TEXT: f32 = 18.0;
const LINE: f32 = 21.0;
const TOKEN: f32 = 28.0;
/// The least and the most distance between states, across and down.
const PITCH_X: [f32; 2] = [128.0, 230.0];
const PITCH_Y: [f32; 2] = [96.0, 150.0];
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

struct Node {
    at: Point,
    /// Each line of its caption, with its middle and whether it tells of the effect.
    lines: Vec<(String, Point, bool)>,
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
    /// State 0 is the start. `room` is in pixels.
    pub fn new(states: Vec<ChartState>, room: Point) -> Self {
        let ring = ring_order(&states);
        let units = room * (1.0 / FULL_SCALE);
        let nodes = match &ring {
            Some(order) => round_a_ring(&states, order, units),
            None => in_columns(&states, units),
        };
        let mut chart =
            Self { states, nodes, arrows: Vec::new(), is_ring: ring.is_some(), bounds: Rect::default(), scale: 1.0 };
        let mut taken: Vec<Rect> = chart.nodes.iter().flat_map(Node::frames).collect();
        taken.extend(
            chart.nodes.first().map(|start| Rect::between(start.at, start.at + chart.entry() * (RADIUS + 26.0))),
        );
        chart.route(&mut taken);
        chart.bounds = taken.into_iter().reduce(Rect::union).unwrap_or_default().expand(4.0);
        let size = chart.bounds.size();
        chart.scale = (room.x / size.x).min(room.y / size.y).clamp(0.01, FULL_SCALE);
        chart
    }

    /// Pixels to a unit. A state is 48 units across.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    pub fn states(&self) -> &[ChartState] {
        &self.states
    }

    /// From the start state to the tail of its arrow.
    fn entry(&self) -> Point {
        Point::new(-1.0, 0.0)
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
            let along = |route: Route| (2..=14).map(move |step| route.at(step as f32 / 16.0));
            let cost = |bend: f32, label: f32, route: Route| {
                let frame = Rect::around(route.label_at, size);
                let crossed = along(route).filter(|&at| taken.iter().any(|rect| rect.contains(at))).count();
                let covered = taken.iter().filter(|rect| rect.overlaps(frame)).count();
                let hidden = lines.iter().filter(|&&at| frame.contains(at)).count();
                (2 * crossed + 8 * covered + hidden) as f32 + 3.0 * bend.abs() + 4.0 * (label - 0.5).abs()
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
        let scale = self.scale;
        let on_screen = |point: Point| centre + (point - self.bounds.centre()) * scale;
        let pen = |width: f32, colour| Stroke { width: (width * scale).max(1.0), colour };
        let mut arrow = |route: &Route, width: f32, colour: Colour| {
            canvas.curve(route.curve.map(on_screen), pen(width, colour));
            canvas.triangle(route.head(1.0 + width / 10.0).map(on_screen), colour);
        };
        if let Some(start) = self.nodes.first().map(|node| node.at) {
            arrow(
                &Route::straight(start + self.entry() * (RADIUS + 26.0), start + self.entry() * (RADIUS + 3.0)),
                2.6,
                palette.text,
            );
        }
        for Arrow { from, index, route } in &self.arrows {
            let is_lit = marks.path.contains(&(*from, self.states[*from].arrows[*index].0));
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
            let (at, is_current) = (on_screen(node.at), marks.current == Some(index));
            let is_welcome = state.effect.as_ref().map(|effect| effect.1);
            let tone = is_welcome.map(|is_welcome| if is_welcome { palette.accept } else { palette.reject });
            let newness = if marks.fresh.0.contains(&index) { marks.fresh.1 } else { 0.0 };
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
            if has_words && (self.is_ring || is_welcome == Some(false)) {
                let text = if self.is_ring { ring_number(&self.states, index).to_string() } else { "✘".to_owned() };
                canvas.text(at, Align::Centre, &text, TEXT * scale, if is_current { fill.ink() } else { palette.text });
            }
            for (text, middle, is_effect) in node.lines.iter().filter(|_| has_words) {
                let ink = tone.filter(|_| *is_effect).unwrap_or(palette.text);
                canvas.text(on_screen(*middle), Align::Centre, text, TEXT * scale, ink);
            }
        }
    }
}

impl Node {
    /// Its caption lies `towards` from it, in lines no wider than `width`.
    fn new(at: Point, towards: Point, name: &str, effect: Option<&str>, width: f32) -> Self {
        let texts = [(Some(name), false), (effect, true)].into_iter();
        let lines: Vec<_> = texts
            .flat_map(|(text, is_effect)| {
                wrap(text.unwrap_or_default(), width).into_iter().map(move |line| (line, is_effect))
            })
            .collect();
        let widest = lines.iter().map(|(line, _)| text_width(line, TEXT)).fold(0.0, f32::max);
        let half = Point::new(widest, lines.len() as f32 * LINE) * 0.5;
        let middle = at + towards * (RADIUS + 8.0) + Point::new(towards.x * half.x, towards.y * half.y);
        let place =
            |(row, (line, is_effect))| (line, middle + Point::new(0.0, (row as f32 + 0.5) * LINE - half.y), is_effect);
        Self { at, lines: lines.into_iter().enumerate().map(place).collect() }
    }

    fn frames(&self) -> impl Iterator<Item = Rect> {
        let lines =
            self.lines.iter().map(|(line, middle, _)| Rect::around(*middle, Point::new(text_width(line, TEXT), LINE)));
        lines.chain([Rect::around(self.at, Point::new(2.0, 2.0) * RADIUS)])
    }
}

fn wrap(text: &str, width: f32) -> Vec<String> {
    const MOST_LINES: usize = 3;
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        let is_full = lines.len() == MOST_LINES;
        match lines.last_mut() {
            Some(line) if is_full || text_width(&format!("{line} {word}"), TEXT) <= width => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines.iter().map(|line| shorten(line, (width / TEXT * 2.2) as usize)).collect()
}

/// The states in order, if there are at least three and each leads to just the next, round and round.
fn ring_order(states: &[ChartState]) -> Option<Vec<usize>> {
    let next = |&state: &usize| if let [(next, _)] = states[state].arrows[..] { Some(next) } else { None };
    let mut order: Vec<usize> =
        std::iter::successors((states.len() > 2).then_some(0), next).take(states.len() + 1).collect();
    (order.pop() == Some(0) && order.len() == states.len() && !order[1..].contains(&0)).then_some(order)
}

fn ring_number(states: &[ChartState], state: usize) -> usize {
    std::iter::successors(Some(0), |&at| Some(states[at].arrows[0].0)).take_while(|&at| at != state).count()
}

/// Clockwise from the left, on an ellipse as wide as the room allows. The states' numbers stand for their names.
fn round_a_ring(states: &[ChartState], order: &[usize], room: Point) -> Vec<Node> {
    let least = (PITCH_X[0] * 1.05 / 2.0) / (TAU / 2.0 / states.len() as f32).sin();
    let down = (room.y / 2.0 - RADIUS - 8.0).clamp(least * 0.72, least);
    let across = least * (least / down).powi(2).min(1.45);
    let node = |(index, state): (usize, &ChartState)| {
        let turn = order.iter().position(|&other| other == index).unwrap_or(0) as f32 / order.len() as f32;
        let way = -Point::at_angle(turn * TAU);
        // The start's arrow comes from the left, so its caption is kept above that.
        let towards = if index == 0 {
            Point::new(-0.8, -0.75)
        } else if way.x.abs() < 0.3 {
            Point::new(0.0, way.y.signum())
        } else {
            Point::new(way.x.signum(), 0.0)
        };
        let effect = state.effect.as_ref().map(|effect| effect.0.as_str());
        Node::new(Point::new(way.x * across, way.y * down), towards, "", effect, PITCH_X[0])
    };
    states.iter().enumerate().map(node).collect()
}

/// A column for each number of events from the start, with each state near those that lead to it.
fn in_columns(states: &[ChartState], room: Point) -> Vec<Node> {
    let mut is_placed = vec![false; states.len()];
    let mut columns: Vec<Vec<usize>> = Vec::new();
    let mut next: Vec<usize> = (0..states.len().min(1)).collect();
    while !next.is_empty() {
        next.iter().for_each(|&state| is_placed[state] = true);
        let mut reached = indexmap::IndexMap::<usize, (f32, f32)>::new();
        for (row, &from) in next.iter().enumerate() {
            for (to, _) in states[from].arrows.iter().filter(|(to, _)| !is_placed[*to]) {
                let (sum, count) = reached.entry(*to).or_default();
                (*sum, *count) = (*sum + row as f32, *count + 1.0);
            }
        }
        reached.sort_by(|_, one, _, other| (one.0 / one.1).total_cmp(&(other.0 / other.1)));
        let unreached = || is_placed.iter().position(|&is_placed| !is_placed);
        let following =
            if reached.is_empty() { unreached().into_iter().collect() } else { reached.into_keys().collect() };
        columns.push(std::mem::replace(&mut next, following));
    }
    let tallest = columns.iter().map(Vec::len).max().unwrap_or(1) as f32;
    let label = |(_, tokens): &(usize, Vec<Token>)| tokens.iter().map(Token::width).sum::<f32>();
    let widest = states.iter().flat_map(|state| &state.arrows).map(label).fold(0.0, f32::max);
    let across =
        ((room.x - 20.0) / columns.len() as f32).clamp(PITCH_X[0], PITCH_X[1]).max(widest + 2.0 * RADIUS + 40.0);
    let [least, most] = PITCH_Y.map(|pitch| if tallest > 2.0 { pitch + LINE } else { pitch });
    let down = ((room.y - 2.0 * (RADIUS + 2.5 * LINE)) / (tallest - 1.0).max(1.0)).clamp(least, most);
    let mut nodes: Vec<(usize, Node)> = Vec::new();
    for (x, column) in columns.iter().enumerate() {
        for (row, &index) in column.iter().enumerate() {
            let at = Point::new(x as f32 * across, (row as f32 - (column.len() - 1) as f32 / 2.0) * down);
            let (towards, state) = (Point::new(0.0, if at.y < 0.0 { -1.0 } else { 1.0 }), &states[index]);
            let effect = state.effect.as_ref().map(|effect| effect.0.as_str());
            nodes.push((index, Node::new(at, towards, &state.name, effect, across - 6.0)));
        }
    }
    nodes.sort_by_key(|&(index, _)| index);
    nodes.into_iter().map(|(_, node)| node).collect()
}
