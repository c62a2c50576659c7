//! The map, laid out so that a step is a few table look-ups.

use super::{Cell, Direction, Tile};
use crate::automaton::Symbol;

/// A cell's number, row by row.
pub type Spot = u32;
/// One bit of a state: a key held, a switch on, or a crate on a cell.
pub type Flag = u32;
/// No cell, or no flag. An `Option` would double the tables.
pub const NONE: u32 = u32::MAX;

/// What a cell does to an agent that tries to enter it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileEffect {
    Nothing,
    Slide,
    Kill,
    Hold(Flag),
    Toggle(Flag),
    /// A door or gate, by its place among the logic's locks.
    Lock(u32),
    /// The sum of the two portals' spots: one taken from it leaves the other.
    Portal(u32),
    Mark(Symbol),
}

/// What all cells of one map letter share.
#[derive(Clone, Debug)]
pub struct Kind {
    pub letter: char,
    pub tile: Tile,
    pub effect: TileEffect,
}

#[derive(Clone, Copy, Debug)]
pub struct Square {
    pub kind: u32,
    /// The neighbour in each direction, where no wall or one-way tile bars it.
    pub exits: [Spot; 4],
    /// The flag that says a crate is here.
    pub crate_flag: Flag,
    /// One bit a direction.
    pub thin_walls: u8,
    pub takes_crates: bool,
    pub is_goal: bool,
    pub is_target: bool,
}

#[derive(Clone, Debug)]
pub struct Board {
    pub width: usize,
    pub height: usize,
    pub wrap: bool,
    pub kinds: Vec<Kind>,
    pub squares: Vec<Square>,
    /// The spot of each crate flag. These are the first flags.
    pub crate_spots: Vec<Spot>,
}

impl Board {
    pub fn spot(&self, cell: Cell) -> Option<Spot> {
        (cell.x < self.width && cell.y < self.height).then(|| (cell.y * self.width + cell.x) as Spot)
    }

    pub fn cell(&self, spot: Spot) -> Cell {
        Cell { x: spot as usize % self.width, y: spot as usize / self.width }
    }

    #[inline]
    pub fn square(&self, spot: Spot) -> &Square {
        &self.squares[spot as usize]
    }

    #[inline]
    pub fn kind(&self, spot: Spot) -> &Kind {
        &self.kinds[self.square(spot).kind as usize]
    }

    pub fn kind_at(&self, cell: Cell) -> Option<&Kind> {
        self.spot(cell).map(|spot| self.kind(spot))
    }

    pub fn has_thin_wall(&self, cell: Cell, side: Direction) -> bool {
        self.spot(cell).is_some_and(|spot| self.square(spot).thin_walls & (1 << side as u8) != 0)
    }

    pub fn neighbour(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        let next = if self.wrap {
            let shifted = Cell::new(cell.x + self.width, cell.y + self.height).towards(direction)?;
            Cell::new(shifted.x % self.width, shifted.y % self.height)
        } else {
            cell.towards(direction)?
        };
        self.spot(next).map(|_| next)
    }

    /// [`neighbour`](Self::neighbour), by spots.
    pub fn next(&self, spot: Spot, direction: Direction) -> Option<Spot> {
        self.spot(self.neighbour(self.cell(spot), direction)?)
    }

    /// The next cell that way, even if it is wall, unless a thin wall is in between.
    pub fn adjoining(&self, spot: Spot, direction: Direction) -> Option<Spot> {
        let is_open = |spot, side: Direction| self.square(spot).thin_walls & (1 << side as u8) == 0;
        // Across a wrapped edge the two sides are different characters.
        self.next(spot, direction).filter(|&next| is_open(spot, direction) && is_open(next, direction.opposite()))
    }

    /// The cell at a column and row that may be past an edge.
    pub fn spot_at(&self, x: isize, y: isize) -> Option<Spot> {
        let fit = |at: isize, side: usize| usize::try_from(if self.wrap { at.rem_euclid(side as isize) } else { at });
        self.spot(Cell::new(fit(x, self.width).ok()?, fit(y, self.height).ok()?))
    }

    pub fn longest_line(&self) -> usize {
        self.width.max(self.height)
    }

    /// In steps, whatever is in between.
    pub fn distance(&self, from: Spot, to: Spot) -> u32 {
        let (from, to) = (self.cell(from), self.cell(to));
        let shortest = |steps: usize, side: usize| if self.wrap { steps.min(side - steps) } else { steps };
        (shortest(from.x.abs_diff(to.x), self.width) + shortest(from.y.abs_diff(to.y), self.height)) as u32
    }

    /// Fills in every square's exits, from the tiles and thin walls.
    pub fn connect(&mut self) {
        for spot in 0..self.squares.len() as Spot {
            let cell = self.cell(spot);
            self.squares[spot as usize].exits = Direction::ALL.map(|direction| {
                let is_open = |&next: &Cell| {
                    let admits = match self.kind_at(next).map(|kind| &kind.tile) {
                        Some(Tile::Wall) => false,
                        Some(&Tile::OneWay(way)) => way == direction,
                        _ => true,
                    };
                    admits && !self.has_thin_wall(cell, direction) && !self.has_thin_wall(next, direction.opposite())
                };
                self.neighbour(cell, direction).filter(is_open).and_then(|next| self.spot(next)).unwrap_or(NONE)
            });
        }
    }
}
