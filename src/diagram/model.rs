//! A laid-out automaton.

use std::sync::Arc;

use super::blocks::{self, Block};
use super::label::Glyphs;
use super::layout::{self, Job, Memory};
use super::{Anchors, Edge, Heading, LandmarkTile, Origin, Point, Rect, Route, Shape, edges, lineage, routing};
use crate::automaton::{Dfa, Machine, StateId, Symbol};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Each state at its cell, on one sheet for each phase. Without anchors it is `Graph`.
    Map,
    Graph,
    /// One state and those near it.
    Focus(StateId),
    /// The sheet of one state, and small pictures of those that it leads to. Without anchors it is `Focus`.
    Sheet(StateId),
}

impl Layout {
    /// Whether states stand on their cells.
    pub fn has_sheets(self) -> bool {
        matches!(self, Self::Map | Self::Sheet(_))
    }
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
    /// For when the sheet is too small for its title, each shorter than the last.
    pub briefs: Vec<String>,
    /// The sheet that nearly every action leads on to. Those are drawn as moves within this one.
    pub next: Option<u32>,
    pub frame: Rect,

    /// Its frame in the previous diagram.
    pub from: Rect,
    /// The height of the band that holds the title.
    pub header: f32,
    /// The map's open ground, measured from the frame's top left corner.
    pub ground: Arc<[Rect]>,
    pub landmarks: Vec<LandmarkTile>,
    /// The state with the first access word.
    pub first: StateId,
}

impl Sheet {
    /// Where the title starts and how large it is, as shares of the header's height.
    pub(super) const TITLE_AT: Point = Point::new(0.5, 0.62);
    pub(super) const TITLE_SIZE: f32 = 0.42;
}

/// What a picture of one sheet is taken from.
#[derive(Clone, Debug, PartialEq)]
pub struct Excerpt {
    /// Of the whole map.
    pub sheets: usize,
    /// Which of those is shown in full.
    pub own: u32,
    /// The others that one step leads to. There may not be room for all of them.
    pub neighbours: Vec<u32>,
    /// The frame that has a square for each sheet.
    pub(super) overview: Rect,
    /// It keeps this much, so that the picture stays put however many neighbours there are.
    pub(super) room: Rect,
}

#[derive(Clone, Debug)]
pub struct Diagram {
    pub(super) dfa: Dfa,
    /// Present if `dfa` is its graph.
    pub(super) machine: Option<Arc<Machine>>,
    /// Where each state's output stands, measured from its centre. Only a Moore machine has any.
    pub(super) captions: Vec<Rect>,
    pub(super) options: Options,
    pub(super) glyphs: Glyphs,
    /// The direction that stands for each symbol on an edge with no label.
    pub(super) moves: Vec<Option<Heading>>,
    pub(super) dead: Option<StateId>,
    pub(super) nodes: Vec<Option<Node>>,
    pub(super) sheets: Vec<Sheet>,
    excerpt: Option<Excerpt>,
    /// How many states are shown.
    pub(super) shown: usize,
    /// In the order of their sources.
    pub(super) edges: Vec<Edge>,
    pub(super) symbols: Vec<Symbol>,
    /// The direction from the start state to the tail of its arrow.
    pub(super) entry: Point,
    pub(super) memory: Memory,
    /// How many times closer its states could stand, and still have room for their labels.
    pub(super) slack: f32,
    bounds: Rect,
}

impl Diagram {
    /// The radius of a state.
    pub const RADIUS: f32 = 24.0;

    /// Lays `dfa` out. States that were in `previous` keep their places where they can, and every
    /// node records where it was, for [`paint`](Self::paint) to animate.
    pub fn new(dfa: &Dfa, anchors: Option<&Anchors>, options: Options, previous: Option<&Self>) -> Self {
        Self::lay_out(dfa, None, anchors, options, previous)
    }

    /// The same for a machine, whose edges say `input / output` or whose states have captions. It has
    /// no map and no dead state, and [`dfa`](Self::dfa) is its graph.
    pub fn of_machine(machine: &Arc<Machine>, options: Options, previous: Option<&Self>) -> Self {
        Self::lay_out(machine.graph(), Some(machine), None, options, previous)
    }

