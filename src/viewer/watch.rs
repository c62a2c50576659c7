//! The window below the top bar while a run is watched or taught: how it is divided.

use bevy_egui::egui::{Rect, Stroke, Ui, vec2};

use super::panels::{caption, curves, lists};
use super::run_view::RunView;
use super::telling::{Steadying, Telling};
use super::widgets::{MARGIN, cut_bottom};
use super::{Mode, Shell};
use crate::learn::LearnerKind;

const TRANSPORT_HEIGHT: f32 = 54.0;
const DETAILS_HEIGHT: f32 = 152.0;
const CAPTION_HEIGHT: f32 = 62.0;

impl RunView {
    pub(super) fn show_run(&mut self, ui: &mut Ui, body: Rect, shell: &mut Shell) {
        let (palette, is_teaching) = (shell.palette(), shell.mode == Mode::Teach);
        let has_details = is_teaching || (self.shows_details && self.player.job().sample.is_none());
        let (rest, transport) = cut_bottom(body, TRANSPORT_HEIGHT);
        let (rest, details) = cut_bottom(rest, if has_details { DETAILS_HEIGHT } else { 0.0 });
        let (panes, caption) = cut_bottom(rest, CAPTION_HEIGHT);

        let is_hurrying = self.player.is_hurrying() && self.player.moment().ending().is_none();
        let (cursor, (phase, sentence)) = if is_hurrying {
            let glimpse = self.steadying.glimpse(&self.player, shell.clock.seconds);
            (glimpse, self.steadying.summary(&self.player.moment(), shell.clock.seconds))
        } else {
            self.steadying = Steadying::default();
            let moment = self.player.moment();
            (moment.cursor, (moment.phase(), moment.sentence(&self.spelling)))
        };
        self.lesson.follow(&self.player);
        let telling = Telling { cursor, is_hurrying, shows_lesson: is_teaching && self.lesson.is_on_screen() };
        self.show_panes(ui, panes, shell, &telling);

        ui.painter().rect_filled(caption.union(transport), 0.0, palette.panel);
        for rect in [details, transport] {
            ui.painter().hline(body.x_range(), rect.top(), Stroke::new(1.0, palette.border));
        }
        let (phase, sentence) = match telling.shows_lesson {
            true => (None, self.lesson.sentence(&self.player.moment(), &self.spelling)),
            false => (Some(phase), sentence),
        };
        caption::show(ui.painter(), caption, palette, &self.player.moment(), phase, &sentence);
        if has_details {
            self.show_details(ui, details.shrink2(vec2(MARGIN, 8.0)), shell, &telling);
        }
        self.show_transport(ui, transport.shrink2(vec2(MARGIN - 6.0, 0.0)), palette);
    }

    fn show_details(&mut self, ui: &mut Ui, rect: Rect, shell: &mut Shell, telling: &Telling) {
        let palette = shell.palette();
        let (first, rest) = rect.split_left_right_at_fraction(0.5);
        let (second, third) = rest.split_left_right_at_fraction(0.44);
        for rect in [second, third] {
            ui.painter().vline(rect.left(), rect.y_range(), Stroke::new(1.0, palette.border));
        }
        let (first, second) = (first.with_max_x(first.right() - 16.0), second.shrink2(vec2(16.0, 0.0)));
        if shell.mode == Mode::Teach {
            self.show_lesson(ui, first, shell);
        }
        let moment = self.player.moment();
        let learners_own = match moment.job.options.learner {
            _ if shell.mode == Mode::Teach => None,
            LearnerKind::Iid | LearnerKind::Id => {
                // The table keeps to the walk that is on screen.
                let told = self.player.moment_at(telling.cursor);
                let split = told.split().filter(|_| !telling.is_hurrying);
                self.table.show(ui, first, palette, told.table(), split, &self.spelling);
                None
            }
            _ if moment.is_factoring() => lists::clues(ui, first, palette, &moment, &self.spelling),
            LearnerKind::LazyIid | LearnerKind::LStar | LearnerKind::KearnsVazirani => {
                self.births.show(ui, first, palette, &moment, self.automaton.drawn(), &self.spelling)
            }
            _ => lists::merges(ui, first, palette, &moment, &self.spelling),
        };
        let example = lists::examples(ui, second, palette, &moment, &self.spelling);
        curves::show(ui, third.with_min_x(third.left() + 16.0), palette, &moment, self.stand_in);
        if let Some(goal) = learners_own.or(example) {
            self.player.pause();
            self.player.go_to(goal);
            self.lesson.is_composing = false;
        }
    }
}
