//! Keeps a pool of Bevy sprites in step with the stamps that this frame's interface asked for.

use bevy::asset::{AssetEventSystems, RenderAssetUsages};
use bevy::camera::visibility::VisibilitySystems;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_egui::{EguiOutput, EguiPostUpdateSet, egui};

use crate::viewer::Shell;
use crate::viewer::sprites::Raster;

pub fn plugin(app: &mut App) {
    let in_this_frame = place_sprites
        .after(EguiPostUpdateSet::ProcessOutput)
        .before(AssetEventSystems)
        .before(TransformSystems::Propagate)
        .before(VisibilitySystems::VisibilityPropagate)
        .before(VisibilitySystems::CalculateBounds);
    app.add_systems(PostUpdate, in_this_frame);
}

fn place_sprites(
    mut commands: Commands,
    shell: Res<Shell>,
    camera: Single<(&Camera, &EguiOutput)>,
    mut pool: Query<(Entity, &mut Sprite, &mut Transform)>,
    mut images: ResMut<Assets<Image>>,
    mut textures: Local<HashMap<Raster, Handle<Image>>>,
    mut clear: ResMut<ClearColor>,
) {
    clear.0 = colour(shell.palette().background.into());
    let (camera, output) = *camera;
    let (Some(size), Some(scale)) = (camera.logical_viewport_size(), camera.target_scaling_factor()) else { return };
    let units_per_point = output.pixels_per_point / scale;

    let mut spare = pool.iter_mut();
    for stamp in shell.world_sprites() {
        let image = textures.entry(stamp.raster).or_insert_with(|| images.add(texture(stamp.raster)));
        let centre = Vec2::new(stamp.rect.center().x, stamp.rect.center().y) * units_per_point - size / 2.0;
        let place =
            Transform::from_xyz(centre.x, -centre.y, stamp.depth()).with_rotation(Quat::from_rotation_z(-stamp.angle));
        let size = Some(Vec2::new(stamp.rect.width(), stamp.rect.height()) * units_per_point);
        let look = || Sprite { image: image.clone(), color: colour(stamp.tint), custom_size: size, ..default() };
        let Some((_, mut sprite, mut transform)) = spare.next() else {
            commands.spawn((look(), place));
            continue;
        };
        if (&sprite.image, sprite.color, sprite.custom_size) != (image, colour(stamp.tint), size) {
            *sprite = look();
        }
        transform.set_if_neq(place);
    }
    spare.for_each(|(entity, ..)| commands.entity(entity).despawn());
}

fn colour(colour: egui::Color32) -> Color {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    Color::srgba_u8(red, green, blue, alpha)
}

fn texture(raster: Raster) -> Image {
    let picture = raster.draw();
    let [width, height] = picture.size.map(|side| side as u32);
    let bytes = picture.pixels.iter().flat_map(egui::Color32::to_srgba_unmultiplied).collect();
    let extent = Extent3d { width, height, depth_or_array_layers: 1 };
    Image::new(extent, TextureDimension::D2, bytes, TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default())
}
