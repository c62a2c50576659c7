//! How to read the automaton, in one line under it.

use bevy_egui::egui::{Align2, Color32, Painter, Rect, Stroke, pos2, vec2};

use crate::automaton::{MachineKind, StateId};
use crate::diagram::{Layout, Palette, Shape};
use crate::timeline::{Sentence, Spelling, Tone, counted};
use crate::viewer::automaton::{Drawn, Errors, Facts};
use crate::viewer::theme::regular;
use crate::viewer::widgets;

pub fn show(painter: &Painter, rect: Rect, palette: &Palette, drawn: &Drawn, current: StateId, spelling: &Spelling) {
    let (painter, middle) = (painter.with_clip_rect(rect), rect.center().y - 2.0);
    if let Some(errors) = &drawn.facts.errors {
        let galley = painter.layout_job(widgets::sentence_job(
            &about(errors, &drawn.facts, spelling),
            palette,
            12.5,
            f32::INFINITY,
        ));
        return painter.galley(pos2(rect.left(), middle - galley.size().y / 2.0), galley, Color32::PLACEHOLDER);
    }
    let mut left = rect.left();
    let mut entry = |width: f32, text: &str| {
        let centre = pos2(left + width / 2.0, middle);
        let label = painter.text(
            pos2(left + width + 6.0, middle),
            Align2::LEFT_CENTER,
            text,
            regular(11.5),
            palette.muted.into(),
        );
        left = label.right() + 18.0;
        centre
    };
    painter.circle(entry(14.0, "state"), 6.0, palette.state, Stroke::new(1.2, palette.outline));
    if !drawn.facts.tentative.is_empty() {
        let centre = entry(14.0, "not certain yet");
        painter.circle_stroke(centre, 6.5, Stroke::new(1.0, palette.edge));
        painter.text(centre, Align2::CENTER_CENTER, "?", regular(9.0), palette.muted.into());
    }
    painter.circle_filled(entry(14.0, "where it thinks it is"), 7.0, palette.current);
    let kind = drawn.facts.machine.as_ref().map(|machine| machine.kind()).unwrap_or_default();
    match kind {
        MachineKind::Dfa => {
            let accepting = entry(14.0, "accepts");
            for radius in [6.5, 3.5] {
                painter.circle_stroke(accepting, radius, Stroke::new(1.2, palette.accept));
            }
        }
        MachineKind::Moore => {
            let swatch = Rect::from_center_size(entry(20.0, "its output"), vec2(20.0, 12.0));
            painter.rect_filled(swatch, 4.0, palette.panel.mix(palette.accept, 0.22));
        }
        MachineKind::Mealy => {}
    }
    let is_map = drawn.diagram.options().layout == Layout::Map;
    let label = if kind == MachineKind::Mealy { "input / output" } else { "an action" };
    let arrow = entry(20.0, if is_map { "a move that way" } else { label });
    painter.arrow(arrow - vec2(9.0, 0.0), vec2(18.0, 0.0), Stroke::new(1.4, palette.edge));
    if drawn.diagram.edges().iter().any(|edge| matches!(edge.shape, Shape::Far { .. })) {
        let colours = [palette.text, palette.fresh.mix(palette.panel, 0.78)];
        widgets::chip(&painter, entry(20.0, "goes on at state 7"), Align2::CENTER_CENTER, "7", regular(10.0), colours);
    }
    if drawn.facts.dfa.dead_state() == Some(current) && drawn.place(current).is_none() {
        let (corner, colours) = (pos2(rect.right(), middle), [palette.current.ink(), palette.current]);
        widgets::chip(&painter, corner, Align2::RIGHT_CENTER, "∅ in the dead state", regular(11.5), colours);
    }
}

fn about(errors: &Errors, Facts { dfa, machine, .. }: &Facts, spelling: &Spelling) -> Sentence {
    let Some(word) = &errors.word else {
        return match machine.is_some() || dfa.states().any(|state| dfa.is_accepting(state)) {
            true => Sentence::default().add(Tone::Accepted, "No errors. ").say("It is the true automaton."),
            false => Sentence::new("The true automaton rejects every word too."),
        };
    };
    let (transitions, states) = (errors.transitions.len() as u64, errors.states.len() as u64);
    let states = counted(states, if machine.is_some() { "wrong state" } else { "wrong verdict" });
    let counts = format!("{}, {states}. ", counted(transitions, "wrong arrow"));
    let opening = Sentence::default().add(Tone::Rejected, counts).say("A shortest word that it gets wrong is ");
    opening.word(Tone::Prefix, word, spelling).say(".")
}
