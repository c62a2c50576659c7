//! The scene's text, with line numbers, colours and the places that are at fault.

use std::time::Duration;

use bevy_egui::egui::text::{CharIndex, LayoutJob, LayoutSection};
use bevy_egui::egui::{
    Align2, FontId, Frame, Id, Margin, Rect, ScrollArea, TextBuffer, TextEdit, TextFormat, Ui, pos2,
};

use super::caret::Caret;
use crate::author::editing::{Findings, Reading};
use crate::diagram::{Colour, Palette};
use crate::platform::Instant;
use crate::viewer::widgets;
use crate::world::Cell;
use crate::world::scene::Span;

/// Laying out more text than this would stall every keystroke.
const LONGEST_TEXT: usize = 150_000;
const GUTTER: i8 = 38;
/// A pause of this length in typing starts a new step of undo.
const BURST: Duration = Duration::from_millis(800);

/// The places to shade: faults, doubts, and the letter of the cell under the pointer.
pub fn marks(
    reading: Option<&Reading>,
    found: Option<&Findings>,
    hovered: Option<Cell>,
    palette: &Palette,
) -> Vec<(Span, Colour)> {
    const MOST: usize = 50;
    let Some(reading) = reading else { return Vec::new() };
    let (problems, colour) = match &reading.world {
        Ok(_) => (found.map_or(&[][..], |found| &found.problems), palette.warning),
        Err(error) => (&error.problems[..], palette.reject),
    };
    let letter = reading.world.as_ref().ok().zip(hovered).and_then(|(world, cell)| {
        let (row, column) = world.scene().row_and_column(cell);
        Some((world.spans().map_character(&world.source().text, row, column)?, palette.accent))
    });
    letter
        .into_iter()
        .chain(problems.iter().take(MOST).filter_map(|problem| Some((problem.span.clone()?, colour))))
        .collect()
}

#[derive(Default)]
pub struct TextView {
    caret: Caret,
    bursts: u64,
    last_typed: Option<Instant>,
}

impl TextView {
    /// If the user typed, returns the new text and the number of this burst of typing.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        palette: &Palette,
        text: &str,
        marks: &[(Span, Colour)],
    ) -> Option<(String, u64)> {
        if text.len() > LONGEST_TEXT {
            let note =
                "This text is too long to show. Paint here, or edit the file elsewhere: it reloads on each save.";
            widgets::placeholder(ui.painter(), rect, palette, note);
            return None;
        }
        let mut edited = Indenting(text.to_owned());
        // Long lines wrap, but never the rows of a map, which are the lines that begin with a quote.
        let rows = text.lines().filter(|line| line.trim_start().starts_with('"'));
        let longest_row = rows.map(|row| row.chars().count() + 3 * row.matches('\t').count()).max().unwrap_or(0);
        let letter = ui.fonts_mut(|fonts| fonts.glyph_width(&FontId::monospace(13.0), '#'));
        let width = (rect.width() - f32::from(GUTTER) - 16.0).max((longest_row + 2) as f32 * letter);
        let mut layouter = |ui: &Ui, shown: &dyn TextBuffer, _: f32| {
            let marks = if shown.as_str() == text { marks } else { &[] };
            let mut job = coloured(shown.as_str(), marks, palette);
            job.wrap.max_width = width;
            ui.painter().layout_job(job)
        };
        // An automatic id would change, and the keyboard be lost, when an error hides another panel.
        let id = Id::new("scene text");
        let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
        let moved = self.caret.follow(text, state.cursor.char_range());
        let before = moved.or(state.cursor.char_range());
        if moved.is_some() {
            state.cursor.set_char_range(moved);
            state.store(ui.ctx(), id);
        }
        let after = widgets::column(ui, rect, "text", |ui| {
            ScrollArea::both().auto_shrink(false).show(ui, |ui| {
                let frame = Frame::NONE.inner_margin(Margin { left: GUTTER, ..Margin::same(4) });
                let editor = TextEdit::multiline(&mut edited).id(id).code_editor().frame(frame).layouter(&mut layouter);
                let output = editor.desired_width(f32::INFINITY).min_size(rect.size()).show(ui);
                if let Some(moved) = moved.filter(|_| output.response.has_focus()) {
                    let caret = output.galley.pos_from_cursor(moved.primary);
                    ui.scroll_to_rect(caret.translate(output.galley_pos.to_vec2()), None);
                }
                let lines = output.galley.rows.split_inclusive(|row| row.ends_with_newline);
                for (index, row) in lines.filter_map(<[_]>::first).enumerate() {
                    let at = pos2(output.galley_pos.x - 12.0, output.galley_pos.y + row.rect().center().y);
                    if rect.expand(10.0).contains(at) {
                        let colour = palette.muted.mix(palette.panel, 0.3).into();
                        ui.painter().text(at, Align2::RIGHT_CENTER, index + 1, FontId::monospace(10.5), colour);
                    }
                }
                output.state.cursor.char_range()
            })
        });
        let Indenting(edited) = edited;
        if edited == text {
            return None;
        }
        self.caret.note_typing(&edited, before, after.inner);
        self.bursts += u64::from(self.last_typed.replace(Instant::now()).is_none_or(|last| last.elapsed() > BURST));
        Some((edited, self.bursts))
    }
}

