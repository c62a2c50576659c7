//! Other people's levels, turned into scene text.

mod moving_ai;
mod sokoban;

use std::path::Path;

pub use moving_ai::moving_ai;
pub use sokoban::sokoban;

use super::World;
use super::scene::Span;
use crate::files::Source;

/// A line without its trailing blanks.
#[derive(Clone, Copy, Debug)]
struct Line<'a> {
    start: usize,
    text: &'a str,
}

impl Line<'_> {
    fn span(&self) -> Span {
        self.start..self.start + self.text.len()
    }

    fn letters(&self) -> impl Iterator<Item = (Span, char)> {
        self.text.char_indices().map(|(at, letter)| (self.start + at..self.start + at + letter.len_utf8(), letter))
    }
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    text.split_inclusive('\n').scan(0, |next, line| {
        let start = std::mem::replace(next, *next + line.len());
        Some(Line { start, text: line.trim_end() })
    })
}

fn stem(source: &Source) -> String {
    Path::new(&source.name).file_stem().map_or(source.name.clone(), |stem| stem.to_string_lossy().into_owned())
}

fn too_large() -> String {
    format!("too large: a map is limited to {0} by {0}", World::MAX_SIDE)
}
