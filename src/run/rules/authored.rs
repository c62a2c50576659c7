//! A scene's own rules, in the form of learned ones.

use indexmap::IndexMap;

use super::Rule;
use super::graph::{Place, place_of};
use super::naming::{Geography, Namer};
use super::reading::{Reading, Readings};
use super::table::{Cause, Table};
use crate::world::{self, Condition, Tile, World};

/// Whether `condition` wants the rule to hold or to fail, where it first reads it.
fn wish(condition: &Condition, rule: &str) -> Option<bool> {
    match condition {
        Condition::Rule(name) => (name == rule).then_some(true),
        Condition::Not(part) => wish(part, rule).map(|wanted| !wanted),
        _ => condition.parts().iter().find_map(|part| wish(part, rule)),
    }
}

pub(super) fn places_where(world: &World, is_wanted: impl Fn(&Tile) -> bool) -> Vec<Place> {
    world.cells().filter(|&cell| is_wanted(world.tile(cell))).map(|cell| place_of(world, cell)).collect()
}

fn authored(world: &World, name: &str, written: &world::Rule) -> Option<Rule> {
    let dfa = world.rule_automaton(name).filter(|_| world.uses_rule(name))?;
    let reads_marks = !matches!(written, world::Rule::Actions(_));
    let action = |name| world.alphabet().symbol(name).filter(|_| !matches!(written, world::Rule::Marks(_)));
    let mut causes: Vec<Vec<Cause>> =
        dfa.alphabet().names().map(|name| action(name).map(Cause::Take).into_iter().collect()).collect();
    let mut gates = IndexMap::<bool, Vec<Place>>::new();
    for cell in world.cells() {
        match world.tile(cell) {
            Tile::Mark if reads_marks => {
                let mark = dfa.alphabet().symbol(&world.letter(cell).to_string());
                mark.into_iter().for_each(|mark| causes[mark.index()].push(Cause::Enter(place_of(world, cell))));
            }
            Tile::Gate(condition) => {
                wish(condition, name)
                    .into_iter()
                    .for_each(|wanted| gates.entry(wanted).or_default().push(place_of(world, cell)));
            }
            _ => {}
        }
    }

    let reading = |wanted: Option<bool>| -> Reading {
        dfa.states().map(|state| Some(wanted.is_none_or(|wanted| dfa.is_accepting(state) == wanted))).collect()
    };
    let accept = &world.scene().accept;
    let needs_goal = accept.leaves().contains(&&Condition::OnGoal);
    let readings = Readings {
        acceptance: reading(wish(accept, name)),
        goals: places_where(world, |tile| needs_goal && *tile == Tile::Goal),
        gates: gates.into_iter().map(|(wanted, places)| (reading(Some(wanted)), places)).collect(),
    };
    let reads_action_first = matches!(written, world::Rule::ActionsAndMarks(_));
    let namer = Namer { reads_action_first, ..Namer::new(world.alphabet(), Geography::Cells(world)) };
    Some(namer.rule(&Table::of_dfa(dfa, causes).tidied(), &readings))
}

impl Rule {
    /// The rules that a scene's `accept` and gates use, by name. Each is the minimal automaton of its pattern.
    pub fn of_scene(world: &World) -> Vec<(&str, Self)> {
        let rules = world.scene().rules.iter();
        rules.filter_map(|(name, written)| Some((name.as_str(), authored(world, name, written)?))).collect()
    }
}
