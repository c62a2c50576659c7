//! Seeded generators of scene text. The same arguments always give the same scene.

mod maze;
mod mechanics;
mod random;
mod rules;

pub use maze::{MazeError, maze};
pub use random::{errand_world, random_world, thing_world};
pub use rules::{RuleKind, rule_world};

fn rows_as_text(grid: &[Vec<char>]) -> Vec<String> {
    grid.iter().map(|row| row.iter().collect()).collect()
}
