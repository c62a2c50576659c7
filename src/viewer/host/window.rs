//! The real window. It draws a frame only when something has changed.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::{PrimaryWindow, WindowResizeConstraints, WindowResized};
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent};
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

use super::startup::{GraphicsError, explaining_refusal, find_adapter, find_display};
use crate::timeline::Waker;
use crate::viewer::guess::GuessTab;
use crate::viewer::{Setup, Shell, Viewer, edit, export};

/// Shows `setup` until the user closes the window.
pub fn open_window(setup: Setup, guess: GuessTab, size: [u32; 2]) -> Result<(), GraphicsError> {
    find_display()?;
    find_adapter()?;
    explaining_refusal(|is_open| {
        let window = Window {
            title: "automaze".to_owned(),
            name: Some("automaze".to_owned()),
            resolution: size.into(),
            resize_constraints: WindowResizeConstraints { min_width: 640.0, min_height: 360.0, ..default() },
            ..default()
        };
        let mut app = App::new();
        app.add_plugins((super::engine(Some(window)), super::plugin));

        let proxy = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
        let waker = Waker::new(move || proxy.send_event(WinitUserEvent::WakeUp).unwrap_or_default());
        let interrupted = on_interrupt(waker.clone());
        let (mut viewer, mut shell) = Viewer::new(setup, waker);
        viewer.set_guess_tab(guess, &mut shell);
        viewer.greet();
        let idle = UpdateMode::reactive_low_power(Duration::from_secs(3600));
        app.insert_resource(WinitSettings { focused_mode: idle, unfocused_mode: idle })
            .insert_resource(viewer)
            .insert_resource(shell)
            .add_plugins(edit::plugin)
            .add_systems(
                PreUpdate,
                drop_repeated_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
            )
            .add_systems(Update, (take_picture, name_window, redraw_when_resized))
            .add_systems(Last, move |mut exit: MessageWriter<AppExit>| {
                is_open.store(true, Ordering::Relaxed);
                if interrupted.load(Ordering::Relaxed) {
                    exit.write(AppExit::Success);
                }
            });
        app.world_mut().spawn(super::camera());
        app.run();
    })
}

/// Ctrl-C closes the window in good order, and a second one ends the process.
fn on_interrupt(waker: Waker) -> Arc<AtomicBool> {
    let interrupted = Arc::new(AtomicBool::new(false));
    let flag = interrupted.clone();
    let handler = move || match flag.swap(true, Ordering::Relaxed) {
        true => std::process::exit(130),
        false => waker.wake(),
    };
    // Without a handler Ctrl-C still ends the process.
    ctrlc::set_handler(handler).ok();
    interrupted
}

/// bevy_egui reports the modifiers every frame, and egui answers any event with another frame.
fn drop_repeated_modifiers(mut inputs: Query<&mut EguiInput>, mut last: Local<egui::Modifiers>) {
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
