//! The files that a run can be saved as.

use bevy_egui::egui::{Button, Ui};

use crate::diagram;
use crate::formats::dot;
use crate::slide::automaton::Drawn;
use crate::slide::{Part, Slide, SlideError};
use crate::viewer::run_view::RunView;
use crate::viewer::{Shell, export};

impl RunView {
    pub(super) fn export_menu(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let title = shell.title();
        if ui.button("The window as PNG").clicked() {
            shell.clear_notice();
            shell.picture_in = Some(4);
        }
        let (drawn, noun) = (self.automaton.drawn(), self.player.job().noun());
        if let (true, Some(drawn)) =
            (ui.add_enabled(drawn.is_some(), Button::new(format!("The {noun} as SVG"))).clicked(), drawn)
        {
            export::save(&title, "svg", diagram::svg(&drawn.diagram, shell.palette()).as_bytes(), shell);
        }
        let hypothesis = self.player.moment().hypothesis();
        let is_begun = hypothesis.machine.is_some() == self.player.job().has_outputs();
        if ui.add_enabled(is_begun, Button::new(format!("The {noun} as DOT"))).clicked() {
            let text = hypothesis
                .machine
                .as_ref()
                .map_or_else(|| dot::write(&hypothesis.dfa), |machine| dot::write_machine(machine));
            export::save(&title, "dot", text.as_bytes(), shell);
        }
        let mut save_latex = |name: &str, text: Result<String, SlideError>| match text {
            Ok(text) => export::save(&format!("{title} {name}"), "tex", text.as_bytes(), shell),
            Err(error) => shell.report_error(error),
        };
        if let (true, Some(Drawn { diagram, facts, .. })) =
            (ui.add_enabled(drawn.is_some(), Button::new(format!("The {noun} as TikZ"))).clicked(), drawn)
        {
            save_latex("", diagram::tikz(diagram, &facts.tentative).map_err(Into::into));
        }
        if self.player.job().has_table() && ui.button("The table as LaTeX").clicked() {
            save_latex("table", Slide::new(Part::Table).latex(&self.player.moment()));
        }
    }
}
