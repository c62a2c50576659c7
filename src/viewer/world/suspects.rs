//! The cells that the agent suspects, has cleared or has confirmed.

use bevy_egui::egui::{Align2, Painter, Stroke, StrokeKind, vec2};

use super::Board;
use super::scenery::{SMALLEST_LETTERED, tint};
use crate::diagram::Palette;
use crate::timeline::Standing;
use crate::viewer::theme::bold;
use crate::world::{Cell, Tile, World};

/// However small the cells, a glow reaches this many points.
const LEAST_GLOW: f32 = 9.0;

/// What lies under the trails.
pub(super) fn paint_glow(painter: &Painter, board: &Board, palette: &Palette, (cell, standing): (Cell, Standing)) {
    let (rect, corner) = (board.rect(cell), board.side * 0.14);
    let (colour, rings) = match standing {
        Standing::Suspected => (palette.suffix, 5),
        Standing::Confirmed => (palette.fresh, 2),
        Standing::Cleared => (palette.muted, 0),
    };
    let width = (board.side * 0.22).max(LEAST_GLOW) / 5.0;
    for ring in 0..rings {
        let (reach, fading) = (width * ring as f32, 1.0 - ring as f32 / rings as f32);
        let stroke = Stroke::new(width, colour.faded(0.42 * fading * fading));
        painter.rect_stroke(rect.expand(reach), corner + reach, stroke, StrokeKind::Outside);
    }
    let fill = colour.faded(if standing == Standing::Suspected { 0.14 } else { 0.0 });
    let rim = (board.side * 0.05).clamp(1.5, 3.5) * if standing == Standing::Cleared { 0.5 } else { 1.0 };
    painter.rect(rect, corner, fill, Stroke::new(rim, colour), StrokeKind::Inside);
}

/// A sign on the cell's corner, so that colour is not all that tells.
pub(super) fn paint_badge(
    painter: &Painter,
    board: &Board,
    world: &World,
    palette: &Palette,
    (cell, standing): (Cell, Standing),
) {
    let radius = (board.side * 0.17).clamp(6.0, 12.0);
    let corner = board.rect(cell).left_top() + vec2(0.06, 0.06) * board.side;
    let (sign, colour, at, radius) = match standing {
        Standing::Suspected => ('?', palette.suffix, corner, radius),
        // The rule speaks of a mark by its letter, which a small cell has no room for.
        Standing::Confirmed if board.side < SMALLEST_LETTERED && *world.tile(cell) == Tile::Mark => {
            let letter = world.letter(cell);
            (letter, tint(world, &letter.to_string(), palette), board.centre(cell), SMALLEST_LETTERED / 2.0)
        }
        Standing::Confirmed => ('!', palette.fresh, corner, radius),
        Standing::Cleared => ('–', palette.muted, corner, radius),
    };
    painter.circle(at, radius, colour, Stroke::new(1.5, palette.background));
    painter.text(at, Align2::CENTER_CENTER, sign, bold((radius * 1.45).round()), colour.ink().into());
}
