//! The live table of ID and IID. Only the cells in sight are drawn, and it follows the one being asked.

use bevy_egui::egui::{Align2, Painter, Pos2, Rect, ScrollArea, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};

use crate::diagram::Palette;
use crate::timeline::{Parted, Spelling, Split, TableAt, counted};
use crate::viewer::theme::{bold, regular};
use crate::viewer::widgets;

const ROW_HEIGHT: f32 = 18.5;
const WORD_WIDTH: f32 = 140.0;
const LETTER_WIDTH: f32 = 11.5;
/// A longer word or ending loses its middle.
const LONGEST_WORD: usize = 10;
const LONGEST_ENDING: usize = 5;

#[derive(Default)]
pub struct TablePanel {
    /// The cell last scrolled to. The user may scroll away until it changes.
    followed: Option<(usize, usize)>,
}

/// The rows of a split, and the column that parts them. They stay in sight while the rest scrolls,
/// and are written as the caption writes them.
struct Parting {
    rows: [(Parted, String); 2],
    ending: String,
}

impl Parting {
    fn of(table: TableAt<'_>, split: Split<'_>, spelling: &Spelling) -> Option<Self> {
        let [new, old] = table.parted(split)?;
        let old_word =
            split.old.map_or_else(|| "the dead state".to_owned(), |old| spelling.brief_beside(old, Some(split.new)));
        let rows = [(new, spelling.brief_beside(split.new, split.old)), (old, old_word)];
        Some(Self { rows, ending: spelling.brief(split.suffix) })
    }
}

/// Where things go in one frame.
struct Grid<'a> {
    table: TableAt<'a>,
    palette: &'a Palette,
    spelling: &'a Spelling,
    parting: Option<Parting>,
    rect: Rect,
    /// The part whose cells scroll.
    cells: Rect,
    pitch: Vec2,
}

impl TablePanel {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        palette: &Palette,
        table: TableAt<'_>,
        split: Option<Split<'_>>,
        spelling: &Spelling,
    ) {
        let parting = split.and_then(|split| Parting::of(table, split, spelling));
        let columns = counted(table.columns() as u64, "column");
        let remark = match (&parting, table.columns()) {
            (Some(_), _) => format!("The marked rows were equal in {columns}. A new one parts them."),
            (None, ..2) => {
                "Is the row's word, then the column's ending, accepted? Equal rows are one state.".to_owned()
            }
            (None, _) => {
                format!("Is the word, then the ending, accepted? Rows that are equal in all {columns} are one state.")
            }
        };
        let rect = super::headed(ui, rect, palette, "Table", &remark);
        if table.rows() == 0 {
            return widgets::placeholder(ui.painter(), rect, palette, "The table starts with the first surprise.");
        }
        let grid = Grid::new(rect, table, palette, spelling, parting);
        let focus = if grid.parting.is_some() { Some((0, table.columns())) } else { table.asked() };
        let (pitch, in_sight) = (grid.pitch, (grid.cells.size() / grid.pitch).floor());
        let mut area = ScrollArea::both().auto_shrink(false).animated(false);
        if let Some((row, column)) = focus.filter(|_| focus != self.followed) {
            let past = (column + 1).min(table.columns());
            let first = vec2(past as f32 - in_sight.x, (row as f32 - in_sight.y / 2.0).ceil());
            area = area.scroll_offset(first.max(Vec2::ZERO) * pitch);
        }
        self.followed = focus;

        widgets::column(ui, rect, "table", |ui| {
            area.show_viewport(ui, |ui, viewport| {
                let size = vec2(table.columns() as f32, (table.rows() - grid.held_rows().count()) as f32);
                ui.set_min_size(rect.size() + (size - in_sight).max(Vec2::ZERO) * pitch - Vec2::splat(0.1));
                grid.paint(ui.painter(), (viewport.min.to_vec2() / pitch).round(), in_sight);
            });
        });
    }
}

impl<'a> Grid<'a> {
    fn new(
        rect: Rect,
        table: TableAt<'a>,
        palette: &'a Palette,
        spelling: &'a Spelling,
        parting: Option<Parting>,
    ) -> Self {
        let width = |text: &str, most| text.chars().count().clamp(5, most) as f32 * LETTER_WIDTH + 8.0;
        let endings = (0..table.columns()).rev().take(32).map(|column| table.suffix(column));
        let widths = endings.map(|ending| width(&spelling.shortened(ending, LONGEST_ENDING), 16));
        let pitch = vec2(widths.fold(width("", 5), f32::max), ROW_HEIGHT);
        let mut cells = Rect::from_min_max(rect.min + vec2(WORD_WIDTH, ROW_HEIGHT), rect.max);
        if let Some(Parting { rows, ending }) = &parting {
            let words = rows.iter().map(|(_, word)| width(word, 18) + 6.0).fold(WORD_WIDTH, f32::max);
            cells.min = rect.min + vec2(words, 3.0 * ROW_HEIGHT);
            cells.max.x -= width(ending, 20) + 12.0;
        }
        Self { table, palette, spelling, parting, rect, cells, pitch }
    }

