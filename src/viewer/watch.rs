//! The window below the top bar while a run is watched or taught: how it is divided.

use bevy_egui::egui::{Color32, Rect, Stroke, Ui, vec2};

use super::panels::table::TableScene;
use super::panels::{caption, curves, lists};
use super::run_view::RunView;
use super::telling::{Steadying, Telling};
use super::widgets::{self, MARGIN, cut_bottom};
use super::{Mode, Shell};
use crate::learn::LearnerKind;
use crate::slide::table::Pointers;
use crate::timeline::{Goal, Phase, Sentence};

const TRANSPORT_HEIGHT: f32 = 54.0;
const DETAILS_HEIGHT: f32 = 152.0;
const CAPTION_HEIGHT: f32 = 62.0;

impl RunView {
    pub(super) fn show_run(&mut self, ui: &mut Ui, body: Rect, shell: &mut Shell) {
        let (palette, is_teaching) = (shell.palette(), shell.mode == Mode::Teach);
        let has_large_table = self.player.job().has_table() && self.is_table_large[usize::from(is_teaching)];
        let (telling, phase, sentence) = self.tell(shell, has_large_table);
        let has_details = is_teaching || (self.shows_details && !has_large_table && self.player.job().sample.is_none());
        let details_height = if has_details { DETAILS_HEIGHT } else { 0.0 };
        let assurance = self.player.moment().assurance().map(|assurance| {
            ui.painter().layout_job(widgets::sentence_job(&assurance, palette, 12.5, body.width() - 2.0 * MARGIN))
        });
        let caption_height = CAPTION_HEIGHT + assurance.as_ref().map_or(0.0, |galley| galley.size().y + 8.0);

        let (rest, transport) = cut_bottom(body, TRANSPORT_HEIGHT);
        let (panes, details, caption, table) = if has_large_table {
            let (rest, caption) = cut_bottom(rest, caption_height);
            let (left, table) = rest.split_left_right_at_fraction(0.5);
            let (panes, details) = cut_bottom(left, details_height);
            (panes, details, caption, Some(table))
        } else {
            let (rest, details) = cut_bottom(rest, details_height);
            let (panes, caption) = cut_bottom(rest, caption_height);
            (panes, details, caption, None)
        };
        self.show_panes(ui, panes, shell, &telling);

        let border = Stroke::new(1.0, palette.border);
        for rect in [details, caption, transport].into_iter().chain(table) {
            ui.painter().rect_filled(rect, 0.0, palette.panel);
            ui.painter().hline(rect.x_range(), rect.top(), border);
        }
        let (caption, small_print) = widgets::cut_top(caption, CAPTION_HEIGHT);
        caption::show(ui.painter(), caption, palette, &self.player.moment(), phase, &sentence);
        assurance
            .into_iter()
            .for_each(|galley| ui.painter().galley(small_print.min + vec2(MARGIN, 4.0), galley, Color32::PLACEHOLDER));
        self.table.hovered = None;
        if let Some(table) = table {
            ui.painter().vline(table.left(), table.y_range(), border);
            self.show_table(ui, table.shrink2(vec2(MARGIN, 10.0)), shell, &telling);
        }
        let details = details.shrink2(vec2(MARGIN, 8.0));
        match table {
            Some(_) if is_teaching => self.show_lesson(ui, details, shell),
            None if has_details => self.show_details(ui, details, shell, &telling),
            _ => {}
        }
        self.show_transport(ui, transport.shrink2(vec2(MARGIN - 6.0, 0.0)), palette);
    }

