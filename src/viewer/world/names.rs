//! What the key under a map explains.

use indexmap::IndexMap;

use super::margins::MOST_ENTRIES;
use crate::diagram::Point;
use crate::scenery::{Layer, Scenery, Sprite, Stamp, lettered};
use crate::viewer::grid::{Colours, GridWorld};
use crate::world::Move;
use crate::world::scene::Effect;

/// The author's names, and then what the letters of the actions do, each with its picture.
pub struct Names {
    of: (GridWorld, Colours, bool),
    pub icons: Vec<(String, Vec<Stamp>)>,
}

impl Names {
    /// Those in `kept`, unless they are of something else. With `hides_unseen`, hidden things are left out.
    pub fn of<'a>(kept: &'a mut Option<Self>, world: &GridWorld, colours: Colours, hides_unseen: bool) -> &'a Self {
        let of = (world.clone(), colours, hides_unseen);
        kept.take_if(|kept| kept.of != of);
        kept.get_or_insert_with(|| {
            let (scene, scenery, mut icons) = (world.scene(), Scenery::new(world, &colours), IndexMap::new());
            for &letter in scene.looks.keys().chain(scene.legend.keys()) {
                let Some((tile, look)) = scene.tile_of(letter).zip(world.look(letter)) else { continue };
                if icons.len() < MOST_ENTRIES && !(hides_unseen && tile.thing().is_some_and(|thing| thing.hidden)) {
                    icons.entry(look.name.clone()).or_insert_with(|| scenery.tile(tile, letter, false, Point::ZERO));
                }
            }
            let actions = scene.actions.iter().filter_map(|(&letter, effects)| {
                let tile = Stamp::new(Sprite::Bar, Layer::Badge, Point::ZERO).tinted(colours.prefix).sized(0.86);
                Some((meaning(effects)?.to_owned(), lettered(tile, letter, 0.95)))
            });
            Self { of, icons: icons.into_iter().chain(actions).take(MOST_ENTRIES).collect() }
        })
    }
}

/// Of an action that makes one move. A plain step needs no words: the trail shows it.
fn meaning(effects: &[Effect]) -> Option<&'static str> {
    let [&Effect::Act(movement)] =
        Effect::flatten(effects).into_iter().filter(|it| matches!(it, Effect::Act(_))).collect::<Vec<_>>()[..]
    else {
        return None;
    };
    Some(match movement {
        Move::Up | Move::Right | Move::Down | Move::Left => return None,
        Move::Forward => "forward",
        Move::TurnLeft => "turn left",
        Move::TurnRight => "turn right",
        Move::Wait => "stay",
        Move::PickUp | Move::PickUpAhead => "pick up",
        Move::Drop | Move::DropAhead => "drop",
        Move::Use | Move::UseAhead => "use",
    })
}
