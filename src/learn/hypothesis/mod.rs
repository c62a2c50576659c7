//! What a learner expects of the world: for each state and action, the next state and what is seen.

mod export;
mod routes;
mod shorten;

pub(crate) use routes::{Routes, Separator};
pub(crate) use shorten::shorten;

use super::{NodeId, Oracle, Output, Purpose, Stop};
use crate::automaton::{Alphabet, Dfa, StateId, Symbol};

const UNKNOWN: Transition = Transition { target: StateId(u32::MAX), output: Output::DEAD };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transition {
    /// Means nothing if the output says that the episode is over.
    pub target: StateId,
    pub output: Output,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trigger {
    /// Coming to this place from another cell. A place's number is one less than its view's.
    Enter(usize),
    /// Taking this action at this place, where it changes nothing in view.
    Act(usize, Symbol),
    /// Taking this action, which leads nowhere.
    Wait(Symbol),
}

/// What a hypothesis that is a map times a rule can tell a search.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Factors {
    /// A state's number is its place times `memory_states`, plus its memory state.
    pub memory_states: usize,
    /// A memory state's number is the rule's state times `monitor_states`, plus the monitors'.
    pub monitor_states: usize,
    /// The monitors are one automaton that was fitted to the walks, in which any transition may be wrong.
    pub is_annealed: bool,
    /// For each state of the rule, where each event leads.
    pub successors: Vec<Vec<u16>>,
    /// For each state of the monitors, where each action leads. An action comes after its step's event.
    /// The row goes on with as many again for a step that sets off each of `restarts`.
    pub monitor_successors: Vec<Vec<u16>>,
    /// What starts each timer among the monitors.
    pub restarts: Vec<Vec<Trigger>>,
    /// For each state of the monitors, a number that those which no probe tells apart share.
    pub readings: Vec<u16>,
    /// The states from which a step goes through that is blocked in some other memory state.
    pub open_gates: Vec<StateId>,
    /// For each place, a number that the places of its cell share. Places past the end are alone in theirs.
    pub cells: Vec<usize>,
    /// What sets each event off.
    pub triggers: Vec<Vec<Trigger>>,
    /// For each place and action, the event that it is. Places past the end have none.
    pub events: Vec<Option<u16>>,
}

/// A Mealy machine over [`Output`]s that starts in [`StateId::START`], and may have untried transitions.
/// A DFA or a Moore machine is the case in which the steps into a state all have one output.
#[derive(Clone, Debug)]
pub struct Hypothesis {
    alphabet: Alphabet,
    width: usize,
    start: Output,
    /// With no reset: the state that the agent is in, and what it sees.
    standing: (StateId, Output),
    table: Vec<Transition>,
    states: usize,
    unknown: usize,
    revision: u64,
    numbering: u32,
    /// It says whether a word is accepted, and nothing of views or the end of an episode.
    is_language: bool,
    factors: Option<Factors>,
}

impl Hypothesis {
    /// One state, with every transition untried. `start` is what a reset shows.
    pub fn new(alphabet: Alphabet, start: Output) -> Self {
        let width = alphabet.len();
        let (table, factors) = (Vec::new(), None);
        let mut hypothesis = Self {
            alphabet,
            width,
            start,
            standing: (StateId::START, start),
            table,
            states: 0,
            unknown: 0,
            revision: 0,
            numbering: 0,
            is_language: false,
            factors,
        };
        hypothesis.add_state();
        hypothesis
    }

    /// For a learner that goes by the accept bit alone.
    pub fn of_language(dfa: &Dfa) -> Self {
        let verdict = |state| Output::blind(dfa.is_accepting(state));
        let targets = dfa.states().flat_map(|state| dfa.row(state));
        Self {
            table: targets.map(|&target| Transition { target, output: verdict(target) }).collect(),
            states: dfa.len(),
            unknown: 0,
            is_language: true,
            ..Self::new(dfa.alphabet().clone(), verdict(StateId::START))
        }
    }

    /// Takes on a machine whose states may be numbered differently.
    pub fn replace(&mut self, new: Self) {
        self.standing = new.standing;
        if (new.start, &new.table, &new.factors) != (self.start, &self.table, &self.factors) {
            let is_renumbered = new.factors.as_ref().zip(self.factors.as_ref()).is_none_or(|(new, old)| {
                (new.memory_states, new.monitor_states) != (old.memory_states, old.monitor_states)
            });
            let numbering = self.numbering + u32::from(is_renumbered);
            *self = Self { revision: self.revision + new.len() as u64, numbering, ..new };
        }
    }

    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// The number of states, of which some may be out of reach.
    #[expect(clippy::len_without_is_empty, reason = "there is always a start state")]
    #[inline]
    pub fn len(&self) -> usize {
        self.states
    }

    pub fn states(&self) -> impl Iterator<Item = StateId> + use<> {
        (0..self.len()).map(StateId::new)
    }

    #[inline]
    pub fn symbols(&self) -> impl Iterator<Item = Symbol> + Clone + use<> {
        (0..self.width).map(Symbol::new)
    }

    /// What a reset shows.
    pub fn start(&self) -> Output {
        self.start
    }

    /// `None` while it is untried.
    #[inline]
    pub fn step(&self, state: StateId, symbol: Symbol) -> Option<Transition> {
        Some(self.table[self.slot(state, symbol)]).filter(|transition| transition.target != UNKNOWN.target)
    }

