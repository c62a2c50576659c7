//! Crates and things, on their way, in the agent's hands or at rest.

use bevy::prelude::*;

use super::pieces::{Pieces, numbered};
use super::root::{GridSystems, Moved, Shown};
use crate::scenery::Identity;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, move_things.in_set(GridSystems::Arrange));
}

/// One of the sprites of a thing or a crate. A thing keeps its entities while it is on screen.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Thing {
    pub identity: Identity,
    number: usize,
}

fn move_things(worlds: Query<Shown, Moved>, mut things: Pieces<Thing>) {
    for shown in &worlds {
        let figures = shown.tableau().things().into_iter();
        things.arrange(
            shown.entity,
            figures.flat_map(|(identity, stamps)| numbered(stamps, move |number| Thing { identity, number })),
        );
    }
}
