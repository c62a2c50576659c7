//! The world on the left, the automaton on the right, and the links between them.

use std::sync::Arc;

use bevy_egui::egui::{Align2, Label, PopupAnchor, Rect, Response, RichText, Shape, Tooltip, Ui, vec2};

use super::automaton::{Drawn, Subject};
use super::lighting::light_errors;
use super::panels::{legend, lists, tape};
use super::theme::{bold, regular};
use super::watch::{MARGIN, Telling};
use super::widgets::{self, cut_bottom, cut_top};
use super::world::{Happening, levers};
use super::{Shell, Viewer};
use crate::automaton::StateId;
use crate::diagram::Palette;
use crate::timeline::{Moment, Phase, Route, Sentence, Spelling, Tone, counted};

const HEADING_HEIGHT: f32 = 44.0;
const ABOUT_HEIGHT: f32 = 34.0;
const TAPE_HEIGHT: f32 = 70.0;
const LEGEND_HEIGHT: f32 = 32.0;

/// A picture that is on screen in place of the hypothesis.
#[derive(Clone, Copy)]
pub(super) struct StandIn {
    pub name: &'static str,
    pub states: usize,
    /// The actions taken when it came to have so many.
    pub since: u64,
}

impl Viewer {
    pub(super) fn show_sides(&mut self, ui: &mut Ui, rect: Rect, shell: &mut Shell, telling: &Telling) {
        let share = if self.player.job().sample.is_some() { 0.24 } else { 0.39 };
        let (left, right) = rect.split_left_right_at_fraction(share);
        let backdrop = ui.painter().add(Shape::Noop);
        let stage = self.show_world_side(ui, left.shrink2(vec2(MARGIN, 0.0)), shell, telling);
        // Bevy's sprites are not clipped, so those of a zoomed map are covered where they overhang.
        let around = [
            rect.with_max_y(stage.top()),
            rect.with_min_y(stage.bottom()),
            rect.with_max_x(stage.left()),
            rect.with_min_x(stage.right()),
        ];
        let overhangs = self.world.board.is_some_and(|board| !stage.contains_rect(board.bounds()));
        let cover = around
            .into_iter()
            .filter(|_| overhangs)
            .map(|rect| Shape::rect_filled(rect, 0.0, shell.palette().background));
        ui.painter().set(backdrop, cover.collect::<Vec<_>>());

        let right = Rect::from_min_max(right.min + vec2(8.0, 0.0), right.max - vec2(MARGIN, 0.0));
        let moment = self.player.moment();
        let is_folding = moment.phase() == Phase::Merge || (telling.is_hurrying && moment.tally.merge_events > 0);
        if (is_folding || (moment.job.sample.is_some() && moment.tally.findings() == 0)) && !telling.shows_lesson {
            self.show_folding(ui, right, shell.palette());
        } else {
            self.show_automaton_side(ui, right, shell, telling);
        }
    }

