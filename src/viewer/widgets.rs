//! Small parts that the panels share.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{
    Align, Align2, Button, Color32, FontId, Label, Layout, Painter, Pos2, Rect, Response, RichText, Sense, Shape,
    Stroke, TextFormat, Ui, UiBuilder, Vec2, vec2,
};

use super::theme::{bold, regular};
use crate::diagram::{Colour, Palette};
use crate::timeline::{Sentence, Tone};

/// Between the window's edge and what it shows.
pub const MARGIN: f32 = 20.0;

/// Lays widgets out from left to right in `rect`, half-way up it.
pub fn row<R>(ui: &mut Ui, rect: Rect, name: &str, add: impl FnOnce(&mut Ui) -> R) -> R {
    region(ui, rect, name, Layout::left_to_right(Align::Center), add)
}

/// Lays widgets out from right to left in `rect`.
pub fn row_from_right<R>(ui: &mut Ui, rect: Rect, name: &str, add: impl FnOnce(&mut Ui) -> R) -> R {
    region(ui, rect, name, Layout::right_to_left(Align::Center), add)
}

/// Lays widgets out from the top down in `rect`.
pub fn column<R>(ui: &mut Ui, rect: Rect, name: &str, add: impl FnOnce(&mut Ui) -> R) -> R {
    region(ui, rect, name, Layout::top_down(Align::Min), add)
}

fn region<R>(ui: &mut Ui, rect: Rect, name: &str, layout: Layout, add: impl FnOnce(&mut Ui) -> R) -> R {
    let mut inner = ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect).layout(layout));
    inner.shrink_clip_rect(rect.expand(2.0));
    add(&mut inner)
}

/// The top `height` of `rect`, and the rest.
pub fn cut_top(rect: Rect, height: f32) -> (Rect, Rect) {
    rect.split_top_bottom_at_y(rect.top() + height)
}

/// All but the bottom `height` of `rect`, and that.
pub fn cut_bottom(rect: Rect, height: f32) -> (Rect, Rect) {
    rect.split_top_bottom_at_y(rect.bottom() - height)
}

/// A panel's name, and a few quiet words on what it shows.
pub fn heading(ui: &mut Ui, palette: &Palette, size: f32, title: &str, remark: &str) {
    ui.label(RichText::new(title).font(bold(size)).color(palette.text));
    ui.add(Label::new(RichText::new(remark).font(regular(size - 1.5)).color(palette.muted)).truncate());
}

/// A quiet note in the middle of an empty panel.
pub fn placeholder(painter: &Painter, rect: Rect, palette: &Palette, text: &str) {
    let mut job = LayoutJob::simple(text.to_owned(), regular(12.5), palette.muted.into(), rect.width() - 24.0);
    job.halign = Align::Center;
    let galley = painter.layout_job(job);
    painter.galley(rect.center() - vec2(0.0, galley.size().y / 2.0), galley, Color32::PLACEHOLDER);
}

/// A switch that is lit while it is on.
pub fn toggle(ui: &mut Ui, palette: &Palette, is_on: &mut bool, label: &str) -> Response {
    let mut response = ui.add(pill(palette, label, *is_on));
    if response.clicked() {
        *is_on = !*is_on;
        response.mark_changed();
    }
    response
}

/// A button with no frame until it is hovered or lit.
pub fn pill<'a>(palette: &Palette, label: &str, is_lit: bool) -> Button<'a> {
    let text = RichText::new(label).size(12.5).color(if is_lit { palette.text } else { palette.muted });
    Button::selectable(is_lit, text)
}

/// The one button of a panel that matters most.
pub fn primary_button<'a>(palette: &Palette, label: &str) -> Button<'a> {
    Button::new(RichText::new(label).font(bold(13.0)).color(palette.accent.ink())).fill(palette.accent)
}

pub fn tone_colour(palette: &Palette, tone: Tone) -> Colour {
    match tone {
        Tone::Plain | Tone::Strong => palette.text,
        Tone::Prefix => palette.prefix,
        Tone::Suffix | Tone::Suspect => palette.suffix,
        Tone::Found => palette.fresh,
        Tone::Accepted => palette.accept,
        Tone::Rejected => palette.reject,
    }
}

