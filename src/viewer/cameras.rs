//! Gives each exhibit that the panes have asked for its entities, and a camera that draws them to an image.

use bevy::camera::visibility::RenderLayers;
use bevy::camera::{CameraUpdateSystems, CompositingSpace, Hdr, RenderTarget};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureFormat};
use bevy_egui::{EguiPostUpdateSet, EguiTextureHandle, EguiUserTextures, egui};
use rustc_hash::FxHashMap;

use super::exhibit::{Content, Exhibit, Framing, Map};
use super::grid::{GridSystems, to_bevy};
use super::{Shell, Venue};

/// A camera goes on drawing for this many frames after a change, and then rests.
const FRAMES_AWAKE: u8 = 2;

/// It needs [`grid::plugin`](super::grid::plugin), a [`Shell`], and bevy_egui's `EguiUserTextures`.
pub fn plugin(app: &mut App) {
    let in_this_frame = follow_exhibits.after(EguiPostUpdateSet::ProcessOutput).before(CameraUpdateSystems);
    app.add_systems(PostUpdate, in_this_frame.in_set(GridSystems::Direct));
}

/// What one exhibit has been given.
struct Booth {
    root: Entity,
    camera: Entity,
    canvas: Handle<Image>,
    layer: usize,
    shown: Option<Exhibit>,
    frames_awake: u8,
}

fn follow_exhibits(
    mut commands: Commands,
    mut shell: ResMut<Shell>,
    mut images: ResMut<Assets<Image>>,
    mut textures: ResMut<EguiUserTextures>,
    mut booths: Local<FxHashMap<egui::Id, Booth>>,
) {
    let wanted = std::mem::take(&mut shell.exhibits.wanted);
    for (id, booth) in booths.extract_if(|id, _| wanted.iter().all(|exhibit| exhibit.id != *id)) {
        shell.exhibits.pictures.remove(&id);
        textures.remove_image(&booth.canvas);
        [booth.root, booth.camera].into_iter().for_each(|entity| commands.entity(entity).despawn());
    }
    for exhibit in wanted {
        // The window's own camera has layer 0.
        let layer = (1..).find(|&layer| booths.values().all(|booth| booth.layer != layer)).unwrap_or_default();
        let booth = booths.entry(exhibit.id).or_insert_with(|| {
            let booth = Booth::open(&mut commands, &mut images, layer);
            // Without `Hdr` Bevy views one texture in two formats, which WebGL2 cannot do.
            commands.entity(booth.camera).insert_if(Hdr, || shell.venue != Venue::Desktop);
            shell.exhibits.pictures.insert(exhibit.id, textures.add_image(EguiTextureHandle::Weak(booth.canvas.id())));
            shell.waker().wake();
            booth
        });
        booth.show(&mut commands, &mut images, exhibit);
    }
}

impl Booth {
    fn open(commands: &mut Commands, images: &mut Assets<Image>, layer: usize) -> Self {
        let canvas = images.add(Image::new_target_texture(1, 1, TextureFormat::Rgba8UnormSrgb, None));
        // It blends gamma-encoded colours, as egui and SVG do.
        let plain = (Camera2d, Msaa::Off, Tonemapping::None, DebandDither::Disabled, CompositingSpace::Srgb);
        let camera =
            commands.spawn((plain, RenderTarget::Image(canvas.clone().into()), RenderLayers::layer(layer))).id();
        let root = commands.spawn(RenderLayers::layer(layer)).id();
        Self { root, camera, canvas, layer, shown: None, frames_awake: 0 }
    }

    fn show(&mut self, commands: &mut Commands, images: &mut Assets<Image>, exhibit: Exhibit) {
        let framing = exhibit.framing;
        if self.shown.as_ref().is_none_or(|shown| shown.framing != framing) {
            self.aim(commands, images, &framing);
        }
        if self.shown.as_ref() != Some(&exhibit) {
            self.frames_awake = FRAMES_AWAKE;
            let content = exhibit.content.clone();
            commands.entity(self.root).queue(move |mut root: EntityWorldMut| {
                set(&mut root, framing.lens);
                match content {
                    Content::Levers(levers) => set(&mut root, levers),
                    Content::Pictures(decals) => set(&mut root, decals),
                    Content::Map(map) => set_map(&mut root, *map),
                }
            });
            self.shown = Some(exhibit);
        }
        let is_active = self.frames_awake > 0;
        commands.entity(self.camera).entry::<Camera>().and_modify(move |mut camera| {
            (camera.is_active, camera.order, camera.clear_color) = (is_active, -1, to_bevy(framing.background).into());
        });
        self.frames_awake = self.frames_awake.saturating_sub(1);
    }

    fn aim(&self, commands: &mut Commands, images: &mut Assets<Image>, &Framing { rect, centre, lens, .. }: &Framing) {
        let [width, height] =
            [rect.width(), rect.height()].map(|length| (length * lens.scale_factor).round().max(1.0) as u32);
        if images.get(&self.canvas).is_some_and(|canvas| canvas.size() != UVec2::new(width, height))
            && let Some(mut canvas) = images.get_mut(&self.canvas)
        {
            canvas.resize(Extent3d { width, height, depth_or_array_layers: 1 });
        }
        let projection = OrthographicProjection {
            scale: 1.0 / (lens.side * lens.scale_factor),
            ..OrthographicProjection::default_2d()
        };
        let place = Transform::from_xyz(centre.x, -centre.y, 0.0);
        commands.entity(self.camera).insert((Projection::Orthographic(projection), place));
    }
}

fn set_map(root: &mut EntityWorldMut, Map { world, colours, walks, highlights, heat, hint, decals }: Map) {
    set(root, world);
    set(root, colours);
    set(root, walks);
    set(root, highlights);
    set(root, heat);
    set(root, hint);
    set(root, decals);
}

/// Leaves an equal component unchanged, so that the systems which read it have nothing to do.
fn set<C: Component<Mutability = Mutable> + PartialEq>(root: &mut EntityWorldMut, value: C) {
    match root.get_mut::<C>() {
        Some(mut old) => _ = old.set_if_neq(value),
        None => _ = root.insert(value),
    }
}
