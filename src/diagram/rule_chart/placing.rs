//! Where a rule's states and their captions go.

use std::f32::consts::TAU;

use super::{ChartState, RADIUS, TEXT, Token};
use crate::diagram::label::{shorten, text_width};
use crate::diagram::{Point, Rect};

const LINE: f32 = 21.0;
/// The least and the most distance between states, across and down.
const PITCH_X: [f32; 2] = [128.0, 230.0];
const PITCH_Y: [f32; 2] = [96.0, 150.0];

pub(super) struct Node {
    pub at: Point,
    /// Each line of its caption, with its middle and whether it tells of the effect.
    pub lines: Vec<(String, Point, bool)>,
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

    pub fn frames(&self) -> impl Iterator<Item = Rect> {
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

/// The states in order, if there are at least three and the same events lead from each to just the next, round and round.
pub(super) fn ring_order(states: &[ChartState]) -> Option<Vec<usize>> {
    let next = |&state: &usize| match &states[state].arrows[..] {
        [(next, tokens)] if *tokens == states[0].arrows[0].1 => Some(*next),
        _ => None,
    };
    let mut order: Vec<usize> =
        std::iter::successors((states.len() > 2).then_some(0), next).take(states.len() + 1).collect();
    (order.pop() == Some(0) && order.len() == states.len() && !order[1..].contains(&0)).then_some(order)
}

pub(super) fn ring_number(states: &[ChartState], state: usize) -> usize {
    std::iter::successors(Some(0), |&at| Some(states[at].arrows[0].0)).take_while(|&at| at != state).count()
}

/// Clockwise from the left, on an ellipse as wide as the room allows. The states' numbers stand for their names.
pub(super) fn round_a_ring(states: &[ChartState], order: &[usize], room: Point) -> Vec<Node> {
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
pub(super) fn in_columns(states: &[ChartState], room: Point) -> Vec<Node> {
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
