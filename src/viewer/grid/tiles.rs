//! The cells on screen: entities with sprites, or one flat picture where they are too small or too many for that.

use bevy::prelude::*;

use super::pieces::{Bitmap, Pieces, numbered};
use super::root::{Colours, EitherChanged, GridSystems, GridWorld, Moved, Reframed, Shown};
use crate::diagram::{self, Point};
use crate::scenery::{Layer, Scenery};
use crate::world::{Cell, Direction, Tile};

pub(super) fn plugin(app: &mut App) {
    let systems = (lay_tiles, change_tiles).chain();
    app.add_systems(PostUpdate, (systems, lay_flat_map).in_set(GridSystems::Arrange));
}

/// One of the sprites of a cell that never change.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GridTile {
    pub cell: Cell,
    number: usize,
}

/// One of the sprites of a key, door, switch or gate.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Mechanism(Cell, usize);

/// The cells on screen that have mechanisms.
#[derive(Component)]
struct Mechanisms(Vec<Cell>);

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct FlatMap;

fn lay_tiles(mut commands: Commands, worlds: Query<Shown, Reframed>, mut tiles: Pieces<GridTile>) {
    for shown in &worlds {
        let scenery = shown.tableau().scenery;
        let cells: Vec<Cell> =
            if shown.lens.is_flat(shown.world) { Vec::new() } else { shown.lens.visible(shown.world, 1).collect() };
        let pieces = cells.iter().flat_map(|&cell| {
            let still = if scenery.can_change(cell) { Vec::new() } else { scenery.tile_at(cell, false) };
            numbered(scenery.backdrop(cell).into_iter().chain(still), move |number| GridTile { cell, number })
        });
        tiles.arrange(shown.entity, pieces);
        let mechanisms = cells.into_iter().filter(|&cell| scenery.can_change(cell)).collect();
        commands.entity(shown.entity).insert(Mechanisms(mechanisms));
    }
}

fn change_tiles(worlds: Query<(Shown, &Mechanisms), Moved>, mut mechanisms: Pieces<Mechanism>) {
    for (shown, Mechanisms(cells)) in &worlds {
        let tableau = shown.tableau();
        let pieces =
            cells.iter().flat_map(|&cell| numbered(tableau.mechanism(cell), move |number| Mechanism(cell, number)));
        mechanisms.arrange(shown.entity, pieces);
    }
}

/// The flat picture is of the whole map, so panning and zooming do not draw it again.
fn lay_flat_map(
    worlds: Query<Shown, Reframed>,
    renewed: Query<(), EitherChanged<GridWorld, Colours>>,
    laid: Query<&ChildOf, With<FlatMap>>,
    mut maps: Pieces<FlatMap, Bitmap>,
) {
    for shown in &worlds {
        let is_laid = laid.iter().any(|parent| parent.parent() == shown.entity);
        if renewed.contains(shown.entity) || is_laid != shown.lens.is_flat(shown.world) {
            maps.arrange(
                shown.entity,
                shown.lens.is_flat(shown.world).then(|| (FlatMap, flat_map(&shown.tableau().scenery))),
            );
        }
    }
}

/// One pixel a cell, and with thin walls one for each cell's right and lower side too.
fn flat_map(scenery: &Scenery<'_>) -> Bitmap {
    let (world, palette) = (scenery.world, scenery.palette);
    let scale = if world.scene().thin_walls { 2 } else { 1 };
    let columns = world.width() * scale;
    let mut pixels = vec![palette.wall; columns * world.height() * scale];
    let (start, mut colours) = (world.start(), rustc_hash::FxHashMap::default());
    for cell in world.cells() {
        let own = (cell.y * columns + cell.x) * scale;
        let things: Vec<char> = world.things_at(&start, cell).iter().map(|thing| thing.letter).collect();
        pixels[own] = *colours.entry((world.letter(cell), things)).or_insert_with(|| scenery.flat_colour(cell));
        for (side, offset) in [(Direction::Right, 1), (Direction::Down, columns)] {
            if scale == 2 && *world.tile(cell) != Tile::Wall && !world.has_thin_wall(cell, side) {
                pixels[own + offset] = palette.floor;
            }
        }
    }
    let corner = Point::new(-0.5, -0.5) * (1.0 / scale as f32);
    let area = diagram::Rect::new(corner, Point::new(world.width() as f32, world.height() as f32));
    Bitmap { columns, pixels, area, layer: Layer::Floor }
}
