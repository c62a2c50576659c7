//! A walk, told by where it goes. Nobody can follow a long run of arrows.

use crate::automaton::Symbol;
use crate::world::{Cell, Tile, World};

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
            world.advance(&mut state, action);
            let cell = state.cell();
            if std::mem::replace(&mut told.end, cell) == cell {
                continue;
            }
            // A key or a door is news only once.
            let is_spent = matches!(world.tile(cell), Tile::Key(_) | Tile::Door(_));
            if let Some(stop) = stop_name(world, cell).filter(|stop| !(is_spent && told.stops.contains(stop))) {
                told.stops.push(stop);
                told.steps_to_last_stop = step + 1;
            }
        }
        told
    }

    /// Such as "the key, the door", if it has any.
    pub fn stops(&self) -> Option<String> {
        let whole = self.stops.join(", ");
        match &self.stops[..] {
            [] => None,
            [first, _, .., last] if whole.chars().count() > LONGEST_LIST => Some(format!("{first}, …, {last}")),
            _ => Some(whole),
        }
    }
}

fn stop_name(world: &World, cell: Cell) -> Option<String> {
    let noun = match world.tile(cell) {
        Tile::Mark => return Some(world.letter(cell).to_string()),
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
