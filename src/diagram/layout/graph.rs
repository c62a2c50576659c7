//! The graph layout: states on a grid, untangled when they are few and in linear time when they are many.

use rustc_hash::FxHashSet;

use super::{Job, Memory, Placed, Spot, untangle};
use crate::automaton::StateId;
use crate::diagram::Origin;

/// The most states that are untangled by search.
const FEW: usize = 40;
/// More states than this cannot all be labelled on one screen.
const MOST_READ_WHOLE: usize = 120;

pub(super) fn place(job: &Job) -> Placed {
    let states: Vec<StateId> = job.states().collect();
    let few = states.len() <= FEW;
    // A large layout decays as states are fitted in, so it starts again when they have grown by half.
    let is_sound = |memory: &&Memory| match few {
        true => memory.fresh_at <= FEW,
        false => (memory.fresh_at / 2..=memory.fresh_at * 3 / 2).contains(&states.len()),
    };
    let memory = job.previous.map(|previous| &previous.memory).filter(is_sound);
    let kept = |state: StateId| match job.origins.get(state.index()) {
        Some(Origin::Kept(old)) => memory?.spots[old.index()],
        _ => None,
    };
    let homes: Vec<Option<Spot>> = job.dfa.states().map(|state| kept(state).filter(|_| job.shows(state))).collect();
    let mut spots = if memory.is_some() { fit_in(job, &states, homes.clone()) } else { afresh(job, &states) };
    if few {
        untangle::untangle(job, &states, &homes, &mut spots);
    }
    let is_sparse = states.len() * job.dfa.alphabet().len() <= 100;
    let reach = if few && is_sparse { f32::INFINITY } else { 2.3 };
    let placed = Placed::on_grid(&spots, job.labelled_pitch() + if is_sparse { 0.0 } else { 40.0 }, reach);
    let fresh_at = memory.filter(|_| !few).map_or(states.len(), |memory| memory.fresh_at);
    let is_read_whole = states.len() <= MOST_READ_WHOLE && job.machine.is_none();
    let slack = if is_read_whole { (placed.pitch / (112.0 + job.widest_name())).max(1.0) } else { 1.0 };
    Placed { memory: Memory { spots, fresh_at, ..Memory::default() }, slack, ..placed }
}

/// Puts each state that has no spot on a free one near the state before it, or else below the rest.
fn fit_in(job: &Job, states: &[StateId], mut spots: Vec<Option<Spot>>) -> Vec<Option<Spot>> {
    let mut taken: FxHashSet<Spot> = spots.iter().flatten().copied().collect();
    let mut nearby: Vec<Spot> = (-3..=3).flat_map(|x| (-3..=3).map(move |y| (x, y))).collect();
    nearby.sort_by_key(|&(x, y)| (x * x + y * y, -x, -y));
    let (width, below) = taken.iter().fold((1, 0), |(width, below), &(x, y)| (width.max(x + 1), below.max(y + 1)));
    let mut spare = (0..).map(|index| (index % width, below + index / width));
    for &state in states {
        if spots[state.index()].is_none() {
            let (x, y) = job.tree.parent(state).and_then(|(parent, _)| spots[parent.index()]).unwrap_or_default();
            let near = nearby.iter().map(|(right, down)| (x + right, y + down));
            spots[state.index()] = near.chain(&mut spare).find(|&spot| taken.insert(spot));
        }
    }
    spots
}

fn afresh(job: &Job, states: &[StateId]) -> Vec<Option<Spot>> {
    let mut depths = vec![0; job.dfa.len()];
    for &state in states {
        depths[state.index()] = job.tree.parent(state).map_or(0, |(parent, _)| depths[parent.index()] + 1);
    }
    let layers: Vec<&[StateId]> = states.chunk_by(|one, next| depths[one.index()] == depths[next.index()]).collect();
    let tallest = layers.iter().map(|layer| layer.len()).max().unwrap_or(1);
    let mut spots = vec![None; job.dfa.len()];
    if tallest * tallest <= 3 * states.len() {
        in_columns(&layers, tallest, job.options.aspect, &mut spots);
    } else {
        along_a_curve(job, states, &mut spots);
    }
    spots
}

/// One column for each length of access word. A long band of them turns back and forth.
fn in_columns(layers: &[&[StateId]], tallest: usize, aspect: f32, spots: &mut [Option<Spot>]) {
    let band_height = tallest + usize::from(tallest > 1);
    let bands = (layers.len() as f32 / (band_height as f32 * aspect)).sqrt().floor().max(1.0) as usize;
    let columns = layers.len().div_ceil(bands);
    for (depth, layer) in layers.iter().enumerate() {
        let (band, along) = (depth / columns, depth % columns);
        let x = if band % 2 == 0 { along } else { columns - 1 - along };
        let top = band * band_height + (tallest - layer.len()) / 2;
        for (y, state) in (top..).zip(*layer) {
            spots[state.index()] = Some((x as i32, y as i32));
        }
    }
}

/// The access tree, depth first along a Hilbert curve, which keeps each subtree together.
fn along_a_curve(job: &Job, states: &[StateId], spots: &mut [Option<Spot>]) {
    let parent = |state| job.tree.parent(state).map(|(parent, _)| parent.index());
    let mut sizes = vec![1_u32; job.dfa.len()];
    for &state in states.iter().rev() {
        if let Some(parent) = parent(state) {
            sizes[parent] += sizes[state.index()];
        }
    }
    let side = 1 << (states.len() as f32 / job.options.aspect).sqrt().log2().round().max(0.0) as u32;
    // The next unused position within each state's subtree, and last of all outside every subtree.
    let mut unused = vec![0; job.dfa.len() + 1];
    for &state in states {
        let within = parent(state).unwrap_or(job.dfa.len());
        let position = unused[within];
        unused[within] += sizes[state.index()];
        unused[state.index()] = position + 1;
        spots[state.index()] = Some(hilbert(side, position));
    }
}

/// The spot at `position` along a row of Hilbert curves, each `side` spots square.
fn hilbert(side: u32, position: u32) -> Spot {
    let (mut x, mut y, mut rest) = (0, 0, position % (side * side));
    for size in (0..side.ilog2()).map(|level| 1 << level) {
        (x, y) = match rest % 4 {
            0 => (y, x),
            1 => (x, y + size),
            2 => (x + size, y + size),
            _ => (2 * size - 1 - y, size - 1 - x),
        };
        rest /= 4;
    }
    (x + (position / (side * side) * side) as i32, y)
}
