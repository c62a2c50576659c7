//! What a world says about an automaton's states, so that they can be drawn as its map.

use super::{Landmark, Point, layout};
use crate::automaton::Dfa;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Heading {
    Up,
    Right,
    Down,
    Left,
}

impl Heading {
    pub(super) fn offset(self) -> (i32, i32) {
        match self {
            Self::Up => (0, -1),
            Self::Right => (1, 0),
            Self::Down => (0, 1),
            Self::Left => (-1, 0),
        }
    }

    pub fn vector(self) -> Point {
        let (x, y) = self.offset();
        Point::new(x as f32, y as f32)
    }

    pub(super) fn arrow(self) -> &'static str {
        ["↑", "→", "↓", "←"][self as usize]
    }

    /// The arrow that stands for a move this way, if the move is called by its usual letter.
    pub fn arrow_for(self, name: &str) -> Option<&'static str> {
        (name == ["U", "R", "D", "L"][self as usize]).then_some(self.arrow())
    }
}

/// Where a state's access word leaves the agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Anchor {
    pub x: u32,
    pub y: u32,
    /// `None` in a world where the agent cannot turn.
    pub heading: Option<Heading>,
    /// Whatever else is known (keys, switches, crates, the state of a rule), as an index into [`Anchors::phases`].
    pub phase: u32,
}

/// The map, drawn faintly under the states.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ground {
    pub width: u32,
    /// Row by row, whether each cell is anything but wall.
    pub open: Vec<bool>,
}

impl Ground {
    /// A map with no more open cells than this only gives a language some keys to press.
    pub const LARGEST_KEYBOARD: usize = 4;
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Anchors {
    /// One for each state. `None` where the episode is over.
    pub states: Vec<Option<Anchor>>,
    /// A title for each phase, such as "holding gold". Empty when there is nothing to say.
    pub phases: Vec<String>,
    /// What stands on the map in each phase. It may stop short of the last.
    pub landmarks: Vec<Vec<Landmark>>,
    /// For each symbol, the fixed direction that it moves in, if it has one.
    pub moves: Vec<Option<Heading>>,
    pub ground: Ground,
}

impl Anchors {
    /// How many sheets the map of `dfa` has.
    pub fn sheet_count(&self, dfa: &Dfa) -> usize {
        layout::sheet_count(dfa, self)
    }

    /// [`moves`](Self::moves), without any direction that several symbols share and so cannot stand for.
    pub(super) fn distinct_moves(&self) -> Vec<Option<Heading>> {
        let mut counts = [0; 4];
        self.moves.iter().flatten().for_each(|&heading| counts[heading as usize] += 1);
        self.moves.iter().map(|way| way.filter(|&heading| counts[heading as usize] == 1)).collect()
    }
}
