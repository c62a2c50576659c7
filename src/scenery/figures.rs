//! How each tile, the agent and a crate look.

use std::cell::RefCell;
use std::f32::consts::FRAC_PI_2;

use rustc_hash::FxHashMap;

use super::{Art, Layer, Sprite, Stamp, angle_of, middle, way};
use crate::diagram::{Colour, Palette, Point};
use crate::run::target::anchors::{hue, name_of};
use crate::world::{Cell, Direction, Look, State, Tile, World};

/// A world in a palette's colours. Every list of stamps that it gives is ordered from the bottom up.
pub struct Scenery<'a> {
    pub world: &'a World,
    pub palette: &'a Palette,
    start: State,
    /// Finding a name's colour reads the whole legend.
    tints: RefCell<FxHashMap<String, Colour>>,
}

impl<'a> Scenery<'a> {
    pub fn new(world: &'a World, palette: &'a Palette) -> Self {
        Self { world, palette, start: world.start(), tints: RefCell::default() }
    }

    /// The colour of a key, switch, portal, rule or mark.
    pub fn tint(&self, name: &str) -> Colour {
        let known = self.tints.borrow().get(name).copied();
        known.unwrap_or_else(|| {
            let tint = self.palette.series[hue(self.world, name)];
            self.tints.borrow_mut().insert(name.to_owned(), tint);
            tint
        })
    }

    /// All of a cell but what can leave it. With `passed`, a gate that obeys something hidden keeps its secret: it looks
    /// shut unless it is on that cell.
    pub fn cell(&self, state: &State, cell: Cell, passed: Option<Cell>) -> Vec<Stamp> {
        let mut stamps = self.backdrop(cell);
        stamps.extend(self.tile_at(cell, self.is_active(state, cell, passed)));
        stamps.sort_by(|one, other| one.depth.total_cmp(&other.depth));
        stamps
    }

    /// A cell's floor, its thin walls and the sign of the start.
    pub fn backdrop(&self, cell: Cell) -> Vec<Stamp> {
        let (world, at) = (self.world, middle(cell));
        let floor = (*world.tile(cell) != Tile::Wall).then(|| self.floor(at));
        let start = (cell == self.start.cell()).then(|| Stamp::new(Sprite::Start, Layer::Ground, at));
        // A wall between two cells belongs to the one above it or to its left.
        let is_own =
            |&side: &Direction| matches!(side, Direction::Right | Direction::Down) || cell.towards(side).is_none();
        let walls = Direction::ALL.into_iter().filter(is_own).filter_map(|side| self.thin_wall(cell, side));
        floor.into_iter().chain(start).chain(walls).collect()
    }

    pub(super) fn floor(&self, at: Point) -> Stamp {
        Stamp::new(Sprite::Floor, Layer::Floor, at).tinted(self.palette.floor)
    }

    /// It is longer than a cell by its own thickness, to close the corners.
    pub(super) fn thin_wall(&self, cell: Cell, side: Direction) -> Option<Stamp> {
        self.world.has_thin_wall(cell, side).then(|| {
            let bar = Stamp::new(Sprite::ThinWall, Layer::Fixture, middle(cell) + way(side) * 0.5).sized(8.0 / 7.0);
            bar.tinted(self.palette.thin_wall).turned(if way(side).x == 0.0 { FRAC_PI_2 } else { 0.0 })
        })
    }

    /// Whether a cell's tile has two looks.
    pub fn can_change(&self, cell: Cell) -> bool {
        matches!(self.world.tile(cell), Tile::Key(_) | Tile::Door(_) | Tile::Switch(_) | Tile::Gate(_))
    }

    /// Whether the cell's key is held, its switch is on, or its door or gate is open. `passed` is as for [`Self::cell`].
    pub fn is_active(&self, state: &State, cell: Cell, passed: Option<Cell>) -> bool {
        match self.world.tile(cell) {
            Tile::Key(name) => self.world.holds_key(state, name),
            Tile::Switch(name) => self.world.is_on(state, name),
            Tile::Gate(condition) if passed.is_some() && self.world.is_hidden(condition) => passed == Some(cell),
            _ => self.can_change(cell) && self.world.is_open(state, cell),
        }
    }

    pub fn tile_at(&self, cell: Cell, is_active: bool) -> Vec<Stamp> {
        let world = self.world;
        self.figure_of(world.tile(cell), world.letter(cell), world.ground_look(cell), is_active, middle(cell))
    }

    /// A tile or a thing that is written as `letter`, without the floor under it.
    pub fn tile(&self, tile: &Tile, letter: char, is_active: bool, at: Point) -> Vec<Stamp> {
        let look = self.world.look(letter).filter(|_| self.world.scene().tile_of(letter) == Some(tile));
        self.figure_of(tile, letter, look, is_active, at)
    }

    /// The key of this name.
    pub(super) fn key(&self, name: &str, at: Point) -> Vec<Stamp> {
        let key = Tile::Key(name.to_owned());
        let letter =
            self.world.scene().legend.iter().find(|(_, tile)| **tile == key).map_or(' ', |(&letter, _)| letter);
        self.tile(&key, letter, false, at)
    }

