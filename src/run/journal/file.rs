//! The journal on disk: a JSON header, then one line for each word, in the order first walked.
//!
//! A record is `PARENT ACTION OUTCOME [VIEW]`: the number of the record that it extends, the
//! action's place in the header's list, `accepted + 2 * over`, and the view in hexadecimal. Record 0
//! is the reset, with `-` for the first two. A record counts only once its line has ended.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Identity, JournalError};
use crate::automaton::{Alphabet, Symbol};
use crate::environment::{Observation, View};
use crate::learn::{NodeId, ObservationTree};

const FORMAT: &str = "automaze-journal";
const VERSION: u64 = 1;
const MAX_LINE_BYTES: u64 = 8 << 20;
const NOT_A_JOURNAL: &str = "this file is not a journal, and is left as it is";

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
    actions: Vec<String>,
    environment: Identity,
}

/// A word's parent and last action. The empty word has neither.
type Origin<Parent> = Option<(Parent, Symbol)>;

pub(super) struct JournalFile {
    path: PathBuf,
    out: BufWriter<File>,
    flushes_each: bool,
    /// What to do before the first new record. Until then the file is not touched.
    preparation: Option<Preparation>,
}

struct Preparation {
    sound_bytes: u64,
    /// For a file that has none.
    header: Vec<u8>,
}

impl JournalFile {
    pub fn open(
        path: &Path,
        identity: &Identity,
        alphabet: &Alphabet,
    ) -> Result<(Self, ObservationTree), JournalError> {
        let header = Header {
            format: FORMAT.to_owned(),
            version: VERSION,
            actions: alphabet.names().map(str::to_owned).collect(),
            environment: identity.clone(),
        };
        let open = || -> Result<_, Box<dyn std::error::Error>> {
            let file = open_locked(path)?;
            let (tree, sound_bytes) = load(&file, &header)?;
            let header = if sound_bytes == 0 { (serde_json::to_string(&header)? + "\n").into() } else { Vec::new() };
            let (out, preparation) = (BufWriter::new(file), Some(Preparation { sound_bytes, header }));
            Ok((Self { path: path.to_owned(), out, flushes_each: identity.is_costly(), preparation }, tree))
        };
        open().map_err(|cause| JournalError { path: path.to_owned(), cause: cause.to_string() })
    }

    pub fn error(&self, cause: String) -> JournalError {
        JournalError { path: self.path.clone(), cause }
    }

    pub fn has_grown(&self) -> bool {
        self.preparation.is_none()
    }

    pub fn append(&mut self, origin: Origin<NodeId>, seen: Observation) -> Result<(), JournalError> {
        self.write(origin, seen).map_err(|error| self.unwritable(&error))
    }

    pub fn flush(&mut self) -> Result<(), JournalError> {
        self.out.flush().map_err(|error| self.unwritable(&error))
    }

    fn unwritable(&self, error: &io::Error) -> JournalError {
        self.error(format!("cannot write it: {error}"))
    }

    fn write(&mut self, origin: Origin<NodeId>, seen: Observation) -> io::Result<()> {
        if let Some(Preparation { sound_bytes, header }) = self.preparation.take() {
            let file = self.out.get_mut();
            file.set_len(sound_bytes)?;
            file.seek(SeekFrom::Start(sound_bytes))?;
            file.write_all(&header)?;
        }
        let outcome = u8::from(seen.accepted) + 2 * u8::from(seen.over);
        match origin {
            Some((parent, action)) => write!(self.out, "{} {} {outcome}", parent.index(), action.index())?,
            None => write!(self.out, "- - {outcome}")?,
        }
        match seen.view {
            Some(View(view)) => writeln!(self.out, " {view:x}")?,
            None => writeln!(self.out)?,
        }
        if self.flushes_each { self.out.flush() } else { Ok(()) }
    }
}

