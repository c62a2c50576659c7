//! The scene file, as its author wrote it.

mod chance;
mod look;
mod node;
mod parts;
mod read;
mod script;
mod spans;
mod syntax;
mod write;

use indexmap::IndexMap;
use serde::Deserialize;

pub use chance::Chance;
pub use look::{Look, Picture};
pub use node::{Entry, Node};
pub use parts::{Counter, Thing, Trigger, Vision};
pub(super) use read::{Faults, read};
pub use script::{Amount, Change, Comparison, Condition, Effect, Relation, Turn, Way, Who};
pub(crate) use spans::Namespace;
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
    /// Names and pictures for letters that are not things.
    pub looks: IndexMap<char, Look>,
    pub thin_walls: bool,
    pub wrap: bool,
    pub actions: IndexMap<char, Vec<Effect>>,
    pub facing: Direction,
    pub bump: Bump,
    pub sight: Vision,
    /// The chance that another action is taken than the one asked for.
    pub slip: Chance,
    /// The chance that the agent is shown another view than its own.
    pub noise: Chance,
    pub counters: IndexMap<String, Counter>,
    pub rules: IndexMap<String, Rule>,
    pub on_tick: Vec<Effect>,
    pub accept: Condition,
    pub ends_when: Option<Condition>,
    pub ends_on_accept: bool,
    pub learner: LearnerKind,
    /// It is usually learned in one unbroken walk.
    pub no_reset: bool,
    pub expect: Expect,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            name: String::new(),
            about: String::new(),
            map: Vec::new(),
            legend: IndexMap::new(),
            looks: IndexMap::new(),
            thin_walls: false,
            wrap: false,
            actions: Self::moves([('U', Move::Up), ('R', Move::Right), ('D', Move::Down), ('L', Move::Left)]),
            facing: Direction::Right,
            bump: Bump::Stay,
            sight: Vision::All,
            slip: Chance::default(),
            noise: Chance::default(),
            counters: IndexMap::new(),
            rules: IndexMap::new(),
            on_tick: Vec::new(),
            accept: Condition::OnGoal,
            ends_when: None,
            ends_on_accept: false,
            learner: LearnerKind::default(),
            no_reset: false,
            expect: Expect::default(),
        }
    }
}

impl Scene {
    pub const FIELDS: [&str; 22] = [
        "name",
        "about",
        "map",
        "legend",
        "looks",
        "thin_walls",
        "wrap",
        "actions",
        "facing",
        "bump",
        "sight",
        "slip",
        "noise",
        "counters",
        "rules",
        "on_tick",
        "accept",
        "ends_when",
        "ends_on_accept",
        "learner",
        "no_reset",
        "expect",
    ];

    /// Reads the fields, without asking whether they make a world: the map may lack a start.
    pub fn parse(source: &Source) -> Result<(Self, Spans), InputError> {
        let (scene, spans, faults) = read(source)?;
        faults.finish(source).map(|()| (scene, spans))
    }

    /// Whether it slips or shows wrong views.
    pub fn is_noisy(&self) -> bool {
        self.slip.get() > 0.0 || self.noise.get() > 0.0
    }

    /// Actions that are one move each.
    pub fn moves(moves: impl IntoIterator<Item = (char, Move)>) -> IndexMap<char, Vec<Effect>> {
        moves.into_iter().map(|(letter, movement)| (letter, vec![Effect::Act(movement)])).collect()
    }

    /// The things of the legend, with their letters.
    pub fn things(&self) -> impl Iterator<Item = (char, &Thing)> {
        self.legend.iter().filter_map(|(&letter, tile)| Some((letter, tile.thing()?)))
    }

    /// Every effect in the scene, at any depth.
    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        let own = self.actions.values().chain([&self.on_tick]).flat_map(|effects| Effect::flatten(effects));
        own.chain(self.things().flat_map(|(_, thing)| thing.all_effects()))
    }

    /// Every condition in the scene but those of its gates.
    pub(crate) fn conditions(&self) -> impl Iterator<Item = &Condition> {
        let tested = self.effects().filter_map(|it| if let Effect::If(test, ..) = it { Some(test) } else { None });
        let blocking = self.things().filter_map(|(_, thing)| thing.blocks.as_ref());
        [&self.accept].into_iter().chain(&self.ends_when).chain(tested).chain(blocking)
    }

    /// The default letters, and then those of the legend. One that is both comes twice.
    pub(crate) fn letters(&self) -> impl Iterator<Item = char> {
        DEFAULT_LEGEND.iter().map(|(letter, _)| letter).chain(self.legend.keys()).copied()
    }

    /// The letters that stand for `tile`.
    pub(crate) fn letters_of(&self, tile: &Tile) -> impl Iterator<Item = char> {
        self.letters().filter(move |&letter| self.tile_of(letter) == Some(tile))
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
    #[serde(skip)]
    Gate(Condition),
    Portal(String),
    Mark,
    Crate(Ground),
    #[serde(skip)]
    Thing(Box<Thing>),
}

impl Tile {
    /// The tile that is left once the agent, the crate or the thing has gone. A thing's `on` is not looked up.
    pub fn bare(&self) -> &Self {
        match self {
            Self::Start(ground) | Self::Crate(ground) => ground.tile(),
            Self::Thing(_) => &Self::Floor,
            tile => tile,
        }
    }

    pub fn thing(&self) -> Option<&Thing> {
        if let Self::Thing(thing) = self { Some(thing) } else { None }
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

/// A regular expression over a history.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Rule {
    Marks(String),
    Actions(String),
    /// Each action, and after it the marks that it enters.
    ActionsAndMarks(String),
}

impl Rule {
    pub fn pattern(&self) -> &str {
        let (Self::Marks(pattern) | Self::Actions(pattern) | Self::ActionsAndMarks(pattern)) = self;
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
