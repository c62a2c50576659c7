//! Keys, switches and conditions, with their names turned into numbers.

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::Context;
use super::map::TILE_FIELDS;
use super::rules::{self, CompiledRule};
use crate::automaton::Alphabet;
use crate::files::Problem;
use crate::world::board::{Board, Effect, Flag};
use crate::world::scene::Span;
use crate::world::{Condition, Tile};

/// A [`Condition`] that is ready to be tried.
#[derive(Clone, Debug)]
pub enum Test {
    OnGoal,
    Alive,
    Flag(Flag),
    Rule(usize),
    CratesPlaced,
    Not(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
}

#[derive(Clone, Debug)]
pub struct Logic {
    /// The flags are the crates', then the keys', then the switches'.
    pub keys: IndexSet<String>,
    pub switches: IndexSet<String>,
    pub first_key: usize,
    pub flag_count: usize,
    /// The rules that the language depends on come first, and number `used_rules`.
    pub rule_names: IndexSet<String>,
    pub rules: Vec<CompiledRule>,
    pub used_rules: usize,
    /// What opens each door and gate.
    pub locks: Vec<Test>,
    pub accept: Test,
    /// About how many tests and rules one step may have to try.
    pub step_cost: usize,
}

impl Logic {
    /// Also fills in the effects of the board's tiles.
    pub(super) fn compile(context: &mut Context<'_>, board: &mut Board, actions: &Alphabet) -> Self {
        let scene = context.scene;
        let (mut keys, mut switches) = (IndexSet::new(), IndexSet::new());
        for tile in scene.legend.values() {
            match tile {
                Tile::Key(name) | Tile::Door(name) => drop(keys.insert(name.clone())),
                Tile::Switch(name) => drop(switches.insert(name.clone())),
                _ => {}
            }
        }
        let gates = board.kinds.iter().filter_map(|kind| gate_condition(&kind.tile));
        let leaves: Vec<_> = gates.chain([&scene.accept]).map(Condition::leaves).collect();
        let used: FxHashSet<&String> = leaves
            .iter()
            .flatten()
            .filter_map(|leaf| if let Condition::Rule(name) = leaf { Some(name) } else { None })
            .collect();
        let (used, unused): (Vec<_>, Vec<_>) = scene.rules.keys().cloned().partition(|name| used.contains(name));
        let mut logic = Self {
            first_key: board.crate_spots.len(),
            flag_count: board.crate_spots.len() + keys.len() + switches.len(),
            keys,
            switches,
            step_cost: used.len() + leaves.iter().map(Vec::len).max().unwrap_or(0),
            used_rules: used.len(),
            rule_names: used.into_iter().chain(unused).collect(),
            rules: Vec::new(),
            locks: Vec::new(),
            accept: Test::Alive,
        };
        logic.check_names(context);
        logic.accept = logic.test(&scene.accept);
        let mark_letters = board.kinds.iter().filter(|kind| kind.tile == Tile::Mark).map(|kind| kind.letter);
        match Alphabet::from_letters(mark_letters) {
            Ok(marks) => {
                logic.rules = rules::compile(context, &logic.rule_names, &marks, actions);
                logic.give_effects(board, &marks);
            }
            Err(error) => {
                let problem = Problem::at(context.spans.key("legend"), format!("too many marks: {error}"));
                context.faults.report(&TILE_FIELDS, || problem);
            }
        }
        logic
    }

    pub fn key_flag(&self, name: &str) -> Option<Flag> {
        self.keys.get_index_of(name).map(|index| (self.first_key + index) as Flag)
    }

    pub fn switch_flag(&self, name: &str) -> Option<Flag> {
        self.switches.get_index_of(name).map(|index| (self.first_key + self.keys.len() + index) as Flag)
    }

    /// A name that the scene lacks never holds.
    pub fn test(&self, condition: &Condition) -> Test {
        let tests = |parts: &[Condition]| parts.iter().map(|part| self.test(part)).collect();
        let never = Test::Any(Vec::new());
        match condition {
            Condition::OnGoal => Test::OnGoal,
            Condition::Alive => Test::Alive,
            Condition::Holds(key) => self.key_flag(key).map_or(never, Test::Flag),
            Condition::On(switch) => self.switch_flag(switch).map_or(never, Test::Flag),
            Condition::Rule(name) => self.rule_names.get_index_of(name).map_or(never, Test::Rule),
            Condition::CratesPlaced => Test::CratesPlaced,
            Condition::Not(part) => Test::Not(Box::new(self.test(part))),
            Condition::All(parts) => Test::All(tests(parts)),
            Condition::Any(parts) => Test::Any(tests(parts)),
        }
    }

    fn give_effects(&mut self, board: &mut Board, marks: &Alphabet) {
        for kind in &mut board.kinds {
            let effect = match &kind.tile {
                Tile::Ice => Some(Effect::Slide),
                Tile::Lava => Some(Effect::Kill),
                Tile::Key(name) => self.key_flag(name).map(Effect::Hold),
                Tile::Switch(name) => self.switch_flag(name).map(Effect::Toggle),
                Tile::Door(name) => Some(self.add_lock(&Condition::Holds(name.clone()))),
                Tile::Gate(condition) => Some(self.add_lock(condition)),
                Tile::Mark => marks.symbol(&kind.letter.to_string()).map(Effect::Mark),
                _ => None,
            };
            kind.effect = effect.unwrap_or(kind.effect);
        }
    }

    fn add_lock(&mut self, condition: &Condition) -> Effect {
        self.locks.push(self.test(condition));
        Effect::Lock(self.locks.len() as u32 - 1)
    }

    fn check_names(&self, context: &mut Context<'_>) {
        let (scene, spans) = (context.scene, context.spans);
        if let Some(span) = spans.value("accept") {
            self.check_names_in(context, &scene.accept, &span);
        }
        for (letter, tile) in &scene.legend {
            if let Some(condition) = gate_condition(tile) {
                self.check_names_in(context, condition, &spans.legend[letter].1);
            }
        }
    }

    fn check_names_in(&self, context: &mut Context<'_>, condition: &Condition, span: &Span) {
        let written = std::cell::LazyCell::new({
            let node = context.node(span);
            move || node.condition_leaves()
        });
        for (index, leaf) in condition.leaves().into_iter().enumerate() {
            let (name, known, what, field) = match leaf {
                Condition::Holds(name) => (name, &self.keys, "key", "legend"),
                Condition::On(name) => (name, &self.switches, "switch", "legend"),
                Condition::Rule(name) => (name, &self.rule_names, "rule", "rules"),
                _ => continue,
            };
            if !known.contains(name) {
                context.faults.report(&[field], || {
                    let place = written.get(index).map_or(span.clone(), |node| node.argument().span());
                    Problem::at(place, format!("there is no {what} named {name:?} in `{field}`"))
                        .suggesting(name, known.iter().map(String::as_str))
                });
            }
        }
    }
}

fn gate_condition(tile: &Tile) -> Option<&Condition> {
    if let Tile::Gate(condition) = tile { Some(condition) } else { None }
}
