//! Things, counters and sight, as an author writes them.

use std::fmt::{Debug, Formatter, Result};

use super::script::Listed;
use super::write::Fields;
use super::{Condition, Effect, Look};

use crate::world::Direction;

/// What lies on the ground, and may block, move, be carried, change or set off effects.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Thing {
    pub look: Look,
    /// The map letter of what is under it. Without one, that is floor.
    pub on: Option<char>,
    pub facing: Option<Direction>,
    /// When it is in the way.
    pub blocks: Option<Condition>,
    pub portable: bool,
    pub pushable: bool,
    pub opaque: bool,
    /// The agent never sees it.
    pub hidden: bool,
    /// How many more wait off the map, for `Create`.
    pub spare: u32,
    /// In the order of [`Trigger::FIELDS`].
    pub effects: [Vec<Effect>; Trigger::FIELDS.len()],
}

/// When a thing's effects happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Trigger {
    Enter,
    Leave,
    Bump,
    Use,
    Stand,
    Tick,
}

impl Trigger {
    pub const FIELDS: [&str; 6] = ["on_enter", "on_leave", "on_bump", "on_use", "on_stand", "on_tick"];
}

impl Thing {
    /// Besides those of its look and its triggers.
    pub(super) const FIELDS: [&str; 8] =
        ["on", "facing", "blocks", "portable", "pushable", "opaque", "hidden", "spare"];

    /// The same to look at, but it names nothing else and does nothing.
    pub fn inert(&self) -> Self {
        Self { look: self.look.clone(), facing: self.facing, hidden: self.hidden, ..Self::default() }
    }

    /// Every effect that it has, at any depth.
    pub fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        self.effects.iter().flat_map(|effects| Effect::flatten(effects))
    }

    /// Its `facing`, or else the way that its patrol sets off.
    pub fn heading(&self) -> Option<Direction> {
        let first_step = |effect: &Effect| match effect {
            Effect::Patrol(steps) => steps.iter().find_map(|&step| step),
            _ => None,
        };
        self.facing.or_else(|| self.all_effects().find_map(first_step))
    }
}

impl Debug for Thing {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let mut fields = self.look.fields();
        fields.add("on", self.on);
        fields.add("facing", self.facing);
        match &self.blocks {
            Some(always) if *always == Condition::ALWAYS => fields.flag("blocks", true),
            sometimes => fields.add("blocks", sometimes.as_ref()),
        }
        fields.flag("portable", self.portable);
        fields.flag("pushable", self.pushable);
        fields.flag("opaque", self.opaque);
        fields.flag("hidden", self.hidden);
        fields.flag("spare", self.spare);
        for (trigger, effects) in Trigger::FIELDS.into_iter().zip(&self.effects) {
            fields.add(trigger, (!effects.is_empty()).then_some(Listed(effects)));
        }
        fields.write_inside(out)
    }
}

/// A whole number from 0 to `max`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Counter {
    pub max: u32,
    pub start: u32,
    /// Added after each action that has not `Set` it.
    pub per_tick: i32,
    /// Past one end it comes in at the other. Otherwise it stays at that end.
    pub wraps: bool,
    /// The agent never sees it.
    pub hidden: bool,
}

impl Counter {
    pub const FIELDS: [&str; 5] = ["max", "start", "per_tick", "wraps", "hidden"];
    pub const MAX: u32 = 1_000_000;

    pub(in crate::world) fn bound(&self, value: i64) -> u64 {
        let max = i64::from(self.max);
        (if self.wraps { value.rem_euclid(max + 1) } else { value.clamp(0, max) }) as u64
    }
}

impl Debug for Counter {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let mut fields = Fields::default();
        fields.add("max", Some(self.max));
        fields.flag("start", self.start);
        fields.flag("per_tick", self.per_tick);
        fields.flag("wraps", self.wraps);
        fields.flag("hidden", self.hidden);
        write!(out, "{fields}")
    }
}

/// How much of the map the agent sees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize)]
pub enum Vision {
    #[default]
    All,
    /// A square that reaches so many cells each way.
    Around(u32),
    /// Its own row and so many more, and half as many cells to each side.
    Ahead(u32),
}

impl Vision {
    pub const MAX_REACH: u32 = 16;

    /// The cells seen to each side, ahead and behind. `None` if the whole map is.
    pub fn extent(self) -> Option<[u32; 3]> {
        match self {
            Self::All => None,
            Self::Around(reach) => Some([reach; 3]),
            Self::Ahead(reach) => Some([reach / 2, reach, 0]),
        }
    }
}
