//! A scene's map as characters that can be changed. It need not make a world: half a portal is fine.

use std::ops::Range;

use crate::world::{Cell, Direction, Scene};

#[derive(Clone, Debug)]
pub(super) struct Grid {
    pub rows: Vec<Vec<char>>,
    thin_walls: bool,
    wrap: bool,
    size: (usize, usize),
}

/// The letters to fill new cells with, and how to know a wall.
pub(super) struct Filling<'a> {
    pub floor: char,
    pub wall: char,
    pub is_wall: &'a dyn Fn(char) -> bool,
}

impl Grid {
    pub fn of(scene: &Scene) -> Self {
        let rows = scene.map.iter().map(|row| row.chars().collect()).collect();
        Self { rows, thin_walls: scene.thin_walls, wrap: scene.wrap, size: scene.size() }
    }

    /// The width and height in cells.
    pub fn size(&self) -> (usize, usize) {
        self.size
    }

    pub fn contains(&self, cell: Cell) -> bool {
        cell.x < self.size.0 && cell.y < self.size.1
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (width, height) = self.size;
        (0..height).flat_map(move |y| (0..width).map(move |x| Cell { x, y }))
    }

    /// `None` past the end of a short row, which is wall.
    pub fn letter(&self, cell: Cell) -> Option<char> {
        self.at(self.place(cell))
    }

    pub fn has_thin_wall(&self, cell: Cell, side: Direction) -> bool {
        self.thin_walls && self.between(cell, side).and_then(|place| self.at(place)) != Some(' ')
    }

    fn line(&self, index: usize) -> usize {
        if self.thin_walls { 2 * index + 1 } else { index }
    }

    /// The column and row of a cell's character.
    fn place(&self, cell: Cell) -> Cell {
        Cell::new(self.line(cell.x), self.line(cell.y))
    }

    /// The place of the character on one side of a cell. A wrapping map with no far border uses the near one.
    fn between(&self, cell: Cell, side: Direction) -> Option<Cell> {
        let Cell { x, y } = self.place(cell).towards(side)?;
        let is_past_every_row = self.wrap && self.rows.iter().all(|row| row.len() <= x);
        Some(Cell::new(if is_past_every_row { 0 } else { x }, if self.wrap && y == self.rows.len() { 0 } else { y }))
    }

    fn at(&self, place: Cell) -> Option<char> {
        self.rows.get(place.y)?.get(place.x).copied()
    }

    fn put(&mut self, place: Cell, letter: char, wall: char) {
        if self.rows.len() <= place.y {
            self.rows.resize(place.y + 1, Vec::new());
        }
        let row = &mut self.rows[place.y];
        if row.len() <= place.x {
            row.resize(place.x + 1, wall);
        }
        row[place.x] = letter;
    }

    pub fn set(&mut self, cell: Cell, letter: char, wall: char) {
        self.put(self.place(cell), letter, wall);
    }

    pub fn set_thin_wall(&mut self, cell: Cell, side: Direction, present: bool, wall: char) {
        let is_upright = matches!(side, Direction::Left | Direction::Right);
        let letter = if !present {
            ' '
        } else if is_upright {
            '|'
        } else {
            '-'
        };
        let ((width, height), (right, down)) = (self.size, side.offset());
        let beyond = Cell::new(
            (cell.x + width).wrapping_add_signed(right) % width,
            (cell.y + height).wrapping_add_signed(down) % height,
        );
        // At a wrapping edge the wall is written on both borders, so that it blocks both ways.
        for (cell, side) in [(cell, side)].into_iter().chain(self.wrap.then_some((beyond, side.opposite()))) {
            if let Some(place) = self.between(cell, side).filter(|_| self.has_thin_wall(cell, side) != present) {
                self.put(place, letter, wall);
            }
        }
    }

    /// Rewrites a plain map with room for thin walls between its cells, and none there yet.
    pub fn spread_out(&mut self, wall: char) {
        let width = self.size.0;
        let [corner, across, upright] = if self.wrap { [' '; 3] } else { ['+', '-', '|'] };
        let framed = |end: char, inside: Vec<char>| [vec![end], inside, vec![end]].concat();
        let border = framed(corner, vec![across; 2 * width - 1]);
        let mut rows = vec![border.clone()];
        for row in &self.rows {
            let cells = (0..width).flat_map(|x| [' ', row.get(x).copied().unwrap_or(wall)]);
            rows.extend([framed(upright, cells.skip(1).collect()), framed(upright, vec![' '; 2 * width - 1])]);
        }
        rows.pop();
        rows.push(border);
        (self.rows, self.thin_walls) = (rows, true);
    }

    /// Adds or removes lines of cells at one side, inside the wall if one runs all along it. Returns the
    /// lines of characters that went, and how many came in their place.
    pub fn resize(&mut self, side: Direction, by: isize, filling: &Filling) -> (Range<usize>, usize) {
        let sideways = matches!(side, Direction::Left | Direction::Right);
        let longest = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        if sideways {
            self.transpose(filling.wall);
        }
        let length = if sideways { self.rows.first().map_or(0, Vec::len) } else { longest };
        let change = self.resize_rows(matches!(side, Direction::Up | Direction::Left), by, length, filling);
        if sideways {
            self.transpose(filling.wall);
        }
        change
    }

    fn resize_rows(&mut self, at_top: bool, by: isize, length: usize, filling: &Filling) -> (Range<usize>, usize) {
        let (width, height) = self.size;
        let is_wall = |x, y| self.letter(Cell { x, y }).is_none_or(filling.is_wall);
        let edge = if at_top { 0 } else { height - 1 };
        let removed = by.min(0).unsigned_abs();
        let inset = usize::from(height > removed + 1 && (0..width).all(|x| is_wall(x, edge)));
        let first = if at_top { inset } else { height - inset - removed };
        // New rows take their two ends from the row that they adjoin, so that the side walls run on.
        let model = if at_top { inset.min(height - 1) } else { height - 1 - inset };
        let ends = |x: usize| (x == 0 || x == width - 1) && is_wall(x, model);
        let border = |column: usize| self.at(Cell::new(column, self.line(model))).unwrap_or(filling.wall);
        let blank = |column: usize| if column == 0 || column == 2 * width { border(column) } else { ' ' };
        let cell = |x: usize| if ends(x) { filling.wall } else { filling.floor };
        let (start, new): (usize, Vec<Vec<char>>) = if self.thin_walls {
            let cells =
                (0..length).map(|column| if column % 2 == 1 { cell(column / 2) } else { blank(column) }).collect();
            let between = (0..length).map(blank).collect();
            if at_top { (2 * first + 1, vec![cells, between]) } else { (2 * first, vec![between, cells]) }
        } else {
            (first, vec![(0..length).map(cell).collect()])
        };
        let (gone, added) = (start..start + removed * new.len(), by.max(0) as usize * new.len());
        self.rows.splice(gone.clone(), new.into_iter().cycle().take(added));
        self.size.1 = height.saturating_add_signed(by);
        (gone, added)
    }

    fn transpose(&mut self, wall: char) {
        let longest = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        let column = |x| self.rows.iter().map(|row| row.get(x).copied().unwrap_or(wall)).collect();
        (self.rows, self.size) = ((0..longest).map(column).collect(), (self.size.1, self.size.0));
    }
}
