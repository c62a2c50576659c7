//! The line that each walk leaves behind, and the dots of a hint.

use bevy::prelude::*;

use super::pieces::{Pieces, numbered};
use super::root::{GridSystems, Moved, ReframedOr, Shown};
use crate::automaton::Symbol;
use crate::diagram::Point;
use crate::scenery::lines_of;
use crate::world::World;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (lay_trails, dot_hints).in_set(GridSystems::Arrange));
}

/// One of the lines and dots of a world's trails.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Trail(usize);

/// A way that is dotted in on a [`GridWorld`](super::GridWorld), such as a solution.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Hint(Vec<[Point; 2]>);

impl Hint {
    pub fn new(world: &World, word: &[Symbol]) -> Self {
        Self(lines_of(world, word))
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct HintDot(usize);

fn lay_trails(worlds: Query<Shown, Moved>, mut trails: Pieces<Trail>) {
    for shown in &worlds {
        trails.arrange(shown.entity, numbered(shown.tableau().trails(), Trail));
    }
}

fn dot_hints(worlds: Query<(Shown, &Hint), ReframedOr<Hint>>, mut dots: Pieces<HintDot>) {
    for (shown, Hint(lines)) in &worlds {
        dots.arrange(shown.entity, numbered(shown.tableau().hint(lines), HintDot));
    }
}
