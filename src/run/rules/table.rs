//! A rule before it has names.

use std::hash::Hash;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::graph::Place;
use crate::automaton::{Dfa, Symbol};

/// What can set an event off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Cause {
    Enter(Place),
    /// Taking the action from this place.
    Act(Place, Symbol),
    Take(Symbol),
}

impl Cause {
    /// The causes of one event are of one kind. In one step, the kinds happen in this order.
    fn kind(self) -> u8 {
        match self {
            Self::Enter(_) => 0,
            Self::Act(..) => 1,
            Self::Take(_) => 2,
        }
    }

    pub fn act(self) -> Option<(Place, Symbol)> {
        if let Self::Act(place, action) = self { Some((place, action)) } else { None }
    }

    pub fn is_action(self) -> bool {
        self.action().is_some()
    }

    pub fn action(self) -> Option<Symbol> {
        if let Self::Take(action) = self { Some(action) } else { None }
    }

    pub fn place(self) -> Option<Place> {
        if let Self::Enter(place) = self { Some(place) } else { None }
    }
}

/// An automaton that starts in state 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Table {
    /// Each event's causes, which are all of one kind.
    pub events: Vec<Vec<Cause>>,
    /// For each state, where each event leads. `None` where no walk has the event in that state.
    pub rows: Vec<Vec<Option<usize>>>,
}

impl Table {
    /// Everything that `next` reaches from `start`, breadth first. `None` past `limit` states.
    pub fn explore<S: Hash + Eq>(
        events: Vec<Vec<Cause>>,
        start: S,
        limit: usize,
        mut next: impl FnMut(&S, usize) -> Option<S>,
    ) -> Option<(Self, Vec<S>)> {
        let mut states = IndexSet::<S, FxBuildHasher>::from_iter([start]);
        let mut rows = Vec::new();
        while rows.len() < states.len() {
            let step = |event| next(&states[rows.len()], event).map(|to| states.insert_full(to).0);
            let row = (0..events.len()).map(step).collect();
            rows.push(row);
            if states.len() > limit {
                return None;
            }
        }
        Some((Self { events, rows }, states.into_iter().collect()))
    }

    /// `causes` has an entry for each of the automaton's symbols.
    pub fn of_dfa(dfa: &Dfa, causes: Vec<Vec<Cause>>) -> Self {
        let rows = dfa.states().map(|state| dfa.row(state).iter().map(|to| Some(to.index())).collect()).collect();
        Self { events: causes, rows }
    }

