//! What the view hides, as small automata over events.
//!
//! ```
//! use automaze::run::target::{Target, TargetOptions};
//! use automaze::run::{Hooks, Options};
//!
//! let office = Target::load("office", &TargetOptions::default())?;
//! let outcome = office.run(&Options::default(), Hooks::default())?;
//! let rule = &outcome.rules()[0];
//! assert_eq!(rule.sentence, "coffee and mail in either order, then the desk");
//! assert_eq!(rule.states, ["at the start", "after coffee", "after mail", "after coffee and mail"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod authored;
mod clauses;
mod describe;
mod english;
mod errands;
mod files;
mod graph;
mod merging;
mod naming;
mod phrases;
mod reading;
mod seeds;
mod simplify;
mod splitting;
mod survey;
mod table;

use bincode::{Decode, Encode};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(super) use describe::Describer;
pub use files::{to_dot, to_json, to_svg};

use crate::automaton::Symbol;
use crate::environment::View;
use crate::world::{Cell, Motion, World};

/// An automaton that starts in state 0. Two words that end with the same view, verdict and states of all of a run's
/// rules have the same future.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Encode, Decode)]
pub struct Rule {
    /// One line of words, or a pattern.
    pub sentence: String,
    pub events: Vec<RuleEvent>,
    /// For each state, where each event leads.
    pub transitions: Vec<Vec<usize>>,
    /// Each state's name, by what has happened: "after coffee and mail".
    pub states: Vec<String>,
    /// The states that allow a word to be accepted.
    pub accepting: Vec<usize>,
    /// Whether the rule, by itself, can keep a word from being accepted.
    #[serde(skip)]
    pub bears_on_acceptance: bool,
    pub gates: Vec<Gate>,
    /// It is the whole learned automaton. Past [`MAX_WHOLE_TRANSITIONS`](Self::MAX_WHOLE_TRANSITIONS) it is not
    /// repeated here, and the lists are empty.
    #[serde(rename = "whole", default, skip_serializing_if = "std::ops::Not::not")]
    pub is_whole: bool,
    /// A step's action comes before the place that it enters, as in a scene's `ActionsAndMarks`. No learned rule is so.
    #[serde(skip)]
    pub reads_action_first: bool,
}

/// Entering one of some places, or else taking one of some actions, anywhere or at a place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Encode, Decode)]
pub struct RuleEvent {
    /// No other event of its rule has it.
    pub name: String,
    #[serde(flatten)]
    pub places: Places,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<Named<Symbol>>,
    /// Actions that change the view, and do not count as entering it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub turns: Vec<Named<Symbol>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub acts: Vec<Act>,
}

impl RuleEvent {
    /// Those that are entered, and those at which an action is taken.
    pub fn all_places(&self) -> impl Iterator<Item = &Places> {
        [&self.places].into_iter().chain(self.acts.iter().map(|act| &act.places))
    }
}

/// Taking an action while at one of some places.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Encode, Decode)]
pub struct Act {
    pub action: Named<Symbol>,
    #[serde(flatten)]
    pub places: Places,
}

/// Cells of a scene, or views of any other environment.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Encode, Decode)]
pub struct Places {
    #[serde(
        default,
        skip_serializing_if = "Vec::is_empty",
        serialize_with = "as_pairs",
        deserialize_with = "from_pairs"
    )]
    pub cells: Vec<Cell>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub views: Vec<Named<View>>,
}

fn as_pairs<S: Serializer>(cells: &[Cell], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(cells.iter().map(|cell| [cell.x, cell.y]))
}

fn from_pairs<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Cell>, D::Error> {
    Ok(Vec::<[usize; 2]>::deserialize(deserializer)?.into_iter().map(|[x, y]| Cell { x, y }).collect())
}

/// Places that can be entered only in some of a rule's states.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Encode, Decode)]
pub struct Gate {
    #[serde(flatten)]
    pub places: Places,
    pub open_in: Vec<usize>,
}

/// In JSON it is its name, so one that is read back has the default `id`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Encode, Decode)]
#[serde(transparent)]
pub struct Named<T> {
    #[serde(skip)]
    pub id: T,
    pub name: String,
}

