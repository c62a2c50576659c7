//! The kinds of file that an answer can be, by their extensions.

use std::path::Path;

use crate::classroom::hand_in;
use crate::files::by_extension;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Dot,
    Jflap,
    Json,
    Pattern,
    HandIn,
}

pub(super) const EXTENSIONS: [(&str, Kind); 10] = [
    ("dot", Kind::Dot),
    ("gv", Kind::Dot),
    ("jff", Kind::Jflap),
    ("jflap", Kind::Jflap),
    ("json", Kind::Json),
    ("txt", Kind::Pattern),
    ("re", Kind::Pattern),
    ("regex", Kind::Pattern),
    ("pattern", Kind::Pattern),
    (hand_in::EXTENSION, Kind::HandIn),
];

pub(super) fn kind_of(path: &Path) -> Option<Kind> {
    by_extension(path, &EXTENSIONS)
}

/// Whether the path is named as an answer's file is.
pub fn is_answer(path: &Path) -> bool {
    kind_of(path).is_some()
}
