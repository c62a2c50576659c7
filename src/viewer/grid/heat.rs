//! How often each cell has been visited.

use bevy::prelude::*;

use super::pieces::{Bitmap, Pieces};
use super::root::{Colours, EitherChanged, GridSystems};
use crate::diagram::{self, Point};
use crate::scenery::{Layer, Lens, heat_opacity, middle};
use crate::timeline::Heat;
use crate::world::{Cell, World};

/// A patch of heat is at least this many logical pixels wide.
const SMALLEST_PATCH: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, shade.in_set(GridSystems::Arrange));
}

/// For a [`GridWorld`](super::GridWorld): the warmth of the cells on screen, in square patches.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct HeatMap {
    first: Cell,
    /// A patch's side, in cells.
    stride: usize,
    columns: usize,
    opacities: Vec<u8>,
}

impl HeatMap {
    pub fn new(heat: &Heat, world: &World, lens: &Lens) -> Self {
        let (stride, [first, last]) = (lens.cells(SMALLEST_PATCH).ceil().max(1.0) as usize, lens.corners(world));
        let opacity = |cell: Cell| {
            // One cell of a patch would not do: in a maze every other row and column is wall.
            let sampled = [(0, 0), (1, 1), (0, 1), (1, 0)].into_iter().take(stride * stride);
            let opacities = sampled.map(|(x, y)| heat_opacity(heat, Cell::new(cell.x + x, cell.y + y)));
            (255.0 * opacities.fold(0.0, f32::max)) as u8
        };
        let opacities = lens.visible(world, stride).map(opacity).collect();
        Self { first, stride, columns: last.x.saturating_sub(first.x) / stride + 1, opacities }
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Shading;

fn shade(
    worlds: Query<(Entity, &HeatMap, &Colours), EitherChanged<HeatMap, Colours>>,
    mut pieces: Pieces<Shading, Bitmap>,
) {
    for (root, &HeatMap { first, stride, columns, ref opacities }, palette) in &worlds {
        let bitmap = (!opacities.is_empty()).then(|| {
            let size = Point::new(columns as f32, (opacities.len() / columns) as f32) * stride as f32;
            let pixels = opacities.iter().map(|&opacity| palette.heat.faded(f32::from(opacity) / 255.0)).collect();
            Bitmap {
                columns,
                pixels,
                area: diagram::Rect::new(middle(first) - Point::new(0.5, 0.5), size),
                layer: Layer::Heat,
            }
        });
        pieces.arrange(root, bitmap.map(|bitmap| (Shading, bitmap)));
    }
}
