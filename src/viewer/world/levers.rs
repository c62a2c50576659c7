//! A target without a map: one lever for each action, and a lamp that is lit while it accepts.

use bevy_egui::egui::{Align2, Painter, Rect, Vec2, pos2, vec2};

use crate::timeline::{Route, Spelling};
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
    lamp: Option<bool>,
) {
    let (palette, scale) = (shell.palette(), painter.pixels_per_point());
    let pulled = route.walked().last().copied();
    let first = pulled.map_or(0, |symbol| symbol.index() / BANK * BANK);
    let symbols: Vec<_> = spelling.alphabet().symbols().skip(first).take(BANK).collect();
    let cabinet = Rect::from_center_size(rect.center(), vec2(rect.width().min(520.0), rect.height().min(370.0)));
    painter.rect_filled(cabinet, 18.0, palette.panel);
    let (top, bank) = widgets::cut_top(cabinet.shrink(18.0), cabinet.height() * 0.42);

    let bulb = Rect::from_center_size(top.center() - vec2(0.0, 12.0), Vec2::splat(top.height() - 26.0));
    shell
        .sprites
        .paint(painter, Stamp::new(if lamp == Some(true) { Sprite::LampOn } else { Sprite::LampOff }, bulb, scale));
    let (_, word, colour) = widgets::verdict_look(palette, lamp);
    let colour = if lamp == Some(true) { colour } else { palette.muted };
    painter.text(top.center_bottom() - vec2(0.0, 4.0), Align2::CENTER_BOTTOM, word, regular(13.0), colour.into());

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
