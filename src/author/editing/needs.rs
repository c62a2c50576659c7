//! What a scene lacks for tiles that are new to it, as entries of its tables.

use indexmap::IndexSet;

use crate::world::scene::{Amount, Counter, Effect};
use crate::world::{Condition, Move, Scene, Tile};

/// The bound of a counter that a brush brings in. Only the values that are reached make states.
const USUAL_MAX: u32 = 9;

pub(super) fn counters(scene: &Scene, tiles: &[&Tile]) -> Vec<String> {
    let mut names = IndexSet::new();
    for tile in tiles {
        if let Tile::Gate(Condition::Compare(_, Amount::Counter(name), _)) = tile {
            names.insert(name);
        }
        names.extend(tile.thing().into_iter().flat_map(|thing| thing.all_effects()).filter_map(
            |effect| match effect {
                Effect::Change(_, name, _) => Some(name),
                _ => None,
            },
        ));
    }
    let counter = Counter { max: USUAL_MAX, ..Counter::default() };
    names
        .into_iter()
        .filter(|name| !scene.counters.contains_key(*name))
        .map(|name| format!("{name:?}: {counter:?}"))
        .collect()
}

/// A portable thing needs actions to pick it up and drop it. Unless the table `is_written`, the usual ones come too.
pub(super) fn actions(scene: &Scene, tiles: &[&Tile], is_written: bool) -> Vec<String> {
    let picks_up = scene.effects().any(|effect| matches!(effect, Effect::Act(Move::PickUp | Move::PickUpAhead)));
    if picks_up || !tiles.iter().any(|tile| tile.thing().is_some_and(|thing| thing.portable)) {
        return Vec::new();
    }
    let free = "pd"
        .chars()
        .chain('a'..='z')
        .collect::<IndexSet<_>>()
        .into_iter()
        .filter(|letter| !scene.actions.contains_key(letter));
    let usual =
        scene.actions.iter().filter(|_| !is_written).map(|(letter, effects)| format!("{letter:?}: {:?}", effects[0]));
    usual
        .chain(free.zip([Move::PickUp, Move::Drop]).map(|(letter, action)| format!("{letter:?}: {action:?}")))
        .collect()
}
