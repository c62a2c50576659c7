//! The left pane: the world, the buttons that walk it, and the walk so far.

use bevy_egui::egui::{Align2, Button, CursorIcon, Label, Rect, RichText, ScrollArea, Sense, StrokeKind, Ui, vec2};

use super::letters::Letters;
use super::sitting::Sitting;
use crate::automaton::Symbol;
use crate::classroom::{Over, Question, ladder};
use crate::files::counted;
use crate::timeline::{Moment, Spelling};
use crate::viewer::Shell;
use crate::viewer::theme::{bold, regular};
use crate::viewer::widgets::{self, cut_bottom, cut_top};
use crate::viewer::world::{Happening, levers};

const LETTER: f32 = 24.0;
const TAPE_HEIGHT: f32 = 30.0;
const TAPE_LABEL_WIDTH: f32 = 58.0;

pub fn show(ui: &mut Ui, rect: Rect, shell: &mut Shell, sitting: &mut Sitting, moment: &Moment<'_>) {
    let (palette, has_marks) = (shell.palette(), sitting.puzzle.marks().is_some());
    let (heading, rest) = cut_top(rect, 36.0);
    let (about, rest) = cut_top(rest, 36.0);
    let (rest, tapes) = cut_bottom(rest, TAPE_HEIGHT * if has_marks { 2.0 } else { 1.0 });
    let (map, buttons) = cut_bottom(rest, 50.0);

    let (routes, is_solved) = ([sitting.route()], sitting.attempt.is_solved());
    let is_routine = !sitting.is_replaying() && routes[0].verdict.is_none();
    if let Some(world) = sitting.puzzle.map() {
        let happening =
            Happening { keeps_secret: !is_solved, hides_unseen: !is_solved, is_routine, ..Happening::of(&routes) };
        sitting.world.show(ui, map, shell, world, &happening);
        point_at_gate(ui, shell, sitting);
    } else {
        let mut route = routes[0].clone();
        route.verdict = Some(route.verdict.is_some());
        let spelling = Spelling::of(sitting.puzzle.target());
        for (action, place) in levers::show(ui.painter(), map, shell, &spelling, &route, moment) {
            let lever = ui.interact(place, ui.id().with(("lever", action)), Sense::CLICK);
            if lever.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                sitting.step(action);
            }
        }
    }

    widgets::row(ui, heading, "guess world heading", |ui| widgets::heading(ui, palette, 15.0, "The world", ""));
    let spent = counted(sitting.attempt.cost().total(), "action");
    widgets::chip(
        ui.painter(),
        heading.right_center(),
        Align2::RIGHT_CENTER,
        &spent,
        bold(13.0),
        [palette.text, palette.raised],
    );
    let hint = sitting.puzzle.rung().filter(|_| sitting.shows_hint).map(|rung| ladder::RUNGS[rung].hint);
    let text = RichText::new(hint.map_or_else(|| introduction(sitting), str::to_owned)).size(12.5);
    let text = text.color(if hint.is_some() { palette.suffix } else { palette.muted });
    widgets::column(ui, about, "guess about", |ui| ui.add(Label::new(text).wrap()));

    let actions = Letters::of(&sitting.puzzle, Over::Actions, palette);
    show_buttons(ui, buttons, &actions, sitting);
    let (first, second) = cut_top(tapes, TAPE_HEIGHT);
    show_tape(ui, first, "Actions", &actions, sitting.walked(), routes[0].verdict.is_some());
    if has_marks {
        let marks = sitting.puzzle.history(sitting.walked(), Over::Marks);
        show_tape(ui, second, "Marks", &Letters::of(&sitting.puzzle, Over::Marks, palette), &marks, false);
    }
}

