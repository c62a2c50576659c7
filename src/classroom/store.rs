//! Where work in progress is kept. This is all of guess mode's storage.
//!
//! Each sitting writes a file of its own and no other, so two windows need no lock and cannot lose each other's
//! work. There is no separate record of progress: a puzzle is solved if one of its files is judged so.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::attempt::Attempt;
use super::hand_in;
use super::puzzle::Puzzle;
use crate::files::{InputError, Source, WriteError, write_atomically};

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
        let (path, source, attempt) = self.attempts(puzzle).next()?;
        self.continued = (!attempt.is_solved()).then_some((path, source));
        Some(attempt)
    }

    /// Begins a sitting that leaves all earlier work as it is.
    pub fn begin(&mut self) {
        (self.own, self.continued) = (None, None);
    }

    pub fn save(&mut self, puzzle: &Puzzle, attempt: &Attempt) -> Result<(), WriteError> {
        let Some(folder) = self.folder_of(puzzle) else { return Ok(()) };
        std::fs::create_dir_all(&folder).map_err(|cause| WriteError { path: folder.clone(), cause })?;
        let own = self.own.get_or_insert_with(|| {
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
            folder.join(format!("{now}-{}.{}", std::process::id(), hand_in::EXTENSION))
        });
        write_atomically(own, hand_in::write(puzzle, attempt).as_bytes())?;
        // If another window has added to it since, it is no longer ours to replace.
        if let Some((path, _)) = self.continued.take().filter(|(path, was)| Self::read(path).as_ref() == Ok(was)) {
            std::fs::remove_file(path).ok();
        }
        Ok(())
    }

    /// The first solution. A later one was found knowing the rule.
    pub fn solution(&self, puzzle: &Puzzle) -> Option<Attempt> {
        self.attempts(puzzle).map(|(.., attempt)| attempt).filter(Attempt::is_solved).last()
    }

    fn folder_of(&self, puzzle: &Puzzle) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(puzzle.rung().map_or_else(|| puzzle.secret_id(), super::ladder::name)))
    }

    /// The latest first. A file that cannot be read is passed over, and left for a release that can.
    fn attempts<'a>(&self, puzzle: &'a Puzzle) -> impl Iterator<Item = (PathBuf, Source, Attempt)> + use<'a> {
        let entries = self.folder_of(puzzle).and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
        let dated = entries.filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())));
        let mut files: Vec<_> = dated.filter(|(_, path)| hand_in::is_named(path)).collect();
        files.sort_unstable();
        files.into_iter().rev().filter_map(|(_, path)| {
            let source = Self::read(&path).ok()?;
            hand_in::read(&source, puzzle).ok().map(|attempt| (path, source, attempt))
        })
    }
}
