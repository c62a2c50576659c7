//! The journal on disk: a JSON header, then one line for each word, in the order first walked.
//!
//! A record counts only once its line has ended.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::contents::Contents;
use super::record::{DROPPED, Record};
use super::{Identity, JournalError};
use crate::automaton::Alphabet;
use crate::files::open_to_extend;
use crate::learn::NodeId;

const FORMAT: &str = "automaze-journal";
const MAX_LINE_BYTES: u64 = 8 << 20;
const NOT_A_JOURNAL: &str = "this file is not a journal, and is left as it is";

/// Each is a version of the format. A journal has the first that will do.
#[derive(Clone, Copy)]
pub(super) enum Form {
    Plain = 1,
    Naming = 2,
    Tape = 3,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
    actions: Vec<String>,
    environment: Identity,
}

pub(super) struct JournalFile {
    path: PathBuf,
    out: BufWriter<File>,
    flushes_each: bool,
    version: u64,
    /// What to do before the first new record. Until then the file is not touched.
    preparation: Option<Preparation>,
}

struct Preparation {
    sound_bytes: u64,
    /// For a file that has none.
    header: Vec<u8>,
    /// The real path, if this run has made the file.
    created: Option<PathBuf>,
}

impl JournalFile {
    pub fn open(
        path: &Path,
        identity: &Identity,
        alphabet: &Alphabet,
        form: Form,
    ) -> Result<(Self, Contents), JournalError> {
        let header = Header {
            format: FORMAT.to_owned(),
            version: form as u64,
            actions: alphabet.names().map(str::to_owned).collect(),
            environment: identity.clone(),
        };
        let open = || -> Result<_, Box<dyn std::error::Error>> {
            let (file, created) = open_locked(path)?;
            let (contents, sound_bytes, version) = load(&file, &header)?;
            let header = if sound_bytes == 0 { (serde_json::to_string(&header)? + "\n").into() } else { Vec::new() };
            let (out, preparation) = (BufWriter::new(file), Some(Preparation { sound_bytes, header, created }));
            Ok((
                Self { path: path.to_owned(), out, flushes_each: identity.is_foreign(), version, preparation },
                contents,
            ))
        };
        open().map_err(|cause| JournalError { path: path.to_owned(), cause: cause.to_string() })
    }

    pub fn error(&self, cause: String) -> JournalError {
        JournalError { path: self.path.clone(), cause }
    }

    pub fn holds_names(&self) -> bool {
        self.version >= Form::Naming as u64
    }

    pub fn has_grown(&self) -> bool {
        self.preparation.is_none()
    }

    pub fn append(&mut self, record: &Record) -> Result<(), JournalError> {
        self.write(record).map_err(|error| self.unwritable(&error))
    }

    pub fn flush(&mut self) -> Result<(), JournalError> {
        self.out.flush().map_err(|error| self.unwritable(&error))
    }

    fn unwritable(&self, error: &io::Error) -> JournalError {
        self.error(format!("cannot write it: {error}"))
    }

    fn write(&mut self, record: &Record) -> io::Result<()> {
        if let Some(Preparation { sound_bytes, header, .. }) = self.preparation.take() {
            let file = self.out.get_mut();
            file.set_len(sound_bytes)?;
            file.seek(SeekFrom::Start(sound_bytes))?;
            file.write_all(&header)?;
        }
        writeln!(self.out, "{record}")?;
        if self.flushes_each { self.out.flush() } else { Ok(()) }
    }
}

impl Drop for JournalFile {
    /// A run that observed nothing leaves no empty file.
    fn drop(&mut self) {
        if let Some(Preparation { sound_bytes: 0, created: Some(real), .. }) = &self.preparation {
            std::fs::remove_file(real).ok();
        }
    }
}

fn open_locked(path: &Path) -> Result<(File, Option<PathBuf>), String> {
    /// A run that has just been killed or cancelled lets go within this many pauses.
    const TRIES: usize = 25;
    const PAUSE: Duration = Duration::from_millis(20);
    for _ in 0..TRIES {
        let (file, created) = open_to_extend(path).map_err(|error| format!("cannot write it: {}", error.cause))?;
        match file.try_lock() {
            Ok(()) => return Ok((file, created)),
            Err(TryLockError::WouldBlock) => std::thread::sleep(PAUSE),
            Err(TryLockError::Error(error)) => return Err(format!("cannot lock it: {error}")),
        }
    }
    Err("another run is using it".to_owned())
}