fn introduction(sitting: &Sitting) -> String {
    let (puzzle, is_solved) = (&sitting.puzzle, sitting.attempt.is_solved());
    let Some(world) = puzzle.map().filter(|_| !is_solved) else {
        let levers = "Each lever is an action. The lamp is lit while the word so far is accepted.";
        return puzzle.target().world().filter(|_| is_solved).map_or(levers, |world| world.about()).to_owned();
    };
    let pictured = |name: &str| Some(format!("{name} is the {}", world.look(name.parse().ok()?)?.name));
    let named: Vec<String> = puzzle.marks().iter().flat_map(|marks| marks.names()).filter_map(pictured).collect();
    let secret = "This world remembers something that you cannot see.";
    match puzzle.marks() {
        _ if puzzle.questions() == [Question::Language] => "A walk is a word, and some words are accepted.".to_owned(),
        None => secret.to_owned(),
        Some(_) if named.is_empty() => format!("{secret}\nThe tiles with letters are its marks."),
        Some(_) => format!("{secret}\nOf its marks, {}.", named.join(", ")),
    }
}

/// Where there is more than one question, the gate of this one is framed.
fn point_at_gate(ui: &Ui, shell: &Shell, sitting: &Sitting) {
    let questions = sitting.puzzle.questions();
    if let (Question::Gate(cell), Some(board), 2..) =
        (&questions[sitting.question], sitting.world.board, questions.len())
    {
        let frame = board.rect(*cell);
        ui.painter_at(board.clip).rect_stroke(frame, 6.0, (3.0, shell.palette().suffix), StrokeKind::Middle);
    }
}

fn show_buttons(ui: &mut Ui, rect: Rect, actions: &Letters, sitting: &mut Sitting) {
    let free = widgets::row_from_right(ui, rect, "new walk", |ui| {
        let button =
            ui.add_enabled(!sitting.walked().is_empty(), Button::new("Back to the start").min_size(vec2(0.0, 32.0)));
        if button.on_hover_text("The world forgets everything (Esc). The next walk costs one action more.").clicked() {
            sitting.reset();
        }
        ui.available_rect_before_wrap()
    });
    let mut symbols: Vec<Symbol> = actions.alphabet.symbols().collect();
    // As on a keyboard.
    symbols.sort_by_key(|&symbol| {
        ["←", "↑", "↓", "→"].iter().position(|&arrow| arrow == actions.glyph(symbol)).unwrap_or(4)
    });
    widgets::row(ui, free, "steps", |ui| {
        ScrollArea::horizontal().show(ui, |ui| {
            for symbol in symbols {
                let label = RichText::new(actions.glyph(symbol)).font(bold(16.0)).color(actions.colour(symbol));
                let button = ui.add(Button::new(label).min_size(vec2(44.0, 32.0)));
                let movement =
                    sitting.puzzle.map().map(|world| format!("{:?}, ", world.move_of(symbol))).unwrap_or_default();
                if button.on_hover_text(format!("{movement}written {}", actions.alphabet.name(symbol))).clicked() {
                    sitting.step(symbol);
                }
            }
        });
    });
}

fn show_tape(ui: &Ui, rect: Rect, label: &str, letters: &Letters, word: &[Symbol], is_accepted: bool) {
    const VERDICT_WIDTH: f32 = 112.0;
    let (painter, palette) = (ui.painter(), letters.palette);
    let tail =
        letters.tail(word, LETTER, rect.width() - TAPE_LABEL_WIDTH - if is_accepted { VERDICT_WIDTH } else { 0.0 });
    let label = if tail.len() < word.len() { format!("{} …", word.len() - tail.len()) } else { label.to_owned() };
    painter.text(rect.left_center(), Align2::LEFT_CENTER, label, regular(12.5), palette.muted.into());
    let left = rect.left_center() + vec2(TAPE_LABEL_WIDTH, 0.0);
    if word.is_empty() {
        painter.text(left, Align2::LEFT_CENTER, "λ, none yet", regular(12.5), palette.muted.into());
    } else {
        letters.paint_word(painter, left, tail, LETTER);
    }
    if is_accepted {
        let colours = [palette.accept, palette.accept.mix(palette.background, 0.86)];
        widgets::chip(painter, rect.right_center(), Align2::RIGHT_CENTER, "✔ accepted", bold(12.5), colours);
    }
}
