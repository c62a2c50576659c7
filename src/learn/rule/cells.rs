//! Which places are one cell. A view may show a heading, keys and crates as well as where the agent
//! is, and an event happens at a cell whatever else is in view. Views are opaque, so this is guessed
//! from the shape of the map.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::map::{Map, Place};
use crate::automaton::Symbol;
use crate::learn::Trigger;

/// Where an event happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Site {
    /// On entering this place, or another of its cell.
    Cell(Place),
    /// On taking this action here, where it changes nothing in view: a lever, or a bump.
    Act(Place, Symbol),
    /// On taking an action that leads nowhere.
    Wait(Symbol),
}

impl Site {
    /// Whether a step that passes `other` passes this one.
    #[inline]
    pub fn covers(self, other: Self) -> bool {
        self == other || matches!((self, other), (Self::Wait(own), Self::Act(_, action)) if own == action)
    }
}

/// Union-find, in which the least member stands for a set.
struct Sets(Vec<Place>);

impl Sets {
    fn new(size: usize) -> Self {
        Self((0..size).collect())
    }

    fn find(&mut self, mut item: Place) -> Place {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    fn join(&mut self, left: Place, right: Place) {
        let (left, right) = (self.find(left), self.find(right));
        self.0[left.max(right)] = left.min(right);
    }
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Cells {
    /// The first place of each place's cell. Places past the end are alone in theirs.
    first: Vec<Place>,
    turns: Vec<Symbol>,
    waits: Vec<Symbol>,
}

impl Cells {
    /// With `across_layers` it also joins places that seem to differ only in what has been picked up or pushed.
    pub fn of(map: &Map, across_layers: bool) -> Self {
        let turns: Vec<Symbol> = map.symbols().filter(|&symbol| is_turn(map, symbol)).collect();
        let mut cells = Sets::new(map.places());
        for (place, &turn) in (0..map.places()).flat_map(|place| turns.iter().map(move |turn| (place, turn))) {
            cells.join(place, map.neighbour(place, turn).unwrap_or(place));
        }
        if across_layers {
            align_layers(map, &turns, &mut cells);
        }
        let waits = map.symbols().filter(|&symbol| map.is_wait(symbol)).collect();
        Self { first: (0..map.places()).map(|place| cells.find(place)).collect(), turns, waits }
    }

    #[inline]
    pub fn cell(&self, place: Place) -> Place {
        self.first.get(place).copied().unwrap_or(place)
    }

    /// What an action does may depend on the heading, so the places of a cell are then kept apart.
    #[inline]
    fn stance(&self, place: Place) -> Place {
        if self.turns.is_empty() { self.cell(place) } else { place }
    }

    /// The narrowest site that a step passes, whether or not anything happens there.
    #[inline]
    pub fn site(&self, from: Place, symbol: Symbol, to: Place) -> Option<Site> {
        if from == to {
            return Some(Site::Act(self.stance(from), symbol));
        }
        (!self.turns.contains(&symbol)).then(|| Site::Cell(self.cell(to)))
    }

    /// The site that covers this one everywhere, if there is one.
    pub fn wider(&self, site: Site) -> Option<Site> {
        if let Site::Act(_, action) = site { self.waits.contains(&action).then_some(Site::Wait(action)) } else { None }
    }

    /// A site that was named when the cells were others.
    pub fn renamed(&self, site: Site) -> Site {
        match site {
            Site::Cell(place) => Site::Cell(self.cell(place)),
            Site::Act(place, action) => Site::Act(self.stance(place), action),
            Site::Wait(_) => site,
        }
    }

    pub fn triggers(&self, site: Site, map: &Map) -> Vec<Trigger> {
        let places = 0..map.places();
        match site {
            Site::Cell(cell) => places.filter(|&place| self.cell(place) == cell).map(Trigger::Enter).collect(),
            Site::Act(at, by) => places.filter(|&it| self.stance(it) == at).map(|it| Trigger::Act(it, by)).collect(),
            Site::Wait(action) => vec![Trigger::Wait(action)],
        }
    }
}

/// Whether the action turns the agent where it stands: four of it lead back everywhere, and fewer nowhere.
fn is_turn(map: &Map, symbol: Symbol) -> bool {
    let mut has_gone_round = false;
    let agrees = (0..map.places()).all(|place| {
        let round = std::iter::successors(Some(place), |&at| map.neighbour(at, symbol)).take(5).enumerate();
        round.skip(1).all(|(turns, at)| {
            has_gone_round |= turns == 4;
            (at == place) == (turns == 4)
        })
    });
    agrees && has_gone_round
}

fn moved(map: &Map, place: Place, symbol: Symbol) -> Option<Place> {
    map.neighbour(place, symbol).filter(|&to| to != place)
}

/// The actions that mostly undo `symbol`: another move, or turning about, the same move and turning back.
fn way_back(map: &Map, symbol: Symbol, turns: &[Symbol]) -> Option<Vec<Symbol>> {
    let about = turns.first().map(|&turn| vec![turn, turn, symbol, turn, turn]);
    let ways = map.symbols().map(|other| vec![other]).chain(about).map(|way| {
        let ends = (0..map.places()).filter_map(|place| Some(undo(map, moved(map, place, symbol)?, &way)? == place));
        (ends.map(|is_back| if is_back { 1 } else { -1 }).sum::<i64>(), way)
    });
    ways.max().filter(|&(score, _)| score > 0).map(|(_, way)| way)
}

fn undo(map: &Map, place: Place, way: &[Symbol]) -> Option<Place> {
    way.iter().try_fold(place, |at, &symbol| moved(map, at, symbol))
}

/// A *layer* is the places joined by steps that can be undone. A step that changes something, and
/// the step back, lead to the same cell in another layer. From there the two layers are walked in step.
fn align_layers(map: &Map, turns: &[Symbol], cells: &mut Sets) {
    let ways_back: Vec<Option<Vec<Symbol>>> = map.symbols().map(|symbol| way_back(map, symbol, turns)).collect();
    let there_and_back =
        |place, symbol: Symbol| undo(map, moved(map, place, symbol)?, ways_back[symbol.index()].as_ref()?);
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
        for symbol in map.symbols() {
            match moved(map, left, symbol).zip(moved(map, right, symbol)) {
                Some(next) if is_plain(left, symbol) && is_plain(right, symbol) => pairs.push_front(next),
                next => pairs.extend(next),
            }
        }
    }
}
