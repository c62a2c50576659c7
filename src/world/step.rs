//! What one action does. The agent, the referee and the picture all run this.

use super::board::{Effect, Flag, NONE, Spot};
use super::compile::History;
use super::{Bump, Cell, Direction, Move, State, World};
use crate::automaton::Symbol;

/// What could be seen during one action.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Motion {
    /// The way that the agent went or tried to go. `None` for a turn or a wait.
    pub direction: Option<Direction>,
    /// The cells entered, in order. More than one is a slide.
    pub path: Vec<Cell>,
    /// The move could not enter even its first cell.
    pub bumped: bool,
    /// A crate went from the first cell to the second.
    pub push: Option<(Cell, Cell)>,
    /// The path ended in a portal, which put the agent here.
    pub portal: Option<Cell>,
    /// This action ended the episode.
    pub died: bool,
}

/// Told what happens within an action. Whatever it ignores costs nothing.
pub(super) trait Witness {
    fn toggled(&mut self, _flag: Flag) {}
    fn set_off(&mut self, _direction: Direction) {}
    fn entered(&mut self, _spot: Spot) {}
    fn bumped(&mut self) {}
    fn pushed(&mut self, _from: Spot, _to: Spot) {}
    fn teleported(&mut self, _to: Spot) {}
}

impl Witness for () {}

struct Tracer<'a> {
    world: &'a World,
    motion: Motion,
}

impl Witness for Tracer<'_> {
    fn set_off(&mut self, direction: Direction) {
        self.motion.direction = Some(direction);
    }

    fn entered(&mut self, spot: Spot) {
        self.motion.path.push(self.world.board.cell(spot));
    }

    fn bumped(&mut self) {
        self.motion.bumped = true;
    }

    fn pushed(&mut self, from: Spot, to: Spot) {
        self.motion.push = Some((self.world.board.cell(from), self.world.board.cell(to)));
    }

    fn teleported(&mut self, to: Spot) {
        self.motion.portal = Some(self.world.board.cell(to));
    }
}

impl World {
    pub fn step(&self, state: &State, action: Symbol) -> State {
        let mut next = state.clone();
        self.advance(&mut next, action);
        next
    }

    /// [`step`](Self::step) in place, which allocates nothing.
    pub fn advance(&self, state: &mut State, action: Symbol) {
        self.act(state, action, &mut ());
    }

    /// The state that `word` leads to from a reset.
    pub fn walk(&self, word: &[Symbol]) -> State {
        let mut state = self.start();
        word.iter().for_each(|&action| self.advance(&mut state, action));
        state
    }

    /// [`step`](Self::step), and how it went.
    pub fn trace(&self, state: &State, action: Symbol) -> (State, Motion) {
        let mut next = state.clone();
        let mut tracer = Tracer { world: self, motion: Motion::default() };
        self.act(&mut next, action, &mut tracer);
        let died = next.over && !state.over;
        (next, Motion { died, ..tracer.motion })
    }

    #[inline]
    pub(super) fn act(&self, state: &mut State, action: Symbol, witness: &mut impl Witness) {
        if state.over || (self.scene.ends_on_accept && self.accepts(state)) {
            state.over = true;
            return;
        }
        let movement = self.move_of(action);
        match movement.direction(state.heading) {
            Some(direction) => self.travel(state, direction, witness),
            None if movement == Move::TurnLeft => state.heading = state.heading.turned_left(),
            None if movement == Move::TurnRight => state.heading = state.heading.turned_right(),
            None => {}
        }
        self.append(state, History::Actions, action);
    }

    /// Gates see the state from before the action. Only the last cell of a move changes it, and a
    /// pushed crate, which then blocks the only cell that could come next.
    #[inline]
    fn travel(&self, state: &mut State, direction: Direction, witness: &mut impl Witness) {
        witness.set_off(direction);
        let board = &self.board;
        let ahead = |state: &State, from: Spot| {
            let next = board.square(from).exits[direction as usize];
            (next != NONE && self.admits(state, board.kind(next).effect)).then_some(next)
        };
        let has_crate = |state: &State, spot: Spot| state.has(board.square(spot).crate_flag);
        let first = ahead(state, state.spot);
        let Some(mut spot) =
            first.filter(|&next| !has_crate(state, next) || self.push(state, next, direction, witness))
        else {
            witness.bumped();
            state.over = self.scene.bump == Bump::Fail;
            return;
        };
        witness.entered(spot);
        while board.kind(spot).effect == Effect::Slide && spot != state.spot {
            let Some(next) = ahead(state, spot).filter(|&next| !has_crate(state, next)) else { break };
            spot = next;
            witness.entered(spot);
        }
        state.spot = spot;
        match board.kind(spot).effect {
            Effect::Nothing | Effect::Slide | Effect::Lock(_) => {}
            Effect::Kill => state.over = true,
            Effect::Hold(flag) if state.has(flag) => {}
            Effect::Hold(flag) | Effect::Toggle(flag) => toggle(state, flag, witness),
            Effect::Mark(mark) => self.append(state, History::Marks, mark),
            Effect::Portal(both) => {
                state.spot = both - spot;
                witness.teleported(state.spot);
            }
        }
    }

    /// Moves the crate on `from` one cell, if it can go there.
    fn push(&self, state: &mut State, from: Spot, direction: Direction, witness: &mut impl Witness) -> bool {
        let old = self.board.square(from);
        let to = old.exits[direction as usize];
        let Some(new) =
            self.board.squares.get(to as usize).filter(|new| new.takes_crates && !state.has(new.crate_flag))
        else {
            return false;
        };
        toggle(state, old.crate_flag, witness);
        toggle(state, new.crate_flag, witness);
        state.misplaced = state.misplaced + u32::from(old.is_target) - u32::from(new.is_target);
        witness.pushed(from, to);
        true
    }

    #[inline]
    fn append(&self, state: &mut State, history: History, symbol: Symbol) {
        for (rule, at) in self.logic.rules.iter().zip(&mut state.rules).filter(|(rule, _)| rule.history == history) {
            *at = rule.dfa.next(*at, symbol);
        }
    }
}

#[inline]
fn toggle(state: &mut State, flag: Flag, witness: &mut impl Witness) {
    state.toggle(flag);
    witness.toggled(flag);
}
