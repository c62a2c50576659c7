//! Under the tree: how many states there are of each colour, and every step so far.

use super::picture::fill_of;
use crate::diagram::{Align, Canvas, Palette, Point, Rect, Stroke};
use crate::learn::merge::{Colour, Counts, Folding, Step};

const TEXT: f32 = 12.0;
/// About how wide a character of that text is.
const LETTER: f32 = 6.6;
const WIDEST_STEP: f32 = 26.0;

pub(super) fn paint(canvas: &mut impl Canvas, rect: Rect, folding: &Folding, palette: &Palette) {
    let Some(event) = folding.last() else { return };
    let rect = rect.expand(-8.0);
    let Counts { red, blue, states } = event.counts;
    let mut at = rect.min + Point::new(5.0, 6.0);
    let outline = Stroke { width: 1.0, colour: palette.outline };
    for (colour, text) in [
        (Colour::Red, format!("{red} red: settled")),
        (Colour::Blue, format!("{blue} blue: next in line")),
        (Colour::Plain, format!("{} waiting", states - red - blue)),
    ] {
        canvas.circle(at, 5.0, Some(fill_of(colour, palette)), (colour == Colour::Plain).then_some(outline));
        canvas.text(at + Point::new(10.0, 0.0), Align::Left, &text, TEXT, palette.text);
        at.x += 26.0 + LETTER * text.len() as f32;
    }
    let shown = event.excerpt.states.len();
    let key = match event.step {
        Step::Chosen { .. } => "ringed labels agree".to_owned(),
        _ if shown < states as usize => format!("{shown} shown"),
        _ => "+ accepted  − rejected".to_owned(),
    };
    if at.x + LETTER * key.chars().count() as f32 <= rect.max.x {
        canvas.text(Point::new(rect.max.x, at.y), Align::Right, &key, TEXT, palette.muted);
    }
    steps(canvas, Rect { min: rect.min + Point::new(0.0, 20.0), ..rect }, folding, palette);
}

/// A bar for each merge, as tall as the logarithm of its score, and a red dot for each promotion.
fn steps(canvas: &mut impl Canvas, rect: Rect, folding: &Folding, palette: &Palette) {
    const CAPTION_WIDTH: f32 = 92.0;
    let floor = rect.max.y - 10.0;
    canvas.text(Point::new(rect.min.x, floor - 14.0), Align::Left, "merge scores", TEXT, palette.muted);
    canvas.text(Point::new(rect.min.x, floor + 6.0), Align::Left, "promotions", TEXT, palette.muted);
    let history = folding.history();
    let width = ((rect.size().x - CAPTION_WIDTH) / history.len().max(1) as f32).min(WIDEST_STEP);
    let tallness = |score: u32| (score as f32).ln_1p();
    let tallest = history.iter().filter_map(|step| step.score).max().map_or(1.0, tallness).max(1.0);
    for (index, step) in history.iter().enumerate() {
        let middle = rect.min.x + CAPTION_WIDTH + (index as f32 + 0.5) * width;
        let Some(score) = step.score else {
            canvas.circle(Point::new(middle, floor + 6.0), (width / 2.0).clamp(1.0, 4.0), Some(palette.red), None);
            continue;
        };
        let top = floor - 2.0 - (floor - rect.min.y - 14.0) * tallness(score) / tallest;
        let half = (0.35 * width).max(0.5);
        let bar = Rect::between(Point::new(middle - half, top), Point::new(middle + half, floor));
        canvas.rect(bar, 0.0, palette.warning);
        let number = score.to_string();
        if LETTER * number.len() as f32 <= width {
            canvas.text(Point::new(middle, top - 7.0), Align::Centre, &number, TEXT - 1.0, palette.text);
        }
    }
}
