//! Things and counters: where they are kept in a state, and what can be asked about them.

use super::board::{NONE, Spot};
use super::compile::{Script, Test};
use super::scene::{Counter, Trigger};
use super::{Cell, Direction, Look, State, World};

/// A thing's number within a state. Those that never change cell come first, row by row.
pub(super) type Slot = u32;

/// Some bits of a state's flags, in at most two words. Without any bits it is always 0.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Field {
    word: u32,
    shift: u8,
    width: u8,
}

impl Field {
    /// Takes the next `width` bits, of which `used` are taken so far.
    pub fn take(used: &mut usize, width: u32) -> Self {
        if *used % 32 + width as usize > 64 {
            *used = used.next_multiple_of(32);
        }
        let field = Self { word: (*used / 32) as u32, shift: (*used % 32) as u8, width: width as u8 };
        *used += width as usize;
        field
    }

    pub fn is_empty(self) -> bool {
        self.width == 0
    }

    #[inline]
    fn window(self, state: &State) -> u64 {
        let word = |index: u32| state.flags.get(index as usize).map_or(0, |&word| u64::from(word));
        word(self.word) | word(self.word + 1) << 32
    }

    #[inline]
    pub fn get(self, state: &State) -> u64 {
        self.window(state) >> self.shift & ones(self.width.into())
    }

    pub fn set(self, state: &mut State, value: u64) {
        let mask = ones(self.width.into()) << self.shift;
        let window = self.window(state) & !mask | value << self.shift & mask;
        let words = state.flags.iter_mut().skip(self.word as usize);
        words.zip([window as u32, (window >> 32) as u32]).for_each(|(word, half)| *word = half);
    }
}

#[inline]
fn ones(bits: u32) -> u64 {
    (1 << bits) - 1
}

/// The bits that so many values need.
pub(super) fn bits_for(values: usize) -> u32 {
    values.next_power_of_two().ilog2()
}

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
        ((field.get(state) >> (u32::from(field.width) - self.breeds[breed as usize].place_bits)) as u32).wrapping_sub(2)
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
