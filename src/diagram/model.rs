//! A laid-out automaton.

use std::sync::Arc;

use super::label::Glyphs;
use super::layout::{self, Job, Memory};
use super::{Anchors, Edge, Heading, Origin, Point, Rect, Route, Shape, edges, lineage, routing};
use crate::automaton::{Dfa, StateId, Symbol};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Each state at its cell, on one sheet for each phase. Without anchors it is `Graph`.
    Map,
    Graph,
    /// One state and those near it.
    Focus(StateId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    pub layout: Layout,
    pub self_loops: bool,
    /// Whether to show the dead state. The start is shown even if it is dead.
    pub dead_state: bool,
    /// The width over the height of the space to fill.
    pub aspect: f32,
}

impl Options {
    /// The layout that explains `dfa` best, showing everything unless that would clutter it.
    pub fn suited_to(dfa: &Dfa, anchors: Option<&Anchors>) -> Self {
        let on_map = anchors.is_some_and(|anchors| layout::map_explains(dfa, anchors));
        let layout = if on_map { Layout::Map } else { Layout::Graph };
        Self { layout, self_loops: !on_map, dead_state: !on_map && dfa.len() <= 6, aspect: 1.5 }
    }
}

/// A state that is shown. Places are in diagram units: neighbouring cells are 100 apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Node {
    pub at: Point,
    /// Where it, or the state that it split from, was in the previous diagram.
    pub from: Point,
    /// The state of this diagram that it has just split from.
    pub parent: Option<StateId>,
    pub heading: Option<Heading>,
    /// An index into [`Diagram::sheets`].
    pub sheet: Option<u32>,
    /// How far the user has dragged it from where the layout put it.
    pub dragged: Point,
}

impl Node {
    pub(super) fn new(at: Point) -> Self {
        Self { at, from: at, parent: None, heading: None, sheet: None, dragged: Point::ZERO }
    }
}

/// One copy of the map, for the states of one phase.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub title: String,
    pub frame: Rect,
    /// Its frame in the previous diagram.
    pub from: Rect,
    /// The height of the band that holds the title.
    pub header: f32,
    /// The map's open ground, measured from the frame's top left corner.
    pub ground: Arc<[Rect]>,
    /// The state with the first access word.
    pub first: StateId,
}

impl Sheet {
    /// Where the title starts and how large it is, as shares of the header's height.
    pub(super) const TITLE_AT: Point = Point::new(0.5, 0.62);
    pub(super) const TITLE_SIZE: f32 = 0.42;
}

#[derive(Clone, Debug)]
pub struct Diagram {
    pub(super) dfa: Dfa,
    pub(super) options: Options,
    pub(super) glyphs: Glyphs,
    /// The direction that stands for each symbol on an edge with no label.
    pub(super) moves: Vec<Option<Heading>>,
    pub(super) dead: Option<StateId>,
    pub(super) nodes: Vec<Option<Node>>,
    pub(super) sheets: Vec<Sheet>,
    /// In the order of their sources.
    pub(super) edges: Vec<Edge>,
    pub(super) symbols: Vec<Symbol>,
    /// The direction from the start state to the tail of its arrow.
    pub(super) entry: Point,
    pub(super) memory: Memory,
    bounds: Rect,
}

impl Diagram {
    /// The radius of a state.
    pub const RADIUS: f32 = 24.0;

    /// Lays `dfa` out. States that were in `previous` keep their places where they can, and every
    /// node records where it was, for [`paint`](Self::paint) to animate.
    pub fn new(dfa: &Dfa, anchors: Option<&Anchors>, mut options: Options, previous: Option<&Self>) -> Self {
        options.aspect = if options.aspect.is_nan() { 1.0 } else { options.aspect.clamp(0.1, 10.0) };
        options.layout = match options.layout {
            Layout::Map if anchors.is_none() => Layout::Graph,
            Layout::Focus(state) if state.index() >= dfa.len() => Layout::Focus(StateId::START),
            layout => layout,
        };
        let previous = previous.filter(|previous| previous.dfa.alphabet() == dfa.alphabet());
        let origins = previous.map(|previous| lineage(&previous.dfa, dfa)).unwrap_or_default();
        let moves = anchors.map(Anchors::distinct_moves).unwrap_or_default();
        let glyphs = Glyphs::new(dfa.alphabet(), anchors.map_or(&[], |anchors| &anchors.moves));
        let dead = dfa.dead_state();
        let is_wanted = |state| options.dead_state || state == StateId::START || options.layout == Layout::Focus(state);
        let job = Job {
            dfa,
            tree: &dfa.access_tree(),
            glyphs: &glyphs,
            moves: &moves,
            dead,
            hidden: dead.filter(|&dead| !is_wanted(dead)),
            options,
            previous: previous.filter(|previous| previous.options.layout == options.layout),
            origins: &origins,
        };
        let placed = layout::place(&job, anchors);
        let (mut edges, symbols) = edges::merge(&job, &placed.nodes);
        let entry = routing::route(&job, &placed, &mut edges, &symbols);
        let layout::Placed { nodes, sheets, memory, .. } = placed;
        let bounds = Rect::default();
        let mut diagram = Self {
            dfa: dfa.clone(),
            options,
            glyphs,
            moves,
            dead,
            nodes,
            sheets,
            edges,
            symbols,
            entry,
            memory,
            bounds,
        };
        if let Some(previous) = previous {
            diagram.inherit(previous, &origins);
        }
        diagram.bounds = diagram.measure();
        diagram
    }