fn open_locked(path: &Path) -> Result<File, String> {
    /// A run that has just been killed or cancelled lets go within this many pauses.
    const TRIES: usize = 25;
    const PAUSE: Duration = Duration::from_millis(20);
    let (file, _) = crate::files::open_to_extend(path).map_err(|error| format!("cannot write it: {}", error.cause))?;
    for _ in 0..TRIES {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) => std::thread::sleep(PAUSE),
            Err(TryLockError::Error(error)) => return Err(format!("cannot lock it: {error}")),
        }
    }
    Err("another run is using it".to_owned())
}

/// The records, and the length of the file without a torn last line.
fn load(file: &File, expected: &Header) -> Result<(ObservationTree, u64), String> {
    let mut input = BufReader::new(file);
    let mut read = |line: &mut Vec<u8>| {
        line.clear();
        input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', line).map_err(|error| format!("cannot read it: {error}"))
    };
    let (mut tree, mut words, mut line) = (ObservationTree::default(), Vec::new(), Vec::new());
    let mut sound_bytes = read(&mut line)? as u64;
    if !line.ends_with(b"\n") {
        let opening = format!("{{\"format\":\"{FORMAT}\"");
        let is_torn_header = opening.bytes().zip(&line).all(|(ours, &theirs)| ours == theirs);
        if is_torn_header && line.contains(&b'\r') {
            return Err("its lines end in carriage returns alone; convert them to line feeds".to_owned());
        }
        return if is_torn_header && sound_bytes < MAX_LINE_BYTES {
            Ok((tree, 0))
        } else {
            Err(NOT_A_JOURNAL.to_owned())
        };
    }
    check_header(&line, expected)?;
    for number in 2u64.. {
        let length = read(&mut line)? as u64;
        if !line.ends_with(b"\n") && length < MAX_LINE_BYTES {
            break;
        }
        sound_bytes += length;
        if line.trim_ascii().is_empty() {
            continue;
        }
        let place = |(origin, seen): (Origin<usize>, _)| match origin {
            None => words.is_empty().then_some((NodeId::ROOT, Symbol::default(), seen)),
            Some((parent, action)) => {
                let parent = *words.get(parent)?;
                let is_new = action.index() < expected.actions.len() && tree.child(parent, action).is_none();
                is_new.then_some((parent, action, seen))
            }
        };
        let damaged = || format!("line {number} is damaged; to go on from the records before it, delete the rest");
        let (parent, action, seen) = parse_record(&line).and_then(place).ok_or_else(damaged)?;
        words.push(tree.add(parent, action, seen));
    }
    Ok((tree, sound_bytes))
}

fn check_header(line: &[u8], expected: &Header) -> Result<(), String> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let header: serde_json::Value = serde_json::from_slice(line).unwrap_or_default();
    if header["format"] != FORMAT {
        return Err(NOT_A_JOURNAL.to_owned());
    } else if header["version"] != VERSION {
        return Err(format!("it is version {} of the format, and this release reads {VERSION}", header["version"]));
    }
    let header = Header::deserialize(header).map_err(|error| format!("line 1 is damaged: {error}"))?;
    let other_actions = || (header.actions != expected.actions).then(|| "it has other actions".to_owned());
    match header.environment.difference(&expected.environment).or_else(other_actions) {
        Some(how) => Err(format!("it is from another environment: {how}")),
        None => Ok(()),
    }
}

fn parse_record(line: &[u8]) -> Option<(Origin<usize>, Observation)> {
    let mut fields = str::from_utf8(line).ok()?.split_ascii_whitespace();
    let origin = match (fields.next()?, fields.next()?) {
        ("-", "-") => None,
        (parent, action) => Some((parent.parse().ok()?, Symbol(action.parse().ok()?))),
    };
    let outcome = fields.next()?.parse().ok().filter(|&outcome: &u8| outcome < 4)?;
    let view = fields.next().map(|view| u64::from_str_radix(view, 16).map(View)).transpose().ok()?;
    let seen = Observation { accepted: outcome & 1 != 0, over: outcome & 2 != 0, view };
    fields.next().is_none().then_some((origin, seen))
}
