//! Walking a world with the arrow keys.

use bevy_egui::egui::Key;

use crate::automaton::Symbol;
use crate::world::{Move, World};

/// The action that an arrow key stands for in `world`.
pub fn action_of(key: Key, world: &World) -> Option<Symbol> {
    let moves = match key {
        Key::ArrowUp => [Move::Up, Move::Forward],
        Key::ArrowRight => [Move::Right, Move::TurnRight],
        Key::ArrowDown => [Move::Down, Move::Wait],
        Key::ArrowLeft => [Move::Left, Move::TurnLeft],
        _ => return None,
    };
    moves.into_iter().find_map(|wanted| world.alphabet().symbols().find(|&action| world.move_of(action) == wanted))
}
