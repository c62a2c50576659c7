//! The bottom panel: what the walks have shown.

use bevy_egui::egui::{Rect, RichText, ScrollArea, Sense, StrokeKind, Ui, Vec2, vec2};

use super::caption::Wording;
use super::letters::Letters;
use super::sitting::Sitting;
use crate::classroom::{Finding, Form};
use crate::diagram::Palette;
use crate::viewer::theme::bold;
use crate::viewer::widgets::{self, cut_top};

const LETTER: f32 = 19.0;

pub fn show(ui: &mut Ui, rect: Rect, palette: &'static Palette, sitting: &mut Sitting) {
    let (guess, outcomes) = (sitting.guess(), Wording::of(sitting).outcomes);
    let letters = Letters::of(&sitting.puzzle, guess.over, palette);
    // A guess that has not been begun would disagree with half of them.
    let is_begun = match guess.form {
        Form::Drawing => guess.drawing.states.iter().any(|state| state.accepting),
        Form::Pattern => !guess.pattern.trim().is_empty(),
    };
    let automaton = sitting.compiled().automaton.as_ref().ok().filter(|_| is_begun).cloned();
    let is_missed = |finding: &Finding| automaton.as_ref().is_some_and(|dfa| finding.contradicts(dfa));

    let (left, right) = rect.split_left_right_at_fraction(0.5);
    ui.painter().vline(right.left(), rect.y_range(), (1.0, palette.border));
    let (findings, mut replayed) = (&sitting.notebook().findings, None);
    for (passed, column) in
        [(true, left.with_max_x(left.right() - 16.0)), (false, right.with_min_x(right.left() + 16.0))]
    {
        let own = || findings.iter().filter(move |finding| finding.passed == passed);
        let (heading, list) = cut_top(column, 26.0);
        let outcome = outcomes[usize::from(passed)];
        widgets::row(ui, heading, outcome, |ui| {
            let (mark, _, colour) = widgets::verdict_look(palette, Some(passed));
            ui.label(RichText::new(format!("{mark} T{} after", &outcome[1..])).font(bold(13.5)).color(colour));
            if let missed @ 1.. = own().filter(|finding| is_missed(finding)).count() {
                let remark = format!("Your guess gets {missed} of these wrong");
                ui.label(RichText::new(remark).size(12.0).color(palette.warning));
            }
        });
        if own().next().is_none() {
            widgets::placeholder(ui.painter(), list, palette, "Nothing yet. What you find is noted here.");
        }
        widgets::column(ui, list, if passed { "passed" } else { "failed" }, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing.x = 14.0;
                    for finding in own() {
                        if show_finding(ui, &letters, finding, is_missed(finding)) {
                            replayed = Some(finding.walk.clone());
                        }
                    }
                });
            });
        });
    }
    if let Some(walk) = replayed {
        sitting.news = None;
        sitting.replay(walk);
    }
}

/// Says whether it was clicked.
fn show_finding(ui: &mut Ui, letters: &Letters, finding: &Finding, is_missed: bool) -> bool {
    let palette = letters.palette;
    let size = vec2(letters.word_width(&finding.history, LETTER) + 10.0, LETTER + 8.0);
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
    if ui.is_rect_visible(rect) {
        let rim = if is_missed { (2.0, palette.warning) } else { (1.0, palette.outline) };
        let fill = if response.hovered() { palette.raised } else { palette.background };
        ui.painter().rect(rect, 7.0, fill, rim, StrokeKind::Inside);
        letters.paint_word(ui.painter(), rect.left_center() + Vec2::X * 5.0, &finding.history, LETTER);
    }
    let lead = if finding.history.is_empty() { "λ is the empty word. " } else { "" };
    response.on_hover_text(format!("{lead}Click to see the walk again, for free.")).clicked()
}
