//! The left pane: the world, and the tape under it.

use bevy_egui::egui::{Align2, Label, Rect, RichText, Ui, vec2};

use super::HEADING_HEIGHT;
use crate::diagram::Palette;
use crate::files::counted;
use crate::scenery::shortened;
use crate::timeline::{Moment, Route};
use crate::viewer::Shell;
use crate::viewer::automaton::AutomatonView;
use crate::viewer::lesson::Lesson;
use crate::viewer::panels::{lists, tape};
use crate::viewer::run_view::RunView;
use crate::viewer::telling::Telling;
use crate::viewer::theme::bold;
use crate::viewer::widgets::{self, cut_bottom, cut_top};

use crate::viewer::world::{Happening, levers};

const ABOUT_HEIGHT: f32 = 34.0;
const TAPE_HEIGHT: f32 = 70.0;

impl RunView {
    pub(super) fn show_world_pane(&mut self, ui: &mut Ui, rect: Rect, shell: &mut Shell, telling: &Telling) {
        let palette = shell.palette();
        if let Some((sample, _)) = &self.player.job().sample {
            return lists::sample(ui, rect.shrink2(vec2(0.0, 12.0)), palette, sample, &self.spelling);
        }
        let (heading, rest) = cut_top(rect, HEADING_HEIGHT);
        let (about, rest) = cut_top(rest, ABOUT_HEIGHT);
        let (map, tapes) = cut_bottom(rest, TAPE_HEIGHT);
        self.show_map(ui, map, shell, telling);
        let (moment, keeps_secret) = (self.player.moment_at(telling.cursor), self.keeps_secret(telling));
        let (routes, _) = routes_shown(&self.automaton, &self.lesson, &moment, telling);
        tape::show(ui.painter(), tapes, palette, &self.spelling, &moment, &routes);
        let world = moment.job.target.world();

        let unmapped = match moment.job.has_outputs() {
            true => "There is no map: just a lever for each input, and a display of the latest output.",
            false => {
                "There is no map: just a lever for each action, and a lamp that is lit while the word is accepted."
            }
        };
        let secret = "This world remembers something that the agent cannot see.";
        let text =
            world.map_or(unmapped, |world| if keeps_secret && world.has_secret() { secret } else { world.about() });
        let text = RichText::new(text).size(12.5).color(palette.muted);
        widgets::column(ui, about.translate(vec2(0.0, -5.0)), "about", |ui| ui.add(Label::new(text).wrap()));
        widgets::row(ui, heading, "world heading", |ui| widgets::heading(ui, palette, 15.0, "The world", ""));
        if let Some((world, state)) = world.zip(self.world.state.as_ref()) {
            let is_on = &mut self.world.shows_heat;
            widgets::row_from_right(ui, heading.with_min_x(heading.left() + 100.0), "world controls", |ui| {
                widgets::toggle(ui, palette, is_on, "Heat map").on_hover_text("How often each cell was visited (H)");
                for (name, holds) in world.rules(state).take(if keeps_secret { 0 } else { 3 }) {
                    let (mark, colour) = if holds { ("●", palette.text) } else { ("○", palette.muted) };
                    let text = RichText::new(format!("{mark} rule “{name}”")).size(12.5).color(colour);
                    ui.label(text)
                        .on_hover_text("The dot is filled while this rule's pattern matches. The agent cannot see it.");
                }
            });
        }
        self.explain_cell(ui, palette);
    }

    /// The world alone, or the levers that stand in for it.
    pub(super) fn show_map(&mut self, ui: &mut Ui, rect: Rect, shell: &mut Shell, telling: &Telling) {
        let (moment, keeps_secret) = (self.player.moment_at(telling.cursor), self.keeps_secret(telling));
        let (routes, is_routine) = routes_shown(&self.automaton, &self.lesson, &moment, telling);
        let Some(world) = moment.job.target.world().filter(|world| world.has_map()) else {
            levers::show(ui.painter(), rect, shell, &self.spelling, &routes[0], &moment);
            return;
        };
        let hovered = self.automaton.hovered().zip(self.automaton.drawn());
        let lit_cells: Vec<_> = hovered.iter().flat_map(|(state, drawn)| drawn.facts.cells_of(*state)).collect();
        let happening = Happening {
            moment: Some(&moment),
            is_routine,
            keeps_secret,
            lit_cells: &lit_cells,
            ..Happening::of(&routes)
        };
        self.world.show(ui, rect, shell, world, &happening);
    }

    /// The author's words, and the state of the author's rule, wait until the agent has had its go.
    fn keeps_secret(&self, telling: &Telling) -> bool {
        self.player.moment_at(telling.cursor).is_factoring()
            && self.player.moment().ending().is_none()
            && !self.shows_errors
    }

    fn explain_cell(&self, ui: &Ui, palette: &Palette) {
        let Some(((cell, board), drawn)) = self.world.hovered.zip(self.world.board).zip(self.automaton.drawn()) else {
            return;
        };
        let names = self.player.job().target.world().zip(self.world.state.as_ref()).map(|(world, state)| {
            let things = world.things_at(state, cell).into_iter().map(|thing| thing.look);
            things.chain(world.ground_look(cell)).take(3).map(|look| shortened(&look.name) + " · ").collect::<String>()
        });
        let mut text = names.unwrap_or_default() + &counted(drawn.facts.states_at(cell).count() as u64, "state");
        text.extend(self.world.visits(cell).map(|visits| format!(" · {}", counted(visits.into(), "visit"))));
        let at = board.rect(cell).center_top() - vec2(0.0, 4.0);
        widgets::chip(ui.painter(), at, Align2::CENTER_BOTTOM, &text, bold(12.0), [palette.fresh.ink(), palette.fresh]);
    }
}

/// The words to show, and whether they are mere exploring. A hovered state shows its access word.
fn routes_shown<'a>(
    automaton: &AutomatonView,
    lesson: &'a Lesson,
    moment: &Moment<'a>,
    telling: &Telling,
) -> (Vec<Route<'a>>, bool) {
    // With no reset an access word need not begin at the world's start.
    match automaton.hovered().zip(automaton.drawn()).filter(|_| !moment.job.options.no_reset) {
        Some((state, drawn)) => (vec![Route::whole(drawn.facts.tree.word(state), None)], false),
        None => lesson.routes_or_the_runs(moment, telling),
    }
}
