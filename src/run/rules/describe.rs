//! From a run's hypothesis to its rules.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::authored::places_where;
use super::graph::{Graph, Place, can_be_event, cell_of, place_of};
use super::naming::{Geography, Namer};
use super::reading::{Readings, readings};
use super::simplify::Simplifier;
use super::survey::{Budget, Survey};
use super::table::Table;
use super::{Named, Rule, seeds};
use crate::automaton::{Dfa, MachineKind, StateId, Symbol};
use crate::learn::{Factors, NodeId, ObservationTree, Output, Routes};
use crate::run::truth::Claim;
use crate::world::{Tile, World};

/// The budget for making rules small: this many steps, and as many as this many walks over everything take.
const FINAL_EFFORT: (usize, usize) = (400_000, 60);
const INTERIM_EFFORT: (usize, usize) = (20_000, 6);

/// Rules are drawn up again for a watcher once the hypothesis has changed its size by one part in this many.
const INTERIM_SHARE: usize = 8;

/// Finds and names the rules of one run.
pub(in crate::run) struct Describer<'a> {
    /// Only to tell where views are, and what to call them.
    world: Option<&'a World>,
    kind: MachineKind,
    /// The cell of each view, from view 1, and how much of the tree has been read for that.
    cells: Vec<Place>,
    nodes_read: usize,
    interim: Option<Interim>,
}

struct Interim {
    guess: [Table; 2],
    size: usize,
    rules: Arc<[Rule]>,
}

impl<'a> Describer<'a> {
    pub fn new(world: Option<&'a World>, kind: MachineKind) -> Self {
        Self { world, kind, cells: Vec::new(), nodes_read: 0, interim: None }
    }

    /// The next claim has another tree.
    pub fn forget_views(&mut self) {
        *self = Self::new(self.world, self.kind);
    }

    /// What the learner now takes the rules to be, if it keeps any. `size` is that of its minimal automaton.
    pub fn so_far(&mut self, claim: Claim, size: usize) -> Arc<[Rule]> {
        let Some(factors) =
            claim.hypothesis.factors().filter(|factors| factors.memory_states > 1 && !claim.tree.is_reckoned())
        else {
            return Arc::default();
        };
        self.locate_views(claim.tree);
        let guess = seeds::of_factors(factors, |view| self.place(view));
        if let Some(last) =
            self.interim.as_ref().filter(|last| last.guess == guess && last.size.abs_diff(size) * INTERIM_SHARE <= size)
        {
            return Arc::clone(&last.rules);
        }
        let rules = self.graph(claim).and_then(|graph| self.describe(&graph, claim, None));
        let before = || self.interim.as_ref().map(|last| Arc::clone(&last.rules)).unwrap_or_default();
        let rules = rules.map_or_else(before, Arc::from);
        self.interim = Some(Interim { guess, size, rules: Arc::clone(&rules) });
        rules
    }

    /// The rules of a run's `result`, which is its minimal DFA or the graph of its machine.
    pub fn at_the_end(&mut self, claim: Claim, result: &Dfa, is_exact: bool) -> Vec<Rule> {
        let hides_nothing = |world: &World| !world.hides_anything();
        let exact_world = self.world.filter(|_| is_exact && self.kind == MachineKind::Dfa);
        let has_no_memory = claim.hypothesis.factors().is_some_and(|factors| factors.memory_states == 1);
        let has_views = || claim.tree.nodes_from(1).any(|node| claim.tree.output(node).has_view());
        if result.len() == 1 || claim.tree.is_empty() {
            return Vec::new();
        } else if !has_views() || claim.tree.is_reckoned() {
            return vec![whole(result)];
        } else if self.world.is_some_and(hides_nothing) || (has_no_memory && exact_world.is_none()) {
            return Vec::new();
        }
        self.locate_views(claim.tree);
        let graph = match exact_world {
            Some(world) => Graph::of_world(world, result),
            None if claim.hypothesis.is_language() => None,
            None => self.graph(claim),
        };
        graph.and_then(|graph| self.describe(&graph, claim, Some(result))).unwrap_or_else(|| vec![whole(result)])
    }

    /// The same for a run with no reset: nothing if each view has one future, and otherwise the whole result.
    pub fn ahead(claim: Claim, result: &Dfa) -> Vec<Rule> {
        let (hypothesis, mut routes, mut states) = (claim.hypothesis, Routes::default(), FxHashMap::default());
        routes.spread(hypothesis, StateId::START, usize::MAX);
        let steps = routes.reached().iter().flat_map(|&from| hypothesis.symbols().map(move |by| (from, by)));
        let is_plain = steps.filter_map(|(from, by)| hypothesis.step(from, by)).all(|step| {
            step.output.over() || *states.entry(claim.tree.decode(step.output)).or_insert(step.target) == step.target
        });
        if is_plain || result.len() == 1 { Vec::new() } else { vec![whole(result)] }
    }

