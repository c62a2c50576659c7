//! The file that a write fills before it takes the real name. None outlasts its process for good.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::{Builder, NamedTempFile};

const PREFIX: &str = ".automaze-draft-";

/// A filled file in the folder of `path`. It is locked, which tells it from one that was abandoned.
pub(super) fn beside(path: &Path, fill: impl Fn(&File) -> io::Result<()>) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    remove_abandoned(folder);
    #[cfg(target_os = "linux")]
    if let Ok(draft) = named_once_full(folder, &fill) {
        return Ok(draft);
    }
    // Opening the draft ourselves gives it a new file's usual permissions, not a private one's.
    let draft = Builder::new().prefix(PREFIX).make_in(folder, |name| {
        let file = File::create_new(name)?;
        file.lock().ok();
        // Until it was locked, another process could take it for abandoned. This error asks for a new name.
        if name.exists() { Ok(file) } else { Err(io::ErrorKind::AlreadyExists.into()) }
    })?;
    fill(draft.as_file())?;
    Ok(draft)
}

/// A kill during the write leaves nothing at all. Not every file system can do this.
#[cfg(target_os = "linux")]
fn named_once_full(folder: &Path, fill: impl Fn(&File) -> io::Result<()>) -> io::Result<NamedTempFile> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
    let file = File::from(open(folder, flags, Mode::from_raw_mode(0o666))?);
    file.lock()?;
    fill(&file)?;
    let handle = format!("/proc/self/fd/{}", file.as_raw_fd());
    let link = |name: &Path| Ok(linkat(CWD, &handle, CWD, name, AtFlags::SYMLINK_FOLLOW)?);
    let name = Builder::new().prefix(PREFIX).make_in(folder, link)?.into_temp_path();
    Ok(NamedTempFile::from_parts(file, name))
}

fn remove_abandoned(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(draft) = File::options().write(true).open(entry.path())
            && draft.try_lock().is_ok()
        {
            fs::remove_file(entry.path()).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_write_removes_an_abandoned_draft_and_no_other_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.dot");
        let in_use = beside(&path, |_| Ok(())).unwrap();
        let [abandoned, other] = [&format!("{PREFIX}abcdef"), ".tmpabcdef"].map(|name| folder.path().join(name));
        [&abandoned, &other].iter().for_each(|file| fs::write(file, "half").unwrap());
        beside(&path, |_| Ok(())).unwrap();
        assert_eq!([abandoned.exists(), other.exists(), in_use.path().exists()], [false, true, true]);
    }

    #[test]
    fn a_failed_write_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        assert!(beside(&folder.path().join("a.dot"), |_| Err(io::ErrorKind::StorageFull.into())).is_err());
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}
