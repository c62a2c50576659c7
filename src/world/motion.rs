//! How an action went, for whatever draws it or tells of it.

use super::board::Spot;
use super::select::Body;
use super::step::Witness;
use super::{Cell, Direction, State, ThingId, World};
use crate::automaton::Symbol;

/// What could be seen during one action.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Motion {
    /// Where the agent stood.
    pub from: Cell,
    /// The way that the agent went or tried to go by itself. `None` if it made no such move.
    pub direction: Option<Direction>,
    /// The cells that the agent entered, in order. More than one is a slide or a ride.
    pub path: Vec<Cell>,
    /// The move could not enter even its first cell.
    pub bumped: bool,
    /// A crate went from the first cell to the second.
    pub push: Option<(Cell, Cell)>,
    /// A portal or a teleport put the agent here.
    pub portal: Option<Cell>,
    /// This action ended the episode.
    pub died: bool,
    /// Every move of the agent, a crate or a thing, in order.
    pub legs: Vec<Leg>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg {
    pub mover: Mover,
    pub from: Cell,
    pub to: Cell,
    /// `None` for a jump.
    pub direction: Option<Direction>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mover {
    Agent,
    Crate,
    Thing(ThingId),
}

struct Tracer<'a> {
    world: &'a World,
    motion: Motion,
}

impl Witness for Tracer<'_> {
    fn set_off(&mut self, direction: Direction) {
        self.motion.direction = Some(direction);
    }

    fn bumped(&mut self, _state: &State, _direction: Direction) {
        self.motion.bumped = true;
    }

    fn moved(&mut self, state: &State, body: Body, from: Spot, to: Spot, direction: Option<Direction>) {
        let (motion, from, to) = (&mut self.motion, self.world.board.cell(from), self.world.board.cell(to));
        let mover = match body {
            Body::Agent => Mover::Agent,
            Body::Thing(slot) => Mover::Thing(self.world.things.id(state, slot)),
            Body::Crate(_) | Body::Cell(_) => Mover::Crate,
        };
        match (mover, direction) {
            (Mover::Agent, Some(_)) => motion.path.push(to),
            (Mover::Agent, None) => motion.portal = Some(to),
            (Mover::Crate, _) => motion.push = Some((from, to)),
            (Mover::Thing(_), _) => {}
        }
        motion.legs.push(Leg { mover, from, to, direction });
    }
}

impl World {
    /// [`step`](Self::step), and how it went.
    pub fn trace(&self, state: &State, action: Symbol) -> (State, Motion) {
        let mut next = state.clone();
        let mut tracer = Tracer { world: self, motion: Motion::default() };
        self.act(&mut next, action, &mut tracer);
        let died = next.over && !state.over;
        (next, Motion { from: state.cell(), died, ..tracer.motion })
    }
}
