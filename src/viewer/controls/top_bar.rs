//! The scene's name, the mode tabs, and the places of the options and the menus.

use bevy_egui::egui::{Button, Rect, RichText, Ui, vec2};

use super::page_bar::paint_bar;
use crate::diagram::shorten;
use crate::viewer::run_view::RunView;
use crate::viewer::shell::Overlay;
use crate::viewer::theme::bold;
use crate::viewer::widgets::MARGIN;
use crate::viewer::{Mode, Shell, Theme, widgets};

const LONGEST_TITLE: usize = 27;

impl RunView {
    pub(in crate::viewer) fn show_top_bar(&mut self, ui: &mut Ui, rect: Rect, shell: &mut Shell) {
        let palette = shell.palette();
        paint_bar(ui, rect, shell);
        let inner = rect.shrink2(vec2(MARGIN - 10.0, 0.0));
        widgets::row(ui, inner, "run options", |ui| {
            if shell.mode == Mode::Guess {
                return;
            }
            let title = shorten(&shell.title(), LONGEST_TITLE);
            let scene = Button::new(RichText::new(format!("{title} ▾")).font(bold(17.0))).frame_when_inactive(false);
            if ui.add(scene).on_hover_text("Choose a scene (G)").clicked() {
                shell.overlay = Some(Overlay::Gallery);
            }
            ui.add_space(10.0);
            if shell.mode.shows_run() {
                self.run_options(ui, palette);
            }
        });
        widgets::row_from_right(ui, inner, "window controls", |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            if ui.add(widgets::pill(palette, "Help", false)).on_hover_text("The keys (F1)").clicked() {
                shell.overlay = Some(Overlay::Help);
            }
            let other = if shell.theme == Theme::Dark { "Light" } else { "Dark" };
            if ui
                .add(widgets::pill(palette, other, false).min_size(vec2(52.0, 0.0)))
                .on_hover_text("Change the theme (T)")
                .clicked()
            {
                shell.theme = shell.theme.other();
            }
            let button = ui.add_enabled(shell.mode != Mode::Guess, widgets::pill(palette, "Export ▾", false));
            bevy_egui::egui::Popup::menu(&button).show(|ui| self.export_menu(ui, shell));
            ui.add_space(18.0);
            for mode in Mode::ALL.into_iter().rev() {
                let obstacle = self.why_not_teach().filter(|_| mode == Mode::Teach);
                let tab = widgets::tab(ui, palette, mode.name(), shell.mode == mode, obstacle.is_none());
                if tab.on_disabled_hover_text(obstacle.unwrap_or_default()).clicked() {
                    shell.mode = mode;
                }
            }
        });
    }
}
