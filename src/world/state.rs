//! One moment in a world, and what can be asked about it.

use bincode::{Decode, Encode};

use super::board::{Flag, NONE, Spot};
use super::select::Subject;
use super::{Cell, Condition, Direction, World};
use crate::automaton::StateId;

/// Everything that the future of an episode depends on. Only its own [`World`] can read all of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Encode, Decode)]
pub struct State {
    pub(super) spot: Spot,
    pub(super) width: u32,
    pub(super) heading: Direction,
    pub(super) over: bool,
    /// The crates that are not on a target.
    pub(super) misplaced: u32,
    /// Crates, keys, switches, counters and things.
    pub(super) flags: Vec<u32>,
    /// A step advances only the rules that are here, so cutting off the unused ones is free speed.
    pub(super) rules: Vec<StateId>,
    /// Which thing is in each moving slot. Only a picture cares.
    pub(super) ids: Vec<u32>,
}

impl State {
    pub fn cell(&self) -> Cell {
        Cell::new((self.spot % self.width) as usize, (self.spot / self.width) as usize)
    }

    pub fn heading(&self) -> Direction {
        self.heading
    }

    /// Whether the episode has ended.
    pub fn is_over(&self) -> bool {
        self.over
    }

    #[inline]
    pub(super) fn has(&self, flag: Flag) -> bool {
        flag != NONE && self.flags[flag as usize / 32] & (1 << (flag % 32)) != 0
    }

    #[inline]
    pub(super) fn toggle(&mut self, flag: Flag) {
        self.flags[flag as usize / 32] ^= 1 << (flag % 32);
    }
}

impl World {
    /// The state after a reset.
    pub fn start(&self) -> State {
        self.start.clone()
    }

    /// Whether the word that led to `state` is in the language.
    #[inline]
    pub fn accepts(&self, state: &State) -> bool {
        !state.over && self.passes(state, &self.logic.accept, &Subject::AGENT)
    }

    pub fn satisfies(&self, state: &State, condition: &Condition) -> bool {
        self.passes(state, &self.logic.test(condition), &Subject::AGENT)
    }

    /// The names of the keys held.
    pub fn keys<'a>(&'a self, state: &'a State) -> impl Iterator<Item = &'a str> {
        self.logic.keys.iter().map(String::as_str).filter(|key| self.holds_key(state, key))
    }

    pub fn holds_key(&self, state: &State, key: &str) -> bool {
        self.logic.key_flag(key).is_some_and(|flag| state.has(flag))
    }

    /// The names of the switches that are on.
    pub fn switches<'a>(&'a self, state: &'a State) -> impl Iterator<Item = &'a str> {
        self.logic.switches.iter().map(String::as_str).filter(|switch| self.is_on(state, switch))
    }

    pub fn is_on(&self, state: &State, switch: &str) -> bool {
        self.logic.switch_flag(switch).is_some_and(|flag| state.has(flag))
    }

    /// The cells that have a crate, row by row.
    pub fn crates<'a>(&'a self, state: &'a State) -> impl Iterator<Item = Cell> {
        (0..).zip(&self.board.crate_spots).filter(|&(flag, _)| state.has(flag)).map(|(_, &spot)| self.board.cell(spot))
    }

    pub fn has_crate(&self, state: &State, cell: Cell) -> bool {
        self.board.spot(cell).is_some_and(|spot| state.has(self.board.square(spot).crate_flag))
    }

    /// Each rule's name, and whether it holds.
    pub fn rules<'a>(&'a self, state: &'a State) -> impl Iterator<Item = (&'a str, bool)> {
        let rules = self.logic.rule_names.iter().zip(&self.logic.rules).zip(&state.rules);
        rules.map(|((name, rule), &at)| (name.as_str(), rule.dfa.is_accepting(at)))
    }

    /// Whether the door or gate at `cell` would let the agent in. True of every other tile.
    pub fn is_open(&self, state: &State, cell: Cell) -> bool {
        self.board.kind_at(cell).is_none_or(|kind| self.admits(state, kind.effect))
    }
}
