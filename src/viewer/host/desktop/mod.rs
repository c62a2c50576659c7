//! A window of its own, or an image to draw on.

mod film;
mod gif;
mod startup;
mod window;

use bevy::app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin};
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;

pub use film::{Film, Studio};
pub use startup::GraphicsError;
pub use window::open_window;

fn engine(window: Option<Window>) -> PluginGroupBuilder {
    super::engine(window)
        .set(LogPlugin { level: Level::ERROR, filter: "wgpu_hal=off".to_owned(), ..default() })
        .disable::<PipelinedRenderingPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>()
}
