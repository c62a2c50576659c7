//! Puts in the names: of events, of states, and the rule's sentence.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::graph::{Place, cell_of, place_of};
use super::phrases::{Phrase, STEP, Timing, counted, list, phrase};
use super::reading::{Reading, Readings, is_telling};
use super::table::{Cause, Table, way_back};
use super::{Act, Gate, Named, Places, Rule, RuleEvent};
use crate::automaton::{Alphabet, Symbol};
use crate::environment::View;
use crate::world::{Direction, Tile, World};

const MOST_NAMES_JOINED: usize = 3;
const LONGEST_HISTORY: usize = 6;
const LONGEST_COUNT: usize = 200;

/// What places are.
#[derive(Clone, Copy)]
pub(super) enum Atlas<'a> {
    Cells(&'a World),
    Views { view: &'a dyn Fn(Place) -> Option<Named<View>>, turns: &'a [Symbol] },
    Nowhere,
}

pub(super) struct Namer<'a> {
    pub alphabet: &'a Alphabet,
    pub atlas: Atlas<'a>,
}

fn joined(names: impl IntoIterator<Item = String>) -> String {
    let names: Vec<String> = BTreeSet::from_iter(names).into_iter().collect();
    if names.len() > MOST_NAMES_JOINED {
        format!("{}/…", names[..MOST_NAMES_JOINED].join("/"))
    } else {
        names.join("/")
    }
}

fn states_where(reading: &Reading) -> Vec<usize> {
    (0..reading.len()).filter(|&state| reading[state] == Some(true)).collect()
}

