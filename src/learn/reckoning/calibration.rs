//! Finds out what the actions do from what undoes them: the same again, three more of it, another
//! action, or turning about and doing it again.

use rand::RngExt;

use super::odometry::{AXES, Motion};
use crate::automaton::{SeededRng, Symbol, Word};
use crate::learn::{NodeId, Oracle, Purpose, Stop};

/// A way back is believed once it has restored the view this often, and never failed to.
const RETURNS: u32 = 4;
const TRIALS_AN_ACTION: usize = 40;

/// An action is taken this often in the hope that it changes the view.
const PUSHES: usize = 3;

/// For one action: the way back that is on trial, by its place in [`way_back`]'s order, and how often it has worked.
#[derive(Clone, Copy, Default)]
struct Trial {
    way: usize,
    returns: u32,
}

const FOUR_TIMES: usize = 1;
const FIRST_OTHER: usize = 2;

fn is_turn(trial: &Trial) -> bool {
    trial.way == FOUR_TIMES && trial.returns >= RETURNS
}

/// `None` once the ways have run out, or while the last of them waits for a turn to be found.
fn way_back(trials: &[Trial], symbol: Symbol) -> Option<Word> {
    match trials[symbol.index()].way {
        0 => Some(vec![symbol]),
        FOUR_TIMES => Some(vec![symbol; 3]),
        way if way < FIRST_OTHER + trials.len() => Some(vec![Symbol::new(way - FIRST_OTHER)]),
        way if way == FIRST_OTHER + trials.len() => {
            trials.iter().position(is_turn).map(Symbol::new).map(|turn| vec![turn, turn, symbol, turn, turn])
        }
        _ => None,
    }
}

/// Walks on from where the agent is. `None` if no action seems to move it over a grid.
pub(super) fn motions(actions: usize, oracle: &mut Oracle, rng: &mut SeededRng) -> Result<Option<Vec<Motion>>, Stop> {
    oracle.intend(Purpose::Discover)?;
    let (mut trials, mut at) = (vec![Trial::default(); actions], oracle.position());
    for _ in 0..TRIALS_AN_ACTION * actions {
        let is_open = |trials: &[Trial], symbol: Symbol| {
            trials[symbol.index()].returns < RETURNS && way_back(trials, symbol).is_some()
        };
        let living = at.filter(|&at| !oracle.tree().output(at).over()).or(oracle.may_reset().then_some(NodeId::ROOT));
        let Some(mut node) = living.filter(|_| (0..actions).any(|index| is_open(&trials, Symbol::new(index)))) else {
            break;
        };
        let (symbol, view) = (Symbol(rng.random_range(0..actions as u16)), oracle.tree().observation(node).view);
        for _ in 0..PUSHES {
            if oracle.tree().observation(node).view == view {
                node = oracle.follow(node, &[symbol])?.0;
            }
        }
        let has_changed = oracle.tree().observation(node).view != view && !oracle.tree().output(node).over();
        if let Some(way) = way_back(&trials, symbol).filter(|_| has_changed && is_open(&trials, symbol)) {
            node = oracle.follow(node, &way)?.0;
            let trial = &mut trials[symbol.index()];
            match oracle.tree().observation(node).view == view {
                true => trial.returns += 1,
                false => *trial = Trial { way: trial.way + 1, returns: 0 },
            }
        }
        at = oracle.position().map(|_| node);
    }
    Ok(concluded(&trials))
}

fn concluded(trials: &[Trial]) -> Option<Vec<Motion>> {
    let (mut motions, mut axes) = (vec![Motion::Still; trials.len()], 0);
    for (order, (index, _)) in trials.iter().enumerate().filter(|(_, trial)| is_turn(trial)).enumerate() {
        motions[index] = Motion::Turn(if order == 0 { 1 } else { 3 });
    }
    let undone = trials.iter().enumerate().filter(|(_, trial)| trial.returns >= RETURNS && trial.way >= FIRST_OTHER);
    for (index, trial) in undone {
        let opposite = trial.way - FIRST_OTHER;
        let is_free = |index: usize| motions.get(index).is_none_or(|&motion| motion == Motion::Still);
        if is_free(index) && is_free(opposite) && axes < AXES {
            motions[index] = Motion::Shift { axis: axes, by: 1 };
            if let Some(motion) = motions.get_mut(opposite) {
                *motion = Motion::Shift { axis: axes, by: -1 };
            }
            axes += 1;
        }
    }
    (axes > 0).then_some(motions)
}