    /// Returns the rect that the map may fill.
    fn show_world_side(&mut self, ui: &mut Ui, rect: Rect, shell: &mut Shell, telling: &Telling) -> Rect {
        let (palette, moment) = (shell.palette(), self.player.moment_at(telling.cursor));
        if let Some((sample, _)) = &moment.job.sample {
            lists::sample(ui, rect.shrink2(vec2(0.0, 12.0)), palette, sample, &self.spelling);
            return rect;
        }
        let (heading, rest) = cut_top(rect, HEADING_HEIGHT);
        let (about, rest) = cut_top(rest, ABOUT_HEIGHT);
        let (stage, tapes) = cut_bottom(rest, TAPE_HEIGHT);
        let hovered = self.automaton.hovered().zip(self.automaton.drawn().map(|drawn| &drawn.facts));
        let (routes, is_routine) = match hovered {
            Some((state, facts)) => (vec![Route::whole(facts.tree.word(state), None)], false),
            None if telling.shows_lesson => (vec![self.lesson.route(&moment)], false),
            None => telling.routes(&moment),
        };
        let world = moment.job.target.world();
        // On a map of one cell there would be nothing to see.
        if let Some(world) = world.filter(|world| world.width() * world.height() > 1) {
            let lit_cells: Vec<_> = hovered.iter().flat_map(|(state, facts)| facts.cells_of(*state)).collect();
            self.world.show(
                ui,
                stage,
                shell,
                world,
                &Happening { moment: &moment, routes: &routes, is_routine, lit_cells: &lit_cells },
            );
        } else {
            let lamp = moment.true_verdict(routes[0].walked()).or(routes[0].verdict);
            levers::show(ui.painter(), stage, shell, &self.spelling, &routes[0], lamp);
        }
        tape::show(ui.painter(), tapes, palette, &self.spelling, &routes);

        let unmapped =
            "There is no map: just a lever for each action, and a lamp that is lit while the word is accepted.";
        let text = RichText::new(world.map_or(unmapped, |world| world.about())).size(12.5).color(palette.muted);
        widgets::column(ui, about.translate(vec2(0.0, -5.0)), "about", |ui| ui.add(Label::new(text).wrap()));
        widgets::row(ui, heading, "world heading", |ui| widgets::heading(ui, palette, 15.0, "The world", ""));
        if let Some((world, state)) = world.zip(self.world.state.as_ref()) {
            let is_on = &mut self.world.shows_heat;
            widgets::row_from_right(ui, heading.with_min_x(heading.left() + 100.0), "world controls", |ui| {
                widgets::toggle(ui, palette, is_on, "Heat map").on_hover_text("How often each cell was visited (H)");
                for (name, holds) in world.rules(state).take(3) {
                    let (mark, colour) = if holds { ("●", palette.text) } else { ("○", palette.muted) };
                    let text = RichText::new(format!("{mark} rule “{name}”")).size(12.5).color(colour);
                    ui.label(text)
                        .on_hover_text("The dot is filled while this rule's pattern matches. The agent cannot see it.");
                }
            });
        }
        self.explain_cell(ui, palette);
        stage
    }

    fn explain_cell(&self, ui: &Ui, palette: &Palette) {
        let Some(((cell, board), drawn)) = self.world.hovered.zip(self.world.board).zip(self.automaton.drawn()) else {
            return;
        };
        let mut text = counted(drawn.facts.states_at(cell).count() as u64, "state");
        text.extend(self.world.visits(cell).map(|visits| format!(" · {}", counted(visits.into(), "visit"))));
        let at = board.rect(cell).center_top() - vec2(0.0, 4.0);
        widgets::chip(ui.painter(), at, Align2::CENTER_BOTTOM, &text, bold(12.0), [palette.fresh.ink(), palette.fresh]);
    }

