//! What the agent cannot see.

use bevy::prelude::*;

use super::pieces::{Pieces, numbered};
use super::root::{GridSystems, Moved, Shown};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, spread_fog.in_set(GridSystems::Arrange));
}

/// One of the rectangles that cover the cells out of sight.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fog(usize);

fn spread_fog(worlds: Query<Shown, Moved>, mut fog: Pieces<Fog>) {
    for shown in &worlds {
        fog.arrange(shown.entity, numbered(shown.tableau().fog(), Fog));
    }
}
