//! Seeded generators of scene text. The same arguments always give the same scene.

mod maze;
mod mechanics;
mod random;
mod rules;

pub use maze::{MazeError, maze};
pub use random::{errand_world, random_world, thing_world};
pub use rules::{RuleKind, rule_world};

use super::{Condition, Move, Rule, Scene};

/// The actions of an agent that turns and drives.
const STEERING: [(char, Move); 3] = [('f', Move::Forward), ('l', Move::TurnLeft), ('r', Move::TurnRight)];

/// Gives the condition that the rule holds.
fn add_rule(scene: &mut Scene, rule: Rule) -> Condition {
    let name = format!("rule {}", scene.rules.len() + 1);
    scene.rules.insert(name.clone(), rule);
    Condition::Rule(name)
}

fn rows_as_text(grid: &[Vec<char>]) -> Vec<String> {
    grid.iter().map(|row| row.iter().collect()).collect()
}
