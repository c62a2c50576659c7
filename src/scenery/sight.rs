//! Limited sight: the fog on the map, and the picture that the agent has.

use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_2;

use super::{Art, Layer, Scenery, Sprite, Stamp, Tableau, angle_of, middle};
use crate::diagram::{Point, Rect};
use crate::world::{Cell, Direction, State, Tile};

/// The opacity of fog that only dims.
const DIM: f32 = 0.6;
/// Thin walls overhang the map by this share of a cell.
const OVERHANG: f32 = 0.08;

impl Tableau<'_> {
    /// A few rectangles, however large the map. It lifts and falls as the agent moves.
    pub fn fog(&self) -> Vec<Stamp> {
        let (world, palette, walk) = (self.scenery.world, self.scenery.palette, &self.lead);
        let Some((before, after)) =
            world.in_sight(walk.origin()).zip(world.in_sight(&walk.after)).filter(|_| self.walks.shows_fog)
        else {
            return Vec::new();
        };
        // For each row, the cells that are in sight before or after.
        let mut rows: BTreeMap<usize, BTreeMap<usize, [f32; 2]>> = BTreeMap::new();
        for (index, glimpses) in [before, after].into_iter().enumerate() {
            for cell in glimpses.into_iter().filter_map(|glimpse| glimpse.cell) {
                rows.entry(cell.y).or_default().entry(cell.x).or_default()[index] = 1.0;
            }
        }
        let colour = if self.walks.hides_unseen { palette.raised } else { palette.background.faded(DIM) };
        let (width, height, mut stamps) = (world.width(), world.height(), Vec::new());
        let mut cover = |columns: std::ops::Range<usize>, rows: std::ops::Range<usize>, opacity: f32| {
            let line =
                |at: usize, last: usize| at as f32 - 0.5 + OVERHANG * (f32::from(at == last) - f32::from(at == 0));
            let corner = |x, y| Point::new(line(x, width), line(y, height));
            let area = Rect::between(corner(columns.start, rows.start), corner(columns.end, rows.end));
            let bar = Stamp::new(Sprite::Bar, Layer::Fog, area.centre()).tinted(colour.faded(opacity));
            stamps.extend(
                (!columns.is_empty() && !rows.is_empty() && opacity > 0.0)
                    .then_some(Stamp { size: area.size(), ..bar }),
            );
        };
        let mut top = 0;
        for (y, cells) in rows {
            cover(0..width, top..y, 1.0);
            let mut left = 0;
            for (x, [was_seen, is_seen]) in cells {
                cover(left..x, y..y + 1, 1.0);
                cover(x..x + 1, y..y + 1, 1.0 - was_seen - (is_seen - was_seen) * walk.eased());
                left = x + 1;
            }
            cover(left..width, y..y + 1, 1.0);
            top = y + 1;
        }
        cover(0..width, top..height, 1.0);
        stamps
    }
}

impl Scenery<'_> {
    /// The cells that [`Self::view`] may fill. `None` if the agent sees the whole map.
    pub fn field_of_view(&self) -> Option<Rect> {
        let [across, ahead, behind] = self.world.scene().sight.extent()?.map(|cells| cells as f32);
        Some(Rect::between(Point::new(-across, -ahead), Point::new(across, behind)).expand(0.5))
    }

    /// What the agent sees, with itself at the origin and its heading up. Places that it cannot tell apart look the same.
    pub fn view(&self, state: &State) -> Vec<Stamp> {
        let world = self.world;
        let turns = world.turns_of_sight(state);
        let mut stamps = self.agent_facing(state.is_over(), Point::ZERO, angle_of(Direction::Up));
        for glimpse in world.in_sight(state).unwrap_or_default() {
            let place = Point::new(glimpse.offset.0 as f32, glimpse.offset.1 as f32);
            let cell = glimpse.cell.filter(|&cell| *world.tile(cell) != Tile::Wall);
            let Some(cell) = cell else {
                stamps.extend(self.figure_of(&Tile::Wall, '#', world.look('#'), false, place));
                continue;
            };
            stamps.extend(self.seen_on(state, cell).into_iter().map(|stamp| {
                let aside = (0..turns).fold(stamp.at - middle(cell), |Point { x, y }, _| Point::new(y, -x));
                let points = matches!(stamp.art, Art::Sprite(sprite) if sprite.has_direction());
                Stamp {
                    at: place + aside,
                    angle: stamp.angle - if points { turns as f32 * FRAC_PI_2 } else { 0.0 },
                    ..stamp
                }
            }));
        }
        stamps
    }

    fn seen_on(&self, state: &State, cell: Cell) -> Vec<Stamp> {
        let (world, at) = (self.world, middle(cell));
        // The agent sees a gate, but not whether it would open.
        let is_active = !matches!(world.tile(cell), Tile::Gate(_)) && self.is_active(state, cell, None);
        let mut stamps = self.tile_at(cell, is_active);
        stamps.push(self.floor(at));
        stamps.extend(Direction::ALL.into_iter().filter_map(|side| self.thin_wall(cell, side)));
        if world.has_crate(state, cell) {
            stamps.extend(self.crate_at(at, *world.tile(cell) == Tile::Target));
        }
        let things = world.things_at(state, cell).into_iter().filter(|thing| !thing.is_hidden);
        stamps.extend(things.flat_map(|thing| self.thing(&thing, at, thing.heading.map(angle_of))));
        stamps
    }
}
