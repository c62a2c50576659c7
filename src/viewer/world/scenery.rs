//! A world's tiles and crates as sprites, or as one flat picture where cells are too small for those.

use std::f32::consts::FRAC_PI_2;
use std::sync::{Arc, Weak};

use bevy_egui::egui::{
    Align2, Color32, ColorImage, Painter, Pos2, Rect, TextureFilter, TextureHandle, TextureOptions, Vec2, pos2, vec2,
};
use rustc_hash::FxHashMap;

use super::Board;
use crate::diagram::{Colour, Palette};
use crate::run::target::anchors::{hue, name_of};
use crate::viewer::Shell;
use crate::viewer::sprites::{Sprite, Stamp};
use crate::viewer::theme::bold;
use crate::world::{Cell, Condition, Direction, State, Tile, World};

/// Below this many points a cell, the map is a flat picture.
const SMALLEST_SPRITE: f32 = 6.5;
pub(super) const SMALLEST_LETTERED: f32 = 18.0;

pub fn vector(direction: Direction) -> Vec2 {
    let (x, y) = direction.offset();
    vec2(x as f32, y as f32)
}

/// The colour of a key, switch, portal, rule or mark of `world`.
pub fn tint(world: &World, name: &str, palette: &Palette) -> Colour {
    palette.series[hue(world, name)]
}

/// A sprite, its tint and its clockwise turn.
pub type Look = (Sprite, Colour, f32);

/// What lies on the floor of a tile written as `letter`. `is_active` picks the sprite of a key that
/// is held, a switch that is on, or a door or gate that is open.
pub fn look_of(world: &World, tile: &Tile, letter: char, is_active: bool, palette: &Palette) -> Option<Look> {
    let either = |idle, active| if is_active { active } else { idle };
    let plain = Colour([u8::MAX; 4]);
    let sprite = match tile {
        Tile::Floor => return None,
        Tile::Wall => return Some((Sprite::Wall, palette.wall, 0.0)),
        Tile::OneWay(direction) => return Some((Sprite::OneWay, plain, vector(*direction).angle())),
        Tile::Start(_) => return Some((Sprite::Start, plain, 0.0)),
        Tile::Crate(_) => return Some((Sprite::Crate, plain, 0.0)),
        Tile::Goal => Sprite::Goal,
        Tile::Target => Sprite::Target,
        Tile::Lava => Sprite::Lava,
        Tile::Ice => Sprite::Ice,
        Tile::Key(_) => either(Sprite::Key, Sprite::KeyTaken),
        Tile::Door(_) => either(Sprite::DoorClosed, Sprite::DoorOpen),
        Tile::Switch(_) => either(Sprite::SwitchOff, Sprite::SwitchOn),
        Tile::Gate(_) => either(Sprite::GateClosed, Sprite::GateOpen),
        Tile::Portal(_) => Sprite::Portal,
        Tile::Mark => Sprite::Mark,
    };
    Some((sprite, name_of(tile, letter).map_or(plain, |name| tint(world, &name, palette)), 0.0))
}

/// Who draws the sprites.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// Bevy, under all of egui. Nothing opaque may be painted over the board's rect.
    Bevy,
    /// egui, in turn with its other shapes.
    Egui,
}

/// Draws one world after another, and keeps the flat picture of the last.
#[derive(Default)]
pub struct Scenery {
    flat: Option<(Weak<World>, bool, TextureHandle)>,
    /// A crate on its way to this cell is drawn at this place.
    pub(super) moving_crate: Option<(Cell, Pos2)>,
    /// If present, a gate that obeys a rule looks shut unless it is on this cell.
    pub(super) passed_gate: Option<Cell>,
}

impl Scenery {
    /// Everything but the agent.
    pub fn show(
        &mut self,
        painter: &Painter,
        shell: &mut Shell,
        board: &Board,
        world: &Arc<World>,
        state: &State,
        layer: Layer,
    ) {
        let palette = shell.palette();
        let mut stamps = Vec::new();
        if board.side >= SMALLEST_SPRITE {
            tiles(&mut stamps, board, world, state, self.passed_gate, palette);
        } else {
            self.show_flat(painter, board, world, palette);
        }
        for cell in world.crates(state).filter(|&cell| board.clip.intersects(board.rect(cell))) {
            let moving = self.moving_crate.filter(|&(to, _)| to == cell);
            let rect = Rect::from_center_size(moving.map_or(board.centre(cell), |(_, at)| at), Vec2::splat(board.side));
            let is_placed = *world.tile(cell) == Tile::Target && moving.is_none();
            stamps.push(Stamp::new(
                if is_placed { Sprite::CratePlaced } else { Sprite::Crate },
                rect,
                board.pixels_per_point,
            ));
        }
        if layer == Layer::Bevy && board.side >= SMALLEST_SPRITE {
            shell.world_sprites.append(&mut stamps);
        }
        stamps.sort_by_key(|stamp| stamp.raster.sprite);
        stamps.into_iter().for_each(|stamp| shell.sprites.paint(painter, stamp));
        letter_marks(painter, board, world, state, palette);
    }

