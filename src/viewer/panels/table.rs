//! The live table of ID and IID. Only the cells in sight are drawn, and it follows the one being asked.

use bevy_egui::egui::{Align2, Rect, ScrollArea, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};

use crate::diagram::Palette;
use crate::timeline::{Moment, Spelling};
use crate::viewer::theme::{bold, regular};
use crate::viewer::widgets;

const CELL: Vec2 = vec2(66.0, 18.5);
const WORD_WIDTH: f32 = 128.0;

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
        let corner = vec2(WORD_WIDTH, CELL.y);
        let mut area = ScrollArea::both().auto_shrink(false).animated(false);
        if let Some((row, column)) = focus.filter(|_| focus != self.followed) {
            let whole = ((rect.size() - corner) / CELL).floor();
            let first = vec2(column as f32 + 1.0 - whole.x, (row as f32 - whole.y / 2.0).ceil());
            area = area.scroll_offset(first.max(Vec2::ZERO) * CELL);
        }
        self.followed = focus;

        widgets::column(ui, rect, "table", |ui| {
            area.show_viewport(ui, |ui, viewport| {
                let spare = vec2((rect.width() - corner.x) % CELL.x, (rect.height() - corner.y) % CELL.y);
                ui.set_min_size(
                    corner + vec2(table.columns() as f32, table.rows() as f32) * CELL + spare - Vec2::splat(0.1),
                );
                let (first, count) = ((viewport.min.to_vec2() / CELL).round(), (rect.size() - corner) / CELL);
                let rows = first.y as usize..table.rows().min((first.y + count.y) as usize);
                let columns = first.x as usize..table.columns().min((first.x + count.x) as usize);
                let place = |row: usize, column: usize| {
                    Rect::from_min_size(rect.min + corner + (vec2(column as f32, row as f32) - first) * CELL, CELL)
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
                    painter.text(pos2(band.left() + 6.0, band.center().y), Align2::LEFT_CENTER, word, font, ink.into());
                }
                for column in columns {
                    let heading = pos2(place(0, column).center().x, rect.top() + CELL.y / 2.0);
                    let font = if focus.is_some_and(|focus| focus.1 == column) { bold(12.0) } else { regular(12.0) };
                    painter.text(
                        heading,
                        Align2::CENTER_CENTER,
                        spelling.shortened(table.suffix(column), 5),
                        font,
                        palette.suffix.into(),
                    );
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
