//! From the paths that a teacher gives to the files in them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::files::{InputError, SizeLimit, Source};

/// A file to grade, or a folder and why it gives none.
pub(super) struct Submission {
    pub path: PathBuf,
    pub fault: Option<String>,
}

/// Each named file, and each folder's files at any depth, by name. In a folder, hidden entries and `left_out`
/// are passed over.
pub(super) fn find(paths: &[PathBuf], left_out: &[&Path]) -> Vec<Submission> {
    let left_out: Vec<PathBuf> = left_out.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let is_left_out = |path: &Path| {
        left_out
            .iter()
            .any(|out| out.file_name() == path.file_name() && path.canonicalize().is_ok_and(|real| real == *out))
    };
    let (mut found, mut searched) = (Vec::new(), HashSet::new());
    let mut open: Vec<PathBuf> = paths.iter().rev().cloned().collect();
    while let Some(path) = open.pop() {
        if !path.is_dir() {
            found.push(Submission { path, fault: None });
        } else if searched.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
            match entries(&path).map(|all| all.into_iter().filter(|entry| !is_left_out(entry)).collect::<Vec<_>>()) {
                Ok(entries) if !entries.is_empty() => open.extend(entries.into_iter().rev()),
                Ok(_) => found.push(Submission { path, fault: Some("the folder holds no file".to_owned()) }),
                Err(error) => found.push(Submission { path, fault: Some(format!("cannot read it: {error}")) }),
            }
        }
    }
    found
}

fn entries(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    // Systems and archivers leave these beside what a student put there.
    const LITTER: [&str; 3] = ["__MACOSX", "Thumbs.db", "desktop.ini"];
    let mut names = folder.read_dir()?.map(|entry| Ok(entry?.file_name())).collect::<std::io::Result<Vec<_>>>()?;
    names.retain(|name| !name.as_encoded_bytes().starts_with(b".") && !LITTER.iter().any(|litter| name == litter));
    names.sort_unstable();
    Ok(names.into_iter().map(|name| folder.join(name)).collect())
}

/// Opening a pipe would wait for ever, so only an ordinary file is opened.
pub(super) fn read_ordinary(path: &Path, limit: SizeLimit) -> Result<Source, InputError> {
    match path.metadata() {
        Ok(metadata) if !metadata.is_file() => {
            Err(InputError::about(&path.display().to_string(), "it is not an ordinary file"))
        }
        _ => Source::read(path, limit),
    }
}
