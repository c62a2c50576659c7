//! The live table of ID and IID. It follows the cell being asked, and the class can pick two of its rows.

use bevy_egui::egui::{CursorIcon, Rect, ScrollArea, Sense, Ui, Vec2, vec2};

use crate::diagram::{Palette, Point};
use crate::files::counted;
use crate::slide::table::{self, Offset, Pointers, TableChart};
use crate::timeline::{Moment, Spelling, TableRow};
use crate::viewer::automaton::EguiCanvas;
use crate::viewer::widgets;

/// How far the wheel or a scroll bar goes for one column, and for one line.
const SCROLL_STEP: Vec2 = vec2(60.0, 19.0);
const SCROLL_BAR: f32 = 8.0;

#[derive(Default)]
pub struct TablePanel {
    /// The cell last scrolled to, and whether the table was large. The user may scroll away until that changes.
    followed: Option<((TableRow, usize), bool)>,
    pub hovered: Option<TableRow>,
    /// The class's answer so far, while it predicts a split.
    picked: Vec<TableRow>,
}

/// What the table shows this frame.
pub struct TableScene<'a> {
    pub moment: Moment<'a>,
    pub spelling: &'a Spelling,
    pub pointers: Pointers<'a>,
    pub is_hurrying: bool,
}

impl TablePanel {
    /// The two rows that the class has picked.
    pub fn answer(&self) -> Option<[TableRow; 2]> {
        self.picked[..].try_into().ok()
    }

    pub fn forget_answer(&mut self) {
        self.picked.clear();
    }

    pub fn show(&mut self, ui: &mut Ui, rect: Rect, palette: &Palette, scene: &TableScene<'_>, is_large: &mut bool) {
        let chart = TableChart::new(&scene.moment, scene.spelling, !scene.is_hurrying);
        let is_picking = scene.pointers.in_question.is_some();
        let remark = match (chart.is_parting(), is_picking) {
            (true, _) => {
                let columns = counted(scene.moment.table().columns() as u64, "column");
                format!("The framed rows were equal in {columns}. A new one parts them.")
            }
            (_, true) => "Click the two rows that the class expects to part. Space shows the split.".to_owned(),
            _ => "Is the row's word, then the column's ending, accepted? Equal rows are one state.".to_owned(),
        };
        let was_large = *is_large;
        let switch = widgets::row_from_right(ui, widgets::cut_top(rect, 24.0).0, "table size", |ui| {
            widgets::toggle(ui, palette, is_large, "Large").on_hover_text("Give the table half of the window (L)").rect
        });
        let mut rest =
            super::headed(ui, rect.with_max_x(switch.left()), palette, "Table", &remark).with_max_x(rect.right());
        self.hovered = None;
        if was_large {
            let key;
            (rest, key) = widgets::cut_bottom(rest.with_min_y(rest.top() + 6.0), 22.0);
            widgets::placeholder(ui.painter(), key, palette, table::SECTIONS_KEY);
        }
        if chart.is_empty() {
            return widgets::placeholder(ui.painter(), rest, palette, "The table starts with the first surprise.");
        }
        let room = Point::new(rest.width() - SCROLL_BAR, rest.height());
        let fit = chart.fit(room, if was_large { 0.8..=2.2 } else { 0.95..=0.95 });
        let focus = chart.focus(&scene.pointers);
        let in_points = |offset: Offset| vec2(offset.columns as f32, offset.lines as f32) * SCROLL_STEP;
        let mut area = ScrollArea::both().auto_shrink(false).animated(false);
        if self.followed.replace((focus, was_large)) != Some((focus, was_large)) {
            area = area.scroll_offset(in_points(chart.offset_to(&fit, focus.0, focus.1)));
        }
        let corner =
            Point::from(rest.min) + Point::new(if was_large { (room.x - fit.size().x) / 2.0 } else { 0.0 }, 0.0);
        widgets::column(ui, rest, "table", |ui| {
            // A bar that stays in sight says that there is more.
            ui.spacing_mut().scroll.dormant_handle_opacity = 0.5;
            area.show_viewport(ui, |ui, viewport| {
                let size = rest.size() + in_points(fit.most) - Vec2::splat(0.1);
                let response = ui.allocate_response(size.max(Vec2::ZERO), Sense::CLICK);
                let steps = (viewport.min.to_vec2() / SCROLL_STEP).round();
                let offset = Offset { columns: steps.x as usize, lines: steps.y as usize };
                self.hovered = response.hover_pos().and_then(|at| chart.row_at(&fit, offset, Point::from(at) - corner));
                if let Some(row) = self.hovered.filter(|_| is_picking) {
                    response.on_hover_cursor(CursorIcon::PointingHand).clicked().then(|| self.pick(row));
                }
                let pointers = Pointers { picked: &self.picked, ..scene.pointers };
                chart.paint(
                    &mut EguiCanvas::new(ui.painter()),
                    (corner, &fit, offset),
                    (palette, palette.panel),
                    &pointers,
                );
            });
        });
    }

    /// A third row begins a new answer, and a second click on a row takes it back.
    fn pick(&mut self, row: TableRow) {
        if self.picked.contains(&row) {
            return self.picked.retain(|&picked| picked != row);
        }
        if self.answer().is_some() {
            self.picked.clear();
        }
        self.picked.push(row);
    }
}
