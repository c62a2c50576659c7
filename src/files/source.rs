//! A named text that problems can point into.

use std::borrow::Cow;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use bincode::{Decode, Encode};

use super::{InputError, Problem};

#[derive(Clone, Copy, Debug)]
pub struct SizeLimit {
    pub bytes: u64,
    pub description: &'static str,
}

impl SizeLimit {
    pub const SCENE: Self = Self { bytes: 8 << 20, description: "a scene file is limited to 8 MiB" };
    pub const INPUT: Self = Self { bytes: 1 << 30, description: "an input file is limited to 1 GiB" };

    fn check(self, name: &str, bytes: u64) -> Result<(), InputError> {
        if bytes > self.bytes {
            Err(InputError::about(name, format!("too large: {}", self.description)))
        } else {
            Ok(())
        }
    }
}

/// A file that was handed over whole, with no folder: one from a browser's picker, or out of a link.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct NamedFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Source {
    /// The path, or whatever else the user knows this text by.
    pub name: String,
    pub text: String,
}

impl Source {
    /// A CR that ends a line by itself becomes LF, so that no reader has to know of it. Offsets do not change.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: without_lone_returns(text.into()) }
    }

    /// Reads UTF-8, or the encoding that a byte-order mark names. The mark is dropped.
    pub fn read(path: &Path, limit: SizeLimit) -> Result<Self, InputError> {
        let name = path.display().to_string();
        let unreadable = |error: std::io::Error| InputError::about(&name, format!("cannot read it: {error}"));
        let file = std::fs::File::open(path).map_err(unreadable)?;
        let stated = file.metadata().map_err(unreadable)?.len();
        limit.check(&name, stated)?;
        let mut bytes = Vec::with_capacity(stated as usize + 1);
        file.take(limit.bytes + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        Self::of_file(NamedFile { name, bytes }, limit)
    }

    /// As [`read`](Self::read) would give it.
    pub fn of_file(NamedFile { name, mut bytes }: NamedFile, limit: SizeLimit) -> Result<Self, InputError> {
        limit.check(&name, bytes.len() as u64)?;
        let (text, malformed) = match encoding_rs::UTF_8.decode(&bytes) {
            (Cow::Owned(text), _, malformed) => (text, malformed),
            // Keeping the bytes spares a second copy of a large file.
            (Cow::Borrowed(text), ..) => {
                let mark = bytes.len() - text.len();
                bytes.drain(..mark);
                (String::from_utf8(bytes).unwrap_or_default(), false)
            }
        };
        let source = Self::new(name, text);
        match malformed.then(|| source.text.find(char::REPLACEMENT_CHARACTER)).flatten() {
            Some(at) => Err(source.error(at..at, "this is not UTF-8 text; save the file as UTF-8")),
            None => Ok(source),
        }
    }

    /// One problem, at the bytes `span` of the text.
    pub fn error(&self, span: Range<usize>, message: impl Into<String>) -> InputError {
        self.errors(vec![Problem::at(span, message)])
    }

    pub fn errors(&self, problems: Vec<Problem>) -> InputError {
        InputError::new(self, problems)
    }
}

/// `name` with no folders and no extension, in letters that any file system takes.
pub fn plain_stem(name: &str) -> String {
    let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
    stem.replace(|letter: char| !letter.is_alphanumeric(), "-")
}

fn without_lone_returns(text: String) -> String {
    if !text.match_indices('\r').any(|(at, _)| text.as_bytes().get(at + 1) != Some(&b'\n')) {
        return text;
    }
    let mut mended = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        // A file that was converted twice ends its lines in CR CR LF.
        let body = line.strip_suffix('\n').map_or(line, |body| body.trim_end_matches('\r'));
        mended.extend([&body.replace('\r', "\n"), &line[body.len()..]]);
    }
    mended
}
