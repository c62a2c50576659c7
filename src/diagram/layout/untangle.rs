//! Anneals a small graph on its grid: short edges, few crossings, the start on the left, and
//! states where they were before.

use rand::RngExt;

use super::{Job, Spot};
use crate::automaton::{StateId, seeded_rng};

const CROSSING: f32 = 1.5;
const THROUGH_A_STATE: f32 = 3.0;
const LEFT_OF_THE_START: f32 = 1.2;
const AWAY_FROM_HOME: f32 = 2.5;
/// With more links than this, crossings cannot be avoided, and cost too much to count.
const MOST_LINKS_UNCROSSED: usize = 48;
/// Bounds the pairs of links that one search compares, to keep it within a frame.
const MOST_WORK: usize = 1_000_000;

/// `homes` holds the spots of the states that were in the previous diagram.
pub(super) fn untangle(job: &Job, states: &[StateId], homes: &[Option<Spot>], spots: &mut [Option<Spot>]) {
    let mut links = Vec::new();
    for (one, &first) in states.iter().enumerate() {
        for (other, &second) in states.iter().enumerate().take(one) {
            if job.dfa.row(first).contains(&second) || job.dfa.row(second).contains(&first) {
                links.push((one, other));
            }
        }
    }
    let ends = |state: usize| links.iter().filter(move |link| link.0 == state || link.1 == state);
    let mut graph = Graph {
        neighbours: (0..states.len()).map(|state| ends(state).map(|link| link.0 + link.1 - state).collect()).collect(),
        links: if links.len() <= MOST_LINKS_UNCROSSED { links } else { Vec::new() },
        spots: states.iter().map(|state| spots[state.index()].unwrap_or_default()).collect(),
        homes: states.iter().map(|state| homes[state.index()]).collect(),
        height_cost: 0.07 * job.options.aspect,
    };
    let newcomers: Vec<usize> = (0..states.len()).filter(|&state| graph.homes[state].is_none()).collect();
    let everyone: Vec<usize> = (0..states.len()).collect();
    graph.anneal(&newcomers, 2.0, 400);
    if (1..states.len()).contains(&newcomers.len()) {
        graph.anneal(&everyone, 0.7, 100);
    }
    for (state, spot) in states.iter().zip(graph.spots) {
        spots[state.index()] = Some(spot);
    }
}

/// States are numbered by their position in the list that is being laid out. The start is 0.
struct Graph {
    neighbours: Vec<Vec<usize>>,
    /// The links whose crossings count.
    links: Vec<(usize, usize)>,
    spots: Vec<Spot>,
    homes: Vec<Option<Spot>>,
    height_cost: f32,
}

impl Graph {
    /// Moves only the states in `free`, and ends on the best arrangement that it met.
    fn anneal(&mut self, free: &[usize], heat: f32, tries_each: usize) {
        let mut rng = seeded_rng(1);
        let most_neighbours = self.neighbours.iter().map(Vec::len).max().unwrap_or(0);
        let work_each = (most_neighbours + 1) * (self.links.len() + 8);
        let tries = (tries_each * free.len()).min(MOST_WORK / work_each);
        let (mut total, mut best) = (0.0, (0.0, self.spots.clone()));
        for done in 0..tries {
            let state = free[rng.random_range(0..free.len() as u32) as usize];
            let near = &self.neighbours[state];
            let beside = near.get(rng.random_range(0..=near.len() as u32) as usize).copied().unwrap_or(state);
            let (old, (x, y)) = (self.spots[state], self.spots[beside]);
            let new = (x + rng.random_range(-1..=1), y + rng.random_range(-1..=1));
            let displaced = self.spots.iter().position(|&spot| spot == new);
            if displaced.is_some_and(|other| other == state || !free.contains(&other)) {
                continue;
            }
            let change = self.shift(state, new) + displaced.map_or(0.0, |other| self.shift(other, old));
            let temperature = heat * (1.0 - done as f32 / tries as f32).powi(2);
            if change <= -temperature * rng.random::<f32>().ln() {
                total += change;
                if total < best.0 - 0.01 {
                    best.0 = total;
                    best.1.copy_from_slice(&self.spots);
                }
            } else {
                self.spots[state] = old;
                if let Some(other) = displaced {
                    self.spots[other] = new;
                }
            }
        }
        self.spots = best.1;
    }

    /// Moves a state, and returns the change in the cost of the whole.
    fn shift(&mut self, state: usize, to: Spot) -> f32 {
        let before = self.cost(state);
        self.spots[state] = to;
        self.cost(state) - before
    }

    /// Every term of the cost that depends on where `state` is.
    fn cost(&self, state: usize) -> f32 {
        let at = self.spots[state];
        let against_start = |(x, y): Spot| {
            let (right, down) = ((x - self.spots[0].0) as f32, (y - self.spots[0].1) as f32);
            (1.0 - right).clamp(0.0, 2.0).powi(2) * LEFT_OF_THE_START / 4.0 + down.abs() * self.height_cost
        };
        let mut cost = match state {
            0 => self.spots[1..].iter().copied().map(against_start).sum(),
            _ => against_start(at),
        };
        if self.homes[state].is_some_and(|home| home != at) {
            cost += AWAY_FROM_HOME;
        }
        let apart = self.links.iter().filter(|link| link.0 != state && link.1 != state);
        let apart = apart.map(|&(one, other)| (self.spots[one], self.spots[other]));
        cost += THROUGH_A_STATE * apart.clone().filter(|&(one, other)| lies_between(at, one, other)).count() as f32;
        for there in self.neighbours[state].iter().map(|&other| self.spots[other]) {
            let squared = (at.0 - there.0).pow(2) + (at.1 - there.1).pow(2);
            cost += (squared as f32).sqrt() + 0.15 * squared as f32;
            if squared > 1 && !self.links.is_empty() {
                cost +=
                    THROUGH_A_STATE * self.spots.iter().filter(|&&spot| lies_between(spot, at, there)).count() as f32;
            }
            cost += CROSSING * apart.clone().filter(|&link| crosses((at, there), link)).count() as f32;
        }
        cost
    }
}

/// Positive if `point` is on one side of the line from `from` to `to`, and negative on the other.
fn side(from: Spot, to: Spot, point: Spot) -> i32 {
    (to.0 - from.0) * (point.1 - from.1) - (to.1 - from.1) * (point.0 - from.0)
}

fn lies_between(point: Spot, one: Spot, other: Spot) -> bool {
    side(one, other, point) == 0
        && (one.0 - point.0) * (other.0 - point.0) + (one.1 - point.1) * (other.1 - point.1) < 0
}

fn crosses((a, b): (Spot, Spot), (c, d): (Spot, Spot)) -> bool {
    side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0
}
