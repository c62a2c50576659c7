//! Walking a world by hand, in the app's own time.

use bevy::prelude::*;

use super::root::{GridSystems, GridWorld};
use crate::automaton::{Symbol, Word};
use crate::scenery::{Walk, Walks};
use crate::timeline::Route;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, act_out.in_set(GridSystems::Direct));
}

/// For a [`GridWorld`]: the actions since a reset. The agent walks each in turn, and hurries if several are waiting.
#[derive(Component, Clone, Debug)]
pub struct Episode {
    pub seconds_per_action: f32,
    word: Word,
    /// How much of the word has been acted out. Below 0 the agent is still landing on the start.
    shown: f32,
}

impl Default for Episode {
    fn default() -> Self {
        Self { seconds_per_action: 0.18, word: Word::new(), shown: 0.0 }
    }
}

impl Episode {
    /// An action that is not in the world's alphabet is dropped.
    pub fn act(&mut self, action: Symbol) {
        self.word.push(action);
    }

    pub fn reset(&mut self) {
        (self.word, self.shown) = (Word::new(), -1.0);
    }

    pub fn word(&self) -> &[Symbol] {
        &self.word
    }

    pub fn is_at_rest(&self) -> bool {
        self.shown >= self.word.len() as f32
    }
}

fn act_out(time: Res<Time>, mut worlds: Query<(Ref<GridWorld>, &mut Episode, &mut Walks)>) {
    for (world, mut episode, mut walks) in &mut worlds {
        if episode.is_at_rest() && !episode.is_changed() && !world.is_changed() {
            continue;
        }
        episode.word.retain(|action| action.index() < world.alphabet().len());
        let length = episode.word.len() as f32;
        let pace = (length - episode.shown).ceil() / episode.seconds_per_action.max(f32::EPSILON);
        episode.shown = (episode.shown + pace * time.delta_secs()).min(length);

        let begun = episode.shown.ceil().max(0.0);
        let mut route = Route::whole(&episode.word[..begun as usize], None);
        route.progress = episode.shown + 1.0 - begun;
        let mut walk = Walk::new(&world, &route, true, None);
        walk.verdict = (episode.is_at_rest() && world.accepts(walk.end())).then_some(true);
        walks.all = vec![walk];
    }
}
