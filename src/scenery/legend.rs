//! What is written round a map: the key to its pictures and signs, and what the agent has.

use indexmap::IndexMap;

use super::highlights::{possible_place, sign_of};
use super::{Layer, Scenery, Sprite, Stamp, Walk, lettered};
use crate::diagram::{Colour, Point, on_one_line, shorten};
use crate::timeline::{Moment, Standing};
use crate::world::scene::Effect;
use crate::world::{Cell, Move, Tile};

const MOST_ENTRIES: usize = 40;
const LONGEST_NAME: usize = 28;

/// A picture and a few words.
#[derive(Clone, Debug)]
pub struct Entry {
    /// It fills the cell at the origin.
    pub icon: Vec<Stamp>,
    pub text: String,
    pub ink: Colour,
    /// With a fill it is a chip.
    pub fill: Option<Colour>,
    /// It keeps the room of this text, so that the map stays put as a count grows.
    pub widest: Option<String>,
}

impl Scenery<'_> {
    fn entry(&self, name: &str, icon: Vec<Stamp>) -> Entry {
        Entry { icon, text: shortened(name), ink: self.palette.muted, fill: None, widest: None }
    }

    /// The author's names, and then what the letters of the actions do. With `hides_unseen`, hidden things are left out.
    pub fn names(&self, hides_unseen: bool) -> Vec<Entry> {
        let (scene, mut icons) = (self.world.scene(), IndexMap::new());
        for &letter in scene.looks.keys().chain(scene.legend.keys()) {
            let Some((tile, look)) = scene.tile_of(letter).zip(self.world.look(letter)) else { continue };
            if icons.len() < MOST_ENTRIES && !(hides_unseen && tile.thing().is_some_and(|thing| thing.hidden)) {
                icons.entry(look.name.as_str()).or_insert_with(|| self.tile(tile, letter, false, Point::ZERO));
            }
        }
        let actions = scene.actions.iter().filter_map(|(&letter, effects)| {
            let tile = Stamp::new(Sprite::Bar, Layer::Badge, Point::ZERO).tinted(self.palette.prefix).sized(0.86);
            Some((meaning(effects)?, lettered(tile, letter, 0.95)))
        });
        icons.into_iter().chain(actions).take(MOST_ENTRIES).map(|(name, icon)| self.entry(name, icon)).collect()
    }

    /// What a run marks cells with.
    pub fn signs(&self, moment: &Moment<'_>, shows_heat: bool) -> Vec<Entry> {
        let (palette, mut entries) = (self.palette, Vec::new());
        let swatch = |sprite, colour| Stamp::new(sprite, Layer::Badge, Point::ZERO).tinted(colour).sized(0.72);
        if moment.is_factoring() {
            for (standing, meaning) in [(Standing::Suspected, "suspected"), (Standing::Confirmed, "matters")] {
                let (sign, colour) = sign_of(standing, palette);
                entries.push(self.entry(meaning, lettered(swatch(Sprite::Disc, colour), sign, 0.88)));
            }
        }
        if moment.job.options.no_reset {
            for (is_sure, meaning) in [(false, "where it may be"), (true, "where it thinks it is")] {
                entries.push(self.entry(meaning, possible_place(Cell::new(0, 0), is_sure, palette)));
            }
        }
        entries.extend(
            shows_heat.then(|| self.entry("often visited", vec![swatch(Sprite::Floor, palette.heat.faded(0.6))])),
        );
        entries
    }

    /// The counters, and what is in the agent's hands. A count is lit while it changes.
    pub fn inventory(&self, walk: &Walk, shows_hidden: bool) -> Vec<Entry> {
        let (world, palette, state) = (self.world, self.palette, walk.state());
        let changes = world.counters(walk.origin()).zip(world.counters(walk.end())).map(|(old, new)| old != new);
        let counters = world.counters(state).zip(changes).filter(|(counter, _)| shows_hidden || !counter.is_hidden);
        let chips = counters.take(MOST_ENTRIES).map(|(counter, is_changing)| {
            let text = |value| {
                format!("{} {value}{}", shortened(counter.name), if counter.is_hidden { " (hidden)" } else { "" })
            };
            let (is_dim, icon) = (counter.value == 0 || counter.is_hidden, self.counter(counter.name));
            Entry {
                icon: icon.into_iter().map(|stamp| stamp.faded(if counter.value == 0 { 0.35 } else { 1.0 })).collect(),
                text: text(counter.value),
                ink: if is_dim { palette.muted } else { palette.text },
                fill: Some(if is_changing {
                    palette.raised.mix(palette.accent, 0.4)
                } else if is_dim {
                    palette.panel
                } else {
                    palette.raised
                }),
                widest: Some(text(counter.max)),
            }
        });
        let mut entries: Vec<_> = chips.collect();
        let portable = world.scene().legend.values().filter_map(Tile::thing).filter(|thing| thing.portable);
        if let Some(longest) = portable.map(|thing| &thing.look.name).max_by_key(|name| name.len()) {
            let (held, text) = (world.carried(state), |name| format!("carries {}", shortened(name)));
            entries.push(Entry {
                icon: held.map_or_else(
                    || vec![Stamp::new(Sprite::Start, Layer::Badge, Point::ZERO)],
                    |thing| self.thing(&thing, Point::ZERO, None),
                ),
                text: text(held.map_or("nothing", |thing| &thing.look.name)),
                ink: if held.is_some() { palette.text } else { palette.muted },
                fill: Some(if held.is_some() { palette.raised } else { palette.panel }),
                widest: Some(text(if longest.len() > "nothing".len() { longest } else { "nothing" })),
            });
        }
        entries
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

/// An author's name, on one line.
pub fn shortened(name: &str) -> String {
    on_one_line(&shorten(name, LONGEST_NAME))
}
