//! Where an automaton's states lie on a world's map.

use std::collections::VecDeque;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::views::Phase;
use crate::automaton::{Dfa, StateId};
use crate::diagram::{Anchor, Anchors, Ground, Heading};
use crate::world::{Direction, Move, Tile, World};

/// Puts each state of `dfa`, which has the alphabet of `world`, where its access word leaves the agent.
pub fn anchors(dfa: &Dfa, world: &World) -> Anchors {
    let tree = dfa.access_tree();
    let mut phases: IndexSet<Phase, FxBuildHasher> = IndexSet::default();
    let mut states = vec![None; dfa.len()];
    let mut queue = VecDeque::from([(StateId::START, world.start())]);
    while let Some((id, state)) = queue.pop_front() {
        if state.is_over() {
            continue;
        }
        states[id.index()] = Some(Anchor {
            x: state.cell().x as u32,
            y: state.cell().y as u32,
            heading: world.has_heading().then(|| heading(state.heading())),
            phase: phases.insert_full(Phase::of(world, &state)).0 as u32,
        });
        for (symbol, &target) in dfa.alphabet().symbols().zip(dfa.row(id)) {
            if tree.parent(target) == Some((id, symbol)) {
                queue.push_back((target, world.step(&state, symbol)));
            }
        }
    }
    let fixed_direction = |symbol| match world.move_of(symbol) {
        Move::Up => Some(Heading::Up),
        Move::Right => Some(Heading::Right),
        Move::Down => Some(Heading::Down),
        Move::Left => Some(Heading::Left),
        Move::Forward | Move::TurnLeft | Move::TurnRight | Move::Wait => None,
    };
    let open = world.cells().map(|cell| *world.tile(cell) != Tile::Wall).collect();
    Anchors {
        states,
        phases: phases.iter().map(|phase| title(phase, &phases[0])).collect(),
        moves: world.alphabet().symbols().map(fixed_direction).collect(),
        ground: Ground { width: world.width() as u32, open },
    }
}

fn heading(direction: Direction) -> Heading {
    match direction {
        Direction::Up => Heading::Up,
        Direction::Right => Heading::Right,
        Direction::Down => Heading::Down,
        Direction::Left => Heading::Left,
    }
}

/// What sets `phase` apart from the start's, such as "holding gold; lamp on".
fn title(phase: &Phase, start: &Phase) -> String {
    let moved = phase.crates.iter().filter(|cell| start.crates.binary_search(cell).is_err());
    let moved: Vec<String> = moved.map(|(y, x)| format!("({x},{y})")).collect();
    let parts = [
        (!phase.keys.is_empty()).then(|| format!("holding {}", phase.keys.join(", "))),
        (!phase.switches.is_empty()).then(|| format!("{} on", phase.switches.join(", "))),
        (!moved.is_empty()).then(|| format!("pushed to {}", moved.join(" "))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
}