    fn lay_out(
        dfa: &Dfa,
        machine: Option<&Arc<Machine>>,
        anchors: Option<&Anchors>,
        mut options: Options,
        previous: Option<&Self>,
    ) -> Self {
        options.aspect = if options.aspect.is_nan() { 1.0 } else { options.aspect.clamp(0.1, 10.0) };
        options.layout = match options.layout {
            Layout::Map if anchors.is_none() => Layout::Graph,
            Layout::Sheet(state) if anchors.is_none() && state.index() < dfa.len() => Layout::Focus(state),
            Layout::Focus(state) if state.index() >= dfa.len() => Layout::Focus(StateId::START),
            layout => layout,
        };
        let previous = previous.filter(|previous| previous.dfa.alphabet() == dfa.alphabet());
        let origins = previous.map(|previous| lineage(&previous.dfa, dfa)).unwrap_or_default();
        let moves = anchors.map(Anchors::distinct_moves).unwrap_or_default();
        let glyphs = Glyphs::new(dfa.alphabet(), anchors.map_or(&[], |anchors| &anchors.moves));
        let dead = dfa.dead_state().filter(|_| machine.is_none());
        let is_wanted = |state| options.dead_state || state == StateId::START || options.layout == Layout::Focus(state);
        let job = Job {
            dfa,
            machine: machine.map(Arc::as_ref),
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
        let (mut edges, symbols) = edges::merge(&job, &placed);
        let (entry, captions) = routing::route(&job, &placed, &mut edges, &symbols);
        let layout::Placed { nodes, sheets, excerpt, memory, slack, .. } = placed;
        let bounds = Rect::default();
        let mut diagram = Self {
            dfa: dfa.clone(),
            machine: machine.cloned(),
            captions,
            options,
            glyphs,
            moves,
            dead,
            shown: nodes.iter().flatten().count(),
            nodes,
            sheets,
            excerpt,
            edges,
            symbols,
            entry,
            memory,
            slack,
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
        // One sheet takes the place of another at once, since a walk can change sheet with every step.
        let glides = self.excerpt.is_none();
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
            node.from = old.filter(|_| glides).map_or(node.at, |old| old.at);
        }
        for sheet in self.sheets.iter_mut().filter(|_| glides) {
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
        let curved = self.edges.iter().filter(|edge| !matches!(edge.shape, Shape::Step { .. } | Shape::Tick { .. }));
        let labels = curved.map(|edge| {
            let route = self.route(edge);
            match edge.shape {
                Shape::Far { .. } if self.machine.is_none() => around(route.tip, 30.0),
                _ => Rect::around(route.label_at, edge.label_size).union(around(route.at(0.5), 0.0)),
            }
        });
        let captions = self.nodes().filter_map(|(state, node)| self.caption_frame(state, node.at));
        let frames = self.sheets.iter().map(|sheet| sheet.frame);
        let drawn = states
            .chain(entry)
            .chain(labels)
            .chain(captions)
            .chain(frames)
            .reduce(Rect::union)
            .unwrap_or_default()
            .expand(20.0);
        match self.options.layout {
            // The state in focus stays in the middle as the focus moves.
            Layout::Focus(_) => drawn.union(Rect::between(-drawn.min, -drawn.max)),
            _ => self.excerpt.as_ref().map_or(drawn, |excerpt| excerpt.room.expand(20.0)),
        }
    }

    pub fn dfa(&self) -> &Dfa {
        &self.dfa
    }

    /// A machine has none.
    pub fn dead_state(&self) -> Option<StateId> {
        self.dead
    }

    pub fn machine(&self) -> Option<&Arc<Machine>> {
        self.machine.as_ref()
    }

    /// A Moore machine's output in `state`.
    pub fn output(&self, state: StateId) -> Option<&str> {
        let machine = self.machine.as_ref()?;
        Some(&machine.output_names()[machine.state_output(state)?])
    }

    pub(super) fn caption_frame(&self, state: StateId, centre: Point) -> Option<Rect> {
        self.captions.get(state.index()).map(|frame| Rect::new(centre + frame.min, frame.size()))
    }

    /// The options that it was laid out with.
    pub fn options(&self) -> Options {
        self.options
    }

    /// Everything that is drawn, with a margin.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Whether some sheet has a [`next`](Sheet::next).
    pub fn has_ticks(&self) -> bool {
        self.sheets.iter().any(|sheet| sheet.next.is_some())
    }

    pub fn sheets(&self) -> &[Sheet] {
        &self.sheets
    }

    /// Present if it shows only one sheet in full, which is the first.
    pub fn excerpt(&self) -> Option<&Excerpt> {
        self.excerpt.as_ref()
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

    /// Its symbols. A Mealy machine's edge has a line of `inputs / output` for each of its outputs.
    pub fn label(&self, edge: &Edge) -> String {
        let Some(machine) = &self.machine else { return self.glyphs.list(self.symbols(edge)) };
        let groups = blocks::by_output(machine, &self.glyphs, edge.from, self.symbols(edge));
        let line = |(inputs, output): (String, Option<&str>)| {
            output.map_or(inputs.clone(), |output| format!("{inputs} / {output}"))
        };
        groups.into_iter().map(line).collect::<Vec<_>>().join("\n")
    }

    /// The same as it is drawn, if this is a machine.
    pub(super) fn block(&self, edge: &Edge) -> Option<Block> {
        Some(Block::of_edge(self.machine.as_ref()?, &self.glyphs, edge.from, self.symbols(edge)))
    }

    pub fn route(&self, edge: &Edge) -> Route {
        let from = self.place(edge.from).unwrap_or_default();
        edge.route(from, self.place(edge.to).unwrap_or(from))
    }
}
