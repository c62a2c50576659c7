//! First guesses at the rules.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::graph::{Graph, Place};
use super::simplify::MOST_MERGED_STATES;
use super::survey::Budget;
use super::table::{Cause, Table};
use crate::automaton::{Alphabet, Dfa, StateId, Symbol};
use crate::learn::{Factors, Hypothesis, Trigger};

/// With more, the rule is not about places.
const MOST_SUSPECTS: usize = 48;
const MOST_COUNTED: usize = 8;
const LONGEST_CLOCK: usize = 12;

/// The learner's rule over events, and its monitors of the actions. `place` locates a view.
pub(super) fn of_factors(factors: &Factors, place: impl Fn(usize) -> Place) -> [Table; 2] {
    let cause = |&trigger: &Trigger| match trigger {
        Trigger::Enter(view) => Cause::Enter(place(view + 1)),
        Trigger::Act(view, action) => Cause::Act(place(view + 1), action),
        Trigger::Wait(action) => Cause::Take(action),
    };
    let events = |triggers: &[Vec<Trigger>]| -> Vec<Vec<Cause>> {
        let mut taken = IndexSet::<Cause, FxBuildHasher>::default();
        triggers.iter().map(|event| event.iter().map(cause).filter(|&cause| taken.insert(cause)).collect()).collect()
    };
    let rows = factors.successors.iter().map(|row| row.iter().map(|&to| Some(to.into())).collect()).collect();
    [Table { events: events(&factors.triggers), rows }, of_monitors(factors, events(&factors.restarts))]
}

/// A timer's event comes before the action of its step, so a state also holds which timer is about to start.
fn of_monitors(factors: &Factors, restarts: Vec<Vec<Cause>>) -> Table {
    let (rows, timers) = (&factors.monitor_successors, restarts.len());
    let actions = rows[0].len() / (1 + timers);
    let takes = (0..actions).map(|action| vec![Cause::Take(Symbol::new(action))]);
    let next = |&(state, starting): &(u16, Option<usize>), event: usize| {
        let Some(action) = event.checked_sub(timers) else { return Some((state, Some(event))) };
        let by_action = || restarts.iter().position(|causes| causes.contains(&Cause::Take(Symbol::new(action))));
        let column = starting.or_else(by_action).map_or(0, |timer| (timer + 1) * actions) + action;
        Some((rows[usize::from(state)][column], None))
    };
    let places = restarts.iter().map(|causes| causes.iter().copied().filter(|cause| !cause.is_action()).collect());
    let table = Table::explore(places.chain(takes).collect(), (0, None), usize::MAX, next);
    table.map_or(Table { events: Vec::new(), rows: vec![Vec::new()] }, |(table, _)| table)
}

/// The actions that change the view and enter nothing, as far as the learner's events show.
pub(super) fn turns(factors: &Factors, hypothesis: &Hypothesis) -> Vec<Symbol> {
    let is_event =
        |view: usize| factors.triggers.iter().flatten().any(|&it| view > 0 && it == Trigger::Enter(view - 1));
    let passes_unnoticed = |state: StateId, action| {
        let view = state.index() / factors.memory_states + 1;
        let step = hypothesis.step(state, action).filter(|step| !step.output.over() && step.output.view() != view);
        step.is_some_and(|step| {
            is_event(view) && is_event(step.output.view()) && hypothesis.event(state, action).is_none()
        })
    };
    let firsts = || hypothesis.states().step_by(factors.memory_states);
    hypothesis.symbols().filter(|&action| firsts().any(|state| passes_unnoticed(state, action))).collect()
}

/// For when the learner has no rules, or has got to the right language by odd ones. A rule over the places that are
/// suspected is tried alone, beside simple counters and beside the learner's monitors. The `result` over
/// the actions comes last, and is always enough.
pub(super) fn second_guesses<'a>(
    graph: &'a Graph,
    guess: Option<&'a [Table; 2]>,
    result: &'a Dfa,
    budget: Budget,
) -> impl Iterator<Item = Vec<Table>> + use<'a> {
    let guessed = guess.into_iter().flat_map(|[rule, _]| rule.causes());
    let suspected: IndexSet<_, _> = guessed.chain(suspects(graph).unwrap_or_default()).collect();
    let over_places = std::iter::once_with(move || of_causes(graph, &suspected, &budget)).flatten();
    let pairs = over_places.flat_map(move |rule| {
        let monitors = counters(result.alphabet()).chain(guess.map(|[_, monitors]| monitors.clone()));
        [vec![rule.clone()]].into_iter().chain(monitors.map(move |monitor| vec![rule.clone(), monitor]))
    });
    pairs.chain((result.len() <= MOST_MERGED_STATES).then(|| vec![Table::over_actions(result)]))
}

