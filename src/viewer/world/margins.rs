//! What stands round a map: the key to its pictures, what the agent has, and what it sees.

use std::sync::Arc;

use bevy_egui::egui::{Align2, Color32, Galley, Id, Painter, Rect, Vec2, pos2, vec2};

use super::names::Names;
use crate::diagram::{Colour, Point};
use crate::scenery::{Layer, Lens, Scenery, Sprite, Stamp, Walk, lettered, possible_place, sign_of};
use crate::timeline::{Moment, Standing};
use crate::viewer::Shell;
use crate::viewer::exhibit::{Content, Framing};
use crate::viewer::grid::Decals;
use crate::viewer::theme::{bold, regular};
use crate::viewer::widgets::{cut_bottom, cut_top};
use crate::world::{Cell, State, Tile};

/// In points, before scaling.
const KEY_ROW: f32 = 20.0;
const INVENTORY_ROW: f32 = 27.0;
const VIEW_SIDE: f32 = 104.0;
/// Whatever does not fit in so many rows is left out. A cell's name also shows under the pointer.
const MOST_ROWS: usize = 3;
pub(super) const MOST_ENTRIES: usize = 40;
const LONGEST_NAME: usize = 28;

struct Entry {
    icon: Vec<Stamp>,
    text: String,
    ink: Colour,
    /// With a fill it is a chip.
    fill: Option<Colour>,
    /// It keeps the room of this text, so that the map stays put as a count grows.
    widest: Option<String>,
}

/// Each part takes its room from a rect, and returns the rest.
pub struct Margins<'a> {
    pub painter: &'a Painter,
    pub scenery: &'a Scenery<'a>,
    pub scale: f32,
}

impl Margins<'_> {
    pub(super) fn key(
        &self,
        rect: Rect,
        shell: &mut Shell,
        names: &Names,
        moment: Option<&Moment>,
        shows_heat: bool,
    ) -> Rect {
        let (palette, mut icons) = (
            self.scenery.palette,
            names.icons.iter().map(|(name, icon)| (name.as_str(), icon.clone())).collect::<Vec<_>>(),
        );
        let swatch = |sprite, colour| Stamp::new(sprite, Layer::Badge, Point::ZERO).tinted(colour).sized(0.72);
        if moment.is_some_and(Moment::is_factoring) {
            for (standing, meaning) in [(Standing::Suspected, "suspected"), (Standing::Confirmed, "matters")] {
                let (sign, colour) = sign_of(standing, palette);
                icons.push((meaning, lettered(swatch(Sprite::Disc, colour), sign, 0.88)));
            }
        }
        if moment.is_some_and(|moment| moment.job.options.no_reset) {
            for (is_sure, meaning) in [(false, "where it may be"), (true, "where it thinks it is")] {
                icons.push((meaning, possible_place(Cell::new(0, 0), is_sure, palette)));
            }
        }
        icons.extend(shows_heat.then(|| ("often visited", vec![swatch(Sprite::Floor, palette.heat.faded(0.6))])));
        let entry = |(name, icon): (&str, _)| Entry {
            icon,
            text: shortened(name),
            ink: palette.muted,
            fill: None,
            widest: None,
        };
        let entries: Vec<_> = icons.into_iter().map(entry).collect();
        let (placed, height) = self.flow(&entries, rect.width(), KEY_ROW);
        let (rest, strip) = cut_bottom(rect, height);
        self.paint(strip, shell, &entries, placed);
        rest
    }

    /// The counters, and what is in the agent's hands. A count is lit while it changes.
    pub fn inventory(&self, rect: Rect, shell: &mut Shell, walk: &Walk, shows_hidden: bool) -> Rect {
        let (world, palette, state) = (self.scenery.world, self.scenery.palette, walk.state());
        let changes = world.counters(walk.origin()).zip(world.counters(walk.end())).map(|(old, new)| old != new);
        let counters = world.counters(state).zip(changes).filter(|(counter, _)| shows_hidden || !counter.is_hidden);
        let chips = counters.take(MOST_ENTRIES).map(|(counter, is_changing)| {
            let text = |value| {
                format!("{} {value}{}", shortened(counter.name), if counter.is_hidden { " (hidden)" } else { "" })
            };
            let (is_dim, icon) = (counter.value == 0 || counter.is_hidden, self.scenery.counter(counter.name));
            Entry {
                icon: icon.into_iter().map(|stamp| stamp.faded(if counter.value == 0 { 0.35 } else { 1.0 })).collect(),
                text: text(counter.value),
                ink: if is_dim { palette.muted } else { palette.text },
                fill: Some(if is_changing {
                    palette.raised.mix(palette.accent, 0.4)
                } else if is_dim {
                    palette.panel
                } else {
                    palette.raised
                }),
                widest: Some(text(counter.max)),
            }
        });
        let mut entries: Vec<_> = chips.collect();
        let portable = world.scene().legend.values().filter_map(Tile::thing).filter(|thing| thing.portable);
        if let Some(longest) = portable.map(|thing| &thing.look.name).max_by_key(|name| name.len()) {
            let (held, text) = (world.carried(state), |name| format!("carries {}", shortened(name)));
            entries.push(Entry {
                icon: held.map_or_else(
                    || vec![Stamp::new(Sprite::Start, Layer::Badge, Point::ZERO)],
                    |thing| self.scenery.thing(&thing, Point::ZERO, None),
                ),
                text: text(held.map_or("nothing", |thing| &thing.look.name)),
                ink: if held.is_some() { palette.text } else { palette.muted },
                fill: Some(if held.is_some() { palette.raised } else { palette.panel }),
                widest: Some(text(if longest.len() > "nothing".len() { longest } else { "nothing" })),
            });
        }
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

/// An author's name, on one line.
pub fn shortened(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let start: String = letters.by_ref().take(LONGEST_NAME).collect();
    if letters.next().is_some() { start + "…" } else { start }
}
