//! Reads tiles, things, counters and looks.

use std::ops::RangeInclusive;
use std::path::{Component, Path};

use super::{Keyed, Reader};
use crate::files::Problem;
use crate::world::World;
use crate::world::scene::spans::Namespace;
use crate::world::scene::{Condition, Counter, Look, Node, Picture, Thing, Tile, Trigger, Vision, syntax};

const THING: &str = "Thing(name: \"ball\", blocks: true)";
const TILES: [&str; 16] = [
    "Floor",
    "Wall",
    "Start(Floor)",
    "Goal",
    "Target",
    "Lava",
    "Ice",
    "OneWay(Up)",
    "Key(\"gold\")",
    "Door(\"gold\")",
    "Switch(\"lamp\")",
    "Gate(condition)",
    "Portal(\"name\")",
    "Mark",
    "Crate(Floor)",
    THING,
];

impl Reader {
    pub(super) fn number<T: TryFrom<i64>>(&mut self, node: Node<'_>, range: RangeInclusive<i64>) -> Option<T> {
        let number = node.parse::<i64>().ok().filter(|number| range.contains(number));
        if number.is_none() {
            let message = format!("expected a whole number from {} to {}", range.start(), range.end());
            self.fault(Problem::at(node.span(), message));
        }
        number?.try_into().ok()
    }

    pub(super) fn tile(&mut self, node: Node<'_>) -> Option<Tile> {
        if node.name() == "Thing" {
            return self.thing(node).map(|thing| Tile::Thing(Box::new(thing)));
        }
        match self.call(node, "a tile", &TILES)? {
            ("Gate", arguments) => self.barrier(arguments[0]).map(Tile::Gate),
            _ => self.value(node),
        }
    }

    /// A faulty field keeps its default, so that the others are still checked.
    fn thing(&mut self, node: Node<'_>) -> Option<Thing> {
        let fields = self.fields(node, &[&Look::FIELDS[..], &Thing::FIELDS, &Trigger::FIELDS].concat(), THING)?;
        let mut thing = Thing { look: self.look_of(node, &fields).unwrap_or_default(), ..Thing::default() };
        for (field, (_, value)) in fields {
            match field {
                "on" => thing.on = self.ground(value),
                "facing" => thing.facing = self.value(value),
                "blocks" if ["true", "false"].contains(&value.text().to_lowercase().as_str()) => {
                    thing.blocks = (self.value(value) == Some(true)).then_some(Condition::ALWAYS);
                }
                "blocks" => thing.blocks = self.barrier(value),
                "portable" => thing.portable = self.value(value).unwrap_or_default(),
                "pushable" => thing.pushable = self.value(value).unwrap_or_default(),
                "opaque" => thing.opaque = self.value(value).unwrap_or_default(),
                "hidden" => thing.hidden = self.value(value).unwrap_or_default(),
                "spare" => thing.spare = self.number(value, 0..=World::MAX_MOVING as i64).unwrap_or_default(),
                _ => {
                    if let Some(trigger) = Trigger::FIELDS.iter().position(|&trigger| trigger == field) {
                        thing.effects[trigger] = self.effects(value).unwrap_or_default();
                    }
                }
            }
        }
        Some(thing)
    }

    fn ground(&mut self, node: Node<'_>) -> Option<char> {
        let letter = self.mention(node, Namespace::Anything)?.parse().ok();
        if letter.is_none() {
            self.fault(Problem::at(node.span(), "expected one map letter, such as 'G'"));
        }
        letter
    }

    pub(super) fn look(&mut self, node: Node<'_>) -> Option<Look> {
        if node.is_quoted() {
            return self.name(node).map(|name| Look::named(&name));
        }
        let fields = self.fields(node, &Look::FIELDS, "\"coffee\" or (name: \"coffee\", picture: \"cup.png\")")?;
        self.look_of(node, &fields)
    }

    fn name(&mut self, node: Node<'_>) -> Option<String> {
        let name: String = self.value(node)?;
        if name.trim().is_empty() {
            self.fault(Problem::at(node.span(), "a name cannot be blank"));
        }
        Some(name)
    }

