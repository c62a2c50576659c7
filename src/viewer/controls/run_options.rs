//! The learner, the examples, the seed and the sight. A change starts the run again.

use bevy_egui::egui::{Button, ComboBox, DragValue, Ui};

use crate::automaton::MachineKind;
use crate::diagram::Palette;
use crate::learn::LearnerKind;
use crate::run::{ExampleSource, Options};
use crate::timeline::Job;
use crate::viewer::run_view::RunView;
use crate::viewer::widgets;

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
    pub(super) fn run_options(&mut self, ui: &mut Ui, palette: &Palette) {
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
