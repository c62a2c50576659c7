//! Changes to RON text that leave the rest of it, comments and layout, as it was.

use crate::world::scene::{Node, Span};

/// Replacements that do not overlap, all given as places in the text before any of them.
pub(super) struct Splices<'a> {
    text: &'a str,
    changes: Vec<(Span, String)>,
}

impl<'a> Splices<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, changes: Vec::new() }
    }

    pub(super) fn replace(&mut self, span: Span, with: impl Into<String>) {
        self.changes.push((span, with.into()));
    }

    /// Replaces a string literal, in the same style where that can hold `value`.
    pub(super) fn replace_string(&mut self, literal: Span, value: &str) {
        let written = &self.text[literal.clone()];
        let hashes = written.strip_prefix('r').and_then(|rest| rest.split('"').next());
        let new = match hashes.filter(|_| !value.contains('"')) {
            Some(hashes) => format!("r{hashes}\"{value}\"{hashes}"),
            None => quoted(value),
        };
        self.replace(literal, new);
    }

    /// Puts `items` before `item`, which is in the list, map or struct at `container`.
    pub(super) fn insert_before(&mut self, container: &Span, item: &Span, items: &[String]) {
        let gap = self.gap_before(container, item);
        self.replace(item.start..item.start, items.iter().map(|new| format!("{new},{gap}")).collect::<String>());
    }

    /// Adds `items` at the end of the list, map or struct at `container`.
    pub(super) fn append(&mut self, container: &Span, items: &[String]) {
        let close = container.end - 1;
        let Some(last) = self.last_item(container) else { return self.replace(close..close, items.join(", ")) };
        let (gap, comma) = (self.gap_before(container, &last), self.comma_after(&last));
        let added: String = items.iter().map(|item| format!("{gap}{item}")).collect::<Vec<_>>().join(",");
        let end = comma.map_or(last.end, |comma| comma + 1);
        // A comment at the end of the last item's line stays with that item.
        let rest = self.text[end..close].split_once('\n').map(|(rest, _)| rest.trim_end_matches('\r'));
        let remark = rest.filter(|rest| gap != " " && rest.trim_start().starts_with("//")).unwrap_or_default();
        let new = if comma.is_some() { format!("{remark}{added},") } else { format!(",{remark}{added}") };
        self.replace(end..end + remark.len(), new);
    }

    /// Removes an item with its comma, and its line too if nothing else is on it.
    pub(super) fn remove(&mut self, item: Span) {
        let comma = self.comma_after(&item);
        let end = match comma {
            Some(comma) if self.text[item.end..comma].trim().is_empty() => comma + 1,
            Some(comma) => {
                self.replace(comma..comma + 1, "");
                item.end
            }
            None => item.end,
        };
        let after = self.text[end..].trim_start_matches([' ', '\t', '\r']);
        let (line_start, end) = (self.line_start(item.start), self.text.len() - after.len());
        let is_alone = after.starts_with('\n') && self.text[line_start..item.start].trim().is_empty();
        self.replace(if is_alone { line_start..end + 1 } else { item.start..end }, "");
    }

    pub(super) fn finish(mut self) -> String {
        self.changes.sort_by_key(|(span, _)| (span.start, span.end));
        let (mut result, mut done) = (String::with_capacity(self.text.len() + 64), 0);
        for (span, new) in &self.changes {
            result.extend([&self.text[done..span.start], new]);
            done = span.end;
        }
        result + &self.text[done..]
    }

    fn last_item(&self, container: &Span) -> Option<Span> {
        let node = Node::at(self.text, container.clone());
        let last = *['(', '[', '{'].into_iter().find_map(|bracket| node.entries(bracket))?.last()?;
        Some(last.key.unwrap_or(last.value).span().start..last.value.span().end)
    }

    fn comma_after(&self, item: &Span) -> Option<usize> {
        // A new reader stands at the first thing that is not space or comment.
        let reader = ron::Deserializer::from_str(&self.text[item.end..]).ok()?;
        reader.remainder().starts_with(',').then(|| self.text.len() - reader.remainder().len())
    }

    fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |newline| newline + 1)
    }

    /// What parts items that are laid out as `item` is: a space, or a new line and its indent.
    fn gap_before(&self, container: &Span, item: &Span) -> String {
        let line_start = self.line_start(item.start);
        if line_start <= container.start {
            return " ".to_owned();
        }
        let line = &self.text[line_start..item.start];
        let newline = if self.text[..line_start].ends_with("\r\n") { "\r\n" } else { "\n" };
        format!("{newline}{}", &line[..line.len() - line.trim_start().len()])
    }
}

/// A string literal. Only what must be is escaped, so that a map's rows stay in line.
pub(super) fn quoted(value: &str) -> String {
    format!("\"{}\"", value.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n").replace('\r', r"\r"))
}
