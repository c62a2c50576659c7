//! The scenes to choose from, and the way to any other target or sample.

use std::sync::Arc;

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{
    Align, Color32, Context, CursorIcon, Key, Layout, Rect, RichText, ScrollArea, Sense, StrokeKind, TextEdit, Ui,
    Vec2, vec2,
};

use super::overlay::overlay;
use crate::files::counted;
use crate::link::Origin;
use crate::run::target::{Target, TargetOptions};
use crate::viewer::exhibit::Map;
use crate::viewer::grid::{Colours, GridWorld};
use crate::viewer::opening::Opener;
use crate::viewer::theme::{bold, regular};
use crate::viewer::world::Board;
use crate::viewer::{Mode, Request, Shell, widgets};
use crate::world::{World, built_in};

const CARD: Vec2 = vec2(236.0, 204.0);
const THUMBNAIL_HEIGHT: f32 = 112.0;
const COLUMNS: usize = 5;
const GAP: f32 = 10.0;

struct Card {
    name: &'static str,
    world: Arc<World>,
}

#[derive(Default)]
pub struct Gallery {
    cards: Vec<Card>,
    typed: String,
}

impl Gallery {
    /// Says whether the gallery stays open.
    pub fn show(&mut self, context: &Context, shell: &mut Shell, opener: &mut Opener) -> bool {
        if self.cards.is_empty() {
            let card = |scene: &built_in::BuiltIn| Card { name: scene.name, world: Arc::new(scene.world()) };
            self.cards = built_in::all().iter().map(card).collect();
        }
        overlay(context, "gallery", COLUMNS as f32 * (CARD.x + GAP), |ui| {
            ui.horizontal(|ui| self.heading(ui, shell, opener));
            ui.add_space(6.0);
            let height = context.viewport_rect().height() - 170.0;
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                ui.spacing_mut().item_spacing = Vec2::splat(GAP);
                for row in self.cards.chunks_mut(COLUMNS) {
                    let chosen = ui
                        .horizontal(|ui| row.iter_mut().filter_map(|card| card.show(ui, shell).then_some(())).count());
                    if chosen.inner > 0 {
                        ui.close();
                    }
                }
            });
        })
    }

    fn heading(&mut self, ui: &mut Ui, shell: &mut Shell, opener: &mut Opener) {
        ui.heading("Scenes");
        ui.label(
            RichText::new("From first lesson to stress test. You can also drop a file on the window.")
                .color(shell.palette().muted),
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("Close").clicked() {
                ui.close();
            }
            let has_paths = shell.venue.has_paths();
            if !has_paths && ui.button("Choose a file…").on_hover_text("Ctrl+O").clicked() {
                shell.request = Some(Request::ChooseFiles);
            }
            let is_clicked = ui.button("Open").clicked();
            let hint = format!("{}regex:b|(aa)+ or random:20,2,1", if has_paths { "A file, " } else { "" });
            let field = TextEdit::singleline(&mut self.typed).hint_text(hint);
            let field = ui.add(field.desired_width(320.0).margin(vec2(8.0, 5.0)));
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if (is_clicked || is_entered) && !self.typed.trim().is_empty() {
                let origin = if has_paths { Origin::Typed } else { Origin::Name };
                opener.start(origin(self.typed.trim().to_owned()), None, shell);
            }
        });
    }
}

impl Card {
    /// Says whether it was chosen.
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        let (rect, response) = ui.allocate_exact_size(CARD, Sense::click());
        if !ui.is_rect_visible(rect) {
            return false;
        }
        let (palette, painter, world) = (shell.palette(), ui.painter_at(rect), &self.world);
        let is_lit = response.contains_pointer() || response.has_focus();
        let rim = if is_lit || shell.target().name() == self.name { palette.accent } else { palette.border };
        painter.rect(rect, 10.0, palette.background, (if is_lit { 2.0 } else { 1.0 }, rim), StrokeKind::Inside);

        let (picture, words) = widgets::cut_top(rect.shrink(10.0), THUMBNAIL_HEIGHT);
        let map = Map::new(GridWorld(world.clone()), Colours(palette));
        Board::fit(world, picture, ui.pixels_per_point()).show(&painter, shell, ui.id().with(self.name), map);
        let text = |text: &str, font, colour: crate::diagram::Colour, rows, drop| {
            let mut job = LayoutJob::simple(text.to_owned(), font, colour.into(), words.width());
            job.wrap.max_rows = rows;
            painter.galley(words.min + vec2(0.0, drop), painter.layout_job(job), Color32::PLACEHOLDER);
        };
        text(world.name(), bold(13.5), palette.text, 1, 8.0);
        text(world.about(), regular(11.0), palette.muted, 3, 30.0);
        let corner = Rect::from_min_size(words.right_top() + vec2(-90.0, 4.0), vec2(90.0, 24.0));
        let is_edited = widgets::row_from_right(ui, corner, self.name, |ui| {
            let size = world.expect().states.map(|states| counted(states as u64, "state")).unwrap_or_default();
            if !is_lit {
                ui.label(RichText::new(size).size(11.0).color(palette.muted));
            }
            is_lit && ui.button("Edit").on_hover_text("Open this scene in the Edit tab").clicked()
        });
        let is_chosen = response.on_hover_cursor(CursorIcon::PointingHand).clicked() || is_edited;
        if is_chosen {
            match Target::load(self.name, &TargetOptions::default()) {
                Ok(target) => shell.open(target),
                Err(error) => shell.report_error(error),
            }
            shell.mode = if is_edited { Mode::Edit } else { shell.mode };
        }
        is_chosen
    }
}