    fn held_rows(&self) -> impl Iterator<Item = usize> {
        self.parting.iter().flat_map(|parting| &parting.rows).filter_map(|(parted, _)| parted.row)
    }

    /// The headings are line 0.
    fn line(&self, index: usize) -> Rect {
        Rect::from_min_size(self.rect.min + vec2(0.0, index as f32 * ROW_HEIGHT), vec2(self.rect.width(), ROW_HEIGHT))
    }

    /// `first` and `count` are in cells.
    fn paint(&self, painter: &Painter, first: Vec2, count: Vec2) {
        let Self { table, palette, spelling, .. } = *self;
        let columns = first.x as usize..table.columns().min((first.x + count.x) as usize);
        let middle = |column: usize| self.cells.left() + (column as f32 - first.x + 0.5) * self.pitch.x;
        let asked = table.asked().filter(|_| self.parting.is_none());
        for column in columns.clone() {
            let font = if asked.is_some_and(|asked| asked.1 == column) { bold(12.0) } else { regular(12.0) };
            let ending = spelling.shortened(table.suffix(column), LONGEST_ENDING);
            let at = pos2(middle(column), self.line(0).center().y);
            widgets::spaced_text(painter, at, Align2::CENTER_CENTER, ending, font, palette.suffix);
        }
        let paint_cells = |painter: &Painter, band: Rect, row: Option<usize>| {
            for column in columns.clone() {
                let at = pos2(middle(column), band.center().y);
                let is_asked = asked.is_some() && asked == row.zip(Some(column));
                match row.map_or(Some(false), |row| table.cell(row, column)) {
                    None if !is_asked => {}
                    answer => self.paint_cell(painter, at, answer, is_asked),
                }
            }
        };

        let (mut others, mut top) = (painter.clone(), 1);
        if let Some(parting) = &self.parting {
            for (index, (parted, word)) in parting.rows.iter().enumerate() {
                self.paint_word(painter, self.line(1 + index), word.clone(), true, true);
                paint_cells(painter, self.line(1 + index), parted.row);
            }
            self.paint_new_column(painter, parting, middle(columns.end) - self.pitch.x / 2.0);
            others.multiply_opacity(0.4);
            top += parting.rows.len();
        }
        let rows = (0..table.rows()).filter(|&row| self.held_rows().all(|held| held != row));
        for (index, row) in rows.skip(first.y as usize).take(count.y as usize).enumerate() {
            let (band, is_asked) = (self.line(top + index), asked.is_some_and(|asked| asked.0 == row));
            if (first.y as usize + index).is_multiple_of(2) {
                others.rect_filled(band, 4.0, palette.raised.mix(palette.panel, 0.65));
            }
            let word = spelling.shortened(table.word(row), LONGEST_WORD);
            self.paint_word(&others, band, word, is_asked, table.is_prefix(row));
            paint_cells(&others, band, Some(row));
        }
    }

    fn paint_word(&self, painter: &Painter, band: Rect, word: String, is_marked: bool, is_prefix: bool) {
        let palette = self.palette;
        if is_marked {
            painter.rect_filled(band.shrink2(vec2(0.0, 0.5)), 4.0, palette.prefix.mix(palette.panel, 0.85));
        }
        let font = if is_marked { bold(12.5) } else { regular(12.5) };
        let ink = if is_marked || is_prefix { palette.prefix } else { palette.prefix.mix(palette.muted, 0.7) };
        widgets::spaced_text(painter, band.left_center() + vec2(6.0, 0.0), Align2::LEFT_CENTER, word, font, ink);
    }

    fn paint_cell(&self, painter: &Painter, at: Pos2, answer: Option<bool>, is_asked: bool) {
        let palette = self.palette;
        let (mark, ink) = match answer {
            Some(true) => ("✔", palette.accept),
            Some(false) => ("✗", palette.muted.mix(palette.panel, 0.35)),
            None => ("?", palette.suffix),
        };
        painter.text(at, Align2::CENTER_CENTER, mark, regular(12.5), ink.into());
        if is_asked {
            let cell = Rect::from_center_size(at, self.pitch - vec2(20.0, 0.0));
            painter.rect_stroke(cell, 5.0, Stroke::new(1.6, palette.suffix), StrokeKind::Inside);
        }
    }

    fn paint_new_column(&self, painter: &Painter, parting: &Parting, left: f32) {
        let (palette, width) = (self.palette, self.rect.right() - self.cells.right());
        let frame = Rect::from_x_y_ranges(left + 2.0..=left + width, self.rect.top()..=self.line(2).bottom());
        painter.rect_stroke(frame, 6.0, Stroke::new(1.8, palette.fresh), StrokeKind::Middle);
        let at = |line| pos2(frame.center().x, self.line(line).center().y);
        widgets::spaced_text(painter, at(0), Align2::CENTER_CENTER, parting.ending.clone(), bold(12.0), palette.suffix);
        for (index, (parted, _)) in parting.rows.iter().enumerate() {
            let (mark, _, ink) = widgets::verdict_look(palette, Some(parted.accepted));
            painter.text(at(1 + index), Align2::CENTER_CENTER, mark, bold(13.5), ink.into());
        }
    }
}
