//! Bytes as text for an address: the format's version as one digit, then zlib in URL-safe base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use rand::Rng;

use super::LinkError;
use crate::automaton::seeded_rng;
use crate::files::NamedFile;

/// Before compression. Nothing is ever unpacked past this.
pub const MOST_BYTES: usize = 4 << 20;
const VERSION: char = '1';

/// A secret is scrambled, so that no usual tool reads it. That stops a look, and not a programmer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrapping {
    Plain,
    Secret,
}

impl Wrapping {
    /// It is its own inverse.
    fn apply(self, mut bytes: Vec<u8>) -> Vec<u8> {
        if self == Self::Secret {
            let mut stream = seeded_rng(0);
            bytes.iter_mut().for_each(|byte| *byte ^= stream.next_u64() as u8);
        }
        bytes
    }
}

pub fn pack(bytes: &[u8], wrapping: Wrapping) -> Result<String, LinkError> {
    if bytes.len() > MOST_BYTES {
        return Err(LinkError::TooLarge);
    }
    Ok(format!("{VERSION}{}", URL_SAFE_NO_PAD.encode(wrapping.apply(compress_to_vec_zlib(bytes, 6)))))
}

pub fn unpack(text: &str, wrapping: Wrapping) -> Result<Vec<u8>, LinkError> {
    // Mail programs fold long lines.
    let text: String = text.split_whitespace().collect();
    let Some(encoded) = text.strip_prefix(VERSION) else {
        return Err(if text.starts_with(|first| ('2'..='9').contains(&first)) {
            LinkError::Later
        } else {
            LinkError::Damaged
        });
    };
    let compressed = wrapping.apply(URL_SAFE_NO_PAD.decode(encoded).map_err(|_| LinkError::Damaged)?);
    decompress_to_vec_zlib_with_limit(&compressed, MOST_BYTES).map_err(|error| {
        if error.status == TINFLStatus::HasMoreOutput { LinkError::TooLarge } else { LinkError::Damaged }
    })
}

/// Each file is a line with its length in bytes, a space and its name, and then those bytes.
pub fn join(files: &[NamedFile]) -> Vec<u8> {
    let mut joined = Vec::new();
    for NamedFile { name, bytes } in files {
        joined.extend(format!("{} {}\n", bytes.len(), name.replace('\n', " ")).bytes());
        joined.extend(bytes);
    }
    joined
}

pub fn split(mut joined: &[u8]) -> Option<Vec<NamedFile>> {
    let mut files = Vec::new();
    while !joined.is_empty() {
        let (heading, rest) = joined.split_at(joined.iter().position(|&byte| byte == b'\n')?);
        let (length, name) = str::from_utf8(heading).ok()?.split_once(' ')?;
        let (bytes, rest) = rest[1..].split_at_checked(length.parse().ok()?)?;
        files.push(NamedFile { name: name.to_owned(), bytes: bytes.to_vec() });
        joined = rest;
    }
    (!files.is_empty()).then_some(files)
}
