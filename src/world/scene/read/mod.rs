//! From text to a [`Scene`]. Each value is read on its own, so one fault does not hide the next.

mod parts;
mod script;

use std::hash::Hash;

use indexmap::IndexMap;
use serde::de::DeserializeOwned;

use super::{Chance, Expect, Node, Scene, Span, Spans, syntax};
use crate::files::{InputError, Problem, SizeLimit, Source, nearest_name};

/// The problems found so far, and the fields that they leave in doubt.
#[derive(Default)]
pub struct Faults {
    problems: Vec<Problem>,
    doubtful: Vec<&'static str>,
}

impl Faults {
    /// A file with more faults than this is not a scene, and looking for the rest wastes time.
    const MOST: usize = 100;

    pub fn is_sound(&self, fields: &[&str]) -> bool {
        !fields.iter().any(|field| self.doubtful.contains(field))
    }

    /// Records a problem, unless it may only follow from a fault in one of `needs`.
    pub fn report(&mut self, needs: &[&str], problem: impl FnOnce() -> Problem) {
        if self.problems.len() < Self::MOST && self.is_sound(needs) {
            self.problems.push(problem());
        }
    }

    pub fn doubt(&mut self, field: &'static str) {
        if !self.doubtful.contains(&field) {
            self.doubtful.push(field);
        }
    }

    pub fn error(mut self, source: &Source) -> InputError {
        self.problems.sort_by_key(|problem| problem.span.as_ref().map(|span| span.start));
        source.errors(self.problems)
    }

    pub fn finish(self, source: &Source) -> Result<(), InputError> {
        if self.problems.is_empty() { Ok(()) } else { Err(self.error(source)) }
    }
}

/// Fails only if nothing can be read. A faulty field keeps its default.
pub fn read(source: &Source) -> Result<(Scene, Spans, Faults), InputError> {
    let fail = |problem| source.errors(vec![problem]);
    if source.text.len() as u64 > SizeLimit::SCENE.bytes {
        return Err(fail(Problem::new(format!("too large: {}", SizeLimit::SCENE.description))));
    }
    if source.text.trim().is_empty() {
        return Err(fail(Problem::new("the file is empty").with_help("`automaze new FILE` writes a starting scene")));
    }
    let root = Node::root(&source.text).map_err(fail)?;
    let mut reader = Reader::default();
    reader.spans.scene = root.span();
    if !["", "Scene"].contains(&root.name()) {
        let name = root.span().start..root.span().start + root.name().len();
        reader.fault(Problem::at(name, "a scene starts with `Scene(`").suggesting(root.name(), ["Scene"]));
    }
    let Some(fields) = reader.fields(root, &Scene::FIELDS, "Scene(name: \"..\", map: [..])") else {
        return Err(reader.faults.error(source));
    };
    reader.spans.fields = spans_of(&fields);
    for (&field, &(_, value)) in &fields {
        reader.field = field;
        reader.read_field(value);
    }
    for field in ["name", "map"].into_iter().filter(|field| !fields.contains_key(field)) {
        let start = reader.spans.key(field);
        reader.faults.report(&[field], || Problem::at(start, format!("the scene has no `{field}`")));
        reader.faults.doubt(field);
    }
    Ok((reader.scene, reader.spans, reader.faults))
}

/// Each key, with its own node and its value's.
type Keyed<'a, K> = IndexMap<K, (Node<'a>, Node<'a>)>;

fn spans_of<K: Clone + Hash + Eq>(entries: &Keyed<'_, K>) -> IndexMap<K, (Span, Span)> {
    entries.iter().map(|(name, (key, value))| (name.clone(), (key.span(), value.span()))).collect()
}

#[derive(Default)]
struct Reader {
    scene: Scene,
    spans: Spans,
    faults: Faults,
    /// The field being read.
    field: &'static str,
    /// How many conditions, selectors and effects are round the value being read.
    depth: usize,
}

impl Reader {
    fn fault(&mut self, problem: Problem) {
        self.faults.report(&[], || problem);
        self.faults.doubt(self.field);
    }

    fn value<T: DeserializeOwned>(&mut self, node: Node<'_>) -> Option<T> {
        node.parse().map_err(|problem| self.fault(problem)).ok()
    }

    fn set<T: DeserializeOwned>(&mut self, node: Node<'_>, place: impl FnOnce(&mut Scene) -> &mut T) {
        if let Some(value) = self.value(node) {
            *place(&mut self.scene) = value;
        }
    }

