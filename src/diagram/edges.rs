//! Merged edges, and the curves that they follow.

use std::ops::Range;

use super::layout::{Job, Placed};
use super::{Diagram, Layout, Point};
use crate::automaton::{StateId, Symbol};

/// The length of an arrowhead.
pub(super) const HEAD: f32 = 11.0;
/// How far from the centre of the start state its arrow begins.
pub(super) const ENTRY_REACH: f32 = 56.0;
/// How far from the centre of a state its edges stop.
pub(super) const RIM: f32 = Diagram::RADIUS + 3.0;
/// Half the height of the tag that names a far state.
pub(super) const TAG: f32 = 10.0;

/// Every transition from one state to another.
#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    pub from: StateId,
    pub to: StateId,
    pub shape: Shape,
    /// Zero when the edge's direction says its symbol.
    pub(super) label_size: Point,
    /// From the route's own place for a label to this one's centre, which a large label needs.
    pub(super) label_shift: Point,
    symbols: Range<u32>,
}

impl Edge {
    /// Its route between states whose centres are `from` and `to`.
    pub(super) fn route(&self, from: Point, to: Point) -> Route {
        let route = self.shape.route(from, to);
        Route { label_at: route.label_at + self.label_shift, ..route }
    }

    pub(super) fn symbols_in<'a>(&self, all: &'a [Symbol]) -> &'a [Symbol] {
        &all[self.symbols.start as usize..self.symbols.end as usize]
    }
}

/// A shape is relative to the states that it joins, so it follows them as they move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// A straight move across the map. Its direction says its symbol, so it has no label.
    Step {
        two_way: bool,
    },
    /// `bend` is how far its middle lies to the left, as a share of its length. `label` is the
    /// share of the way along at which its label sits.
    Arc {
        bend: f32,
        label: f32,
    },
    Loop {
        towards: Point,
    },
    /// To the state on the sheet's [`next`](super::Sheet::next) whose cell is at this offset. It is drawn to that
    /// cell of its own sheet, and its direction says its symbol. With no offset it is drawn only while lit.
    Tick {
        offset: Point,
    },
    /// Too long to follow by eye: a short arrow to a tag, at this offset, that names the target.
    Far {
        tag: Point,
    },
}

/// A cubic Bézier curve, and an arrowhead from its end to `tip`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Route {
    pub curve: [Point; 4],
    pub tip: Point,
    pub label_at: Point,
}

impl Route {
    pub fn at(&self, share: f32) -> Point {
        let [a, b, c, d] = self.curve;
        let (ab, bc, cd) = (a.lerp(b, share), b.lerp(c, share), c.lerp(d, share));
        ab.lerp(bc, share).lerp(bc.lerp(cd, share), share)
    }

    /// The corners of its arrowhead, at `growth` times the usual size.
    pub(crate) fn head(&self, growth: f32) -> [Point; 3] {
        let back = (self.curve[3] - self.tip).unit() * ((HEAD + 0.5) * growth);
        let (base, across) = (self.tip + back, back.left() * 0.46);
        [self.tip, base + across, base - across]
    }

    pub(super) fn straight(start: Point, tip: Point) -> Self {
        Self::through(start, start.lerp(tip, 0.5), tip, 0.5)
    }

    fn through(start: Point, control: Point, tip: Point, label: f32) -> Self {
        let end = tip + (control - tip).unit() * HEAD;
        let curve = [start, start.lerp(control, 2.0 / 3.0), end.lerp(control, 2.0 / 3.0), end];
        let route = Self { curve, tip, label_at: start };
        Self { label_at: route.at(label), ..route }
    }
}

impl Shape {
    /// The route between states whose centres are `from` and `to`.
    pub fn route(self, from: Point, to: Point) -> Route {
        let rim = |centre: Point, towards: Point| centre + (towards - centre).unit() * RIM;
        match self {
            Self::Step { .. } => Route::straight(rim(from, to), rim(to, from)),
            Self::Tick { offset } => Self::Step { two_way: false }.route(from, from + offset),
            Self::Arc { bend, label } => {
                let control = from.lerp(to, 0.5) + (to - from).left() * (2.0 * bend);
                Route::through(rim(from, control), control, rim(to, control), label)
            }
            Self::Loop { towards } => {
                let point = |out: f32, across: f32| from + towards * out + towards.left() * across;
                let (start, tip) = (rim(from, point(2.0, 1.0)), rim(from, point(2.0, -1.0)));
                let back = point(72.0, -32.0);
                let curve = [start, point(72.0, 32.0), back, tip + (back - tip).unit() * HEAD];
                Route { curve, tip, label_at: point(63.0, 0.0) }
            }
            Self::Far { tag } => {
                // Tags are wider than they are tall.
                let along = tag.unit();
                let tip = from + tag - along * (TAG + 1.0 + 7.0 * along.x.abs());
                Route { label_at: from + tag, ..Route::straight(rim(from, from + tag), tip) }
            }
        }
    }
}

/// The edges that leave the states that are shown, still to be routed, and the symbols that they index.
pub(super) fn merge(job: &Job, placed: &Placed) -> (Vec<Edge>, Vec<Symbol>) {
    let (mut edges, mut symbols, mut row) = (Vec::new(), Vec::new(), Vec::new());
    let is_off_focus =
        |state| job.machine.is_some() && matches!(job.options.layout, Layout::Focus(focus) if focus != state);
    // A small picture of a sheet only shows where steps arrive.
    let is_source = |state: StateId| {
        placed.nodes[state.index()].is_some_and(|node| placed.excerpt.is_none() || node.sheet == Some(0))
    };
    for from in job.dfa.states().filter(|&state| is_source(state) && !is_off_focus(state)) {
        let is_shown = |&(to, _): &(StateId, Symbol)| job.shows(to) && (to != from || job.options.self_loops);
        row.clear();
        row.extend(job.dfa.row(from).iter().copied().zip(job.dfa.alphabet().symbols()).filter(is_shown));
        row.sort_unstable();
        for parallel in row.chunk_by(|one, other| one.0 == other.0) {
            let first = symbols.len() as u32;
            symbols.extend(parallel.iter().map(|&(_, symbol)| symbol));
            let (to, shape) = (parallel[0].0, Shape::Step { two_way: false });
            edges.push(Edge {
                from,
                to,
                shape,
                label_size: Point::ZERO,
                label_shift: Point::ZERO,
                symbols: first..symbols.len() as u32,
            });
        }
    }
    (edges, symbols)
}
