//! Texts that outlast the page: drafts, and work on puzzles.

use std::path::{Path, PathBuf};

use wasm_bindgen::prelude::wasm_bindgen;

use crate::files::{SizeLimit, Source, WriteError};

mod script {
    use super::wasm_bindgen;

    #[wasm_bindgen(raw_module = "./storage.js")]
    extern "C" {
        pub fn freshName() -> String;
        pub fn list(folder: &str, has_own_first: bool) -> Vec<String>;
        pub fn read(key: &str) -> Option<String>;
        /// Gives the cause of a failure.
        pub fn write(key: &str, text: &str) -> Option<String>;
        pub fn remove(key: &str);
    }
}

pub fn folder() -> PathBuf {
    "automaze".into()
}

/// Part of a file's name that no other tab will choose.
pub fn fresh_name() -> String {
    script::freshName()
}

/// The last to be written is first.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    script::list(&folder.to_string_lossy(), false).into_iter().map(PathBuf::from).collect()
}

/// [`list`], but with this tab's own work first, so that a reload does not bring another's.
pub fn list_to_resume(folder: &Path) -> Vec<PathBuf> {
    script::list(&folder.to_string_lossy(), true).into_iter().map(PathBuf::from).collect()
}

pub fn read(path: &Path, limit: SizeLimit) -> Option<Source> {
    let key = path.to_string_lossy();
    script::read(&key).filter(|text| text.len() as u64 <= limit.bytes).map(|text| Source::new(key, text))
}

pub fn write(path: &Path, text: &str) -> Result<(), WriteError> {
    let failure = |cause| WriteError { path: "to this browser's storage".into(), cause: std::io::Error::other(cause) };
    script::write(&path.to_string_lossy(), text).map(failure).map_or(Ok(()), Err)
}

pub fn remove(path: &Path) -> Result<(), WriteError> {
    script::remove(&path.to_string_lossy());
    Ok(())
}
