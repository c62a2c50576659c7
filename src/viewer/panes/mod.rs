//! The world on the left, the automaton on the right, and the links between them.

mod alone;
mod automaton;
mod rule;
mod world;

use bevy_egui::egui::{Rect, Ui, vec2};

use super::Shell;
use super::automaton::AutomatonView;
use super::panels::curves::StandIn;
use super::run_view::RunView;
use super::telling::Telling;
use super::widgets::{self, MARGIN, cut_top};
use crate::diagram::Palette;
use crate::timeline::Phase;

const HEADING_HEIGHT: f32 = 44.0;
const LEGEND_HEIGHT: f32 = 32.0;

impl RunView {
    pub(super) fn show_panes(&mut self, ui: &mut Ui, rect: Rect, shell: &mut Shell, telling: &Telling) {
        let share = if self.player.job().sample.is_some() {
            0.24
        } else if self.shows_rule && self.player.moment().is_factoring() {
            0.35
        } else {
            0.39
        };
        let (left, right) = match rect.aspect_ratio() {
            // Beside the large table there is room for one above the other, or in Teach for two narrow ones.
            ..1.3 if telling.tints_states => cut_top(rect, 0.54 * rect.height()),
            _ => rect.split_left_right_at_fraction(if telling.tints_states { 0.5 } else { share }),
        };
        self.show_world_pane(ui, left.shrink2(vec2(MARGIN, 0.0)), shell, telling);

        let right = Rect::from_min_max(
            right.min + vec2(if right.left() > rect.left() { 8.0 } else { MARGIN }, 0.0),
            right.max - vec2(MARGIN, 0.0),
        );
        let moment = self.player.moment();
        if self.is_folding(telling) {
            let (heading, picture) = cut_top(right, HEADING_HEIGHT);
            widgets::row(ui, heading, "tree heading", |ui| {
                let remark = "Red states are settled; blue ones are next.";
                widgets::heading(ui, shell.palette(), 15.0, "The prefix tree, folding", remark);
            });
            self.show_folding(ui, picture, shell.palette());
        } else if self.shows_rule && moment.has_rule() {
            let rest = self.show_rule_pane(ui, right, shell, telling);
            if rest.height() > HEADING_HEIGHT {
                self.show_automaton_pane(ui, rest, shell, telling, true);
            } else {
                // Its last picture would go on answering for hovers and exports.
                self.automaton = AutomatonView::with_choices(self.automaton.choices);
            }
        } else {
            self.show_automaton_pane(ui, right, shell, telling, false);
        }
    }

    /// Whether the prefix tree stands in for the automaton.
    fn is_folding(&self, telling: &Telling) -> bool {
        let moment = self.player.moment();
        let is_folding = moment.phase() == Phase::Merge || (telling.is_hurrying && moment.tally.merge_events > 0);
        (is_folding || (moment.job.sample.is_some() && moment.tally.findings() == 0)) && !telling.shows_lesson
    }

    /// The switches of the topmost pane on the right, for a right-to-left row.
    fn pane_switches(&mut self, ui: &mut Ui, palette: &Palette) {
        let moment = self.player.moment();
        if moment.log.truth().is_some() || moment.log.true_machine().is_some() {
            let errors = widgets::toggle(ui, palette, &mut self.shows_errors, "Show errors");
            errors.on_hover_text("Mark where it differs from the truth, which the agent never sees (E)");
        }
        if moment.has_rule() {
            widgets::toggle(ui, palette, &mut self.shows_rule, "Rule")
                .on_hover_text("The hidden rule, as far as it is known (R)");
        }
    }

    fn show_folding(&mut self, ui: &mut Ui, rect: Rect, palette: &Palette) {
        let moment = self.player.moment();
        let (applied, folding) = &mut self.folding;
        if *applied > moment.tally.merge_events {
            (*applied, *folding) = Default::default();
        }
        moment.log.merge_events()[*applied..moment.tally.merge_events].iter().for_each(|event| folding.apply(event));
        *applied = moment.tally.merge_events;
        self.stand_in = folding.last().map(|event| StandIn {
            name: "tree",
            states: event.counts.states as usize,
            since: moment.log.merge_marks()[*applied - 1].actions,
        });
        widgets::column(ui, rect, "tree", |ui| self.folding_view.show(ui, folding, self.spelling.alphabet(), palette));
    }
}
