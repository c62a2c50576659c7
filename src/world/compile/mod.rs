//! From a scene to a world: the checks that span fields, and the tables that the simulation runs on.

mod logic;
mod map;
mod rules;

pub use logic::{Logic, Test};
pub use rules::History;

use super::scene::{self, Faults, Node, Span, character_spans};
use super::{Move, Scene, Spans, State, World};
use crate::automaton::{Alphabet, StateId};
use crate::files::{InputError, Problem, Source};

struct Context<'a> {
    text: &'a str,
    scene: &'a Scene,
    spans: &'a Spans,
    faults: Faults,
}

impl<'a> Context<'a> {
    fn node(&self, span: &Span) -> Node<'a> {
        Node::at(self.text, span.clone())
    }
}

pub fn world(source: &Source) -> Result<World, InputError> {
    let (scene, spans, faults) = scene::read(source)?;
    let mut context = Context { text: &source.text, scene: &scene, spans: &spans, faults };
    let actions = actions(&mut context);
    let Some(((alphabet, moves), mut layout)) = actions.zip(map::lay_out(&mut context)) else {
        return Err(context.faults.error(source));
    };
    check_expected_words(&mut context, &alphabet);
    let logic = Logic::compile(&mut context, &mut layout.board, &alphabet);
    context.faults.finish(source)?;

    let board = layout.board;
    let mut start = State {
        spot: layout.start,
        width: board.width as u32,
        heading: scene.facing,
        over: false,
        misplaced: layout.crates.iter().filter(|&&spot| !board.square(spot).is_target).count() as u32,
        flags: vec![0; logic.flag_count.div_ceil(32)],
        rules: vec![StateId::START; logic.rules.len()],
    };
    layout.crates.iter().for_each(|&spot| start.toggle(board.square(spot).crate_flag));
    Ok(World { source: source.clone(), scene, spans, alphabet, moves, board, logic, start })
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
    let moves = alphabet.names().flat_map(str::chars).map(|letter| actions[&letter]).collect();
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
