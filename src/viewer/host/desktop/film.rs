//! The window's picture with no window: one still, or a film of the run.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::time::TimeUpdateStrategy;
use bevy::winit::WinitPlugin;
use image::RgbImage;

use super::gif::GifWriter;
use super::startup::{GraphicsError, find_adapter};
use crate::viewer::{Shell, Viewer, host};

/// Fonts, scale and layout take this many frames to settle.
const SETTLING_FRAMES: usize = 5;
/// A capture that has not come back after this many frames never will.
const PATIENCE_FRAMES: usize = 200;
/// A film rests on its last picture before it loops.
const REST_SECONDS: f64 = 3.0;

#[derive(Clone, Copy, Debug)]
pub struct Film {
    pub frames: usize,
    pub frame_seconds: f64,
}

/// A Bevy app that draws to an image, a frame at a time.
pub struct Studio {
    app: App,
    canvas: Handle<Image>,
    captures: Arc<Mutex<BTreeMap<usize, Option<RgbImage>>>>,
}

impl Studio {
    pub fn new(mut viewer: Viewer, shell: Shell, [width, height]: [u32; 2]) -> Result<Self, GraphicsError> {
        let longest = find_adapter()?;
        if width.max(height) > longest {
            return Err(GraphicsError::NoPicture(format!("this adapter draws at most {longest} pixels a side")));
        }
        viewer.fix_frame_time(0.0);
        let mut app = App::new();
        app.add_plugins((super::engine(None).disable::<WinitPlugin>(), host::plugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)))
            .insert_resource(viewer)
            .insert_resource(shell);
        let blank = Image::new_target_texture(width, height, TextureFormat::Rgba8UnormSrgb, None);
        let canvas = app.world_mut().resource_mut::<Assets<Image>>().add(blank);
        app.world_mut().spawn((host::camera(), RenderTarget::Image(canvas.clone().into())));
        while app.plugins_state() == bevy::app::PluginsState::Adding {
            bevy::tasks::tick_global_task_pools_on_main_thread();
        }
        app.finish();
        app.cleanup();
        (0..SETTLING_FRAMES).for_each(|_| app.update());
        Ok(Self { app, canvas, captures: Arc::default() })
    }

    /// For a benchmark to drive.
    pub fn app(&mut self) -> &mut App {
        &mut self.app
    }

    /// The present moment as a PNG file.
    pub fn still(&mut self) -> Result<Vec<u8>, GraphicsError> {
        self.shoot(0);
        host::png(&self.develop(0)?).map_err(|error| GraphicsError::NoPicture(error.to_string()))
    }

    /// Plays on from the present moment, and gives a GIF file. `progress` is called once a frame.
    pub fn film(&mut self, film: Film, mut progress: impl FnMut()) -> Result<Vec<u8>, GraphicsError> {
        /// Captures come back late, so this many are left under way while the next is drawn.
        const UNDER_WAY: usize = 3;
        let mut writer = GifWriter::default();
        for frame in 0..film.frames + UNDER_WAY {
            let is_running = (1..film.frames).contains(&frame);
            self.app.world_mut().resource_mut::<Viewer>().fix_frame_time(if is_running {
                film.frame_seconds
            } else {
                0.0
            });
            if frame < film.frames {
                self.shoot(frame);
            }
            if let Some(done) = frame.checked_sub(UNDER_WAY) {
                let seconds = if done + 1 == film.frames { REST_SECONDS } else { film.frame_seconds };
                writer.add(self.develop(done)?, seconds);
                progress();
            }
        }
        writer.finish().map_err(|error| GraphicsError::NoPicture(error.to_string()))
    }

    fn shoot(&mut self, frame: usize) {
        let captures = self.captures.clone();
        self.app.world_mut().spawn(Screenshot::image(self.canvas.clone())).observe(
            move |captured: On<ScreenshotCaptured>| {
                captures.lock().unwrap_or_else(PoisonError::into_inner).insert(frame, host::pixels_of(&captured.image));
            },
        );
        self.app.update();
    }

    /// Waits for a capture, with the story held still.
    fn develop(&mut self, frame: usize) -> Result<RgbImage, GraphicsError> {
        self.app.world_mut().resource_mut::<Viewer>().fix_frame_time(0.0);
        for _ in 0..PATIENCE_FRAMES {
            if let Some(Some(picture)) = self.captures.lock().unwrap_or_else(PoisonError::into_inner).remove(&frame) {
                return Ok(picture);
            }
            self.app.update();
        }
        Err(GraphicsError::NoPicture("the adapter gave no pixels back".to_owned()))
    }
}
