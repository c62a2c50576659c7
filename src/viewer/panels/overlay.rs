//! What the dialogs and the pages of help share.

use bevy_egui::egui::{Color32, Context, Frame, Grid, Id, Modal, RichText, Ui};

use crate::diagram::Palette;
use crate::viewer::theme::bold;

/// Shows `add` over a dimmed window, and says whether it stays open.
pub fn overlay(context: &Context, name: &str, width: f32, add: impl FnOnce(&mut Ui)) -> bool {
    let frame = Frame::window(&context.global_style()).inner_margin(24.0);
    let modal = Modal::new(Id::new(name)).frame(frame).backdrop_color(Color32::from_black_alpha(130));
    let shown = modal.show(context, |ui| {
        ui.set_width(width);
        add(ui);
    });
    !shown.should_close()
}

/// Keys, and what each does.
pub fn key_table(ui: &mut Ui, palette: &Palette, name: &str, keys: &[(&str, &str)]) {
    ui.spacing_mut().interact_size.y = 16.0;
    Grid::new(name).min_col_width(120.0).show(ui, |ui| {
        for &(key, meaning) in keys {
            ui.label(RichText::new(key).font(bold(12.5)).color(palette.accent));
            ui.label(meaning);
            ui.end_row();
        }
    });
}

pub fn close_button(ui: &mut Ui) {
    ui.add_space(8.0);
    if ui.button("Close").clicked() {
        ui.close();
    }
}
