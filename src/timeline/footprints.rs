//! Where the run's steps took the agent, in a target that has a map.

use bincode::{Decode, Encode};

use super::{Log, Moment, Route};
use crate::agent::Walk;
use crate::world::{Cell, State, World};

/// Steps of one episode between two snapshots, and so the most that a seek replays.
const SNAPSHOT_INTERVAL: usize = 512;

#[derive(Default, Encode, Decode)]
pub(super) struct Footprints {
    /// The cell after each step, numbered row by row.
    cells: Vec<u32>,
    /// The world's state once so many of the run's steps were taken.
    snapshots: Vec<(usize, State)>,
}

impl Footprints {
    /// Moves `later`'s contents over, and leaves it its room.
    pub fn append(&mut self, later: &mut Self) {
        self.cells.append(&mut later.cells);
        self.snapshots.append(&mut later.snapshots);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.cells[..]) + size_of_val(&self.snapshots[..])
    }
}

/// Follows the agent's walks in a copy of the world, in the worker.
pub(super) struct Tracker<'a> {
    world: &'a World,
    state: State,
    steps: usize,
    episode_steps: usize,
    fresh: Footprints,
}

impl<'a> Tracker<'a> {
    pub fn new(world: &'a World) -> Self {
        Self { world, state: world.start(), steps: 0, episode_steps: 0, fresh: Footprints::default() }
    }

    pub fn follow(&mut self, walk: &Walk) -> &mut Footprints {
        if walk.reset {
            (self.state, self.episode_steps) = (self.world.start(), 0);
        }
        for &action in &walk.steps {
            self.world.advance(&mut self.state, action);
            (self.steps, self.episode_steps) = (self.steps + 1, self.episode_steps + 1);
            let Cell { x, y } = self.state.cell();
            self.fresh.cells.push((y * self.world.width() + x) as u32);
            if self.episode_steps.is_multiple_of(SNAPSHOT_INTERVAL) {
                self.fresh.snapshots.push((self.steps, self.state.clone()));
            }
        }
        &mut self.fresh
    }
}

impl Log {
    /// Where the agent was after so many steps of a run with no reset.
    pub(super) fn cell_after(&self, world: &World, steps: usize) -> Option<Cell> {
        let Some(last) = steps.checked_sub(1) else { return Some(world.start().cell()) };
        let number = *self.footprints.cells.get(last)? as usize;
        Some(Cell::new(number % world.width(), number / world.width()))
    }

    /// The world's state after the first `steps` of `route`.
    pub fn state_along(&self, world: &World, route: &Route<'_>, steps: usize) -> State {
        let snapshots = &self.footprints.snapshots;
        let nearest = route.walked_from.and_then(|from| {
            let (at, state) = snapshots[..snapshots.partition_point(|(at, _)| *at <= from + steps)].last()?;
            (*at > from).then(|| (at - from, state.clone()))
        });
        let (done, mut state) = nearest.unwrap_or_else(|| (0, world.start()));
        route.word[done..steps].iter().for_each(|&action| world.advance(&mut state, action));
        state
    }
}

/// How often each cell has been stepped on. It follows the moments of one run, back and forth.
#[derive(Default)]
pub struct Heat {
    visits: Vec<u32>,
    width: usize,
    steps: usize,
    most: u32,
}

impl Heat {
    pub fn follow(&mut self, moment: &Moment<'_>) {
        let Some(world) = moment.job.target.world() else { return };
        self.width = world.width();
        self.visits.resize(world.width() * world.height(), 0);
        let (cells, steps) = (&moment.log.footprints.cells, moment.log.tally(moment.cursor).steps());
        if steps < self.steps {
            cells[steps..self.steps].iter().for_each(|&cell| self.visits[cell as usize] -= 1);
            self.most = self.visits.iter().copied().max().unwrap_or(0);
        }
        for &cell in &cells[self.steps.min(steps)..steps] {
            self.visits[cell as usize] += 1;
            self.most = self.most.max(self.visits[cell as usize]);
        }
        self.steps = steps;
    }

    pub fn visits(&self, cell: Cell) -> u32 {
        self.visits.get(cell.y * self.width + cell.x).filter(|_| cell.x < self.width).copied().unwrap_or(0)
    }

    /// From 0 for a cell never visited to 1 for the busiest, on a scale that keeps rare visits in sight.
    pub fn warmth(&self, cell: Cell) -> f32 {
        (self.visits(cell) as f32 / self.most.max(1) as f32).powf(0.4)
    }
}