    /// Replays the first word that showed each view.
    fn locate_views(&mut self, tree: &ObservationTree) {
        let Some(world) = self.world else { return };
        let (mut last, mut state) = (NodeId::ROOT, world.start());
        for node in [NodeId::ROOT].into_iter().chain(tree.nodes_from(self.nodes_read)) {
            if tree.output(node).view() > self.cells.len() {
                if tree.prefixes(node).find(|&prefix| prefix <= last).unwrap_or(NodeId::ROOT) != last {
                    (last, state) = (NodeId::ROOT, world.start());
                }
                tree.word_between(last, node).into_iter().for_each(|action| world.advance(&mut state, action));
                self.cells.push(place_of(world, state.cell()));
                last = node;
            }
        }
        self.nodes_read = tree.len();
    }

    fn place(&self, view: usize) -> Place {
        view.checked_sub(1).and_then(|index| self.cells.get(index)).copied().unwrap_or(view)
    }

    fn turns(&self, claim: Claim) -> Vec<Symbol> {
        let factors: Option<&Factors> = claim.hypothesis.factors().filter(|_| self.world.is_none());
        factors.map(|factors| seeds::turns(factors, claim.hypothesis)).unwrap_or_default()
    }

    fn graph(&self, claim: Claim) -> Option<Graph> {
        let turns = self.turns(claim);
        let enters = |action, place| match self.world {
            Some(world) => can_be_event(world, cell_of(world, place)),
            None => place != 0 && !turns.contains(&action),
        };
        Graph::of_hypothesis(claim.hypothesis, self.kind, |view| self.place(view), enters)
    }

    /// `None` if nothing smaller than the whole automaton is found. Only the end of a run has a `result`.
    fn describe(&self, graph: &Graph, claim: Claim, result: Option<&Dfa>) -> Option<Vec<Rule>> {
        let (steps, walks) = if result.is_some() { FINAL_EFFORT } else { INTERIM_EFFORT };
        let budget = || Budget::new(steps + walks * graph.size());
        if Survey::of(graph, &[], &budget()).is_some() {
            return Some(Vec::new());
        }
        let guess = claim.hypothesis.factors().map(|factors| seeds::of_factors(factors, |view| self.place(view)));
        let landmarks = self.world.map(|world| places_where(world, |tile| *tile == Tile::Mark)).unwrap_or_default();
        let others =
            result.into_iter().flat_map(|result| seeds::second_guesses(graph, guess.as_ref(), result, budget()));
        let simplifier = Simplifier { graph, budget: &budget(), landmarks: &landmarks };
        let mut best: Option<(_, Vec<Rule>)> = None;
        for guess in guess.iter().map(|guess| guess.to_vec()).chain(others) {
            let Some(survey) = simplifier.simplify(&guess) else { continue };
            let rules = self.named(graph, &survey, claim);
            let (strays, has_words) = (simplifier.stray_count(&survey), rules.iter().all(Rule::has_words));
            let cost = (survey.states(), strays, !has_words);
            if best.as_ref().is_none_or(|(least, _)| cost < *least) {
                best = Some((cost, rules));
                if has_words && (strays == 0 || self.world.is_none()) {
                    break;
                }
            }
            if simplifier.budget.is_spent() {
                break;
            }
        }
        best.map(|(_, rules)| rules)
    }

    fn named(&self, graph: &Graph, survey: &Survey, claim: Claim) -> Vec<Rule> {
        let view = |place| {
            let id = claim.tree.decode(Output::new(place, false, false)).view?;
            Some(Named { id, name: claim.environment.view_name(id) })
        };
        let turns = self.turns(claim);
        let geography = self.world.map_or(Geography::Views { view: &view, turns: &turns }, Geography::Cells);
        let namer = Namer::new(claim.hypothesis.alphabet(), geography);
        let name = |(table, readings): (&Table, Readings)| {
            let (table, old) =
                Table::explore(table.events.clone(), 0, usize::MAX, |&state: &usize, event| table.rows[state][event])?;
            Some(namer.rule(&table, &readings.renumbered(&old)))
        };
        survey.rules.iter().zip(readings(graph, survey)).filter_map(name).collect()
    }
}

/// The automaton itself, as a rule over the actions.
fn whole(dfa: &Dfa) -> Rule {
    if dfa.len() * dfa.alphabet().len() > Rule::MAX_WHOLE_TRANSITIONS {
        return Rule { sentence: Rule::summary(dfa.len()), is_whole: true, ..Rule::default() };
    }
    let acceptance = dfa.states().map(|state| Some(dfa.is_accepting(state))).collect();
    let readings = Readings { acceptance, goals: Vec::new(), gates: Vec::new() };
    let namer = Namer::new(dfa.alphabet(), Geography::Nowhere);
    Rule { is_whole: true, ..namer.rule(&Table::over_actions(dfa).tidied(), &readings) }
}
