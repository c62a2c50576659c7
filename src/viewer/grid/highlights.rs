//! What is said of cells: that they are suspected, cleared, confirmed or pointed at.

use bevy::prelude::*;

use super::pieces::{Pieces, numbered};
use super::root::{GridSystems, Reframed, Shown, ShownItem};
use crate::diagram::{Colour, Point};
use crate::scenery::{Layer, Scenery, Sprite, Stamp, lettered, middle};
use crate::timeline::Standing;
use crate::world::{Cell, Tile};

/// However small the cells, a glow is this many logical pixels wide.
const SMALLEST_GLOW: f32 = 24.0;
/// A mark's letter cannot be read on a smaller cell.
const SMALLEST_LETTERED: f32 = 18.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (light_cells, lay_decals).in_set(GridSystems::Arrange));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    /// What the agent holds of the cell, as it hunts a rule.
    Standing(Standing),
    Pointed,
}

/// For a [`GridWorld`](super::GridWorld).
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Highlights(pub Vec<(Cell, Highlight)>);

/// Any other pictures to lay on a [`GridWorld`](super::GridWorld), such as an editor's brush.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Decals(pub Vec<Stamp>);

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Light(usize);

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Decal(usize);

fn light_cells(worlds: Query<(Shown, &Highlights), Or<(Reframed, Changed<Highlights>)>>, mut lights: Pieces<Light>) {
    for (shown, Highlights(cells)) in &worlds {
        let scenery = shown.scenery();
        let seen = cells.iter().filter(|(cell, _)| shown.lens.shows(middle(*cell)));
        let stamps = seen.flat_map(|&(cell, highlight)| match highlight {
            Highlight::Standing(standing) => judged(&shown, &scenery, cell, standing),
            Highlight::Pointed => framed(cell, Layer::Highlight, shown.palette.fresh, 0.22).into(),
        });
        lights.arrange(shown.entity, numbered(stamps, Light));
    }
}

fn lay_decals(worlds: Query<(Entity, &Decals), Changed<Decals>>, mut decals: Pieces<Decal>) {
    for (root, Decals(stamps)) in &worlds {
        decals.arrange(root, numbered(stamps.iter().cloned(), Decal));
    }
}

fn framed(cell: Cell, layer: Layer, colour: Colour, filling: f32) -> [Stamp; 2] {
    [(Sprite::Floor, filling), (Sprite::Outline, 1.0)]
        .map(|(sprite, opacity)| Stamp::new(sprite, layer, middle(cell)).tinted(colour.faded(opacity)))
}

/// A glow, and a sign on the cell's corner so that colour is not all that tells.
fn judged(shown: &ShownItem, scenery: &Scenery<'_>, cell: Cell, standing: Standing) -> Vec<Stamp> {
    let (palette, lens, at) = (shown.palette, shown.lens, middle(cell));
    let (sign, colour, glow, filling) = match standing {
        Standing::Suspected => ('?', palette.suffix, 1.0, 0.14),
        Standing::Confirmed => ('!', palette.fresh, 0.6, 0.0),
        Standing::Cleared => ('–', palette.muted, 0.0, 0.0),
    };
    let mut stamps: Vec<_> =
        framed(cell, Layer::Glow, colour.faded(if glow > 0.0 { 1.0 } else { 0.55 }), filling).into();
    stamps.push(
        Stamp::new(Sprite::Glow, Layer::Glow, at)
            .tinted(colour.faded(glow))
            .sized(lens.cells(SMALLEST_GLOW).max(64.0 / 44.0)),
    );
    // The rule speaks of a mark by its letter, which a small cell has no room for.
    if standing == Standing::Confirmed && lens.side < SMALLEST_LETTERED && *shown.world.tile(cell) == Tile::Mark {
        let enlarged = |stamp: Stamp| stamp.in_layer(Layer::Badge).sized(lens.cells(1.4 * SMALLEST_LETTERED));
        stamps.extend(scenery.tile_at(cell, false).into_iter().map(enlarged));
    } else {
        stamps.extend(badge(shown, at - Point::new(0.44, 0.44), (lens.side * 0.34).clamp(12.0, 24.0), sign, colour));
    }
    stamps
}

/// A sign on a disc that is `width` logical pixels wide.
pub(super) fn badge(shown: &ShownItem, at: Point, width: f32, sign: char, colour: Colour) -> Vec<Stamp> {
    let disc = |width, colour| Stamp::new(Sprite::Disc, Layer::Badge, at).tinted(colour).sized(shown.lens.cells(width));
    let mut stamps = lettered(disc(width, colour).raised(1), sign);
    stamps[1].size = stamps[0].size * 0.88;
    stamps.push(disc(width + 3.0, shown.palette.background));
    stamps
}
