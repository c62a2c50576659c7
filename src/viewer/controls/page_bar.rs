//! What a browser's page adds to the top bar, and the short bar of a page within another.

use bevy_egui::egui::{Button, Label, Rect, RichText, Stroke, Ui, vec2};

use crate::viewer::shell::Request;
use crate::viewer::theme::bold;
use crate::viewer::widgets::{self, MARGIN};
use crate::viewer::{Mode, Shell};

const SHARE_WIDTH: f32 = 78.0;

pub(super) fn paint_bar(ui: &Ui, rect: Rect, shell: &Shell) {
    ui.painter().rect_filled(rect, 0.0, shell.palette().panel);
    ui.painter().hline(rect.x_range(), rect.bottom(), Stroke::new(1.0, shell.palette().border));
}

/// Takes the right end of `bar`, and returns the rest.
pub fn show_share(ui: &mut Ui, bar: Rect, shell: &mut Shell) -> Rect {
    let (rest, end) = bar.split_left_right_at_x(bar.right() - SHARE_WIDTH);
    paint_bar(ui, end, shell);
    let help = match shell.mode {
        Mode::Guess => "Copy a link to this puzzle. It does not show the rule, or your work.",
        _ => "Copy a link to this scene, run and moment",
    };
    let share = Button::new("Share").min_size(vec2(64.0, 28.0));
    if widgets::row(ui, end, "share", |ui| ui.add(share).on_hover_text(help).clicked()) {
        shell.request = Some(Request::Share);
    }
    rest
}

/// The author of the notes has chosen the scene and the options, so only the way out is offered.
pub fn show_embedded(ui: &mut Ui, bar: Rect, shell: &mut Shell, can_teach: bool) {
    paint_bar(ui, bar, shell);
    let (palette, inner) = (shell.palette(), bar.shrink2(vec2(MARGIN - 10.0, 0.0)));
    let free = widgets::row_from_right(ui, inner, "embedded controls", |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        if ui.add(widgets::pill(palette, "Full window ↗", false)).on_hover_text("Open this in a new tab").clicked() {
            shell.request = Some(Request::FullWindow);
        }
        ui.add_space(18.0);
        for mode in [Mode::Teach, Mode::Watch].into_iter().filter(|_| can_teach) {
            if widgets::tab(ui, palette, mode.name(), shell.mode == mode, true).clicked() {
                shell.mode = mode;
            }
        }
        ui.available_rect_before_wrap()
    });
    if shell.mode != Mode::Guess {
        let title = Label::new(RichText::new(shell.title()).font(bold(17.0))).truncate();
        widgets::row(ui, free.shrink2(vec2(10.0, 0.0)), "embedded title", |ui| ui.add(title));
    }
}
