//! Puts in the names: of events, of states, and the rule's sentence.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::clauses::{acceptance_clause, gate_clause};
use super::english::{STEP, list, repeated, set_apart};
use super::graph::{Place, cell_of, place_of};
use super::phrases::{Phrase, Timing, phrase};
use super::reading::{Reading, Readings, is_telling};
use super::table::{Cause, Table, way_back};
use super::{Act, Gate, Named, Places, Rule, RuleEvent};
use crate::automaton::{Alphabet, Symbol};
use crate::environment::View;
use crate::run::target::anchors::arrow_of;
use crate::world::{Direction, Tile, World};

const MOST_NAMES_JOINED: usize = 3;
const LONGEST_HISTORY: usize = 6;
const LONGEST_COUNT: usize = 200;

/// What places are.
#[derive(Clone, Copy)]
pub(super) enum Geography<'a> {
    Cells(&'a World),
    Views { view: &'a dyn Fn(Place) -> Option<Named<View>>, turns: &'a [Symbol] },
    Nowhere,
}

pub(super) struct Namer<'a> {
    pub alphabet: &'a Alphabet,
    pub geography: Geography<'a>,
    pub reads_action_first: bool,
}

fn joined(names: impl IntoIterator<Item = String>) -> String {
    let names: Vec<String> = BTreeSet::from_iter(names).into_iter().collect();
    if names.len() > MOST_NAMES_JOINED {
        format!("{}/…", names[..MOST_NAMES_JOINED].join("/"))
    } else {
        names.join("/")
    }
}

/// The states that let something happen. Of those that no walk puts to the test, a taboo allows all, and a timer those in
/// which it runs.
fn allowed(reading: &Reading, phrase: Option<&Phrase>) -> Vec<usize> {
    let is_implied = |state: usize| match phrase.map(|phrase| &phrase.timing) {
        Some(Timing::Until(_)) => true,
        Some(Timing::Within(..)) => state > 0,
        _ => false,
    };
    (0..reading.len()).filter(|&state| reading[state].unwrap_or_else(|| is_implied(state))).collect()
}

impl<'a> Namer<'a> {
    pub fn new(alphabet: &'a Alphabet, geography: Geography<'a>) -> Self {
        Self { alphabet, geography, reads_action_first: false }
    }

    /// A move is an arrow, as it is in every picture.
    fn action_name(&self, action: Symbol) -> &str {
        let arrow = if let Geography::Cells(world) = self.geography { arrow_of(world, action) } else { None };
        arrow.unwrap_or(self.alphabet.name(action))
    }

    fn places(&self, places: &[Place]) -> Places {
        match self.geography {
            Geography::Cells(world) => {
                Places { cells: places.iter().map(|&place| cell_of(world, place)).collect(), views: Vec::new() }
            }
            Geography::Views { view, .. } => {
                Places { cells: Vec::new(), views: places.iter().filter_map(|&place| view(place)).collect() }
            }
            Geography::Nowhere => Places::default(),
        }
    }

    fn place_names(&self, places: &Places) -> BTreeSet<String> {
        let cells = places.cells.iter().map(|&cell| match self.geography {
            Geography::Cells(world) if let Some(name) = world.cell_name(cell) => name.to_owned(),
            Geography::Cells(world) if *world.tile(cell) != Tile::Floor && !world.letter(cell).is_whitespace() => {
                world.letter(cell).to_string()
            }
            _ => format!("({cell})"),
        });
        cells.chain(places.views.iter().map(|view| view.name.clone())).collect()
    }

    fn actions(&self, actions: impl Iterator<Item = Symbol>) -> Vec<Named<Symbol>> {
        actions.map(|id| Named { id, name: self.alphabet.name(id).to_owned() }).collect()
    }

