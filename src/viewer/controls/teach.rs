//! Teach mode: the class makes a word, sees both verdicts, and hands it to the learner.

use bevy_egui::egui::{Button, Event, Id, Key, Rect, RichText, ScrollArea, TextEdit, Ui, vec2};

use crate::automaton::{Symbol, Word};
use crate::diagram::Palette;
use crate::timeline::{Goal, Job, brief_output};
use crate::viewer::panels::headed;
use crate::viewer::run_view::RunView;
use crate::viewer::theme::bold;
use crate::viewer::world::action_of;
use crate::viewer::{Shell, widgets};

const STEP_SECONDS: f32 = 0.16;
/// A larger alphabet is typed.
const MOST_BUTTONS: usize = 40;

impl RunView {
    pub(super) fn obey_teaching_keys(&mut self, ui: &Ui, shell: &mut Shell) {
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Text(text) if self.spelling.alphabet().is_single_letters() => {
                    self.walk(self.spelling.symbol(&text))
                }
                Event::Key { key, pressed: true, modifiers, .. } if !modifiers.command => match key {
                    Key::Backspace => self.edit_word(|word| word.truncate(word.len().saturating_sub(1))),
                    Key::Escape => self.edit_word(Word::clear),
                    Key::Enter if self.lesson.is_composing => self.hand_over(shell),
                    _ => self.walk(self.player.job().target.world().and_then(|world| action_of(key, world))),
                },
                _ => {}
            }
        }
        // The arrows walk here, even those that no action answers to, and so does any key that is a symbol.
        let is_ours = |key: Key| {
            let typed = if key == Key::Space { " " } else { key.symbol_or_name() };
            matches!(key, Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight)
                || self.spelling.symbol(typed).is_some()
        };
        ui.input_mut(|input| input.events.retain(|event| !matches!(event, Event::Key { key, .. } if is_ours(*key))));
    }

    fn walk(&mut self, action: Option<Symbol>) {
        action.into_iter().for_each(|action| self.edit_word(|word| word.push(action)));
    }

    fn edit_word(&mut self, edit: impl FnOnce(&mut Word)) {
        self.finish_learning();
        self.lesson.change(&self.spelling, edit);
    }

    /// A new word is judged by what the learner makes of the last one, so the rest of that is skipped.
    fn finish_learning(&mut self) {
        let lesson_end = self.player.lesson_end();
        self.player.pause();
        lesson_end.into_iter().for_each(|goal| self.player.go_to(goal));
    }

    fn hand_over(&mut self, shell: &mut Shell) {
        if !self.lesson.has_word() {
            return;
        }
        let moment = self.player.moment();
        if moment.is_exact() {
            return shell.inform(match moment.hypothesis().dfa.shortest_accepted() {
                Some(_) => "The automaton is already exact, so no word can surprise it. Rewind to teach it.",
                None if moment.job.has_outputs() => "The machine is already exact. Rewind to teach it.",
                None => "Nothing is accepted in this world, so there is nothing to teach.",
            });
        }
        shell.clear_notice();
        self.player.hand_over(std::mem::take(&mut self.lesson).word);
        self.forget_run();
    }

    pub(in crate::viewer) fn show_lesson(&mut self, ui: &mut Ui, rect: Rect, shell: &mut Shell) {
        let palette = shell.palette();
        self.lesson.unwalked = (self.lesson.unwalked - shell.clock.seconds / STEP_SECONDS).max(0.0);
        if self.lesson.unwalked > 0.0 {
            ui.ctx().request_repaint();
        }
        let rest = headed(ui, rect, palette, "Teach", "Walk with the arrows or letters, or type a word.");
        widgets::row_from_right(ui, widgets::cut_top(rect, 24.0).0, "class only", |ui| self.class_only_switch(ui));
        let (first, rest) = widgets::cut_top(rest, 38.0);
        let (second, third) = widgets::cut_top(rest, 36.0);
        let mut is_handed = widgets::row(ui, first, "word", |ui| self.word_field(ui));
        widgets::row(ui, second, "actions", |ui| {
            ScrollArea::horizontal().show(ui, |ui| {
                for symbol in self.spelling.alphabet().symbols().take(MOST_BUTTONS) {
                    let button =
                        Button::new(RichText::new(self.spelling.glyph(symbol)).font(bold(14.0)).color(palette.prefix));
                    self.walk(ui.add(button.min_size(vec2(38.0, 28.0))).clicked().then_some(symbol));
                }
            });
        });
        widgets::row(ui, third.with_max_x(third.right() - 120.0), "verdicts", |ui| self.verdicts(ui, palette));
        widgets::row_from_right(ui, third, "hand over", |ui| {
            is_handed |=
                ui.add_enabled(self.lesson.has_word(), widgets::primary_button(palette, "Hand it over")).clicked();
        });
        if is_handed {
            self.hand_over(shell);
        }
    }

    fn class_only_switch(&mut self, ui: &mut Ui) {
        let job = self.player.job();
        let mut is_class_only = job.options.words.as_ref().is_some_and(Vec::is_empty);
        let look = &mut ui.visuals_mut().widgets.inactive;
        (look.bg_stroke, look.corner_radius) = ((1.0, look.fg_stroke.color.gamma_multiply(0.5)).into(), 3.into());
        if ui
            .checkbox(&mut is_class_only, "Only the class gives examples")
            .on_hover_text("This starts the run again.")
            .changed()
        {
            let options =
                crate::run::Options { words: is_class_only.then(Vec::new), handed: Vec::new(), ..job.options.clone() };
            self.restart(Job { options, ..job.clone() });
            self.player.go_to(Goal::Examples(0));
            self.lesson.is_composing = true;
        }
    }

    /// Returns whether Enter was pressed in it.
    fn word_field(&mut self, ui: &mut Ui) -> bool {
        let field = TextEdit::singleline(&mut self.lesson.text)
            .id(Id::new("the word to teach"))
            .hint_text("Type a word")
            .char_limit(100_000)
            .margin(vec2(8.0, 6.0));
        let field = ui.add(field.desired_width(ui.available_width() - 140.0));
        if field.changed() {
            self.finish_learning();
            self.lesson.is_composing = true;
            match self.spelling.parse(&self.lesson.text) {
                Ok(word) => (self.lesson.word, self.lesson.mistake) = (word, None),
                Err(mistake) => self.lesson.mistake = Some(mistake.to_string()),
            }
        }
        if ui.button("Undo").clicked() {
            self.edit_word(|word| word.truncate(word.len().saturating_sub(1)));
        }
        if ui.button("Clear").clicked() {
            self.edit_word(Word::clear);
        }
        field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }

    fn verdicts(&self, ui: &mut Ui, palette: &Palette) {
        if let Some(mistake) = &self.lesson.mistake {
            ui.label(RichText::new(mistake).color(palette.reject));
            return;
        }
        // The tape is on another word, and has the verdict on that.
        if !self.lesson.is_composing {
            let is_asking = self.player.split_to_predict().is_some();
            let next = if is_asking { "Predict the split, then press Space." } else { "Walk or type the next word." };
            ui.label(RichText::new(next).font(bold(14.0)).color(palette.text));
            return;
        }
        let (moment, word) = (self.player.moment(), &self.lesson.word);
        let verdict = |verdict| {
            let (mark, word, colour) = widgets::verdict_look(palette, verdict);
            (format!("{mark} {word}"), colour)
        };
        let output = |output: Option<&str>| (output.map_or("?".to_owned(), brief_output), palette.accept);
        let answers = match moment.job.has_outputs() {
            true => [
                ("The world:", output(moment.true_output(word))),
                ("The machine:", output(moment.predicted_output(word))),
            ],
            false => [
                ("The world:", verdict(moment.true_verdict(word))),
                ("The automaton:", verdict(Some(moment.hypothesis().dfa.accepts(word)))),
            ],
        };
        for (judge, (answer, colour)) in answers {
            ui.label(RichText::new(judge).color(palette.muted));
            ui.label(RichText::new(answer).font(bold(14.0)).color(colour));
            ui.add_space(18.0);
        }
    }
}
