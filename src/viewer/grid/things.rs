//! Crates, on their way or at rest.

use bevy::prelude::*;

use super::pieces::{Pieces, numbered};
use super::root::{GridSystems, Moved, Shown};
use crate::scenery::{middle, way};
use crate::world::{Cell, Tile};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, move_things.in_set(GridSystems::Arrange));
}

/// One of the sprites of the crate that is on this cell, or on its way there.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Thing(pub Cell, usize);

fn move_things(worlds: Query<Shown, Moved>, mut things: Pieces<Thing>) {
    for shown in &worlds {
        let (scenery, walk) = (shown.scenery(), shown.lead());
        let push = walk.step().and_then(|step| step.motion.push.zip(step.motion.direction));
        let crates = shown.world.crates(&walk.after).filter(|&cell| shown.lens.shows(middle(cell))).flat_map(|cell| {
            let stamps = match push.filter(|((_, to), _)| *to == cell) {
                Some(((from, to), direction)) => {
                    let start = if walk.eased() < 0.5 { middle(from) } else { middle(to) - way(direction) };
                    scenery.crate_at(start + way(direction) * walk.eased(), false)
                }
                None => scenery.crate_at(middle(cell), *shown.world.tile(cell) == Tile::Target),
            };
            numbered(stamps, move |number| Thing(cell, number))
        });
        things.arrange(shown.entity, crates);
    }
}
