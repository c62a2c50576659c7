//! A scene in the making. A step that finds no room gives `None`, and the map is drawn again.

use std::ops::RangeInclusive;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::terrain::{self, Grid, flood};
use crate::automaton::SeededRng;
use crate::world::generate::{STEERING, add_rule, rows_as_text};
use crate::world::{Cell, Condition, Direction, Move, Rule, Scene, Tile};

/// None of them is an action, a key or a default tile.
const MARK_LETTERS: &str = "abcdeghimnopqtuxyz";

pub struct Site<'a> {
    rng: &'a mut SeededRng,
    grid: Grid,
    scene: Scene,
    unused_letters: Vec<char>,
    start: Cell,
    /// Floor that can be reached from the start without passing a gate or a door, shuffled.
    free: Vec<Cell>,
    demands: Vec<Condition>,
}

impl<'a> Site<'a> {
    pub fn new(longest_side: usize, rng: &'a mut SeededRng) -> Self {
        let mut grid = terrain::draw(longest_side, rng);
        let start = Cell::new(rng.random_range(1..grid[0].len() - 1), rng.random_range(1..grid.len() - 1));
        grid[start.y][start.x] = '@';
        let mut unused_letters: Vec<char> = MARK_LETTERS.chars().collect();
        unused_letters.shuffle(rng);
        let mut site =
            Self { rng, grid, scene: Scene::default(), unused_letters, start, free: Vec::new(), demands: Vec::new() };
        site.find_free_cells();
        site
    }

    fn find_free_cells(&mut self) {
        let reached = flood(&self.grid, self.start).into_iter().map(|(cell, _)| cell);
        self.free = reached.filter(|cell| self.grid[cell.y][cell.x] == '.').collect();
        self.free.shuffle(self.rng);
    }

    pub fn number(&mut self, range: RangeInclusive<usize>) -> usize {
        self.rng.random_range(range)
    }

    pub fn place(&mut self, letter: char) -> Option<Cell> {
        let cell = self.free.pop()?;
        self.grid[cell.y][cell.x] = letter;
        Some(cell)
    }

    pub fn add(&mut self, letter: char, tile: Tile) -> Option<Cell> {
        self.scene.legend.insert(letter, tile);
        self.place(letter)
    }

    /// New kinds of mark, each on a number of cells from `cells`.
    pub fn marks<const N: usize>(&mut self, cells: RangeInclusive<usize>) -> Option<[char; N]> {
        let mut letters = [' '; N];
        for letter in &mut letters {
            *letter = self.unused_letters.pop()?;
            for _ in 0..self.number(cells.clone()) {
                self.add(*letter, Tile::Mark)?;
            }
        }
        Some(letters)
    }

    pub fn scatter_ice(&mut self) -> Option<()> {
        let count = self.free.len() * self.number(10..=30) / 100;
        (0..count).try_for_each(|_| self.place('_').map(drop))
    }

    pub fn steer(&mut self) {
        self.scene.actions = Scene::moves(STEERING);
        self.scene.facing = Direction::ALL[self.number(0..=3)];
    }

    pub fn add_wait(&mut self, letter: char) {
        self.scene.actions.extend(Scene::moves([(letter, Move::Wait)]));
    }

    /// A random word of actions.
    pub fn run_of(&mut self, lengths: RangeInclusive<usize>) -> String {
        let actions: Vec<char> = self.scene.actions.keys().copied().collect();
        (0..self.number(lengths)).filter_map(|_| actions.choose(self.rng)).collect()
    }

    pub fn rule(&mut self, rule: Rule) -> Condition {
        add_rule(&mut self.scene, rule)
    }

    pub fn demand(&mut self, rule: Rule) {
        let condition = self.rule(rule);
        self.demands.push(condition);
    }

    pub fn forbid(&mut self, rule: Rule) {
        let condition = self.rule(rule);
        self.demands.push(Condition::Not(Box::new(condition)));
    }

    pub fn require(&mut self, condition: Condition) {
        self.demands.push(condition);
    }

    pub fn end_on_accept(&mut self) {
        self.scene.ends_on_accept = true;
    }

    /// Puts a goal in the open, and returns the steps that it takes to get there.
    pub fn goal(&mut self) -> Option<usize> {
        let goal = self.place('G')?;
        self.demands.insert(0, Condition::OnGoal);
        flood(&self.grid, self.start).into_iter().find(|&(cell, _)| cell == goal).map(|(_, steps)| steps)
    }

    /// Walls a goal in, and returns the one way in, which is still a wall. It comes before anything else is placed.
    pub fn vault(&mut self) -> Option<Cell> {
        let goal = self.place('G')?;
        self.demands.insert(0, Condition::OnGoal);
        let (radius, open_cells) = (self.number(2..=4), self.free.len());
        let around = flood(&self.grid, goal);
        around.iter().find(|&&(cell, steps)| cell == self.start && steps > radius)?;
        let ring: Vec<Cell> = around.iter().filter(|&&(_, steps)| steps == radius).map(|&(cell, _)| cell).collect();
        ring.iter().for_each(|cell| self.grid[cell.y][cell.x] = '#');
        self.find_free_cells();
        let is_beside = |a: &Cell, b: &Cell| a.x.abs_diff(b.x) + a.y.abs_diff(b.y) == 1;
        let way_in = self.free.iter().find_map(|free| ring.iter().find(|cell| is_beside(cell, free)));
        way_in.copied().filter(|_| 2 * self.free.len() >= open_cells)
    }

    pub fn lock(&mut self, way_in: Cell, tile: Tile) {
        self.scene.legend.insert('=', tile);
        self.grid[way_in.y][way_in.x] = '=';
    }

    pub fn gate(&mut self, way_in: Cell, rule: Rule) {
        let condition = self.rule(rule);
        self.lock(way_in, Tile::Gate(condition));
    }

    pub fn finish(mut self) -> Scene {
        let accept = if self.demands.len() == 1 { self.demands.remove(0) } else { Condition::All(self.demands) };
        Scene { map: rows_as_text(&self.grid), accept, ..self.scene }
    }
}
