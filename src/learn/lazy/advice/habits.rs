//! Where a transition probably leads, by the habits of the others: a step changes nothing, undoes
//! the last, or commutes with it. Each is trusted as far as it has been right in this run, so a
//! target without such habits pays for them only briefly.

use rustc_hash::FxHashMap;

use super::{Advisor, Candidate, Change, Context, Query, Question};
use crate::automaton::{StateId, Symbol};

/// The shares of right guesses from which a habit is worth a question of its own.
const OFTEN_UNDOES: f32 = 0.15;
const OFTEN_COMMUTES: f32 = 0.3;
const CHANCE_OF_NO_HABIT: f32 = 0.3;

/// Among few states any guess is often right, so a habit must be right this many times as often as a random one.
const TIMES_LUCK: f32 = 3.0;

/// Neighbours of one state that suggest guesses; a hub has too many to mean anything.
const MOST_NEIGHBOURS: usize = 8;

/// How many transitions round a state count as near it.
const NEARBY_TRANSITIONS: usize = 256;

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
    /// It leads where another action does.
    Nearby,
}

#[derive(Clone, Copy, Default)]
struct Record {
    hits: f32,
    tries: f32,
}

#[derive(Default)]
pub(super) struct Habits {
    records: FxHashMap<Habit, Record>,
}

impl Habits {
    /// The action that most often undoes `symbol`, if one often does.
    fn way_back(&self, context: &Context, symbol: Symbol) -> Option<Symbol> {
        let rate = |other: Symbol| {
            let record = self.records.get(&Habit::Undoes(other.min(symbol), other.max(symbol)))?;
            Some((record.hits / (record.tries + 1.0), other))
                .filter(|&(rate, _)| rate > beyond_luck(OFTEN_UNDOES, context))
        };
        let rates = context.hypothesis().symbols().take(MOST_NEIGHBOURS).filter_map(rate);
        rates.max_by(|left, right| left.0.total_cmp(&right.0)).map(|(_, other)| other)
    }

    fn commutes(&self, context: &Context) -> bool {
        let often = beyond_luck(OFTEN_COMMUTES, context);
        self.records.get(&Habit::Commutes).is_none_or(|record| record.hits + 1.0 > record.tries * often)
    }
}

fn beyond_luck(share: f32, context: &Context) -> f32 {
    share.max(TIMES_LUCK / context.hypothesis().len() as f32)
}

fn guesses(context: &Context, Question { from, symbol, .. }: Question) -> Vec<(Habit, StateId)> {
    let hypothesis = context.hypothesis();
    let mut found = vec![(Habit::Stays, from)];
    let mut guess = |habit, state: Option<StateId>| {
        found.extend(state.map(|state| (habit, state)).filter(|guess| !found.contains(guess)));
    };
    let entries = context.basis.incoming(from).take(NEARBY_TRANSITIONS).filter(|&(before, _)| before != from);
    for (before, last) in entries.take(MOST_NEIGHBOURS) {
        guess(Habit::Undoes(last.min(symbol), last.max(symbol)), Some(before));
        if last == symbol {
            guess(Habit::Idempotent, Some(from));
        } else if let Some(beside) = hypothesis.target(before, symbol).filter(|&beside| beside != before) {
            guess(Habit::Commutes, hypothesis.target(beside, last).filter(|&state| state != beside));
            guess(Habit::Forgets, Some(beside));
        }
    }
    for other in hypothesis.symbols().filter(|&other| other != symbol).take(MOST_NEIGHBOURS) {
        guess(Habit::Nearby, hypothesis.target(from, other).filter(|&next| next != from));
    }
    found
}

impl Advisor for Habits {
    fn rank(&mut self, context: &mut Context, question: Question, candidates: &mut [Candidate]) {
        if question.is_fingerprinted || candidates.len() < 2 {
            return;
        }
        let mut chances: FxHashMap<StateId, f32> = FxHashMap::default();
        for (habit, state) in guesses(context, question) {
            let Record { hits, tries } = self.records.get(&habit).copied().unwrap_or_default();
            let hope = match habit {
                Habit::Stays | Habit::Idempotent | Habit::Commutes => 0.3,
                Habit::Undoes(first, second) if first != second => 0.3,
                _ => 0.05,
            };
            let chance = chances.entry(state).or_default();
            *chance += (1.0 - *chance) * (hits + hope * 2.0) / (tries + 2.0);
        }
        let (hypothesis, floor) = (context.hypothesis(), CHANCE_OF_NO_HABIT / candidates.len() as f32);
        let nearby = (NEARBY_TRANSITIONS / hypothesis.alphabet().len()).min(2 * candidates.len());
        context.routes.spread(hypothesis, question.from, nearby);
        for candidate in candidates {
            let nearness = context.routes.distance(candidate.state).map_or(0.0, |steps| 2.0 / (1.0 + steps as f32));
            candidate.chance *= chances.get(&candidate.state).unwrap_or(&0.0) + floor * (1.0 + nearness);
        }
    }

    /// A missing state usually passes for one that is worse off. Habit says where the next step
    /// should lead; where the guess says otherwise, this tries the suffix of the habit's state.
    fn suggest(&mut self, context: &mut Context, question: Question, candidates: &[Candidate]) -> Option<Query> {
        let (Question { from, symbol, node, .. }, best) = (question, candidates.first()?.state);
        if question.is_fingerprinted || context.tree().output(node).has_view() {
            return None;
        }
        let (hypothesis, back) = (context.hypothesis(), self.way_back(context, symbol).filter(|_| best != from));
        hypothesis.symbols().take(MOST_NEIGHBOURS).find_map(|next| {
            let guessed = hypothesis.target(best, next)?;
            let expected = if back == Some(next) {
                from
            } else {
                let beside = hypothesis
                    .target(from, next)
                    .filter(|&to| self.commutes(context) && next != symbol && to != from)?;
                hypothesis.target(beside, symbol).filter(|&expected| expected != beside && expected != from)?
            };
            let own = context.turning_suffix(Some(expected).filter(|&expected| expected != guessed)?)?;
            let turns = |&state: &StateId| context.is_accepting(state) != context.is_accepting(expected);
            let suffix = match hypothesis.trace(guessed, &own).iter().any(turns) {
                true if expected == from => context.witness(from, guessed)?,
                true => return None,
                false => own,
            };
            Some(question.then([vec![next], suffix].concat()))
                .filter(|query| !context.tree().knows(node, &query.suffix))
        })
    }

    /// Steps into the source that this one should undo, and does not, are now suspect.
    fn doubt(&mut self, context: &mut Context, change: Change, doubted: &mut Vec<(StateId, Symbol)>) {
        let (Change::Identified(question, to) | Change::Promoted(question, to, _)) = change else { return };
        if question.is_fingerprinted {
            return;
        }
        if question.previous.is_none() {
            for (habit, state) in guesses(context, question) {
                let record = self.records.entry(habit).or_default();
                record.tries += 1.0;
                record.hits += f32::from(state == to);
            }
        }
        if let Some(back) = self.way_back(context, question.symbol) {
            let entries = context.basis.incoming(question.from).take(NEARBY_TRANSITIONS);
            doubted.extend(entries.filter(|&(before, entry)| entry == back && before != to && before != question.from));
        }
    }
}
