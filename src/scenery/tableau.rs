//! A world at one instant of its walks. The files beside this one each add a part of the picture.

use std::borrow::Cow;
use std::f32::consts::{PI, TAU};

use super::{Lens, Scenery, Stamp, Walk, Walks, angle_of};
use crate::world::{Cell, Direction, Tile};

pub struct Tableau<'a> {
    pub scenery: Scenery<'a>,
    pub(super) lens: &'a Lens,
    pub(super) walks: &'a Walks,
    /// The walk whose state the tiles and things show.
    pub(super) lead: Cow<'a, Walk>,
}

impl<'a> Tableau<'a> {
    pub fn new(scenery: Scenery<'a>, lens: &'a Lens, walks: &'a Walks) -> Self {
        let lead = walks.all.first().map_or_else(|| Cow::Owned(Walk::resting(scenery.world.start())), Cow::Borrowed);
        Self { scenery, lens, walks, lead }
    }

    /// The tile of a cell that [can change](Scenery::can_change), as far as it has.
    pub fn mechanism(&self, cell: Cell) -> Vec<Stamp> {
        let (scenery, walk) = (&self.scenery, &self.lead);
        let [before, after] = [&walk.before, &walk.after]
            .map(|state| scenery.is_active(state, cell, self.walks.keeps_secret.then(|| state.cell())));
        // A gate that the agent walks into has opened by the time that it gets there.
        let is_entered = after && cell == walk.after.cell() && matches!(scenery.world.tile(cell), Tile::Gate(_));
        let share = if is_entered { (walk.progress * 3.0).min(1.0) } else { walk.change() };
        dissolve(scenery.tile_at(cell, before), scenery.tile_at(cell, after), share)
    }

    /// All that lies on the cells, in no order.
    pub fn overlay(&self) -> Vec<Stamp> {
        let things = self.things().into_iter().map(|(_, stamps)| stamps);
        things.chain(self.agents()).chain([self.trails(), self.fog()]).flatten().collect()
    }
}

/// `share` of the way from one look to another: the old one swells and fades as the new one comes.
pub fn dissolve(old: Vec<Stamp>, new: Vec<Stamp>, share: f32) -> Vec<Stamp> {
    if share >= 1.0 || old == new {
        return new;
    } else if share <= 0.0 {
        return old;
    }
    let going = old.into_iter().map(|stamp| stamp.faded(1.0 - share).scaled(1.0 + 0.25 * share));
    new.into_iter().map(|stamp| stamp.faded(share).scaled(0.8 + 0.2 * share)).chain(going).collect()
}

/// The angle `share` of the way through a turn, the short way round.
pub(super) fn turning(from: Direction, to: Direction, share: f32) -> f32 {
    angle_of(from) + ((angle_of(to) - angle_of(from) + PI).rem_euclid(TAU) - PI) * share
}
