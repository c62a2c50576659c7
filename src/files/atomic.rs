//! Writes that leave either the old file or the whole new one.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct WriteError {
    pub path: PathBuf,
    pub cause: io::Error,
}

/// Replaces `path`, or the file that it links to, keeping its permissions.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    let write = || {
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let draft = draft_beside(&real, bytes)?;
        if let Ok(old) = real.metadata() {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.persist(&real)?;
        Ok(())
    };
    write().map_err(|cause| WriteError { path: path.to_owned(), cause })
}

/// Creates `path`, and fails with [`io::ErrorKind::AlreadyExists`] rather than overwrite it.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    let write = || Ok(draft_beside(path, bytes)?.persist_noclobber(path).map(drop)?);
    write().map_err(|cause| WriteError { path: path.to_owned(), cause })
}

fn draft_beside(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opening the draft ourselves gives it a new file's usual permissions, not a private one's.
    let mut draft = tempfile::Builder::new().make_in(folder, |draft| std::fs::File::create_new(draft))?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}
