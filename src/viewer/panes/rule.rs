//! The pane of the hidden rule, above that of the automaton.

use bevy_egui::egui::{Rect, Ui};

use super::HEADING_HEIGHT;
use crate::viewer::rule::RuleScene;
use crate::viewer::watch::Telling;
use crate::viewer::widgets::{self, cut_top};
use crate::viewer::{Shell, Viewer};

impl Viewer {
    /// Returns what it leaves of `rect`.
    pub(super) fn show_rule_pane(&mut self, ui: &mut Ui, rect: Rect, shell: &Shell, telling: &Telling) -> Rect {
        let (palette, now, moment) = (shell.palette(), self.player.moment(), self.player.moment_at(telling.cursor));
        let (heading, rest) = cut_top(rect, HEADING_HEIGHT);
        let (routes, is_routine) = self.lesson.routes_or_the_runs(&moment, telling);
        let shows_authors = now.ending().is_some() || self.shows_errors;
        let scene = RuleScene { now: &now, route: &routes[0], is_routine, shows_authors, spelling: &self.spelling };
        let rest = rest.with_min_y(rest.top() - 4.0);
        let height = self.rule.show(ui, rest, shell, &scene);

        let controls = widgets::row_from_right(ui, heading, "rule controls", |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            self.pane_switches(ui, palette);
            ui.min_rect()
        });
        widgets::row(ui, heading.with_max_x(controls.left()), "rule heading", |ui| {
            widgets::heading(ui, palette, 15.0, "The hidden rule", "An event with no arrow leaves the state as it is.");
        });
        cut_top(rest, height).1
    }
}