    fn acts(&self, causes: &[Cause]) -> Vec<Act> {
        let acts = || causes.iter().filter_map(|cause| cause.act());
        let act = |action: Named<Symbol>| {
            let places: Vec<Place> = acts().filter(|act| act.1 == action.id).map(|act| act.0).collect();
            Act { action, places: self.places(&places) }
        };
        self.actions(acts().map(|act| act.1).collect::<BTreeSet<_>>().into_iter()).into_iter().map(act).collect()
    }

    /// "u at lever", or "bumping bell".
    fn act_name(&self, (place, action): (Place, Symbol)) -> String {
        let name = |place| joined(self.place_names(&self.places(&[place])));
        let bumped = |world: &World| {
            let way = Some(world.move_of(action)).filter(|way| !way.has_heading())?.direction(Direction::Up)?;
            world.neighbour(cell_of(world, place), way).map(|cell| place_of(world, cell))
        };
        match self.geography {
            Geography::Cells(world) if let Some(bumped) = bumped(world) => format!("bumping {}", name(bumped)),
            _ => format!("{} at {}", self.action_name(action), name(place)),
        }
    }

    fn event(&self, causes: &[Cause]) -> RuleEvent {
        let places: Vec<Place> = causes.iter().filter_map(|cause| cause.place()).collect();
        let (places, actions) = (self.places(&places), self.actions(causes.iter().filter_map(|cause| cause.action())));
        let acts = self.acts(causes);
        let name = match actions.len() {
            0 if !acts.is_empty() => joined(causes.iter().filter_map(|cause| Some(self.act_name(cause.act()?)))),
            0 => set_apart(joined(self.place_names(&places))),
            count if count == self.alphabet.len() && count > 1 => STEP.to_owned(),
            _ => set_apart(joined(actions.iter().map(|action| self.action_name(action.id).to_owned()))),
        };
        let turns = if let (Geography::Views { turns, .. }, true) = (self.geography, !places.views.is_empty()) {
            turns
        } else {
            &[]
        };
        RuleEvent { name, places, actions, turns: self.actions(turns.iter().copied()), acts }
    }

    pub fn rule(&self, table: &Table, readings: &Readings) -> Rule {
        let mut events: Vec<RuleEvent> = table.events.iter().map(|causes| self.event(causes)).collect();
        let mut taken = FxHashSet::from_iter([String::new()]);
        for event in &mut events {
            while !taken.insert(event.name.clone()) {
                event.name.push('\'');
            }
        }
        let names: Vec<String> = events.iter().map(|event| event.name.clone()).collect();
        let rule = Rule { events, reads_action_first: self.reads_action_first, ..Rule::default() };
        let resting: Option<FxHashSet<usize>> =
            rule.clock().map(|clock| (0..table.len()).map(|state| table.next(state, clock)).chain([0]).collect());
        let (table, old) = table.partitioned(|state| resting.as_ref().is_none_or(|resting| resting.contains(&state)));
        let readings = readings.renumbered(&old);
        let phrase = |reading: &Reading| phrase(&table, reading, &names, self.reads_action_first);
        let acceptance = Some(&readings.acceptance).filter(|reading| is_telling(reading)).map(phrase);
        let passages: Vec<Option<Phrase>> = readings.gates.iter().map(|(reading, _)| phrase(reading)).collect();
        let gate = |((reading, places), phrase): (&(Reading, Vec<Place>), &Option<Phrase>)| Gate {
            places: self.places(places),
            open_in: allowed(reading, phrase.as_ref()),
        };
        let rule = Rule {
            transitions: (0..table.len())
                .map(|state| (0..names.len()).map(|event| table.next(state, event)).collect())
                .collect(),
            accepting: allowed(&readings.acceptance, acceptance.as_ref().and_then(Option::as_ref)),
            bears_on_acceptance: acceptance.is_some(),
            gates: readings.gates.iter().zip(&passages).map(gate).collect(),
            sentence: (self.sentence(&readings, &passages, acceptance, &names))
                .unwrap_or_else(|| Rule::summary(table.len())),
            ..rule
        };
        Rule { states: state_names(&rule, &table, &names), ..rule }
    }

