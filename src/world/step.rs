//! What one action does. The agent, the referee and the picture all run this.

use super::board::{Flag, NONE, Spot, TileEffect};
use super::compile::History;
use super::effects::Action;
use super::select::Body;
use super::{Bump, Direction, Move, State, World};
use crate::automaton::Symbol;

/// Told what happens within an action. Whatever it ignores costs nothing.
pub(super) trait Witness {
    /// Whether there may be things in the way. A world without them never looks.
    const SEES_THINGS: bool = false;

    fn toggled(&mut self, _flag: Flag) {}
    fn set_off(&mut self, _direction: Direction) {}
    fn bumped(&mut self, _state: &State, _direction: Direction) {}
    fn moved(&mut self, _state: &State, _body: Body, _from: Spot, _to: Spot, _direction: Option<Direction>) {}
    fn marked(&mut self, _state: &mut State, _mark: Symbol) {}
}

impl Witness for () {}

impl World {
    pub fn step(&self, state: &State, action: Symbol) -> State {
        let mut next = state.clone();
        self.advance(&mut next, action);
        next
    }

    /// [`step`](Self::step) in place.
    pub fn advance(&self, state: &mut State, action: Symbol) {
        self.act(state, action, &mut ());
    }

    /// The state that `word` leads to from a reset.
    pub fn walk(&self, word: &[Symbol]) -> State {
        let mut state = self.start();
        word.iter().for_each(|&action| self.advance(&mut state, action));
        state
    }

    /// A plain step is so short that a call would show in the time to explore a world.
    #[inline(always)]
    pub(super) fn act(&self, state: &mut State, action: Symbol, witness: &mut impl Witness) {
        if state.over || (self.scene.ends_on_accept && self.accepts(state)) {
            state.over = true;
        } else if self.logic.has_effects {
            Action::take(self, state, action, witness);
        } else {
            self.make_move(state, self.move_of(action), witness);
            self.append(state, History::Actions, action);
        }
    }

    /// The agent walks or turns by itself.
    #[inline]
    pub(super) fn make_move(&self, state: &mut State, movement: Move, witness: &mut impl Witness) {
        match movement.direction(state.heading) {
            Some(direction) => {
                witness.set_off(direction);
                if !self.travel(state, direction, witness) {
                    witness.bumped(state, direction);
                    state.over = self.scene.bump == Bump::Fail;
                }
            }
            None if movement == Move::TurnLeft => state.heading = state.heading.turned_left(),
            None if movement == Move::TurnRight => state.heading = state.heading.turned_right(),
            None => {}
        }
    }

    /// Returns whether the agent entered a cell. Gates see the state from before the move: only its last cell changes
    /// that, and whatever is pushed, which then blocks the only cell that could come next.
    #[inline]
    pub(super) fn travel<W: Witness>(&self, state: &mut State, direction: Direction, witness: &mut W) -> bool {
        let board = &self.board;
        let ahead = |state: &State, from: Spot| {
            let next = board.square(from).exits[direction as usize];
            (next != NONE && self.admits(state, board.kind(next).effect)).then_some(next)
        };
        let is_clear = |state: &State, spot: Spot| {
            !(self.has_crate_at(state, spot) || (W::SEES_THINGS && self.blockers(state, spot).next().is_some()))
        };
        let first = ahead(state, state.spot);
        let Some(mut spot) = first.filter(|&next| is_clear(state, next) || self.push(state, next, direction, witness))
        else {
            return false;
        };
        witness.moved(state, Body::Agent, state.spot, spot, Some(direction));
        while board.kind(spot).effect == TileEffect::Slide && spot != state.spot {
            let Some(next) = ahead(state, spot).filter(|&next| is_clear(state, next)) else { break };
            witness.moved(state, Body::Agent, spot, next, Some(direction));
            spot = next;
        }
        state.spot = spot;
        match board.kind(spot).effect {
            TileEffect::Nothing | TileEffect::Slide | TileEffect::Lock(_) => {}
            TileEffect::Kill => state.over = true,
            TileEffect::Hold(flag) if state.has(flag) => {}
            TileEffect::Hold(flag) | TileEffect::Toggle(flag) => toggle(state, flag, witness),
            TileEffect::Mark(mark) => {
                self.append(state, History::Marks, mark);
                witness.marked(state, mark);
            }
            TileEffect::Portal(both) => {
                state.spot = both - spot;
                witness.moved(state, Body::Agent, spot, state.spot, None);
            }
        }
        true
    }

    /// Moves what blocks `from` one cell, if it is one crate or one pushable thing, and can go there.
    fn push<W: Witness>(&self, state: &mut State, from: Spot, direction: Direction, witness: &mut W) -> bool {
        let to = self.board.square(from).exits[direction as usize];
        if W::SEES_THINGS {
            let blockers: Vec<_> = self.blockers(state, from).collect();
            match (&blockers[..], self.has_crate_at(state, from)) {
                ([], _) if to != NONE && self.blockers(state, to).next().is_none() => {}
                (&[slot], false) if self.things.kind(self.things.status(state, slot)).pushable => {
                    return self.shift(state, Body::Thing(slot), direction, witness).is_some();
                }
                _ => return false,
            }
        }
        let has_room =
            self.board.squares.get(to as usize).is_some_and(|it| it.takes_crates && !state.has(it.crate_flag));
        if has_room {
            self.move_crate(state, from, to, direction, witness);
        }
        has_room
    }

    /// Moves a crate or a thing one cell, if that is free. Returns it as it is afterwards.
    pub(super) fn shift(
        &self,
        state: &mut State,
        body: Body,
        direction: Direction,
        witness: &mut impl Witness,
    ) -> Option<Body> {
        let (from, to) = (self.lies_at(state, body)?, self.free_ahead(state, body, direction)?);
        match body {
            Body::Thing(slot) => {
                self.things.relocate(state, slot, to);
                witness.moved(state, body, from, to, Some(direction));
                Some(body)
            }
            Body::Crate(_) if self.has_crate_at(state, from) => {
                self.move_crate(state, from, to, direction, witness);
                Some(Body::Crate(to))
            }
            _ => None,
        }
    }

    #[inline]
    fn move_crate(&self, state: &mut State, from: Spot, to: Spot, direction: Direction, witness: &mut impl Witness) {
        self.toggle_crate(state, from, witness);
        self.toggle_crate(state, to, witness);
        witness.moved(state, Body::Crate(to), from, to, Some(direction));
    }

    #[inline]
    pub(super) fn toggle_crate(&self, state: &mut State, spot: Spot, witness: &mut impl Witness) {
        let square = self.board.square(spot);
        let misplaced = u32::from(!square.is_target);
        state.misplaced =
            if state.has(square.crate_flag) { state.misplaced - misplaced } else { state.misplaced + misplaced };
        toggle(state, square.crate_flag, witness);
    }

    #[inline]
    pub(super) fn append(&self, state: &mut State, history: History, symbol: Symbol) {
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