    fn show_automaton_side(&mut self, ui: &mut Ui, rect: Rect, shell: &mut Shell, telling: &Telling) {
        let (palette, now, moment) = (shell.palette(), self.player.moment(), self.player.moment_at(telling.cursor));
        let (heading, rest) = cut_top(rect, HEADING_HEIGHT);
        let (picture, footer) = cut_bottom(rest, LEGEND_HEIGHT);
        let truth = now.log.truth();
        // Errors and the class's words are judged by the hypothesis itself.
        let source = now.draft_source().filter(|_| !self.shows_errors && !telling.shows_lesson);
        let shown = self.draft.as_ref().map(|draft| draft.0);
        // In a hurry, drafts between one hypothesis and the next would only shake the picture.
        let source = source.filter(|_| !telling.is_hurrying || shown.is_some() || now.tally.hypotheses == 0);
        if source != shown {
            self.draft = source.map(|source| (source, self.player.moment_at(source).draft()));
        }
        let draft = self.draft.as_ref().map(|draft| &draft.1);
        let subject = Subject {
            dfa: draft.map_or(now.automaton(), |draft| &draft.dfa).clone(),
            tentative: draft.map(|draft| draft.tentative.clone()).unwrap_or_default(),
            destiny: truth.cloned(),
            world: now.job.target.world().cloned(),
            truth: truth.filter(|_| self.shows_errors).cloned(),
            is_exact: now
                .ending()
                .and_then(|ending| ending.report.as_ref())
                .is_some_and(|report| report.counterexample.is_none()),
        };
        let newborn = now.split().filter(|_| draft.is_some() && !telling.is_hurrying).map(|split| split.new);
        let (routes, is_routine) = match telling.shows_lesson {
            true => (vec![self.lesson.route(&moment)], false),
            false => telling.routes(&moment),
        };
        let hovered = self.automaton.hovered().zip(self.automaton.drawn().map(|drawn| drawn.facts.dfa.clone()));
        let response = self.automaton.show(ui, picture, shell, subject, |facts, marks| {
            let mut current = StateId::START;
            for route in routes.iter().rev() {
                current = self.follower.light(facts, route, is_routine, palette, marks);
            }
            let pointed = hovered.filter(|(_, dfa)| Arc::ptr_eq(dfa, &facts.dfa)).map(|(state, _)| state);
            if pointed.is_some() || facts.errors.is_some() {
                marks.transitions.clear();
                marks.rings.clear();
            }
            facts.errors.iter().for_each(|errors| light_errors(errors, palette, marks));
            if let Some(state) = pointed {
                marks.walk(&facts.dfa, StateId::START, &facts.tree.word(state), palette.prefix);
            }
            let at_cell = self.world.hovered.into_iter().flat_map(|cell| facts.states_at(cell));
            let newborn = newborn.map(|word| facts.dfa.walk(StateId::START, word));
            marks.fills.extend(at_cell.chain(pointed).chain(newborn).map(|state| (state, palette.fresh)));
            current
        });
        if let Some(drawn) = self.automaton.drawn() {
            legend::show(ui.painter(), footer, palette, drawn, self.automaton.current(), &self.spelling);
            self.automaton.hovered().inspect(|&state| explain_state(response, drawn, state, palette, &self.spelling));
        }
        let hides_dead = self.automaton.drawn().is_some_and(Drawn::hides_dead_state);
        self.stand_in = self.draft.as_ref().map(|(source, draft)| StandIn {
            name: "draft",
            states: draft.dfa.len() - usize::from(hides_dead),
            since: now.log.tally(*source).actions(),
        });
        let size = match self.stand_in {
            Some(draft) => format!("a draft of {}", counted(draft.states as u64, "state")),
            None => counted(now.automaton().len() as u64, "state") + if hides_dead { ", ∅ hidden" } else { "" },
        };

        let controls = widgets::row_from_right(ui, heading, "automaton controls", |ui| {
            if truth.is_some() {
                let errors = widgets::toggle(ui, palette, &mut self.shows_errors, "Show errors");
                errors.on_hover_text("Mark where it differs from the true automaton, which the agent never sees (E)");
            }
            self.automaton.controls(ui, palette);
            ui.min_rect()
        });
        widgets::row(ui, heading.with_max_x(controls.left()), "automaton heading", |ui| {
            widgets::heading(ui, palette, 15.0, automaton_title(&now), &size);
        });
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
        let (heading, picture) = cut_top(rect, HEADING_HEIGHT);
        widgets::row(ui, heading, "tree heading", |ui| {
            widgets::heading(
                ui,
                palette,
                15.0,
                "The prefix tree, folding",
                "Red states are settled; blue ones are next.",
            );
        });
        widgets::column(ui, picture, "tree", |ui| {
            self.folding_view.show(ui, folding, self.spelling.alphabet(), palette)
        });
    }
}

fn automaton_title(moment: &Moment<'_>) -> &'static str {
    match (moment.hypothesis().mapped.is_some(), moment.ending().is_some()) {
        (true, _) => "What the agent has mapped",
        (false, false) => "The agent's automaton",
        (false, true) => "The learned automaton",
    }
}

fn explain_state(response: Response, drawn: &Drawn, state: StateId, palette: &Palette, spelling: &Spelling) {
    if response.dragged() {
        return;
    }
    let (facts, word) = (&drawn.facts, drawn.facts.tree.word(state));
    let heading = match facts.tentative.contains(&state) {
        true => "Not certain yet.".to_owned(),
        false => format!("State {}.", drawn.name(state)),
    };
    let reached = Sentence::headed(heading).say("It is reached by ").add(Tone::Prefix, spelling.shortened(&word, 60));
    let sentence = reached.say(", and words that end here are ").verdict(facts.dfa.is_accepting(state)).say(".");
    let (context, layer) = (response.ctx.clone(), response.layer_id);
    Tooltip::always_open(context, layer, response.id, PopupAnchor::Pointer).gap(18.0).show(|ui| {
        ui.label(widgets::sentence_job(&sentence, palette, 13.0, 300.0));
        let names = spelling.alphabet().show(&word);
        if word.len() <= 60 && names != spelling.shortened(&word, 60) {
            ui.label(RichText::new(names).font(regular(12.0)).color(palette.muted));
        }
    });
}
