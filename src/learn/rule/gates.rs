//! The ways into one cell, from any side and in any layer, are guessed to be open or shut together. So a gate or a
//! hazard is tried once in each memory state, however many positions the crates have.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::Cells;
use super::map::{Map, Place, place_of};
use crate::automaton::Symbol;
use crate::learn::Output;

/// A state of the rule, and a reading of the monitors.
pub(super) type Moment = (u16, u16);

/// What the other ways into a gate say of one that has not been tried at some moment.
pub(super) enum Hearsay {
    /// They have not been tried then, or they disagree.
    Nothing,
    Goes(Output),
    /// It goes otherwise than it has so far, and nobody knows where.
    Untried,
}

#[derive(Default)]
pub(super) struct Gates {
    /// The cell that each way leads into. A step that has only been blocked is one if it is in another layer.
    ways: FxHashMap<(Place, Symbol), Place>,
    /// Whether a gate has been seen shut, and open.
    seen: FxHashMap<(Place, Moment), [bool; 2]>,
    /// What a step into a shut gate shows, if that ends the episode.
    deaths: FxHashMap<Place, Output>,
}

impl Gates {
    pub fn of(map: &Map, cells: &Cells) -> Self {
        let gates: FxHashSet<Place> =
            (0..map.places()).filter(|&place| map.is_gate(place)).map(|place| cells.cell(place)).collect();
        let places = if gates.is_empty() { 0 } else { map.places() };
        let steps = || (0..places).flat_map(|place| map.symbols().map(move |symbol| (place, symbol)));
        let (mut ways, mut approaches) = (FxHashMap::default(), FxHashMap::default());
        for (from, symbol) in steps() {
            let to = map.passage(from, symbol).map(|to| cells.cell(place_of(to)));
            if let Some(gate) = to.filter(|&to| to != cells.cell(from) && gates.contains(&to)) {
                ways.insert((from, symbol), gate);
                approaches.insert((cells.stance(from), symbol), gate);
            }
        }
        for (from, symbol) in steps().filter(|&(from, symbol)| map.passage(from, symbol).is_none()) {
            ways.extend(approaches.get(&(cells.stance(from), symbol)).map(|&gate| ((from, symbol), gate)));
        }
        Self { ways, ..Self::default() }
    }

    #[inline]
    pub fn is_way(&self, from: Place, symbol: Symbol) -> bool {
        self.ways.contains_key(&(from, symbol))
    }

    /// A way that has never been open may be blocked by something else, and says nothing of its gate.
    pub fn note(&mut self, map: &Map, (from, symbol): (Place, Symbol), moment: Moment, movement: Output) {
        let Some((&gate, passage)) = self.ways.get(&(from, symbol)).zip(map.passage(from, symbol)) else { return };
        self.seen.entry((gate, moment)).or_default()[usize::from(movement == passage)] = true;
        if movement.over() {
            self.deaths.insert(gate, movement);
        }
    }

    pub fn hearsay(&self, map: &Map, (from, symbol): (Place, Symbol), moment: Moment) -> Hearsay {
        let Some(&gate) = self.ways.get(&(from, symbol)) else { return Hearsay::Nothing };
        let (passage, first) = (map.passage(from, symbol), map.first_move(from, symbol));
        let movement = match self.seen.get(&(gate, moment)) {
            Some([false, true]) => passage,
            Some([true, false]) if passage != first || first.is_none() => first,
            Some([true, false]) => match self.deaths.get(&gate) {
                Some(&death) => Some(death).filter(|death| !death.has_view()),
                None => Some(Output::new(from + 1, false, false)),
            },
            _ => return Hearsay::Nothing,
        };
        movement.map_or(Hearsay::Untried, Hearsay::Goes)
    }
}
