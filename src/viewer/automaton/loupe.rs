//! Where states are dots, a loupe shows those round one of them: its whole sheet, if that is small.

use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};

use super::{Drawn, EguiCanvas};
use crate::automaton::StateId;
use crate::diagram::{self, Diagram, Marks, Point, View};
use crate::files::counted;
use crate::timeline::{Sentence, Tone};
use crate::viewer::{Shell, widgets};

const SCALE: f32 = 0.46;
const SIZE: Vec2 = vec2(160.0, 160.0);
/// The most room that a whole sheet gets, and the least scale at which it is worth that.
const SHEET_ROOM: Vec2 = vec2(240.0, 280.0);
const LEAST_SHEET_SCALE: f32 = 0.3;

#[derive(Default)]
pub(super) struct Loupe {
    centre: Option<Point>,
}

/// The scale at which the loupe can show the whole of any sheet, and the size that it then has.
fn for_a_sheet(diagram: &Diagram, screen: Rect) -> Option<(f32, Vec2)> {
    let Point { x, y } = {
        let sizes = diagram.sheets().iter().map(|sheet| sheet.frame.size()).filter(|_| diagram.sheets().len() > 1);
        sizes.reduce(|one, other| Point::new(one.x.max(other.x), one.y.max(other.y)))?
    };
    let scale = (SHEET_ROOM.min(screen.size() * vec2(0.35, 0.95)) / vec2(x, y)).min_elem().min(SCALE);
    (scale >= LEAST_SHEET_SCALE).then_some((scale, vec2(x, y) * scale))
}

fn scale_and_size(diagram: &Diagram, screen: Rect) -> (f32, Vec2) {
    for_a_sheet(diagram, screen).unwrap_or((SCALE, SIZE.min(screen.size() / 2.0)))
}

/// With the gap beside it.
pub(super) fn width(diagram: &Diagram, screen: Rect) -> f32 {
    scale_and_size(diagram, screen).1.x + 10.0
}

impl Loupe {
    /// It stands in a corner that does not hide `state`.
    pub fn show(&mut self, ui: &Ui, shell: &mut Shell, drawn: &Drawn, view: &View, marks: &Marks, state: StateId) {
        let diagram = &*drawn.diagram;
        let screen = Rect::from(view.screen);
        let ((scale, size), is_sheet) = (scale_and_size(diagram, screen), for_a_sheet(diagram, screen).is_some());
        let middle = |node: &diagram::Node| match node.sheet.filter(|_| is_sheet) {
            Some(sheet) => diagram.sheets()[sheet as usize].frame.centre(),
            None => node.at,
        };
        let Some(wanted) = diagram.node(state).map(middle).or(self.centre) else { return };
        let centre = self.centre.get_or_insert(wanted);
        let distance = centre.distance(wanted);
        *centre = centre.lerp(wanted, if (1.0..300.0).contains(&distance) { shell.clock.easing(0.2) } else { 1.0 });
        if *centre != wanted {
            ui.ctx().request_repaint();
        }
        let spot = Pos2::from(view.to_screen(*centre));
        let low = Align2::RIGHT_BOTTOM.align_size_within_rect(size, screen.shrink(4.0));
        let is_low = !low.expand(3.0).contains(spot);
        let rect = if is_low { low } else { Align2::RIGHT_TOP.align_size_within_rect(size, screen.shrink(4.0)) };
        let (painter, palette) = (ui.painter_at(screen), shell.palette());
        let rim = Stroke::new(1.0, palette.muted);
        painter.rect_stroke(Rect::from_center_size(spot, size * (view.scale / scale)), 2.0, rim, StrokeKind::Outside);
        // The overview may have no room for a sheet's title.
        if let Some(sheet) = diagram.node(state).and_then(|node| node.sheet).filter(|_| diagram.sheets().len() > 1) {
            let title = &diagram.sheets()[sheet as usize].title;
            let note = Sentence::new(format!(
                "Each of {} is the map in one phase. Here: ",
                counted(drawn.facts.sheets as u64, "sheet")
            ))
            .add(Tone::Strong, title);
            let mut note = widgets::sentence_job(&note, palette, 11.5, rect.width());
            note.wrap.max_rows = 9;
            let galley = painter.layout_job(note);
            let top = if is_low { rect.top() - galley.size().y - 6.0 } else { rect.bottom() + 6.0 };
            painter.rect_filled(Rect::from_min_size(pos2(rect.left(), top), galley.size()), 0.0, palette.background);
            painter.galley(pos2(rect.left(), top), galley, Color32::PLACEHOLDER);
        }
        painter.rect_filled(rect, 8.0, palette.panel);
        let near = View { screen: rect.into(), centre: *centre, scale };
        let inside = ui.painter_at(rect.shrink(3.0));
        diagram.paint(&mut EguiCanvas::with_pictures(&inside, drawn.world(), shell), &near, palette, marks);
        painter.rect_stroke(rect, 8.0, rim, StrokeKind::Inside);
    }
}
