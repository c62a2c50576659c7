//! Texts that outlast the window: drafts, and work on puzzles.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::files::{SizeLimit, Source, WriteError, write_atomically};

/// Where this user's are.
#[cfg(feature = "gui")]
pub fn folder() -> PathBuf {
    let state = dirs::state_dir().or_else(dirs::data_local_dir);
    state.map_or_else(|| ".automaze".into(), |state| state.join("automaze"))
}

/// Part of a file's name that no other window will choose.
pub fn fresh_name() -> String {
    format!("{}-{}", SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos(), std::process::id())
}

/// The last to be written is first.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut dated: Vec<_> =
        entries.filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()))).collect();
    dated.sort_unstable();
    dated.into_iter().rev().map(|(_, path)| path).collect()
}

/// [`list`], in the order in which this window should take work up again.
pub fn list_to_resume(folder: &Path) -> Vec<PathBuf> {
    list(folder)
}

pub fn read(path: &Path, limit: SizeLimit) -> Option<Source> {
    // Opening a pipe would wait for ever.
    path.is_file().then(|| Source::read(path, limit).ok())?
}

pub fn write(path: &Path, text: &str) -> Result<(), WriteError> {
    let folder = path.parent().unwrap_or(path);
    let mut builder = std::fs::DirBuilder::new();
    // A draft is a copy of a file that may be private.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder).map_err(|cause| WriteError { path: folder.to_owned(), cause })?;
    write_atomically(path, text.as_bytes())
}

pub fn remove(path: &Path) -> Result<(), WriteError> {
    std::fs::remove_file(path).map_err(|cause| WriteError { path: path.to_owned(), cause })
}
