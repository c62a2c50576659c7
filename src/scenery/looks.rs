//! Things, and whatever else has a picture of its author's choosing.

use super::{Art, Layer, Png, Scenery, Sprite, Stamp, lettered};
use crate::diagram::{Colour, Likeness, Palette, Point};
use crate::run::target::anchors::name_of;
use crate::world::{Look, Picture, ThingState, Tile};

/// The opacity of a thing that the agent never sees, and of a key that is taken or a door that is open.
const GHOSTLY: f32 = 0.35;

impl Scenery<'_> {
    fn colour_named(&self, name: &str) -> Colour {
        self.palette.series[Palette::hue(name, [])]
    }

    pub(super) fn colour_of(&self, look: &Look) -> Option<Colour> {
        look.colour.map(|name| self.colour_named(name))
    }

    /// `None` if the look has no picture to show. A white picture with no colour of the author's takes `tint`, or else
    /// its usual one. A picture that has colours of its own shows the author's as a ring.
    pub(super) fn picture(&self, look: &Look, tint: Option<Colour>, layer: Layer, at: Point) -> Option<Vec<Stamp>> {
        let (art, sprite) = match look.picture.as_ref()? {
            Picture::BuiltIn(name) => Sprite::named(name).map(|sprite| (Art::Sprite(sprite), Some(sprite)))?,
            Picture::File(file) => (Art::Png(Png(self.world.png(file)?.clone())), None),
        };
        let layer = if layer == Layer::Fixture && sprite.is_some_and(Sprite::is_flat) { Layer::Ground } else { layer };
        let (stamp, chosen) = (Stamp::new(art, layer, at), self.colour_of(look));
        Some(match (sprite.and_then(Sprite::usual_colour), chosen) {
            (Some(usual), _) => vec![stamp.tinted(chosen.or(tint).unwrap_or_else(|| self.colour_named(usual)))],
            (None, Some(colour)) => vec![Stamp::new(Sprite::Ring, layer, at).tinted(colour).sized(0.96), stamp],
            (None, None) => vec![stamp],
        })
    }

    /// A tile in its author's picture. A goal and a hazard keep a wash of their colour, so that they still read as such.
    pub(super) fn authors_tile(
        &self,
        tile: &Tile,
        look: &Look,
        tint: Option<Colour>,
        is_active: bool,
        at: Point,
    ) -> Option<Vec<Stamp>> {
        let wash = |colour: Colour| Some(Stamp::new(Sprite::Floor, Layer::Ground, at).tinted(colour.faded(0.2)));
        let (under, layer, opacity) = match tile {
            Tile::Start(_) | Tile::Crate(_) | Tile::Thing(_) => return None,
            Tile::Floor | Tile::Ice => (None, Layer::Ground, 1.0),
            Tile::Wall => (Some(self.floor(at)), Layer::Fixture, 1.0),
            Tile::Goal | Tile::Target => (wash(self.palette.accept), Layer::Fixture, 1.0),
            Tile::Lava => (wash(self.palette.reject), Layer::Fixture, 1.0),
            Tile::Switch(_) => {
                (tint.filter(|_| is_active).and_then(wash), Layer::Fixture, if is_active { 1.0 } else { 0.55 })
            }
            _ => (None, Layer::Fixture, if is_active { GHOSTLY } else { 1.0 }),
        };
        let picture = self.picture(look, tint, layer, at)?.into_iter().map(|stamp| stamp.faded(opacity)).collect();
        let heading = if let &Tile::OneWay(direction) = tile { Some(super::angle_of(direction)) } else { None };
        Some(under.into_iter().chain(facing(picture, heading)).collect())
    }

    /// With no picture, it is a token with its letter.
    pub(super) fn figure(
        &self,
        look: &Look,
        letter: char,
        layer: Layer,
        at: Point,
        heading: Option<f32>,
    ) -> Vec<Stamp> {
        let token = || {
            let colour =
                self.colour_of(look).unwrap_or(self.palette.series[letter as usize % self.palette.series.len()]);
            lettered(Stamp::new(Sprite::Token, layer, at).tinted(colour), letter, 0.55)
        };
        facing(self.picture(look, None, layer, at).unwrap_or_else(token), heading)
    }

    pub fn thing(&self, thing: &ThingState<'_>, at: Point, heading: Option<f32>) -> Vec<Stamp> {
        let stamps = self.figure(
            thing.look,
            thing.letter,
            if thing.is_fixed { Layer::Fixture } else { Layer::Thing },
            at,
            heading,
        );
        stamps.into_iter().map(|stamp| stamp.faded(if thing.is_hidden { GHOSTLY } else { 1.0 })).collect()
    }

    /// A landmark of the automaton's sheets, at the origin. It is empty if the look has no picture.
    pub fn likeness(&self, Likeness { letter, heading }: Likeness) -> Vec<Stamp> {
        let tint = self.world.scene().tile_of(letter).filter(|tile| tile.thing().is_none());
        let tint = tint.and_then(|tile| name_of(tile, letter)).map(|name| self.tint(&name));
        let picture = self.world.look(letter).and_then(|look| self.picture(look, tint, Layer::Thing, Point::ZERO));
        facing(picture.unwrap_or_default(), heading.map(|way| way.vector().y.atan2(way.vector().x)))
    }

    /// A counter looks like the thing of its name, or else like what its name suggests.
    pub fn counter(&self, name: &str) -> Vec<Stamp> {
        let is_namesake = |look: &&Look| look.name.trim_end_matches('s') == name.trim_end_matches('s');
        let scene = self.world.scene();
        let namesake = scene
            .legend
            .keys()
            .chain(scene.looks.keys())
            .filter_map(|&letter| self.world.look(letter))
            .find(is_namesake);
        let picture = |look: &Look| self.picture(look, None, Layer::Thing, Point::ZERO);
        namesake.and_then(picture).or_else(|| picture(&Look::named(name))).unwrap_or_default()
    }
}

/// Turns a picture that points, and gives any other a pointer.
fn facing(mut stamps: Vec<Stamp>, heading: Option<f32>) -> Vec<Stamp> {
    let (Some(angle), Some(top)) = (heading, stamps.last_mut()) else { return stamps };
    if matches!(top.art, Art::Sprite(sprite) if sprite.has_direction()) {
        top.angle = angle;
    } else {
        let pointer = Stamp::new(Sprite::Pointer, Layer::Thing, top.at).turned(angle);
        stamps.push(pointer);
    }
    stamps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_picture_that_a_scene_can_name_is_there() {
        assert_eq!(Picture::BUILT_IN.into_iter().find(|name| Sprite::named(name).is_none()), None);
    }
}
