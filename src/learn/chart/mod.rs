//! A partial map of an environment: states, what each looks like, and the transitions known so far.

mod familiar;
mod routes;
mod shorten;

pub(crate) use familiar::Familiar;
pub(crate) use routes::Routes;
pub(crate) use shorten::shorten;

use super::Sight;
use crate::automaton::{Acceptor, Alphabet, Dfa, StateId, Symbol};

const UNKNOWN: StateId = StateId(u32::MAX);

pub(crate) struct Chart {
    alphabet: Alphabet,
    width: usize,
    table: Vec<StateId>,
    sights: Vec<Sight>,
    dead: Option<StateId>,
    accepting: usize,
    unknown: usize,
    revision: u64,
}

impl Chart {
    pub fn new(alphabet: Alphabet, start: Sight) -> Self {
        let width = alphabet.len();
        let mut chart = Self {
            alphabet,
            width,
            table: Vec::new(),
            sights: Vec::new(),
            dead: None,
            accepting: 0,
            unknown: 0,
            revision: 1,
        };
        chart.add_state(start);
        chart
    }

    pub fn len(&self) -> usize {
        self.sights.len()
    }

    pub fn states(&self) -> impl Iterator<Item = StateId> + use<> {
        (0..self.len()).map(StateId::new)
    }

    pub fn accepting_states(&self) -> usize {
        self.accepting
    }

    /// Whether every transition is known.
    pub fn is_complete(&self) -> bool {
        self.unknown == 0
    }

    pub fn transitions(&self) -> usize {
        self.table.len()
    }

    #[inline]
    pub fn symbols(&self) -> impl Iterator<Item = Symbol> + Clone + use<> {
        (0..self.width).map(Symbol::new)
    }

    /// Numbers the transitions from 0.
    #[inline]
    pub fn slot(&self, state: StateId, symbol: Symbol) -> usize {
        state.index() * self.width + symbol.index()
    }

    #[inline]
    pub fn target(&self, state: StateId, symbol: Symbol) -> Option<StateId> {
        Some(self.table[self.slot(state, symbol)]).filter(|&target| target != UNKNOWN)
    }

    #[inline]
    pub fn sight(&self, state: StateId) -> Sight {
        self.sights[state.index()]
    }

    /// Grows by one with each transition written.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Where an episode is over the transitions are known at once, so this may add the dead state too.
    pub fn add_state(&mut self, sight: Sight) -> StateId {
        if let Some(dead) = self.dead.filter(|_| sight == Sight::DEAD) {
            return dead;
        }
        let state = StateId::new(self.len());
        self.sights.push(sight);
        self.accepting += usize::from(sight.accepted());
        self.unknown += self.width;
        self.table.resize(self.table.len() + self.width, UNKNOWN);
        if sight == Sight::DEAD {
            self.dead = Some(state);
        }
        if sight.over() {
            let dead = self.add_state(Sight::DEAD);
            self.symbols().for_each(|symbol| self.set(state, symbol, Some(dead)));
        }
        state
    }

    pub fn set(&mut self, state: StateId, symbol: Symbol, target: Option<StateId>) {
        if self.target(state, symbol) == target {
            return;
        }
        let slot = self.slot(state, symbol);
        self.unknown += usize::from(target.is_none());
        self.unknown -= usize::from(self.table[slot] == UNKNOWN);
        self.table[slot] = target.unwrap_or(UNKNOWN);
        self.revision += 1;
    }

    /// For each state, the length of its shortest accepted suffix.
    pub fn distances_to_accepting(&self) -> Vec<Option<u32>> {
        let table = self.states().flat_map(|state| self.symbols().map(move |symbol| self.next(state, symbol)));
        let accepting = self.states().map(|state| self.is_accepting(state));
        Dfa::new(self.alphabet.clone(), table.collect(), accepting.collect()).distances_to_accepting()
    }

    /// The states that `word` passes through from `state`, both ends included, as far as they are known.
    pub fn trace(&self, state: StateId, word: &[Symbol]) -> Vec<StateId> {
        let rest = word.iter().scan(state, |at, &symbol| {
            *at = self.target(*at, symbol)?;
            Some(*at)
        });
        [state].into_iter().chain(rest).collect()
    }
}

/// As a hypothesis, a chart takes an untried action to change nothing.
impl Acceptor for Chart {
    fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    #[inline]
    fn next(&self, state: StateId, symbol: Symbol) -> StateId {
        self.target(state, symbol).unwrap_or(state)
    }

    #[inline]
    fn is_accepting(&self, state: StateId) -> bool {
        self.sight(state).accepted()
    }
}
