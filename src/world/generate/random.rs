//! Varied worlds, for trying learners on what they were not tuned to.

use std::ops::RangeInclusive;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::maze::carve;
use super::{STEERING, add_rule, mechanics, rows_as_text};
use crate::automaton::{SeededRng, seeded_rng};
use crate::files::Source;
use crate::world::{Bump, Condition, Direction, Move, Rule, Scene, Tile, World};

const STATES: RangeInclusive<usize> = 20..=2_000;

/// A solvable world of 20 to 2,000 states. Over many seeds, every tile but things turns up.
pub fn random_world(seed: u64) -> Source {
    first_that_fits(&format!("random-{seed}"), seed, |rng| {
        let mut builder = SceneBuilder::terrain(rng);
        builder.choose_actions();
        builder.add_locks();
        builder.add_rules();
        builder.finish()
    })
}

/// A solvable room of 20 to 2,000 states with two or three mechanics, such as locks, guards, belts and things to carry.
pub fn thing_world(seed: u64) -> Source {
    first_that_fits(&format!("things-{seed}"), seed, |rng| {
        let (width, height) = (rng.random_range(5..=9), rng.random_range(4..=6));
        let mut builder = SceneBuilder::new(vec![vec!['.'; width]; height], rng);
        builder.scatter('#', 0.15..0.35);
        let mut order: Vec<usize> = (0..mechanics::COUNT).collect();
        order.shuffle(builder.rng);
        let count = builder.rng.random_range(2..=3u8);
        order.into_iter().take(count.into()).for_each(|index| builder.add_mechanic(index));
        builder.scene.ends_on_accept = true;
        ['@', 'G'].into_iter().for_each(|letter| builder.place(letter));
        if !builder.demands.is_empty() {
            builder.scene.accept = Condition::All([vec![Condition::OnGoal], builder.demands].concat());
        }
        Scene { map: rows_as_text(&builder.grid), ..builder.scene }
    })
}

/// Four marks near the four corners must be visited in a hidden order, among lava. Nothing that the
/// agent can see shows how far it has got.
pub fn errand_world(seed: u64) -> Source {
    first_that_fits(&format!("errand-{seed}"), seed, |rng| {
        let (width, height) = (rng.random_range(9..=16), rng.random_range(9..=14));
        let mut builder = SceneBuilder::new(vec![vec!['.'; width]; height], rng);
        builder.scatter('~', 0.05..0.15);
        builder.scatter('#', 0.0..0.15);
        let mut marks = ['a', 'b', 'c', 'd'];
        marks.shuffle(builder.rng);
        for (corner, mark) in marks.into_iter().enumerate() {
            let mut near = |side: usize, is_far| builder.rng.random_range(0..2) + if is_far { side - 2 } else { 0 };
            let (x, y) = (near(width, corner % 2 == 1), near(height, corner >= 2));
            builder.grid[y][x] = mark;
            builder.scene.legend.insert(mark, Tile::Mark);
        }
        builder.place('@');
        builder.scene.accept = add_rule(&mut builder.scene, Rule::Marks(".*a.*b.*c.*d.*".to_owned()));
        builder.scene.ends_on_accept = builder.rng.random();
        Scene { map: rows_as_text(&builder.grid), ..builder.scene }
    })
}

fn first_that_fits(name: &str, seed: u64, mut draw: impl FnMut(&mut SeededRng) -> Scene) -> Source {
    let mut rng = seeded_rng(seed);
    let fits = |source: &Source| {
        let truth = World::parse(source).ok().and_then(|world| world.true_automaton(5 * STATES.end()).ok());
        // A language with more than one state has a word in it.
        truth.is_some_and(|truth| STATES.contains(&truth.len()))
    };
    loop {
        let source = Source::new(name, Scene { name: name.to_owned(), ..draw(&mut rng) }.to_string());
        if fits(&source) {
            return source;
        }
    }
}

