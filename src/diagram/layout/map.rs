//! The map layout: each state at its cell, on sheets packed side by side.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{CELL, Job, Memory, Placed, phases, titles};
use crate::automaton::StateId;
use crate::diagram::label::text_width;
use crate::diagram::{Anchor, Anchors, Ground, Landmark, Node, Point, Rect, Sheet};

/// A cell that holds one state for each heading.
const WIDE_CELL: f32 = 224.0;
/// How far from the centre of such a cell its states are.
const LANE: f32 = 66.0;

/// A block of cells, both corners included.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Block {
    left: u32,
    top: u32,
    right: u32,
    bottom: u32,
}

impl Block {
    fn of(x: u32, y: u32) -> Self {
        Self { left: x, top: y, right: x, bottom: y }
    }

    fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    fn size(self) -> Point {
        Point::new((self.right - self.left) as f32 + 1.0, (self.bottom - self.top) as f32 + 1.0)
    }

    fn area(self) -> f32 {
        self.size().x * self.size().y
    }
}

/// A sheet before it has a place.
struct Page {
    title: String,
    block: Block,
    states: Vec<(StateId, Anchor)>,
    has_ground: bool,
    /// It holds only a few states that did not fit on their phase's first sheet.
    is_overflow: bool,
}

pub(super) fn place(job: &Job, anchors: &Anchors) -> Placed {
    let turns = anchors.states.iter().flatten().any(|anchor| anchor.heading.is_some());
    let cell = if turns { WIDE_CELL } else { CELL };
    let pages = pages(job, anchors);
    // Titles grow with the picture, so that they can be read when all of it is in sight.
    let extent = pages.iter().map(|page| page.block.area()).sum::<f32>().sqrt() * cell;
    let widest = pages.iter().map(|page| page.block.size().x).fold(0.0, f32::max) * cell;
    let header = (((extent / 14.0).min(widest / 4.0) / 44.0).max(1.0).log2() * 2.0).round();
    let header = (header / 2.0).exp2() * 44.0;
    let margin = (0.5 * header).min(widest / 14.0).max(22.0);
    let corner = Point::new(margin, 1.2 * header);
    let size = |page: &Page| {
        let size = page.block.size() * cell + corner + Point::new(margin, margin);
        // A sheet of a few cells is as wide as its title needs.
        let title = text_width(&page.title, header * Sheet::TITLE_SIZE) + 2.0 * margin;
        Point::new(size.x.max(title.min(widest)), size.y)
    };
    let sizes: Vec<Point> = pages.iter().map(size).collect();
    let gap = margin * 0.8;
    let shelf_width = shelf_width(&sizes, gap, job);
    let mut nodes = vec![None; job.dfa.len()];
    let mut grounds: FxHashMap<Block, Arc<[Rect]>> = FxHashMap::default();
    let mut sheets = Vec::with_capacity(pages.len());
    for (page, frame) in pages.into_iter().zip(shelve(&sizes, gap, shelf_width)) {
        let block = page.block;
        for &(state, anchor) in &page.states {
            let within = Point::new((anchor.x - block.left) as f32 + 0.5, (anchor.y - block.top) as f32 + 0.5);
            // Each heading keeps to its right, as on a roundabout, so that moves ahead pass no other state.
            let lane = anchor.heading.map_or(Point::ZERO, |heading| -heading.vector().left() * LANE);
            let node = Node::new(frame.min + corner + within * cell + lane);
            nodes[state.index()] = Some(Node { heading: anchor.heading, sheet: Some(sheets.len() as u32), ..node });
        }
        let ground = match page.has_ground {
            true => grounds.entry(block).or_insert_with(|| ground(&anchors.ground, block, corner, cell)).clone(),
            false => Arc::default(),
        };
        let standing = anchors.landmarks.get(page.states[0].1.phase as usize).filter(|_| page.has_ground);
        let is_inside = |landmark: &&Landmark| block.union(Block::of(landmark.x, landmark.y)) == block;
        let placed = |&landmark: &Landmark| {
            let within = Point::new((landmark.x - block.left) as f32, (landmark.y - block.top) as f32);
            (Rect::new(corner + within * cell, Point::new(cell, cell)), landmark)
        };
        let landmarks = standing.into_iter().flatten().filter(is_inside).map(placed).collect();
        sheets.push(Sheet {
            briefs: Vec::new(),
            next: None,
            title: page.title,
            frame,
            origin: frame.min + corner - Point::new(block.left as f32, block.top as f32) * cell,
            from: frame,
            header,
            ground,
            landmarks,
            first: page.states[0].0,
        });
    }
    titles::find_ticks(job, &nodes, &mut sheets);
    titles::shorten(job, &nodes, &mut sheets);
    let memory = Memory { shelf_width, ..Memory::default() };
    let reach = if turns { 1.6 * cell } else { 3.2 * cell };
    Placed { nodes, sheets, cell: Some(cell), pitch: cell, reach, slack: 1.0, memory }
}

