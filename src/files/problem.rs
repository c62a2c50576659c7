//! Errors that name the file, line and column, and quote the line.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use bincode::{Decode, Encode};

use super::Source;

/// What a word processor makes of straight quotes.
pub(crate) const CURLY_QUOTES: [char; 6] = ['“', '”', '„', '‘', '’', '‚'];

/// A line and a column, both from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub fn of(text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line = before.rsplit('\n').next().unwrap_or_default();
        Self { line: before.matches('\n').count() + 1, column: line.chars().count() + 1 }
    }
}

/// One fault or doubt about a text.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Problem {
    /// The bytes at fault, unless it is the text as a whole.
    pub span: Option<Range<usize>>,
    pub message: String,
    pub help: Option<String>,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Self { span: None, message: message.into(), help: None }
    }

    pub fn at(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { span: Some(span), ..Self::new(message) }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Suggests the name among `known` that `written` is nearest to, if one is near.
    pub fn suggesting<'a>(self, written: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest_name(written, known) {
            Some(name) if name.to_lowercase() == written.to_lowercase() => {
                self.with_help(format!("letter case matters: write `{name}`"))
            }
            Some(name) => self.with_help(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    pub fn render_as_warning(&self, source: &Source) -> String {
        self.render(Level::WARNING, source)
    }

    fn render(&self, level: Level<'_>, Source { name, text }: &Source) -> String {
        /// Longer lines are not quoted: they are data that a program wrote.
        const LONGEST_QUOTE: usize = 20_000;
        let Some(span) = &self.span else {
            return self.finish(Group::with_title(level.primary_title(format!("{name}: {}", self.message))));
        };
        let title = level.primary_title(&self.message);
        let start = text.floor_char_boundary(span.start);
        let Place { line, column } = Place::of(text, start);
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = text[start..].find(['\r', '\n']).map_or(text.len(), |length| start + length);
        let quoted = &text[line_start..line_end];
        if quoted.is_empty() || quoted.len() > LONGEST_QUOTE {
            return self.finish(title.element(Origin::path(name).line(line).char_column(column)));
        }
        let end = text.ceil_char_boundary(span.end.clamp(start, line_end));
        let mark = AnnotationKind::Primary.span(start - line_start..end - line_start);
        self.finish(title.element(Snippet::source(quoted).line_start(line).path(name).annotation(mark)))
    }

    fn finish<'a>(&'a self, group: Group<'a>) -> String {
        Renderer::plain().render(&[group.elements(self.help.iter().map(|help| Level::HELP.message(help)))])
    }
}

/// The name among `known` that is a plausible misspelling of `written`.
pub fn nearest_name<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_NAME: usize = 200;
    if written.len() > LONGEST_NAME {
        return None;
    }
    let written = written.to_lowercase();
    known
        .into_iter()
        .filter(|name| name.len() <= LONGEST_NAME)
        .map(|name| (strsim::osa_distance(&written, &name.to_lowercase()), name))
        .filter(|&(distance, name)| distance <= (name.chars().count() + 1) / 3)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

/// Bad input. It displays as one `error:` block for each problem.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, thiserror::Error)]
#[error("{rendered}")]
pub struct InputError {
    pub problems: Vec<Problem>,
    rendered: String,
}

impl InputError {
    const MOST_SHOWN: usize = 20;

    pub(super) fn new(source: &Source, problems: Vec<Problem>) -> Self {
        let shown = problems.iter().take(Self::MOST_SHOWN);
        let mut blocks: Vec<String> = shown.map(|problem| problem.render(Level::ERROR, source)).collect();
        if problems.len() > Self::MOST_SHOWN {
            blocks.push(format!("and {} more errors", problems.len() - Self::MOST_SHOWN));
        }
        Self { problems, rendered: blocks.join("\n\n") }
    }

    /// A fault in `name` as a whole.
    pub fn about(name: &str, message: impl Into<String>) -> Self {
        Self::new(&Source::new(name, ""), vec![Problem::new(message)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_names_and_quotes_its_place() {
        let source = Source::new("a b.ron", "one\r\nthé Wal x\r\n");
        let shown =
            source.errors(vec![Problem::at(10..13, "unknown tile").suggesting("Wal", ["Wall", "Ice"])]).to_string();
        for part in ["error: unknown tile", "a b.ron:2:5", "thé Wal x", "^^^", "did you mean `Wall`?"] {
            assert!(shown.contains(part), "{part} is missing from\n{shown}");
        }
    }

    #[test]
    fn any_span_renders() {
        let source = Source::new("f", "é\n\n\tx\r\n");
        for (start, end) in (0..12).flat_map(|start| (0..12).map(move |end| (start, end))) {
            assert!(source.error(start..end, "bad").to_string().contains("f:"));
        }
    }
}
