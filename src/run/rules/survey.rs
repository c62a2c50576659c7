//! Runs rules along every walk, to see whether they are all that the view lacks.

use std::cell::Cell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{Graph, Place};
use super::merging::Conflicts;
use super::table::{Cause, Table};
use crate::automaton::{StateId, Symbol};

/// The work that may still go into making rules smaller. It is counted in steps, so that no result depends on a clock.
#[derive(Clone)]
pub(super) struct Budget(Cell<usize>);

impl Budget {
    pub fn new(steps: usize) -> Self {
        Self(Cell::new(steps))
    }

    #[inline]
    pub fn spend(&self, steps: usize) {
        self.0.set(self.0.get().saturating_sub(steps));
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.0.get() == 0
    }
}

/// One rule as it is run. Each cause is an event of its own here, so that an idle one shows.
struct Runner<'a> {
    rule: &'a Table,
    /// Each cause's event in `rule`.
    causes: Vec<(Cause, usize)>,
    /// Indices into `causes`. Places and actions past the end have none.
    of_place: Vec<Option<u32>>,
    of_action: Vec<Option<u32>>,
    of_act: FxHashMap<(Place, Symbol), u32>,
    is_taken: Vec<bool>,
}

impl<'a> Runner<'a> {
    fn new(rule: &'a Table) -> Self {
        let events = rule.events.iter().enumerate();
        let causes: Vec<_> =
            events.flat_map(|(event, causes)| causes.iter().map(move |&cause| (cause, event))).collect();
        let (mut of_place, mut of_action, mut of_act) = (Vec::new(), Vec::new(), FxHashMap::default());
        for (index, &(cause, _)) in (0..).zip(&causes) {
            let (list, at) = match cause {
                Cause::Enter(place) => (&mut of_place, place),
                Cause::Act(place, action) => {
                    of_act.insert((place, action), index);
                    continue;
                }
                Cause::Take(action) => (&mut of_action, action.index()),
            };
            list.resize(list.len().max(at + 1), None);
            list[at] = Some(index);
        }
        Self { rule, is_taken: vec![false; rule.len() * causes.len()], causes, of_place, of_action, of_act }
    }

    #[inline]
    fn step(&mut self, mut state: usize, from: Place, action: Symbol, entered: Option<Place>) -> usize {
        let causes = [
            entered.and_then(|place| *self.of_place.get(place)?),
            self.of_act.get(&(from, action)).copied(),
            self.of_action.get(action.index()).and_then(|&cause| cause),
        ];
        for cause in causes.into_iter().flatten() {
            self.is_taken[state * self.causes.len() + cause as usize] = true;
            state = self.rule.next(state, self.causes[cause as usize].1);
        }
        state
    }

    fn into_taken(self) -> Table {
        let row = |state: usize| {
            let is_taken = &self.is_taken[state * self.causes.len()..];
            self.causes
                .iter()
                .zip(is_taken)
                .map(|(&(_, event), taken)| taken.then(|| self.rule.next(state, event)))
                .collect()
        };
        Table {
            events: self.causes.iter().map(|&(cause, _)| vec![cause]).collect(),
            rows: (0..self.rule.len()).map(row).collect(),
        }
    }
}

/// The proof that some rules are enough.
pub(super) struct Survey {
    /// The rules, with the same states, and only the steps that some walk takes.
    pub rules: Vec<Table>,
    /// Each node, with each number that the rules' states make there. The first rule's is its lowest digit.
    visits: Vec<(StateId, u64)>,
    /// The future that goes with a view and such a number.
    futures: FxHashMap<(u32, u64), StateId>,
}

impl Survey {
    /// `None` if two walks end with the same view and rule states, and have different futures.
    pub fn of(graph: &Graph, rules: &[Table], budget: &Budget) -> Option<Self> {
        rules.iter().try_fold(1_u64, |product, rule| product.checked_mul(rule.len() as u64))?;
        let mut runners: Vec<Runner> = rules.iter().map(Runner::new).collect();
        let (mut visits, mut futures) = (vec![(StateId::START, 0)], FxHashMap::default());
        // Most nodes are met with one number only, so only further ones are hashed.
        let (mut first, mut further) = (vec![None; graph.steps.len()], FxHashSet::default());
        first[0] = Some(0);
        let (mut states, mut done) = (vec![0; rules.len()], 0);
        while let Some(&(node, mut number)) = visits.get(done) {
            budget.spend(graph.steps.alphabet().len());
            let future = graph.futures[node.index()];
            if let Some(situation) = graph.situations[node.index()]
                && *futures.entry((situation.view, number)).or_insert(future) != future
            {
                return None;
            }
            for (state, rule) in states.iter_mut().zip(rules) {
                (*state, number) = ((number % rule.len() as u64) as usize, number / rule.len() as u64);
            }
            let from = graph.situations[node.index()].map_or(Place::MAX, |situation| situation.place);
            for (action, entered, to) in graph.exits(node) {
                let number = runners.iter_mut().zip(&states).rev().fold(0, |number, (runner, &state)| {
                    number * runner.rule.len() as u64 + runner.step(state, from, action, entered) as u64
                });
                let is_new = match first[to.index()] {
                    Some(known) => known != number && further.insert((to, number)),
                    None => first[to.index()].replace(number).is_none(),
                };
                if is_new {
                    visits.push((to, number));
                }
            }
            done += 1;
        }
        Some(Self { rules: runners.into_iter().map(|runner| runner.into_taken().tidied()).collect(), visits, futures })
    }

    /// The value of one in this rule's digit, and the digit's base.
    fn digit(&self, rule: usize) -> (u64, u64) {
        (self.rules[..rule].iter().map(|rule| rule.len() as u64).product(), self.rules[rule].len() as u64)
    }

    /// Each node, with each state that this rule can have there, and a number for the other rules' states.
    pub fn visits(&self, rule: usize) -> impl Iterator<Item = (StateId, usize, u64)> {
        let (unit, base) = self.digit(rule);
        self.visits.iter().map(move |&(node, number)| {
            let state = number / unit % base;
            (node, state as usize, number - state * unit)
        })
    }

    pub fn states(&self) -> usize {
        self.rules.iter().map(Table::len).sum()
    }

    /// The states of one rule that the view and the other rules leave to it to tell apart.
    pub fn conflicts(&self, rule: usize, budget: &Budget) -> Conflicts {
        let (unit, base) = self.digit(rule);
        let split = |(&(view, number), &future): (&(u32, u64), &StateId)| {
            let state = number / unit % base;
            ((view, number - state * unit), future, state as usize)
        };
        let mut seen: Vec<_> = self.futures.iter().map(split).collect();
        seen.sort_unstable();
        budget.spend(2 * seen.len());
        let mut conflicts = Conflicts::none(base as usize);
        for together in seen.chunk_by(|a, b| a.0 == b.0) {
            conflicts.separate(together.chunk_by(|a, b| a.1 == b.1).map(|alike| alike.iter().map(|entry| entry.2)));
        }
        conflicts
    }
}