impl Namer<'_> {
    fn places(&self, places: &[Place]) -> Places {
        match self.atlas {
            Atlas::Cells(world) => {
                Places { cells: places.iter().map(|&place| cell_of(world, place)).collect(), views: Vec::new() }
            }
            Atlas::Views { view, .. } => {
                Places { cells: Vec::new(), views: places.iter().filter_map(|&place| view(place)).collect() }
            }
            Atlas::Nowhere => Places::default(),
        }
    }

    fn place_names(&self, places: &Places) -> BTreeSet<String> {
        let cells = places.cells.iter().map(|&cell| match self.atlas {
            Atlas::Cells(world) if let Some(name) = world.cell_name(cell) => name.to_owned(),
            Atlas::Cells(world) if *world.tile(cell) != Tile::Floor && !world.letter(cell).is_whitespace() => {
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
        match self.atlas {
            Atlas::Cells(world) if let Some(bumped) = bumped(world) => format!("bumping {}", name(bumped)),
            _ => format!("{} at {}", self.alphabet.name(action), name(place)),
        }
    }

    fn event(&self, causes: &[Cause]) -> RuleEvent {
        let places: Vec<Place> = causes.iter().filter_map(|cause| cause.place()).collect();
        let (places, actions) = (self.places(&places), self.actions(causes.iter().filter_map(|cause| cause.action())));
        let acts = self.acts(causes);
        let name = match actions.len() {
            0 if !acts.is_empty() => joined(causes.iter().filter_map(|cause| Some(self.act_name(cause.act()?)))),
            0 => joined(self.place_names(&places)),
            count if count == self.alphabet.len() && count > 1 => STEP.to_owned(),
            _ => joined(actions.iter().map(|action| action.name.clone())),
        };
        let turns =
            if let (Atlas::Views { turns, .. }, true) = (self.atlas, !places.views.is_empty()) { turns } else { &[] };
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
        let gate = |(reading, places): &(Reading, Vec<Place>)| Gate {
            places: self.places(places),
            open_in: states_where(reading),
        };
        // A taboo allows whatever is short of it, even in a state that no walk has at a goal.
        let is_taboo =
            matches!(phrase(table, &readings.acceptance, &names), Some(Phrase { timing: Timing::Until(_), .. }));
        let allowed: Reading = readings.acceptance.iter().map(|read| read.or(Some(is_taboo))).collect();
        let parents = table.parents();
        Rule {
            sentence: self.sentence(table, readings, &names),
            events,
            transitions: (0..table.len())
                .map(|state| (0..names.len()).map(|event| table.next(state, event)).collect())
                .collect(),
            states: (0..table.len()).map(|state| state_name(table, &parents, state, &names)).collect(),
            accepting: states_where(&allowed),
            bears_on_acceptance: is_telling(&readings.acceptance),
            gates: readings.gates.iter().map(gate).collect(),
            is_whole: false,
        }
    }

    /// What to call the places at which words are accepted, if they are few or of one kind.
    fn goal(&self, goals: &[Place]) -> Option<String> {
        let places = self.places(goals);
        let is_goal = |&cell| matches!(self.atlas, Atlas::Cells(world) if *world.tile(cell) == Tile::Goal);
        let names = self.place_names(&places);
        let is_named = |&cell| matches!(self.atlas, Atlas::Cells(world) if world.cell_name(cell).is_some());
        match names.len() {
            0 => None,
            1 if places.cells.iter().any(|cell| is_goal(cell) && is_named(cell)) => {
                Some(format!("the {}", joined(names)))
            }
            _ if places.views.is_empty() && places.cells.iter().all(is_goal) => Some("the goal".to_owned()),
            count => (count == 1).then(|| joined(names)),
        }
    }

    fn sentence(&self, table: &Table, readings: &Readings, names: &[String]) -> String {
        let gates = readings.gates.iter().map(|(reading, places)| {
            let places = self.places(places);
            let name = joined(self.place_names(&places));
            let gate = match self.atlas {
                Atlas::Cells(world) if places.cells.iter().all(|&it| world.cell_name(it).is_some()) => {
                    format!("the {name}")
                }
                Atlas::Cells(_) if readings.gates.len() == 1 => "the gate".to_owned(),
                _ => format!("the way to {name}"),
            };
            Some(gate_clause(&gate, &phrase(table, reading, names)?))
        });
        let goal = self.goal(&readings.goals).filter(|goal| !names.contains(goal));
        let acceptance = Some(&readings.acceptance).filter(|reading| is_telling(reading));
        let acceptance = acceptance.map(|reading| Some(acceptance_clause(goal, &phrase(table, reading, names)?)));
        let clauses: Option<Vec<String>> = gates.chain(acceptance).collect();
        clauses
            .filter(|clauses| !clauses.is_empty())
            .map_or_else(|| Rule::summary(table.len()), |clauses| clauses.join("; "))
    }
}

fn with_resets(text: String, phrase: &Phrase) -> String {
    if phrase.resets.is_empty() { text } else { format!("{text}; {} starts it again", list(&phrase.resets, "or")) }
}

fn gate_clause(gate: &str, phrase: &Phrase) -> String {
    let timing = match &phrase.timing {
        Timing::Always => String::new(),
        Timing::After(text) => format!(" after {text}"),
        Timing::Until(text) => format!(" until {text}"),
        Timing::During(text) => format!(" {text}"),
        // A gate is passed by one more step.
        Timing::Within(steps, event) => format!(" for {} after {event}", counted(STEP, steps + 1)),
    };
    let taboos = if phrase.taboos.is_empty() {
        String::new()
    } else {
        format!(", but never after {}", list(&phrase.taboos, "or"))
    };
    with_resets(format!("{gate} is open{timing}{taboos}"), phrase)
}

fn acceptance_clause(goal: Option<String>, phrase: &Phrase) -> String {
    let timing = match (&phrase.timing, goal) {
        (Timing::Always, _) => None,
        (Timing::After(text), Some(goal)) => Some(format!("{text}, then {goal}")),
        (Timing::After(text), None) => Some(text.clone()),
        (Timing::Until(text), _) => Some(format!("never {}", text.replace(", then", " then"))),
        (Timing::During(text), Some(goal)) => Some(format!("{goal} counts {text}")),
        (Timing::During(text), None) => Some(format!("accepted {text}")),
        (Timing::Within(steps, event), goal) => {
            let what = goal.map_or("accepted".to_owned(), |goal| format!("{goal} counts"));
            Some(format!("{what} within {} of {event}", counted(STEP, steps)))
        }
    };
    let taboos = (!phrase.taboos.is_empty()).then(|| format!("never {}", list(&phrase.taboos, "or")));
    with_resets(timing.into_iter().chain(taboos).collect::<Vec<_>>().join(", and "), phrase)
}

/// By the shortest history that leads to it.
fn state_name(table: &Table, parents: &[Option<(usize, usize)>], state: usize, names: &[String]) -> String {
    let mut history: Vec<usize> = way_back(parents, state).take(LONGEST_COUNT).collect();
    let commutes = history.iter().fold(0, |at, &event| table.next(at, event)) == state;
    history.reverse();
    let runs: Vec<String> = history.chunk_by(|a, b| a == b).map(|run| counted(&names[run[0]], run.len())).collect();
    let are_actions = history.iter().all(|&event| table.events[event][0].is_action());
    match runs.len() {
        0 if state == 0 => "at the start".to_owned(),
        1 if history.len() < LONGEST_COUNT => format!("after {}", runs[0]),
        2.. if history.len() <= LONGEST_HISTORY && are_actions => {
            format!("after {}", history.iter().map(|&event| names[event].as_str()).collect::<Vec<_>>().join(" "))
        }
        2..=LONGEST_HISTORY if commutes && history.len() < LONGEST_COUNT => format!("after {}", list(&runs, "and")),
        2..=LONGEST_HISTORY if history.len() < LONGEST_COUNT => format!("after {}", runs.join(" then ")),
        _ => format!("in state {state}"),
    }
}
