//! Worlds with one kind of hidden rule each, for measuring how rules are learned.

mod kinds;
mod site;
mod terrain;

pub use kinds::RuleKind;

use crate::automaton::{Dfa, seeded_rng};
use crate::files::Source;
use crate::world::{Condition, Scene, Tile, World};
use site::Site;

/// Before minimising.
const MAX_STATES: usize = 30_000;

/// A solvable world whose language depends on each of its rules. The seed picks the map, of about 6 by 6 to 24 by 24
/// cells, and the rule's letters and numbers.
pub fn rule_world(kind: RuleKind, seed: u64) -> Source {
    let name = format!("{kind}-{seed}");
    let mut rng = seeded_rng(seed.wrapping_mul(RuleKind::all().count() as u64).wrapping_add(kind as u64));
    loop {
        let mut site = Site::new(kind.longest_side(), &mut rng);
        if kind.furnish(&mut site).is_some() {
            let scene = Scene { name: name.clone(), ..site.finish() };
            if every_rule_matters(&scene) {
                return Source::new(name, scene.to_string());
            }
        }
    }
}

fn language(scene: &Scene) -> Option<Dfa> {
    World::parse(&Source::new("draft", scene.to_string())).ok()?.true_automaton(MAX_STATES).ok()
}

fn every_rule_matters(scene: &Scene) -> bool {
    let Some(truth) = language(scene).filter(|truth| truth.shortest_accepted().is_some()) else { return false };
    let constants = [Condition::All(Vec::new()), Condition::Any(Vec::new())];
    scene.rules.keys().all(|rule| {
        constants.iter().all(|constant| {
            let mut plain = scene.clone();
            replace(&mut plain.accept, rule, constant);
            for tile in plain.legend.values_mut() {
                if let Tile::Gate(condition) = tile {
                    replace(condition, rule, constant);
                }
            }
            language(&plain).is_some_and(|plain| plain != truth)
        })
    })
}

fn replace(condition: &mut Condition, rule: &str, constant: &Condition) {
    match condition {
        Condition::Rule(name) if name == rule => *condition = constant.clone(),
        Condition::Not(part) => replace(part, rule, constant),
        Condition::All(parts) | Condition::Any(parts) => {
            parts.iter_mut().for_each(|part| replace(part, rule, constant))
        }
        _ => {}
    }
}
