//! Which parts of a world make it too large.

use std::hash::BuildHasher;

use bincode::{Decode, Encode};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{State, World};
use crate::automaton::TooManyStates;

const MOST_NAMED: usize = 3;

/// A world has more states than may be explored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Encode, Decode)]
#[error("the automaton is past the limit of {limit} states{cause}")]
pub struct TooLarge {
    pub limit: usize,
    /// A clause that names the parts with the most values, to follow the limit. It may be empty.
    pub cause: String,
}

impl From<TooManyStates> for TooLarge {
    fn from(TooManyStates { limit }: TooManyStates) -> Self {
        Self { limit, cause: String::new() }
    }
}

impl From<TooLarge> for TooManyStates {
    fn from(TooLarge { limit, .. }: TooLarge) -> Self {
        Self { limit }
    }
}

/// The different values that each part of a world has had in some states.
pub(super) struct Census<'a> {
    world: &'a World,
    values: Vec<FxHashSet<u64>>,
}

impl<'a> Census<'a> {
    pub fn new(world: &'a World) -> Self {
        Self { world, values: vec![FxHashSet::default(); Self::names(world).count()] }
    }

    fn names(world: &World) -> impl Iterator<Item = String> {
        let plain = ["the size of the map", "the crates", "the keys", "the switches"].map(str::to_owned);
        let counters = world.scene.counters.keys().map(|name| format!("the counter {name:?}"));
        let things = world.things.kinds.iter().zip(&world.things.breeds).map(|(kind, breed)| match breed.slots.len() {
            1 => format!("the thing {:?}", kind.label),
            count => format!("the {count} things {:?}", kind.label),
        });
        let rules = world.logic.rule_names.iter().take(world.logic.used_rules).map(|name| format!("the rule {name:?}"));
        plain.into_iter().chain(counters).chain(things).chain(rules)
    }

    pub fn note(&mut self, state: &State) {
        let (world, things) = (self.world, &self.world.things);
        let plain = [
            u64::from(state.spot),
            FxBuildHasher.hash_one(world.crates(state).collect::<Vec<_>>()),
            FxBuildHasher.hash_one(world.keys(state).collect::<Vec<_>>()),
            FxBuildHasher.hash_one(world.switches(state).collect::<Vec<_>>()),
        ];
        let counters = things.counters.iter().map(|(_, field)| field.get(state));
        let breeds = things.breeds.iter().map(|breed| {
            let fields = breed.slots.iter().map(|&slot| things.individuals[slot as usize].field.get(state));
            FxBuildHasher.hash_one(fields.collect::<Vec<_>>())
        });
        let rules = state.rules.iter().map(|at| u64::from(at.0));
        let values = plain.into_iter().chain(counters).chain(breeds).chain(rules);
        self.values.iter_mut().zip(values).for_each(|(seen, value)| _ = seen.insert(value));
    }

    /// Names the part with the most values, and those that have at least the square root of that.
    pub fn cause(&self) -> String {
        let mut parts: Vec<(usize, String)> =
            self.values.iter().map(FxHashSet::len).zip(Self::names(self.world)).collect();
        parts.sort_by_key(|&(values, _)| std::cmp::Reverse(values));
        let most = parts[0].0;
        parts.retain(|&(values, _)| values > 1 && values.saturating_mul(values) >= most);
        let names: Vec<&str> = parts.iter().take(MOST_NAMED).map(|(_, name)| name.as_str()).collect();
        match (&names[..], parts.len().saturating_sub(MOST_NAMED)) {
            ([], _) => String::new(),
            (names, 0) => format!(", mostly because of {}", names.join(", then ")),
            (names, more) => format!(", mostly because of {} and {more} more such parts", names.join(", ")),
        }
    }
}
