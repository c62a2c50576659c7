//! The scene file, as its author wrote it.

mod node;
mod read;
mod spans;
mod syntax;
mod write;

use indexmap::IndexMap;
use serde::Deserialize;

pub use node::{Entry, Node};
pub(super) use read::{Faults, read};
pub use spans::{Span, Spans, character_spans};

use super::{Cell, Direction, Move};
use crate::files::{InputError, Source};
use crate::learn::LearnerKind;

/// It displays as the text of a scene file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    pub name: String,
    pub about: String,
    pub map: Vec<String>,
    /// The author's own letters. [`tile_of`](Self::tile_of) also knows the default ones.
    pub legend: IndexMap<char, Tile>,
    pub thin_walls: bool,
    pub wrap: bool,
    pub actions: IndexMap<char, Move>,
    pub facing: Direction,
    pub bump: Bump,
    pub rules: IndexMap<String, Rule>,
    pub accept: Condition,
    pub ends_on_accept: bool,
    pub learner: LearnerKind,
    pub expect: Expect,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            name: String::new(),
            about: String::new(),
            map: Vec::new(),
            legend: IndexMap::new(),
            thin_walls: false,
            wrap: false,
            actions: [('U', Move::Up), ('R', Move::Right), ('D', Move::Down), ('L', Move::Left)].into(),
            facing: Direction::Right,
            bump: Bump::Stay,
            rules: IndexMap::new(),
            accept: Condition::OnGoal,
            ends_on_accept: false,
            learner: LearnerKind::default(),
            expect: Expect::default(),
        }
    }
}

impl Scene {
    pub const FIELDS: [&str; 14] = [
        "name",
        "about",
        "map",
        "legend",
        "thin_walls",
        "wrap",
        "actions",
        "facing",
        "bump",
        "rules",
        "accept",
        "ends_on_accept",
        "learner",
        "expect",
    ];

    /// Reads the fields, without asking whether they make a world: the map may lack a start.
    pub fn parse(source: &Source) -> Result<(Self, Spans), InputError> {
        let (scene, spans, faults) = read(source)?;
        faults.finish(source).map(|()| (scene, spans))
    }

    pub fn tile_of(&self, letter: char) -> Option<&Tile> {
        let by_default = || DEFAULT_LEGEND.iter().find(|entry| entry.0 == letter).map(|entry| &entry.1);
        self.legend.get(&letter).or_else(by_default)
    }

    /// The map's width and height in cells.
    pub fn size(&self) -> (usize, usize) {
        let longest = self.map.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        if self.thin_walls { (longest / 2, self.map.len() / 2) } else { (longest, self.map.len()) }
    }

    /// The row and column of the map character that stands for `cell`.
    pub fn row_and_column(&self, cell: Cell) -> (usize, usize) {
        if self.thin_walls { (2 * cell.y + 1, 2 * cell.x + 1) } else { (cell.y, cell.x) }
    }
}

/// The letters that need no legend.
pub static DEFAULT_LEGEND: [(char, Tile); 14] = [
    ('.', Tile::Floor),
    (' ', Tile::Floor),
    ('#', Tile::Wall),
    ('@', Tile::Start(Ground::Floor)),
    ('G', Tile::Goal),
    ('+', Tile::Target),
    ('~', Tile::Lava),
    ('_', Tile::Ice),
    ('^', Tile::OneWay(Direction::Up)),
    ('>', Tile::OneWay(Direction::Right)),
    ('v', Tile::OneWay(Direction::Down)),
    ('<', Tile::OneWay(Direction::Left)),
    ('$', Tile::Crate(Ground::Floor)),
    ('*', Tile::Crate(Ground::Target)),
];

/// `{:?}` writes a tile, a condition or a rule as a scene file does.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Tile {
    Floor,
    Wall,
    Start(Ground),
    Goal,
    Target,
    Lava,
    Ice,
    OneWay(Direction),
    Key(String),
    Door(String),
    Switch(String),
    Gate(Condition),
    Portal(String),
    Mark,
    Crate(Ground),
}

impl Tile {
    /// The tile that is left once the agent or the crate has gone.
    pub fn bare(&self) -> &Self {
        match self {
            Self::Start(ground) | Self::Crate(ground) => ground.tile(),
            tile => tile,
        }
    }
}

/// What the agent or a crate can start on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Ground {
    Floor,
    Target,
    Goal,
    Mark,
    Ice,
}

impl Ground {
    pub fn tile(self) -> &'static Tile {
        match self {
            Self::Floor => &Tile::Floor,
            Self::Target => &Tile::Target,
            Self::Goal => &Tile::Goal,
            Self::Mark => &Tile::Mark,
            Self::Ice => &Tile::Ice,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Condition {
    OnGoal,
    Alive,
    Holds(String),
    On(String),
    Rule(String),
    CratesPlaced,
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Condition {
    /// How many `Not`, `All` and `Any` may stand one inside another.
    pub const MAX_DEPTH: usize = 64;

    /// The conditions directly inside this one.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Not(part) => std::slice::from_ref(part),
            Self::All(parts) | Self::Any(parts) => parts,
            _ => &[],
        }
    }

    pub fn depth(&self) -> usize {
        self.parts().iter().map(|part| part.depth() + 1).max().unwrap_or(0)
    }

    /// The conditions at the bottom of this one, in the order written.
    pub fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::Not(_) | Self::All(_) | Self::Any(_) => self.parts().iter().flat_map(Self::leaves).collect(),
            leaf => vec![leaf],
        }
    }
}

/// A regular expression over one of the two histories.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Rule {
    Marks(String),
    Actions(String),
}

impl Rule {
    pub fn pattern(&self) -> &str {
        let (Self::Marks(pattern) | Self::Actions(pattern)) = self;
        pattern
    }
}

/// What happens when a move cannot enter even its first cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
pub enum Bump {
    #[default]
    Stay,
    Fail,
}

/// What the author says is true of the world, for `automaze test` to check.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Expect {
    /// Whether any word is accepted. Left out, one must be.
    pub solvable: Option<bool>,
    pub states: Option<usize>,
    pub shortest: Option<usize>,
    pub accepts: Vec<String>,
    pub rejects: Vec<String>,
    pub max_actions: Option<u64>,
}

impl Expect {
    pub const FIELDS: [&str; 6] = ["solvable", "states", "shortest", "accepts", "rejects", "max_actions"];

    /// Whether the author says that the world has no solution.
    pub fn is_unsolvable(&self) -> bool {
        self.solvable == Some(false)
    }
}