    pub fn over_actions(dfa: &Dfa) -> Self {
        Self::of_dfa(dfa, dfa.alphabet().symbols().map(|action| vec![Cause::Take(action)]).collect())
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    #[inline]
    pub fn next(&self, state: usize, event: usize) -> usize {
        self.rows[state][event].unwrap_or(state)
    }

    pub fn causes(&self) -> impl Iterator<Item = Cause> {
        self.events.iter().flatten().copied()
    }

    pub fn event_of(&self, cause: Cause) -> Option<usize> {
        self.events.iter().position(|causes| causes.contains(&cause))
    }

    /// The rule over the same events whose steps are `next`.
    pub fn rewired(&self, next: impl Fn(usize, usize) -> Option<usize>) -> Self {
        let explored = Self::explore(self.events.clone(), 0, usize::MAX, |&state, event| next(state, event));
        explored.map_or_else(|| self.clone(), |(table, _)| table)
    }

    /// The same rule with the states that `is_first` picks ahead of the others, and each state's old number.
    pub fn partitioned(&self, is_first: impl Fn(usize) -> bool) -> (Self, Vec<usize>) {
        let mut old: Vec<usize> = (0..self.len()).collect();
        old.sort_by_key(|&state| !is_first(state));
        let mut new = vec![0; self.len()];
        old.iter().enumerate().for_each(|(number, &state)| new[state] = number);
        let rows = old.iter().map(|&state| self.rows[state].iter().map(|to| to.map(|to| new[to])).collect());
        (Self { events: self.events.clone(), rows: rows.collect() }, old)
    }

    /// The rule that is left if the other events do nothing.
    pub fn restricted(&self, is_kept: impl Fn(usize) -> bool) -> Self {
        self.rewired(|state, event| if is_kept(event) { self.rows[state][event] } else { Some(state) })
    }

    pub fn is_idle(&self, event: usize) -> bool {
        (0..self.len()).all(|state| self.next(state, event) == state)
    }

    /// Drops the events that do nothing, and merges those that act alike. The states keep their numbers.
    pub fn tidied(&self) -> Self {
        type Column = Vec<Option<usize>>;
        let mut distinct = IndexMap::<(u8, Column), Vec<Cause>, FxBuildHasher>::default();
        for (event, causes) in self.events.iter().enumerate().filter(|&(event, _)| !self.is_idle(event)) {
            if let Some(first) = causes.first() {
                let column = self.rows.iter().map(|row| row[event]).collect();
                distinct.entry((first.kind(), column)).or_default().extend(causes);
            }
        }
        // An event with gaps may fit several others, so the fullest go first.
        distinct.sort_by_cached_key(|(_, column), _| column.iter().filter(|to| to.is_none()).count());
        let mut merged: Vec<(Vec<Cause>, Column)> = Vec::new();
        for ((kind, column), causes) in distinct {
            let fits = |(others, other): &&mut (Vec<Cause>, Column)| {
                others[0].kind() == kind && column.iter().zip(other).all(|(a, b)| a.or(*b) == b.or(*a))
            };
            match column.contains(&None).then(|| merged.iter_mut().find(fits)).flatten() {
                Some((others, other)) => {
                    others.extend(causes);
                    other.iter_mut().zip(column).for_each(|(to, also)| *to = to.or(also));
                }
                None => merged.push((causes, column)),
            }
        }
        merged.iter_mut().for_each(|(causes, _)| causes.sort_unstable());
        // In the order in which they first have an effect, which is the order of an errand.
        let first_effect = |column: &Column| (0..).zip(column).position(|(state, to)| to.is_some_and(|to| to != state));
        merged.sort_by_cached_key(|(causes, column)| (causes[0].kind(), first_effect(column), causes[0]));
        let rows = (0..self.len()).map(|state| merged.iter().map(|(_, column)| column[state]).collect()).collect();
        Self { events: merged.into_iter().map(|(causes, _)| causes).collect(), rows }
    }

    /// Both rules as one. `None` past `limit` states.
    pub fn times(&self, other: &Self, limit: usize) -> Option<Self> {
        let causes: IndexSet<Cause, FxBuildHasher> = self.causes().chain(other.causes()).collect();
        let own: Vec<_> = causes.iter().map(|&cause| [self.event_of(cause), other.event_of(cause)]).collect();
        let next = |&(one, two): &(usize, usize), event: usize| {
            let [first, second] = own[event];
            Some((first.map_or(one, |event| self.next(one, event)), second.map_or(two, |event| other.next(two, event))))
        };
        Some(Self::explore(causes.iter().map(|&cause| vec![cause]).collect(), (0, 0), limit, next)?.0)
    }

    /// For each state, the state and event before it on a shortest way from the start.
    pub fn parents(&self) -> Vec<Option<(usize, usize)>> {
        let (mut parents, mut order, mut done) = (vec![None; self.len()], vec![0], 0);
        while let Some(&state) = order.get(done) {
            for event in 0..self.events.len() {
                let to = self.next(state, event);
                if to != 0 && parents[to].is_none() {
                    parents[to] = Some((state, event));
                    order.push(to);
                }
            }
            done += 1;
        }
        parents
    }
}

/// The events that lead to `state`, last first, given [`Table::parents`].
pub(super) fn way_back(parents: &[Option<(usize, usize)>], state: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(parents[state], |&(before, _)| parents[before]).map(|(_, event)| event)
}
