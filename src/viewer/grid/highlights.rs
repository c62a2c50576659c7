//! What is said of cells: that they are suspected, cleared, confirmed or pointed at.

use bevy::prelude::*;

use super::pieces::{Pieces, numbered};
use super::root::{GridSystems, ReframedOr, Shown};
use crate::scenery::{Highlight, Lens, Stamp};
use crate::world::Cell;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (light_cells, lay_decals).in_set(GridSystems::Arrange));
}

/// For a [`GridWorld`](super::GridWorld).
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Highlights(pub Vec<(Cell, Highlight)>);

/// Any other pictures to lay on a [`GridWorld`](super::GridWorld), such as an editor's brush, or to show alone.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[require(Transform, Visibility, Lens)]
pub struct Decals(pub Vec<Stamp>);

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Light(usize);

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Decal(usize);

fn light_cells(worlds: Query<(Shown, &Highlights), ReframedOr<Highlights>>, mut lights: Pieces<Light>) {
    for (shown, Highlights(cells)) in &worlds {
        let tableau = shown.tableau();
        let stamps = cells.iter().flat_map(|&(cell, highlight)| tableau.highlight(cell, highlight));
        lights.arrange(shown.entity, numbered(stamps, Light));
    }
}

fn lay_decals(worlds: Query<(Entity, &Decals), Changed<Decals>>, mut decals: Pieces<Decal>) {
    for (root, Decals(stamps)) in &worlds {
        decals.arrange(root, numbered(stamps.iter().cloned(), Decal));
    }
}