    pub(super) fn figure_of(
        &self,
        tile: &Tile,
        letter: char,
        look: Option<&Look>,
        is_active: bool,
        at: Point,
    ) -> Vec<Stamp> {
        let named = name_of(tile, letter).map(|name| self.tint(&name));
        if let Some(stamps) = look.and_then(|look| self.authors_tile(tile, look, named, is_active, at)) {
            return stamps;
        }
        let chosen = look.and_then(|look| self.colour_of(look));
        let either = |idle, active| if is_active { active } else { idle };
        let ground = |sprite| Stamp::new(sprite, Layer::Ground, at);
        let fixture =
            |sprite| Stamp::new(sprite, Layer::Fixture, at).tinted(chosen.or(named).unwrap_or(Stamp::UNTINTED));
        vec![match tile {
            Tile::Floor => {
                return chosen.map(|colour| ground(Sprite::Floor).tinted(colour.faded(0.25))).into_iter().collect();
            }
            Tile::Thing(thing) => {
                return self.figure(&thing.look, letter, Layer::Thing, at, thing.heading().map(angle_of));
            }
            Tile::Start(ground) => {
                return [self.tile(ground.tile(), ' ', false, at), self.agent_facing(false, at, 0.0)].concat();
            }
            Tile::Crate(ground) => {
                return [self.tile(ground.tile(), ' ', false, at), self.crate_at(at, false)].concat();
            }
            Tile::Mark => return lettered(fixture(Sprite::Mark), letter, 0.58),
            Tile::Wall => ground(Sprite::Wall)
                .tinted(chosen.map_or(self.palette.wall, |colour| self.palette.wall.mix(colour, 0.5))),
            Tile::OneWay(direction) => ground(Sprite::OneWay).turned(angle_of(*direction)),
            Tile::Goal => ground(Sprite::Goal),
            Tile::Target => ground(Sprite::Target),
            Tile::Lava => ground(Sprite::Lava),
            Tile::Ice => ground(Sprite::Ice),
            Tile::Key(_) => fixture(either(Sprite::Key, Sprite::KeyTaken)),
            Tile::Door(_) => fixture(either(Sprite::DoorLocked, Sprite::DoorOpen)),
            Tile::Switch(_) => fixture(either(Sprite::SwitchOff, Sprite::SwitchOn)),
            Tile::Gate(_) => fixture(either(Sprite::GateClosed, Sprite::GateOpen)),
            Tile::Portal(_) => fixture(Sprite::Portal),
        }]
    }

    pub(super) fn crate_at(&self, at: Point, is_placed: bool) -> Vec<Stamp> {
        let Some(mut stamps) = self.world.crate_look().and_then(|look| self.picture(look, None, Layer::Thing, at))
        else {
            return vec![Stamp::new(if is_placed { Sprite::CratePlaced } else { Sprite::Crate }, Layer::Thing, at)];
        };
        stamps
            .splice(0..0, is_placed.then(|| Stamp::new(Sprite::Outline, Layer::Thing, at).tinted(self.palette.accept)));
        stamps
    }

    /// The body comes first.
    pub(super) fn agent_facing(&self, is_dead: bool, at: Point, angle: f32) -> Vec<Stamp> {
        let (has_heading, body) = (self.world.has_heading(), |sprite| Stamp::new(sprite, Layer::Agent, at).sized(0.92));
        match self.world.agent_look().and_then(|look| self.picture(look, Some(Stamp::UNTINTED), Layer::Agent, at)) {
            _ if is_dead => vec![body(Sprite::AgentDead)],
            Some(stamps) => {
                stamps.into_iter().rev().chain(has_heading.then(|| body(Sprite::Pointer).turned(angle))).collect()
            }
            None if has_heading => vec![body(Sprite::AgentHeading).turned(angle)],
            None => vec![body(Sprite::Agent)],
        }
    }

    /// One colour for a cell that is too small for its pictures.
    pub fn flat_colour(&self, cell: Cell) -> Colour {
        let (tile, palette) = (self.world.tile(cell), self.palette);
        let fixed =
            self.world.things_at(&self.start, cell).into_iter().find(|thing| thing.is_fixed && !thing.is_hidden);
        if let Some(thing) = fixed {
            return self.colour_of(thing.look).unwrap_or(palette.muted);
        }
        match tile {
            Tile::Wall => palette.wall,
            Tile::Goal | Tile::Target => palette.accept,
            Tile::Lava => palette.reject,
            Tile::Ice => palette.floor.mix(palette.accent, 0.45),
            _ => name_of(tile, self.world.letter(cell)).map_or(palette.floor, |name| self.tint(&name)),
        }
    }
}

/// `plate` with a letter on it, at `size` of its own.
pub fn lettered(plate: Stamp, letter: char, size: f32) -> Vec<Stamp> {
    let depth = plate.depth.floor() + Stamp::new(Art::Letter(letter), Layer::Floor, plate.at).depth;
    let sign = Stamp { art: Art::Letter(letter), tint: plate.tint.ink(), depth, ..plate.clone() }.sized(size);
    vec![plate, sign]
}
