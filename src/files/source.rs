//! A named text that problems can point into.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use bincode::{Decode, Encode};
use encoding_rs_io::DecodeReaderBytesBuilder;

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
        let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
        let stated = file.metadata().map_err(|error| unreadable(&name, &error))?.len();
        Self::decode(name, file, stated, limit)
    }

    /// As [`read`](Self::read) would give it.
    pub fn of_file(NamedFile { name, bytes }: NamedFile, limit: SizeLimit) -> Result<Self, InputError> {
        Self::decode(name, bytes.as_slice(), bytes.len() as u64, limit)
    }

    fn decode(name: String, file: impl Read, stated: u64, limit: SizeLimit) -> Result<Self, InputError> {
        limit.check(&name, stated)?;
        let mut bytes = Vec::with_capacity(stated as usize + 1);
        let decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
        decoder.take(limit.bytes + 1).read_to_end(&mut bytes).map_err(|error| unreadable(&name, &error))?;
        limit.check(&name, bytes.len() as u64)?;
        match String::from_utf8(bytes) {
            Ok(text) => Ok(Self::new(name, text)),
            Err(error) => {
                let at = error.utf8_error().valid_up_to();
                let quotable = Self::new(name, quotable(error.into_bytes(), at));
                Err(quotable.error(at..at, "this is not UTF-8 text; save the file as UTF-8"))
            }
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

fn unreadable(name: &str, error: &io::Error) -> InputError {
    InputError::about(name, format!("cannot read it: {error}"))
}

/// The text up to a `fault`, and enough after it to quote the line. It is not copied, since it may take half of the memory.
fn quotable(mut bytes: Vec<u8>, fault: usize) -> String {
    const AFTER_FAULT: usize = 200;
    bytes.truncate(fault + AFTER_FAULT);
    let rest = bytes.split_off(fault);
    String::from_utf8(bytes).unwrap_or_default() + &String::from_utf8_lossy(&rest)
}

fn without_lone_returns(text: String) -> String {
    if !text.contains('\r') {
        return text;
    }
    // A file that was converted twice ends its lines in CR CR LF.
    let (mut bytes, mut is_at_line_end) = (text.into_bytes(), false);
    for byte in bytes.iter_mut().rev() {
        match *byte {
            b'\r' if is_at_line_end => {}
            b'\r' => *byte = b'\n',
            other => is_at_line_end = other == b'\n',
        }
    }
    String::from_utf8(bytes).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Result<String, String> {
        let file = NamedFile { name: "f".to_owned(), bytes: bytes.to_vec() };
        Source::of_file(file, SizeLimit::SCENE).map(|source| source.text).map_err(|error| error.to_string())
    }

    #[test]
    fn marks_and_lone_returns_are_gone() {
        assert_eq!(read("\u{feff}é\r\rb\r\r\nc\r".as_bytes()).unwrap(), "é\n\nb\r\r\nc\n");
        assert_eq!(read(b"\xff\xfe\xe9\0\r\0").unwrap(), "é\n");
    }

    #[test]
    fn the_first_malformed_byte_is_named_though_the_text_has_a_replacement_character() {
        let refusal = read(&["\u{fffd}\nab".as_bytes(), b"\xe9cd\n\xff"].concat()).unwrap_err();
        assert!(refusal.contains("f:2:3") && refusal.contains("ab\u{fffd}cd"), "{refusal}");
    }
}
