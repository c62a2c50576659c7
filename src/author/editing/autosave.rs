//! Unsaved work, kept in a folder of its own until it is saved or given up.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::files::{SizeLimit, WriteError};
use crate::platform::storage;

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

    /// Takes up the latest draft.
    pub(super) fn restore(&mut self) -> Option<&Autosave> {
        let prefix = self.prefix();
        let is_named =
            |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&prefix));
        let named = storage::list_to_resume(&self.folder).into_iter().filter(is_named);
        let mut drafts = named.filter_map(|path| Some((read(&path)?, path)));
        let (draft, path) = drafts.find(|(draft, _)| draft.scene == self.scene)?;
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
        let fresh = || self.folder.join(format!("{}-{}.json", self.prefix(), storage::fresh_name()));
        let path = self.own_file().map_or_else(fresh, Path::to_owned);
        storage::write(&path, &serde_json::to_string_pretty(&draft).expect("it is a number and three strings"))?;
        self.own = Some((path, draft));
        Ok(())
    }

    pub(super) fn discard(&mut self) -> Result<(), WriteError> {
        if let Some(path) = self.own_file() {
            storage::remove(path)?;
        }
        self.own = None;
        Ok(())
    }
}

/// A draft that this release cannot read is left where it is.
fn read(path: &Path) -> Option<Autosave> {
    let source = storage::read(path, SizeLimit::INPUT)?;
    serde_json::from_str::<Autosave>(&source.text).ok().filter(|draft| draft.version == VERSION)
}