fn pages(job: &Job, anchors: &Anchors) -> Vec<Page> {
    let mut titled = FxHashSet::default();
    let mut on_map = vec![false; job.dfa.len()];
    let mut pages = Vec::new();
    let dealt = phases::deal(job.dfa, job.tree, anchors);
    let is_alone = dealt.len() == 1;
    for states in dealt {
        let (first, anchor) = states[0];
        let phase = anchors.phases.get(anchor.phase as usize).map_or("", String::as_str);
        let after = || match job.glyphs.access_word(job.tree, first) {
            Some(word) => format!("after {word}"),
            None => format!("from state {}, at ({},{})", first.0, anchor.x, anchor.y),
        };
        let opens_phase = titled.insert(phase);
        let title = match (opens_phase, phase) {
            (_, "") if is_alone => "on the map".to_owned(),
            (_, "") if first == StateId::START => "at the start".to_owned(),
            (_, "") => after(),
            (true, _) => phase.to_owned(),
            (false, _) => format!("{phase} · {}", after()),
        };
        states.iter().for_each(|(state, _)| on_map[state.index()] = true);
        let block =
            states.iter().fold(Block::of(anchor.x, anchor.y), |block, (_, at)| block.union(Block::of(at.x, at.y)));
        pages.push(Page { title, block, is_overflow: !opens_phase && states.len() <= 2, states, has_ground: true });
    }
    widen_to_the_map(&mut pages, &anchors.ground);
    let rest: Vec<StateId> = job.states().filter(|state| !on_map[state.index()]).collect();
    if let Some(last) = rest.len().checked_sub(1) {
        let columns = last as u32 / (last as u32).isqrt().max(1) + 1;
        let anchor = |index: u32| Anchor { x: index % columns * 2, y: index / columns * 2, heading: None, phase: 0 };
        let block = Block::of(0, 0).union(Block::of(columns * 2 - 2, anchor(last as u32).y));
        let title = if last == 0 && job.dead == Some(rest[0]) { "dead" } else { "over" }.to_owned();
        pages.push(Page {
            title,
            block,
            states: rest.into_iter().zip((0..).map(anchor)).collect(),
            has_ground: false,
            is_overflow: false,
        });
    }
    pages
}

/// Sheets that show the whole map never grow, so their states stay put. That is worth some empty
/// space, but not a picture that is mostly empty.
fn widen_to_the_map(pages: &mut [Page], ground: &Ground) {
    let rows = (0..).zip(ground.open.chunks(ground.width.max(1) as usize));
    let ends = rows.flat_map(|(y, row)| {
        let ends = [row.iter().position(|&open| open), row.iter().rposition(|&open| open)];
        ends.into_iter().flatten().map(move |x| Block::of(x as u32, y))
    });
    let Some(whole) = ends.chain(pages.iter().map(|page| page.block)).reduce(Block::union) else { return };
    let mut pages: Vec<&mut Page> = pages.iter_mut().filter(|page| !page.is_overflow).collect();
    let used: f32 = pages.iter().map(|page| page.block.area()).sum();
    if whole.area() * pages.len() as f32 <= (3.0 * used).max(250.0) {
        pages.iter_mut().for_each(|page| page.block = whole);
    }
}

/// The open cells of `block`: one tile each, or on a large map one strip for each run.
fn ground(ground: &Ground, block: Block, corner: Point, cell: f32) -> Arc<[Rect]> {
    let tiled = block.area() <= 400.0;
    let rows = ground.open.chunks(ground.width.max(1) as usize).skip(block.top as usize);
    let mut rects = Vec::new();
    for (y, row) in rows.take(block.size().y as usize).enumerate() {
        let row = row.get(block.left as usize..row.len().min(block.right as usize + 1)).unwrap_or_default();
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

/// Lays sheets left to right, in rows no wider than `width`.
fn shelve(sizes: &[Point], gap: f32, width: f32) -> impl Iterator<Item = Rect> {
    let (mut at, mut bottom) = (Point::ZERO, 0.0_f32);
    sizes.iter().map(move |&size| {
        if at.x > 0.0 && at.x + size.x > width {
            at = Point::new(0.0, bottom + gap);
        }
        let frame = Rect::new(at, size);
        (at.x, bottom) = (frame.max.x + gap, bottom.max(frame.max.y));
        frame
    })
}

/// The width of row at which the sheets can be shown largest. The previous one stays while it is nearly as good.
fn shelf_width(sizes: &[Point], gap: f32, job: &Job) -> f32 {
    let aspect = job.options.aspect;
    let room_needed = |width: f32| {
        let size = shelve(sizes, gap, width).reduce(Rect::union).unwrap_or_default().size();
        size.x.max(size.y * aspect)
    };
    let ideal = (sizes.iter().map(|size| (size.x + gap) * (size.y + gap)).sum::<f32>() * aspect).sqrt();
    let widths = (-8..=12).map(|step| ideal * 1.07_f32.powi(step)).map(|width| (width, room_needed(width)));
    let (best, least) = widths.min_by(|one, other| one.1.total_cmp(&other.1)).unwrap_or_default();
    let previous = job.previous.map(|previous| previous.memory.shelf_width);
    previous.filter(|&width| room_needed(width) <= 1.15 * least).unwrap_or(best)
}
