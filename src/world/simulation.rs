//! A world as an [`Environment`].

use super::board::{Flag, Spot};
use super::step::Witness;
use super::word_tree::{Name, WordTree};
use super::{Direction, State, World};
use crate::automaton::{StateId, Symbol};
use crate::environment::{Environment, EnvironmentError, Observation, View};

/// All of a state but its rules, in a fixed size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Sight {
    /// The cell, and the heading in the two lowest bits.
    pose: u32,
    flags: Name,
    misplaced: u32,
}

struct Changed {
    /// The words of the flags that one action changed. Only a push changes two.
    words: [usize; 2],
    cells_entered: usize,
}

impl Changed {
    const NOTHING: [usize; 2] = [usize::MAX; 2];
}

impl Witness for Changed {
    #[inline]
    fn toggled(&mut self, flag: Flag) {
        self.words = [flag as usize / 32, self.words[0]];
    }

    #[inline]
    fn entered(&mut self, _spot: Spot) {
        self.cells_entered += 1;
    }
}

/// An agent's place in a world. Neither a step nor a reset copies the map.
///
/// Two views are equal exactly when the cell, heading, keys, switches and crates are. The same
/// sequence of resets and steps gives the same views on every run.
#[derive(Clone, Debug)]
pub struct Simulation<'a> {
    pub(super) world: &'a World,
    pub(super) state: State,
    pub(super) tree: WordTree,
    flags: Name,
    start: Sight,
}

impl<'a> Simulation<'a> {
    pub fn new(world: &'a World) -> Self {
        let mut state = world.start();
        state.rules.truncate(world.logic.used_rules);
        let mut tree = WordTree::default();
        let flags = tree.name(&state.flags);
        Self { world, start: sight_of(&state, flags), state, tree, flags }
    }

    #[inline]
    pub(super) fn sight(&self) -> Sight {
        sight_of(&self.state, self.flags)
    }

    /// Goes back to a sight that this simulation has had, with the episode not over.
    #[inline]
    pub(super) fn restore(&mut self, sight: Sight) {
        self.tree.restore(&mut self.state.flags, self.flags, sight.flags);
        self.flags = sight.flags;
        self.state.spot = sight.pose >> 2;
        self.state.heading = Direction::ALL[sight.pose as usize & 3];
        self.state.misplaced = sight.misplaced;
        self.state.over = false;
    }

    /// Returns the number of cells entered.
    #[inline]
    pub(super) fn advance(&mut self, action: Symbol) -> usize {
        let mut changed = Changed { words: Changed::NOTHING, cells_entered: 0 };
        self.world.act(&mut self.state, action, &mut changed);
        if changed.words != Changed::NOTHING {
            self.flags = self.tree.rename(self.flags, &self.state.flags, changed.words);
        }
        changed.cells_entered
    }

    #[inline]
    fn observe(&self) -> Observation {
        let Sight { pose, flags, .. } = self.sight();
        let view = View(u64::from(flags) << 32 | u64::from(pose));
        Observation { accepted: self.world.accepts(&self.state), over: self.state.over, view: Some(view) }
    }
}

#[inline]
fn sight_of(state: &State, flags: Name) -> Sight {
    Sight { pose: state.spot << 2 | state.heading as u32, flags, misplaced: state.misplaced }
}

impl Environment for Simulation<'_> {
    fn reset(&mut self) -> Result<Observation, EnvironmentError> {
        self.restore(self.start);
        self.state.rules.fill(StateId::START);
        Ok(self.observe())
    }

    #[inline]
    fn step(&mut self, action: Symbol) -> Result<Observation, EnvironmentError> {
        self.advance(action);
        Ok(self.observe())
    }
}
