//! The right pane: the question, and the guess as a drawing or a pattern.

use bevy_egui::egui::{FontId, Grid, Key, Label, Rect, RichText, StrokeKind, TextEdit, Ui, vec2};

use super::caption::Wording;
use super::letters::Letters;
use super::sitting::{News, Sitting};
use crate::automaton::Symbol;
use crate::classroom::{Form, Guess, GuessError, MissingArrow, Over, Question};
use crate::diagram::{Diagram, Marks, Options, Palette, View};
use crate::viewer::automaton::EguiCanvas;
use crate::viewer::theme::bold;
use crate::viewer::widgets::{self, cut_bottom, cut_top};

/// A pattern's automaton is drawn if it has no more states than this.
const MOST_DRAWN: usize = 24;

pub fn show(ui: &mut Ui, rect: Rect, palette: &'static Palette, sitting: &mut Sitting) {
    let (heading, rest) = cut_top(rect, 36.0);
    let (tools, board) = cut_top(rest, 38.0);
    let wording = Wording::of(sitting);
    widgets::row(ui, heading, "question", |ui| {
        ui.label(RichText::new(wording.question).font(bold(18.0)).color(palette.text))
    });
    if sitting.sheets.len() > 1 {
        widgets::row_from_right(ui, heading.with_min_x(heading.left() + 300.0), "questions", |ui| {
            choose_question(ui, palette, sitting)
        });
    }
    let (is_locked, form_before) = (sitting.is_locked(), sitting.guess().form);
    let mut readings = vec![(Over::Marks, "marks"), (Over::Actions, "actions"), (Over::Both, "both")];
    readings.retain(|&(over, _)| sitting.puzzle.offers(over));
    let guess = &mut sitting.attempt.guesses[sitting.question];
    widgets::row(ui, tools, "form", |ui| {
        if is_locked {
            ui.disable();
        }
        choose(ui, palette, "", &mut guess.form, [(Form::Drawing, "Draw it"), (Form::Pattern, "Type a pattern")]);
        if readings.len() > 1 {
            choose(ui, palette, "over the", &mut guess.over, readings);
        }
        if guess.form == Form::Drawing {
            let meanings = [(MissingArrow::Stays, "stays put"), (MissingArrow::Rejects, "rejects")];
            choose(ui, palette, "A letter with no arrow", &mut guess.drawing.missing_arrow, meanings);
        }
    });
    let board = board.with_max_y(board.bottom() - 4.0);
    let rim = if is_locked { (2.0, palette.accept) } else { (1.0, palette.border) };
    ui.painter().rect(board, 12.0, palette.panel, rim, StrokeKind::Inside);

    let (over, form) = (guess.over, guess.form);
    let (letters, history) =
        (Letters::of(&sitting.puzzle, over, palette), sitting.puzzle.history(sitting.walked(), over));
    if form == Form::Pattern {
        return show_pattern(ui, board.shrink(16.0), &letters, sitting, &history, form != form_before);
    }
    let (sheet, drawing) =
        (&mut sitting.sheets[sitting.question], &mut sitting.attempt.guesses[sitting.question].drawing);
    if is_locked {
        sheet.show_finished(ui, board, &letters, drawing, &history);
    } else {
        sheet.show(ui, board, &letters, drawing, &history, wording.accepting);
    }
}

