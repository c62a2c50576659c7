//! From files and folders to the scenes in them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::files::{InputError, has_extension};
use crate::world::built_in;

const USUAL_FOLDER: &str = "scenes";

/// The scenes to test, each once. With no path, those in `scenes/`, or else the built-in ones.
/// A path that holds no scene is an error.
pub fn find_scenes(paths: &[PathBuf]) -> Result<Vec<String>, InputError> {
    if paths.is_empty() {
        return match Path::new(USUAL_FOLDER).is_dir() {
            true => find_scenes(&[USUAL_FOLDER.into()]),
            false => Ok(built_in::all().iter().map(|scene| scene.name.to_owned()).collect()),
        };
    }
    let mut scenes = Vec::new();
    for path in paths {
        let before = scenes.len();
        if path.is_dir() {
            search(path, &mut HashSet::new(), &mut scenes)?;
        } else if !path.exists() && built_in::source(&path.to_string_lossy()).is_none() {
            return Err(fault(path, "no such file, folder or built-in scene"));
        } else if is_scene(path) || path.extension().is_none() {
            scenes.push(path.clone());
        }
        if scenes.len() == before {
            return Err(fault(path, "it holds no scene; a scene's file ends in .ron"));
        }
    }
    let mut seen = HashSet::new();
    scenes.retain(|scene| seen.insert(real(scene)));
    Ok(scenes.iter().map(|scene| scene.display().to_string()).collect())
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

fn fault(path: &Path, message: &str) -> InputError {
    InputError::about(&path.display().to_string(), message)
}

/// Whether the path is named as a scene's file is.
pub fn is_scene(path: &Path) -> bool {
    has_extension(path, "ron")
}

/// Skips hidden entries, which is where editors keep their locks and backups.
fn search(folder: &Path, searched: &mut HashSet<PathBuf>, scenes: &mut Vec<PathBuf>) -> Result<(), InputError> {
    if !searched.insert(real(folder)) {
        return Ok(());
    }
    let entries = folder.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut entries = entries.map_err(|error| fault(folder, &format!("cannot read it: {error}")))?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_cached_key(std::fs::DirEntry::file_name);
    for path in entries.iter().map(std::fs::DirEntry::path) {
        if path.is_dir() {
            search(&path, searched, scenes)?;
        } else if is_scene(&path) {
            scenes.push(path);
        }
    }
    Ok(())
}
