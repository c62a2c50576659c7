//! What to light in the automaton: the routes, the errors, and whatever the pointer is on.

use std::sync::Arc;

use super::{Errors, Facts};
use crate::automaton::{Dfa, StateId};
use crate::diagram::{Marks, Palette};
use crate::learn::Bearing;
use crate::timeline::Route;

/// How many of a route's last steps are lit, if it has a point as a whole and if it is mere exploring.
const LIT_STEPS: usize = 1200;
const LIT_ROUTINE_STEPS: usize = 6;
/// How far back the last state that an agent with no reset was sure of is looked for.
const LONGEST_DOUBT: usize = 1_000;
/// More errors than this would hide the automaton.
const MOST_ERRORS: usize = 400;

/// Remembers how far into an episode it has walked an automaton, so that a long one is not walked
/// afresh each frame.
#[derive(Default)]
pub struct Follower(Option<(Arc<Dfa>, usize, usize, StateId)>);

impl Follower {
    fn state_after(&mut self, dfa: &Arc<Dfa>, route: &Route<'_>, steps: usize) -> StateId {
        let (done, from) = match &self.0 {
            Some((known, episode, done, state))
                if Arc::ptr_eq(known, dfa) && route.episode() == Some(*episode) && *done <= steps =>
            {
                (*done, *state)
            }
            _ => (0, StateId::START),
        };
        let state = dfa.walk(from, &route.word[done..steps]);
        self.0 = route.episode().map(|episode| (dfa.clone(), episode, steps, state));
        state
    }

    /// Lights `routes`, and returns the state that the first has reached.
    pub fn light(
        &mut self,
        facts: &Facts,
        routes: &[Route<'_>],
        is_routine: bool,
        palette: &Palette,
        marks: &mut Marks,
    ) -> StateId {
        routes.iter().rev().fold(StateId::START, |_, route| self.light_one(facts, route, is_routine, palette, marks))
    }

    fn light_one(
        &mut self,
        facts: &Facts,
        route: &Route<'_>,
        is_routine: bool,
        palette: &Palette,
        marks: &mut Marks,
    ) -> StateId {
        if let Some(bearings) = route.bearings {
            return light_bearings(facts, route, bearings, palette, marks);
        }
        let end = route.steps_shown();
        let first = end.saturating_sub(if is_routine { LIT_ROUTINE_STEPS } else { LIT_STEPS });
        let turn = route.suffix_from.unwrap_or(end).clamp(first, end);
        let state = self.state_after(&facts.dfa, route, first);
        let state = marks.walk(&facts.dfa, state, &route.word[first..turn], palette.prefix);
        let state = marks.walk(&facts.dfa, state, &route.word[turn..end], palette.suffix);
        light_current(facts, state, palette, marks);
        state
    }
}

fn light_current(facts: &Facts, state: StateId, palette: &Palette, marks: &mut Marks) {
    marks.rings.remove(&state);
    marks.fills.insert(state, if facts.dfa.is_accepting(state) { palette.accept } else { palette.current });
}

/// With no reset, the state is the one that the agent takes itself to be in, and none is lit while it does not know.
/// Returns the last that it was sure of.
fn light_bearings(
    facts: &Facts,
    route: &Route<'_>,
    bearings: &[Bearing],
    palette: &Palette,
    marks: &mut Marks,
) -> StateId {
    // A state that is known to lead nowhere only so far is drawn as the dead one, which the agent does not believe.
    let dead = facts.dfa.dead_state().filter(|dead| facts.machine.is_none() && !facts.tentative.contains(dead));
    let state_after = |step: usize| match bearings.get(step)? {
        Bearing::At { state, .. } => {
            facts.root.as_ref()?.states.get(state.index())?.filter(|&state| Some(state) != dead)
        }
        Bearing::Homing { .. } | Bearing::Lost => None,
    };
    let end = route.steps_shown();
    for step in end.saturating_sub(LIT_ROUTINE_STEPS)..end {
        if let Some(from) = state_after(step)
            && state_after(step + 1) == Some(facts.dfa.next(from, route.word[step]))
        {
            marks.walk(&facts.dfa, from, &route.word[step..=step], palette.prefix);
        }
    }
    if let Some(state) = state_after(end) {
        light_current(facts, state, palette, marks);
    }
    (end.saturating_sub(LONGEST_DOUBT)..=end).rev().find_map(state_after).unwrap_or(StateId::START)
}

pub fn light_errors(errors: &Errors, palette: &Palette, marks: &mut Marks) {
    marks.transitions.clear();
    marks.rings.clear();
    for &(state, symbol) in errors.transitions.iter().take(MOST_ERRORS) {
        marks.transitions.push((state, symbol, palette.reject));
        marks.rings.insert(state, palette.reject);
    }
    marks.fills.extend(errors.states.iter().take(MOST_ERRORS).map(|&state| (state, palette.reject)));
}
