//! How large a world is shown, and how much of it.

use super::middle;
use crate::diagram::{Point, Rect};
use crate::world::{Cell, World};

/// Below this many logical pixels a cell, or above this many cells, the map is a flat picture.
const SMALLEST_SPRITE: f32 = 6.5;
const MOST_CELLS: usize = 1 << 16;

/// How a world is looked at. That decides how finely it is drawn, and which of its cells are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// A cell's side on screen, in logical pixels.
    pub side: f32,
    /// Physical pixels to a logical one.
    pub scale_factor: f32,
    /// The first and the last cell on screen. `None` is the whole map.
    pub area: Option<[Cell; 2]>,
}

impl Default for Lens {
    fn default() -> Self {
        Self { side: 64.0, scale_factor: 1.0, area: None }
    }
}

impl Lens {
    /// A length in logical pixels, as a share of a cell.
    pub fn cells(&self, length: f32) -> f32 {
        length / self.side
    }

    /// The same, rounded to whole physical pixels, so that parallel lines are equally thick.
    pub fn crisp(&self, length: f32) -> f32 {
        self.cells((length * self.scale_factor).round().max(1.0) / self.scale_factor)
    }

    pub fn corners(&self, world: &World) -> [Cell; 2] {
        let last = Cell::new(world.width() - 1, world.height() - 1);
        let within = |cell: Cell| Cell::new(cell.x.min(last.x), cell.y.min(last.y));
        self.area.map_or([Cell::default(), last], |corners| corners.map(within))
    }

    /// Whether the cells are too small or too many for sprites.
    pub fn is_flat(&self, world: &World) -> bool {
        let [first, last] = self.corners(world);
        self.side < SMALLEST_SPRITE
            || (last.x + 1).saturating_sub(first.x) * (last.y + 1).saturating_sub(first.y) > MOST_CELLS
    }

    /// Every `stride`th row and column of the cells on screen.
    pub fn visible(&self, world: &World, stride: usize) -> impl Iterator<Item = Cell> + use<> {
        let [first, last] = self.corners(world);
        (first.y..=last.y)
            .step_by(stride)
            .flat_map(move |y| (first.x..=last.x).step_by(stride).map(move |x| Cell::new(x, y)))
    }

    /// Whether something at this place could show.
    pub fn shows(&self, at: Point) -> bool {
        self.area.is_none_or(|[first, last]| Rect::between(middle(first), middle(last)).expand(1.5).contains(at))
    }
}
