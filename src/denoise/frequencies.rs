//! The map of a world in which no outcome dominates: how often each action leads from each view to each other.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Outside;
use super::map::Votes;
use crate::automaton::Symbol;
use crate::environment::Observation;
use crate::learn::{Purpose, Stop};

/// The tries of each step, which give its frequencies to within about 0.02.
const TRIES: u32 = 500;
/// Steps that are hard to reach get fewer, once the tries of all have cost this many actions each.
const ACTIONS_A_TRY: u64 = 4;

const DISCOUNT: f64 = 0.97;
const SWEEPS: usize = 4;

/// Its states are what was observed.
#[derive(Default)]
pub(crate) struct Frequencies {
    width: usize,
    states: IndexSet<Observation, FxBuildHasher>,
    starts: Votes,
    steps: Vec<Votes>,
    /// For each state, how much is still wanted from there on.
    worth: Vec<f64>,
}

impl Frequencies {
    pub fn new(width: usize) -> Self {
        Self { width, ..Self::default() }
    }

    pub fn states(&self) -> impl Iterator<Item = Observation> {
        self.states.iter().copied()
    }

    /// What a reset showed most often.
    pub fn start(&self) -> Option<usize> {
        self.starts.leader()
    }

    /// The states that the step led to, and how often.
    pub fn counts(&self, state: usize, action: Symbol) -> &[(usize, u32)] {
        self.steps[state * self.width + action.index()].counts()
    }

    pub(super) fn sample(&mut self, outside: &mut dyn Outside) -> Result<(), Stop> {
        let (mut at, mut planned) = (None, 0);
        for actions in 0.. {
            if actions >= planned {
                let open = self.states().zip(self.steps.chunks(self.width.max(1))).filter(|(seen, _)| !seen.over);
                let tries: Vec<u32> = open.flat_map(|(_, steps)| steps).map(Votes::total).collect();
                let allowed = tries.len() as u64 * u64::from(TRIES) * ACTIONS_A_TRY;
                if actions > 0 && (actions > allowed || tries.iter().all(|&tries| tries >= TRIES)) {
                    break;
                }
                (0..SWEEPS).for_each(|_| self.sweep());
                planned = actions + 1 + tries.len() as u64 / 2;
            }
            let from_start = self.start().map_or(0.0, |start| DISCOUNT * self.worth[start]);
            let step = at.and_then(|at| Some((at, self.best(at).filter(|&(_, worth)| worth >= from_start / 2.0)?.0)));
            let seen = outside.act(step.map(|(_, action)| Symbol::new(action)), Purpose::Discover)?;
            at = seen.map(|seen| self.states.insert_full(seen).0);
            self.steps.resize_with(self.states.len() * self.width, Votes::default);
            self.worth.resize(self.states.len(), 1.0 / (1.0 - DISCOUNT));
            let votes = step.map_or(&mut self.starts, |(from, action)| &mut self.steps[from * self.width + action]);
            at.into_iter().for_each(|to| votes.add(to, 1));
        }
        Ok(())
    }

    /// A round of value iteration, in which the reward is for a step that lacks tries.
    fn sweep(&mut self) {
        for state in (0..self.states.len()).rev() {
            self.worth[state] = self.best(state).map_or(0.0, |(_, worth)| worth);
        }
    }

    fn best(&self, state: usize) -> Option<(usize, f64)> {
        let worth = |votes: &Votes| {
            let tries = f64::from(votes.total());
            let later: f64 = votes.counts().iter().map(|&(to, count)| f64::from(count) * self.worth[to]).sum();
            let reward = if votes.total() < TRIES { 1.0 / (1.0 + tries).sqrt() } else { 0.0 };
            if tries == 0.0 { 1.0 / (1.0 - DISCOUNT) } else { reward + DISCOUNT * later / tries }
        };
        let steps = self.steps[state * self.width..][..self.width].iter().filter(|_| !self.states[state].over);
        steps.map(worth).enumerate().max_by(|left, right| left.1.total_cmp(&right.1))
    }
}