    fn inherit(&mut self, previous: &Self, origins: &[Origin]) {
        let same_layout = previous.options.layout == self.options.layout;
        let mut heirs = vec![None; previous.dfa.len()];
        for (state, origin) in self.dfa.states().zip(origins) {
            if let Origin::Kept(old) = origin {
                heirs[old.index()] = Some(state);
            }
        }
        for (node, &origin) in self.nodes.iter_mut().zip(origins) {
            let Some(node) = node else { continue };
            let old = previous.node(origin.state());
            match (origin, old) {
                (Origin::Split(parent), _) => node.parent = heirs[parent.index()],
                (Origin::Kept(_), Some(old)) if same_layout => node.dragged = old.dragged,
                _ => {}
            }
            node.at = node.at + node.dragged;
            node.from = old.map_or(node.at, |old| old.at);
        }
        for sheet in &mut self.sheets {
            if let Origin::Kept(old) = origins[sheet.first.index()]
                && let Some(index) = previous.node(old).and_then(|node| node.sheet)
            {
                sheet.from = previous.sheets[index as usize].frame;
            }
        }
    }

    fn measure(&self) -> Rect {
        let around = |at: Point, radius: f32| Rect::between(at, at).expand(radius);
        let states = self.nodes().map(|(_, node)| around(node.at, Self::RADIUS));
        let entry = self.place(StateId::START).map(|at| around(at + self.entry * edges::ENTRY_REACH, 0.0));
        let curved = self.edges.iter().filter(|edge| !matches!(edge.shape, Shape::Step { .. }));
        let labels = curved.map(|edge| {
            let route = self.route(edge);
            match edge.shape {
                Shape::Far { .. } => around(route.tip, 30.0),
                _ => Rect::around(route.label_at, edge.label_size).union(around(route.at(0.5), 0.0)),
            }
        });
        let frames = self.sheets.iter().map(|sheet| sheet.frame);
        let drawn =
            states.chain(entry).chain(labels).chain(frames).reduce(Rect::union).unwrap_or_default().expand(20.0);
        match self.options.layout {
            // The state in focus stays in the middle as the focus moves.
            Layout::Focus(_) => drawn.union(Rect::between(-drawn.min, -drawn.max)),
            _ => drawn,
        }
    }

    pub fn dfa(&self) -> &Dfa {
        &self.dfa
    }

    /// The options that it was laid out with.
    pub fn options(&self) -> Options {
        self.options
    }

    /// Everything that is drawn, with a margin.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub fn sheets(&self) -> &[Sheet] {
        &self.sheets
    }

    /// `None` if the state is not shown.
    pub fn node(&self, state: StateId) -> Option<&Node> {
        self.nodes.get(state.index())?.as_ref()
    }

    pub fn nodes(&self) -> impl Iterator<Item = (StateId, &Node)> {
        self.dfa.states().zip(&self.nodes).filter_map(|(state, node)| Some((state, node.as_ref()?)))
    }

    pub fn place(&self, state: StateId) -> Option<Point> {
        self.node(state).map(|node| node.at)
    }

    /// The nearest state whose circle is within `slack` of `point`.
    pub fn state_at(&self, point: Point, slack: f32) -> Option<StateId> {
        let distances = self.nodes().map(|(state, node)| (state, node.at.distance(point)));
        let near = distances.filter(|&(_, distance)| distance <= Self::RADIUS + slack);
        near.min_by(|one, other| one.1.total_cmp(&other.1)).map(|(state, _)| state)
    }

    /// Moves a state. Its edges follow, and later diagrams of the same layout remember.
    pub fn drag(&mut self, state: StateId, by: Point) {
        if let Some(Some(node)) = self.nodes.get_mut(state.index()) {
            (node.at, node.from, node.dragged) = (node.at + by, node.from + by, node.dragged + by);
            self.bounds = self.bounds.union(Rect::between(node.at, node.at).expand(2.0 * Self::RADIUS));
        }
    }

    /// One edge for each pair of states, whatever the number of symbols between them.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    pub fn edges_from(&self, state: StateId) -> &[Edge] {
        let rest = &self.edges[self.edges.partition_point(|edge| edge.from < state)..];
        &rest[..rest.partition_point(|edge| edge.from == state)]
    }

    pub fn symbols(&self, edge: &Edge) -> &[Symbol] {
        edge.symbols_in(&self.symbols)
    }

    pub fn label(&self, edge: &Edge) -> String {
        self.glyphs.list(self.symbols(edge))
    }

    pub fn route(&self, edge: &Edge) -> Route {
        let from = self.place(edge.from).unwrap_or_default();
        edge.shape.route(from, self.place(edge.to).unwrap_or(from))
    }
}
