//! Pictures for the panels' buttons and lists. Worlds themselves are drawn by [`grid`](super::grid).

use bevy_egui::egui::emath::Rot2;
use bevy_egui::egui::{ColorImage, Context, Mesh, Painter, Rect, Shape, TextureHandle, TextureOptions, pos2, vec2};
use rustc_hash::FxHashMap;

use super::grid::raster::Raster;
use crate::scenery::Stamp;

/// With more than this many kept, they are all drawn afresh.
const MOST_KEPT: usize = 1024;

#[derive(Default)]
pub struct Icons {
    textures: FxHashMap<Raster, TextureHandle>,
}

impl Icons {
    /// Paints `stamps` in order, with `rect` as the cell at their origin.
    pub fn paint(&mut self, painter: &Painter, rect: Rect, stamps: &[Stamp]) {
        painter.extend(self.meshes(painter.ctx(), rect, stamps).into_iter().map(Shape::mesh));
    }

    pub fn meshes(&mut self, context: &Context, rect: Rect, stamps: &[Stamp]) -> Vec<Mesh> {
        if self.textures.len() > MOST_KEPT {
            self.textures.clear();
        }
        let mesh = |stamp: &Stamp| {
            let [middle, size] = [stamp.at, stamp.size].map(|point| vec2(point.x, point.y) * rect.size());
            let raster = Raster::new(stamp.art.clone(), size.x * context.pixels_per_point());
            if raster.is_authors() && !self.textures.contains_key(&raster) {
                self.textures.retain(|old, _| !raster.supersedes(old));
            }
            let texture = self.textures.entry(raster).or_insert_with_key(|raster| {
                let picture = raster.draw();
                let image = ColorImage::from_rgba_unmultiplied([picture.width() as usize; 2], &picture);
                context.load_texture("icon", image, TextureOptions::LINEAR)
            });
            let (mut mesh, place) =
                (Mesh::with_texture(texture.id()), Rect::from_center_size(rect.center() + middle, size));
            mesh.add_rect_with_uv(place, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), stamp.tint.into());
            mesh.rotate(Rot2::from_angle(stamp.angle), place.center());
            mesh
        };
        stamps.iter().map(mesh).collect()
    }
}