    /// What to call the places at which words are accepted, if they are few or of one kind.
    fn goal(&self, goals: &[Place]) -> Option<String> {
        let places = self.places(goals);
        let is_goal = |&cell| matches!(self.geography, Geography::Cells(world) if *world.tile(cell) == Tile::Goal);
        let names = self.place_names(&places);
        let is_named = |&cell| matches!(self.geography, Geography::Cells(world) if world.cell_name(cell).is_some());
        match names.len() {
            0 => None,
            1 if places.cells.iter().any(|cell| is_goal(cell) && is_named(cell)) => {
                Some(format!("the {}", joined(names)))
            }
            _ if places.views.is_empty() && places.cells.iter().all(is_goal) => Some("the goal".to_owned()),
            count => (count == 1).then(|| joined(names)),
        }
    }

    /// There is a phrase, or the lack of one, for each gate, and for acceptance if the rule bears on it.
    fn sentence(
        &self,
        readings: &Readings,
        passages: &[Option<Phrase>],
        acceptance: Option<Option<Phrase>>,
        names: &[String],
    ) -> Option<String> {
        let gates = readings.gates.iter().zip(passages).map(|((_, places), phrase)| {
            let places = self.places(places);
            let name = joined(self.place_names(&places));
            let gate = match self.geography {
                Geography::Cells(world) if places.cells.iter().all(|&it| world.cell_name(it).is_some()) => {
                    format!("the {name}")
                }
                Geography::Cells(_) if readings.gates.len() == 1 => "the gate".to_owned(),
                _ => format!("the way to {name}"),
            };
            Some(gate_clause(&gate, phrase.as_ref()?))
        });
        let goal = self.goal(&readings.goals).filter(|goal| !names.contains(goal));
        let acceptance = acceptance.map(|phrase| Some(acceptance_clause(goal, readings.goals.is_empty(), &phrase?)));
        let clauses: Vec<String> = gates.chain(acceptance).collect::<Option<_>>()?;
        (!clauses.is_empty()).then(|| clauses.join("; "))
    }
}

/// A name for each state of `rule`, which was made from `table`.
fn state_names(rule: &Rule, table: &Table, names: &[String]) -> Vec<String> {
    let rows = rule.by_whole_steps().into_iter().map(|row| row.into_iter().map(Some).collect()).collect();
    let resting = Table { events: table.events.clone(), rows };
    let parents = resting.parents();
    let passing = table
        .parents()
        .into_iter()
        .skip(resting.len())
        .map(|parent| format!("between {} and its step", parent.map_or("an event", |(_, event)| &names[event])));
    (0..resting.len()).map(|state| state_name(&resting, &parents, state, names)).chain(passing).collect()
}

/// By the shortest history that leads to it.
fn state_name(table: &Table, parents: &[Option<(usize, usize)>], state: usize, names: &[String]) -> String {
    let mut history: Vec<usize> = way_back(parents, state).take(LONGEST_COUNT).collect();
    let commutes = history.iter().fold(0, |at, &event| table.next(at, event)) == state;
    history.reverse();
    let chunks = || history.chunk_by(|a, b| a == b);
    let runs = || chunks().map(|run| repeated(&names[run[0]], run.len())).collect::<Vec<_>>();
    let are_actions = history.iter().all(|&event| table.events[event][0].is_action());
    match chunks().count() {
        0 if state == 0 => "at the start".to_owned(),
        1 if history.len() < LONGEST_COUNT => format!("after {}", runs()[0]),
        2.. if history.len() <= LONGEST_HISTORY && are_actions => {
            format!("after {}", history.iter().map(|&event| names[event].as_str()).collect::<Vec<_>>().join(" "))
        }
        2..=LONGEST_HISTORY if commutes && history.len() < LONGEST_COUNT => format!("after {}", list(&runs(), "and")),
        2..=LONGEST_HISTORY if history.len() < LONGEST_COUNT => format!("after {}", runs().join(" then ")),
        _ => format!("in state {state}"),
    }
}
