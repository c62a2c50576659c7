//! The bar under the paper: the tools, and the fields of the state or arrow that is chosen.

use bevy_egui::egui::{Button, CursorIcon, RichText, ScrollArea, Sense, TextEdit, Ui, vec2};

use super::{Sheet, place};
use crate::classroom::Drawing;
use crate::diagram::Point;
use crate::viewer::guess::figure::{Figure, Part, RADIUS};
use crate::viewer::guess::letters::Letters;
use crate::viewer::widgets;

/// The room that a new state gets.
const SPACING: f32 = 150.0;

impl Sheet {
    /// From the right.
    pub(super) fn show_tools(&mut self, ui: &mut Ui, letters: &Letters, drawing: &mut Drawing) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut is_pressed = |label, tip, is_enabled| {
            ui.add_enabled(is_enabled, widgets::pill(letters.palette, label, false)).on_hover_text(tip).clicked()
        };
        if is_pressed("Fit", "Show the whole drawing. Drag the paper to move it, and turn the wheel to zoom.", true) {
            self.view = None;
        }
        if is_pressed("Redo", "Ctrl Y", !self.future.is_empty()) {
            self.redo(drawing);
        }
        if is_pressed("Undo", "Ctrl Z", !self.past.is_empty()) {
            self.undo(drawing);
        }
        if is_pressed("Add a state", "Or double-click the paper", drawing.states.len() < Drawing::MOST_STATES) {
            let figure = Figure::of(drawing, letters);
            let spot = |index: usize| {
                Point::new((index % 4) as f32, [0.0, 0.8, -0.8][index / 4 % 3]) * SPACING
                    + Point::new((index / 12 * 4) as f32 * SPACING, 0.0)
            };
            let free = (0..)
                .map(|index| figure.centres[0] + spot(index))
                .find(|&at| figure.state_near(at, 0.6 * SPACING).is_none());
            self.selected = free.and_then(|at| drawing.add_state(place(at))).map(Part::State);
            self.view.take_if(|view| free.is_some_and(|at| !view.visible().expand(-RADIUS).contains(at)));
        }
    }

    pub(super) fn show_selection(&mut self, ui: &mut Ui, letters: &Letters, drawing: &mut Drawing) {
        let palette = letters.palette;
        match self.selected {
            Some(Part::State(index)) => {
                let state = &mut drawing.states[index];
                let name =
                    TextEdit::singleline(&mut state.name).char_limit(Drawing::LONGEST_NAME).margin(vec2(8.0, 5.0));
                ui.add(name.desired_width(90.0)).on_hover_text("Its name");
                if ui.add(Button::selectable(state.accepting, "Accepting").frame_when_inactive(true)).clicked() {
                    state.accepting ^= true;
                }
                if ui.add(Button::selectable(drawing.start == index, "Start").frame_when_inactive(true)).clicked() {
                    drawing.start = index;
                }
                if ui.add_enabled(drawing.states.len() > 1, Button::new("Delete")).clicked() {
                    self.delete(drawing);
                }
            }
            Some(Part::Arrow(from, to)) => {
                let is_deleted = ui.button("Delete").clicked();
                ui.label(RichText::new("This arrow is for").color(palette.muted));
                ScrollArea::horizontal().show(ui, |ui| {
                    for (symbol, name) in letters.alphabet.symbols().zip(letters.alphabet.names()) {
                        let is_on = drawing.target(from, name) == Some(to);
                        let (rect, response) =
                            ui.allocate_exact_size(vec2(letters.width(symbol, 26.0), 26.0), Sense::CLICK);
                        letters.paint(ui.painter(), rect.center(), symbol, 26.0, is_on);
                        if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                            drawing.set_arrow(from, name, (!is_on).then_some(to));
                        }
                    }
                });
                if is_deleted {
                    self.delete(drawing);
                }
            }
            None => drop(ui.label(RichText::new("Click a state or an arrow to change it.").color(palette.muted))),
        }
    }
}
