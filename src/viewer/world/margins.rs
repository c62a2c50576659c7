//! What stands round a map: the key to its pictures, what the agent has, and what it sees.

use std::sync::Arc;

use bevy_egui::egui::{Align2, Color32, Galley, Id, Painter, Rect, Vec2, pos2, vec2};

use crate::scenery::{Entry, Lens, Scenery, Walk};
use crate::viewer::Shell;
use crate::viewer::exhibit::{Content, Framing};
use crate::viewer::grid::Decals;
use crate::viewer::theme::{bold, regular};
use crate::viewer::widgets::{cut_bottom, cut_top};
use crate::world::State;

/// In points, before scaling.
const KEY_ROW: f32 = 20.0;
const INVENTORY_ROW: f32 = 27.0;
const VIEW_SIDE: f32 = 104.0;
/// Whatever does not fit in so many rows is left out. A cell's name also shows under the pointer.
const MOST_ROWS: usize = 3;

/// Each part takes its room from a rect, and returns the rest.
pub struct Margins<'a> {
    pub painter: &'a Painter,
    pub scenery: &'a Scenery<'a>,
    pub scale: f32,
}

impl Margins<'_> {
    pub(super) fn key(&self, rect: Rect, shell: &mut Shell, entries: &[Entry]) -> Rect {
        let (placed, height) = self.flow(entries, rect.width(), KEY_ROW);
        let (rest, strip) = cut_bottom(rect, height);
        self.paint(strip, shell, entries, placed);
        rest
    }

    pub fn inventory(&self, rect: Rect, shell: &mut Shell, walk: &Walk, shows_hidden: bool) -> Rect {
        let entries = self.scenery.inventory(walk, shows_hidden);
        let (placed, height) = self.flow(&entries, rect.width(), INVENTORY_ROW);
        let (strip, rest) = cut_top(rect, height);
        self.paint(strip, shell, &entries, placed);
        rest
    }

    /// With limited sight, the agent's own picture, beside the map or under it: whichever leaves the map larger.
    pub fn view(&self, rect: Rect, shell: &mut Shell, id: Id, state: &State) -> Rect {
        let Some(field) = self.scenery.field_of_view() else { return rect };
        let (world, palette, side) = (self.scenery.world, self.scenery.palette, VIEW_SIDE * self.scale);
        let (room, cells) =
            (vec2(side + 12.0, side + KEY_ROW * self.scale + 6.0), vec2(world.width() as f32, world.height() as f32));
        let options = [rect.split_left_right_at_x(rect.right() - room.x), cut_bottom(rect, room.y)];
        let (rest, corner) =
            options[usize::from((options[1].0.size() / cells).min_elem() > (options[0].0.size() / cells).min_elem())];

        let (span, scale_factor) = (vec2(field.size().x, field.size().y), self.painter.pixels_per_point());
        let cell = ((side / (span.max_elem() + 0.2)) * scale_factor).floor().max(1.0) / scale_factor;
        let frame = Rect::from_center_size(
            corner.center() + vec2(0.0, KEY_ROW * self.scale / 2.0),
            (span + Vec2::splat(0.2)) * cell,
        );
        let label = frame.center_top() - vec2(0.0, 4.0);
        self.painter.text(
            label,
            Align2::CENTER_BOTTOM,
            "The agent sees",
            regular(11.5 * self.scale),
            palette.muted.into(),
        );
        let lens = Lens { side: cell, scale_factor, area: None };
        let framing = Framing { rect: frame, centre: field.centre(), lens, background: palette.background };
        shell.exhibits.show(self.painter, id, framing, Content::Pictures(Decals(self.scenery.view(state))));
        self.painter.rect_stroke(frame, 3.0, (1.0, palette.border), bevy_egui::egui::StrokeKind::Outside);
        rest
    }

    fn lay_out(&self, entry: &Entry, text: &str) -> Arc<Galley> {
        let font = if entry.fill.is_some() { bold(12.0 * self.scale) } else { regular(11.5 * self.scale) };
        self.painter.layout_no_wrap(text.to_owned(), font, entry.ink.into())
    }

    /// Each entry's place in centred rows, from the strip's corner, and the height of those.
    fn flow(&self, entries: &[Entry], width: f32, row_height: f32) -> (Vec<Rect>, f32) {
        let (height, gap) = (row_height * self.scale, 6.0 * self.scale);
        let mut rows: Vec<Vec<Rect>> = Vec::new();
        for entry in entries {
            let text = self.lay_out(entry, entry.widest.as_ref().unwrap_or(&entry.text)).size().x;
            let size = vec2(text + gap + if entry.icon.is_empty() { gap } else { height }, height - 2.0 * self.scale);
            let left = rows
                .last()
                .and_then(|row| row.last())
                .map(|last| last.right() + gap)
                .filter(|left| left + size.x <= width);
            rows.extend(left.is_none().then(Vec::new));
            let row = rows.len() - 1;
            rows[row].push(Rect::from_min_size(pos2(left.unwrap_or(0.0), row as f32 * height), size));
        }
        rows.truncate(MOST_ROWS);
        let centred = rows.iter().flat_map(|row| {
            let slack = row.last().map_or(0.0, |last| width - last.right()).max(0.0);
            row.iter().map(move |place| place.translate(vec2(slack / 2.0, 0.0)))
        });
        (centred.collect(), rows.len() as f32 * height)
    }

    fn paint(&self, strip: Rect, shell: &mut Shell, entries: &[Entry], placed: Vec<Rect>) {
        for (entry, place) in entries.iter().zip(placed) {
            let place = place.translate(strip.min.to_vec2());
            entry.fill.inspect(|&fill| _ = self.painter.rect_filled(place, 7.0 * self.scale, fill));
            let icon = Rect::from_min_size(place.min, Vec2::splat(place.height()));
            shell.icons.paint(self.painter, icon.shrink(if entry.fill.is_some() { 1.5 } else { 0.0 }), &entry.icon);
            let left =
                if entry.icon.is_empty() { place.left() + 6.0 * self.scale } else { icon.right() + 2.0 * self.scale };
            let text = self.lay_out(entry, &entry.text);
            self.painter.galley(pos2(left, place.center().y - text.size().y / 2.0), text, Color32::PLACEHOLDER);
        }
    }
}