    fn look_of(&mut self, node: Node<'_>, fields: &Keyed<'_, &'static str>) -> Option<Look> {
        let Some(&(_, name)) = fields.get("name") else {
            self.lacks(node, fields, Problem::at(node.span(), "this has no `name`"));
            return None;
        };
        let mut look = Look::named(&self.name(name)?);
        if let Some(&(_, picture)) = fields.get("picture") {
            look.picture = self.picture(picture);
        }
        if let Some(&(_, colour)) = fields.get("colour") {
            let written: String = self.value(colour)?;
            look.colour = Look::colour_named(&written.to_lowercase());
            if look.colour.is_none() {
                let message = format!("{written:?} is not a colour");
                self.fault(syntax::unknown_name(colour.span(), message, &written, &Look::COLOURS));
            }
        }
        Some(look)
    }

    /// Reports a missing field, unless it may be one that was reported as misspelt.
    fn lacks(&mut self, node: Node<'_>, fields: &Keyed<'_, &'static str>, problem: Problem) {
        if node.entries('(').is_some_and(|entries| entries.len() == fields.len()) {
            self.fault(problem);
        }
    }

    fn picture(&mut self, node: Node<'_>) -> Option<Picture> {
        let written: String = self.value(node)?;
        let (lower, path) = (written.to_lowercase(), written.replace('\\', "/"));
        let stays_inside =
            Path::new(&path).components().all(|it| matches!(it, Component::Normal(_) | Component::CurDir));
        let problem = match Picture::BUILT_IN.into_iter().find(|&name| name == lower) {
            Some(name) => return Some(Picture::BuiltIn(name)),
            None if !written.contains(['.', '/', '\\']) => {
                let message = format!("{written:?} is neither a built-in picture nor a `.png` file");
                syntax::unknown_name(node.span(), message, &written, &Picture::BUILT_IN)
            }
            None if !stays_inside => Problem::at(node.span(), "a scene reads no file outside its own folder")
                .with_help(
                    "put the picture beside the scene or in a folder there, and leave out `..` and a leading `/`",
                ),
            None if !lower.ends_with(".png") => Problem::at(node.span(), "a picture file is a PNG, and ends in `.png`"),
            None => {
                self.spans.pictures.entry(path.clone()).or_insert(node.span());
                return Some(Picture::File(path));
            }
        };
        self.fault(problem);
        None
    }

    pub(super) fn counter(&mut self, name: &str, node: Node<'_>) -> Option<Counter> {
        let fields = self.fields(node, &Counter::FIELDS, "(max: 3)")?;
        let Some(&(_, max)) = fields.get("max") else {
            let problem = Problem::at(node.span(), format!("the counter {name:?} has no bound"))
                .with_help("a world is finite, so say how high it counts: `(max: 3)`");
            self.lacks(node, &fields, problem);
            return None;
        };
        let most = i64::from(Counter::MAX);
        if max.text().parse::<f64>().is_ok_and(|max| max > most as f64) {
            let message = format!("the counter {name:?} makes the world too large: `max` is limited to {most}");
            self.fault(Problem::at(max.span(), message));
            return None;
        }
        let mut counter = Counter { max: self.number(max, 1..=most)?, ..Counter::default() };
        for (field, (_, value)) in fields {
            match field {
                "start" => counter.start = self.number(value, 0..=counter.max.into())?,
                "per_tick" => counter.per_tick = self.number(value, -most..=most)?,
                "wraps" => counter.wraps = self.value(value)?,
                "hidden" => counter.hidden = self.value(value)?,
                _ => {}
            }
        }
        Some(counter)
    }

    pub(super) fn vision(&mut self, node: Node<'_>) -> Option<Vision> {
        let (_, arguments) = self.call(node, "a kind of sight", &["All", "Around(cells)", "Ahead(cells)"])?;
        if let Some(&reach) = arguments.first() {
            self.number::<u32>(reach, 0..=Vision::MAX_REACH.into())?;
        }
        self.value(node)
    }
}
