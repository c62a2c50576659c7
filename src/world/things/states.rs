//! What can be asked about the things and counters of a state.

use super::{ABSENT, CARRIED, Slot};
use crate::world::{Cell, Direction, Look, State, World};

/// Stays with its thing from a reset on, whatever becomes of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ThingId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    At(Cell),
    Carried,
    /// Removed, or not yet created.
    Absent,
}

/// One thing at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ThingState<'a> {
    pub id: ThingId,
    pub place: Place,
    /// What it is now.
    pub letter: char,
    pub look: &'a Look,
    /// If it has a `facing`, or can turn.
    pub heading: Option<Direction>,
    pub is_hidden: bool,
    /// It never changes cell.
    pub is_fixed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CounterState<'a> {
    pub name: &'a str,
    pub value: u32,
    pub max: u32,
    pub is_hidden: bool,
}

impl World {
    /// Every thing, absent ones too, in the order of their ids.
    pub fn things(&self, state: &State) -> impl Iterator<Item = ThingState<'_>> + use<'_> {
        let slots = 0..self.things.individuals.len() as Slot;
        let mut all: Vec<_> = slots.map(|slot| self.thing_state(state, slot)).collect();
        all[self.things.first_moving as usize..].sort_unstable_by_key(|thing| thing.id);
        all.into_iter()
    }

    pub fn things_at(&self, state: &State, cell: Cell) -> Vec<ThingState<'_>> {
        let here = self.board.spot(cell).into_iter().flat_map(|spot| self.things.at(state, spot));
        here.map(|(slot, _)| self.thing_state(state, slot)).collect()
    }

    pub fn carried(&self, state: &State) -> Option<ThingState<'_>> {
        self.things.carried(state).map(|slot| self.thing_state(state, slot))
    }

    pub fn counters<'a>(&'a self, state: &'a State) -> impl Iterator<Item = CounterState<'a>> {
        self.scene.counters.keys().zip(&self.things.counters).map(|(name, (counter, field))| CounterState {
            name,
            value: field.get(state) as u32,
            max: counter.max,
            is_hidden: counter.hidden,
        })
    }

    fn thing_state(&self, state: &State, slot: Slot) -> ThingState<'_> {
        let status = self.things.status(state, slot);
        let kind = self.things.kind(status);
        ThingState {
            id: self.things.id(state, slot),
            place: match status.place {
                ABSENT => Place::Absent,
                CARRIED => Place::Carried,
                spot => Place::At(self.board.cell(spot)),
            },
            letter: kind.letter,
            look: &kind.look,
            heading: kind.has_heading.then_some(status.heading),
            is_hidden: kind.hidden,
            is_fixed: slot < self.things.first_moving,
        }
    }
}
