//! The embedded sprites. Each is rasterised at about the size that it is shown at, so it is sharp
//! on any screen.

use bevy_egui::egui::emath::Rot2;
use bevy_egui::egui::{self, Color32, ColorImage, Mesh, Painter, Rect, TextureHandle, TextureId, TextureOptions, pos2};
use resvg::{tiny_skia, usvg};
use rustc_hash::FxHashMap;

macro_rules! sprites {
    ($($name:ident = $file:literal),* $(,)?) => {
        /// From the bottom layer to the top. `assets/README.md` describes them.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Sprite { $($name),* }

        impl Sprite {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            fn svg(self) -> &'static str {
                match self { $(Self::$name => include_str!(concat!("../../assets/sprites/", $file, ".svg"))),* }
            }
        }
    };
}

sprites! {
    Floor = "floor", Wall = "wall", Ice = "ice", Lava = "lava", Goal = "goal", Target = "target", Start = "start",
    OneWay = "one-way", Mark = "mark", Portal = "portal", SwitchOff = "switch-off", SwitchOn = "switch-on",
    Key = "key", KeyTaken = "key-taken", DoorClosed = "door-closed", DoorOpen = "door-open",
    GateClosed = "gate-closed", GateOpen = "gate-open", Crate = "crate", CratePlaced = "crate-placed",
    ThinWall = "thin-wall", Lever = "lever", LeverPulled = "lever-pulled", LampOff = "lamp-off", LampOn = "lamp-on",
    Agent = "agent", AgentHeading = "agent-heading", AgentDead = "agent-dead",
}

/// A sprite at one resolution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Raster {
    pub sprite: Sprite,
    side: u32,
}

impl Raster {
    /// The smallest of a few resolutions that has at least `pixels` a side.
    pub fn new(sprite: Sprite, pixels: f32) -> Self {
        const SIDES: [u32; 11] = [12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384];
        Self { sprite, side: SIDES.into_iter().find(|&side| side as f32 >= pixels).unwrap_or(512) }
    }

    pub fn draw(self) -> ColorImage {
        let tree =
            usvg::Tree::from_str(self.sprite.svg(), &usvg::Options::default()).expect("the tests draw every sprite");
        let mut pixmap = tiny_skia::Pixmap::new(self.side, self.side).expect("a raster is never empty");
        let scale = self.side as f32 / tree.size().width();
        resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        ColorImage::from_rgba_premultiplied([self.side as usize; 2], pixmap.data())
    }
}

/// A sprite in its place on screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    pub raster: Raster,
    pub rect: Rect,
    /// Clockwise, in radians.
    pub angle: f32,
    pub tint: Color32,
}

impl Stamp {
    pub fn new(sprite: Sprite, rect: Rect, pixels_per_point: f32) -> Self {
        Self { raster: Raster::new(sprite, rect.width() * pixels_per_point), rect, angle: 0.0, tint: Color32::WHITE }
    }

    pub fn tinted(self, tint: impl Into<Color32>) -> Self {
        Self { tint: tint.into(), ..self }
    }

    pub fn turned(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// Each sprite has a layer of its own, so that all its stamps are drawn in one batch.
    pub fn depth(&self) -> f32 {
        f32::from(self.raster.sprite as u8)
    }
}

/// The sprites as egui textures, for whatever is drawn among or over egui's own shapes.
#[derive(Default)]
pub struct Sprites {
    textures: FxHashMap<Raster, TextureHandle>,
}

impl Sprites {
    pub fn texture(&mut self, context: &egui::Context, raster: Raster) -> TextureId {
        let load = || context.load_texture("sprite", raster.draw(), TextureOptions::LINEAR);
        self.textures.entry(raster).or_insert_with(load).id()
    }

    pub fn paint(&mut self, painter: &Painter, stamp: Stamp) {
        let mut mesh = Mesh::with_texture(self.texture(painter.ctx(), stamp.raster));
        mesh.add_rect_with_uv(stamp.rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), stamp.tint);
        mesh.rotate(Rot2::from_angle(stamp.angle), stamp.rect.center());
        painter.add(mesh);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sprite_draws_something_of_its_own() {
        let pictures: Vec<_> = Sprite::ALL.iter().map(|&sprite| Raster::new(sprite, 30.0).draw().pixels).collect();
        for (index, picture) in pictures.iter().enumerate() {
            assert!(picture.iter().any(|pixel| pixel.a() > 0) && !pictures[..index].contains(picture));
        }
    }
}
