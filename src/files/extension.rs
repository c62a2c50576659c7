//! What a file's extension names, in any letter case.

use std::path::Path;

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub fn by_extension<T: Copy>(path: &Path, known: &[(&str, T)]) -> Option<T> {
    known.iter().find(|(name, _)| has_extension(path, name)).map(|&(_, item)| item)
}