/// Text in which a new line starts with the indent of the line that it was broken from.
struct Indenting(String);

impl TextBuffer for Indenting {
    fn is_mutable(&self) -> bool {
        true
    }

    fn as_str(&self) -> &str {
        &self.0
    }

    fn insert_text(&mut self, text: &str, at: CharIndex) -> usize {
        if text != "\n" {
            return self.0.insert_text(text, at);
        }
        let line = self.0[..self.byte_index_from_char_index(at).0].rsplit('\n').next().unwrap_or_default();
        let indent = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
        self.0.insert_text(&format!("\n{indent}"), at)
    }

    fn delete_char_range(&mut self, range: std::ops::Range<CharIndex>) {
        self.0.delete_char_range(range);
    }

    fn type_id(&self) -> std::any::TypeId {
        std::any::TypeId::of::<Self>()
    }
}

fn coloured(text: &str, marks: &[(Span, Colour)], palette: &Palette) -> LayoutJob {
    let mut job = LayoutJob { text: text.to_owned(), ..LayoutJob::default() };
    let mut start = 0;
    while start < text.len() || job.sections.is_empty() {
        let (length, colour) = token(&text[start..], palette);
        let end = start + length;
        let cuts = marks.iter().flat_map(|(span, _)| [span.start, span.end]).map(|cut| text.ceil_char_boundary(cut));
        let mut cuts: Vec<usize> = cuts.filter(|&cut| start < cut && cut < end).chain([start, end]).collect();
        cuts.sort_unstable();
        for part in cuts.windows(2) {
            let mut format = TextFormat::simple(FontId::monospace(13.0), colour.into());
            if let Some((_, shade)) = marks.iter().find(|(span, _)| span.contains(&part[0])) {
                format.background = shade.mix(palette.panel, 0.55).into();
            }
            job.sections.push(LayoutSection { leading_space: 0.0, byte_range: part[0].into()..part[1].into(), format });
        }
        start = end;
    }
    job
}

/// The length and colour of what `rest` starts with. It only colours, so it forgives any text.
fn token(rest: &str, palette: &Palette) -> (usize, Colour) {
    let line = rest.find('\n').unwrap_or(rest.len());
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    match rest.chars().next() {
        _ if rest.starts_with("//") => (line, palette.muted),
        _ if rest.starts_with("/*") => (rest.find("*/").map_or(rest.len(), |end| end + 2), palette.muted),
        Some(quote @ ('"' | '\'')) => {
            let mut is_escaped = true;
            let close = rest[..line].find(|letter| {
                let was_escaped = is_escaped;
                is_escaped = letter == '\\' && !was_escaped;
                letter == quote && !was_escaped
            });
            (close.map_or(line, |close| close + 1), palette.text)
        }
        Some(first) if is_word(first) => {
            let colour = if first.is_lowercase() { palette.accent } else { palette.fresh };
            (rest.find(|letter| !is_word(letter)).unwrap_or(rest.len()), colour)
        }
        _ => {
            let first = rest.ceil_char_boundary(1);
            let next = rest[first..].find(|letter| is_word(letter) || "\"'/".contains(letter));
            (next.map_or(rest.len(), |next| first + next), palette.muted)
        }
    }
}
