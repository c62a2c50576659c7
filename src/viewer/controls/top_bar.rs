//! The scene, the options of the run, the mode tabs, and export.

use bevy_egui::egui::{Button, ComboBox, DragValue, Rect, RichText, Stroke, Ui, vec2};

use crate::automaton::MachineKind;
use crate::diagram::{self, Palette};
use crate::formats::dot;
use crate::learn::LearnerKind;
use crate::run::{ExampleSource, Options};
use crate::slide::automaton::Drawn;
use crate::slide::{Part, Slide, SlideError};
use crate::timeline::Job;
use crate::viewer::run_view::RunView;
use crate::viewer::shell::Overlay;
use crate::viewer::theme::bold;
use crate::viewer::widgets::MARGIN;
use crate::viewer::{Mode, Shell, Theme, export, widgets};

const LONGEST_TITLE: usize = 26;

fn learner_name(learner: LearnerKind) -> &'static str {
    match learner {
        LearnerKind::Iid => "IID",
        LearnerKind::LazyIid => "Lazy IID",
        LearnerKind::Id => "ID",
        LearnerKind::Rpni => "RPNI",
        LearnerKind::BlueFringe => "Blue-Fringe",
        LearnerKind::LStar => "L*",
        LearnerKind::KearnsVazirani => "KV",
    }
}

/// What `--help` says of a choice.
fn help_of(choice: &impl clap::ValueEnum) -> String {
    choice.to_possible_value().and_then(|value| value.get_help().map(ToString::to_string)).unwrap_or_default()
}

impl RunView {
    pub(in crate::viewer) fn show_top_bar(&mut self, ui: &mut Ui, rect: Rect, shell: &mut Shell) {
        let palette = shell.palette();
        ui.painter().rect_filled(rect, 0.0, palette.panel);
        ui.painter().hline(rect.x_range(), rect.bottom(), Stroke::new(1.0, palette.border));
        let inner = rect.shrink2(vec2(MARGIN - 10.0, 0.0));
        widgets::row(ui, inner, "run options", |ui| {
            if shell.mode == Mode::Guess {
                return;
            }
            let mut title = shell.title();
            if let Some((cut, _)) = title.char_indices().nth(LONGEST_TITLE) {
                title.replace_range(cut.., "…");
            }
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

    fn run_options(&mut self, ui: &mut Ui, palette: &Palette) {
        let job = self.player.job();
        let mut options = job.options.clone();
        let is_sample = job.sample.is_some();
        ComboBox::from_id_salt("learner").width(108.0).selected_text(learner_name(options.learner)).show_ui(ui, |ui| {
            let merges = |learner: &LearnerKind| matches!(learner, LearnerKind::Rpni | LearnerKind::BlueFringe);
            for learner in LearnerKind::ALL
                .into_iter()
                .filter(|learner| (!is_sample || merges(learner)) && (!job.has_outputs() || learner.learns_outputs()))
            {
                let choice = Button::selectable(options.learner == learner, learner_name(learner));
                let choice = ui.add_enabled(!options.no_reset || learner == LearnerKind::LazyIid, choice);
                if choice.on_hover_text(help_of(&learner)).on_disabled_hover_text("This learner needs resets").clicked()
                {
                    options.learner = learner;
                }
            }
        });
        if !is_sample {
            examples_menu(ui, &mut options, !job.target.is_noisy(&job.options));
            let seed = ui.add(DragValue::new(&mut self.seed).prefix("Seed ").speed(0.05).update_while_editing(false));
            if !seed.on_hover_text("Click to type a seed, or drag").dragged() {
                options.seed = self.seed;
            }
            let mut has_sight = !options.blind;
            if (job.target.world().is_some() || job.target.is_program()) && job.target.kind() == MachineKind::Dfa {
                let sight = widgets::toggle(ui, palette, &mut has_sight, if options.blind { "Blind" } else { "Sight" });
                sight.on_hover_text(
                    "With sight the agent sees its cell and what it holds. Blind, it gets only the verdict.",
                );
            }
            options.blind = !has_sight;
        }
        if options != job.options {
            // ID cannot start without a live-complete set, and leaving it should not leave the teacher behind.
            if options.learner == LearnerKind::Id && options.words.is_none() {
                options.examples = ExampleSource::Teacher;
            } else if job.options.learner == LearnerKind::Id && options.learner != LearnerKind::Id {
                options.examples = ExampleSource::default();
            }
            // The class's words outlast a change of learner if they are all that there is to learn from.
            if options.words.is_none() || options.words != job.options.words {
                options.handed.clear();
            }
            self.restart(Job { options, ..job.clone() });
        }
    }

    fn export_menu(&mut self, ui: &mut Ui, shell: &mut Shell) {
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

fn examples_menu(ui: &mut Ui, options: &mut Options, may_walk_once: bool) {
    const CLASS: &str = "Examples: the class";
    const ONE_WALK: &str = "One walk, no reset";
    let name = |source| match source {
        ExampleSource::Explore => "Examples: exploring",
        ExampleSource::Random => "Examples: random",
        ExampleSource::Teacher => "Examples: a teacher",
    };
    let chosen = match options.words.as_deref() {
        _ if options.no_reset => ONE_WALK,
        Some([]) => CLASS,
        Some(_) => "Examples: given",
        None => name(options.examples),
    };
    ComboBox::from_id_salt("examples").width(168.0).selected_text(chosen).show_ui(ui, |ui| {
        for source in [ExampleSource::Explore, ExampleSource::Random, ExampleSource::Teacher] {
            if ui.selectable_label(chosen == name(source), name(source)).on_hover_text(help_of(&source)).clicked() {
                (options.examples, options.words, options.no_reset) = (source, None, false);
            }
        }
        if ui
            .selectable_label(chosen == CLASS, CLASS)
            .on_hover_text("Only the words handed over in the Teach tab")
            .clicked()
        {
            (options.words, options.no_reset) = (Some(Vec::new()), false);
        }
        let help = "The agent is never put back at the start, and must work out where it is";
        if may_walk_once && ui.selectable_label(chosen == ONE_WALK, ONE_WALK).on_hover_text(help).clicked() {
            (options.examples, options.words, options.extra_states) = Default::default();
            (options.learner, options.hints, options.no_reset) = (LearnerKind::LazyIid, Vec::new(), true);
        }
    });
}
