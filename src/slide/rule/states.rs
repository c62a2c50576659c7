//! A rule, in the words and colours that its chart shows.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use crate::diagram::{ChartState, Token, on_one_line, shorten};
use crate::run::rules::{Rule, RuleEvent};
use crate::run::target::anchors::hue;

use crate::world::{Cell, Tile, World};

const MOST_MARKS: usize = 3;

const MOST_ARROWS_ALIKE: usize = 4;
const LONGEST_TOKEN: usize = 15;

pub fn chart_states(rule: &Rule, world: Option<&World>) -> Vec<ChartState> {
    let tokens: Vec<_> = rule.events.iter().map(|event| tokens(event, world)).collect();
    let has_goal = world.is_some_and(|world| world.cells().any(|cell| *world.tile(cell) == Tile::Goal));
    let rows = rule.by_whole_steps();
    let restarts: Vec<Option<usize>> = (0..rule.events.len()).map(|event| restart(&rows, event)).collect();
    let state = |(state, row): (usize, &Vec<usize>)| {
        let mut arrows = IndexMap::<usize, Vec<Token>>::new();
        for (event, &next) in row.iter().enumerate() {
            if next != state && (state == 0 || restarts[event].is_none()) {
                arrows.entry(next).or_default().extend_from_slice(&tokens[event]);
            }
        }
        let effect = effect(rule, state, row.iter().all(|&next| next == state), has_goal);
        let name = caption(&rule.states[state]) + if restarts.contains(&Some(state)) { ", from any state" } else { "" };
        ChartState { name, effect, arrows: arrows.into_iter().collect() }
    };
    rows.iter().enumerate().map(state).collect()
}

/// The state that `event` leads to from every one of many. Only the start then has an arrow for it.
fn restart(rows: &[Vec<usize>], event: usize) -> Option<usize> {
    let to = rows.first()?[event];
    (to > 0 && rows.len() > MOST_ARROWS_ALIKE && rows.iter().all(|row| row[event] == to)).then_some(to)
}

/// A state's name, in the little room that there is under a circle.
fn caption(name: &str) -> String {
    on_one_line(name.trim_start_matches("at the ")).replace(" then ", ", ")
}

/// An event of a few kinds of mark has a token for each, as on the map.
fn tokens(event: &RuleEvent, world: Option<&World>) -> Vec<Token> {
    let marked = world.and_then(|world| {
        let letter = |&cell: &Cell| (*world.tile(cell) == Tile::Mark).then(|| world.letter(cell));
        let letters: BTreeSet<char> = event.places.cells.iter().map(letter).collect::<Option<_>>()?;
        // A name such as c' tells two events of one letter apart.
        let is_plain = (2..=MOST_MARKS).contains(&letters.len());
        let token = |&letter: &char| {
            let own = world.look(letter).map_or(letter.to_string(), |look| look.name.clone());
            Token { hue: Some(hue(world, &letter.to_string())), text: if is_plain { own } else { event.name.clone() } }
        };
        (1..=MOST_MARKS).contains(&letters.len()).then(|| letters.iter().map(token).collect())
    });
    marked.unwrap_or_else(|| vec![Token { text: on_one_line(&shorten(&event.name, LONGEST_TOKEN)), hue: None }])
}

/// What the world does in `state`, if that sets it apart, and whether the agent wants that.
fn effect(rule: &Rule, state: usize, is_final: bool, has_goal: bool) -> Option<(String, bool)> {
    let text = match rule.is_satisfied(state) {
        true if rule.opens_a_gate(state) => &format!("{} open", rule.gate_noun()),
        true if has_goal => "goal counts",
        true => "can be accepted",
        false if !is_final => return None,
        false if rule.gates.is_empty() => "never accepted",
        false => &format!("{} shut for good", rule.gate_noun()),
    };
    Some((text.to_owned(), rule.is_satisfied(state)))
}
