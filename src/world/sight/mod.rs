//! What the agent sees. Every view, and every name of one, is made from [`World::observe`].

mod describe;
mod numbers;
mod window;

use std::hash::Hasher;

pub use numbers::Numbering;
pub use window::Glimpse;
pub(super) use window::Lens;

use super::board::Spot;
use super::things::{Slot, Status};
use super::{Cell, Direction, State, World};
use crate::environment::View;
use crate::formats::Fingerprint;

/// A place on the map, or with limited sight the offset from the agent. They sort row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub y: isize,
    pub x: isize,
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Self {
        Self { y: cell.y as isize, x: cell.x as isize }
    }
}

impl std::fmt::Display for Point {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "({},{})", self.x, self.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SeenThing {
    pub letter: char,
    pub point: Point,
    pub heading: Option<Direction>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SeenCell {
    pub point: Point,
    /// One letter for all the tiles that look like this one.
    pub letter: char,
    /// One bit a direction.
    pub thin_walls: u8,
}

/// All that the agent sees at one moment. Two views are equal exactly when these are.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sight {
    /// Its cell and heading, unless its sight is limited.
    pub pose: Option<(Cell, Direction)>,
    /// The cells in sight, if that is limited.
    pub cells: Vec<SeenCell>,
    pub keys: Vec<String>,
    /// Those that are on.
    pub switches: Vec<String>,
    pub crates: Vec<Point>,
    /// The values of those that are not hidden.
    pub counters: Vec<u32>,
    pub carried: Option<char>,
    /// Sorted. With the whole map in sight, those that can never change are left out.
    pub things: Vec<SeenThing>,
}

impl Sight {
    /// The same in every process. Journals hold the result, so it must not change.
    pub fn view(&self) -> View {
        let mut print = Fingerprint::default();
        for names in [&self.keys, &self.switches] {
            let mut names: Vec<&String> = names.iter().collect();
            names.sort_unstable();
            print.add_number(names.len() as u64);
            names.iter().for_each(|name| print.add_text(name));
        }
        let mut add = |numbers: &[isize]| numbers.iter().for_each(|&number| print.add_number(number as u64));
        self.pose.iter().for_each(|&(cell, heading)| add(&[cell.x as isize, cell.y as isize, heading as isize]));
        self.crates.iter().for_each(|at| add(&[at.y, at.x]));
        // Each further item starts with a tag that no coordinate can be.
        let tag = |number: isize| i32::MIN as isize + number;
        self.cells
            .iter()
            .for_each(|it| add(&[tag(0), it.point.y, it.point.x, it.letter as isize, it.thin_walls.into()]));
        self.counters.iter().for_each(|&value| add(&[tag(1), value as isize]));
        self.carried.iter().for_each(|&letter| add(&[tag(2), letter as isize]));
        for SeenThing { letter, point, heading } in &self.things {
            add(&[tag(3), point.y, point.x, *letter as isize, heading.map_or(-1, |heading| heading as isize)]);
        }
        View(print.finish())
    }
}

impl World {
    pub fn observe(&self, state: &State) -> Sight {
        match &self.lens {
            Some(lens) => lens.observe(self, state),
            None => self.overview(state),
        }
    }

    /// What the agent would see if its sight were not limited.
    pub(crate) fn overview(&self, state: &State) -> Sight {
        let changing = (0..).zip(&self.things.individuals).filter(|(_, it)| !it.field.is_empty());
        let seen = |(slot, _): (Slot, _)| {
            let status = self.things.status(state, slot);
            self.seen_thing(status, self.point(status.spot()?))
        };
        let mut things: Vec<SeenThing> = changing.filter_map(seen).collect();
        things.sort_unstable();
        Sight {
            pose: Some((state.cell(), state.heading)),
            switches: self.switches(state).map(str::to_owned).collect(),
            crates: self.crates(state).map(Point::from).collect(),
            things,
            ..self.inventory(state)
        }
    }

    /// What the agent knows however little it sees.
    fn inventory(&self, state: &State) -> Sight {
        Sight {
            keys: self.keys(state).map(str::to_owned).collect(),
            counters: self.counters(state).filter(|it| !it.is_hidden).map(|it| it.value).collect(),
            carried: self.carried(state).filter(|it| !it.is_hidden).map(|it| it.letter),
            ..Sight::default()
        }
    }

    fn point(&self, spot: Spot) -> Point {
        self.board.cell(spot).into()
    }

    fn seen_thing(&self, status: Status, point: Point) -> Option<SeenThing> {
        let kind = self.things.kind(status);
        let heading = kind.has_heading.then_some(status.heading);
        (!kind.hidden).then_some(SeenThing { letter: kind.letter, point, heading })
    }
}
