//! The bottom panel once a puzzle is solved: the student's cost beside the agent's.

use bevy_egui::egui::{Align2, Rect, Ui, Vec2, pos2, vec2};

use crate::classroom::Attempt;
use crate::diagram::Palette;
use crate::files::counted;
use crate::timeline::Ending;
use crate::viewer::theme::{bold, regular};
use crate::viewer::widgets::{self, cut_top};

/// `ending` is that of the agent's run, once it has one.
pub fn show(ui: &mut Ui, rect: Rect, palette: &Palette, attempt: &Attempt, ending: Option<&Ending>) {
    let (heading, rest) = cut_top(rect, 30.0);
    let remark =
        "Each step and each return to the start is an action. The agent cannot see the map, and must learn that too.";
    widgets::row(ui, heading, "costs", |ui| widgets::heading(ui, palette, 14.0, "What it cost", remark));
    let own = attempt.cost().total();
    let own_text = format!("{} and {}", counted(own, "action"), counted(attempt.checks().into(), "check"));
    let (agents, agents_text) = match ending.map(|ending| ending.report.as_ref()) {
        Some(Some(report)) => {
            let shortfall = if report.succeeded() { "" } else { ", without finding it" };
            (report.actions.total(), format!("{}{shortfall}", counted(report.actions.total(), "action")))
        }
        Some(None) => (0, "its run failed".to_owned()),
        None => (0, "still at work…".to_owned()),
    };
    let scale = (rest.width() - 420.0) / own.max(agents).max(1) as f32;
    let bars = [("You", own, own_text, palette.accept), ("The agent", agents, agents_text, palette.accent)];
    for (row, (who, actions, text, colour)) in bars.into_iter().enumerate() {
        let (painter, middle) = (ui.painter(), rest.top() + 24.0 + 40.0 * row as f32);
        painter.text(pos2(rest.left(), middle), Align2::LEFT_CENTER, who, bold(14.0), palette.text.into());
        let bar =
            Rect::from_min_size(pos2(rest.left() + 100.0, middle - 13.0), vec2(4.0 + actions as f32 * scale, 26.0));
        painter.rect_filled(bar, 4.0, colour);
        painter.text(
            bar.right_center() + Vec2::X * 10.0,
            Align2::LEFT_CENTER,
            text,
            regular(14.0),
            palette.text.into(),
        );
    }
}
