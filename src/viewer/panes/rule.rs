//! The pane of the hidden rule, above that of the automaton.

use std::collections::BTreeSet;

use bevy_egui::egui::{Rect, Ui};

use super::HEADING_HEIGHT;
use crate::run::Rule;
use crate::slide::rule::ARROWLESS;
use crate::viewer::Shell;
use crate::viewer::rule::RuleScene;
use crate::viewer::run_view::RunView;
use crate::viewer::telling::Telling;
use crate::viewer::widgets::{self, cut_top};

impl RunView {
    /// Returns what it leaves of `rect`.
    pub(super) fn show_rule_pane(&mut self, ui: &mut Ui, rect: Rect, shell: &Shell, telling: &Telling) -> Rect {
        let (palette, now, moment) = (shell.palette(), self.player.moment(), self.player.moment_at(telling.cursor));
        let (heading, rest) = cut_top(rect, HEADING_HEIGHT);
        let (routes, is_routine) = self.lesson.routes_or_the_runs(&moment, telling);
        let shows_authors = now.ending().is_some() || self.shows_errors;
        let scene = RuleScene { now: &now, route: &routes[0], is_routine, shows_authors, spelling: &self.spelling };
        let rest = rest.with_min_y(rest.top() - 4.0);
        let height = self.rule.show(ui, rest, shell, &scene);

        fn sentences(rules: &[Rule]) -> BTreeSet<&str> {
            rules.iter().map(|rule| rule.sentence.as_str()).collect()
        }
        let (own, authors) = (&now.hypothesis().rules, &now.log.authors_rules().rules);
        let differ = shows_authors && !authors.is_empty() && sentences(own) != sentences(authors);
        let remark = match now.job.target.world() {
            Some(world) if differ && world.hides_more_than_rules() => {
                "This world hides more than the author's rules say."
            }
            _ if differ && now.is_exact() => "The two differ in form, and in this world they mean the same.",
            _ if own.is_empty() => "",
            _ => ARROWLESS,
        };
        let controls = widgets::row_from_right(ui, heading, "rule controls", |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            self.pane_switches(ui, palette);
            ui.min_rect()
        });
        widgets::row(ui, heading.with_max_x(controls.left()), "rule heading", |ui| {
            widgets::heading(ui, palette, 15.0, "The hidden rule", remark);
        });
        cut_top(rest, height).1
    }
}
