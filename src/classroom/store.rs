//! Where work in progress is kept. This is all of guess mode's storage.
//!
//! Each sitting writes a file of its own and no other, so two windows need no lock and cannot lose each other's
//! work. There is no separate record of progress: a puzzle is solved if one of its files is judged so.

use std::path::{Path, PathBuf};

use super::attempt::Attempt;
use super::hand_in;
use super::puzzle::Puzzle;
use crate::files::{InputError, Source, WriteError};
use crate::platform::storage;

/// The default keeps nothing.
#[derive(Debug, Default)]
pub struct Store {
    folder: Option<PathBuf>,
    /// The file that this sitting writes.
    own: Option<PathBuf>,
    /// The unfinished work that it goes on from, which its own file replaces.
    continued: Option<(PathBuf, Source)>,
}

impl Store {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { folder: Some(folder), ..Self::default() }
    }

    /// Reads a file that the student has chosen.
    pub fn read(path: &Path) -> Result<Source, InputError> {
        super::submissions::read_ordinary(path, hand_in::SIZE_LIMIT)
    }

    /// Begins a sitting with the latest work on `puzzle`, if there is any.
    pub fn resume(&mut self, puzzle: &Puzzle) -> Option<Attempt> {
        self.begin();
        let (path, source, attempt) = self.attempts(puzzle, storage::list_to_resume).next()?;
        self.continued = (!attempt.is_solved()).then_some((path, source));
        Some(attempt)
    }

    /// Begins a sitting that leaves all earlier work as it is.
    pub fn begin(&mut self) {
        (self.own, self.continued) = (None, None);
    }

    pub fn save(&mut self, puzzle: &Puzzle, attempt: &Attempt) -> Result<(), WriteError> {
        let Some(folder) = self.folder_of(puzzle) else { return Ok(()) };
        let fresh = || folder.join(storage::fresh_name()).with_extension(hand_in::EXTENSION);
        storage::write(self.own.get_or_insert_with(fresh), &hand_in::write(puzzle, attempt))?;
        // If another window has added to it since, it is no longer ours to replace.
        let is_unchanged = |(path, was): &(PathBuf, _)| storage::read(path, hand_in::SIZE_LIMIT).as_ref() == Some(was);
        if let Some((path, _)) = self.continued.take().filter(is_unchanged) {
            storage::remove(&path).ok();
        }
        Ok(())
    }

    /// The first solution. A later one was found knowing the rule.
    pub fn solution(&self, puzzle: &Puzzle) -> Option<Attempt> {
        self.attempts(puzzle, storage::list).map(|(.., attempt)| attempt).filter(Attempt::is_solved).last()
    }

    fn folder_of(&self, puzzle: &Puzzle) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(puzzle.rung().map_or_else(|| puzzle.secret_id(), super::ladder::name)))
    }

    /// A file that cannot be read is passed over, and left for a release that can.
    fn attempts<'a>(
        &self,
        puzzle: &'a Puzzle,
        list: fn(&Path) -> Vec<PathBuf>,
    ) -> impl Iterator<Item = (PathBuf, Source, Attempt)> + use<'a> {
        let files = self.folder_of(puzzle).map(|folder| list(&folder)).unwrap_or_default();
        files.into_iter().filter(|path| hand_in::is_named(path)).filter_map(|path| {
            let source = storage::read(&path, hand_in::SIZE_LIMIT)?;
            hand_in::read(&source, puzzle).ok().map(|attempt| (path, source, attempt))
        })
    }
}
