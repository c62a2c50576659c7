//! The viewer in front of a user, in a window or on a page. It draws a frame only when something has changed.

use std::time::Duration;

use bevy::app::PluginGroupBuilder;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::{PrimaryWindow, WindowResized};
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent};
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

use crate::timeline::Waker;
use crate::viewer::{Shell, Viewer, edit, export};

/// Ready to run, with the viewer that `begin` makes.
pub fn app(engine: PluginGroupBuilder, begin: impl FnOnce(Waker) -> (Viewer, Shell)) -> App {
    let mut app = App::new();
    app.add_plugins((engine, super::plugin));
    let proxy = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let (viewer, shell) = begin(Waker::new(move || proxy.send_event(WinitUserEvent::WakeUp).unwrap_or_default()));
    let idle = UpdateMode::reactive_low_power(Duration::from_secs(3600));
    app.insert_resource(WinitSettings { focused_mode: idle, unfocused_mode: idle })
        .insert_resource(viewer)
        .insert_resource(shell)
        .add_plugins(edit::plugin)
        .add_systems(
            PreUpdate,
            drop_repeated_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(Update, (take_picture, name_window, redraw_when_resized));
    app.world_mut().spawn(super::camera());
    app
}

/// bevy_egui reports the modifiers every frame, and egui answers any event with another frame.
pub fn drop_repeated_modifiers(mut inputs: Query<&mut EguiInput>, mut last: Local<egui::Modifiers>) {
    for mut input in &mut inputs {
        input.events.retain(|event| match event {
            egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *last, *now) != *now,
            _ => true,
        });
    }
}

/// The frame that hears of a new size is still drawn for the old one.
fn redraw_when_resized(mut resizes: MessageReader<WindowResized>, shell: Res<Shell>) {
    if resizes.read().count() > 0 {
        shell.waker().wake();
    }
}

fn name_window(viewer: Res<Viewer>, shell: Res<Shell>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    let title = viewer.window_title(&shell);
    if window.title != title {
        window.title = title;
    }
}

fn take_picture(mut commands: Commands, mut shell: ResMut<Shell>, taking: Query<&Screenshot>) {
    if !taking.is_empty() {
        // The pixels come back a few frames later.
        shell.waker().wake();
    } else if shell.take_picture_request() {
        commands.spawn(Screenshot::primary_window()).observe(save_picture);
        shell.waker().wake();
    }
}

fn save_picture(captured: On<ScreenshotCaptured>, mut shell: ResMut<Shell>) {
    match super::pixels_of(&captured.image).and_then(|picture| super::png(&picture).ok()) {
        Some(bytes) => export::save(&shell.title(), "png", &bytes, &mut shell),
        None => shell.report_error("The window's pixels are in a form that cannot be saved."),
    }
    shell.waker().wake();
}
