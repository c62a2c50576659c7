//! From a [`Scene`] to text. Fields at their default are left out.

use std::fmt::{Debug, Display, Formatter, Result};

use indexmap::IndexMap;

use super::script::Listed;
use super::{Expect, Scene};

impl Display for Scene {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let default = Self::default();
        writeln!(out, "Scene(\n    name: {:?},", self.name)?;
        field(out, "about", &self.about, &default.about)?;
        field(out, "thin_walls", &self.thin_walls, &default.thin_walls)?;
        writeln!(out, "    map: [")?;
        self.map.iter().try_for_each(|row| writeln!(out, "        {row:?},"))?;
        writeln!(out, "    ],")?;
        table(out, "legend", &self.legend, &default.legend)?;
        table(out, "looks", &self.looks, &default.looks)?;
        field(out, "wrap", &self.wrap, &default.wrap)?;
        let [actions, usual] =
            [self, &default].map(|scene| scene.actions.iter().map(|(key, it)| (key, Listed(it))).collect());
        table(out, "actions", &actions, &usual)?;
        field(out, "facing", &self.facing, &default.facing)?;
        field(out, "bump", &self.bump, &default.bump)?;
        field(out, "sight", &self.sight, &default.sight)?;
        field(out, "slip", &self.slip, &default.slip)?;
        field(out, "noise", &self.noise, &default.noise)?;
        table(out, "counters", &self.counters, &default.counters)?;
        table(out, "rules", &self.rules, &default.rules)?;
        field(out, "on_tick", &Listed(&self.on_tick), &Listed(&default.on_tick))?;
        field(out, "accept", &self.accept, &default.accept)?;
        self.ends_when.iter().try_for_each(|condition| writeln!(out, "    ends_when: {condition:?},"))?;
        field(out, "ends_on_accept", &self.ends_on_accept, &default.ends_on_accept)?;
        field(out, "learner", &self.learner, &default.learner)?;
        field(out, "no_reset", &self.no_reset, &default.no_reset)?;
        if self.expect != default.expect {
            writeln!(out, "    expect: {},", self.expect)?;
        }
        writeln!(out, ")")
    }
}

impl Display for Expect {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let mut fields = Fields::default();
        fields.add("solvable", self.solvable);
        fields.add("states", self.states);
        fields.add("shortest", self.shortest);
        fields.flag("accepts", &self.accepts[..]);
        fields.flag("rejects", &self.rejects[..]);
        fields.add("max_actions", self.max_actions);
        write!(out, "{fields}")
    }
}

/// Displays as `(name: value, ..)`, on one line.
#[derive(Default)]
pub(super) struct Fields(Vec<String>);

impl Fields {
    pub fn add(&mut self, name: &str, value: Option<impl Debug>) {
        self.0.extend(value.map(|value| format!("{name}: {value:?}")));
    }

    /// Adds a value unless it is false, zero or empty.
    pub fn flag<T: Debug + Default + PartialEq>(&mut self, name: &str, value: T) {
        self.add(name, Some(value).filter(|value| *value != T::default()));
    }

    pub fn write_inside(&self, out: &mut Formatter<'_>) -> Result {
        out.write_str(&self.0.join(", "))
    }
}

impl Display for Fields {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        write!(out, "({})", self.0.join(", "))
    }
}

fn field<T: Debug + PartialEq>(out: &mut Formatter<'_>, name: &str, value: &T, default: &T) -> Result {
    if value == default { Ok(()) } else { writeln!(out, "    {name}: {value:?},") }
}

fn table<K, V>(out: &mut Formatter<'_>, name: &str, entries: &IndexMap<K, V>, default: &IndexMap<K, V>) -> Result
where
    K: Debug + std::hash::Hash + Eq,
    V: Debug + PartialEq,
{
    if entries == default {
        return Ok(());
    }
    writeln!(out, "    {name}: {{")?;
    entries.iter().try_for_each(|(key, value)| writeln!(out, "        {key:?}: {value:?},"))?;
    writeln!(out, "    }},")
}
