//! Where the states go.

mod block;
mod close_up;
mod focus;
mod graph;
mod map;
mod pages;
mod phases;
mod sheets;
mod titles;
mod untangle;

use super::label::{Glyphs, LABEL_SIZE, text_width};
use super::{Anchors, Diagram, Excerpt, Heading, Layout, Node, Options, Origin, Point, Sheet, blocks};
use crate::automaton::{AccessTree, Dfa, Machine, StateId, Symbol};

use pages::Index;
pub(super) use phases::{map_explains, sheet_count};

/// The distance between neighbouring cells of a map.
const CELL: f32 = 100.0;

/// A column and a row of the grid that a layout puts states on.
type Spot = (i32, i32);

pub(super) struct Job<'a> {
    pub dfa: &'a Dfa,
    /// Present if `dfa` is its graph.
    pub machine: Option<&'a Machine>,
    pub tree: &'a AccessTree,
    pub glyphs: &'a Glyphs,
    pub moves: &'a [Option<Heading>],
    pub dead: Option<StateId>,
    pub hidden: Option<StateId>,
    pub options: Options,
    /// The diagram before this one, if it had the same layout.
    pub previous: Option<&'a Diagram>,
    pub origins: &'a [Origin],
}

impl Job<'_> {
    pub fn shows(&self, state: StateId) -> bool {
        self.hidden != Some(state)
    }

    pub fn heading(&self, symbol: Symbol) -> Option<Heading> {
        self.moves.get(symbol.index()).copied().flatten()
    }

    /// The states to place, in the order of their access words, and then any that have none.
    fn states(&self) -> impl Iterator<Item = StateId> {
        let unreachable = self.dfa.states().skip(1).filter(|&state| self.tree.parent(state).is_none());
        self.tree.order().iter().copied().chain(unreachable).filter(|&state| self.shows(state))
    }

    /// A distance between states that leaves room for a label.
    fn labelled_pitch(&self) -> f32 {
        let crowding = self.dfa.alphabet().len().clamp(2, 5) as f32 * 10.0;
        let for_outputs = self.machine.map_or(0.0, |machine| blocks::pitch(machine, self.glyphs));
        for_outputs.max(115.0 + crowding + self.widest_name().min(200.0))
    }

    fn widest_name(&self) -> f32 {
        self.dfa.alphabet().names().map(|name| text_width(name, LABEL_SIZE)).fold(0.0, f32::max)
    }
}

/// What a layout needs of its last run to keep states in their places.
#[derive(Clone, Debug, Default)]
pub(super) struct Memory {
    /// The width that the sheets were packed to.
    shelf_width: f32,
    /// Each state's place in the graph layout.
    spots: Vec<Option<Spot>>,
    /// The number of states when the graph was last laid out afresh.
    fresh_at: usize,
}

pub(super) struct Placed {
    pub nodes: Vec<Option<Node>>,
    pub sheets: Vec<Sheet>,
    pub index: Index,
    pub excerpt: Option<Excerpt>,
    /// The length of one move, in a layout where directions are the world's.
    pub cell: Option<f32>,
    /// The distance between neighbouring states.
    pub pitch: f32,
    /// The longest edge that is drawn in full.
    pub reach: f32,
    /// How many times closer the states could stand.
    pub slack: f32,
    pub memory: Memory,
}

impl Placed {
    fn on_grid(spots: &[Option<Spot>], pitch: f32, reach: f32) -> Self {
        let node = |(x, y): Spot| Node::new(Point::new(x as f32, y as f32) * pitch);
        let nodes = spots.iter().map(|spot| spot.map(node)).collect();
        Self {
            nodes,
            sheets: Vec::new(),
            index: Index::default(),
            excerpt: None,
            cell: None,
            pitch,
            reach: reach * pitch,
            slack: 1.0,
            memory: Memory::default(),
        }
    }
}

pub(super) fn place(job: &Job, anchors: Option<&Anchors>) -> Placed {
    match (job.options.layout, anchors) {
        (Layout::Map, Some(anchors)) => map::place(job, anchors),
        (Layout::Sheet(state), Some(anchors)) => {
            close_up::place(job, anchors, state).unwrap_or_else(|| map::place(job, anchors))
        }
        (Layout::Focus(state), _) => focus::place(job, state),
        _ => graph::place(job),
    }
}