    fn show_flat(&mut self, painter: &Painter, board: &Board, world: &Arc<World>, palette: &Palette) {
        self.flat.take_if(|(drawn, is_dark, _)| drawn.as_ptr() != Arc::as_ptr(world) || *is_dark != palette.is_dark);
        let (.., texture) = self.flat.get_or_insert_with(|| {
            let options = TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };
            (Arc::downgrade(world), palette.is_dark, painter.ctx().load_texture("map", flat(world, palette), options))
        });
        // With thin walls a cell's own pixel is its top left quarter.
        let shift = Vec2::splat(if world.scene().thin_walls { board.side / 4.0 } else { 0.0 });
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        painter.image(texture.id(), board.bounds().translate(shift), whole, Color32::WHITE);
    }
}

fn tiles(
    stamps: &mut Vec<Stamp>,
    board: &Board,
    world: &World,
    state: &State,
    passed: Option<Cell>,
    palette: &Palette,
) {
    let stamp = |sprite, rect| Stamp::new(sprite, rect, board.pixels_per_point);
    let mut looks = FxHashMap::default();
    let start = world.start().cell();
    for cell in board.visible(1) {
        let (tile, letter, rect) = (world.tile(cell), world.letter(cell), board.rect(cell));
        let look = *looks.entry((letter, passed == Some(cell))).or_insert_with(|| {
            let is_active = match tile {
                Tile::Key(name) => world.holds_key(state, name),
                Tile::Switch(name) => world.is_on(state, name),
                Tile::Gate(condition) if passed.is_some() && reads_a_rule(condition) => passed == Some(cell),
                _ => world.is_open(state, cell),
            };
            look_of(world, tile, letter, is_active, palette)
        });
        if *tile != Tile::Wall {
            stamps.push(stamp(Sprite::Floor, rect).tinted(palette.floor));
        }
        stamps.extend(look.map(|(sprite, tint, angle)| stamp(sprite, rect).tinted(tint).turned(angle)));
        if cell == start {
            stamps.push(stamp(Sprite::Start, rect));
        }
        for side in Direction::ALL.into_iter().filter(|&side| world.has_thin_wall(cell, side)) {
            // A wall between two cells is drawn by the one above it or to its left.
            if matches!(side, Direction::Right | Direction::Down) || cell.towards(side).is_none() {
                // It is longer than a cell by its own thickness, to close the corners.
                let bar = rect.expand(board.side / 14.0).translate(vector(side) * board.side / 2.0);
                let angle = if vector(side).x == 0.0 { FRAC_PI_2 } else { 0.0 };
                stamps.push(stamp(Sprite::ThinWall, bar).tinted(palette.thin_wall).turned(angle));
            }
        }
    }
}

fn reads_a_rule(condition: &Condition) -> bool {
    match condition {
        Condition::Not(part) => reads_a_rule(part),
        Condition::All(parts) | Condition::Any(parts) => parts.iter().any(reads_a_rule),
        other => matches!(other, Condition::Rule(_)),
    }
}

pub(super) fn letter_marks(painter: &Painter, board: &Board, world: &World, state: &State, palette: &Palette) {
    if board.side < SMALLEST_LETTERED {
        return;
    }
    let mut inks = FxHashMap::default();
    for cell in board.visible(1).filter(|&cell| *world.tile(cell) == Tile::Mark && !world.has_crate(state, cell)) {
        let letter = world.letter(cell);
        let ink = *inks.entry(letter).or_insert_with(|| tint(world, &letter.to_string(), palette).ink());
        let size = (board.side * 0.2).round().min(32.0) * 2.0;
        painter.text(board.centre(cell), Align2::CENTER_CENTER, letter, bold(size), ink.into());
    }
}

/// One pixel a cell, and with thin walls one for each cell's right and lower side too.
fn flat(world: &World, palette: &Palette) -> ColorImage {
    let scale = if world.scene().thin_walls { 2 } else { 1 };
    let mut picture = ColorImage::filled([world.width() * scale, world.height() * scale], palette.wall.into());
    let mut colours = FxHashMap::default();
    for cell in world.cells() {
        let (tile, letter) = (world.tile(cell), world.letter(cell));
        let colour: Color32 = *colours.entry(letter).or_insert_with(|| {
            Color32::from(match tile {
                Tile::Wall => palette.wall,
                Tile::Goal | Tile::Target => palette.accept,
                Tile::Lava => palette.reject,
                Tile::Ice => palette.floor.mix(palette.accent, 0.45),
                _ => name_of(tile, letter).map_or(palette.floor, |name| tint(world, &name, palette)),
            })
        });
        picture[(cell.x * scale, cell.y * scale)] = colour;
        for (side, x, y) in [(Direction::Right, 1, 0), (Direction::Down, 0, 1)] {
            if scale == 2 && *tile != Tile::Wall && !world.has_thin_wall(cell, side) {
                picture[(cell.x * 2 + x, cell.y * 2 + y)] = palette.floor.into();
            }
        }
    }
    picture
}
