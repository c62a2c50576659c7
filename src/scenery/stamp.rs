//! A picture in its place on a map.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::Sprite;
use crate::diagram::{Colour, Point};
use crate::world::{Cell, Direction};

/// The middle of a cell. Places on a map are measured in cells, from the middle of the first, with `y` downwards.
pub fn middle(cell: Cell) -> Point {
    Point::new(cell.x as f32, cell.y as f32)
}

/// One cell's length that way.
pub fn way(direction: Direction) -> Point {
    let (x, y) = direction.offset();
    Point::new(x as f32, y as f32)
}

/// Clockwise from the right, in radians.
pub fn angle_of(direction: Direction) -> f32 {
    way(direction).y.atan2(way(direction).x)
}

/// The bytes of an author's picture. Only clones are equal, so comparing costs nothing.
#[derive(Clone, Debug)]
pub struct Png(pub Arc<[u8]>);

impl PartialEq for Png {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Png {}

impl Hash for Png {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_ptr().hash(state);
    }
}

/// A square picture.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Art {
    Sprite(Sprite),
    /// White and bold, at a font size of [`Art::LETTER_SIZE`] of the square.
    Letter(char),
    Png(Png),
}

impl Art {
    pub const LETTER_SIZE: f32 = 0.8;
}

impl From<Sprite> for Art {
    fn from(sprite: Sprite) -> Self {
        Self::Sprite(sprite)
    }
}

/// From the bottom to the top. A trail runs over the ground and under whatever has to be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Floor,
    Ground,
    Heat,
    Glow,
    Trail,
    Fixture,
    Thing,
    Fog,
    Highlight,
    Agent,
    Pocket,
    Badge,
}

impl Layer {
    pub const COUNT: usize = Self::Badge as usize + 1;

    pub fn depth(self) -> f32 {
        f32::from(self as u8)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stamp {
    pub art: Art,
    /// It multiplies the picture's colours and its opacity.
    pub tint: Colour,
    pub at: Point,
    pub size: Point,
    /// A passing change of size, for which the picture need not be drawn afresh.
    pub scale: f32,
    /// Clockwise, in radians.
    pub angle: f32,
    /// Its layer, and as a fraction its place within that.
    pub depth: f32,
}

impl Stamp {
    pub const UNTINTED: Colour = Colour([u8::MAX; 4]);

    /// One cell large. Each sprite has a depth of its own, so that all its stamps can be drawn in one batch.
    pub fn new(art: impl Into<Art>, layer: Layer, at: Point) -> Self {
        let art = art.into();
        let within = match &art {
            Art::Sprite(sprite) => f32::from(*sprite as u8) / 128.0,
            Art::Png(_) => 0.8,
            Art::Letter(letter) => 0.9 + (u32::from(*letter) % 64) as f32 / 1024.0,
        };
        Self {
            art,
            tint: Self::UNTINTED,
            at,
            size: Point::new(1.0, 1.0),
            scale: 1.0,
            angle: 0.0,
            depth: layer.depth() + within,
        }
    }

    pub fn layer_is_below(&self, layer: Layer) -> bool {
        self.depth < layer.depth()
    }

    pub fn tinted(self, tint: Colour) -> Self {
        Self { tint, ..self }
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self { tint: self.tint.faded(opacity), ..self }
    }

    pub fn turned(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    pub fn moved(self, by: Point) -> Self {
        Self { at: self.at + by, ..self }
    }

    pub fn sized(self, factor: f32) -> Self {
        Self { size: self.size * factor, ..self }
    }

    pub fn scaled(self, factor: f32) -> Self {
        Self { scale: self.scale * factor, ..self }
    }

    /// Just above another stamp of the same sprite.
    pub fn raised(self, steps: usize) -> Self {
        Self { depth: self.depth + steps as f32 / 4096.0, ..self }
    }

    /// It keeps its place within the layer.
    pub fn in_layer(self, layer: Layer) -> Self {
        Self { depth: layer.depth() + self.depth.fract(), ..self }
    }
}
