//! Unsaved work, kept in a folder of its own until it is saved or given up.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::files::{WriteError, write_atomically, write_numbered};

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Autosave {
    version: u32,
    /// The scene's full path, or the name of one that has no file.
    scene: String,
    /// The saved text that the work started from.
    pub base: String,
    pub text: String,
}

/// The drafts of one scene. There can be several, when several windows edit it.
#[derive(Debug)]
pub(super) struct Autosaves {
    folder: PathBuf,
    scene: String,
    /// The file that this window last read or wrote, and what was in it then.
    own: Option<(PathBuf, Autosave)>,
}

impl Autosaves {
    pub(super) fn new(folder: &Path, scene: String) -> Self {
        Self { folder: folder.to_owned(), scene, own: None }
    }

    /// How the names of this scene's drafts begin. It only narrows the search, and helps people.
    fn prefix(&self) -> String {
        let name = Path::new(&self.scene).file_stem().unwrap_or_default().to_string_lossy();
        name.chars().take(40).map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '-' }).collect()
    }

    /// Takes up the newest draft.
    pub(super) fn restore(&mut self) -> Option<&Autosave> {
        let prefix = self.prefix();
        let files = std::fs::read_dir(&self.folder).ok()?.flatten();
        let named = files.filter(|file| file.file_name().to_string_lossy().starts_with(&prefix));
        let drafts =
            named.filter_map(|file| Some((file.metadata().ok()?.modified().ok()?, file.path(), read(&file.path())?)));
        let (_, path, draft) = drafts.filter(|(_, _, draft)| draft.scene == self.scene).max_by_key(|found| found.0)?;
        Some(&self.own.insert((path, draft)).1)
    }

    /// The file that is this window's to change: none if another window has written to it since.
    fn own_file(&self) -> Option<&Path> {
        let (path, draft) = self.own.as_ref()?;
        (read(path).as_ref() == Some(draft)).then_some(path)
    }

    pub(super) fn keep(&mut self, base: &str, text: &str) -> Result<(), WriteError> {
        let draft =
            Autosave { version: VERSION, scene: self.scene.clone(), base: base.to_owned(), text: text.to_owned() };
        let in_folder = |cause| WriteError { path: self.folder.clone(), cause };
        let bytes = serde_json::to_vec_pretty(&draft).map_err(|error| in_folder(error.into()))?;
        let path = match self.own_file() {
            Some(path) => write_atomically(path, &bytes).map(|()| path.to_owned())?,
            None => {
                create_private_folder(&self.folder).map_err(in_folder)?;
                write_numbered(|number| self.folder.join(format!("{}-{number}.json", self.prefix())), &bytes)?
            }
        };
        self.own = Some((path, draft));
        Ok(())
    }

    pub(super) fn discard(&mut self) -> Result<(), WriteError> {
        if let Some(path) = self.own_file() {
            std::fs::remove_file(path).map_err(|cause| WriteError { path: path.to_owned(), cause })?;
        }
        self.own = None;
        Ok(())
    }
}

/// A draft that this release cannot read is left where it is.
fn read(path: &Path) -> Option<Autosave> {
    serde_json::from_slice::<Autosave>(&std::fs::read(path).ok()?).ok().filter(|draft| draft.version == VERSION)
}

/// A draft is a copy of a file that may be private.
fn create_private_folder(folder: &Path) -> std::io::Result<()> {
    let mut builder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}
