//! What the hypothesis says of whether a fingerprint will work, and of which actions to make it.

use std::ops::RangeInclusive;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::automaton::{StateId, Symbol};
use crate::learn::{Hypothesis, Output};

/// A machine of this size is tangled if less than this share of its steps stay, come back or go to the commonest state.
pub(super) const JUDGED_STATES: RangeInclusive<usize> = 4..=128;
const JUDGED_ACTIONS: usize = 16;
const TANGLED: f64 = 0.45;

/// Steps meet this many states by chance, which matters in a small machine.
const MET_BY_CHANCE: f64 = 2.0;

/// A machine with an output for each state is more likely a protocol. It gets no such allowance, and must be this large.
const FEWEST_TALKATIVE_STATES: usize = 8;

/// Of an action's steps, so many and such a share may stay or go to its commonest state, and may come back.
const FORGETTING: (f64, f64) = (2.0, 0.6);
const RETURNING: (f64, f64) = (1.0, 0.35);

/// Whether most steps lead somewhere else again. A protocol's mostly stay or fall into one sink, and a map's can be undone.
pub(super) fn is_tangled(hypothesis: &Hypothesis, is_moore: bool) -> bool {
    let states = hypothesis.len();
    if !JUDGED_STATES.contains(&states) || hypothesis.alphabet().len() < 2 {
        return false;
    }
    let actions = || hypothesis.symbols().take(JUDGED_ACTIONS);
    let targets = |from| actions().filter_map(move |by| hypothesis.target(from, by));
    let (mut arrivals, mut steps, mut returns) = (vec![0; states], 0, 0);
    for (from, to) in hypothesis.states().flat_map(|from| targets(from).map(move |to| (from, to))) {
        steps += 1;
        match from == to || (is_moore && targets(to).any(|back| back == from)) {
            true => returns += 1,
            false => arrivals[to.index()] += 1,
        }
    }
    let outputs_after = |from| actions().filter_map(move |by| Some(hypothesis.step(from, by)?.output));
    let outputs: FxHashSet<Output> = hypothesis.states().flat_map(outputs_after).collect();
    let allowance = match outputs.len() < states {
        true => MET_BY_CHANCE / states as f64,
        false if states < FEWEST_TALKATIVE_STATES => return false,
        false => 0.0,
    };
    f64::from(returns + arrivals.into_iter().max().unwrap_or(0)) < (TANGLED + allowance) * f64::from(steps)
}

/// What an action is good for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Worth {
    /// It mostly changes nothing, or forgets where it was taken.
    Nothing,
    /// Taken again, it often comes back.
    Once,
    Again,
}

impl Worth {
    pub fn of(hypothesis: &Hypothesis, symbol: Symbol) -> Self {
        let mut arrivals: FxHashMap<StateId, u32> = FxHashMap::default();
        let (mut steps, mut stays, mut returns) = (0, 0, 0);
        for from in hypothesis.states().take(*JUDGED_STATES.end()) {
            let Some(to) = hypothesis.target(from, symbol) else { continue };
            steps += 1;
            returns += u32::from(hypothesis.target(to, symbol) == Some(from));
            match from == to {
                true => stays += 1,
                false => *arrivals.entry(to).or_default() += 1,
            }
        }
        let is_past = |count: u32, (some, share): (f64, f64)| f64::from(count) > some + share * f64::from(steps);
        match is_past(stays + arrivals.into_values().max().unwrap_or(0), FORGETTING) {
            true => Self::Nothing,
            false if is_past(returns, RETURNING) => Self::Once,
            false => Self::Again,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::automaton::{Alphabet, Dfa};

    #[test]
    fn resets_idlers_and_toggles_are_told_from_a_counter() {
        let row = |state: u32| [0, state, state ^ 1, (state + 1) % 12].map(StateId);
        let dfa = Dfa::new(Alphabet::of_size(4).unwrap(), (0..12).flat_map(row).collect(), vec![true; 12]);
        let hypothesis = Hypothesis::of_language(&dfa);
        let worths: Vec<Worth> = hypothesis.symbols().map(|symbol| Worth::of(&hypothesis, symbol)).collect();
        assert_eq!(worths, [Worth::Nothing, Worth::Nothing, Worth::Once, Worth::Again]);
    }
}
