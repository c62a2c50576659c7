//! What can be painted, and the map letter that it is written with.

use rustc_hash::FxHashSet;

use crate::files::Source;
use crate::world::scene::DEFAULT_LEGEND;
use crate::world::{Condition, Direction, Ground, Scene, Tile};

/// Only so many of a scene's counters are given tiles.
const MOST_COUNTERS: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Brush {
    pub tile: Tile,
    /// The letter that it has or should have. Only marks, things and tiles with a look are told apart by it.
    pub letter: Option<char>,
}

impl Brush {
    pub fn of(tile: Tile) -> Self {
        Self { tile, letter: None }
    }

    /// The tiles that every scene has letters for.
    pub fn plain() -> impl Iterator<Item = Self> {
        let tiles = DEFAULT_LEGEND.iter().filter(|(letter, _)| !" *".contains(*letter));
        tiles.map(|(_, tile)| Self::of(tile.clone()))
    }

    /// Things that any scene can have, each with a hint at what it does.
    pub fn things() -> Vec<(&'static str, Self)> {
        let belt = |way| {
            ("carries the agent one cell", format!(r#"name: "belt", facing: {way:?}, on_stand: Move(Agent, Along)"#))
        };
        let others = [
            ("can be picked up and dropped", r#"name: "ball", portable: true"#),
            ("walks its round, and catches the agent", r#"name: "guard", on_tick: Patrol("RRLL"), on_enter: End"#),
            ("chases the agent", r#"name: "ghost", on_tick: Move(It, Towards(Agent)), on_enter: End"#),
            ("can be pushed", r#"name: "boulder", pushable: true"#),
            ("is gone once it is entered", r#"name: "coin", on_enter: Remove(It)"#),
            ("ends the episode", r#"name: "spikes", on_enter: End"#),
        ];
        let all = others.map(|(hint, fields)| (hint, fields.to_owned())).into_iter().chain(Direction::ALL.map(belt));
        all.map(|(hint, fields)| (hint, Self::written(&format!("Thing({fields})")))).collect()
    }

    /// The tiles that count `name`, each with a hint.
    pub fn counting(name: &str) -> [(&'static str, Self); 3] {
        let spend = format!("blocks: Is({name:?}, 0), on_enter: [Sub({name:?}, 1), Remove(It)]");
        [
            ("adds one, once", format!("Thing(name: {name:?}, on_enter: [Add({name:?}, 1), Remove(It)])")),
            ("uses one up, and stays open", format!("Thing(name: \"lock\", {spend})")),
            ("open while the counter is above 0", format!("Gate(AtLeast({name:?}, 1))")),
        ]
        .map(|(hint, tile)| (hint, Self::written(&tile)))
    }

    /// The tile that a legend would write so.
    fn written(tile: &str) -> Self {
        let source = Source::new("", format!("(name: \"\", map: [], legend: {{ 'x': {tile} }})"));
        let entry = Scene::parse(&source).ok().and_then(|(mut scene, _)| scene.legend.pop());
        Self::of(entry.map_or(Tile::Floor, |(_, tile)| tile))
    }

    /// The tiles that go by `name`. The mark takes its first letter.
    pub fn named(name: &str) -> [Self; 6] {
        let tile = |make: fn(String) -> Tile| Self::of(make(name.to_owned()));
        let gate = tile(|name| Tile::Gate(Condition::On(name)));
        let mark = Self { tile: Tile::Mark, letter: name.chars().next() };
        [tile(Tile::Key), tile(Tile::Door), tile(Tile::Switch), gate, tile(Tile::Portal), mark]
    }

    /// The tiles of a scene's own legend, a gate for each of its rules, and the tiles of each of its counters.
    pub fn of_scene(scene: &Scene) -> Vec<Self> {
        let own = scene.legend.iter().map(|(&letter, tile)| {
            let goes_by_letter = matches!(tile, Tile::Mark | Tile::Thing(_)) || scene.looks.contains_key(&letter);
            Self { tile: tile.clone(), letter: goes_by_letter.then_some(letter) }
        });
        let counting =
            scene.counters.keys().take(MOST_COUNTERS).flat_map(|name| Self::counting(name)).map(|(_, brush)| brush);
        let counting = counting.filter(|brush| brush.letter_in(scene).is_none());
        let gates = scene.rules.keys().map(|rule| Self::of(Tile::Gate(Condition::Rule(rule.clone()))));
        own.chain(gates).chain(counting).collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }

    /// What this leaves on a cell that holds `old`. The start and crates are set down on the ground
    /// that is there, and the start is never painted over.
    pub(super) fn over(&self, old: &Tile) -> Option<Self> {
        let ground = |tile: &Tile| {
            [Ground::Floor, Ground::Target, Ground::Goal, Ground::Ice]
                .into_iter()
                .find(|ground| ground.tile() == tile.bare())
        };
        let tile = match (&self.tile, old) {
            (Tile::Start(Ground::Floor) | Tile::Crate(_) | Tile::Thing(_), Tile::Start(_)) => return None,
            (Tile::Start(Ground::Floor), _) => Tile::Start(ground(old).unwrap_or(Ground::Floor)),
            (Tile::Crate(Ground::Floor), _) => Tile::Crate(ground(old).unwrap_or(Ground::Floor)),
            (Tile::Start(_), _) => return Some(self.clone()),
            (tile, Tile::Start(_)) => Tile::Start(ground(tile)?),
            _ => return Some(self.clone()),
        };
        Some(Self::of(tile))
    }

    /// The letter that `scene` already has for this, if any.
    pub fn letter_in(&self, scene: &Scene) -> Option<char> {
        let mut fitting = scene.letters_of(&self.tile);
        match self.letter {
            // A mark whose letter means something else here makes do with another.
            Some(wanted) if scene.tile_of(wanted).is_none_or(|tile| *tile == self.tile) => {
                fitting.find(|&it| it == wanted)
            }
            _ => fitting.next(),
        }
    }

    /// A letter that `scene` does not use, and that hints at the tile where one is free.
    pub(super) fn new_letter(&self, scene: &Scene) -> Option<char> {
        let hints = match &self.tile {
            Tile::Key(name) => name.to_lowercase() + "k",
            Tile::Door(name) => name.to_uppercase() + "K",
            Tile::Switch(_) => "sS".to_owned(),
            Tile::Gate(_) => "=%&".to_owned(),
            Tile::Portal(_) => "pPoO".to_owned(),
            Tile::Start(_) => "!".to_owned(),
            Tile::Crate(_) => "&".to_owned(),
            Tile::Thing(thing) => thing.look.name.clone(),
            _ => "m".to_owned(),
        };
        let on_map: FxHashSet<char> = scene.map.iter().flat_map(|row| row.chars()).collect();
        let hints = hints.chars().filter(|letter| letter.is_alphanumeric() || "=%&!".contains(*letter));
        let others =
            ('a'..='z').chain('A'..='Z').chain('0'..='9').chain(('À'..).filter(|letter| letter.is_alphabetic()));
        let mut letters = self.letter.filter(|letter| letter.is_alphanumeric()).into_iter().chain(hints).chain(others);
        letters.find(|&letter| scene.tile_of(letter).is_none() && !on_map.contains(&letter))
    }
}
