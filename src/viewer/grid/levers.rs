//! What stands in for a world that has no map: a lever for each action, and a lamp.

use bevy::prelude::*;

use super::pieces::{Look, Pieces};
use super::root::GridSystems;
use crate::diagram::{self, Colour};
use crate::scenery::{Layer, Lens, Sprite, Stamp, dissolve};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, pull_levers.in_set(GridSystems::Arrange));
}

/// A bank of levers. Like a [`GridWorld`](super::GridWorld), it has its sprites as children.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[require(Transform, Visibility, Lens)]
pub struct Levers {
    pub levers: Vec<Lever>,
    pub lamp: Option<Lamp>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lever {
    pub place: diagram::Rect,
    pub tint: Colour,
    /// From 0 at rest to 1 when it is pulled.
    pub pull: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lamp {
    pub place: diagram::Rect,
    pub is_lit: bool,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Fitting(usize);

fn pull_levers(banks: Query<(Entity, &Levers), Changed<Levers>>, mut fittings: Pieces<Fitting>) {
    let stamp = |sprite, place: diagram::Rect| Stamp::new(sprite, Layer::Fixture, place.centre()).sized(place.size().x);
    for (root, bank) in &banks {
        let lamp = bank.lamp.map(|lamp| stamp(if lamp.is_lit { Sprite::LampOn } else { Sprite::LampOff }, lamp.place));
        let levers = bank.levers.iter().flat_map(|lever| {
            let [rest, pulled] =
                [Sprite::Lever, Sprite::LeverPulled].map(|sprite| vec![stamp(sprite, lever.place).tinted(lever.tint)]);
            dissolve(rest, pulled, lever.pull)
        });
        fittings.arrange(
            root,
            lamp.into_iter().chain(levers).enumerate().map(|(number, stamp)| (Fitting(number), Look(stamp))),
        );
    }
}
