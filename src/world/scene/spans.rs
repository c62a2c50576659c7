//! Where a scene's parts are in its text, as byte ranges.

use indexmap::IndexMap;

use super::{Cell, Scene};

pub type Span = std::ops::Range<usize>;

/// Each pair is a key's span and its value's. Strings include their quotes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Spans {
    /// From `Scene(` to its closing bracket.
    pub scene: Span,
    /// The fields that are written, in the order written.
    pub fields: IndexMap<&'static str, (Span, Span)>,
    pub rows: Vec<Span>,
    pub legend: IndexMap<char, (Span, Span)>,
    pub looks: IndexMap<char, (Span, Span)>,
    pub actions: IndexMap<char, (Span, Span)>,
    pub counters: IndexMap<String, (Span, Span)>,
    pub rules: IndexMap<String, (Span, Span)>,
    pub expect: IndexMap<&'static str, (Span, Span)>,
    pub accepts: Vec<Span>,
    pub rejects: Vec<Span>,
    /// Where each picture file is first named.
    pub pictures: IndexMap<String, Span>,
    pub(crate) mentions: Vec<Mention>,
}

/// A use of a name that is defined elsewhere in the scene.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mention {
    pub namespace: Namespace,
    pub name: String,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Namespace {
    Key,
    Switch,
    Rule,
    Counter,
    /// One kind of thing.
    Thing,
    /// Any map letter, or any name of things or tiles.
    Anything,
}

impl Spans {
    /// Whether any selector goes by a letter or a name.
    pub(crate) fn selects(&self) -> bool {
        self.mentions.iter().any(|mention| mention.namespace == Namespace::Anything)
    }

    /// A field's value, if it is written.
    pub fn value(&self, field: &str) -> Option<Span> {
        self.fields.get(field).map(|(_, value)| value.clone())
    }

    /// A field's name, or the start of the scene if it is not written.
    pub fn key(&self, field: &str) -> Span {
        self.fields.get(field).map_or(self.scene.start..self.scene.start + 1, |(key, _)| key.clone())
    }

    /// The map character that stands for `cell`, or the `map` field past the end of a row.
    pub fn cell(&self, text: &str, scene: &Scene, cell: Cell) -> Span {
        let (row, column) = scene.row_and_column(cell);
        self.map_character(text, row, column).unwrap_or_else(|| self.key("map"))
    }

    /// One map character, which may be written as an escape. `None` past the row's end.
    pub fn map_character(&self, text: &str, row: usize, column: usize) -> Option<Span> {
        character_spans(text, self.rows.get(row)?.clone()).nth(column)
    }
}

/// Where each character of the string at `literal` is written.
pub fn character_spans(text: &str, literal: Span) -> impl Iterator<Item = Span> + use<'_> {
    let written = &text[literal.clone()];
    let is_raw = written.starts_with('r');
    let opening = written.find('"').map_or(written.len(), |quote| quote + 1);
    let end = literal.start + written.rfind('"').unwrap_or(0);
    let mut at = literal.start + opening;
    std::iter::from_fn(move || {
        let mut rest = text.get(at..end)?;
        while !is_raw && (rest.starts_with("\\\n") || rest.starts_with("\\\r\n")) {
            rest = rest[1..].trim_ascii_start();
        }
        let length = match rest.as_bytes() {
            [b'\\', b'u', ..] if !is_raw => rest.find('}')? + 1,
            // One `\xNN` for each byte of the character, and the first byte says how many.
            [b'\\', b'x', ..] if !is_raw => {
                4 * (u8::from_str_radix(rest.get(2..4)?, 16).ok()?.leading_ones() as usize).max(1)
            }
            [b'\\', ..] if !is_raw => 2,
            _ => rest.chars().next()?.len_utf8(),
        };
        let start = end - rest.len();
        at = start + length;
        Some(start..at)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_character_is_found_however_it_is_written() {
        let parts =
            |text: &'static str| -> Vec<_> { character_spans(text, 0..text.len()).map(|at| &text[at]).collect() };
        assert_eq!(parts(r#""é\"\u{e9}\xc3\xa9\x41.""#), ["é", r#"\""#, r"\u{e9}", r"\xc3\xa9", r"\x41", "."]);
        assert_eq!(parts(r##"r#"\"a"#"##), ["\\", "\"", "a"]);
        assert_eq!(parts("\"a\\\r\n   b\""), ["a", "b"]);
        assert!(parts("\"\"").is_empty());
    }
}
