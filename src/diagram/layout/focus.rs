//! The focus layout: one state at the origin, with the states near it.

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::{CELL, Job, Placed};
use crate::automaton::StateId;
use crate::diagram::{Node, Point};

pub(super) fn place(job: &Job, centre: StateId) -> Placed {
    let ways: FxHashSet<_> = job.dfa.alphabet().symbols().filter_map(|symbol| job.heading(symbol)).collect();
    match job.machine {
        Some(_) => on_both_sides(job, centre),
        None if ways.len() == 4 => by_direction(job, centre),
        None => in_columns(job, centre),
    }
}

/// A machine's labels are long, so there is room only for where the state leads.
fn on_both_sides(job: &Job, centre: StateId) -> Placed {
    const MOST: usize = 10;
    const ROW_HEIGHT: f32 = 150.0;
    let targets: IndexSet<StateId> = job.dfa.row(centre).iter().copied().filter(|&next| next != centre).collect();
    let (count, pitch) = (targets.len().min(MOST), 0.85 * job.labelled_pitch());
    let mut nodes = vec![None; job.dfa.len()];
    nodes[centre.index()] = Some(Node::new(Point::ZERO));
    for (index, state) in targets.into_iter().take(MOST).enumerate() {
        let (x, rows) = if index % 2 == 0 { (pitch, count.div_ceil(2)) } else { (-pitch, count / 2) };
        let y = (index / 2) as f32 - (rows - 1) as f32 / 2.0;
        nodes[state.index()] = Some(Node::new(Point::new(x, y * ROW_HEIGHT)));
    }
    Placed { nodes, ..Placed::on_grid(&[], pitch, f32::INFINITY) }
}

/// Each state lies the way of the move that reaches it: a patch of the map, whatever the phase.
fn by_direction(job: &Job, centre: StateId) -> Placed {
    const MOVES: usize = 3;
    let mut spots = vec![None; job.dfa.len()];
    spots[centre.index()] = Some((0, 0));
    let mut taken = FxHashSet::from_iter([(0, 0)]);
    let mut rim = vec![(centre, (0, 0))];
    for _ in 0..MOVES {
        for (state, (x, y)) in std::mem::take(&mut rim) {
            for (symbol, &next) in job.dfa.alphabet().symbols().zip(job.dfa.row(state)) {
                let Some((right, down)) = job.heading(symbol).map(|heading| heading.offset()) else { continue };
                let spot = (x + right, y + down);
                if job.shows(next) && spots[next.index()].is_none() && taken.insert(spot) {
                    spots[next.index()] = Some(spot);
                    rim.push((next, spot));
                }
            }
        }
    }
    Placed { cell: Some(CELL), ..Placed::on_grid(&spots, CELL, 3.0) }
}

/// What leads here on the left, and the next two steps on the right.
fn in_columns(job: &Job, centre: StateId) -> Placed {
    const TALLEST: usize = 9;
    let (pitch, row_height) = (job.labelled_pitch() + 70.0, 125.0);
    let mut nodes = vec![None; job.dfa.len()];
    let mut column = |x: f32, candidates: &mut dyn Iterator<Item = StateId>| {
        let mut states = Vec::new();
        for state in candidates {
            if states.len() < TALLEST && job.shows(state) && nodes[state.index()].is_none() && !states.contains(&state)
            {
                states.push(state);
            }
        }
        for (row, state) in states.iter().enumerate() {
            let y = row as f32 - (states.len() - 1) as f32 / 2.0;
            nodes[state.index()] = Some(Node::new(Point::new(x * pitch, y * row_height)));
        }
        states
    };
    column(0.0, &mut [centre].into_iter());
    let next = column(1.0, &mut job.dfa.row(centre).iter().copied());
    column(-1.0, &mut job.dfa.states().filter(|&state| job.dfa.row(state).contains(&centre)).take(TALLEST));
    if next.len() * job.dfa.alphabet().len() <= TALLEST {
        column(2.0, &mut next.iter().flat_map(|&state| job.dfa.row(state)).copied());
    }
    Placed { nodes, ..Placed::on_grid(&[], pitch, f32::INFINITY) }
}
