//! One part by itself in the whole picture, as a slide.

use bevy_egui::egui::{Rect, Ui};

use crate::slide::table::{Pointers, TableChart};
use crate::slide::{self, Part};
use crate::viewer::Shell;
use crate::viewer::automaton::EguiCanvas;
use crate::viewer::run_view::RunView;

/// A table that would be smaller than this is shown in part.
const LEAST_TABLE_SCALE: f32 = 0.55;

impl RunView {
    pub(in crate::viewer) fn show_alone(&mut self, ui: &mut Ui, part: Part, shell: &mut Shell) {
        let rect: Rect = ui.max_rect().shrink(slide::MARGIN * ui.max_rect().height());
        let (palette, (telling, ..)) = (shell.palette(), self.tell(shell, false));
        let (now, moment) = (self.player.moment(), self.player.moment_at(telling.cursor));
        match part {
            Part::World => self.show_map(ui, rect, shell, &telling),
            Part::Automaton if self.is_folding(&telling) => self.show_folding(ui, rect, palette),
            Part::Automaton => {
                self.show_automaton(ui, rect, shell, &telling, false);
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
                    LEAST_TABLE_SCALE,
                    palette,
                    &pointers,
                );
            }
        }
    }
}
