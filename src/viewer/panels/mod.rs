//! The panels round the two pictures.

pub mod caption;
pub mod curves;
pub mod gallery;
pub mod help;
pub mod legend;
mod list;
pub mod lists;
pub mod notice;
pub mod overlay;
pub mod table;
pub mod tape;

use bevy_egui::egui::{Rect, Ui};

use super::widgets;
use crate::diagram::Palette;

/// Heads one of the lower panels, and returns the rest of `rect`.
pub fn headed(ui: &mut Ui, rect: Rect, palette: &Palette, title: &str, remark: &str) -> Rect {
    let (heading, rest) = widgets::cut_top(rect, 24.0);
    widgets::row(ui, heading, title, |ui| widgets::heading(ui, palette, 13.0, title, remark));
    rest
}
