//! The agent of each walk, part-way through its last action, with what it holds and its verdict.

use bevy::prelude::*;

use super::pieces::{Look, Pieces, numbered};
use super::root::{GridSystems, Moved, Shown};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, move_agents.in_set(GridSystems::Arrange));
}

/// The body of the agent of one of the [`Walks`](super::Walks).
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Agent {
    pub walk: usize,
}

/// Any other sprite that goes about with an agent.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Belonging(usize);

fn move_agents(worlds: Query<Shown, Moved>, mut sets: ParamSet<(Pieces<Agent>, Pieces<Belonging>)>) {
    for shown in &worlds {
        let (mut bodies, mut belongings) = (Vec::new(), Vec::new());
        for (index, mut stamps) in shown.tableau().agents().into_iter().map(Vec::into_iter).enumerate() {
            bodies.extend(stamps.next().map(|body| (Agent { walk: index }, Look(body))));
            belongings.extend(stamps);
        }
        sets.p0().arrange(shown.entity, bodies);
        sets.p1().arrange(shown.entity, numbered(belongings, Belonging));
    }
}
