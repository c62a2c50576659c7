//! The live table of ID and IID. Only the cells in sight are drawn, and it follows the one being asked.

use bevy_egui::egui::{Align2, Rect, ScrollArea, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};

use crate::diagram::Palette;
use crate::timeline::{Moment, Spelling};
use crate::viewer::theme::{bold, regular};
use crate::viewer::widgets;

const ROW_HEIGHT: f32 = 18.5;
const WORD_WIDTH: f32 = 140.0;
/// A longer ending loses its middle.
const LONGEST_ENDING: usize = 5;

#[derive(Default)]
pub struct TablePanel {
    /// The cell last scrolled to. The user may scroll away until it changes.
    followed: Option<(usize, usize)>,
}

impl TablePanel {
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, palette: &Palette, moment: &Moment<'_>, spelling: &Spelling) {
        let remark = "Is the row's word, then the column's ending, accepted? Equal rows are one state.";
        let rect = super::headed(ui, rect, palette, "Table", remark);
        let table = moment.table();
        if table.rows() == 0 {
            return widgets::placeholder(ui.painter(), rect, palette, "The table starts with the first surprise.");
        }
        let split_row = moment.split().and_then(|split| table.row_of(split.new));
        let focus = split_row.map(|row| (row, table.columns() - 1)).or(table.asked());
        let ending = |column| spelling.shortened(table.suffix(column), LONGEST_ENDING);
        let letters =
            (0..table.columns()).rev().take(32).map(|column| ending(column).chars().count()).max().unwrap_or(0);
        let (corner, pitch) =
            (vec2(WORD_WIDTH, ROW_HEIGHT), vec2(letters.clamp(5, 16) as f32 * 11.5 + 8.0, ROW_HEIGHT));
        let mut area = ScrollArea::both().auto_shrink(false).animated(false);
        if let Some((row, column)) = focus.filter(|_| focus != self.followed) {
            let whole = ((rect.size() - corner) / pitch).floor();
            let first = vec2(column as f32 + 1.0 - whole.x, (row as f32 - whole.y / 2.0).ceil());
            area = area.scroll_offset(first.max(Vec2::ZERO) * pitch);
        }
        self.followed = focus;

        widgets::column(ui, rect, "table", |ui| {
            area.show_viewport(ui, |ui, viewport| {
                let spare = vec2((rect.width() - corner.x) % pitch.x, (rect.height() - corner.y) % pitch.y);
                ui.set_min_size(
                    corner + vec2(table.columns() as f32, table.rows() as f32) * pitch + spare - Vec2::splat(0.1),
                );
                let (first, count) = ((viewport.min.to_vec2() / pitch).round(), (rect.size() - corner) / pitch);
                let rows = first.y as usize..table.rows().min((first.y + count.y) as usize);
                let columns = first.x as usize..table.columns().min((first.x + count.x) as usize);
                let place = |row: usize, column: usize| {
                    Rect::from_min_size(rect.min + corner + (vec2(column as f32, row as f32) - first) * pitch, pitch)
                };
                let painter = ui.painter();
                for row in rows.clone() {
                    let band = Rect::from_x_y_ranges(rect.x_range(), place(row, 0).y_range());
                    let is_focus = focus.is_some_and(|focus| focus.0 == row);
                    if is_focus || row % 2 == 0 {
                        let tint = if is_focus {
                            palette.prefix.mix(palette.panel, 0.85)
                        } else {
                            palette.raised.mix(palette.panel, 0.65)
                        };
                        painter.rect_filled(band, 4.0, tint);
                    }
                    let font = if is_focus { bold(12.5) } else { regular(12.5) };
                    let ink = if is_focus || table.is_prefix(row) {
                        palette.prefix
                    } else {
                        palette.prefix.mix(palette.muted, 0.7)
                    };
                    let word = spelling.shortened(table.word(row), 10);
                    widgets::spaced_text(
                        painter,
                        band.left_center() + vec2(6.0, 0.0),
                        Align2::LEFT_CENTER,
                        word,
                        font,
                        ink,
                    );
                }
                for column in columns {
                    let heading = pos2(place(0, column).center().x, rect.top() + pitch.y / 2.0);
                    let font = if focus.is_some_and(|focus| focus.1 == column) { bold(12.0) } else { regular(12.0) };
                    widgets::spaced_text(painter, heading, Align2::CENTER_CENTER, ending(column), font, palette.suffix);
                    for row in rows.clone() {
                        let (cell, is_asked) =
                            (place(row, column), table.asked() == Some((row, column)) && split_row.is_none());
                        let (mark, ink) = match table.cell(row, column) {
                            Some(true) => ("✔", palette.accept),
                            Some(false) => ("✗", palette.muted.mix(palette.panel, 0.35)),
                            None if is_asked => ("?", palette.suffix),
                            None => continue,
                        };
                        painter.text(cell.center(), Align2::CENTER_CENTER, mark, regular(12.5), ink.into());
                        if is_asked {
                            painter.rect_stroke(
                                cell.shrink2(vec2(10.0, 0.0)),
                                5.0,
                                Stroke::new(1.6, palette.suffix),
                                StrokeKind::Inside,
                            );
                        }
                    }
                }
            });
        });
    }
}