struct SceneBuilder<'a> {
    rng: &'a mut SeededRng,
    grid: Vec<Vec<char>>,
    scene: Scene,
    /// Conditions that no gate reads, left for `accept`.
    demands: Vec<Condition>,
}

impl<'a> SceneBuilder<'a> {
    fn new(grid: Vec<Vec<char>>, rng: &'a mut SeededRng) -> Self {
        Self { rng, grid, scene: Scene::default(), demands: Vec::new() }
    }

    fn terrain(rng: &'a mut SeededRng) -> Self {
        let largest = *[6, 10, 16].choose(rng).unwrap_or(&10);
        let (width, height) = (rng.random_range(4..=largest), rng.random_range(3..=largest));
        let is_maze = rng.random_bool(0.2);
        let grid = if is_maze { carve(width + 3, height + 3, rng) } else { vec![vec!['.'; width]; height] };
        let mut builder = Self::new(grid, rng);
        builder.scene.thin_walls = !is_maze && builder.chance(0.3);
        builder.scene.wrap = !is_maze && builder.chance(0.2);
        if !is_maze && !builder.scene.thin_walls {
            builder.scatter('#', 0.0..0.3);
        }
        for (letters, chance, most) in [("~", 0.4, 0.1), ("_", 0.3, 0.4), ("^>v<", 0.25, 0.03)] {
            if builder.chance(chance) {
                letters.chars().for_each(|letter| builder.scatter(letter, 0.0..most));
            }
        }
        if builder.chance(0.25) {
            builder.add('p', Tile::Portal("blue".to_owned()), 2);
        }
        builder
    }

    fn chance(&mut self, chance: f64) -> bool {
        self.rng.random_bool(chance)
    }

    /// Turns some share of the floor into `letter`.
    fn scatter(&mut self, letter: char, share: std::ops::Range<f64>) {
        let share = self.rng.random_range(share);
        for cell in self.grid.iter_mut().flatten().filter(|cell| **cell == '.') {
            *cell = if self.rng.random_bool(share) { letter } else { '.' };
        }
    }

    fn place(&mut self, letter: char) {
        let mut floor: Vec<&mut char> = self.grid.iter_mut().flatten().filter(|cell| **cell == '.').collect();
        if !floor.is_empty() {
            let index = self.rng.random_range(0..floor.len() as u32);
            *floor[index as usize] = letter;
        }
    }

    fn add(&mut self, letter: char, tile: Tile, count: u32) {
        self.scene.legend.insert(letter, tile);
        (0..count).for_each(|_| self.place(letter));
    }

    fn add_mechanic(&mut self, index: usize) {
        let (letters, part) = mechanics::mechanic(index);
        letters.chars().for_each(|letter| self.place(letter));
        self.scene.legend.extend(part.legend);
        self.scene.looks.extend(part.looks);
        self.scene.counters.extend(part.counters);
        self.scene.actions.extend(part.actions);
        self.scene.ends_when = part.ends_when.or(self.scene.ends_when.take());
        self.demands.extend(Some(part.accept).filter(|accept| *accept != Condition::OnGoal));
    }

    fn choose_actions(&mut self) {
        if self.chance(0.25) {
            self.scene.actions = Scene::moves(STEERING);
            self.scene.facing = Direction::ALL[self.rng.random_range(0..4u8) as usize];
        }
        if self.chance(0.1) {
            self.scene.actions.extend(Scene::moves([('w', Move::Wait)]));
        }
        self.scene.bump = if self.chance(0.15) { Bump::Fail } else { Bump::Stay };
        self.scene.ends_on_accept = self.chance(0.25);
    }

    /// Makes `condition` matter: as a gate, or as a part of `accept`.
    fn require(&mut self, condition: Condition, gate: char) {
        if self.chance(0.4) {
            let count = self.rng.random_range(1..=4);
            self.add(gate, Tile::Gate(condition), count);
        } else {
            self.demands.push(condition);
        }
    }

