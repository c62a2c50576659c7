//! All that differs between a desktop and a browser. `desktop` and `browser` have the same items.
//!
//! | | desktop | browser |
//! | --- | --- | --- |
//! | [`Instant`] | the system's clock | `performance.now()` |
//! | [`Worker`] | a thread | a Web Worker |
//! | [`Task`] | a thread | done at once |
//! | [`storage`] | the user's state folder | `localStorage` |
//! | [`export`] | a file in the working folder | a download |

mod errand;
mod task;
pub(crate) mod wire;

#[cfg_attr(target_family = "wasm", path = "browser/mod.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop/mod.rs")]
mod system;

use std::sync::Arc;

pub use errand::{Delivery, Errand};
pub use system::*;
pub use task::Task;
pub use web_time::Instant;

/// Wakes an idle window from any thread. The default one does nothing.
#[derive(Clone, Default)]
pub struct Waker(Option<Arc<dyn Fn() + Send + Sync>>);

impl Waker {
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(wake)))
    }

    pub fn wake(&self) {
        self.0.iter().for_each(|wake| wake());
    }
}

pub fn panic_message(panic: &(dyn std::any::Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no cause was given")
}
