//! Bevy's part: a window, a page or an image to draw on, and the frame loop.

mod live;
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop/mod.rs")]
mod system;

use bevy::app::PluginGroupBuilder;
use bevy::camera::{CompositingSpace, Hdr};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy_egui::{EguiContexts, EguiGlobalSettings, EguiPlugin, EguiPrimaryContextPass, PrimaryEguiContext, egui};

pub use system::*;

use super::edit::Editor;
use super::{Shell, Viewer, cameras, grid};

/// Bevy's plugins, so set that a frame shows what that frame's update produced.
fn engine(window: Option<Window>) -> PluginGroupBuilder {
    let exit_condition = match window {
        Some(_) => bevy::window::ExitCondition::OnAllClosed,
        None => bevy::window::ExitCondition::DontExit,
    };
    DefaultPlugins
        .set(WindowPlugin { primary_window: window, exit_condition, ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
}

/// It blends gamma-encoded colours, as egui and SVG do. bevy_egui can draw into those only with `Hdr`.
fn camera() -> impl Bundle {
    (Camera2d, Msaa::Off, Tonemapping::None, DebandDither::Disabled, Hdr, CompositingSpace::Srgb, PrimaryEguiContext)
}

fn plugin(app: &mut App) {
    let interface = EguiPlugin { bindless_mode_array_size: None };
    app.add_plugins((interface, grid::plugin, cameras::plugin)).add_systems(EguiPrimaryContextPass, show);
    bevy::asset::load_internal_asset!(app, bevy_egui::render::EGUI_SHADER_HANDLE, "interface.wgsl", Shader::from_wgsl);
    app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context = false;
    run_on_one_thread(app);
}

/// The systems are few and small, so handing them to other threads costs more than it saves.
fn run_on_one_thread(app: &mut App) {
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}

fn show(
    mut contexts: EguiContexts,
    mut viewer: ResMut<Viewer>,
    mut shell: ResMut<Shell>,
    mut editor: Option<ResMut<Editor>>,
    mut clear: ResMut<ClearColor>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let whole = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    viewer.show(&mut egui::Ui::new(context.clone(), "window".into(), whole), &mut shell, editor.as_deref_mut());
    clear.0 = grid::to_bevy(shell.palette().background);
    Ok(())
}

fn pixels_of(screenshot: &Image) -> Option<image::RgbImage> {
    Some(screenshot.clone().try_into_dynamic().ok()?.into_rgb8())
}

fn png(picture: &image::RgbImage) -> Result<Vec<u8>, image::ImageError> {
    let mut bytes = Vec::new();
    picture.write_with_encoder(image::codecs::png::PngEncoder::new(&mut bytes))?;
    Ok(bytes)
}
