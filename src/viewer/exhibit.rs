//! How a pane asks for a world to be drawn in it. [`cameras`](super::cameras) gives each exhibit its entities and a
//! camera, and the pane shows that camera's picture, so it is clipped and layered like anything else of egui's.

use bevy::prelude::Bundle;
use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::{Color32, Id, Painter, Rect, TextureId, pos2};
use rustc_hash::FxHashMap;

use super::grid::{Colours, Decals, GridWorld, HeatMap, Highlights, Hint, Lens, Levers, Walks};
use crate::diagram::{Colour, Point};

/// A world, and all that is shown on it.
#[derive(Bundle, Clone, Debug, PartialEq)]
pub struct Map {
    pub world: GridWorld,
    pub colours: Colours,
    pub walks: Walks,
    pub highlights: Highlights,
    pub heat: HeatMap,
    pub hint: Hint,
    pub decals: Decals,
}

impl Map {
    /// At its start.
    pub fn new(world: GridWorld, colours: Colours) -> Self {
        let (walks, highlights, heat, hint, decals) = Default::default();
        Self { world, colours, walks, highlights, heat, hint, decals }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Map(Box<Map>),
    Levers(Levers),
    Pictures(Decals),
}

/// Where the camera is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    /// On screen, in points.
    pub rect: Rect,
    /// The place on the map that is in the middle of that.
    pub centre: Point,
    pub lens: Lens,
    pub background: Colour,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Exhibit {
    pub id: Id,
    pub framing: Framing,
    pub content: Content,
}

/// What this frame has asked for.
#[derive(Clone, Default)]
pub struct Exhibits {
    pub(super) wanted: Vec<Exhibit>,
    pub(super) pictures: FxHashMap<Id, TextureId>,
}

impl Exhibits {
    /// A new `id` has its picture from the next frame on.
    pub fn show(&mut self, painter: &Painter, id: Id, mut framing: Framing, content: Content) {
        let rect = framing.rect.round_to_pixels(framing.lens.scale_factor);
        if !rect.is_positive() || !rect.is_finite() {
            return;
        }
        let shift = (rect.center() - framing.rect.center()) / framing.lens.side;
        // Only its size matters to the camera, so a picture that merely scrolls is not drawn again.
        (framing.rect, framing.centre) =
            (rect.translate(-rect.min.to_vec2()), framing.centre + Point::new(shift.x, shift.y));
        self.wanted.push(Exhibit { id, framing, content });
        if let Some(&picture) = self.pictures.get(&id) {
            painter.image(picture, rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
        }
    }
}
