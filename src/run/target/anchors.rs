//! Where an automaton's states lie on a world's map.

use std::collections::VecDeque;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::automaton::{Dfa, StateId, Symbol};
use crate::diagram::{Anchor, Anchors, Ground, Heading, Landmark, LandmarkKind, Likeness, Palette};
use crate::run::Rule;
use crate::world::{Cell, Direction, Picture, Place, Sight, State, Tile, World};

/// Past this many on all the sheets together, later sheets show none.
const MOST_LANDMARKS: usize = 200_000;

/// Puts each state of `dfa`, which has the alphabet of `world`, where its access word leaves the agent.
pub fn anchors(dfa: &Dfa, world: &World) -> Anchors {
    anchors_by_rules(dfa, world, world.start(), &[])
}

/// The same from `start`, with a phase for each state of `rules` as well, which is named by what has happened.
pub(crate) fn anchors_by_rules(dfa: &Dfa, world: &World, start: State, rules: &[&Rule]) -> Anchors {
    let tree = dfa.access_tree();
    let mut phases: IndexSet<(Sight, Vec<usize>), FxBuildHasher> = IndexSet::default();
    let stands_out = |&cell: &Cell| landmark_kind(world.tile(cell), ' ').is_some();
    let (cells, mut landmarks): (Vec<Cell>, Vec<Vec<Landmark>>) =
        (world.cells().filter(stands_out).collect(), Vec::new());
    let with_landmarks = MOST_LANDMARKS
        / (cells.len() + world.crates(&world.start()).count() + world.things(&world.start()).count() + 1);
    let mut states = vec![None; dfa.len()];
    let mut queue = VecDeque::from([(StateId::START, start, vec![0; rules.len()])]);
    while let Some((id, state, memory)) = queue.pop_front() {
        if state.is_over() {
            continue;
        }
        states[id.index()] = Some(Anchor {
            x: state.cell().x as u32,
            y: state.cell().y as u32,
            heading: world.has_heading().then(|| heading(state.heading())),
            phase: phases.insert_full((Sight { pose: None, ..world.overview(&state) }, memory.clone())).0 as u32,
        });
        if landmarks.len() < phases.len().min(with_landmarks) {
            landmarks.push(landmarks_in(world, &state, &cells));
        }
        for (symbol, &target) in dfa.alphabet().symbols().zip(dfa.row(id)) {
            if tree.parent(target) == Some((id, symbol)) {
                let (next, motion) = world.trace(&state, symbol);
                let after = rules.iter().zip(&memory).map(|(rule, &at)| rule.after_motion(at, symbol, &motion));
                queue.push_back((target, next, after.collect()));
            }
        }
    }

    let open = world.cells().map(|cell| *world.tile(cell) != Tile::Wall).collect();
    Anchors {
        states,
        phases: phases.iter().map(|(phase, memory)| title(world, phase, rules, memory)).collect(),
        landmarks,
        moves: world.alphabet().symbols().map(|action| fixed_direction(world, action)).collect(),
        ground: Ground { width: world.width() as u32, open },
    }
}

fn fixed_direction(world: &World, action: Symbol) -> Option<Heading> {
    Some(world.move_of(action)).filter(|movement| !movement.has_heading())?.direction(Direction::Up).map(heading)
}

/// The arrow that stands for an action, if that is a move with its usual letter.
pub(crate) fn arrow_of(world: &World, action: Symbol) -> Option<&'static str> {
    fixed_direction(world, action)?.arrow_for(world.alphabet().name(action))
}

fn landmark_kind(tile: &Tile, letter: char) -> Option<LandmarkKind> {
    Some(match tile {
        Tile::Mark => LandmarkKind::Mark(letter),
        Tile::Key(_) => LandmarkKind::Key,
        Tile::Switch(_) => LandmarkKind::Switch,
        Tile::Door(_) | Tile::Gate(_) => LandmarkKind::Barrier,
        Tile::Lava => LandmarkKind::Lava,
        _ => return None,
    })
}

