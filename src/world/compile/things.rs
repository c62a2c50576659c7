//! Gives each thing and each counter its bits of the state.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

use super::abilities::Ability;
use super::map::Layout;
use super::{Context, Logic};
use crate::files::Problem;
use crate::world::World;
use crate::world::board::Spot;
use crate::world::scene::{Thing, Trigger};
use crate::world::things::{ABSENT, Breed, Field, Individual, Slot, ThingKind, Things, bits_for};

/// Also tells the logic's groups their breeds, and adds to its count of flags.
pub fn compile(context: &mut Context<'_>, logic: &mut Logic, layout: &Layout, abilities: &[Ability]) -> Things {
    let (scene, cells) = (context.scene, layout.board.squares.len());
    let written: IndexMap<char, &Thing> = scene.things().collect();
    let kinds = kinds(logic, &written, abilities);
    let mut breeds: Vec<Breed> = (0..kinds.len() as u32).map(|kind| breed(kind, &kinds, abilities, cells)).collect();

    let on_map = layout.things.iter().filter_map(|(spot, letter)| Some((written.get_index_of(letter)?, *spot)));
    let spares =
        written.values().enumerate().flat_map(|(kind, it)| std::iter::repeat_n((kind, ABSENT), it.spare as usize));
    let (mut moving, fixed): (Vec<(usize, Spot)>, Vec<_>) = on_map
        .chain(spares)
        .filter(|&(kind, home)| home != ABSENT || breeds[kind].moves)
        .partition(|it| breeds[it.0].moves);
    moving.sort_by_key(|&(kind, _)| kind);
    if moving.len() > World::MAX_MOVING {
        let most = moving.chunk_by(|one, other| one.0 == other.0).max_by_key(|breed| breed.len()).unwrap_or_default();
        let (kind, count, limit) = (&kinds[most[0].0], most.len(), World::MAX_MOVING);
        let message = format!("a world is limited to {limit} things that move, and {:?} alone has {count}", kind.label);
        context.faults.report(&[], || Problem::at(context.spans.legend[&kind.letter].1.clone(), message));
        return Things::default();
    }

    let counters = scene.counters.values();
    let counters =
        counters.map(|&it| (it, Field::take(&mut logic.flag_count, bits_for(it.max as usize + 1)))).collect();
    let mut individuals = Vec::new();
    for (slot, &(kind, home)) in (0..).zip(fixed.iter().chain(&moving)) {
        let breed = &mut breeds[kind];
        let width = breed.place_bits + breed.kind_bits + breed.heading_bits + breed.beat_bits;
        breed.slots.push(slot);
        individuals.push(Individual { breed: kind as u32, home, field: Field::take(&mut logic.flag_count, width) });
    }
    for (kind, ability) in abilities.iter().enumerate().filter(|&(kind, _)| breeds[kind].slots.is_empty()) {
        if let Some(span) = ability.created.clone() {
            let problem = Problem::at(span, format!("`Create` has no {:?} to put on the map", kinds[kind].label))
                .with_help("a world is finite, so say in that thing how many there can be: `spare: 2`");
            context.faults.report(&[], || problem);
        }
    }
    for group in logic.groups.iter_mut().filter(|group| !group.kinds.is_empty()) {
        let can_be_member = |breed: &Breed| breed.kinds.iter().any(|kind| group.kinds.binary_search(kind).is_ok());
        group.breeds =
            (0..).zip(&breeds).filter(|(_, it)| !it.slots.is_empty() && can_be_member(it)).map(|it| it.0).collect();
    }

    let has_tick = |&kind: &u32| !kinds[kind as usize].effects[Trigger::Tick as usize].is_empty();
    let mut ticking: Vec<Slot> =
        breeds.iter().filter(|it| it.kinds.iter().any(has_tick)).flat_map(|it| it.slots.clone()).collect();
    ticking.sort_unstable();
    let spots = if fixed.is_empty() { 0 } else { cells as Spot + 1 };
    let fixed_from = (0..spots).map(|spot| fixed.partition_point(|&(_, home)| home < spot) as Slot).collect();
    Things {
        has_trigger: std::array::from_fn(|trigger| kinds.iter().any(|kind| !kind.effects[trigger].is_empty())),
        can_block: kinds.iter().any(|kind| kind.pushable || kind.blocks.is_some()),
        first_moving: fixed.len() as Slot,
        kinds,
        breeds,
        individuals,
        fixed_from,
        ticking,
        counters,
    }
}

fn kinds(logic: &Logic, written: &IndexMap<char, &Thing>, abilities: &[Ability]) -> Vec<ThingKind> {
    let mut namesakes: FxHashMap<&str, usize> = FxHashMap::default();
    written.values().for_each(|thing| *namesakes.entry(&thing.look.name).or_default() += 1);
    let kind = |((&letter, &thing), ability): ((&char, &&Thing), &Ability)| ThingKind {
        letter,
        look: thing.look.clone(),
        label: match thing.look.name.as_str() {
            name if namesakes[name] > 1 => format!("{name} '{letter}'"),
            name => name.to_owned(),
        },
        facing: thing.heading(),
        has_heading: thing.heading().is_some() || ability.turns,
        blocks: thing.blocks.as_ref().map(|condition| logic.test(condition)),
        portable: thing.portable,
        pushable: thing.pushable,
        opaque: thing.opaque,
        hidden: thing.hidden,
        effects: thing.effects.each_ref().map(|effects| logic.script(effects)),
    };
    written.iter().zip(abilities).map(kind).collect()
}

fn breed(kind: u32, kinds: &[ThingKind], abilities: &[Ability], cells: usize) -> Breed {
    let mut family = IndexSet::from([kind]);
    let mut done = 0;
    while let Some(&member) = family.get_index(done) {
        family.extend(&abilities[member as usize].becomes);
        done += 1;
    }
    let all = || family.iter().map(|&member| &abilities[member as usize]);
    let facing = |kind: u32| kinds[kind as usize].facing.unwrap_or_default();
    let moves = all().any(|it| it.moves);
    let turns = all().any(|it| it.turns) || family.iter().any(|&member| facing(member) != facing(kind));
    Breed {
        facing: facing(kind),
        moves,
        slots: Vec::new(),
        place_bits: if moves { bits_for(cells + 2) } else { all().any(|it| it.vanishes).into() },
        kind_bits: bits_for(family.len()),
        heading_bits: if turns { 2 } else { 0 },
        beat_bits: bits_for(all().map(|it| it.beats).max().unwrap_or(0)),
        kinds: family.into_iter().collect(),
    }
}
