//! A target without a map: one lever for each action, and a lamp that is lit while it accepts or a display
//! of its output.

use bevy_egui::egui::{Align2, Painter, Rect, Vec2, pos2, vec2};

use crate::timeline::{Moment, Route, Spelling, brief_output};
use crate::viewer::sprites::{Sprite, Stamp};
use crate::viewer::theme::{bold, regular};
use crate::viewer::{Shell, widgets};

/// Of a larger alphabet, the bank of levers that holds the one being pulled is shown.
const BANK: usize = 60;

pub fn show(
    painter: &Painter,
    rect: Rect,
    shell: &mut Shell,
    spelling: &Spelling,
    route: &Route<'_>,
    moment: &Moment<'_>,
) {
    let (palette, scale) = (shell.palette(), painter.pixels_per_point());
    let pulled = route.walked().last().copied();
    let first = pulled.map_or(0, |symbol| symbol.index() / BANK * BANK);
    let symbols: Vec<_> = spelling.alphabet().symbols().skip(first).take(BANK).collect();
    let cabinet = Rect::from_center_size(rect.center(), vec2(rect.width().min(520.0), rect.height().min(370.0)));
    painter.rect_filled(cabinet, 18.0, palette.panel);
    let (top, bank) = widgets::cut_top(cabinet.shrink(18.0), cabinet.height() * 0.42);

    if moment.job.has_outputs() {
        show_display(painter, top.shrink2(vec2(10.0, 22.0)), shell, moment.output(route));
    } else {
        show_lamp(painter, top, shell, moment, route);
    }
    let side_with =
        |rows: usize| (bank.width() / symbols.len().div_ceil(rows) as f32).min(bank.height() / rows as f32 / 1.3);
    let rows = (1..=6).max_by(|&one, &other| side_with(one).total_cmp(&side_with(other))).unwrap_or(1);
    let (side, columns) = (side_with(rows).min(110.0), symbols.len().div_ceil(rows).max(1));
    let corner = bank.center() - vec2(columns as f32, rows as f32 * 1.3) * side / 2.0;
    for (index, &symbol) in symbols.iter().enumerate() {
        let at = corner + vec2((index % columns) as f32, (index / columns) as f32 * 1.3) * side;
        let is_last = pulled == Some(symbol);
        let colour = match is_last {
            true if route.is_in_suffix(route.begun - 1) => palette.suffix,
            true => palette.prefix,
            false => palette.outline,
        };
        // It springs back between two pulls, so that a repeated action can be counted.
        let sprite = if is_last && route.progress > 0.3 { Sprite::LeverPulled } else { Sprite::Lever };
        shell
            .sprites
            .paint(painter, Stamp::new(sprite, Rect::from_min_size(at, Vec2::splat(side)), scale).tinted(colour));
        let name = spelling.glyph(symbol);
        let size = (side * 0.22).min(1.45 * side / name.chars().count() as f32).round().max(6.0);
        let ink = if is_last { colour } else { palette.text };
        painter.text(pos2(at.x + side / 2.0, at.y + side * 1.12), Align2::CENTER_CENTER, name, bold(size), ink.into());
    }
}

fn show_lamp(painter: &Painter, top: Rect, shell: &mut Shell, moment: &Moment<'_>, route: &Route<'_>) {
    let (palette, scale, seen) = (shell.palette(), painter.pixels_per_point(), moment.sighting(route));
    let lamp = seen.map(|(accepted, _)| accepted).or_else(|| moment.true_verdict(route.walked())).or(route.verdict);
    let bulb = Rect::from_center_size(top.center() - vec2(0.0, 12.0), Vec2::splat(top.height() - 26.0));
    shell
        .sprites
        .paint(painter, Stamp::new(if lamp == Some(true) { Sprite::LampOn } else { Sprite::LampOff }, bulb, scale));
    let (_, word, colour) = widgets::verdict_look(palette, lamp);
    let colour = if lamp == Some(true) { colour } else { palette.muted };
    painter.text(top.center_bottom() - vec2(0.0, 4.0), Align2::CENTER_BOTTOM, word, regular(13.0), colour.into());

    if let Some((_, Some(view))) = seen {
        let (text, colours) = (format!("sight {view}"), [palette.text, palette.raised]);
        widgets::chip(painter, bulb.right_center() + vec2(12.0, 0.0), Align2::LEFT_CENTER, &text, bold(13.0), colours);
    }
}

fn show_display(painter: &Painter, rect: Rect, shell: &Shell, output: Option<&str>) {
    let palette = shell.palette();
    painter.rect_filled(rect, 10.0, palette.background);
    painter.text(rect.min + vec2(12.0, 8.0), Align2::LEFT_TOP, "output", regular(11.5), palette.muted.into());
    let (text, colour) =
        output.map_or(("…".to_owned(), palette.muted), |output| (brief_output(output), palette.accept));
    let size = (1.35 * rect.width() / text.chars().count() as f32).clamp(9.0, 24.0).floor();
    painter.text(rect.center() + vec2(0.0, 4.0), Align2::CENTER_CENTER, text, bold(size), colour.into());
}
