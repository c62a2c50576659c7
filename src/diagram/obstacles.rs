//! What is already drawn, as discs that later edges and labels keep clear of.

use rustc_hash::FxHashMap;

use super::Point;

/// The centres and the radius of discs that cover a label.
pub(super) fn discs(centre: Point, size: Point) -> impl Iterator<Item = (Point, f32)> {
    const WIDEST: f32 = 36.0;
    let rows = (size.y / WIDEST).ceil().max(1.0);
    let width = size.y / rows;
    let columns = (size.x / width.max(1.0)).round();
    let along = move |count: f32| (0..count as usize).map(move |index| (index as f32 - (count - 1.0) / 2.0) * width);
    along(rows).flat_map(move |y| along(columns).map(move |x| (centre + Point::new(x, y), width / 2.0)))
}

/// Discs to keep clear of, chained by the square of a grid that holds their centre.
#[derive(Default)]
pub(super) struct Obstacles {
    last_in: FxHashMap<(i32, i32), u32>,
    discs: Vec<Disc>,
}

struct Disc {
    centre: Point,
    radius: f32,
    cost: f32,
    earlier: Option<u32>,
}

impl Obstacles {
    /// No disc and no probe together reach further than half of this.
    const SQUARE: f32 = 84.0;

    fn square(at: Point) -> (i32, i32) {
        ((at.x / Self::SQUARE).floor() as i32, (at.y / Self::SQUARE).floor() as i32)
    }

    pub fn add(&mut self, centre: Point, radius: f32, cost: f32) {
        let earlier = self.last_in.insert(Self::square(centre), self.discs.len() as u32);
        self.discs.push(Disc { centre, radius, cost, earlier });
    }

    /// The total cost of what a disc at `at` touches.
    pub fn cost(&self, at: Point, radius: f32) -> f32 {
        let (x, y) = Self::square(at - Point::new(0.5, 0.5) * Self::SQUARE);
        let mut total = 0.0;
        for square in [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)] {
            let mut next = self.last_in.get(&square).copied();
            while let Some(disc) = next.map(|index| &self.discs[index as usize]) {
                let gap = disc.centre - at;
                if gap.dot(gap) < (disc.radius + radius).powi(2) {
                    total += disc.cost;
                }
                next = disc.earlier;
            }
        }
        total
    }
}
