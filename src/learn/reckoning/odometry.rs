//! Counts steps. A step that changes the view has moved. One that does not is a bump, unless
//! the same action from the same view has changed it somewhere, as along a corridor.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::automaton::Symbol;
use crate::environment::View;

pub(super) const AXES: usize = 3;

/// With more places than this for each view, the count is taken to be drifting, as it does round a torus.
const PLACES_A_VIEW: usize = 128;

/// Where the agent is, and which way it faces, as counted from the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::learn) struct Pose {
    at: [i16; AXES],
    quarter_turns: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Motion {
    Still,
    /// So many quarters.
    Turn(u8),
    /// Along an axis, which turns with the agent.
    Shift {
        axis: usize,
        by: i16,
    },
}

#[derive(Clone, Debug)]
pub(in crate::learn) struct Odometry {
    motions: Vec<Motion>,
    repeats: u32,
    movers: FxHashSet<(View, Symbol)>,
    /// For the other steps that have been taken, how often each has been taken again at once.
    bumps: FxHashMap<(View, Symbol), u32>,
    views: FxHashSet<View>,
    is_stale: bool,
}

impl Odometry {
    pub(super) fn new(motions: Vec<Motion>, repeats: u32) -> Self {
        let (movers, bumps, views) = Default::default();
        Self { motions, repeats, movers, bumps, views, is_stale: false }
    }

    /// Whether a step that was counted as a bump has since turned out to move.
    pub fn is_stale(&self) -> bool {
        self.is_stale
    }

    pub fn is_adrift(&self, places: usize) -> bool {
        places > PLACES_A_VIEW * (self.views.len() + 1)
    }

    /// Whether the step has left the view as it is, and must be repeated to tell a wall from a corridor.
    pub fn is_unsettled(&self, view: View, symbol: Symbol) -> bool {
        self.bumps.get(&(view, symbol)).is_some_and(|&repeats| repeats < self.repeats)
    }

    /// Forgets all but which steps move, before everything is counted again.
    pub fn rewind(&mut self) {
        self.bumps.clear();
        self.is_stale = false;
    }

    fn note_mover(&mut self, view: View, symbol: Symbol) {
        self.is_stale |= self.movers.insert((view, symbol)) && self.bumps.remove(&(view, symbol)).is_some();
    }

    /// The pose after a step from one view to the next. `is_repeat` says that the step before was the same.
    pub fn step(&mut self, (from, mut pose): (View, Pose), symbol: Symbol, to: View, is_repeat: bool) -> Pose {
        self.views.insert(to);
        match self.motions[symbol.index()] {
            Motion::Still => {}
            Motion::Turn(quarters) => pose.quarter_turns = (pose.quarter_turns + quarters) % 4,
            Motion::Shift { .. } if from == to && !self.movers.contains(&(from, symbol)) => {
                *self.bumps.entry((from, symbol)).or_default() += u32::from(is_repeat);
            }
            Motion::Shift { axis, by } => {
                self.note_mover(from, symbol);
                // Along a corridor the way back leaves the view as it is too.
                let back = self.motions.iter().position(|&other| other == Motion::Shift { axis, by: -by });
                back.filter(|_| from == to).into_iter().for_each(|back| self.note_mover(from, Symbol::new(back)));
                let turned = |(axis, by): (usize, i16), _| [(1, by), (0, -by)].get(axis).copied().unwrap_or((axis, by));
                let (axis, by) = (0..pose.quarter_turns).fold((axis, by), turned);
                pose.at[axis] = pose.at[axis].wrapping_add(by);
            }
        }
        pose
    }
}