/// The crates and things, and what is on `cells`, but for the keys that are held and the doors that they open.
fn landmarks_in(world: &World, state: &State, cells: &[Cell]) -> Vec<Landmark> {
    let at = |cell: Cell, kind, hue| Landmark { x: cell.x as u32, y: cell.y as u32, kind, hue, likeness: None };
    let standing = cells.iter().filter_map(|&cell| {
        let (tile, letter) = (world.tile(cell), world.letter(cell));
        let is_gone = matches!(tile, Tile::Key(name) | Tile::Door(name) if world.holds_key(state, name));
        let kind = landmark_kind(tile, letter).filter(|_| !is_gone)?;
        let likeness = world.ground_look(cell).map(|_| Likeness { letter, heading: None });
        Some(Landmark { likeness, ..at(cell, kind, name_of(tile, letter).map_or(0, |name| hue(world, &name))) })
    });
    let crates = world.crates(state).map(|cell| at(cell, LandmarkKind::Crate, Palette::hue("orange", [])));
    let things = world.things(state).filter_map(|thing| match thing.place {
        Place::At(cell) if !thing.is_hidden => {
            let kind = match thing.look.picture {
                Some(Picture::BuiltIn("key")) => LandmarkKind::Key,
                Some(Picture::BuiltIn("lock" | "door-locked" | "door-closed")) => LandmarkKind::Barrier,
                Some(Picture::BuiltIn("belt" | "arrow")) if let Some(way) = thing.heading => {
                    LandmarkKind::Belt(heading(way))
                }
                _ => LandmarkKind::Mark(thing.letter),
            };
            let likeness = Some(Likeness { letter: thing.letter, heading: thing.heading.map(heading) });
            Some(Landmark { likeness, ..at(cell, kind, hue(world, thing.look.colour.unwrap_or(&thing.look.name))) })
        }
        _ => None,
    });
    standing.chain(crates).chain(things).collect()
}

/// The place in a palette's series of a key, switch, portal, rule, mark or thing of `world`.
pub(crate) fn hue(world: &World, name: &str) -> usize {
    let names: Vec<String> = world.scene().legend.iter().filter_map(|(&letter, tile)| name_of(tile, letter)).collect();
    Palette::hue(name, names.iter().map(String::as_str))
}

/// The name that gives a tile its colour.
pub(crate) fn name_of(tile: &Tile, letter: char) -> Option<String> {
    match tile.thing().map_or(tile.bare(), |_| tile) {
        Tile::Thing(thing) => Some(thing.look.colour.map_or(thing.look.name.clone(), str::to_owned)),
        Tile::Key(name) | Tile::Door(name) | Tile::Switch(name) | Tile::Portal(name) => Some(name.clone()),
        Tile::Gate(condition) => Some(condition.first_name().unwrap_or_default().to_owned()),
        Tile::Mark => Some(letter.to_string()),
        _ => None,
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

/// What sets `phase` apart from the start's, such as "after coffee; holding gold".
fn title(world: &World, phase: &Sight, rules: &[&Rule], memory: &[usize]) -> String {
    let start = world.first_overview();
    let moved = phase.crates.iter().filter(|point| start.crates.binary_search(point).is_err());
    let moved: Vec<String> = moved.map(ToString::to_string).collect();
    let parts = [
        (!phase.keys.is_empty()).then(|| format!("holding {}", phase.keys.join(", "))),
        (!phase.switches.is_empty()).then(|| format!("{} on", phase.switches.join(", "))),
        (!moved.is_empty()).then(|| format!("crate pushed to {}", moved.join(" "))),
    ];
    let happened =
        rules.iter().zip(memory).filter(|&(_, &state)| state > 0).map(|(rule, &state)| rule.states[state].clone());
    let things = world.describe_things(phase, &start.things);
    happened.chain(parts.into_iter().flatten()).chain(things).collect::<Vec<_>>().join("; ")
}
