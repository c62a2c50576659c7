//! Turns a page into a sheet at some place and size.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::block::Block;
use super::pages::{Index, Page};
use super::{CELL, Job, Memory, Placed};
use crate::diagram::{Anchors, Ground, Landmark, LandmarkTile, Node, Point, Rect, Sheet};

/// A cell that holds one state for each heading.
const WIDE_CELL: f32 = 224.0;
/// How far from the centre of such a cell its states are.
const LANE: f32 = 66.0;

/// The side of a cell that has room for its states.
pub(super) fn cell_side(anchors: &Anchors) -> f32 {
    if anchors.states.iter().flatten().any(|anchor| anchor.heading.is_some()) { WIDE_CELL } else { CELL }
}

/// What is round the map on each sheet.
#[derive(Clone, Copy)]
pub(super) struct Border {
    pub header: f32,
    pub margin: f32,
}

impl Border {
    /// From a sheet's top left corner to its map's.
    fn corner(self) -> Point {
        Point::new(self.margin, 1.2 * self.header)
    }

    /// The size of a sheet whose map has this one.
    pub fn around(self, map: Point) -> Point {
        map + self.corner() + Point::new(self.margin, self.margin)
    }
}

pub(super) struct Sheets<'a> {
    anchors: &'a Anchors,
    border: Border,
    nodes: Vec<Option<Node>>,
    sheets: Vec<Sheet>,
    /// By their cells and the bits of a cell's side.
    grounds: FxHashMap<(Block, u32), Arc<[Rect]>>,
}

impl<'a> Sheets<'a> {
    pub fn new(job: &Job, anchors: &'a Anchors, border: Border) -> Self {
        Self { anchors, border, nodes: vec![None; job.dfa.len()], sheets: Vec::new(), grounds: FxHashMap::default() }
    }

    /// Places `page` and its states. Each of its cells has this `side`.
    pub fn add(&mut self, page: &Page, frame: Rect, side: f32) -> &mut Sheet {
        let (block, corner, number) = (page.block, self.border.corner(), self.sheets.len());
        let tile = |x, y| Some(Rect::new(corner + block.offset(x, y)? * side, Point::new(side, side)));
        for &(state, anchor) in &page.states {
            // Each heading keeps to its right, as on a roundabout, so that moves ahead pass no other state.
            let lane =
                anchor.heading.filter(|_| side == WIDE_CELL).map_or(Point::ZERO, |way| -way.vector().left() * LANE);
            let node = tile(anchor.x, anchor.y).map(|tile| Node::new(frame.min + tile.centre() + lane));
            self.nodes[state.index()] =
                node.map(|node| Node { heading: anchor.heading, sheet: Some(number as u32), ..node });
        }
        let ground = match page.has_ground {
            true => (self.grounds.entry((block, side.to_bits())))
                .or_insert_with(|| ground(&self.anchors.ground, block, corner, side))
                .clone(),
            false => Arc::default(),
        };
        let (first, anchor) = page.states[0];
        let standing = self.anchors.landmarks.get(anchor.phase as usize).filter(|_| page.has_ground);
        let taken: FxHashSet<_> = standing.iter().flat_map(|_| &page.states).map(|(_, at)| (at.x, at.y)).collect();
        let placed = |&landmark: &Landmark| {
            let Landmark { x, y, .. } = landmark;
            Some(LandmarkTile { landmark, tile: tile(x, y)?, is_vacant: !taken.contains(&(x, y)) })
        };
        self.sheets.push(Sheet {
            title: page.title.clone(),
            briefs: Vec::new(),
            next: None,
            frame,
            from: frame,
            header: self.border.header,
            ground,
            landmarks: standing.into_iter().flatten().filter_map(placed).collect(),
            first,
        });
        &mut self.sheets[number]
    }

    pub fn finish(self, index: Index) -> Placed {
        let (cell, Self { nodes, sheets, .. }) = (cell_side(self.anchors), self);
        let reach = if cell == WIDE_CELL { 1.6 * cell } else { 3.2 * cell };
        let memory = Memory::default();
        Placed { nodes, sheets, index, excerpt: None, cell: Some(cell), pitch: cell, reach, slack: 1.0, memory }
    }
}

/// The open cells of `block`: one tile each, or on a large map one strip for each run.
fn ground(ground: &Ground, block: Block, corner: Point, cell: f32) -> Arc<[Rect]> {
    let tiled = block.area() <= 400.0;
    let rows = ground.open.chunks(ground.width.max(1) as usize).skip(block.top as usize);
    let mut rects = Vec::new();
    for (y, row) in rows.take(block.size().y as usize).enumerate() {
        let row = row
            .get(block.left as usize..row.len().min(block.left as usize + block.size().x as usize))
            .unwrap_or_default();
        let mut x = 0;
        for run in row.chunk_by(|one, next| one == next && !tiled) {
            if run[0] {
                let rect =
                    Rect::new(corner + Point::new(x as f32, y as f32) * cell, Point::new(run.len() as f32, 1.0) * cell);
                rects.push(rect.expand(if tiled { -2.0 } else { 0.0 }));
            }
            x += run.len();
        }
    }
    rects.into()
}
