//! A walk, told by where it goes. Nobody can follow a long run of arrows.

use crate::automaton::Symbol;
use crate::diagram::Ground;
use crate::world::{Cell, State, Tile, World};

/// In characters. A longer list of stops loses its middle.
const LONGEST_LIST: usize = 30;

pub(super) struct Itinerary {
    /// What the walk comes to on its way, in order.
    stops: Vec<String>,
    /// The steps up to the last of them.
    pub steps_to_last_stop: usize,
    pub end: Cell,
}

impl Itinerary {
    pub fn of(world: &World, word: &[Symbol]) -> Self {
        let mut state = world.start();
        let mut told = Self { stops: Vec::new(), steps_to_last_stop: 0, end: state.cell() };
        for (step, &action) in word.iter().enumerate() {
            let after = world.step(&state, action);
            let (cell, before) = (after.cell(), std::mem::replace(&mut state, after));
            if std::mem::replace(&mut told.end, cell) == cell {
                continue;
            }
            // A key or a door is news only once.
            let is_spent = matches!(world.tile(cell), Tile::Key(_) | Tile::Door(_));
            if let Some(stop) = stop_name(world, &before, cell).filter(|stop| !(is_spent && told.stops.contains(stop)))
            {
                told.stops.push(stop);
                told.steps_to_last_stop = step + 1;
            }
        }
        told
    }

    /// Such as "the key, the door", if it has any.
    pub fn stops(&self) -> Option<String> {
        let repeated = |run: &[String]| match run.len() {
            1 => run[0].clone(),
            2 => format!("{} twice", run[0]),
            times => format!("{} {times} times", run[0]),
        };
        let stops: Vec<String> = self.stops.chunk_by(|one, next| one == next).map(repeated).collect();
        let whole = stops.join(", ");
        match &stops[..] {
            [] => None,
            [first, _, .., last] if whole.chars().count() > LONGEST_LIST => Some(format!("{first}, …, {last}")),
            _ => Some(whole),
        }
    }
}

/// Whether it has so few cells that they only give a language some keys to press.
pub(super) fn is_keyboard(world: &World) -> bool {
    world.cells().filter(|&cell| *world.tile(cell) != Tile::Wall).nth(Ground::LARGEST_KEYBOARD).is_none()
}

fn has_several_keys(world: &World) -> bool {
    world.scene().legend.values().filter(|tile| matches!(tile, Tile::Key(_))).nth(1).is_some()
}

/// What the agent came to, as it stepped from `state` onto `cell`.
fn stop_name(world: &World, state: &State, cell: Cell) -> Option<String> {
    let thing = world.things_at(state, cell).into_iter().find(|thing| !thing.is_hidden).map(|thing| thing.look);
    let look = thing.or_else(|| world.ground_look(cell).filter(|_| *world.tile(cell) != Tile::Floor));
    let noun = match world.tile(cell) {
        _ if let Some(look) = look => &look.name,
        Tile::Mark => return Some(world.letter(cell).to_string()),
        Tile::Key(name) if has_several_keys(world) => return Some(format!("the {name} key")),
        Tile::Door(name) if has_several_keys(world) => return Some(format!("the {name} door")),
        Tile::Key(_) => "key",
        Tile::Door(_) => "door",
        Tile::Gate(_) => "gate",
        Tile::Switch(_) => "switch",
        Tile::Portal(_) => "portal",
        Tile::Lava => "lava",
        Tile::Goal => "goal",
        _ => return None,
    };
    Some(format!("the {noun}"))
}
