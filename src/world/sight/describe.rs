//! Views in words.

use std::fmt::Write;

use super::{Point, SeenThing, Sight};
use crate::world::{Direction, State, World};

/// More things of one kind than this are described by how they differ from the start.
const MOST_LISTED: usize = 3;

/// In quotes, if it could be taken for more than one name.
fn plain(name: &str, also: &str) -> String {
    let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || also.contains(letter));
    if is_plain { name.to_owned() } else { format!("{name:?}") }
}

fn list(names: &[String]) -> String {
    names.iter().map(|name| plain(name, "_-")).collect::<Vec<_>>().join(", ")
}

fn facing(heading: Option<Direction>) -> String {
    heading.map(|heading| format!(" facing {heading}")).unwrap_or_default()
}

/// Both are sorted, and may hold an item more than once.
fn only_in<'a, T: Ord>(own: &'a [T], others: &'a [T]) -> impl Iterator<Item = &'a T> {
    let mut others = others.iter().peekable();
    own.iter().filter(move |item| {
        while others.next_if(|other| other < item).is_some() {}
        others.next_if_eq(item).is_none()
    })
}

fn points<'a>(points: impl Iterator<Item = &'a Point>) -> String {
    points.fold(String::new(), |mut text, point| {
        write!(text, " {point}").ok();
        text
    })
}

fn places<'a>(things: impl Iterator<Item = &'a SeenThing>) -> String {
    things.map(|thing| format!(" {}{}", thing.point, facing(thing.heading))).collect()
}

impl World {
    /// Such as `(3,2) facing up; holding gold; lamp on`. Different sights get different words.
    pub fn describe(&self, sight: &Sight) -> String {
        let Sight { pose, keys, switches, crates, .. } = sight;
        let before = &self.first_overview().crates;
        let (place, crates) = match *pose {
            Some((cell, heading)) => (
                format!("({cell}){}", facing(self.has_heading().then_some(heading))),
                (crates != before).then(|| {
                    format!("pushed{} to{}", points(only_in(before, crates)), points(only_in(crates, before)))
                }),
            ),
            None => (surroundings(sight), (!crates.is_empty()).then(|| format!("crate at{}", points(crates.iter())))),
        };
        let parts = [
            Some(place),
            (!keys.is_empty()).then(|| format!("holding {}", list(keys))),
            (!switches.is_empty()).then(|| format!("{} on", list(switches))),
            crates,
        ];
        let things_before = if pose.is_some() { &self.first_overview().things[..] } else { &[] };
        parts.into_iter().flatten().chain(self.describe_things(sight, things_before)).collect::<Vec<_>>().join("; ")
    }

    /// What to call the view in `state`.
    pub fn view_name(&self, state: &State) -> String {
        self.describe(&self.observe(state))
    }

    /// The counters that are not 0, what is carried, and the things that are not as `before`.
    pub(crate) fn describe_things(&self, sight: &Sight, before: &[SeenThing]) -> Vec<String> {
        let names = self.scene.counters.iter().filter(|(_, counter)| !counter.hidden).map(|(name, _)| name);
        let counters = names.zip(&sight.counters).filter(|&(_, &value)| value > 0);
        let mut parts: Vec<String> =
            counters.map(|(name, value)| format!("{} = {value}", plain(name, "_- "))).collect();
        for kind in &self.things.kinds {
            let of_kind = |things: &[SeenThing]| {
                things.partition_point(|it| it.letter < kind.letter)
                    ..things.partition_point(|it| it.letter <= kind.letter)
            };
            let (then, now) = (&before[of_kind(before)], &sight.things[of_kind(&sight.things)]);
            let (label, is_carried) = (plain(&kind.label, "_- '"), sight.carried == Some(kind.letter));
            let (gone, new) = (places(only_in(then, now)), places(only_in(now, then)));
            parts.extend(is_carried.then(|| format!("carrying {label}")));
            match (then.len(), now.len()) {
                (1, 0) => parts.extend((!is_carried).then(|| format!("{label} gone"))),
                // "Carrying" alone says that the only one has left the map.
                (1, 1) if is_carried => parts.push(format!("{label} at{}", places(now.iter()))),
                (0, _) | (_, 1..=MOST_LISTED) if !new.is_empty() => {
                    parts.push(format!("{label} at{}", places(now.iter())))
                }
                _ => {
                    let changes = [("gone from", gone), ("also at", new)].into_iter().filter(|it| !it.1.is_empty());
                    parts.extend(changes.map(|(change, places)| format!("{label} {change}{places}")));
                }
            }
        }
        parts
    }

    pub(crate) fn first_overview(&self) -> &Sight {
        self.first_overview.get_or_init(|| self.overview(&self.start))
    }
}

/// The rows of what is in sight, with `?` for what is not, and then its thin walls.
fn surroundings(sight: &Sight) -> String {
    let columns = sight.cells.iter().map(|cell| cell.point.x.abs()).max().unwrap_or(0);
    let rows = sight.cells.chunk_by(|one, other| one.point.y == other.point.y).map(|row| {
        let letter = |x| row.iter().find(|cell| cell.point.x == x).map_or('?', |cell| cell.letter);
        let letters: String = (-columns..=columns).map(letter).collect();
        // The agent's own row says where the others are.
        if row[0].point.y == 0 { format!("[{letters}]") } else { letters }
    });
    let walled = sight.cells.iter().filter(|cell| cell.thin_walls != 0).map(|cell| {
        let sides = "URDL".chars().enumerate().filter(|(side, _)| cell.thin_walls & 1 << side != 0);
        format!(" {}{}", cell.point, sides.map(|(_, letter)| letter).collect::<String>())
    });
    let (rows, walls) = (rows.collect::<Vec<_>>().join("/"), walled.collect::<String>());
    if walls.is_empty() { rows } else { format!("{rows}; walls{walls}") }
}
