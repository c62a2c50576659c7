//! Bevy panics when there is no display or graphics adapter. This turns that into one message.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

#[derive(Debug, thiserror::Error)]
pub enum GraphicsError {
    #[error(
        "cannot open a window: {0}\n`automaze run` learns without one, and `automaze render` draws its picture to a file"
    )]
    NoWindow(String),
    #[error(
        "no graphics adapter was found (on Debian, libvulkan1 and mesa-vulkan-drivers give a software one)\n\
         `automaze run` learns without one"
    )]
    NoAdapter,
    #[error("cannot draw the picture: {0}")]
    NoPicture(String),
}

const NO_DISPLAY: &str = "there is no display to connect to (see DISPLAY or WAYLAND_DISPLAY)";

/// Asked first, because on a machine with no display some graphics drivers complain at length.
pub fn find_display() -> Result<(), GraphicsError> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let is_found =
        !cfg!(target_os = "linux") || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set);
    is_found.then_some(()).ok_or_else(|| GraphicsError::NoWindow(NO_DISPLAY.to_owned()))
}

/// The longest side that the adapter can draw, in pixels.
pub fn find_adapter() -> Result<u32, GraphicsError> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = bevy::tasks::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default()));
    adapter.map(|adapter| adapter.limits().max_texture_dimension_2d).map_err(|_| GraphicsError::NoAdapter)
}

/// Runs `open`. A panic before it sets the flag is the system's refusal; a later one is a bug.
pub fn explaining_refusal<T>(open: impl FnOnce(Arc<AtomicBool>) -> T) -> Result<T, GraphicsError> {
    let is_open = Arc::new(AtomicBool::new(false));
    let (usual_hook, flag) = (std::panic::take_hook(), is_open.clone());
    std::panic::set_hook(Box::new(move |panic| {
        if flag.load(Ordering::Relaxed) {
            usual_hook(panic);
        }
    }));
    catch_unwind(AssertUnwindSafe(|| open(is_open.clone()))).map_err(|panic| {
        if is_open.load(Ordering::Relaxed) {
            resume_unwind(panic);
        }
        let cause = crate::platform::panic_message(&*panic);
        GraphicsError::NoWindow(match cause.starts_with("Failed to build event loop") {
            true => NO_DISPLAY.to_owned(),
            false => cause.to_owned(),
        })
    })
}