    /// What this frame shows, and its caption.
    pub(super) fn tell(&mut self, shell: &Shell, tints_states: bool) -> (Telling, Option<Phase>, Sentence) {
        self.lesson.follow(&self.player);
        let (moment, seconds) = (self.player.moment(), shell.clock.seconds);
        let is_hurrying = self.player.is_hurrying() && moment.ending().is_none();
        let shows_lesson = shell.mode == Mode::Teach && self.lesson.is_on_screen();
        let coming = self.player.split_to_predict();
        if coming.is_none() {
            self.table.forget_answer();
        }
        if !is_hurrying {
            self.steadying = Steadying::default();
        }
        let (phase, sentence) = match (coming, self.table.answer()) {
            _ if shows_lesson => (None, self.lesson.sentence(&moment, &self.spelling)),
            (Some(_), Some(rows)) => (Some(Phase::Split), moment.judge(rows, &self.spelling)),
            (Some(split), None) => (Some(Phase::Split), moment.question(split, &self.spelling)),
            _ if is_hurrying => {
                let (phase, sentence) = self.steadying.summary(&moment, seconds);
                (Some(phase), sentence)
            }
            _ => (Some(moment.phase()), moment.sentence(&self.spelling)),
        };
        let cursor = if is_hurrying { self.steadying.glimpse(&self.player, seconds) } else { moment.cursor };
        let pointed = self.table.hovered.filter(|_| !self.player.is_playing());
        let pointed = pointed.and_then(|row| moment.table().word(row)).map(<[_]>::to_vec);
        (Telling { cursor, is_hurrying, shows_lesson, pointed, tints_states }, phase, sentence)
    }

    fn show_table(&mut self, ui: &mut Ui, rect: Rect, shell: &Shell, telling: &Telling) {
        // The table keeps to the walk that is on screen.
        let moment = self.player.moment_at(telling.cursor);
        let mut pointers = Pointers::at(&moment, self.player.split_to_predict().is_some() && !telling.shows_lesson);
        let route = self.lesson.route(&moment);
        if telling.shows_lesson {
            pointers.word = Some(&route.word);
        }
        let scene = TableScene { moment, spelling: &self.spelling, pointers, is_hurrying: telling.is_hurrying };
        let is_large = &mut self.is_table_large[usize::from(shell.mode == Mode::Teach)];
        self.table.show(ui, rect, shell.palette(), &scene, is_large);
    }

    fn show_details(&mut self, ui: &mut Ui, rect: Rect, shell: &mut Shell, telling: &Telling) {
        let (palette, has_table) = (shell.palette(), self.player.job().has_table());
        let divide = |ui: &Ui, rect: Rect, share| {
            let (left, right) = rect.split_left_right_at_fraction(share);
            ui.painter().vline(right.left(), rect.y_range(), Stroke::new(1.0, palette.border));
            (left.with_max_x(left.right() - 16.0), right.with_min_x(right.left() + 16.0))
        };
        let (first, rest) = divide(ui, rect, 0.5);
        let mut clicked = None;
        match (shell.mode, has_table) {
            (Mode::Teach, true) => {
                self.show_lesson(ui, first, shell);
                return self.show_table(ui, rest, shell, telling);
            }
            (Mode::Teach, false) => self.show_lesson(ui, first, shell),
            (_, true) => self.show_table(ui, first, shell, telling),
            (_, false) => clicked = self.show_findings(ui, first, shell),
        }
        let (moment, mut plot) = (self.player.moment(), rest);
        // One unbroken walk has no examples.
        if !moment.job.options.no_reset {
            let (second, third) = divide(ui, rest, 0.5);
            (clicked, plot) = (clicked.or(lists::examples(ui, second, palette, &moment, &self.spelling)), third);
        }
        curves::show(ui, plot, palette, &moment, self.stand_in);
        if let Some(goal) = clicked {
            self.player.pause();
            self.player.go_to(goal);
            self.lesson.is_composing = false;
        }
    }

    /// The list of a learner that keeps no table. Returns the place of the line that was clicked.
    fn show_findings(&mut self, ui: &mut Ui, rect: Rect, shell: &Shell) -> Option<Goal> {
        let (palette, moment) = (shell.palette(), self.player.moment());
        match moment.job.options.learner {
            _ if moment.job.options.no_reset => lists::bearings(ui, rect, palette, &moment, &self.spelling),
            _ if moment.is_factoring() => lists::clues(ui, rect, palette, &moment, &self.spelling),
            LearnerKind::Rpni | LearnerKind::BlueFringe => lists::merges(ui, rect, palette, &moment, &self.spelling),
            _ => self.births.show(ui, rect, palette, &moment, self.automaton.drawn(), &self.spelling),
        }
    }
}
