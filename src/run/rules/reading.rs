//! What the world makes of each state of a rule.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::graph::{Graph, Passage, Place, Situation};
use super::survey::Survey;
use crate::automaton::{StateId, Symbol};

/// For each state, whether it lets something happen. `None` if no walk puts that to the test.
pub(super) type Reading = Vec<Option<bool>>;

pub(super) fn is_telling(reading: &Reading) -> bool {
    reading.contains(&Some(true)) && reading.contains(&Some(false))
}

pub(super) struct Readings {
    pub acceptance: Reading,
    /// Where words are accepted. Empty if that is everywhere.
    pub goals: Vec<Place>,
    /// The places that some states bar, with those that are barred alike together.
    pub gates: Vec<(Reading, Vec<Place>)>,
}

impl Readings {
    /// For a rule whose states were `old` before they were numbered anew.
    pub fn renumbered(&self, old: &[usize]) -> Self {
        let renumbered = |reading: &Reading| old.iter().map(|&state| reading[state]).collect();
        let gates = self.gates.iter().map(|(reading, places)| (renumbered(reading), places.clone())).collect();
        Self { acceptance: renumbered(&self.acceptance), goals: self.goals.clone(), gates }
    }
}

/// One state of a rule, put to the test.
struct Trial {
    /// The view, the other rules' states, and the action if it is a step that is tested.
    setting: (u32, u64, Option<Symbol>),
    state: usize,
    is_allowed: bool,
}

/// A key or another rule may allow or forbid the same thing, so the settings in which this rule decides count first.
fn reading(mut trials: Vec<Trial>, states: usize) -> Reading {
    trials.sort_unstable_by_key(|trial| trial.setting);
    let (mut decided, mut seen) = (vec![None; states], vec![None; states]);
    for alike in trials.chunk_by(|a, b| a.setting == b.setting) {
        let decides = alike.iter().any(|trial| trial.is_allowed != alike[0].is_allowed);
        let reading = if decides { &mut decided } else { &mut seen };
        alike.iter().for_each(|trial| *reading[trial.state].get_or_insert(false) |= trial.is_allowed);
    }
    decided.into_iter().zip(seen).map(|(decided, seen)| decided.or(seen)).collect()
}

/// Each action from a node, and the other place that it leads to. An episode that ends for being accepted tries none.
fn attempts(graph: &Graph, node: StateId, from: Place) -> impl Iterator<Item = (Symbol, Option<Place>)> {
    let is_won = graph.steps.is_accepting(node) && graph.exits(node).next().is_none();
    let actions = graph
        .steps
        .alphabet()
        .symbols()
        .filter(move |&action| !is_won && graph.passage(node, action) != Passage::Untried);
    actions.map(move |action| {
        let to = graph.situations[graph.steps.next(node, action).index()];
        (action, to.map(|to| to.place).filter(|&place| place != from))
    })
}

/// The steps from each view that sometimes lead to another place, and sometimes stay or end the episode.
fn gateways(graph: &Graph) -> FxHashMap<u32, Vec<(Symbol, Place)>> {
    let width = graph.steps.alphabet().len();
    let (mut first, mut gateways) = (Vec::new(), FxHashMap::<u32, Vec<(Symbol, Place)>>::default());
    for (node, situation) in graph.steps.states().zip(&graph.situations) {
        let Some(Situation { view, place }) = *situation else { continue };
        first.resize(first.len().max((view as usize + 1) * width), None);
        for (action, outcome) in attempts(graph, node, place) {
            let usual = *first[view as usize * width + action.index()].get_or_insert(outcome);
            if let Some(beyond) = outcome.xor(usual) {
                let known = gateways.entry(view).or_default();
                if known.iter().all(|&(other, _)| other != action) {
                    known.push((action, beyond));
                }
            }
        }
    }
    gateways
}

/// One for each of the survey's rules.
pub(super) fn readings(graph: &Graph, survey: &Survey) -> Vec<Readings> {
    let gateways = gateways(graph);
    let accepted = graph.steps.states().filter(|&node| graph.steps.is_accepting(node));
    let goal_views: FxHashMap<u32, Place> =
        accepted.filter_map(|node| graph.situations[node.index()]).map(|goal| (goal.view, goal.place)).collect();
    let goals: BTreeSet<Place> = goal_views.values().copied().collect();
    let is_anywhere = graph.situations.iter().flatten().all(|situation| goals.contains(&situation.place));
    // In a program, the step that is accepted may also end the episode.
    let is_win = |&to: &StateId| graph.situations[to.index()].is_none() && graph.steps.is_accepting(to);
    let can_win = |node: StateId| graph.steps.row(node).iter().any(is_win);
    let last_views: FxHashSet<u32> = graph
        .steps
        .states()
        .filter(|&node| can_win(node))
        .filter_map(|node| Some(graph.situations[node.index()]?.view))
        .collect();

    let read = |rule: usize| {
        let states = survey.rules[rule].len();
        // No walk ends in the state between a timer's start and the step that is counted with it.
        let (mut verdicts, mut has_hope) = (Vec::new(), vec![None; states]);
        let mut passages = IndexMap::<Place, Vec<Trial>, FxBuildHasher>::default();
        for (node, state, others) in survey.visits(rule) {
            let Some(Situation { view, place }) = graph.situations[node.index()] else { continue };
            *has_hope[state].get_or_insert(false) |= !graph.is_hopeless(node);
            if goal_views.contains_key(&view) || last_views.contains(&view) {
                let is_allowed = graph.steps.is_accepting(node) || can_win(node);
                verdicts.push(Trial { setting: (view, others, None), state, is_allowed });
            }
            for &(action, beyond) in gateways.get(&view).into_iter().flatten() {
                let outcome = attempts(graph, node, place).find(|&(tried, _)| tried == action);
                let trial =
                    |(_, to)| Trial { setting: (view, others, Some(action)), state, is_allowed: to == Some(beyond) };
                passages.entry(beyond).or_default().extend(outcome.map(trial));
            }
        }
        let has_hope: Vec<bool> = has_hope.into_iter().map(|hope| hope != Some(false)).collect();
        let mut gates = IndexMap::<Reading, Vec<Place>, FxBuildHasher>::default();
        // Hopeless states are merged whether or not their gate is open, so one that is open there says nothing.
        let while_hopeful = |(read, &has_hope): (Option<bool>, &bool)| read.filter(|&is_open| has_hope || !is_open);
        let read_gate = |trials| reading(trials, states).into_iter().zip(&has_hope).map(while_hopeful).collect();
        let passages = passages.into_iter().map(|(place, trials)| (place, read_gate(trials)));
        passages
            .filter(|gate| is_telling(&gate.1))
            .for_each(|(place, reading)| gates.entry(reading).or_default().push(place));
        let mut acceptance = reading(verdicts, states);
        if gates.is_empty() {
            let hopeless = acceptance.iter_mut().zip(has_hope).filter(|(_, has_hope)| !has_hope && !goals.is_empty());
            hopeless.for_each(|(verdict, _)| *verdict = Some(false));
        }
        let goals = goals.iter().copied().filter(|_| !is_anywhere).collect();
        Readings { acceptance, goals, gates: gates.into_iter().collect() }
    };
    (0..survey.rules.len()).map(read).collect()
}
