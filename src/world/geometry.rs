//! Cells, directions and moves.

use bincode::{Decode, Encode};
use serde::Deserialize;

/// A column and a row, both from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Encode, Decode)]
pub struct Cell {
    pub x: usize,
    pub y: usize,
}

impl Cell {
    pub const fn new(x: usize, y: usize) -> Self {
        Self { x, y }
    }

    /// The next cell that way, unless it would be above or left of the first.
    pub fn towards(self, direction: Direction) -> Option<Self> {
        let (dx, dy) = direction.offset();
        Some(Self { x: self.x.checked_add_signed(dx)?, y: self.y.checked_add_signed(dy)? })
    }
}

impl std::fmt::Display for Direction {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(["up", "right", "down", "left"][*self as usize])
    }
}

impl std::fmt::Display for Cell {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{},{}", self.x, self.y)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Encode, Decode)]
pub enum Direction {
    Up,
    #[default]
    Right,
    Down,
    Left,
}

impl Direction {
    /// Clockwise, in the order of `direction as usize`.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The change in column and row.
    pub fn offset(self) -> (isize, isize) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }

    /// After so many quarter turns clockwise.
    pub fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }

    pub fn turned_right(self) -> Self {
        self.turned(1)
    }

    pub fn opposite(self) -> Self {
        self.turned(2)
    }

    pub fn turned_left(self) -> Self {
        self.turned(3)
    }
}

/// What the agent can do by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Move {
    Up,
    Right,
    Down,
    Left,
    Forward,
    TurnLeft,
    TurnRight,
    Wait,
    PickUp,
    Drop,
    Use,
    PickUpAhead,
    DropAhead,
    UseAhead,
}

impl Move {
    #[rustfmt::skip]
    pub(super) const NAMES: [&str; 14] = [
        "Up", "Right", "Down", "Left", "Forward", "TurnLeft", "TurnRight", "Wait",
        "PickUp", "Drop", "Use", "PickUpAhead", "DropAhead", "UseAhead",
    ];

    /// Whether it turns the agent, or goes by its heading.
    pub fn has_heading(self) -> bool {
        self.reaches_ahead() || matches!(self, Self::Forward | Self::TurnLeft | Self::TurnRight)
    }

    pub(crate) fn reaches_ahead(self) -> bool {
        matches!(self, Self::PickUpAhead | Self::DropAhead | Self::UseAhead)
    }

    /// The way that this takes an agent with the given heading. `None` if it stays in place.
    #[inline]
    pub fn direction(self, heading: Direction) -> Option<Direction> {
        match self {
            Self::Up => Some(Direction::Up),
            Self::Right => Some(Direction::Right),
            Self::Down => Some(Direction::Down),
            Self::Left => Some(Direction::Left),
            Self::Forward => Some(heading),
            _ => None,
        }
    }
}
