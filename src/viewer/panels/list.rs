//! A panel of numbered lines. Only those in sight are made, so it can have any number.

use bevy_egui::egui::{Align2, Color32, CursorIcon, Rect, ScrollArea, Sense, Ui, vec2};
use indicatif::HumanCount;

use crate::diagram::Palette;
use crate::timeline::Sentence;
use crate::viewer::theme::{bold, regular};
use crate::viewer::widgets;

const LINE_HEIGHT: f32 = 18.5;
/// egui measures in `f32`, which cannot place more lines than this exactly.
const MOST_LINES: usize = 200_000;

pub struct Line {
    /// In place of the line's own number.
    pub label: Option<String>,
    pub text: Sentence,
    /// A word at the right end.
    pub tag: Option<&'static str>,
}

impl From<Sentence> for Line {
    fn from(text: Sentence) -> Self {
        Self { label: None, text, tag: None }
    }
}

pub struct List<'a> {
    pub title: &'a str,
    pub remark: &'a str,
    pub while_empty: &'a str,
    pub count: usize,
    /// It grows at its end, which stays in sight.
    pub is_live: bool,
}

impl List<'_> {
    /// Returns the line that was clicked.
    pub fn show(
        &self,
        ui: &mut Ui,
        rect: Rect,
        palette: &Palette,
        mut line: impl FnMut(usize) -> Line,
    ) -> Option<usize> {
        let rect = super::headed(ui, rect, palette, self.title, self.remark);
        if self.count == 0 {
            widgets::placeholder(ui.painter(), rect, palette, self.while_empty);
            return None;
        }
        let rect = rect.with_max_y(rect.top() + (rect.height() / LINE_HEIGHT).floor() * LINE_HEIGHT);
        let shown = self.count.min(MOST_LINES);
        let first = if self.is_live { self.count - shown } else { 0 };
        let mut area = ScrollArea::vertical().auto_shrink(false).animated(false);
        let id = ui.id().with(self.title);
        if self.is_live && ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, 0), self.count)) != self.count
        {
            area = area.vertical_scroll_offset((shown as f32 * LINE_HEIGHT - rect.height()).max(0.0));
        }
        let indent = 8.0 * HumanCount(self.count as u64).to_string().len().max(3) as f32 + 2.0;
        let mut clicked = None;
        widgets::column(ui, rect, &format!("{} lines", self.title), |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            area.show_rows(ui, LINE_HEIGHT, shown, |ui, lines| {
                for index in lines.map(|line| first + line) {
                    let sense = if self.is_live { Sense::CLICK } else { Sense::hover() };
                    let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), LINE_HEIGHT), sense);
                    if self.is_live && response.hovered() {
                        ui.painter().rect_filled(row, 4.0, palette.raised);
                        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
                    }
                    clicked = clicked.or(response.clicked().then_some(index));
                    paint_line(ui, row, indent, index, line(index), palette);
                }
            });
        });
        clicked
    }
}

fn paint_line(ui: &Ui, row: Rect, indent: f32, index: usize, line: Line, palette: &Palette) {
    let (painter, number) = (ui.painter(), line.label.unwrap_or_else(|| HumanCount(index as u64 + 1).to_string()));
    painter.text(
        row.left_center() + vec2(indent, 0.0),
        Align2::RIGHT_CENTER,
        number,
        regular(11.5),
        palette.muted.into(),
    );
    let end = row.right_center() - vec2(10.0, 0.0);
    let tag = line.tag.map(|tag| painter.text(end, Align2::RIGHT_CENTER, tag, bold(10.5), palette.reject.into()));
    let left = row.left() + indent + 10.0;
    let mut job = widgets::sentence_job(&line.text, palette, 12.5, tag.map_or(end.x, |tag| tag.left() - 4.0) - left);
    (job.wrap.max_rows, job.wrap.break_anywhere) = (1, true);
    painter.galley(row.left_top() + vec2(indent + 10.0, 2.0), painter.layout_job(job), Color32::PLACEHOLDER);
}
