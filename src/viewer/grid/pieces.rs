//! A world's children: how a feature keeps its own in step with what it wants shown, and how they get their sprites.

use std::hash::Hash;

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::component::Mutable;
use bevy::ecs::system::SystemParam;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use rustc_hash::FxHashMap;

use super::raster::{self, Raster};
use super::root::{EitherChanged, GridSystems};
use crate::diagram::{self, Colour, Point};
use crate::scenery::{Layer, Lens, Stamp};

/// With more pictures than this kept, those that are not on screen are let go.
const MOST_RASTERS: usize = 1024;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (dress_looks, dress_bitmaps).in_set(GridSystems::Dress));
}

/// What a piece looks like and where it is. Its `Sprite` and `Transform` follow from this.
#[derive(Component, Clone, Debug, PartialEq, Deref)]
#[require(Sprite)]
pub struct Look(pub Stamp);

/// A piece that is drawn with a pixel for each cell, or each few cells.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Sprite)]
pub(super) struct Bitmap {
    pub columns: usize,
    pub pixels: Vec<Colour>,
    pub area: diagram::Rect,
    pub layer: Layer,
}

/// The children that have a component `K`, which tells them apart, and are drawn by their `V`.
#[derive(SystemParam)]
pub(super) struct Pieces<'w, 's, K: Component, V: Component<Mutability = Mutable> = Look> {
    commands: Commands<'w, 's>,
    layers: Query<'w, 's, &'static RenderLayers>,
    pieces: Query<'w, 's, (Entity, &'static ChildOf, &'static K, &'static mut V)>,
}

impl<K: Component + Clone + Eq + Hash, V: Component<Mutability = Mutable> + PartialEq> Pieces<'_, '_, K, V> {
    /// Makes these the pieces of `root`. One that was there keeps its entity.
    pub fn arrange(&mut self, root: Entity, wanted: impl IntoIterator<Item = (K, V)>) {
        let own = self.pieces.iter().filter(|(_, parent, ..)| parent.parent() == root);
        let mut spare: FxHashMap<K, Entity> = own.map(|(entity, _, key, _)| (key.clone(), entity)).collect();
        let layers = self.layers.get(root).cloned().unwrap_or_default();
        for (key, value) in wanted {
            match spare.remove(&key).and_then(|entity| self.pieces.get_mut(entity).ok()) {
                Some((.., mut old)) => _ = old.set_if_neq(value),
                None => _ = self.commands.spawn((key, value, ChildOf(root), layers.clone())),
            }
        }
        spare.into_values().for_each(|entity| self.commands.entity(entity).despawn());
    }
}

/// Each stamp as a piece, under the key that its number is given.
pub(super) fn numbered<K>(
    stamps: impl IntoIterator<Item = Stamp>,
    key: impl Fn(usize) -> K,
) -> impl Iterator<Item = (K, Look)> {
    stamps.into_iter().enumerate().map(move |(number, stamp)| (key(number), Look(stamp)))
}

pub fn to_bevy(Colour([red, green, blue, alpha]): Colour) -> Color {
    Color::srgba_u8(red, green, blue, alpha)
}

/// A whole world is less than one unit deep.
fn placed(at: Point, depth: f32) -> Transform {
    Transform::from_xyz(at.x, -at.y, depth / Layer::COUNT as f32)
}

fn dress_looks(
    lenses: Query<Ref<Lens>>,
    mut pieces: Query<(Ref<Look>, &ChildOf, &mut Sprite, &mut Transform)>,
    changed: Query<(), EitherChanged<Look, Lens>>,
    mut images: ResMut<Assets<Image>>,
    mut rasters: Local<FxHashMap<Raster, Handle<Image>>>,
) {
    if changed.is_empty() {
        return;
    }
    let is_reframed = lenses.iter().any(|lens| lens.is_changed());
    for (look, parent, mut sprite, mut transform) in
        pieces.iter_mut().filter(|(look, ..)| is_reframed || look.is_changed())
    {
        let Ok(lens) = lenses.get(parent.parent()) else { continue };
        let raster = Raster::new(look.art.clone(), look.size.x.min(look.size.y) * lens.side * lens.scale_factor);
        if raster.is_authors() && !rasters.contains_key(&raster) {
            rasters.retain(|old, _| !raster.supersedes(old));
        }
        let image = rasters.entry(raster).or_insert_with_key(|raster| images.add(raster.image()));
        let (color, custom_size) = (to_bevy(look.tint), Some(Vec2::new(look.size.x, look.size.y)));
        if (&sprite.image, sprite.color, sprite.custom_size) != (image, color, custom_size) {
            *sprite = Sprite { image: image.clone(), color, custom_size, ..default() };
        }
        let turned = placed(look.at, look.depth).with_rotation(Quat::from_rotation_z(-look.angle));
        transform.set_if_neq(turned.with_scale(Vec3::new(look.scale, look.scale, 1.0)));
    }
    if rasters.len() > MOST_RASTERS {
        rasters.retain(|_, image| matches!(image, Handle::Strong(users) if std::sync::Arc::strong_count(users) > 1));
    }
}

fn dress_bitmaps(
    mut pieces: Query<(&Bitmap, &mut Sprite, &mut Transform), Changed<Bitmap>>,
    mut images: ResMut<Assets<Image>>,
) {
    for (bitmap, mut sprite, mut transform) in &mut pieces {
        let bytes = bitmap.pixels.iter().flat_map(|colour| colour.0).collect();
        let mut image = raster::image([bitmap.columns, bitmap.pixels.len() / bitmap.columns], bytes);
        // Cells stay square when enlarged, and blend when there are several to a pixel.
        image.sampler = ImageSampler::linear();
        image.sampler.get_or_init_descriptor().mag_filter = bevy::image::ImageFilterMode::Nearest;
        let size = bitmap.area.size();
        *sprite = Sprite { image: images.add(image), custom_size: Some(Vec2::new(size.x, size.y)), ..default() };
        *transform = placed(bitmap.area.centre(), bitmap.layer.depth());
    }
}
