//! The message on screen.

use bevy_egui::egui::{Align2, Area, Context, FontId, Frame, Id, Label, Order, Rect, RichText, ScrollArea, vec2};

use crate::viewer::theme::regular;
use crate::viewer::{Shell, widgets};

const LONGEST_TEXT: usize = 4000;

pub fn show(context: &Context, body: Rect, shell: &mut Shell) {
    let (Some(notice), palette) = (shell.notice(), shell.palette()) else { return };
    let colour = if notice.is_error { palette.reject } else { palette.accept };
    let text: String = notice.text.trim_end().chars().take(LONGEST_TEXT).collect();
    // A message of several lines quotes a file, and points at a column.
    let font = if text.contains('\n') { FontId::monospace(12.5) } else { regular(13.5) };
    let frame = Frame::popup(&context.global_style()).fill(colour.mix(palette.panel, 0.9).into()).stroke((1.2, colour));
    let area = Area::new(Id::new(("notice", &text))).order(Order::Tooltip).fade_in(false).default_width(760.0);
    let is_dismissed = area.anchor(Align2::CENTER_TOP, vec2(0.0, body.top() + 10.0)).show(context, |ui| {
        frame.inner_margin(10.0).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_max_width(760.0);
                    ui.add_space(5.0);
                    ScrollArea::vertical().max_height(300.0).min_scrolled_height(300.0).show(ui, |ui| {
                        ui.add(Label::new(RichText::new(text).font(font)).wrap().selectable(true));
                    });
                });
                ui.add(widgets::pill(palette, "Dismiss", false)).clicked()
            })
        })
    });
    if is_dismissed.inner.inner.inner {
        shell.clear_notice();
    }
}
