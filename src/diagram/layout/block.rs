//! Rectangles of cells.

use crate::diagram::{Ground, Point};

/// Both corners are included.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Block {
    pub left: u32,
    pub top: u32,
    right: u32,
    bottom: u32,
}

impl Block {
    pub fn of(x: u32, y: u32) -> Self {
        Self { left: x, top: y, right: x, bottom: y }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn size(self) -> Point {
        Point::new((self.right - self.left) as f32 + 1.0, (self.bottom - self.top) as f32 + 1.0)
    }

    pub fn area(self) -> f32 {
        self.size().x * self.size().y
    }

    /// The least that holds all of the open ground.
    pub fn of_ground(ground: &Ground) -> Option<Self> {
        let rows = (0..).zip(ground.open.chunks(ground.width.max(1) as usize));
        let ends = rows.flat_map(|(y, row)| {
            let ends = [row.iter().position(|&open| open), row.iter().rposition(|&open| open)];
            ends.into_iter().flatten().map(move |x| Self::of(x as u32, y))
        });
        ends.reduce(Self::union)
    }

    /// How many cells right and down from the top left corner a cell is, if it is inside.
    pub fn offset(self, x: u32, y: u32) -> Option<Point> {
        (self.union(Self::of(x, y)) == self).then(|| Point::new((x - self.left) as f32, (y - self.top) as f32))
    }

    /// The part of at most this size that has the cell nearest to its middle.
    pub fn part_around(self, x: u32, y: u32, [width, height]: [u32; 2]) -> Self {
        let span = |at: u32, first: u32, last: u32, length: u32| {
            let end = (at.saturating_sub(length / 2).max(first) + length - 1).min(last);
            ((end + 1).saturating_sub(length).max(first), end)
        };
        let ((left, right), (top, bottom)) =
            (span(x, self.left, self.right, width), span(y, self.top, self.bottom, height));
        Self { left, top, right, bottom }
    }
}
