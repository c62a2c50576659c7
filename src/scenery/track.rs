//! The way that one mover goes within an action.

use super::walk::Step;
use super::{middle, way};
use crate::diagram::Point;
use crate::world::{Cell, Leg, Mover};

/// How far into a cell's side a blocked agent gets, as a share of the cell.
const BUMP: f32 = 0.3;

/// Half of a leg, so that one which wraps round leaves by one edge and comes in at the other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stride {
    pub ends: [Point; 2],
    /// The mover's size at each end. It vanishes to jump.
    scales: [f32; 2],
    pub leaves_trail: bool,
}

/// Each stride takes the same time.
#[derive(Clone, Debug, Default)]
pub(super) struct Track(pub Vec<Stride>);

impl Track {
    fn along<'a>(legs: impl Iterator<Item = &'a Leg>) -> Self {
        let strides = legs.flat_map(|leg| {
            let (from, to, half) = (middle(leg.from), middle(leg.to), leg.direction.map_or(Point::ZERO, way) * 0.5);
            let (leaves_trail, between) = (leg.direction.is_some(), if leg.direction.is_some() { 1.0 } else { 0.0 });
            [
                Stride { ends: [from, from + half], scales: [1.0, between], leaves_trail },
                Stride { ends: [to - half, to], scales: [between, 1.0], leaves_trail },
            ]
        });
        Self(strides.collect())
    }

    pub fn of(step: &Step, mover: Mover) -> Self {
        let mut track = Self::along(step.motion.legs.iter().filter(|leg| leg.mover == mover));
        if let Some(direction) = step.motion.direction.filter(|_| mover == Mover::Agent && step.motion.bumped) {
            let (at, scales) = (middle(step.from), [1.0; 2]);
            let there = Stride { ends: [at, at + way(direction) * BUMP], scales, leaves_trail: true };
            track.0.splice(0..0, [there, Stride { ends: [there.ends[1], at], scales, leaves_trail: false }]);
        }
        track
    }

    /// Crates are all alike, so the one that ends on `cell` is followed backwards.
    pub fn of_crate(step: &Step, mut cell: Cell) -> Self {
        let own = step.motion.legs.iter().rev().filter(|leg| {
            let is_own = leg.mover == Mover::Crate && leg.to == cell;
            cell = if is_own { leg.from } else { cell };
            is_own
        });
        Self::along(own.collect::<Vec<_>>().into_iter().rev())
    }

    /// The mover's place and size when `share` of the time has gone. `None` if it goes nowhere.
    pub fn at(&self, share: f32) -> Option<(Point, f32)> {
        let gone = share * self.0.len() as f32;
        let index = (gone as usize).min(self.0.len().checked_sub(1)?);
        let (Stride { ends: [from, to], scales: [first, last], .. }, share) = (self.0[index], gone - index as f32);
        Some((from.lerp(to, share), first + (last - first) * share))
    }
}