/// Places at which something is forgotten, as it is when an errand is done twice, or at which all hope ends.
fn suspects(graph: &Graph) -> Option<Vec<Cause>> {
    let mut came_from = FxHashMap::default();
    let mut is_fatal = FxHashMap::<Place, bool>::default();
    let mut places = Vec::new();
    for (node, situation) in graph.steps.states().zip(&graph.situations) {
        let (Some(situation), future) = (situation, graph.futures[node.index()]) else { continue };
        for (action, entered, to) in graph.exits(node) {
            let Some(place) = entered else { continue };
            if !graph.is_hopeless(node) {
                *is_fatal.entry(place).or_insert(true) &= graph.is_hopeless(to);
            }
            let step = (situation.view, action, graph.futures[to.index()]);
            if !graph.is_hopeless(to) && *came_from.entry(step).or_insert(future) != future {
                places.push(place);
            }
        }
    }
    places.extend(is_fatal.into_iter().filter(|&(_, is_fatal)| is_fatal).map(|(place, _)| place));
    places.sort_unstable();
    places.dedup();
    (places.len() <= MOST_SUSPECTS).then(|| places.into_iter().map(Cause::Enter).collect())
}

/// The rule that remembers all that `causes` can tell: its states are the sets of nodes that their history allows.
fn of_causes(graph: &Graph, causes: &IndexSet<Cause, FxBuildHasher>, budget: &Budget) -> Option<Table> {
    let event = |action, entered: Option<Place>| {
        entered
            .and_then(|place| causes.get_index_of(&Cause::Enter(place)))
            .or_else(|| causes.get_index_of(&Cause::Take(action)))
    };
    let closure = |mut nodes: IndexSet<StateId, FxBuildHasher>| {
        let mut done = 0;
        while let Some(&node) = nodes.get_index(done) {
            nodes.extend(
                graph.exits(node).filter(|&(action, entered, _)| event(action, entered).is_none()).map(|exit| exit.2),
            );
            done += 1;
        }
        budget.spend(done * graph.steps.alphabet().len());
        nodes.sort_unstable();
        Vec::from_iter(nodes)
    };
    // A set's events are asked for in order, so its exits are sorted once, at the first.
    let mut arrivals = Vec::new();
    let next = |nodes: &Vec<StateId>, wanted: usize| {
        if wanted == 0 {
            arrivals = vec![IndexSet::default(); causes.len()];
            for (action, entered, to) in nodes.iter().flat_map(|&node| graph.exits(node)) {
                event(action, entered).into_iter().for_each(|event| _ = arrivals[event].insert(to));
            }
        }
        let arrived = std::mem::take(&mut arrivals[wanted]);
        (!arrived.is_empty() && !budget.is_spent()).then(|| closure(arrived))
    };
    let (events, start) =
        (causes.iter().map(|&cause| vec![cause]).collect(), closure(IndexSet::from_iter([StateId::START])));
    Table::explore(events, start, MOST_MERGED_STATES, next).filter(|_| !budget.is_spent()).map(|(rule, _)| rule)
}

/// Clocks, and counts of each action.
fn counters(alphabet: &Alphabet) -> impl Iterator<Item = Table> {
    let ring = |causes, size| Table {
        events: vec![causes],
        rows: (0..size).map(|count| vec![Some((count + 1) % size)]).collect(),
    };
    let clocks = (2..=LONGEST_CLOCK).map(move |period| ring(alphabet.symbols().map(Cause::Take).collect(), period));
    clocks.chain(
        alphabet
            .symbols()
            .take(MOST_COUNTED)
            .flat_map(move |action| [2, 3].map(|period| ring(vec![Cause::Take(action)], period))),
    )
}
