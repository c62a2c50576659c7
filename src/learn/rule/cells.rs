//! Which places are one cell. A view may show a heading, keys and crates as well as where the agent
//! is, and an event happens at a cell whatever else is in view. Views are opaque, so this is guessed
//! from the shape of the map.

use super::layers::{self, Sets};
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

#[derive(Clone, Default, PartialEq)]
pub(super) struct Cells {
    /// The first place of each place's cell. Places past the end are alone in theirs.
    first: Vec<Place>,
    turns: Vec<Symbol>,
    /// Actions that change what is in view and leave the agent where it is.
    handlings: Vec<Symbol>,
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
        let handlings = if across_layers { layers::align(map, &turns, &mut cells) } else { Vec::new() };
        let waits = map.symbols().filter(|&symbol| map.is_wait(symbol)).collect();
        Self { first: (0..map.places()).map(|place| cells.find(place)).collect(), turns, handlings, waits }
    }

    #[inline]
    pub fn cell(&self, place: Place) -> Place {
        self.first.get(place).copied().unwrap_or(place)
    }

    pub fn firsts(&self) -> &[Place] {
        &self.first
    }

    /// What an action does may depend on the heading, so the places of a cell are then kept apart.
    #[inline]
    pub fn stance(&self, place: Place) -> Place {
        if self.turns.is_empty() { self.cell(place) } else { place }
    }

    /// The narrowest site that a step passes, whether or not anything happens there.
    #[inline]
    pub fn site(&self, from: Place, symbol: Symbol, to: Place) -> Option<Site> {
        if from == to || self.handlings.contains(&symbol) {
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