    fn read_field(&mut self, node: Node<'_>) {
        match self.field {
            "name" => self.set(node, |scene| &mut scene.name),
            "about" => self.set(node, |scene| &mut scene.about),
            "map" => (self.scene.map, self.spans.rows) = self.strings(node, "[\"#@.G#\"]"),
            "legend" => {
                (self.scene.legend, self.spans.legend) =
                    self.table(node, "{ 'k': Key(\"gold\") }", |reader, _, tile| reader.tile(tile));
            }
            "looks" => {
                (self.scene.looks, self.spans.looks) =
                    self.table(node, "{ 'c': \"coffee\" }", |reader, _, look| reader.look(look));
            }
            "thin_walls" => self.set(node, |scene| &mut scene.thin_walls),
            "wrap" => self.set(node, |scene| &mut scene.wrap),
            "actions" => {
                (self.scene.actions, self.spans.actions) =
                    self.table(node, "{ 'f': Forward }", |reader, _, effects| reader.effects(effects));
            }
            "facing" => self.set(node, |scene| &mut scene.facing),
            "bump" => self.set(node, |scene| &mut scene.bump),
            "sight" => self.scene.sight = self.vision(node).unwrap_or_default(),
            "slip" => self.scene.slip = self.chance(node).unwrap_or_default(),
            "noise" => self.scene.noise = self.chance(node).unwrap_or_default(),
            "counters" => {
                (self.scene.counters, self.spans.counters) =
                    self.table(node, "{ \"keys\": (max: 3) }", |reader, name: &String, it| reader.counter(name, it));
            }
            "rules" => {
                (self.scene.rules, self.spans.rules) =
                    self.table(node, "{ \"tune\": Marks(\".*rgb\") }", |reader, _, rule| reader.value(rule));
            }
            "on_tick" => self.scene.on_tick = self.effects(node).unwrap_or_default(),
            "accept" => self.scene.accept = self.condition(node).unwrap_or(Scene::default().accept),
            "ends_when" => self.scene.ends_when = self.condition(node),
            "ends_on_accept" => self.set(node, |scene| &mut scene.ends_on_accept),
            "learner" => self.set(node, |scene| &mut scene.learner),
            "no_reset" => self.set(node, |scene| &mut scene.no_reset),
            _ => self.read_expect(node),
        }
    }

    fn chance(&mut self, node: Node<'_>) -> Option<Chance> {
        let chance = node.text().parse().ok().and_then(Chance::new);
        if chance.is_none() {
            self.fault(Problem::at(node.span(), "expected a probability from 0 to 1, such as 0.1"));
        }
        chance
    }

    fn read_expect(&mut self, node: Node<'_>) {
        let fields = self.fields(node, &Expect::FIELDS, "(states: 18, shortest: 7)").unwrap_or_default();
        self.spans.expect = spans_of(&fields);
        for (field, (_, value)) in fields {
            match field {
                "solvable" => self.set(value, |scene| &mut scene.expect.solvable),
                "states" => self.set(value, |scene| &mut scene.expect.states),
                "shortest" => self.set(value, |scene| &mut scene.expect.shortest),
                "accepts" => (self.scene.expect.accepts, self.spans.accepts) = self.strings(value, "[\"RRD\"]"),
                "rejects" => (self.scene.expect.rejects, self.spans.rejects) = self.strings(value, "[\"RRD\"]"),
                _ => self.set(value, |scene| &mut scene.expect.max_actions),
            }
        }
    }

    fn wrong_shape(&mut self, node: Node<'_>, example: &str) {
        self.fault(Problem::at(node.span(), format!("expected something of the form {example}")));
    }

    fn strings(&mut self, node: Node<'_>, example: &str) -> (Vec<String>, Vec<Span>) {
        let Some(entries) = node.entries('[') else {
            self.wrong_shape(node, example);
            return Default::default();
        };
        entries.into_iter().filter_map(|entry| Some((self.value::<String>(entry.value)?, entry.value.span()))).unzip()
    }

    /// The entries that `read` can make sense of, and where all of them are.
    fn table<'a, K: DeserializeOwned + Clone + Hash + Eq, V>(
        &mut self,
        node: Node<'a>,
        example: &str,
        read: impl Fn(&mut Self, &K, Node<'a>) -> Option<V>,
    ) -> (IndexMap<K, V>, IndexMap<K, (Span, Span)>) {
        let entries: Keyed<'a, K> = self.keyed(node, '{', example, Self::value).unwrap_or_default();
        let values = entries.iter().filter_map(|(key, &(_, value))| Some((key.clone(), read(self, key, value)?)));
        (values.collect(), spans_of(&entries))
    }

    fn fields<'a>(&mut self, node: Node<'a>, known: &[&'static str], example: &str) -> Option<Keyed<'a, &'static str>> {
        self.keyed(node, '(', example, |reader, key| {
            let written = key.text();
            let field = known.iter().copied().find(|&field| field == written);
            if field.is_none() {
                reader.fault(syntax::unknown_name(key.span(), format!("unknown field `{written}`"), written, known));
                nearest_name(written, known.iter().copied()).into_iter().for_each(|meant| reader.faults.doubt(meant));
            }
            field
        })
    }

    fn keyed<'a, K: Hash + Eq>(
        &mut self,
        node: Node<'a>,
        bracket: char,
        example: &str,
        mut read_key: impl FnMut(&mut Self, Node<'a>) -> Option<K>,
    ) -> Option<Keyed<'a, K>> {
        let pairs: Option<Vec<_>> = node
            .entries(bracket)
            .and_then(|entries| entries.into_iter().map(|entry| Some((entry.key?, entry.value))).collect());
        if pairs.is_none() {
            self.wrong_shape(node, example);
        }
        let mut keyed = Keyed::new();
        for (key, value) in pairs? {
            if read_key(self, key).is_some_and(|name| keyed.insert(name, (key, value)).is_some()) {
                self.fault(Problem::at(key.span(), format!("{} is given twice", key.text())));
            }
        }
        Some(keyed)
    }
}