fn choose<T: PartialEq>(
    ui: &mut Ui,
    palette: &Palette,
    lead: &str,
    chosen: &mut T,
    choices: impl IntoIterator<Item = (T, &'static str)>,
) {
    ui.spacing_mut().item_spacing.x = 2.0;
    if !lead.is_empty() {
        ui.add_space(22.0);
        ui.label(RichText::new(lead).size(12.5).color(palette.text));
        ui.add_space(4.0);
    }
    for (choice, label) in choices {
        if ui.add(widgets::pill(palette, label, *chosen == choice).frame_when_inactive(true)).clicked() {
            *chosen = choice;
        }
    }
}

fn choose_question(ui: &mut Ui, palette: &Palette, sitting: &mut Sitting) {
    for question in (0..sitting.sheets.len()).rev() {
        let name = match sitting.puzzle.questions()[question] {
            Question::Gate(_) => format!("Gate {}", question + 1),
            Question::Ending => "The end".to_owned(),
            Question::Goal => "The goal".to_owned(),
            Question::Accepted | Question::Language => "The verdict".to_owned(),
        };
        let label = if sitting.attempt.is_confirmed(question) { format!("✔ {name}") } else { name };
        if ui.add(widgets::pill(palette, &label, question == sitting.question).frame_when_inactive(true)).clicked() {
            (sitting.question, sitting.news) = (question, None);
        }
    }
}

fn show_pattern(ui: &mut Ui, rect: Rect, letters: &Letters, sitting: &mut Sitting, history: &[Symbol], is_new: bool) {
    let (palette, is_locked) = (letters.palette, sitting.is_locked());
    let (field, rest) = cut_top(rect, 44.0);
    let (rest, crib) = cut_bottom(rest, 66.0);
    let pattern = &mut sitting.attempt.guesses[sitting.question].pattern;
    let hint = format!("A pattern over {}", letters.alphabet);
    let edit = TextEdit::singleline(pattern).hint_text(hint).font(FontId::monospace(20.0)).interactive(!is_locked);
    let edit = edit.char_limit(Guess::LONGEST_PATTERN).margin(vec2(12.0, 9.0)).desired_width(field.width());
    let edited = widgets::row(ui, field, "pattern", |ui| ui.add(edit));
    let is_entered = edited.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if is_entered {
        sitting.check();
    }
    // Without the focus, the letters that are typed next would walk.
    if is_new || is_entered && matches!(sitting.news, Some(News::Refusal(_))) {
        edited.request_focus();
    }
    widgets::column(ui, crib, "crib", |ui| show_crib(ui, letters));

    let is_blank = sitting.guess().pattern.trim().is_empty();
    let compiled = sitting.compiled();
    let remark = match &compiled.automaton {
        _ if is_blank => "As you type, the pattern's automaton is drawn here.".to_owned(),
        Err(GuessError::Pattern(error)) => format!("Not a pattern yet: {error}."),
        Err(error) => format!("Sorry: {error}."),
        Ok(dfa) if dfa.len() > MOST_DRAWN => format!("Its automaton has {} states.", dfa.len()),
        Ok(dfa) => {
            let picture =
                compiled.picture.get_or_insert_with(|| Diagram::new(dfa, None, Options::suited_to(dfa, None), None));
            let mut marks = Marks::default();
            marks.rings.insert(dfa.walk(Default::default(), history), palette.current);
            let view = View::fit(picture.bounds(), rest.shrink(8.0).into());
            return picture.paint(&mut EguiCanvas::new(&ui.painter_at(rest)), &view, palette, &marks);
        }
    };
    widgets::placeholder(ui.painter(), rest, palette, &remark);
}

/// The syntax, in this puzzle's own letters.
fn show_crib(ui: &mut Ui, letters: &Letters) {
    let mut names =
        letters.alphabet.names().filter(|name| name.chars().all(char::is_alphanumeric) && name.chars().count() == 1);
    let (x, y) = (names.next().unwrap_or("x"), names.next().unwrap_or("y"));
    let entries = [
        (format!("{x}{y}"), format!("{x}, then {y}")),
        (format!("{x}|{y}"), format!("{x} or {y}")),
        (format!("{x}*"), format!("{x} any number of times")),
        (format!("({x}{y})+"), format!("{x}{y} once or more")),
        (".".to_owned(), "any letter".to_owned()),
        (".*".to_owned(), "anything".to_owned()),
        (format!("[^{x}]"), format!("any letter but {x}")),
        (format!("{x}?"), format!("{x} or nothing")),
    ];
    ui.spacing_mut().interact_size.y = 16.0;
    ui.add(Label::new(
        RichText::new("It must match all that has happened, from the start.").size(12.5).color(letters.palette.muted),
    ));
    Grid::new("syntax").spacing(vec2(10.0, 4.0)).min_col_width(10.0).show(ui, |ui| {
        for row in entries.chunks(4) {
            for (syntax, meaning) in row {
                ui.label(RichText::new(syntax).monospace().color(letters.palette.accent));
                ui.label(RichText::new(format!("{meaning}     ")).size(12.0).color(letters.palette.muted));
            }
            ui.end_row();
        }
    });
}
