//! A word as a tape of symbols: prefix and suffix in their colours, and then its verdict or output.

use bevy_egui::egui::{Align2, Painter, Rect, Stroke, StrokeKind, pos2, vec2};

use crate::diagram::{Colour, Palette};
use crate::timeline::{Moment, Route, Spelling, brief_output};
use crate::viewer::theme::{bold, regular};
use crate::viewer::widgets;

const GAP: f32 = 3.0;
/// A shorter tape has smaller letters.
const NARROW: f32 = 400.0;
const VERDICT_WIDTH: f32 = 108.0;
/// Room for the count of the steps that have scrolled off the tape's left end.
const SKIPPED_WIDTH: f32 = 52.0;

pub fn show(
    painter: &Painter,
    rect: Rect,
    palette: &Palette,
    spelling: &Spelling,
    moment: &Moment<'_>,
    routes: &[Route<'_>],
) {
    let height = if routes.len() > 1 { 26.0 } else { 30.0 };
    for (index, route) in routes.iter().enumerate() {
        let middle = rect.center().y + (index as f32 - (routes.len() - 1) as f32 / 2.0) * (height + 4.0);
        let line = Rect::from_x_y_ranges(rect.x_range(), middle - height / 2.0..=middle + height / 2.0);
        let (mark, word, colour) = widgets::verdict_look(palette, route.verdict);
        let answer = match moment.job.has_outputs() {
            true => moment.output(route).map(|output| (brief_output(output), palette.accept)),
            false if let Some(is_open) = moment.passage(route) => Some(if is_open {
                ("gate open".to_owned(), palette.accept)
            } else {
                ("gate shut".to_owned(), palette.reject)
            }),
            false => route.verdict.map(|_| (format!("{mark} {word}"), colour)),
        };
        show_one(painter, line, palette, spelling, route, answer);
    }
}

fn show_one(
    painter: &Painter,
    line: Rect,
    palette: &Palette,
    spelling: &Spelling,
    route: &Route<'_>,
    answer: Option<(String, Colour)>,
) {
    let is_short = spelling.alphabet().is_single_letters();
    let (letter_width, letter_size) = if line.width() < NARROW { (17.0, 13.0) } else { (line.height() - 3.0, 16.0) };
    let font = bold(if is_short { letter_size } else { 12.0 });
    let label = |step: usize| spelling.glyph(route.word[step]).chars().take(16).collect::<String>();
    let width = |step: usize| if is_short { letter_width } else { label(step).chars().count() as f32 * 8.0 + 14.0 };

    // A query is known in full beforehand; a walk shows only what has been walked.
    let shown = if route.suffix_from.is_some() { route.word.len().min(route.begun + 8) } else { route.begun };
    let answer_width = answer.as_ref().map_or(0.0, |(text, _)| text.chars().count() as f32 * 8.4 + 24.0);
    let room = line.width() - VERDICT_WIDTH.max(answer_width) - SKIPPED_WIDTH;
    let mut used = 0.0;
    let fits = |&step: &usize| {
        used += width(step) + GAP;
        used <= room
    };
    let first = (0..shown).rev().take_while(fits).last().unwrap_or(shown);

    let (lead, size) =
        if first > 0 { (format!("{}\nearlier", abbreviated(first)), 10.5) } else { ("Word".to_owned(), 12.5) };
    painter.text(line.left_center(), Align2::LEFT_CENTER, lead, regular(size), palette.muted.into());
    let mut left = line.left() + SKIPPED_WIDTH;
    if shown == 0 {
        let empty = painter.text(
            pos2(left, line.center().y),
            Align2::LEFT_CENTER,
            "λ, the empty word",
            regular(13.0),
            palette.muted.into(),
        );
        left = empty.right() + GAP;
    }
    for step in first..shown {
        let cell = Rect::from_min_size(pos2(left, line.top()), vec2(width(step), line.height()));
        let colour = if route.is_in_suffix(step) { palette.suffix } else { palette.prefix };
        let ink = if step < route.begun {
            painter.rect_filled(cell, 6.0, colour);
            colour.ink()
        } else {
            painter.rect_stroke(cell, 6.0, Stroke::new(1.2, colour), StrokeKind::Inside);
            colour
        };
        painter.text(cell.center(), Align2::CENTER_CENTER, label(step), font.clone(), ink.into());
        left = cell.right() + GAP;
    }
    let at = pos2(left + 7.0, line.center().y);
    if let Some((text, colour)) = answer {
        let colours = [colour, colour.mix(palette.background, 0.86)];
        widgets::chip(painter, at, Align2::LEFT_CENTER, &text, bold(12.5), colours);
    } else if route.suffix_from.is_some() && (route.begun < route.word.len() || route.progress < 1.0) {
        painter.text(
            at,
            Align2::LEFT_CENTER,
            if shown < route.word.len() { "… ?" } else { "?" },
            bold(15.0),
            palette.muted.into(),
        );
    }
}

fn abbreviated(count: usize) -> String {
    match count {
        ..1_000 => count.to_string(),
        1_000..1_000_000 => format!("{}k", count / 1_000),
        _ => format!("{}M", count / 1_000_000),
    }
}
