//! Everything in a scene but its map and its things, ready to run.

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::map::TILE_FIELDS;
use super::rules::{self, CompiledRule, History};
use super::{Context, Group, Script, Test};
use crate::automaton::{Alphabet, Symbol};
use crate::files::Problem;
use crate::world::board::{Board, Flag, Spot, TileEffect};
use crate::world::scene::Effect;
use crate::world::{Condition, Tile};

#[derive(Clone, Debug)]
pub struct Logic {
    /// The flags are the crates', then the keys', then the switches', and then the fields of counters and things.
    pub keys: IndexSet<String>,
    pub switches: IndexSet<String>,
    pub counters: IndexSet<String>,
    pub group_names: IndexSet<String>,
    pub groups: Vec<Group>,
    /// The cells of each kind of the board.
    pub spots_of_kind: Vec<Vec<Spot>>,
    pub first_key: usize,
    pub flag_count: usize,
    /// The rules that the language depends on come first, and number `used_rules`.
    pub rule_names: IndexSet<String>,
    pub rules: Vec<CompiledRule>,
    pub used_rules: usize,
    /// What each action and each mark is in the history of both. Empty if no rule reads that.
    pub mixed_actions: Vec<Symbol>,
    pub mixed_marks: Vec<Symbol>,
    /// What opens each door and gate.
    pub locks: Vec<Test>,
    pub accept: Test,
    pub ends_when: Option<Test>,
    pub actions: Vec<Script>,
    pub on_tick: Script,
    /// Whether an action can be more than one step or turn of the agent.
    pub has_effects: bool,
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
        let leaves: Vec<_> = gates.chain(scene.conditions()).map(Condition::leaves).collect();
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
            counters: scene.counters.keys().cloned().collect(),
            group_names: IndexSet::new(),
            groups: Vec::new(),
            spots_of_kind: Vec::new(),
            step_cost: used.len() + leaves.iter().map(Vec::len).max().unwrap_or(0),
            used_rules: used.len(),
            rule_names: used.into_iter().chain(unused).collect(),
            rules: Vec::new(),
            mixed_actions: Vec::new(),
            mixed_marks: Vec::new(),
            locks: Vec::new(),
            accept: Test::Alive,
            ends_when: None,
            actions: Vec::new(),
            on_tick: Vec::new(),
            has_effects: false,
        };
        logic.name_groups(scene, board);
        if context.spans.selects() {
            logic.list_spots(board);
        }
        logic.check_names(context);
        logic.accept = logic.test(&scene.accept);
        logic.ends_when = scene.ends_when.as_ref().map(|condition| logic.test(condition));
        logic.actions = actions.names().flat_map(str::chars).map(|it| logic.script(&scene.actions[&it])).collect();
        logic.on_tick = logic.script(&scene.on_tick);
        let mark_letters = board.kinds.iter().filter(|kind| kind.tile == Tile::Mark).map(|kind| kind.letter);
        match Alphabet::from_letters(mark_letters) {
            Ok(marks) => {
                let mixed = rules::mixed_alphabet(context, &marks, actions);
                logic.rules = rules::compile(context, &logic.rule_names, [Some(&marks), Some(actions), mixed.as_ref()]);
                [logic.mixed_actions, logic.mixed_marks] =
                    [actions, &marks].map(|own| own.names().filter_map(|name| mixed.as_ref()?.symbol(name)).collect());
                logic.give_effects(board, &marks);
            }
            Err(error) => {
                let problem = Problem::at(context.spans.key("legend"), format!("too many marks: {error}"));
                context.faults.report(&TILE_FIELDS, || problem);
            }
        }
        let is_one_move = |effects: &Script| matches!(effects[..], [Effect::Act(_)]);
        logic.has_effects = scene.things().next().is_some()
            || !(scene.counters.is_empty() && scene.on_tick.is_empty() && scene.ends_when.is_none())
            || !logic.actions.iter().all(is_one_move)
            || logic.rules.iter().any(|rule| rule.history == History::Mixed);
        logic
    }

    pub fn key_flag(&self, name: &str) -> Option<Flag> {
        self.keys.get_index_of(name).map(|index| (self.first_key + index) as Flag)
    }

    pub fn switch_flag(&self, name: &str) -> Option<Flag> {
        self.switches.get_index_of(name).map(|index| (self.first_key + self.keys.len() + index) as Flag)
    }

    fn give_effects(&mut self, board: &mut Board, marks: &Alphabet) {
        for kind in &mut board.kinds {
            let effect = match &kind.tile {
                Tile::Ice => Some(TileEffect::Slide),
                Tile::Lava => Some(TileEffect::Kill),
                Tile::Key(name) => self.key_flag(name).map(TileEffect::Hold),
                Tile::Switch(name) => self.switch_flag(name).map(TileEffect::Toggle),
                Tile::Door(name) => Some(self.add_lock(&Condition::Holds(name.clone()))),
                Tile::Gate(condition) => Some(self.add_lock(condition)),
                Tile::Mark => marks.symbol(&kind.letter.to_string()).map(TileEffect::Mark),
                // These were dealt with when the map was laid out.
                Tile::Wall | Tile::OneWay(_) | Tile::Portal(_) | Tile::Goal | Tile::Target => None,
                Tile::Floor | Tile::Start(_) | Tile::Crate(_) | Tile::Thing(_) => None,
            };
            kind.effect = effect.unwrap_or(kind.effect);
        }
    }

    fn add_lock(&mut self, condition: &Condition) -> TileEffect {
        self.locks.push(self.test(condition));
        TileEffect::Lock(self.locks.len() as u32 - 1)
    }
}

fn gate_condition(tile: &Tile) -> Option<&Condition> {
    if let Tile::Gate(condition) = tile { Some(condition) } else { None }
}
