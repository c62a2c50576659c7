//! One part by itself in the whole picture, as a slide.

use bevy_egui::egui::{Rect, Ui};

use crate::diagram;
use crate::slide::table::{Pointers, TableChart};
use crate::slide::{self, Part};
use crate::viewer::automaton::EguiCanvas;
use crate::viewer::run_view::RunView;
use crate::viewer::{Shell, widgets};

/// A table that would have fewer pixels to a unit than this is shown in part.
const LEAST_TABLE_SCALE: f32 = 0.62;
const NOTES_HEIGHT: f32 = 20.0;

impl RunView {
    pub(in crate::viewer) fn show_alone(&mut self, ui: &mut Ui, part: Part, shell: &mut Shell) {
        let rect: Rect = ui.max_rect().shrink(slide::MARGIN * ui.max_rect().height());
        let (palette, (telling, ..)) = (shell.palette(), self.tell(shell, false));
        let (now, moment) = (self.player.moment(), self.player.moment_at(telling.cursor));
        match part {
            Part::World => self.show_map(ui, rect, shell, &telling),
            Part::Automaton if self.is_folding(&telling) => self.show_folding(ui, rect, palette),
            Part::Automaton => {
                let (picture, footer) = widgets::cut_bottom(rect, NOTES_HEIGHT);
                self.show_automaton(ui, picture, shell, &telling, false);
                let notes = self.automaton.drawn().map(|drawn| diagram::notes(&drawn.diagram)).unwrap_or_default();
                widgets::placeholder(ui.painter(), footer, palette, &notes.join("   "));
            }
            Part::Rule => {
                let (routes, _) = telling.routes(&moment);
                let route = Some(&routes[0]).filter(|_| slide::lights_word(&now));
                let canvas = &mut EguiCanvas::new(ui.painter());
                self.rule_slide.paint(canvas, rect.into(), palette, (&now, &self.spelling), route, self.shows_errors);
            }
            Part::Table => {
                let chart = TableChart::new(&moment, &self.spelling, !telling.is_hurrying);
                let pointers = Pointers::at(&moment, self.player.split_to_predict().is_some());
                chart.paint_slide(
                    &mut EguiCanvas::new(ui.painter()),
                    rect.into(),
                    LEAST_TABLE_SCALE / ui.pixels_per_point(),
                    palette,
                    &pointers,
                );
            }
        }
    }
}
