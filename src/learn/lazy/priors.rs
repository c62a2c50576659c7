//! Where a transition probably leads, when no view says. Each kind of guess is trusted as far as
//! it has been right in this run, so a target without such habits pays for them only briefly.

use rustc_hash::FxHashMap;

use super::states::States;
use crate::automaton::{StateId, Symbol};

/// The shares of right guesses from which a habit is worth a question of its own.
const OFTEN_UNDOES: f32 = 0.15;
const OFTEN_COMMUTES: f32 = 0.3;

/// Neighbours of one state that suggest guesses; a hub has too many to mean anything.
pub(super) const MOST_NEIGHBOURS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Habit {
    /// The action changes nothing.
    Stays,
    /// Taken twice, it does what it does once.
    Idempotent,
    /// The second action undoes the first.
    Undoes(Symbol, Symbol),
    /// The two actions give the same in either order.
    Commutes,
    /// It leads where it led from the state before.
    Forgets,
    /// It leads where another action does, from here or from the state before.
    Nearby,
}

#[derive(Clone, Copy, Default)]
struct Record {
    hits: f32,
    tries: f32,
}

#[derive(Default)]
pub(super) struct Priors {
    records: FxHashMap<Habit, Record>,
}

impl Priors {
    /// The states that some habit suggests, each with its chance.
    pub fn chances(&self, states: &States, from: StateId, symbol: Symbol) -> FxHashMap<StateId, f32> {
        let mut chances = FxHashMap::default();
        for (habit, state) in suggestions(states, from, symbol) {
            let Record { hits, tries } = self.records.get(&habit).copied().unwrap_or_default();
            let hope = match habit {
                Habit::Stays | Habit::Idempotent | Habit::Commutes => 0.3,
                Habit::Undoes(first, second) if first != second => 0.3,
                _ => 0.05,
            };
            let chance = chances.entry(state).or_insert(0.0);
            *chance += (1.0 - *chance) * (hits + hope * 2.0) / (tries + 2.0);
        }
        chances
    }

    /// The action that most often undoes `symbol`, if one often does.
    pub fn way_back(&self, symbols: impl Iterator<Item = Symbol>, symbol: Symbol) -> Option<Symbol> {
        let rate = |other: Symbol| {
            let record = self.records.get(&Habit::Undoes(other.min(symbol), other.max(symbol)))?;
            Some((record.hits / (record.tries + 1.0), other)).filter(|&(rate, _)| rate > OFTEN_UNDOES)
        };
        symbols.filter_map(rate).max_by(|left, right| left.0.total_cmp(&right.0)).map(|(_, other)| other)
    }

    /// Whether two actions often give the same in either order.
    pub fn commutes(&self) -> bool {
        self.records.get(&Habit::Commutes).is_none_or(|record| record.hits + 1.0 > record.tries * OFTEN_COMMUTES)
    }

    pub fn record(&mut self, states: &States, from: StateId, symbol: Symbol, target: StateId) {
        for (habit, state) in suggestions(states, from, symbol) {
            let record = self.records.entry(habit).or_default();
            record.tries += 1.0;
            record.hits += f32::from(state == target);
        }
    }
}

fn suggestions(states: &States, from: StateId, symbol: Symbol) -> Vec<(Habit, StateId)> {
    let chart = states.chart();
    let mut found = vec![(Habit::Stays, from)];
    let mut suggest = |habit, state: Option<StateId>| {
        found.extend(state.map(|state| (habit, state)).filter(|guess| !found.contains(guess)));
    };
    let others = || chart.symbols().filter(|&other| other != symbol).take(MOST_NEIGHBOURS);
    for (before, last) in states.incoming(from).filter(|&(before, _)| before != from).take(MOST_NEIGHBOURS) {
        suggest(Habit::Undoes(last.min(symbol), last.max(symbol)), Some(before));
        if last == symbol {
            suggest(Habit::Idempotent, Some(from));
        } else if let Some(beside) = chart.target(before, symbol).filter(|&beside| beside != before) {
            suggest(Habit::Commutes, chart.target(beside, last).filter(|&state| state != beside));
            suggest(Habit::Forgets, Some(beside));
        }
    }
    for other in others() {
        let Some(next) = chart.target(from, other).filter(|&next| next != from) else { continue };
        suggest(Habit::Nearby, Some(next));
    }
    found
}
