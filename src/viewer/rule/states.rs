//! A rule, in the words and colours that its chart shows.

use indexmap::IndexMap;

use crate::diagram::{ChartState, Token};
use crate::run::Rule;
use crate::run::target::anchors::hue;
use crate::timeline::Spelling;
use crate::world::{Tile, World};

const LONGEST_TOKEN: usize = 14;

pub(super) fn chart_states(rule: &Rule, world: Option<&World>, spelling: &Spelling) -> Vec<ChartState> {
    let tokens = tokens(rule, world, spelling);
    let state = |(state, row): (usize, &Vec<usize>)| {
        let mut arrows = IndexMap::<usize, Vec<Token>>::new();
        for (&next, token) in row.iter().zip(&tokens).filter(|&(&next, _)| next != state) {
            arrows.entry(next).or_default().push(token.clone());
        }
        let effect = effect(rule, state, arrows.is_empty(), world);
        ChartState { name: caption(&rule.states[state]), effect, arrows: arrows.into_iter().collect() }
    };
    rule.transitions.iter().enumerate().map(state).collect()
}

/// A state's name, in the little room that there is under a circle.
fn caption(name: &str) -> String {
    name.trim_start_matches("at the ").replace(" then ", ", ")
}

fn tokens(rule: &Rule, world: Option<&World>, spelling: &Spelling) -> Vec<Token> {
    let tokens = rule.events.iter().map(|event| {
        let first_mark =
            world.zip(event.places.cells.first()).filter(|&(world, &cell)| *world.tile(cell) == Tile::Mark);
        let text = match &event.actions[..] {
            [action] => spelling.glyph(action.id),
            _ => &event.name,
        };
        let is_long = text.chars().nth(LONGEST_TOKEN).is_some();
        Token {
            text: text
                .chars()
                .take(LONGEST_TOKEN)
                .filter(|letter| !letter.is_control())
                .chain(is_long.then_some('…'))
                .collect(),
            hue: first_mark.map(|(world, &cell)| hue(world, &world.letter(cell).to_string())),
        }
    });
    tokens.collect()
}

/// What the world does in `state`, if that sets it apart, and whether the agent wants that.
fn effect(rule: &Rule, state: usize, is_final: bool, world: Option<&World>) -> Option<(String, bool)> {
    let has_goal = world.is_some_and(|world| world.cells().any(|cell| *world.tile(cell) == Tile::Goal));
    let text = match rule.is_satisfied(state) {
        true if rule.opens_a_gate(state) => "gate open",
        true if has_goal => "goal counts",
        true => "accepted",
        false if !is_final => return None,
        false if rule.gates.is_empty() => "never accepted",
        false => "gate shut for good",
    };
    Some((text.to_owned(), rule.is_satisfied(state)))
}
