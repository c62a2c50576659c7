//! A scene that is being edited: its text, its history, its file and its draft.

use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::autosave::Autosaves;
use super::history::History;
use super::{Edit, EditError, Gesture};
use crate::files::{InputError, SizeLimit, Source, WriteError, has_extension, write_atomically, write_new};

/// Where a scene comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Home {
    File(PathBuf),
    /// A built-in or imported scene, which can only be saved as a new file.
    Unfiled(String),
}

impl Home {
    /// The same for every way of naming one file, from any folder.
    pub fn identity(&self) -> String {
        match self {
            Self::File(path) => {
                let full = path.canonicalize().or_else(|_| std::path::absolute(path));
                full.as_ref().unwrap_or(path).display().to_string()
            }
            Self::Unfiled(name) => name.clone(),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("this scene has no file yet; save it as a new one")]
    NoFile,
    #[error("the file has changed on disk; choose which version to keep")]
    ChangedOnDisk,
    #[error("{} exists already; choose another name", .0.display())]
    Exists(PathBuf),
    #[error(transparent)]
    Unreadable(#[from] InputError),
    #[error(transparent)]
    Write(#[from] WriteError),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DiskChange {
    None,
    /// The file now holds this. Without unsaved work the text follows it; otherwise there is a conflict.
    Changed(Source),
    Unreadable(InputError),
}

#[derive(Debug)]
pub struct Document {
    home: Home,
    /// With plain line ends. Saving gives the file its own back.
    text: String,
    /// The saved text that `text` started from.
    base: String,
    /// What the file held when it was last looked at.
    on_disk: String,
    uses_crlf: bool,
    history: History,
    revision: u64,
    drafts_folder: PathBuf,
    drafts: Autosaves,
    draft_is_stale: bool,
}

impl Document {
    /// Opens a scene whose saved text is `saved`, with any unsaved work that `drafts_folder` has for it.
    pub fn open(home: Home, saved: &str, drafts_folder: &Path) -> Self {
        let (saved, uses_crlf) = with_plain_line_ends(saved);
        let mut document = Self {
            drafts: Autosaves::new(drafts_folder, home.identity()),
            drafts_folder: drafts_folder.to_owned(),
            home,
            text: saved.clone(),
            base: saved.clone(),
            on_disk: saved,
            uses_crlf,
            history: History::default(),
            revision: 0,
            draft_is_stale: false,
        };
        if let Some(draft) = document.drafts.restore().cloned() {
            document.set_text(draft.text, None);
            if document.is_modified() && matches!(document.home, Home::File(_)) {
                document.base = draft.base;
            }
            document.draft_is_stale = !document.is_modified();
        }
        document
    }

    pub fn home(&self) -> &Home {
        &self.home
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn source(&self) -> Source {
        let name = match &self.home {
            Home::File(path) => path.display().to_string(),
            Home::Unfiled(name) => name.clone(),
        };
        Source::new(name, &self.text)
    }

    /// Goes up whenever the text changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_modified(&self) -> bool {
        self.text != self.on_disk
    }

    /// Whether the file and the text have both changed, so that saving would lose something.
    pub fn has_conflict(&self) -> bool {
        self.base != self.on_disk && self.is_modified()
    }

    pub fn set_text(&mut self, text: String, gesture: Option<Gesture>) {
        if text != self.text {
            self.history.change(&mut self.text, text, gesture);
            self.changed();
        }
    }

    pub fn apply(&mut self, edit: &Edit, gesture: Option<Gesture>) -> Result<(), EditError> {
        edit.apply(&self.text).map(|text| self.set_text(text, gesture))
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        self.history.undo(&mut self.text);
        self.changed();
    }

    pub fn redo(&mut self) {
        self.history.redo(&mut self.text);
        self.changed();
    }

    fn changed(&mut self) {
        self.revision += 1;
        self.draft_is_stale = true;
        if !self.is_modified() {
            self.base.clone_from(&self.on_disk);
        }
    }

    /// Goes back to the saved text. It can be undone.
    pub fn revert(&mut self) {
        self.set_text(self.on_disk.clone(), None);
    }

    /// Ends a conflict in favour of the text, which the next save will write. Undo gives the file's version.
    pub fn keep_mine(&mut self) {
        let mine = self.text.clone();
        self.revert();
        self.set_text(mine, None);
    }

    /// Reads the file again.
    pub fn check_disk(&mut self) -> DiskChange {
        let Home::File(path) = &self.home else { return DiskChange::None };
        let source = match Source::read(path, SizeLimit::SCENE) {
            Ok(source) => source,
            Err(error) => return DiskChange::Unreadable(error),
        };
        let (text, uses_crlf) = with_plain_line_ends(&source.text);
        self.uses_crlf = uses_crlf;
        if text == self.on_disk {
            return DiskChange::None;
        }
        let follows = !self.is_modified() || text == self.text;
        self.on_disk = text;
        if follows {
            self.revert();
            self.changed();
        }
        DiskChange::Changed(source)
    }

    /// Writes the file, unless that would overwrite a change that the user has not ruled on.
    pub fn save(&mut self) -> Result<(), SaveError> {
        let Home::File(path) = self.home.clone() else { return Err(SaveError::NoFile) };
        match self.check_disk() {
            DiskChange::Unreadable(_) if !path.exists() => write_new(&path, &self.encode(None))?,
            DiskChange::Unreadable(error) => return Err(error.into()),
            _ if self.has_conflict() => return Err(SaveError::ChangedOnDisk),
            _ if self.is_modified() => write_atomically(&path, &self.encode(marked_encoding(&path)))?,
            _ => {}
        }
        self.saved()
    }

    /// Writes a new file, which becomes the scene's own. `.ron` is added to a name that lacks it.
    pub fn save_as(&mut self, path: &Path) -> Result<(), SaveError> {
        let path = if has_extension(path, "ron") { path.to_owned() } else { path.with_added_extension("ron") };
        let home = Home::File(path.clone());
        if home.identity() == self.home.identity() {
            return self.save();
        }
        write_new(&path, &self.encode(None)).map_err(|error| match error.cause.kind() {
            ErrorKind::AlreadyExists => SaveError::Exists(path),
            _ => error.into(),
        })?;
        let saved = self.saved();
        (self.drafts, self.home) = (Autosaves::new(&self.drafts_folder, home.identity()), home);
        saved
    }

    fn saved(&mut self) -> Result<(), SaveError> {
        self.on_disk.clone_from(&self.text);
        self.base.clone_from(&self.text);
        self.draft_is_stale = true;
        Ok(self.keep_draft()?)
    }

    /// The text as a file's bytes, with the byte-order mark of `encoding`.
    fn encode(&self, encoding: Option<&'static encoding_rs::Encoding>) -> Vec<u8> {
        let mark = if encoding.is_some() { "\u{feff}" } else { "" };
        let text =
            if self.uses_crlf { self.text.replace("\r\n", "\n").replace('\n', "\r\n") } else { self.text.clone() };
        let text = format!("{mark}{text}");
        if encoding == Some(encoding_rs::UTF_16LE) {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if encoding == Some(encoding_rs::UTF_16BE) {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            text.into_bytes()
        }
    }

    /// Whether the text has changed since [`keep_draft`](Self::keep_draft) last succeeded.
    pub fn draft_is_stale(&self) -> bool {
        self.draft_is_stale
    }

    /// Writes unsaved work to the drafts folder, or removes the draft if there is none. Dropping does it too.
    pub fn keep_draft(&mut self) -> Result<(), WriteError> {
        if self.draft_is_stale {
            if self.is_modified() { self.drafts.keep(&self.base, &self.text) } else { self.drafts.discard() }?;
            self.draft_is_stale = false;
        }
        Ok(())
    }
}

impl Drop for Document {
    fn drop(&mut self) {
        // Whoever can report a failure has already called this.
        let _ = self.keep_draft();
    }
}

/// Text whose line ends are mixed is left as it is, so that saving changes none of them.
fn with_plain_line_ends(text: &str) -> (String, bool) {
    let pairs = text.matches("\r\n").count();
    let uses_crlf = pairs > 0 && pairs == text.matches('\n').count();
    (if uses_crlf { text.replace("\r\n", "\n") } else { text.to_owned() }, uses_crlf)
}

fn marked_encoding(path: &Path) -> Option<&'static encoding_rs::Encoding> {
    let mut start = Vec::new();
    std::fs::File::open(path).ok()?.take(3).read_to_end(&mut start).ok()?;
    encoding_rs::Encoding::for_bom(&start).map(|(encoding, _)| encoding)
}