pub fn sentence_job(sentence: &Sentence, palette: &Palette, size: f32, width: f32) -> LayoutJob {
    let mut job = LayoutJob::default();
    job.wrap.max_width = width;
    for (tone, text) in &sentence.0 {
        let font = if *tone == Tone::Plain { regular(size) } else { bold(size) };
        // Arrows or narrow letters that touch read as one.
        let is_word = matches!(tone, Tone::Prefix | Tone::Suffix) || text.contains(['←', '↑', '→', '↓']);
        let extra_letter_spacing = if is_word && !text.trim().contains(' ') { size * 0.1 } else { 0.0 };
        let format = TextFormat::simple(font, tone_colour(palette, *tone).into());
        job.append(text, 0.0, TextFormat { line_height: Some(size * 1.3), extra_letter_spacing, ..format });
    }
    job
}

/// A verdict's mark, word and colour. The mark says it too, for those who cannot tell the colours apart.
pub fn verdict_look(palette: &Palette, verdict: Option<bool>) -> (&'static str, &'static str, Colour) {
    match verdict {
        Some(true) => ("✔", "accepted", palette.accept),
        Some(false) => ("✘", "rejected", palette.reject),
        None => ("?", "", palette.muted),
    }
}

/// A rounded label with its `anchor` at `at`.
pub fn chip(painter: &Painter, at: Pos2, anchor: Align2, text: &str, font: FontId, [ink, fill]: [Colour; 2]) -> Rect {
    let padding = vec2(font.size * 0.7, font.size * 0.32);
    let galley = painter.layout_no_wrap(text.to_owned(), font, ink.into());
    let rect = anchor.anchor_size(at, galley.size() + 2.0 * padding);
    painter.rect_filled(rect, rect.height() / 2.0, fill);
    painter.galley(rect.min + padding, galley, ink.into());
    rect
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    ToStart,
    Back,
    Play,
    Pause,
    Forward,
    ToEnd,
}

/// A round button of the transport. Play and pause are the large one.
pub fn icon_button(ui: &mut Ui, palette: &Palette, icon: Icon) -> Response {
    let is_main = matches!(icon, Icon::Play | Icon::Pause);
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(if is_main { 36.0 } else { 28.0 }), Sense::CLICK);
    let (painter, centre) = (ui.painter(), rect.center());
    let lift = if response.hovered() { 0.15 } else { 0.0 };
    if is_main || response.hovered() {
        let fill = if is_main { palette.accent.mix(palette.text, lift) } else { palette.raised };
        painter.circle_filled(centre, rect.width() / 2.0, fill);
    }
    let ink = if is_main { palette.accent.ink() } else { palette.text };
    let way = if matches!(icon, Icon::ToStart | Icon::Back) { -1.0 } else { 1.0 };
    let at = |x: f32, y: f32| centre + vec2(x * way, y);
    let triangle = |from: f32, to: f32, half: f32| {
        let corners = vec![at(from, -half * way), at(to, 0.0), at(from, half * way)];
        painter.add(Shape::convex_polygon(corners, ink, Stroke::NONE));
    };
    let bar = |from: f32, to: f32, half: f32| {
        painter.rect_filled(Rect::from_two_pos(at(from, -half), at(to, half)), 1.0, ink);
    };
    match icon {
        Icon::Play => triangle(-4.5, 8.0, 7.5),
        Icon::Pause => [-5.5, 1.5].into_iter().for_each(|from| bar(from, from + 4.0, 7.0)),
        Icon::Back | Icon::Forward => {
            bar(-6.0, -3.5, 5.5);
            triangle(-1.5, 7.0, 5.5);
        }
        Icon::ToStart | Icon::ToEnd => {
            triangle(-8.0, -1.0, 5.5);
            triangle(-1.5, 5.5, 5.5);
            bar(5.5, 7.5, 5.5);
        }
    }
    response.on_hover_cursor(bevy_egui::egui::CursorIcon::PointingHand)
}

/// One of the top bar's.
pub fn tab(ui: &mut Ui, palette: &Palette, name: &str, is_open: bool, is_possible: bool) -> Response {
    let button = if is_open { primary_button(palette, name) } else { Button::new(name) };
    ui.add_enabled(is_possible, button.min_size(vec2(70.0, 28.0)))
}

/// How the pointer asks to move a picture this frame: a drag in points, and a zoom about a place.
pub fn pan_and_zoom(ui: &Ui, response: &Response) -> (Vec2, Option<(f32, Pos2)>) {
    let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 250.0).exp());
    (response.drag_delta(), response.hover_pos().filter(|_| factor != 1.0).map(|at| (factor, at)))
}