fn has<T: PartialEq>(list: &[Named<T>], id: T) -> bool {
    list.iter().any(|item| item.id == id)
}

impl Rule {
    pub const MAX_WHOLE_TRANSITIONS: usize = 10_000;

    /// The sentence of a rule that no words fit.
    fn summary(states: usize) -> String {
        format!("an automaton of {states} states")
    }

    /// Whether the sentence says more than the rule's size.
    pub fn has_words(&self) -> bool {
        !self.states.is_empty() && self.sentence != Self::summary(self.states.len())
    }

    pub fn opens_a_gate(&self, state: usize) -> bool {
        self.gates.iter().any(|gate| gate.open_in.contains(&state))
    }

    /// What people call its gates. Views have none to look at, only a way that is open or shut.
    pub fn gate_noun(&self) -> &'static str {
        if self.gates.iter().any(|gate| !gate.places.cells.is_empty()) { "gate" } else { "way" }
    }

    /// Whether acceptance or a gate needs one of some states, and this is one.
    pub fn is_satisfied(&self, state: usize) -> bool {
        self.opens_a_gate(state) || (self.bears_on_acceptance && self.accepting.contains(&state))
    }

    /// The event that every action is, if it ends each step.
    fn clock(&self) -> Option<usize> {
        self.events.iter().position(|event| event.name == english::STEP).filter(|_| !self.reads_action_first)
    }

    /// The transitions as people count them. The step that starts a timer is two events, and no walk ends between them.
    /// Such states are numbered last and have no row here, and the event that leads to one goes on through it.
    pub fn by_whole_steps(&self) -> Vec<Vec<usize>> {
        let Some(clock) = self.clock() else { return self.transitions.clone() };
        let resting = 1 + self.transitions.iter().map(|row| row[clock]).max().unwrap_or(0);
        let through = |&to: &usize| if to < resting { to } else { self.transitions[to][clock] };
        self.transitions[..resting].iter().map(|row| row.iter().map(through).collect()).collect()
    }

    fn step(
        &self,
        state: usize,
        action: Symbol,
        was_at: impl Fn(&Places) -> bool,
        is_entered: impl Fn(&RuleEvent) -> bool,
    ) -> usize {
        let entered = self.events.iter().position(is_entered);
        let is_done = |act: &Act| act.action.id == action && was_at(&act.places);
        let done = self.events.iter().position(|event| event.acts.iter().any(is_done));
        let taken = self.events.iter().position(|event| has(&event.actions, action));
        let events = if self.reads_action_first { [taken, done, entered] } else { [entered, done, taken] };
        events.into_iter().flatten().fold(state, |state, event| self.transitions[state][event])
    }

    /// The state after a step in a scene, which went as [`World::trace`] says.
    pub fn after_motion(&self, state: usize, action: Symbol, motion: &Motion) -> usize {
        let was_at = |places: &Places| places.cells.contains(&motion.from);
        self.step(state, action, was_at, |event| {
            motion.path.last().is_some_and(|cell| event.places.cells.contains(cell))
        })
    }

    /// The state after a step of any other environment, from one view to the next.
    pub fn after_views(&self, state: usize, action: Symbol, from: Option<View>, to: Option<View>) -> usize {
        let entered = to.filter(|_| from != to);
        let was_at = |places: &Places| from.is_some_and(|view| has(&places.views, view));
        self.step(state, action, was_at, |event| {
            entered.is_some_and(|view| has(&event.places.views, view)) && !has(&event.turns, action)
        })
    }

    /// The state after each prefix of `word`, from the empty one. It stays as it is once the episode is over.
    pub fn along(&self, world: &World, word: &[Symbol]) -> Vec<usize> {
        let later = word.iter().scan((world.start(), 0), |(at, state), &action| {
            let (next, motion) = world.trace(at, action);
            *state = if next.is_over() { *state } else { self.after_motion(*state, action, &motion) };
            *at = next;
            Some(*state)
        });
        [0].into_iter().chain(later).collect()
    }
}
