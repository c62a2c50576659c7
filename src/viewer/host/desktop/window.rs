//! The real window.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;
use bevy::window::WindowResizeConstraints;

use super::startup::{GraphicsError, explaining_refusal, find_adapter, find_display};
use crate::timeline::Waker;
use crate::viewer::guess::GuessTab;
use crate::viewer::host::live;
use crate::viewer::{Setup, Shell, Viewer};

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
        let mut app = live::app(super::engine(Some(window)), |waker| {
            let (mut viewer, mut shell) = Viewer::new(setup, waker);
            viewer.set_guess_tab(guess, &mut shell);
            viewer.greet();
            (viewer, shell)
        });
        let interrupted = on_interrupt(app.world().resource::<Shell>().waker().clone());
        app.add_systems(Last, move |mut exit: MessageWriter<AppExit>| {
            is_open.store(true, Ordering::Relaxed);
            if interrupted.load(Ordering::Relaxed) {
                exit.write(AppExit::Success);
            }
        });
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
