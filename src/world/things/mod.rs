//! Things and counters: where they are kept in a state.

mod field;
mod states;

pub(super) use field::{Field, bits_for};
pub use states::{CounterState, Place, ThingId, ThingState};

use super::board::{NONE, Spot};
use super::compile::{Script, Test};
use super::scene::{Counter, Trigger};
use super::{Direction, Look, State};
use field::ones;

/// A thing's number within a state. Those that never change cell come first, row by row.
pub(super) type Slot = u32;

/// What the legend says of one letter. A thing changes its kind by `Become`.
#[derive(Clone, Debug)]
pub(super) struct ThingKind {
    pub letter: char,
    pub look: Look,
    /// Its name, with its letter if another kind has that name too.
    pub label: String,
    pub facing: Option<Direction>,
    pub has_heading: bool,
    pub blocks: Option<Test>,
    pub portable: bool,
    pub pushable: bool,
    pub opaque: bool,
    pub hidden: bool,
    pub effects: [Script; Trigger::FIELDS.len()],
}

/// The things that are of one kind after a reset. They are given bits only for what can change about them.
#[derive(Clone, Debug, Default)]
pub(super) struct Breed {
    /// The kinds that they can become, their own first.
    pub kinds: Vec<u32>,
    pub facing: Direction,
    pub moves: bool,
    pub slots: Vec<Slot>,
    pub place_bits: u32,
    pub kind_bits: u32,
    pub heading_bits: u32,
    pub beat_bits: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Individual {
    pub breed: u32,
    /// Its place after a reset.
    pub home: Spot,
    pub field: Field,
}

/// All that a state says of one thing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Status {
    /// Or else [`ABSENT`] or [`CARRIED`].
    pub place: Spot,
    pub kind: u32,
    pub heading: Direction,
    /// How far it has got in its patrol.
    pub beat: u32,
}

pub(super) const ABSENT: Spot = NONE;
pub(super) const CARRIED: Spot = NONE - 1;

impl Status {
    pub fn spot(self) -> Option<Spot> {
        (self.place < CARRIED).then_some(self.place)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Things {
    pub kinds: Vec<ThingKind>,
    /// One for each kind.
    pub breeds: Vec<Breed>,
    pub individuals: Vec<Individual>,
    /// For each spot, and one more, the first slot that is fixed there or later. Empty if no thing is fixed.
    pub fixed_from: Vec<Slot>,
    pub first_moving: Slot,
    /// The slots that may have an `on_tick`.
    pub ticking: Vec<Slot>,
    /// Whether any kind has each trigger, and whether any blocks. If none does, no cell is searched for it.
    pub has_trigger: [bool; Trigger::FIELDS.len()],
    pub can_block: bool,
    pub counters: Vec<(Counter, Field)>,
}

impl Things {
    pub fn moving(&self) -> std::ops::Range<Slot> {
        self.first_moving..self.individuals.len() as Slot
    }

    #[inline]
    pub fn status(&self, state: &State, slot: Slot) -> Status {
        let Individual { breed, home, field } = self.individuals[slot as usize];
        let (breed, mut bits) = (&self.breeds[breed as usize], field.get(state));
        let mut take = |width: u32| {
            let value = bits & ones(width);
            bits >>= width;
            value as u32
        };
        let beat = take(breed.beat_bits);
        let heading = breed.facing.turned(take(breed.heading_bits) as usize);
        let kind = breed.kinds[take(breed.kind_bits) as usize];
        let place = match take(breed.place_bits) {
            // Both special places wrap round to the lowest numbers.
            place if breed.moves => place.wrapping_sub(2),
            0 => home,
            _ => ABSENT,
        };
        Status { place, kind, heading, beat }
    }

    pub fn set_status(&self, state: &mut State, slot: Slot, status: Status) {
        let Individual { breed, field, .. } = self.individuals[slot as usize];
        let breed = &self.breeds[breed as usize];
        let parts = [
            (
                if breed.moves { status.place.wrapping_add(2) } else { (status.place == ABSENT).into() },
                breed.place_bits,
            ),
            (breed.kinds.iter().position(|&kind| kind == status.kind).unwrap_or(0) as u32, breed.kind_bits),
            ((status.heading as u32 + 4 - breed.facing as u32) % 4, breed.heading_bits),
            (status.beat, breed.beat_bits),
        ];
        field.set(
            state,
            parts.into_iter().fold(0, |bits, (value, width)| bits << width | u64::from(value) & ones(width)),
        );
    }

    /// Makes a thing as it was after a reset, but at `place`.
    pub fn renew(&self, state: &mut State, slot: Slot, place: Spot) {
        let kind = self.individuals[slot as usize].breed;
        self.set_status(state, slot, Status { place, kind, heading: self.breeds[kind as usize].facing, beat: 0 });
    }

    pub fn relocate(&self, state: &mut State, slot: Slot, place: Spot) {
        self.set_status(state, slot, Status { place, ..self.status(state, slot) });
    }

    pub fn kind(&self, status: Status) -> &ThingKind {
        &self.kinds[status.kind as usize]
    }

    /// The things that lie on `spot`.
    #[inline]
    pub fn at<'a>(&'a self, state: &'a State, spot: Spot) -> impl Iterator<Item = (Slot, Status)> + 'a {
        let fixed = self.fixed_from.get(spot as usize..spot as usize + 2).map_or(0..0, |ends| ends[0]..ends[1]);
        let moving = self.moving().filter(move |&slot| self.place_of_moving(state, slot) == spot);
        fixed.chain(moving).map(|slot| (slot, self.status(state, slot))).filter(move |(_, it)| it.place == spot)
    }

    #[inline]
    fn place_of_moving(&self, state: &State, slot: Slot) -> Spot {
        let Individual { breed, field, .. } = self.individuals[slot as usize];
        ((field.get(state) >> (field.width() - self.breeds[breed as usize].place_bits)) as u32).wrapping_sub(2)
    }

    pub fn carried(&self, state: &State) -> Option<Slot> {
        self.moving().find(|&slot| self.place_of_moving(state, slot) == CARRIED)
    }

    pub fn id(&self, state: &State, slot: Slot) -> ThingId {
        ThingId(slot.checked_sub(self.first_moving).map_or(slot, |index| state.ids[index as usize]))
    }

    /// Sorts the moving things of each breed, so that swapping two makes no new state. Their ids go with them.
    pub fn sort(&self, state: &mut State) {
        let individual = |slot: Slot| self.individuals[slot as usize];
        for mut slot in self.moving() {
            while slot > self.first_moving && individual(slot - 1).breed == individual(slot).breed {
                let (before, own) = (individual(slot - 1).field, individual(slot).field);
                let (higher, lower) = (before.get(state), own.get(state));
                if higher <= lower {
                    break;
                }
                before.set(state, lower);
                own.set(state, higher);
                slot -= 1;
                let index = (slot - self.first_moving) as usize;
                state.ids.swap(index, index + 1);
            }
        }
    }
}
