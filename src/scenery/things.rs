//! Crates and things, part-way through an action: moving, changing, coming, going, and being picked up.

use super::agent::pose;
use super::tableau::turning;
use super::track::Track;
use super::{Layer, Sprite, Stamp, Tableau, dissolve, middle};
use crate::diagram::Point;
use crate::world::{Cell, Mover, Place, ThingId, ThingState, Tile};

/// Where the agent holds a thing, and how large that is there, both beside the agent's own size.
const HAND: Point = Point::new(-0.29, -0.27);
const HELD_SIZE: f32 = 0.52;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Identity {
    Thing(ThingId),
    /// Crates are all alike. This one is on the cell, or on its way there.
    Crate(Cell),
}

impl Tableau<'_> {
    /// Those that are on screen.
    pub fn things(&self) -> Vec<(Identity, Vec<Stamp>)> {
        let (world, walk) = (self.scenery.world, &self.lead);
        let crates = world.crates(&walk.after).filter(|&cell| self.lens.shows(middle(cell)));
        let crates = crates.map(|cell| (Identity::Crate(cell), self.crate_bound_for(cell)));
        // A flat map has the fixed ones in its own colours.
        let is_flat = self.lens.is_flat(world);
        let is_wanted = |thing: &ThingState<'_>| match thing.place {
            _ if (thing.is_hidden && self.walks.hides_unseen) || (thing.is_fixed && is_flat) => false,
            Place::At(cell) => self.lens.shows(middle(cell)),
            Place::Carried => true,
            Place::Absent => false,
        };
        let both = world.things(walk.origin()).zip(world.things(&walk.after));
        let wanted = both.filter(|(old, new)| is_wanted(old) || is_wanted(new));
        crates.chain(wanted.map(|(old, new)| (Identity::Thing(new.id), self.thing(old, new)))).collect()
    }

    fn crate_bound_for(&self, cell: Cell) -> Vec<Stamp> {
        match self.lead.step().and_then(|step| Track::of_crate(step, cell).at(self.lead.eased())) {
            Some((at, scale)) => {
                self.scenery.crate_at(at, false).into_iter().map(|stamp| stamp.scaled(scale)).collect()
            }
            None => self.scenery.crate_at(middle(cell), *self.scenery.world.tile(cell) == Tile::Target),
        }
    }

    fn thing(&self, old: ThingState<'_>, new: ThingState<'_>) -> Vec<Stamp> {
        let walk = &self.lead;
        let (eased, hand) = (walk.eased(), || pose(walk).0 + self.walks.lane(0) + HAND * self.agent_size());
        let spot = |place| match place {
            Place::At(cell) => Some((middle(cell), 1.0)),
            Place::Carried => Some((hand(), HELD_SIZE * self.agent_size())),
            Place::Absent => None,
        };
        let Some((end, last_size)) = spot(new.place).or(spot(old.place)) else { return Vec::new() };
        let (start, first_size) = spot(old.place).unwrap_or((end, last_size));
        let is_handled = old.place == Place::Carried || new.place == Place::Carried;
        let walked = walk
            .step()
            .filter(|_| !is_handled && !new.is_fixed)
            .and_then(|step| Track::of(step, Mover::Thing(new.id)).at(eased));
        let (at, scale) = walked.unwrap_or((start.lerp(end, eased), 1.0));

        let angle =
            new.heading.or(old.heading).map(|last| turning(old.heading.unwrap_or(last), last, (eased * 3.0).min(1.0)));
        let [old_look, new_look] = [old, new].map(|thing| match thing.place {
            Place::Absent => Vec::new(),
            _ if thing.is_hidden && self.walks.hides_unseen => Vec::new(),
            _ => self.scenery.thing(&thing, at, thing.heading.and(angle)),
        });
        let mut stamps = dissolve(old_look, new_look, walk.change());
        if is_handled {
            let held = [old, new].map(|thing| f32::from(u8::from(thing.place == Place::Carried)));
            let backing = self.scenery.palette.background.faded(held[0] + (held[1] - held[0]) * eased);
            stamps.push(Stamp::new(Sprite::Disc, Layer::Pocket, at).tinted(backing).sized(0.95));
            stamps = stamps.into_iter().map(|stamp| stamp.in_layer(Layer::Pocket)).collect();
        }
        stamps
            .into_iter()
            .map(|stamp| stamp.sized(first_size + (last_size - first_size) * eased).scaled(scale))
            .collect()
    }
}
