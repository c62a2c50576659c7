//! The pane of the whole hypothesis.

use std::sync::Arc;

use bevy_egui::egui::{Align2, Popup, PopupAnchor, Rect, Response, RichText, Tooltip, Ui};

use super::{HEADING_HEIGHT, LEGEND_HEIGHT};
use crate::automaton::StateId;
use crate::diagram::{Marks, Palette, excerpt_note};
use crate::files::counted;
use crate::slide;
use crate::slide::automaton::light_errors;
use crate::timeline::{Moment, Sentence, Spelling, Tone};
use crate::viewer::Shell;
use crate::viewer::automaton::{Drawn, Subject};
use crate::viewer::panels::curves::StandIn;
use crate::viewer::panels::legend;
use crate::viewer::run_view::RunView;
use crate::viewer::telling::Telling;
use crate::viewer::theme::regular;
use crate::viewer::widgets::{self, cut_bottom, cut_top};

const LOWER_HEADING_HEIGHT: f32 = 34.0;
/// A narrower pane has its controls in a menu.
const NARROWEST_WITH_CONTROLS: f32 = 700.0;
const NARROWEST_WITH_TITLE: f32 = 400.0;
const NOTE_HEIGHT: f32 = 18.0;

impl RunView {
    pub(super) fn show_automaton_pane(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        shell: &mut Shell,
        telling: &Telling,
        is_below_rule: bool,
    ) {
        let (heading, rest) = cut_top(rect, if is_below_rule { LOWER_HEADING_HEIGHT } else { HEADING_HEIGHT });
        let (picture, footer) = cut_bottom(rest, if is_below_rule && !self.shows_errors { 0.0 } else { LEGEND_HEIGHT });
        let is_excerpt = self.automaton.drawn().is_some_and(|drawn| drawn.diagram.excerpt().is_some());
        let (note, picture) = cut_top(picture, if is_excerpt { NOTE_HEIGHT } else { 0.0 });
        let response = self.show_automaton(ui, picture, shell, telling, is_below_rule);
        let (palette, now) = (shell.palette(), self.player.moment());
        if let Some(drawn) = self.automaton.drawn() {
            if let Some(text) = excerpt_note(&drawn.diagram).filter(|_| is_excerpt) {
                ui.painter_at(note).text(note.min, Align2::LEFT_TOP, text, regular(12.5), palette.muted.into());
            }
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
            None if self.automaton.drawn().is_some_and(Drawn::shows_places) => {
                format!("{}, drawn as one for each place", counted(now.automaton().len() as u64, "state"))
            }
            None => counted(now.automaton().len() as u64, "state") + if hides_dead { ", ∅ hidden" } else { "" },
        };

        let title =
            if heading.width() < NARROWEST_WITH_TITLE { "Hypothesis".to_owned() } else { automaton_title(&now) };
        let controls = widgets::row_from_right(ui, heading, "automaton controls", |ui| {
            let mut controls = |ui: &mut Ui| {
                if !is_below_rule {
                    self.pane_switches(ui, palette);
                }
                self.automaton.controls(ui, palette);
            };
            if heading.width() < NARROWEST_WITH_CONTROLS {
                Popup::menu(&ui.add(widgets::pill(palette, "View ▾", false))).show(controls);
            } else {
                controls(ui);
            }
            ui.min_rect()
        });
        widgets::row(ui, heading.with_max_x(controls.left()), "automaton heading", |ui| {
            widgets::heading(ui, palette, if is_below_rule { 13.5 } else { 15.0 }, &title, &size);
        });
    }

    /// The picture alone.
    pub(super) fn show_automaton(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        shell: &mut Shell,
        telling: &Telling,
        is_beside_rules: bool,
    ) -> Response {
        let (palette, now, moment) = (shell.palette(), self.player.moment(), self.player.moment_at(telling.cursor));
        // Errors and the class's words are judged by the hypothesis itself.
        let source = now.draft_source().filter(|_| !self.shows_errors && !telling.shows_lesson);
        let shown = self.draft.as_ref().map(|draft| draft.0);
        // In a hurry, drafts between one hypothesis and the next would only shake the picture.
        let source = source.filter(|_| !telling.is_hurrying || shown.is_some() || now.tally.hypotheses == 0);
        if source != shown {
            self.draft = source.map(|source| (source, self.player.moment_at(source).draft()));
        }
        let draft = self.draft.as_ref().map(|draft| &draft.1);
        let subject = Subject { is_beside_rules, ..Subject::at(&now, draft, self.shows_errors) };
        let newborn = now.split().filter(|_| draft.is_some() && !telling.is_hurrying).map(|split| split.new);
        let (routes, is_routine) = self.lesson.routes_or_the_runs(&moment, telling);
        let is_lit = self.part.is_none() || slide::lights_word(&now);
        let hovered = self.automaton.hovered().zip(self.automaton.drawn().map(|drawn| drawn.facts.dfa.clone()));
        self.automaton.show(ui, rect, shell, subject, |facts, marks| {
            let mut unseen = Marks::default();
            let current =
                self.follower.light(facts, &routes, is_routine, palette, if is_lit { marks } else { &mut unseen });
            let pointed = hovered.filter(|(_, dfa)| Arc::ptr_eq(dfa, &facts.dfa)).map(|(state, _)| state);
            if pointed.is_some() {
                marks.transitions.clear();
                marks.rings.clear();
            }
            facts.errors.iter().for_each(|errors| light_errors(errors, palette, marks));
            if let Some(state) = pointed {
                marks.walk(&facts.dfa, StateId::START, &facts.tree.word(state), palette.prefix);
            }
            if telling.tints_states {
                marks.tints = slide::table::state_colours(moment.table(), &facts.dfa, palette);
            }
            let at_cell = self.world.hovered.into_iter().flat_map(|cell| facts.states_at(cell));
            let newborn = newborn.map(|word| facts.dfa.walk(StateId::START, word));
            marks.fills.extend(at_cell.chain(pointed).chain(newborn).map(|state| (state, palette.fresh)));
            current
        })
    }
}

fn automaton_title(moment: &Moment<'_>) -> String {
    match (moment.hypothesis().mapped.is_some(), moment.ending().is_some()) {
        (true, _) => "What the agent has mapped".to_owned(),
        (false, false) => format!("The agent's {}", moment.job.noun()),
        (false, true) => format!("The learned {}", moment.job.noun()),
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
    let sentence = match drawn.diagram.output(state) {
        Some(output) => reached.say(", and its output is ").output(output),
        None if facts.machine.is_some() => reached,
        None => reached.say(", and words that end here are ").verdict(facts.dfa.is_accepting(state)),
    };
    let sentence = sentence.say(".");
    let (context, layer) = (response.ctx.clone(), response.layer_id);
    Tooltip::always_open(context, layer, response.id, PopupAnchor::Pointer).gap(18.0).show(|ui| {
        ui.label(widgets::sentence_job(&sentence, palette, 13.0, 300.0));
        let names = spelling.alphabet().show(&word);
        if word.len() <= 60 && names != spelling.shortened(&word, 60) {
            ui.label(RichText::new(names).font(regular(12.0)).color(palette.muted));
        }
    });
}
