//! Lists of pictures and words under a map.

use crate::diagram::{Point, Rect, text_width};
use crate::scenery::Entry;

/// The size of the words, as a share of a row's height.
pub(super) const TEXT: f32 = 0.58;

/// Each entry's frame, in cells from the top left of a strip of this `width`. Its picture is a square at the left end.
/// Each list begins a row, and rows are centred.
pub(super) fn flow(lists: &[Vec<Entry>], width: f32) -> Vec<(&Entry, Rect)> {
    // The rows grow with the map, so that they can be read when all of it is in sight.
    let height = (width / 32.0).max(0.4);
    let mut rows: Vec<Vec<(&Entry, Rect)>> = Vec::new();
    for (index, entry) in lists.iter().flat_map(|list| list.iter().enumerate()) {
        let size = Point::new((1.5 + text_width(&entry.text, TEXT)) * height, height);
        let after = rows.last().and_then(|row| row.last()).map(|(_, last)| last.max.x + 0.3 * height);
        let left = after.filter(|left| index > 0 && left + size.x <= width);
        rows.extend(left.is_none().then(Vec::new));
        let row = rows.len() - 1;
        rows[row].push((entry, Rect::new(Point::new(left.unwrap_or(0.0), row as f32 * 1.2 * height), size)));
    }
    let centred = rows.into_iter().flat_map(|row| {
        let shift = Point::new(row.last().map_or(0.0, |(_, last)| width - last.max.x).max(0.0) / 2.0, 0.0);
        row.into_iter().map(move |(entry, frame)| (entry, Rect::new(frame.min + shift, frame.size())))
    });
    centred.collect()
}
