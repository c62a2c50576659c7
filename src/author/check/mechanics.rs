//! Doubts about counters and things that need no walk to find.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

use super::{Warning, WarningKind};
use crate::files::Problem;
use crate::world::scene::{Amount, Comparison, Effect, Namespace, Trigger, Vision};
use crate::world::{Condition, Move, Place, Thing, Tile, World};

pub fn warnings(world: &World) -> impl Iterator<Item = Warning> {
    let parts = [absent_names, counters, comparisons, missing_actions, fixed_heading, patrols];
    parts.into_iter().flat_map(|part| part(world))
}

fn absent_names(world: &World) -> Vec<Warning> {
    let mentions = world.spans().mentions.iter().filter(|it| it.namespace == Namespace::Anything);
    let first: IndexMap<&str, _> = mentions.rev().map(|it| (it.name.as_str(), &it.span)).collect();
    let absent = first.into_iter().rev().filter(|(name, _)| !world.can_have(name)).map(|(name, span)| {
        let problem = Problem::at(span.clone(), format!("{name:?} is not on the map, and no effect puts it there"));
        Warning::new(WarningKind::NotOnMap, problem)
    });
    absent.collect()
}

fn counters(world: &World) -> Vec<Warning> {
    let (scene, spans) = (world.scene(), world.spans());
    let (mut changes, mut mentions) = (FxHashMap::<&str, usize>::default(), FxHashMap::<&str, usize>::default());
    for effect in scene.effects() {
        if let Effect::Change(_, name, _) = effect {
            *changes.entry(name).or_default() += 1;
        }
    }
    for mention in spans.mentions.iter().filter(|it| it.namespace == Namespace::Counter) {
        *mentions.entry(&mention.name).or_default() += 1;
    }
    let idle = scene.counters.iter().filter_map(|(name, counter)| {
        let (what, help) = match changes.get(name.as_str()) {
            None if counter.per_tick == 0 => ("never changes", "it has no `per_tick`, and no `Set`, `Add` or `Sub`"),
            changes if changes == mentions.get(name.as_str()) => {
                ("is never read", "no `Is`, `AtLeast` or `AtMost` asks about it, so it changes no verdict")
            }
            _ => return None,
        };
        let problem = Problem::at(spans.counters[name].0.clone(), format!("the counter {name:?} {what}"));
        Some(Warning::new(WarningKind::IdleCounter, problem.with_help(help)))
    });
    idle.collect()
}

/// Those that ask a counter for a value that it cannot have.
fn comparisons(world: &World) -> Vec<Warning> {
    let scene = world.scene();
    let gates = scene.legend.values().filter_map(|tile| if let Tile::Gate(it) = tile { Some(it) } else { None });
    let leaves: IndexSet<&Condition> = scene.conditions().chain(gates).flat_map(Condition::leaves).collect();
    let hopeless = leaves.into_iter().filter_map(|leaf| {
        let Condition::Compare(comparison, Amount::Counter(name), Amount::Number(number)) = leaf else { return None };
        let max = scene.counters[name].max;
        let is_high = i64::from(*number) > max.into() && *comparison != Comparison::AtMost;
        (is_high || (*number < 0 && *comparison != Comparison::AtLeast)).then(|| {
            let message = format!("`{leaf:?}` is never true: this counter stays within 0 and {max}");
            Warning::new(WarningKind::IdleCounter, Problem::at(world.spans().counters[name].1.clone(), message))
        })
    });
    hopeless.collect()
}

fn has_move(world: &World, is_wanted: impl Fn(Move) -> bool) -> bool {
    world.scene().effects().any(|effect| matches!(effect, &Effect::Act(movement) if is_wanted(movement)))
}

fn missing_actions(world: &World) -> Vec<Warning> {
    let is_usable: fn(&Thing) -> bool = |thing| !thing.effects[Trigger::Use as usize].is_empty();
    let needs = [
        (is_usable, "has `on_use`", [Move::Use, Move::UseAhead]),
        (|thing| thing.portable, "is portable", [Move::PickUp, Move::PickUpAhead]),
    ];
    let mut warnings = Vec::new();
    for (is_needed, what, [here, ahead]) in needs {
        let [has_here, has_ahead] = [here, ahead].map(|wanted| has_move(world, |movement| movement == wanted));
        for (letter, thing) in world.scene().things().filter(|&(_, thing)| is_needed(thing) && !has_ahead) {
            let (name, blocks) = (&thing.look.name, thing.pushable || thing.blocks == Some(Condition::ALWAYS));
            let message = match (has_here, blocks) {
                (true, false) => continue,
                (_, true) => format!("{name:?} {what} and blocks its cell, but no action is `{ahead:?}`"),
                (false, false) => format!("{name:?} {what}, but no action is `{here:?}` or `{ahead:?}`"),
            };
            let problem = Problem::at(world.spans().legend[&letter].1.clone(), message);
            warnings.push(Warning::new(WarningKind::MissingAction, problem));
        }
    }
    warnings
}

/// `Up` and its like leave the heading alone, which surprises those who then reach or look ahead.
fn fixed_heading(world: &World) -> Vec<Warning> {
    let scene = world.scene();
    let turns = has_move(world, |it| matches!(it, Move::TurnLeft | Move::TurnRight))
        || scene.effects().any(|effect| matches!(effect, Effect::Turn(..) | Effect::Face(..)));
    let goes_elsewhere = has_move(world, |it| it.direction(scene.facing).is_some_and(|way| way != scene.facing));
    let field = match scene.sight {
        _ if turns || !goes_elsewhere => return Vec::new(),
        _ if has_move(world, Move::reaches_ahead) => "actions",
        Vision::Ahead(_) => "sight",
        _ => return Vec::new(),
    };
    let problem =
        Problem::at(world.spans().key(field), format!("nothing turns the agent, so ahead is always {}", scene.facing))
            .with_help("to face the way that it goes, write each action as in `'U': [Face(Agent, Up), Up]`");
    vec![Warning::new(WarningKind::MissingAction, problem)]
}

/// One for each letter whose first round, from where it starts, meets a wall.
fn patrols(world: &World) -> Vec<Warning> {
    let mut warnings = IndexMap::new();
    for thing in world.things(&world.start()).filter(|thing| !thing.is_fixed) {
        let written = world.scene().legend[&thing.letter].thing().map(|it| &it.effects[Trigger::Tick as usize][..]);
        let (Some([Effect::Patrol(steps)]), Place::At(home)) = (written, thing.place) else { continue };
        let round = steps.iter().flatten().try_fold(home, |cell, &way| {
            let next = world.neighbour(cell, way).filter(|_| !world.has_thin_wall(cell, way));
            next.filter(|&next| *world.tile(next) != Tile::Wall).ok_or((cell, way))
        });
        if let Err((cell, way)) = round {
            let message =
                format!("{:?} from {home} walks {way} into a wall at {cell}, and stays there", thing.look.name);
            let problem = Problem::at(world.spans().legend[&thing.letter].1.clone(), message);
            warnings
                .entry(thing.letter)
                .or_insert(Warning { cell: Some(cell), ..Warning::new(WarningKind::BlockedPatrol, problem) });
        }
    }
    warnings.into_values().collect()
}
