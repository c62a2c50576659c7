//! One sheet of a map that has too many to read, beside small pictures of those that one step leads to.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::block::Block;
use super::pages::{Index, Page, pages};
use super::sheets::{Border, Sheets, cell_side};
use super::{Job, Placed, titles};
use crate::automaton::StateId;
use crate::diagram::{Anchor, Anchors, Diagram, Excerpt, Point, Rect};

/// A map of up to this many cells is shown whole, so that it stays put from one sheet to the next.
const MOST_CELLS_WHOLE: f32 = 400.0;
/// The most columns and rows of a small picture.
const SMALL_CELLS: [u32; 2] = [7, 4];
/// Its cells just hold a state.
const LEAST_SMALL_SIDE: f32 = 2.0 * Diagram::RADIUS + 6.0;
/// The overview counts as one.
const FEWEST_SMALL: usize = 3;
const MOST_SMALL: usize = 6;
/// On one small picture.
const MOST_ARRIVALS: usize = 6;

/// `None` if no state is on the map. The first sheet stands in for that of a `focus` which has none.
pub(super) fn place(job: &Job, anchors: &Anchors, focus: StateId) -> Option<Placed> {
    let mut pages = pages(job, anchors);
    pages.retain(|page| page.has_ground);
    let index = Index::of(job, &pages);
    let own = index.page_of(focus).unwrap_or(0);
    let whole = pages.iter().map(|page| page.block).chain(Block::of_ground(&anchors.ground)).reduce(Block::union)?;
    if whole.area() <= MOST_CELLS_WHOLE {
        pages.get_mut(own as usize)?.block = whole;
    }
    let (page, side) = (pages.get(own as usize)?, cell_side(anchors));
    let map = page.block.size() * side;
    // Titles grow with the picture, so that they have about the same size on screen.
    let header = (0.042 * map.x.max(map.y * job.options.aspect)).max(44.0);
    let border = Border { header, margin: 0.3 * header };
    let small_cells = whole.part_around(whole.left, whole.top, SMALL_CELLS).size();
    let small_side = (5.5 * header / small_cells.x).min(2.6 * header / small_cells.y).max(LEAST_SMALL_SIDE);
    let small_size =
        border.around(Point::new((small_cells.x * small_side).max(5.5 * header), small_cells.y * small_side));
    let frame = Rect::new(Point::ZERO, border.around(map));
    let slots = slots(frame, small_size, border.margin, job.options.aspect);

    let mut sheets = Sheets::new(job, anchors, border);
    let sheet = sheets.add(page, frame, side);
    sheet.briefs.extend(titles::without_cells(&page.title));
    sheet.briefs.extend(titles::briefs(&page.title, titles::before(job, &index, &pages, page)).into_iter().skip(1));
    sheet.next = index.next(own).map(|_| 1);
    let arrivals = arrivals(job, &index, own, page, focus);
    for ((&other, states), &slot) in arrivals.iter().zip(&slots[1..]) {
        let (Anchor { x, y, .. }, is_next) = (states[0].1, index.next(own) == Some(other));
        let mut titles = titles::changes(&pages[other as usize].title, &page.title);
        titles.iter_mut().filter(|_| is_next).for_each(|title| title.insert_str(0, "› "));
        let (title, block) = (titles.remove(0), whole.part_around(x, y, SMALL_CELLS));
        let small = Page { title, block, states: states.clone(), has_ground: true, is_overflow: false };
        sheets.add(&small, slot, small_side).briefs = titles;
    }
    let excerpt = Excerpt {
        sheets: pages.len(),
        own,
        neighbours: arrivals.into_keys().collect(),
        overview: slots[0],
        room: slots.into_iter().fold(frame, Rect::union),
    };
    Some(Placed { excerpt: Some(excerpt), ..sheets.finish(index) })
}

/// The other pages that one step leads to, each with one such state a cell. The page that every step leads on to comes
/// first, and then those that are reached from nearest to `focus`.
fn arrivals(
    job: &Job,
    index: &Index,
    own: u32,
    page: &Page,
    focus: StateId,
) -> IndexMap<u32, Vec<(StateId, Anchor)>, FxBuildHasher> {
    let middle = index.home(focus).map_or(page.states[0].1, |(_, anchor)| anchor);
    let mut sources = page.states.clone();
    sources.sort_by_key(|(_, at)| at.x.abs_diff(middle.x) + at.y.abs_diff(middle.y));
    let mut arrivals = IndexMap::<u32, Vec<(StateId, Anchor)>, _>::default();
    for &state in sources.iter().flat_map(|&(state, _)| job.dfa.row(state)) {
        let Some((other, anchor)) = index.home(state).filter(|&(other, _)| other != own) else { continue };
        let states = arrivals.entry(other).or_default();
        if states.len() < MOST_ARRIVALS && states.iter().all(|(_, at)| (at.x, at.y) != (anchor.x, anchor.y)) {
            states.push((state, anchor));
        }
    }
    arrivals.sort_by_cached_key(|&other, _| index.next(own) != Some(other));
    arrivals
}

/// Places of this `size` to the right of `frame` or under it, whichever lets the picture be larger.
fn slots(frame: Rect, size: Point, gap: f32, aspect: f32) -> Vec<Rect> {
    let (pitch, beyond) = (size + Point::new(gap, gap), frame.max + Point::new(gap, gap));
    let grid = |corner: Point, columns: usize, rows: usize| -> Vec<Rect> {
        let at = |slot: usize| Point::new((slot % columns) as f32 * pitch.x, (slot / columns) as f32 * pitch.y);
        (0..columns * rows).map(|slot| Rect::new(corner + at(slot), size)).collect()
    };
    let shapes = (FEWEST_SMALL..=MOST_SMALL).rev().flat_map(|count| {
        (1..=count).filter(move |&rows| count.is_multiple_of(rows)).map(move |rows| (count / rows, rows))
    });
    let grids = shapes.flat_map(|(columns, rows)| {
        [Point::new(beyond.x, 0.0), Point::new(0.0, beyond.y)].map(|corner| grid(corner, columns, rows))
    });
    // One more small picture is worth a little of the size.
    let cost = |slots: &Vec<Rect>| {
        let size = slots.iter().copied().fold(frame, Rect::union).size();
        size.x.max(size.y * aspect) * (1.0 - 0.04 * slots.len() as f32)
    };
    grids.min_by(|one, other| cost(one).total_cmp(&cost(other))).unwrap_or_default()
}