/// The records, the length of the file without a torn last line, and its version.
fn load(file: &File, expected: &Header) -> Result<(Contents, u64, u64), String> {
    let mut input = BufReader::new(file);
    let mut read = |line: &mut Vec<u8>| {
        line.clear();
        input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', line).map_err(|error| format!("cannot read it: {error}"))
    };
    let (mut contents, mut words, mut line) = (Contents::default(), Vec::new(), Vec::new());
    let mut sound_bytes = read(&mut line)? as u64;
    if !line.ends_with(b"\n") {
        let opening = format!("{{\"format\":\"{FORMAT}\"");
        let is_torn_header = opening.bytes().zip(&line).all(|(ours, &theirs)| ours == theirs);
        if is_torn_header && line.contains(&b'\r') {
            return Err("its lines end in carriage returns alone; convert them to line feeds".to_owned());
        }
        return if is_torn_header && sound_bytes < MAX_LINE_BYTES {
            Ok((contents, 0, expected.version))
        } else {
            Err(NOT_A_JOURNAL.to_owned())
        };
    }
    let version = check_header(&line, expected)?;
    let actions = expected.actions.len() + usize::from(version == Form::Tape as u64);
    for number in 2u64.. {
        let length = read(&mut line)? as u64;
        if !line.ends_with(b"\n") && length < MAX_LINE_BYTES {
            break;
        }
        sound_bytes += length;
        if line.trim_ascii().is_empty() {
            contents.add_blank();
            continue;
        }
        let damaged = || {
            format!(
                "line {number} is damaged. To keep the rest, change that line to `{DROPPED}`, which loses only its \
                 word and those that extend it"
            )
        };
        words.push(take(&line, &words, actions, &mut contents).ok_or_else(damaged)?);
    }
    Ok((contents, sound_bytes, version))
}

/// Adds a line's record, and gives its word if it has one. `words` are those of the records before it.
/// The result is `None` if the line is damaged.
fn take(line: &[u8], words: &[Option<NodeId>], actions: usize, contents: &mut Contents) -> Option<Option<NodeId>> {
    if line.trim_ascii().eq_ignore_ascii_case(DROPPED.as_bytes()) {
        contents.add_dropped();
        return Some(None);
    }
    let Record { origin, answer, view_name } = Record::parse(line)?;
    contents.view_names.extend(answer.and_then(|seen| seen.view).zip(view_name));
    let step = match origin {
        None => None,
        Some((_, action)) if action.index() >= actions => return None,
        Some((parent, action)) => match *words.get(parent)? {
            Some(parent) => Some((parent, action)),
            None => {
                contents.add_dropped();
                return Some(None);
            }
        },
    };
    contents.word(step).is_none().then(|| contents.add(step, answer))
}

/// Gives the version.
fn check_header(line: &[u8], expected: &Header) -> Result<u64, String> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let header: serde_json::Value = serde_json::from_slice(line).unwrap_or_default();
    if header["format"] != FORMAT {
        return Err(NOT_A_JOURNAL.to_owned());
    } else if !header["version"].as_u64().is_some_and(|version| (1..=Form::Tape as u64).contains(&version)) {
        return Err(format!(
            "it is version {} of the format, and this release reads up to {}",
            header["version"],
            Form::Tape as u64
        ));
    }
    let header = Header::deserialize(header).map_err(|error| format!("line 1 is damaged: {error}"))?;
    let other_actions = || (header.actions != expected.actions).then(|| "it has other actions".to_owned());
    match header.environment.difference(&expected.environment).or_else(other_actions) {
        Some(how) => Err(format!("it is from another environment: {how}")),
        None => match [header.version, expected.version].map(|version| version == Form::Tape as u64) {
            [true, false] => Err("it was begun by a run that allowed for noise, and this one does not".to_owned()),
            [false, true] => Err("it was begun by a run that did not allow for noise, so start a new one".to_owned()),
            _ => Ok(header.version),
        },
    }
}
