//! The band that says what is happening: where in the learning loop we are, and one sentence.

use bevy_egui::egui::{Align2, Color32, Painter, Rect, pos2, vec2};

use crate::diagram::Palette;
use crate::learn::LearnerKind;
use crate::timeline::{Moment, Phase, Sentence};
use crate::viewer::theme::{bold, regular};
use crate::viewer::widgets::{self, MARGIN};

const PILL_WIDTH: f32 = 76.0;
const PILL_GAP: f32 = 14.0;

pub fn show(
    painter: &Painter,
    rect: Rect,
    palette: &Palette,
    moment: &Moment<'_>,
    phase: Option<Phase>,
    sentence: &Sentence,
) {
    painter.rect_filled(rect, 0.0, palette.raised.mix(palette.panel, 0.45));
    let (job, is_factoring) = (moment.job, moment.is_factoring());
    let phases: &[Phase] = match job.options.learner {
        _ if job.sample.is_some() => &[],
        _ if job.options.no_reset => &[Phase::Explore, Phase::Ask, Phase::Update],
        LearnerKind::Rpni | LearnerKind::BlueFringe => &[Phase::Explore, Phase::Merge, Phase::Update],
        _ if is_factoring => &[Phase::Explore, Phase::Surprise, Phase::Ask, Phase::Confirm, Phase::Update],
        _ => &[Phase::Explore, Phase::Surprise, Phase::Ask, Phase::Split, Phase::Update],
    };
    let mut left = rect.left() + MARGIN;
    for (index, &step) in phases.iter().enumerate() {
        let (name, colour) = match step {
            Phase::Explore => ("Explore", palette.prefix),
            Phase::Surprise => ("Surprise", palette.reject),
            Phase::Ask if job.options.no_reset => ("Home", palette.suffix),
            Phase::Ask => (if is_factoring { "Test" } else { "Ask" }, palette.suffix),
            Phase::Confirm => ("Find", palette.fresh),
            Phase::Split => ("Split", palette.fresh),
            Phase::Merge => ("Merge", palette.fresh),
            Phase::Update | Phase::Done => ("Update", palette.accept),
        };
        let pill = Rect::from_min_size(pos2(left, rect.center().y - 14.0), vec2(PILL_WIDTH, 28.0));
        let (fill, ink, font) = match phase == Some(step) {
            true => (colour, colour.ink(), bold(12.5)),
            false => (palette.panel, palette.muted, regular(12.5)),
        };
        painter.rect_filled(pill, 14.0, fill);
        painter.text(pill.center(), Align2::CENTER_CENTER, name, font, ink.into());
        let onward = if index + 1 == phases.len() { "↺" } else { "›" };
        let between = pill.right_center() + vec2(PILL_GAP / 2.0 + if onward == "↺" { 4.0 } else { 0.0 }, 0.0);
        painter.text(between, Align2::CENTER_CENTER, onward, regular(14.0), palette.muted.into());
        left += PILL_WIDTH + PILL_GAP;
    }
    left += if phases.is_empty() { 0.0 } else { 28.0 };
    let mut text = widgets::sentence_job(sentence, palette, 16.5, rect.right() - MARGIN - left);
    text.wrap.max_rows = 2;
    let galley = painter.layout_job(text);
    painter.galley(pos2(left, rect.center().y - galley.size().y / 2.0 + 1.0), galley, Color32::PLACEHOLDER);
}