    /// Where a step leads, if it has been tried and the episode goes on.
    #[inline]
    pub fn target(&self, state: StateId, symbol: Symbol) -> Option<StateId> {
        let Transition { target, output } = self.table[self.slot(state, symbol)];
        (!output.over()).then_some(target)
    }

    pub fn add_state(&mut self) -> StateId {
        self.table.resize(self.table.len() + self.width, UNKNOWN);
        (self.states, self.unknown) = (self.states + 1, self.unknown + self.width);
        StateId::new(self.states - 1)
    }

    #[inline]
    pub fn set(&mut self, state: StateId, symbol: Symbol, transition: Transition) {
        let slot = self.slot(state, symbol);
        let before = std::mem::replace(&mut self.table[slot], transition);
        self.unknown -= usize::from(before == UNKNOWN);
        self.revision += u64::from(before != transition);
    }

    /// Makes a transition untried again.
    pub(crate) fn forget(&mut self, state: StateId, symbol: Symbol) {
        let slot = self.slot(state, symbol);
        let was_known = std::mem::replace(&mut self.table[slot], UNKNOWN) != UNKNOWN;
        self.unknown += usize::from(was_known);
        self.revision += u64::from(was_known);
    }

    pub(crate) fn standing(&self) -> (StateId, Output) {
        self.standing
    }

    pub(crate) fn stand(&mut self, state: StateId, seen: Output) {
        self.standing = (state, seen);
    }

    /// The same machine, starting where the agent stands.
    pub(crate) fn ahead(&self) -> Self {
        let (here, start) = self.standing;
        let swapped = |state| {
            [(here, StateId::START), (StateId::START, here)]
                .into_iter()
                .find(|pair| pair.0 == state)
                .map_or(state, |pair| pair.1)
        };
        let rows =
            self.states().flat_map(|state| &self.table[self.slot(swapped(state), Symbol::default())..][..self.width]);
        let table = rows.map(|&step| Transition { target: swapped(step.target), ..step }).collect();
        Self {
            table,
            start,
            standing: (StateId::START, start),
            alphabet: self.alphabet.clone(),
            factors: None,
            ..*self
        }
    }

    /// Grows with each change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether `seen` bears out a step on which it expects `expected`.
    #[inline]
    pub fn foresees(&self, expected: Transition, seen: Output) -> bool {
        if !self.is_language {
            return expected.output == seen;
        }
        let is_dead = |state| self.symbols().all(|symbol| self.step(state, symbol) == Some(Self::rejects_in(state)));
        let ends_there = || self.symbols().filter_map(|symbol| self.target(expected.target, symbol)).all(is_dead);
        expected.output.accepted() == seen.accepted() && (!seen.over() || ends_there())
    }

    fn rejects_in(target: StateId) -> Transition {
        Transition { target, output: Output::blind(false) }
    }

    /// The states that `word` passes from `state`, both ends included, while it is known and the episode goes on.
    pub fn trace(&self, state: StateId, word: &[Symbol]) -> Vec<StateId> {
        let rest = word.iter().scan(state, |at, &symbol| {
            *at = self.target(*at, symbol)?;
            Some(*at)
        });
        let mut states = Vec::with_capacity(word.len() + 1);
        states.extend([state].into_iter().chain(rest));
        states
    }

    /// Walks `suffix` after `node` for as long as the hypothesis, from `state`, predicts it. Gives
    /// the number of steps up to and including the first that it gets wrong.
    pub fn walk_until_wrong(
        &self,
        (mut state, mut node): (StateId, NodeId),
        suffix: &[Symbol],
        purpose: Purpose,
        oracle: &mut Oracle,
    ) -> Result<Option<usize>, Stop> {
        oracle.begin(purpose, node)?;
        oracle.foresee(node, suffix);
        let mut wrong = None;
        for (index, &symbol) in suffix.iter().enumerate() {
            let Some(expected) = self.step(state, symbol) else { break };
            let Some(next) = oracle.step(node, symbol)? else { break };
            (state, node) = (expected.target, next);
            if !self.foresees(expected, oracle.tree().output(node)) {
                wrong = Some(index + 1);
                break;
            }
        }
        oracle.finish(node);
        Ok(wrong)
    }

    /// Numbers the transitions from 0.
    #[inline]
    pub(crate) fn slot(&self, state: StateId, symbol: Symbol) -> usize {
        state.index() * self.width + symbol.index()
    }

    pub(crate) fn transitions(&self) -> usize {
        self.table.len()
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.unknown == 0
    }

    pub(crate) fn is_language(&self) -> bool {
        self.is_language
    }

    /// Changes whenever a state's number may have come to mean another state.
    pub(crate) fn numbering(&self) -> u32 {
        self.numbering
    }

    pub(crate) fn factors(&self) -> Option<&Factors> {
        self.factors.as_ref()
    }

    pub(crate) fn factored(self, factors: Factors) -> Self {
        Self { factors: Some(factors), ..self }
    }

    /// The state of the rule over events, or 0 if it knows of none.
    #[inline]
    pub(crate) fn rule_state(&self, state: StateId) -> usize {
        self.factors.as_ref().map_or(0, |factors| state.index() % factors.memory_states / factors.monitor_states)
    }

    /// The event that a step is, whether or not it changes the rule's state.
    #[inline]
    pub(crate) fn event(&self, state: StateId, symbol: Symbol) -> Option<u16> {
        let factors = self.factors.as_ref()?;
        *factors.events.get(state.index() / factors.memory_states * self.width + symbol.index())?
    }
}
