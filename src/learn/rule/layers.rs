//! A *layer* is the places joined by steps that can be undone: the map while nothing is picked up or pushed. This
//! guesses which places of two layers are one cell.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::map::{Map, Place, place_of};
use crate::automaton::Symbol;

/// An action is judged once it has been tried in this many places.
const TRIES_TO_JUDGE: usize = 16;

/// It seldom does anything if that is in at most one place of this many.
const SELDOM: usize = 4;

/// Union-find, in which the least member stands for a set.
pub(super) struct Sets(Vec<Place>);

impl Sets {
    pub fn new(size: usize) -> Self {
        Self((0..size).collect())
    }

    pub fn find(&mut self, mut item: Place) -> Place {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    pub fn join(&mut self, left: Place, right: Place) {
        let (left, right) = (self.find(left), self.find(right));
        self.0[left.max(right)] = left.min(right);
    }
}

fn moved(map: &Map, place: Place, symbol: Symbol) -> Option<Place> {
    map.passage(place, symbol).map(place_of)
}

/// Each place that the action leads away from, and where to.
fn moves(map: &Map, symbol: Symbol) -> impl Iterator<Item = (Place, Place)> {
    (0..map.places()).filter_map(move |from| Some((from, moved(map, from, symbol)?)))
}

/// The actions that mostly undo `symbol`: another move, or turning about, the same move and turning back.
fn way_back(map: &Map, symbol: Symbol, turns: &[Symbol]) -> Option<Vec<Symbol>> {
    let about = turns.first().map(|&turn| vec![turn, turn, symbol, turn, turn]);
    let ways = map.symbols().map(|other| vec![other]).chain(about).map(|way| {
        let ends = (0..map.places()).filter_map(|place| Some(follow(map, moved(map, place, symbol)?, &way)? == place));
        (ends.map(|is_back| if is_back { 1 } else { -1 }).sum::<i64>(), way)
    });
    ways.max().filter(|&(score, _)| score > 0).map(|(_, way)| way)
}

fn follow(map: &Map, place: Place, way: &[Symbol]) -> Option<Place> {
    way.iter().try_fold(place, |at, &symbol| moved(map, at, symbol))
}

/// Whether the two actions mostly end in the same place in either order, when one is of `own` and the other is not.
fn commutes(map: &Map, own: [Symbol; 2]) -> bool {
    let mut score = 0_i64;
    for (first, other) in own.into_iter().flat_map(|first| map.symbols().map(move |other| (first, other))) {
        for (from, to) in moves(map, first).take_while(|_| !own.contains(&other)) {
            if let Some((one, two)) = moved(map, to, other).zip(follow(map, from, &[other, first])) {
                score += if one == two { 1 } else { -1 };
            }
        }
    }
    score >= 0
}

/// Whether the action picks up, drops or switches something, and leaves the agent where it is. Such an action never
/// goes on twice. Nor does a move between two rows, but another action undoes that, and it commutes with the rest.
fn is_handling(map: &Map, symbol: Symbol, way_back: Option<&[Symbol]>) -> bool {
    let tried = (0..map.places()).filter(|&place| map.first_move(place, symbol).is_some()).count();
    let goes_on = |(from, to)| moved(map, to, symbol).is_some_and(|further| further != from);
    if tried < TRIES_TO_JUDGE || moves(map, symbol).any(goes_on) {
        return false;
    }
    match way_back {
        Some(&[back]) if back != symbol => !commutes(map, [symbol, back]),
        _ => (1..=tried / SELDOM).contains(&moves(map, symbol).count()),
    }
}

/// Joins the places of each cell, and returns the actions that handle things. A handling, or another step that
/// changes something and the step back, leads to the same cell in another layer. From there the two are walked in step.
pub(super) fn align(map: &Map, turns: &[Symbol], cells: &mut Sets) -> Vec<Symbol> {
    let ways_back: Vec<Option<Vec<Symbol>>> = map.symbols().map(|symbol| way_back(map, symbol, turns)).collect();
    let handlings: Vec<Symbol> =
        map.symbols().filter(|&symbol| is_handling(map, symbol, ways_back[symbol.index()].as_deref())).collect();
    let there_and_back = |place, symbol: Symbol| {
        let there = moved(map, place, symbol)?;
        if handlings.contains(&symbol) { Some(there) } else { follow(map, there, ways_back[symbol.index()].as_ref()?) }
    };
    let steps = || (0..map.places()).flat_map(|place| map.symbols().map(move |symbol| (place, symbol)));
    let is_plain = |place, symbol| turns.contains(&symbol) || there_and_back(place, symbol) == Some(place);
    let mut layers = Sets::new(map.places());
    for (place, symbol) in steps().filter(|&(place, symbol)| is_plain(place, symbol)) {
        layers.join(place, moved(map, place, symbol).unwrap_or(place));
    }

    // The places that are one in two layers, headings and all, and the layers that each such set has a place in.
    let mut twins = Sets::new(map.places());
    let mut spans: Vec<FxHashSet<Place>> =
        (0..map.places()).map(|place| FxHashSet::from_iter([layers.find(place)])).collect();
    let mut pairs: VecDeque<(Place, Place)> = steps()
        .filter_map(|(place, symbol)| Some((place, there_and_back(place, symbol).filter(|&back| back != place)?)))
        .collect();
    while let Some((left, right)) = pairs.pop_front() {
        let roots = [twins.find(left), twins.find(right)];
        // Two places of one layer are never one cell. That is what tells a slide from a push.
        if !spans[roots[0]].is_disjoint(&spans[roots[1]]) {
            continue;
        }
        let [mut larger, mut smaller] = roots.map(|root| std::mem::take(&mut spans[root]));
        if larger.len() < smaller.len() {
            std::mem::swap(&mut larger, &mut smaller);
        }
        larger.extend(smaller);
        spans[roots[0].min(roots[1])] = larger;
        twins.join(left, right);
        cells.join(left, right);
        for symbol in map.symbols().filter(|symbol| !handlings.contains(symbol)) {
            match moved(map, left, symbol).zip(moved(map, right, symbol)) {
                Some(next) if is_plain(left, symbol) && is_plain(right, symbol) => pairs.push_front(next),
                next => pairs.extend(next),
            }
        }
    }
    handlings
}
