//! Threads and files.

pub mod storage;
mod worker;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

pub use worker::{Outbox, Worker};

use crate::files::{WriteError, write_numbered};

/// What the log of a watched run may take.
pub const MOST_LOG_BYTES: usize = 800 << 20;

pub(super) fn spawn(work: impl FnOnce() + Send + 'static) {
    std::thread::spawn(work);
}

pub(super) fn receive<T>(receiver: &Receiver<T>, patience: Duration) -> Result<T, RecvTimeoutError> {
    receiver.recv_timeout(patience)
}

/// Until the result is dropped. It watches the folders of the file and of what it links to, since a save by rename
/// replaces the file itself.
#[cfg(feature = "gui")]
pub fn watch_file(path: &Path, on_touch: impl Fn() + Send + 'static) -> Option<Box<dyn std::any::Any>> {
    use notify::{RecursiveMode, Watcher as _};

    let paths: Vec<PathBuf> = [std::path::absolute(path), path.canonicalize()].into_iter().flatten().collect();
    let names: Vec<_> = paths.iter().filter_map(|path| Some(path.file_name()?.to_owned())).collect();
    let on_event = move |event: notify::Result<notify::Event>| {
        let is_ours = |path: &PathBuf| names.iter().any(|name| path.file_name() == Some(name));
        if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_ours)) {
            on_touch();
        }
    };
    let mut watcher = notify::recommended_watcher(on_event).ok()?;
    for folder in paths.iter().filter_map(|path| path.parent()) {
        watcher.watch(folder, RecursiveMode::NonRecursive).ok()?;
    }
    Some(Box::new(watcher))
}

/// Gives the user a new file, and says where it is. It replaces none.
pub fn export(stem: &str, extension: &str, bytes: &[u8]) -> Result<PathBuf, WriteError> {
    export_to(&std::env::current_dir().unwrap_or_default(), stem, extension, bytes)
}

fn export_to(folder: &Path, stem: &str, extension: &str, bytes: &[u8]) -> Result<PathBuf, WriteError> {
    let name =
        |number| if number == 1 { format!("{stem}.{extension}") } else { format!("{stem}-{number}.{extension}") };
    write_numbered(|number| folder.join(name(number)), bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_export_overwrites_no_file() {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [("door.dot", "first"), ("door-2.dot", "second")] {
            assert_eq!(export_to(folder.path(), "door", "dot", text.as_bytes()).unwrap(), folder.path().join(name));
        }
        assert_eq!(std::fs::read_to_string(folder.path().join("door.dot")).unwrap(), "first");
    }
}
