//! What stands where in a world, as pictures. It draws nothing itself, so the window and SVG show the same.
//!
//! ```
//! use automaze::diagram::Palette;
//! use automaze::scenery::{Art, Scenery, Sprite};
//! use automaze::world::{Cell, World};
//!
//! let world = World::parse(&automaze::files::Source::new("hall.ron", r#"Scene(name: "Hall", map: ["@.G"])"#))?;
//! let stamps = Scenery::new(&world, &Palette::DARK).cell(&world.start(), Cell::new(2, 0), None);
//! assert_eq!(stamps.last().map(|stamp| &stamp.art), Some(&Art::Sprite(Sprite::Goal)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod sprite;
mod stamp;

use std::cell::RefCell;
use std::f32::consts::FRAC_PI_2;

use rustc_hash::FxHashMap;

pub use sprite::Sprite;
pub use stamp::{Art, Layer, Png, Stamp, angle_of, middle, way};

use crate::diagram::{Colour, Palette, Point};
use crate::run::target::anchors::{hue, name_of};
use crate::world::{Cell, Condition, Direction, State, Tile, World};

/// A world in a palette's colours. Every list of stamps that it gives is ordered from the bottom up.
pub struct Scenery<'a> {
    pub world: &'a World,
    pub palette: &'a Palette,
    /// Finding a name's colour reads the whole legend.
    tints: RefCell<FxHashMap<String, Colour>>,
}

impl<'a> Scenery<'a> {
    pub fn new(world: &'a World, palette: &'a Palette) -> Self {
        Self { world, palette, tints: RefCell::default() }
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

    /// All of a cell but what can leave it. With `passed`, a gate that obeys a rule keeps its secret: it looks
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
        let floor = (*world.tile(cell) != Tile::Wall).then(|| Stamp::new(Sprite::Floor, Layer::Floor, at));
        let start = (cell == world.start().cell()).then(|| Stamp::new(Sprite::Start, Layer::Ground, at));
        // A wall between two cells belongs to the one above it or to its left.
        let is_own = |side| matches!(side, Direction::Right | Direction::Down) || cell.towards(side).is_none();
        let walls =
            Direction::ALL.into_iter().filter(|&side| world.has_thin_wall(cell, side) && is_own(side)).map(|side| {
                // It is longer than a cell by its own thickness, to close the corners.
                let bar = Stamp::new(Sprite::ThinWall, Layer::Fixture, at + way(side) * 0.5).sized(8.0 / 7.0);
                bar.tinted(self.palette.thin_wall).turned(if way(side).x == 0.0 { FRAC_PI_2 } else { 0.0 })
            });
        floor.map(|floor| floor.tinted(self.palette.floor)).into_iter().chain(start).chain(walls).collect()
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
            Tile::Gate(condition) if passed.is_some() && reads_a_rule(condition) => passed == Some(cell),
            _ => self.can_change(cell) && self.world.is_open(state, cell),
        }
    }

    pub fn tile_at(&self, cell: Cell, is_active: bool) -> Vec<Stamp> {
        self.tile(self.world.tile(cell), self.world.letter(cell), is_active, middle(cell))
    }

    /// A tile that is written as `letter`, without the floor under it.
    pub fn tile(&self, tile: &Tile, letter: char, is_active: bool, at: Point) -> Vec<Stamp> {
        let either = |idle, active| if is_active { active } else { idle };
        let ground = |sprite| Stamp::new(sprite, Layer::Ground, at);
        let tint = || name_of(tile, letter).map_or(Stamp::UNTINTED, |name| self.tint(&name));
        let fixture = |sprite| Stamp::new(sprite, Layer::Fixture, at).tinted(tint());
        vec![match tile {
            Tile::Floor | Tile::Thing(_) => return Vec::new(),
            Tile::Start(ground) => return [self.tile(ground.tile(), ' ', false, at), self.agent(false, at)].concat(),
            Tile::Crate(ground) => {
                return [self.tile(ground.tile(), ' ', false, at), self.crate_at(at, false)].concat();
            }
            Tile::Mark => return lettered(fixture(Sprite::Mark), letter),
            Tile::Wall => ground(Sprite::Wall).tinted(self.palette.wall),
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

    /// Everything that can leave its cell, but for the agent.
    pub fn things(&self, state: &State) -> Vec<Stamp> {
        let is_placed = |cell| *self.world.tile(cell) == Tile::Target;
        self.world.crates(state).flat_map(|cell| self.crate_at(middle(cell), is_placed(cell))).collect()
    }

    pub fn crate_at(&self, at: Point, is_placed: bool) -> Vec<Stamp> {
        vec![Stamp::new(if is_placed { Sprite::CratePlaced } else { Sprite::Crate }, Layer::Thing, at)]
    }

    /// The agent as it stands in `state`.
    pub fn agent_in(&self, state: &State) -> Vec<Stamp> {
        self.agent_facing(state.is_over(), middle(state.cell()), angle_of(state.heading()))
    }

    fn agent(&self, is_dead: bool, at: Point) -> Vec<Stamp> {
        self.agent_facing(is_dead, at, 0.0)
    }

    pub fn agent_facing(&self, is_dead: bool, at: Point, angle: f32) -> Vec<Stamp> {
        let body = |sprite| Stamp::new(sprite, Layer::Agent, at).sized(0.92);
        vec![match (is_dead, self.world.has_heading()) {
            (true, _) => body(Sprite::AgentDead),
            (false, true) => body(Sprite::AgentHeading).turned(angle),
            (false, false) => body(Sprite::Agent),
        }]
    }

    /// One colour for a cell that is too small for its pictures.
    pub fn flat_colour(&self, cell: Cell) -> Colour {
        let (tile, palette) = (self.world.tile(cell), self.palette);
        match tile {
            Tile::Wall => palette.wall,
            Tile::Goal | Tile::Target => palette.accept,
            Tile::Lava => palette.reject,
            Tile::Ice => palette.floor.mix(palette.accent, 0.45),
            _ => name_of(tile, self.world.letter(cell)).map_or(palette.floor, |name| self.tint(&name)),
        }
    }
}

/// `plate` with a letter on it.
pub fn lettered(plate: Stamp, letter: char) -> Vec<Stamp> {
    let depth = plate.depth.floor() + Stamp::new(Art::Letter(letter), Layer::Floor, plate.at).depth;
    let sign = Stamp { art: Art::Letter(letter), tint: plate.tint.ink(), depth, ..plate.clone() }.sized(0.58);
    vec![plate, sign]
}

fn reads_a_rule(condition: &Condition) -> bool {
    condition.leaves().into_iter().any(|leaf| matches!(leaf, Condition::Rule(_)))
}
