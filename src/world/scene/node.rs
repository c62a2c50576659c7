//! Where each value of a RON text is. `ron` reads the values, and keeps no positions itself.

use ron::extensions::Extensions;
use serde::de::{Deserialize, DeserializeOwned, IgnoredAny};

use super::{Condition, Span, syntax};
use crate::files::Problem;

/// One value in a text whose syntax is right.
#[derive(Clone, Copy, Debug)]
pub struct Node<'a> {
    whole: &'a str,
    start: usize,
    end: usize,
}

/// An item of a list or tuple, or with a key, of a struct or map.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    pub key: Option<Node<'a>>,
    pub value: Node<'a>,
}

fn options() -> ron::Options {
    // `ron` counts several levels for each of ours. This leaves room to see, and name, our own limit.
    let levels = 8 * Condition::MAX_DEPTH;
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).with_recursion_limit(levels)
}

fn name_length(text: &str) -> usize {
    text.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(text.len())
}

/// A reader at the first thing from `at` on that is not space or comment, and that thing's offset.
fn reader(whole: &str, at: usize) -> Option<(ron::Deserializer<'_>, usize)> {
    let reader = ron::Deserializer::from_str_with_options(whole.get(at..)?, &options()).ok()?;
    let start = whole.len() - reader.remainder().len();
    Some((reader, start))
}

fn skip_blank(whole: &str, at: usize) -> Option<usize> {
    reader(whole, at).map(|(_, start)| start)
}

impl<'a> Node<'a> {
    /// The one value that `text` holds, or its first fault of syntax.
    pub fn root(text: &'a str) -> Result<Self, Problem> {
        Self::at(text, 0..text.len()).parse::<IgnoredAny>()?;
        Self::first_from(text, 0).ok_or_else(|| Problem::new("this is not a scene"))
    }

    /// The value at `span`, which came from another node or from [`Spans`](super::Spans).
    pub fn at(text: &'a str, span: Span) -> Self {
        Self { whole: text, start: span.start, end: span.end }
    }

    fn first_from(whole: &'a str, at: usize) -> Option<Self> {
        let (mut reader, start) = reader(whole, at)?;
        IgnoredAny::deserialize(&mut reader).ok()?;
        let end = whole.len() - reader.remainder().len();
        // After a bare name, `ron` has read on through the blanks in search of a bracket.
        let name_end = start + name_length(&whole[start..end]);
        let is_bare = skip_blank(whole, name_end).is_some_and(|next| next >= end);
        Some(Self { whole, start, end: if is_bare { name_end } else { end } })
    }

    pub fn span(&self) -> Span {
        self.start..self.end
    }

    pub fn text(&self) -> &'a str {
        &self.whole[self.span()]
    }

    /// The name that the value starts with, such as `Key`. Empty if it has none.
    pub fn name(&self) -> &'a str {
        &self.text()[..name_length(self.text())]
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        options().from_str(self.text()).map_err(|error| syntax::explain(self.whole, self.span(), &error))
    }

    /// What stands between the value's brackets, if they open with `bracket`.
    pub fn entries(&self, bracket: char) -> Option<Vec<Entry<'a>>> {
        let whole = &self.whole[..self.end];
        let after = |at: usize, mark: char| {
            let next = skip_blank(whole, at)?;
            whole[next..].starts_with(mark).then_some(next + 1)
        };
        let item = |at: usize| Self::first_from(whole, at).map(|node| Self { whole: self.whole, ..node });
        let mut at = after(self.start + self.name().len(), bracket)?;
        let mut entries = Vec::new();
        while skip_blank(whole, at)? + 1 < self.end {
            let first = item(at)?;
            let entry = match after(first.end, ':') {
                Some(next) => Entry { key: Some(first), value: item(next)? },
                None => Entry { key: None, value: first },
            };
            at = after(entry.value.end, ',').unwrap_or(entry.value.end);
            entries.push(entry);
        }
        Some(entries)
    }

    /// The `x` of `Name(x)`, or else this value itself.
    pub fn argument(&self) -> Self {
        self.entries('(').and_then(|entries| entries.first().map(|entry| entry.value)).unwrap_or(*self)
    }

    /// Whether it is text or one character.
    pub(super) fn is_quoted(&self) -> bool {
        ["\"", "'", "r\"", "r#"].iter().any(|opening| self.text().starts_with(opening))
    }

    /// The text that its span is in.
    pub(super) fn whole(&self) -> &'a str {
        self.whole
    }
}
