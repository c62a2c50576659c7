//! The map layout: each state at its cell, on sheets packed side by side.

use super::block::Block;
use super::pages::{Index, Page, pages};
use super::sheets::{Border, Sheets, cell_side};
use super::{Job, Memory, Placed, titles};
use crate::diagram::label::text_width;
use crate::diagram::{Anchors, Ground, Point, Rect, Sheet};

pub(super) fn place(job: &Job, anchors: &Anchors) -> Placed {
    let (cell, mut pages) = (cell_side(anchors), pages(job, anchors));
    widen_to_the_map(&mut pages, &anchors.ground);
    // Titles grow with the picture, so that they can be read when all of it is in sight.
    let extent = pages.iter().map(|page| page.block.area()).sum::<f32>().sqrt() * cell;
    let widest = pages.iter().map(|page| page.block.size().x).fold(0.0, f32::max) * cell;
    let header = (((extent / 14.0).min(widest / 4.0) / 44.0).max(1.0).log2() * 2.0).round();
    let header = (header / 2.0).exp2() * 44.0;
    let margin = (0.5 * header).min(widest / 14.0).max(22.0);
    let border = Border { header, margin };
    let size = |page: &Page| {
        let size = border.around(page.block.size() * cell);
        // A sheet of a few cells is as wide as its title needs.
        let title = text_width(&page.title, header * Sheet::TITLE_SIZE) + 2.0 * margin;
        Point::new(size.x.max(title.min(widest)), size.y)
    };
    let sizes: Vec<Point> = pages.iter().map(size).collect();
    let gap = margin * 0.8;
    let shelf_width = shelf_width(&sizes, gap, job);
    let (index, mut sheets) = (Index::of(job, &pages), Sheets::new(job, anchors, border));
    let are_numbered = (0..pages.len() as u32).any(|page| index.next(page).is_some());
    for ((page, frame), number) in pages.iter().zip(shelve(&sizes, gap, shelf_width)).zip(0..) {
        let sheet = sheets.add(page, frame, cell);
        (sheet.next, sheet.briefs) =
            (index.next(number), titles::briefs(&page.title, titles::before(job, &index, &pages, page)));
        if are_numbered {
            titles::number(sheet, number);
        }
    }
    Placed { memory: Memory { shelf_width, ..Memory::default() }, ..sheets.finish(index) }
}

/// Sheets that show the whole map never grow, so their states stay put. That is worth some empty
/// space, but not a picture that is mostly empty.
fn widen_to_the_map(pages: &mut [Page], ground: &Ground) {
    let blocks = pages.iter().filter(|page| page.has_ground).map(|page| page.block);
    let Some(whole) = blocks.chain(Block::of_ground(ground)).reduce(Block::union) else { return };
    let mut pages: Vec<&mut Page> = pages.iter_mut().filter(|page| page.has_ground && !page.is_overflow).collect();
    let used: f32 = pages.iter().map(|page| page.block.area()).sum();
    if whole.area() * pages.len() as f32 <= (3.0 * used).max(250.0) {
        pages.iter_mut().for_each(|page| page.block = whole);
    }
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
