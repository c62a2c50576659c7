//! The cells on screen: entities with sprites, or one flat picture where they are too small or too many for that.

use bevy::prelude::*;

use super::pieces::{Bitmap, Pieces, numbered};
use super::root::{Colours, GridSystems, GridWorld, Moved, Reframed, Shown, ShownItem};
use crate::diagram::{self, Point};
use crate::scenery::{Layer, Scenery, Stamp};
use crate::world::{Cell, Direction, Tile};

/// Below this many logical pixels a cell, or above this many cells, the map is a flat picture.
const SMALLEST_SPRITE: f32 = 6.5;
const MOST_CELLS: usize = 1 << 16;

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

fn is_flat(shown: &ShownItem) -> bool {
    let [first, last] = shown.lens.corners(shown.world);
    shown.lens.side < SMALLEST_SPRITE
        || (last.x + 1).saturating_sub(first.x) * (last.y + 1).saturating_sub(first.y) > MOST_CELLS
}

fn lay_tiles(mut commands: Commands, worlds: Query<Shown, Reframed>, mut tiles: Pieces<GridTile>) {
    for shown in &worlds {
        let scenery = shown.scenery();
        let cells: Vec<Cell> = if is_flat(&shown) { Vec::new() } else { shown.lens.visible(shown.world, 1).collect() };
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
        let (scenery, walk) = (shown.scenery(), shown.lead());
        let pieces = cells.iter().flat_map(|&cell| {
            let [before, after] = [&walk.before, &walk.after]
                .map(|state| scenery.is_active(state, cell, shown.walks.keeps_secret.then(|| state.cell())));
            // A door that the agent walks into has opened by the time that it gets there.
            let share = if after && cell == walk.after.cell() && matches!(shown.world.tile(cell), Tile::Gate(_)) {
                (walk.progress * 3.0).min(1.0)
            } else {
                walk.change()
            };
            let stamps = dissolve(scenery.tile_at(cell, before), scenery.tile_at(cell, after), share);
            numbered(stamps, move |number| Mechanism(cell, number))
        });
        mechanisms.arrange(shown.entity, pieces);
    }
}

/// `share` of the way from one look to another: the old one swells and fades as the new one comes.
pub(super) fn dissolve(old: Vec<Stamp>, new: Vec<Stamp>, share: f32) -> Vec<Stamp> {
    if share >= 1.0 || old == new {
        return new;
    } else if share <= 0.0 {
        return old;
    }
    let going = old.into_iter().map(|stamp| stamp.faded(1.0 - share).scaled(1.0 + 0.25 * share));
    new.into_iter().map(|stamp| stamp.faded(share).scaled(0.8 + 0.2 * share)).chain(going).collect()
}

/// The flat picture is of the whole map, so panning and zooming do not draw it again.
fn lay_flat_map(
    worlds: Query<Shown, Reframed>,
    renewed: Query<(), Or<(Changed<GridWorld>, Changed<Colours>)>>,
    laid: Query<&ChildOf, With<FlatMap>>,
    mut maps: Pieces<FlatMap, Bitmap>,
) {
    for shown in &worlds {
        let is_laid = laid.iter().any(|parent| parent.parent() == shown.entity);
        if renewed.contains(shown.entity) || is_laid != is_flat(&shown) {
            maps.arrange(shown.entity, is_flat(&shown).then(|| (FlatMap, flat_map(&shown.scenery()))));
        }
    }
}

/// One pixel a cell, and with thin walls one for each cell's right and lower side too.
fn flat_map(scenery: &Scenery<'_>) -> Bitmap {
    let (world, palette) = (scenery.world, scenery.palette);
    let scale = if world.scene().thin_walls { 2 } else { 1 };
    let columns = world.width() * scale;
    let mut pixels = vec![palette.wall; columns * world.height() * scale];
    let mut colours = rustc_hash::FxHashMap::default();
    for cell in world.cells() {
        let own = (cell.y * columns + cell.x) * scale;
        pixels[own] = *colours.entry(world.letter(cell)).or_insert_with(|| scenery.flat_colour(cell));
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
