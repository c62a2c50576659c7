//! The one way to a file on disk. A write leaves either the old file or the whole new one.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::draft;

#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct WriteError {
    pub path: PathBuf,
    pub cause: io::Error,
}

/// Refuses, before the work, a path that [`write_atomically`] would refuse after it.
pub fn check_writable(path: &Path) -> Result<(), WriteError> {
    at(path, |place| draft::beside(&place.real, |_| Ok(())).map(drop))
}

/// Replaces `path`, or the file that it links to, keeping its owner and permissions. It refuses a
/// read-only file, and anything but an ordinary one.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    at(path, |place| Ok(place.draft(bytes)?.persist(&place.real).map(drop)?))
}

/// Creates `path`, and fails with [`ErrorKind::AlreadyExists`] if anything has that name.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    check_new(path)?;
    at(path, |place| Ok(place.draft(bytes)?.persist_noclobber(path).map(drop)?))
}

/// Refuses, before the work, a name that is taken.
pub(crate) fn check_new(path: &Path) -> Result<(), WriteError> {
    match path.symlink_metadata() {
        Ok(_) => Err(WriteError { path: path.to_owned(), cause: ErrorKind::AlreadyExists.into() }),
        Err(_) => Ok(()),
    }
}

/// Creates the first of `name(1)`, `name(2)` and so on that is not taken.
pub(crate) fn write_numbered(name: impl Fn(u64) -> PathBuf, bytes: &[u8]) -> Result<PathBuf, WriteError> {
    let mut number = 1;
    loop {
        let path = name(number);
        match write_new(&path, bytes) {
            Err(error) if error.cause.kind() == ErrorKind::AlreadyExists => number += 1,
            written => return written.map(|()| path),
        }
    }
}

/// Opens a file that grows in place, and gives its real path too if this has created it.
pub(crate) fn open_to_extend(path: &Path) -> Result<(File, Option<PathBuf>), WriteError> {
    at(path, |Place { real, old }| {
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&real)?;
        Ok((file, old.is_none().then_some(real)))
    })
}

/// `path` with its links followed, though the file at their end need not exist.
pub(crate) fn real_path(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let names_a_folder = path.as_os_str().to_string_lossy().ends_with(std::path::is_separator);
        let (folder, name) =
            path.parent().zip(path.file_name()).filter(|_| !names_a_folder).ok_or_else(|| refusal("it is a folder"))?;
        let folder = folder.canonicalize().map_err(|error| match error.kind() {
            ErrorKind::NotFound => io::Error::new(ErrorKind::NotFound, "its folder does not exist"),
            _ => error,
        })?;
        match fs::read_link(folder.join(name)) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(folder.join(name)),
        }
    }
    Err(refusal("its links form a loop"))
}

/// A path that may be written.
struct Place {
    real: PathBuf,
    old: Option<Metadata>,
}

fn at<T>(path: &Path, work: impl FnOnce(Place) -> io::Result<T>) -> Result<T, WriteError> {
    Place::check(path).and_then(work).map_err(|cause| WriteError { path: path.to_owned(), cause })
}

fn refusal(cause: &str) -> io::Error {
    io::Error::new(ErrorKind::InvalidInput, cause)
}

impl Place {
    fn check(path: &Path) -> io::Result<Self> {
        let old = match path.metadata() {
            Ok(old) if old.is_dir() => return Err(refusal("it is a folder, not an ordinary file")),
            Ok(old) if !old.is_file() => {
                return Err(refusal("it is a pipe, a socket or a device, not an ordinary file"));
            }
            // Renaming over a file asks for no right to the file itself.
            Ok(old) if old.permissions().readonly() || !system::may_write(path) => {
                return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
            }
            Ok(old) if system::is_own_output(&old) => return Err(refusal("the printed output goes there too")),
            Ok(old) => Some(old),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        Ok(Self { real: real_path(path)?, old })
    }

    fn draft(&self, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
        draft::beside(&self.real, |mut file| {
            if let Some(old) = &self.old {
                system::keep_owner(file, old);
                file.set_permissions(old.permissions())?;
            }
            file.write_all(bytes)?;
            file.sync_all()
        })
    }
}

#[cfg(unix)]
mod system {
    use std::fs::{File, Metadata};
    use std::os::fd::AsFd;
    use std::os::unix::fs::{MetadataExt, fchown};
    use std::path::Path;

    pub fn may_write(path: &Path) -> bool {
        rustix::fs::access(path, rustix::fs::Access::WRITE_OK).is_ok()
    }

    pub fn is_own_output(file: &Metadata) -> bool {
        [std::io::stdout().as_fd(), std::io::stderr().as_fd()].into_iter().any(|stream| {
            let output = stream.try_clone_to_owned().and_then(|stream| File::from(stream).metadata());
            output.is_ok_and(|output| (output.dev(), output.ino()) == (file.dev(), file.ino()))
        })
    }

    /// As far as this user may give a file away.
    pub fn keep_owner(file: &File, old: &Metadata) {
        fchown(file, None, Some(old.gid())).and_then(|()| fchown(file, Some(old.uid()), None)).ok();
    }
}

#[cfg(not(unix))]
mod system {
    use std::fs::{File, Metadata};

    pub fn may_write(_path: &std::path::Path) -> bool {
        true
    }

    pub fn is_own_output(_file: &Metadata) -> bool {
        false
    }

    pub fn keep_owner(_file: &File, _old: &Metadata) {}
}
