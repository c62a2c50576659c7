//! A world as an [`Environment`].

use rustc_hash::FxHashMap;

use super::board::{Flag, Spot};
use super::select::Body;
use super::step::Witness;
use super::word_tree::{Name, WordTree};
use super::{Direction, State, World};
use crate::automaton::{StateId, Symbol};
use crate::environment::{Environment, EnvironmentError, Observation, View};

/// All of a state but its rules, in a fixed size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Outline {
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
    fn moved(&mut self, _: &State, _: Body, _from: Spot, _to: Spot, _: Option<Direction>) {
        self.cells_entered += 1;
    }
}

/// An agent's place in a world. Neither a step nor a reset copies the map.
///
/// Two views are equal exactly when what [`World::observe`] gives is. The same
/// sequence of resets and steps gives the same views on every run.
#[derive(Clone, Debug)]
pub struct Simulation<'a> {
    pub(super) world: &'a World,
    pub(super) state: State,
    pub(super) tree: WordTree,
    flags: Name,
    /// Room for the flags from before an action.
    before: Vec<u32>,
    start: Outline,
    /// The views met so far. Where an outline is just what is seen, it serves as the view, and nothing is kept.
    views: Option<FxHashMap<Outline, View>>,
}

impl<'a> Simulation<'a> {
    pub fn new(world: &'a World) -> Self {
        let mut state = world.start();
        state.rules.truncate(world.logic.used_rules);
        let mut tree = WordTree::default();
        let flags = tree.name(&state.flags);
        let views = (!world.shows_outline()).then(FxHashMap::default);
        Self { world, start: outline_of(&state, flags), state, tree, flags, before: Vec::new(), views }
    }

    /// Its views do not depend on the walks so far, as a journal or a client needs.
    pub(crate) fn with_lasting_views(world: &'a World) -> Self {
        Self { views: Some(FxHashMap::default()), ..Self::new(world) }
    }

    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    #[inline]
    pub(super) fn outline(&self) -> Outline {
        outline_of(&self.state, self.flags)
    }

    /// Goes back to an outline that this simulation has had, with the episode not over.
    #[inline]
    pub(super) fn restore(&mut self, outline: Outline) {
        self.tree.restore(&mut self.state.flags, self.flags, outline.flags);
        self.flags = outline.flags;
        self.state.spot = outline.pose >> 2;
        self.state.heading = Direction::ALL[outline.pose as usize & 3];
        self.state.misplaced = outline.misplaced;
        self.state.over = false;
    }

    /// Returns the number of cells entered.
    #[inline]
    pub(super) fn advance(&mut self, action: Symbol) -> usize {
        if self.world.has_effects() {
            return self.advance_with_effects(action);
        }
        let mut changed = Changed { words: Changed::NOTHING, cells_entered: 0 };
        self.world.act(&mut self.state, action, &mut changed);
        if changed.words != Changed::NOTHING {
            self.flags = self.tree.rename(self.flags, &self.state.flags, changed.words);
        }
        changed.cells_entered
    }

    /// Effects do not say which words they change, so this compares.
    #[inline(never)]
    fn advance_with_effects(&mut self, action: Symbol) -> usize {
        let mut changed = Changed { words: Changed::NOTHING, cells_entered: 0 };
        self.before.clone_from(&self.state.flags);
        self.world.act(&mut self.state, action, &mut changed);
        let words = &self.state.flags;
        let mut different = (0..words.len()).filter(|&word| words[word] != self.before[word]);
        let first_two = Changed::NOTHING.map(|nothing| different.next().unwrap_or(nothing));
        self.flags = match different.next() {
            None => self.tree.rename(self.flags, words, first_two),
            Some(_) => self.tree.name(words),
        };
        changed.cells_entered
    }

    #[inline]
    pub(super) fn view(&mut self) -> View {
        let outline = self.outline();
        match &mut self.views {
            None => View(u64::from(outline.flags) << 32 | u64::from(outline.pose)),
            Some(views) => look_up(views, outline, self.world, &self.state),
        }
    }

    #[inline]
    fn observe(&mut self) -> Observation {
        Observation { accepted: self.world.accepts(&self.state), over: self.state.over, view: Some(self.view()) }
    }
}

#[inline(never)]
fn look_up(views: &mut FxHashMap<Outline, View>, outline: Outline, world: &World, state: &State) -> View {
    *views.entry(outline).or_insert_with(|| world.observe(state).view())
}

#[inline]
fn outline_of(state: &State, flags: Name) -> Outline {
    Outline { pose: state.spot << 2 | state.heading as u32, flags, misplaced: state.misplaced }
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
