//! Web Workers, `localStorage` and downloads, through the scripts in `web/site/`.

pub mod storage;
mod worker;

use std::any::Any;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use wasm_bindgen::prelude::wasm_bindgen;
pub use worker::{Outbox, Worker, serve};

use crate::files::WriteError;

/// What the log of a watched run may take. A tablet gives a page about a gigabyte in all.
pub const MOST_LOG_BYTES: usize = 256 << 20;

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    fn download(name: &str, bytes: &[u8]);
}

pub(super) fn spawn(work: impl FnOnce() + Send + 'static) {
    work();
}

pub(super) fn receive<T>(receiver: &Receiver<T>, _patience: Duration) -> Result<T, RecvTimeoutError> {
    receiver.try_recv().map_err(|_| RecvTimeoutError::Disconnected)
}

/// A page's files are copies, which never change.
pub fn watch_file(_path: &Path, _on_touch: impl Fn() + Send + 'static) -> Option<Box<dyn Any>> {
    None
}

/// Gives the user a new file, and says what it is called.
pub fn export(stem: &str, extension: &str, bytes: &[u8]) -> Result<PathBuf, WriteError> {
    let name = format!("{stem}.{extension}");
    download(&name, bytes);
    Ok(name.into())
}
