//! How to read the automaton, in one line under it.

use bevy_egui::egui::{self, Align2, Color32, Painter, Pos2, Rect, Stroke, pos2, vec2};

use crate::automaton::{MachineKind, StateId};
use crate::diagram::{Palette, Shape};
use crate::files::counted;
use crate::timeline::{Sentence, Spelling, Tone};
use crate::viewer::automaton::{Drawn, Errors, Facts};
use crate::viewer::theme::regular;
use crate::viewer::widgets;

const SYMBOL_WIDTH: f32 = 23.0;
const GAP: f32 = 14.0;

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
    // What is least needed goes first where the line is short.
    let mut entries = entries(drawn);
    let label = |text: &str| painter.layout_no_wrap(text.to_owned(), regular(11.5), palette.muted.into());
    let width = |(_, text): &(Symbol, &str)| SYMBOL_WIDTH + label(text).size().x + GAP;
    let mut room = rect.width() + GAP;
    if drawn.facts.dfa.dead_state() == Some(current) && drawn.place(current).is_none() {
        let (corner, colours) = (pos2(rect.right(), middle), [palette.current.ink(), palette.current]);
        room -= GAP
            + widgets::chip(&painter, corner, Align2::RIGHT_CENTER, "∅ in the dead state", regular(11.5), colours)
                .width();
    }
    while entries.iter().map(width).sum::<f32>() > room
        && let Some(least) = entries.iter().map(|entry| entry.0).max()
    {
        entries.retain(|entry| entry.0 != least);
    }
    let mut left = rect.left();
    for entry @ (symbol, text) in entries {
        symbol.paint(&painter, pos2(left + 10.0, middle), palette);
        let label = label(text);
        painter.galley(pos2(left + SYMBOL_WIDTH, middle - label.size().y / 2.0), label, Color32::PLACEHOLDER);
        left += width(&entry);
    }
}

/// From the one that most needs explaining to the one that least does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Symbol {
    Current,
    Pink,
    Tick,
    Accepting,
    Output,
    Tentative,
    Tag,
    Heading,
    Arrow,
    State,
}

fn entries(drawn: &Drawn) -> Vec<(Symbol, &'static str)> {
    let kind = drawn.facts.machine.as_ref().map(|machine| machine.kind()).unwrap_or_default();
    let is_map = drawn.diagram.options().layout.has_sheets();
    let arrow = if is_map {
        "a move that way"
    } else if kind == MachineKind::Mealy {
        "input / output"
    } else {
        "an action"
    };
    let entries = [
        (true, Symbol::State, "state"),
        (!drawn.facts.tentative.is_empty(), Symbol::Tentative, "not certain yet"),
        (true, Symbol::Current, "where it thinks it is"),
        (true, Symbol::Pink, "new, or pointed at"),
        (kind == MachineKind::Dfa, Symbol::Accepting, "accepts"),
        (kind == MachineKind::Moore, Symbol::Output, "its output"),
        (
            is_map && drawn.diagram.nodes().next().is_some_and(|(_, node)| node.heading.is_some()),
            Symbol::Heading,
            "faces that way",
        ),
        (!drawn.diagram.has_ticks(), Symbol::Arrow, arrow),
        (drawn.diagram.has_ticks(), Symbol::Tick, "a move that way, and on to the next sheet (›)"),
        (
            drawn.diagram.edges().iter().any(|edge| matches!(edge.shape, Shape::Far { .. })),
            Symbol::Tag,
            "goes on at state 7",
        ),
    ];
    entries.into_iter().filter(|entry| entry.0).map(|(_, symbol, text)| (symbol, text)).collect()
}

impl Symbol {
    fn paint(self, painter: &Painter, at: Pos2, palette: &Palette) {
        let state = || painter.circle(at, 6.0, palette.state, Stroke::new(1.2, palette.outline));
        match self {
            Self::State => _ = state(),
            Self::Current => _ = painter.circle_filled(at, 7.0, palette.current),
            Self::Pink => _ = painter.circle_filled(at, 7.0, palette.fresh),
            Self::Accepting => {
                _ = [6.5, 3.5].map(|radius| painter.circle_stroke(at, radius, Stroke::new(1.2, palette.accept)))
            }
            Self::Output => {
                _ = painter.rect_filled(
                    Rect::from_center_size(at, vec2(20.0, 12.0)),
                    4.0,
                    palette.panel.mix(palette.accept, 0.22),
                )
            }
            Self::Tentative => {
                painter.circle_stroke(at, 6.5, Stroke::new(1.0, palette.edge));
                painter.text(at, Align2::CENTER_CENTER, "?", regular(9.0), palette.muted.into());
            }
            Self::Tag => {
                let colours = [palette.text, palette.fresh.mix(palette.panel, 0.78)];
                widgets::chip(painter, at, Align2::CENTER_CENTER, "7", regular(10.0), colours);
            }
            Self::Heading => {
                let nose = [vec2(3.0, -5.0), vec2(11.0, 0.0), vec2(3.0, 5.0)].map(|corner| at + corner);
                painter.add(egui::Shape::convex_polygon(nose.into(), palette.outline, Stroke::NONE));
                state();
            }
            Self::Arrow | Self::Tick => {
                painter.arrow(at - vec2(9.0, 0.0), vec2(18.0, 0.0), Stroke::new(1.4, palette.edge))
            }
        }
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
