//! The picture files that a scene names, and their safe reading.

use std::io::{Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use super::World;
use crate::files::{InputError, NamedFile, Problem};

const PNG_SIGNATURE: &[u8] = b"\x89PNG";
const MAX_SIDE: u32 = 1024;
/// For all of a scene's pictures together.
const MAX_MIB: u64 = 32;

impl World {
    /// The bytes of a picture file, once [`with_pictures`](Self::with_pictures) has read it.
    pub fn png(&self, file: &str) -> Option<&Arc<[u8]>> {
        self.pngs.get(file)
    }

    /// Reads the picture files that the scene names from `folder`, and from nowhere else.
    pub fn with_pictures(self, folder: &Path) -> Result<Self, InputError> {
        self.with_pictures_from(|file, room| read_file(folder, file, room).map(Some))
    }

    /// Takes the pictures that the scene names from `files`, which have no folders. Any that is not there is left out.
    pub fn with_pictures_among(self, files: &[NamedFile]) -> Result<Self, InputError> {
        self.with_pictures_from(|wanted, _| {
            let named = |name: &str| files.iter().find(|file| file.name == name);
            Ok(named(wanted).or_else(|| named(wanted.rsplit('/').next()?)).map(|file| file.bytes.clone()))
        })
    }

    /// Those that have been read, under the names that the scene gives them.
    pub fn picture_files(&self) -> Vec<NamedFile> {
        let file = |name: &String| Some(NamedFile { name: name.clone(), bytes: self.png(name)?.to_vec() });
        self.spans.pictures.keys().filter_map(file).collect()
    }

    pub fn missing_pictures(&self) -> impl Iterator<Item = &String> {
        self.spans.pictures.keys().filter(|name| self.png(name).is_none())
    }

    /// `read` is given a picture's name, and the bytes that there is still room for.
    fn with_pictures_from(
        mut self,
        read: impl Fn(&str, u64) -> Result<Option<Vec<u8>>, String>,
    ) -> Result<Self, InputError> {
        let (mut problems, mut room) = (Vec::new(), MAX_MIB << 20);
        for (file, span) in &self.spans.pictures {
            let Some(bytes) = read(file, room).transpose() else { continue };
            match bytes.and_then(|bytes| checked_png(bytes, room)) {
                Ok(bytes) => {
                    room -= bytes.len() as u64;
                    self.pngs.insert(file.clone(), bytes.into());
                }
                Err(cause) => problems.push(Problem::at(span.clone(), format!("the picture {file:?} {cause}"))),
            }
        }
        if problems.is_empty() { Ok(self) } else { Err(self.source.errors(problems)) }
    }
}

fn read_file(folder: &Path, file: &str, room: u64) -> Result<Vec<u8>, String> {
    let unreadable = |error: std::io::Error| format!("cannot be read: {error}");
    // An empty path is the current folder, but only once something is joined to it.
    let folder = Path::new(".").join(folder).canonicalize().map_err(unreadable)?;
    let path = folder.join(file).canonicalize().map_err(unreadable)?;
    if !path.starts_with(&folder) {
        return Err("is a link that leads out of the scene's folder, and a scene reads no file outside that".to_owned());
    }
    // Opening a named pipe would block.
    if !path.is_file() {
        return Err("is not a plain file".to_owned());
    }
    let mut bytes = Vec::new();
    std::fs::File::open(path).and_then(|file| file.take(room + 1).read_to_end(&mut bytes)).map_err(unreadable)?;
    Ok(bytes)
}

fn checked_png(bytes: Vec<u8>, room: u64) -> Result<Vec<u8>, String> {
    if !bytes.starts_with(PNG_SIGNATURE) {
        return Err("is not a PNG".to_owned());
    } else if bytes.len() as u64 > room {
        return Err(format!("is too large: a scene's pictures are limited to {MAX_MIB} MiB in all"));
    }
    let damaged = |error: png::DecodingError| format!("is damaged or cut short: {error}");
    let mut decoder = png::Decoder::new(Cursor::new(&bytes));
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    if width.max(height) > MAX_SIDE {
        return Err(format!("is {width} by {height}; a picture is limited to {MAX_SIDE} by {MAX_SIDE} pixels"));
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    while reader.next_row().map_err(damaged)?.is_some() {}
    reader.finish().map_err(damaged)?;
    Ok(bytes)
}
