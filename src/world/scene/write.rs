//! From a [`Scene`] to text. Fields at their default are left out.

use std::fmt::{Debug, Display, Formatter, Result};

use indexmap::IndexMap;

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
        field(out, "wrap", &self.wrap, &default.wrap)?;
        table(out, "actions", &self.actions, &default.actions)?;
        field(out, "facing", &self.facing, &default.facing)?;
        field(out, "bump", &self.bump, &default.bump)?;
        table(out, "rules", &self.rules, &default.rules)?;
        field(out, "accept", &self.accept, &default.accept)?;
        field(out, "ends_on_accept", &self.ends_on_accept, &default.ends_on_accept)?;
        field(out, "learner", &self.learner, &default.learner)?;
        if self.expect != default.expect {
            writeln!(out, "    expect: {},", self.expect)?;
        }
        writeln!(out, ")")
    }
}

impl Display for Expect {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let words = |words: &[String]| (!words.is_empty()).then(|| format!("{words:?}"));
        let values = [
            self.solvable.map(|solvable| solvable.to_string()),
            self.states.map(|states| states.to_string()),
            self.shortest.map(|length| length.to_string()),
            words(&self.accepts),
            words(&self.rejects),
            self.max_actions.map(|actions| actions.to_string()),
        ];
        let fields: Vec<_> =
            Self::FIELDS.iter().zip(values).filter_map(|(name, value)| Some(format!("{name}: {}", value?))).collect();
        write!(out, "({})", fields.join(", "))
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
