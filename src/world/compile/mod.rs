//! From a scene to a world: the checks that span fields, and the tables that the simulation runs on.

mod abilities;
mod cost;
mod logic;
mod map;
mod names;
mod rules;
mod things;
mod wire;

pub use logic::Logic;
pub use names::{Group, Script, Test};
pub use rules::History;

use super::scene::{self, Effect, Faults, Node, Span, character_spans};
use super::sight::Lens;
use super::things::Things;
use super::{Move, Scene, Spans, State, World};
use crate::automaton::{Alphabet, Dfa, StateId};
use crate::files::{InputError, Problem, Source};

/// Looking at a thing takes about as long as trying this many flags or rules.
const EFFECT_COST: usize = 4;

struct Context<'a> {
    text: &'a str,
    scene: &'a Scene,
    spans: &'a Spans,
    faults: Faults,
    /// The automata of [`Logic::rules`], if the same text has been compiled before.
    known_rules: std::vec::IntoIter<Dfa>,
}

impl<'a> Context<'a> {
    fn node(&self, span: &Span) -> Node<'a> {
        Node::at(self.text, span.clone())
    }
}

pub fn world(source: &Source) -> Result<World, InputError> {
    world_with_rules(source, Vec::new())
}

fn world_with_rules(source: &Source, known_rules: Vec<Dfa>) -> Result<World, InputError> {
    let (scene, spans, faults) = scene::read(source)?;
    let known_rules = known_rules.into_iter();
    let mut context = Context { text: &source.text, scene: &scene, spans: &spans, faults, known_rules };
    let actions = actions(&mut context);
    let Some(((alphabet, moves), mut layout)) = actions.zip(map::lay_out(&mut context)) else {
        return Err(context.faults.error(source));
    };
    check_expected_words(&mut context, &alphabet);
    check_looks(&mut context);
    let mut logic = Logic::compile(&mut context, &mut layout.board, &alphabet);
    if let Some((letter, _)) = scene.things().nth(World::MAX_KINDS) {
        let message = format!("a legend is limited to {} things", World::MAX_KINDS);
        context.faults.report(&[], || Problem::at(spans.legend[&letter].0.clone(), message));
    }
    // What follows needs every name to be known.
    std::mem::take(&mut context.faults).finish(source)?;
    let abilities = abilities::find(&mut context, &logic);
    let things = things::compile(&mut context, &mut logic, &layout, &abilities.of_kind);
    let (cost, dearest_part) = cost::of_action(&mut context, &logic, &things, &layout.board);
    context.faults.finish(source)?;
    if logic.has_effects || spans.selects() {
        logic.step_cost += EFFECT_COST * (cost + things.counters.len() + logic.flag_count / 32);
    }
    Ok(World {
        start: start(&scene, &layout, &logic, &things),
        lens: Lens::new(&scene, &layout.board, abilities.has_heading),
        has_heading: abilities.has_heading,
        source: source.clone(),
        board: layout.board,
        dearest_part: logic.has_effects.then_some(dearest_part),
        first_overview: Default::default(),
        pngs: Default::default(),
        scene,
        spans,
        alphabet,
        moves,
        logic,
        things,
    })
}

fn start(scene: &Scene, layout: &map::Layout, logic: &Logic, things: &Things) -> State {
    let board = &layout.board;
    let mut start = State {
        spot: layout.start,
        width: board.width as u32,
        heading: scene.facing,
        over: false,
        misplaced: layout.crates.iter().filter(|&&spot| !board.square(spot).is_target).count() as u32,
        flags: vec![0; logic.flag_count.div_ceil(32)],
        rules: vec![StateId::START; logic.rules.len()],
        ids: things.moving().collect(),
    };
    layout.crates.iter().for_each(|&spot| start.toggle(board.square(spot).crate_flag));
    things.counters.iter().for_each(|(counter, field)| field.set(&mut start, counter.start.into()));
    (0..).zip(&things.individuals).for_each(|(slot, thing)| things.renew(&mut start, slot, thing.home));
    things.sort(&mut start);
    start
}

fn check_looks(context: &mut Context<'_>) {
    let (scene, spans) = (context.scene, context.spans);
    let things = scene.things().map(|(letter, thing)| (letter, &thing.look, &spans.legend[&letter].1));
    for (letter, look, span) in things.chain(scene.looks.iter().map(|(it, look)| (*it, look, &spans.looks[it].1))) {
        if look.name.parse().is_ok_and(|other: char| other != letter && scene.tile_of(other).is_some()) {
            let message = format!("the name {:?} is another map letter, so a selector could mean either", look.name);
            context.faults.report(&[], || Problem::at(span.clone(), message));
        }
    }
    for (&letter, (key, _)) in &spans.looks {
        let message = match scene.tile_of(letter) {
            None => format!("the letter {letter:?} is not in the legend"),
            Some(tile) if tile.thing().is_some() => {
                format!("{letter:?} is a thing: give it its `picture` in the legend")
            }
            Some(_) => continue,
        };
        context.faults.report(&["legend"], || Problem::at(key.clone(), message));
    }
}

fn actions(context: &mut Context<'_>) -> Option<(Alphabet, Vec<Move>)> {
    let (actions, place) = (&context.scene.actions, context.spans.key("actions"));
    if actions.is_empty() {
        context.faults.report(&["actions"], || Problem::at(place.clone(), "a scene needs at least one action"));
        context.faults.doubt("actions");
    }
    let alphabet = Alphabet::from_letters(actions.keys().copied())
        .map_err(|error| context.faults.report(&[], || Problem::at(place, error.to_string())))
        .ok()?;
    let first_move = |letter| {
        let mut effects = Effect::flatten(&actions[&letter]).into_iter();
        effects.find_map(|effect| if let Effect::Act(it) = effect { Some(*it) } else { None }).unwrap_or(Move::Wait)
    };
    let moves = alphabet.names().flat_map(str::chars).map(first_move).collect();
    Some((alphabet, moves))
}

fn check_expected_words(context: &mut Context<'_>, alphabet: &Alphabet) {
    let (expect, spans) = (&context.scene.expect, context.spans);
    for (word, span) in expect.accepts.iter().zip(&spans.accepts).chain(expect.rejects.iter().zip(&spans.rejects)) {
        let Err(unknown) = alphabet.parse(word) else { continue };
        context.faults.report(&["actions"], || {
            let mut letters = word.chars().zip(character_spans(context.text, span.clone()));
            let place = letters.find(|(letter, _)| unknown.symbol.starts_with(*letter)).map(|(_, place)| place);
            let message = format!("`{}` is not an action; the actions are {alphabet}", unknown.symbol);
            Problem::at(place.unwrap_or(span.clone()), message).suggesting(&unknown.symbol, alphabet.names())
        });
    }
}