    fn add_locks(&mut self) {
        for (key, door, name) in [('k', 'K', "gold"), ('j', 'J', "jade")] {
            if self.chance(0.25) {
                self.add(key, Tile::Key(name.to_owned()), 1);
                self.add(door, Tile::Door(name.to_owned()), 2);
                if self.chance(0.5) {
                    self.demands.push(Condition::Holds(name.to_owned()));
                }
            }
        }
        if self.chance(0.3) {
            self.add('s', Tile::Switch("lamp".to_owned()), 1);
            self.require(Condition::On("lamp".to_owned()), '=');
        }
        if self.chance(0.25) {
            let crates = self.rng.random_range(1..=2u32);
            (0..crates).flat_map(|_| ['$', '+']).for_each(|letter| self.place(letter));
            self.require(Condition::CratesPlaced, '%');
        }
    }

    fn add_rules(&mut self) {
        if self.chance(0.45) {
            let marks = &['a', 'b', 'c'][..self.rng.random_range(2..=3u8) as usize];
            for &mark in marks {
                let count = self.rng.random_range(1..=2);
                self.add(mark, Tile::Mark, count);
            }
            let forms =
                [".*X.*Y.*", ".*XY.*", ".*XYZ.*", ".*XY", "(XY)*", "[^X]*(X[^X]*X[^X]*)+", ".*X.*Y.*Z.*", "[^X]*Y.*"];
            let pattern = self.fill(&forms, marks);
            let condition = add_rule(&mut self.scene, Rule::Marks(pattern));
            self.require(condition, '!');
        }
        if self.chance(0.3) {
            let actions: Vec<char> = self.scene.actions.keys().copied().collect();
            let is_taboo = self.chance(0.4);
            let forms: &[&str] = match is_taboo {
                true => &[".*XY.*", ".*XYZ.*"],
                false => &[".*XY", ".*XYZ.*", "(..)*", "(...)*", "[^X]*(X[^X]*X[^X]*)*"],
            };
            let pattern = self.fill(forms, &actions);
            let condition = add_rule(&mut self.scene, Rule::Actions(pattern));
            self.require(if is_taboo { Condition::Not(Box::new(condition)) } else { condition }, '?');
        }
    }

    /// One of `forms`, with a random letter for each of X, Y and Z.
    fn fill(&mut self, forms: &[&str], letters: &[char]) -> String {
        let form = forms.choose(self.rng).map_or(String::new(), |&form| form.to_owned());
        ["X", "Y", "Z"].into_iter().fold(form, |form, blank| {
            form.replace(blank, &letters.choose(self.rng).map_or(String::new(), char::to_string))
        })
    }

    fn finish(mut self) -> Scene {
        self.place('@');
        if self.demands.len() >= 2 && self.chance(0.25) {
            let either = self.demands.split_off(self.demands.len() - 2);
            self.demands.push(Condition::Any(either));
        }
        if self.chance(0.85) {
            self.place('G');
            self.demands.insert(0, Condition::OnGoal);
        }
        self.scene.accept = match self.demands.len() {
            0 => Condition::Alive,
            1 => self.demands.remove(0),
            _ => Condition::All(std::mem::take(&mut self.demands)),
        };
        let map = if self.scene.thin_walls { self.with_thin_walls() } else { rows_as_text(&self.grid) };
        Scene { map, ..self.scene }
    }

    fn with_thin_walls(&mut self) -> Vec<String> {
        let share = self.rng.random_range(0.1..0.4);
        let (right, bottom) = (2 * self.grid[0].len(), 2 * self.grid.len());
        let mut character = |x: usize, y: usize| {
            let is_border = x.is_multiple_of(right) || y.is_multiple_of(bottom);
            let is_wall = if is_border { !self.scene.wrap } else { self.rng.random_bool(share) };
            match (x % 2, y % 2) {
                (1, 1) => self.grid[y / 2][x / 2],
                (0, 0) => '+',
                _ if !is_wall => ' ',
                (0, _) => '|',
                _ => '-',
            }
        };
        (0..=bottom).map(|y| (0..=right).map(|x| character(x, y)).collect()).collect()
    }
}
