//! Nondeterministic automata with empty moves, and the subset construction.

use super::{Alphabet, Dfa, StateId, Symbol, TooManyStates};

type Subset = Box<[StateId]>;

#[derive(Clone, Debug, Default)]
struct State {
    accepting: bool,
    empty_moves: Vec<StateId>,
    moves: Vec<(Symbol, StateId)>,
}

/// An automaton that may be partial, nondeterministic, and have several starts.
#[derive(Clone, Debug)]
pub struct Nfa {
    alphabet: Alphabet,
    states: Vec<State>,
    starts: Vec<StateId>,
}

impl Nfa {
    /// The subsets' total size that the construction may compute. Wide subsets exhaust time and
    /// memory long before their number reaches a state limit.
    const MAX_SUBSET_WORK: usize = 200_000_000;

    pub fn new(alphabet: Alphabet) -> Self {
        Self { alphabet, states: Vec::new(), starts: Vec::new() }
    }

    pub fn state_count(&self) -> usize {
        self.states.len()
    }

    pub fn add_state(&mut self) -> StateId {
        self.states.push(State::default());
        StateId::new(self.states.len() - 1)
    }

    pub fn add_start(&mut self, state: StateId) {
        self.starts.push(state);
    }

    pub fn set_accepting(&mut self, state: StateId) {
        self.states[state.index()].accepting = true;
    }

    /// Adds a move on `symbol`, or an empty move for `None`.
    pub fn add_move(&mut self, from: StateId, symbol: Option<Symbol>, to: StateId) {
        let state = &mut self.states[from.index()];
        match symbol {
            Some(symbol) => state.moves.push((symbol, to)),
            None => state.empty_moves.push(to),
        }
    }

    /// The canonical DFA. Fails if the subsets outnumber `limit`; the error has the count reached
    /// instead if they are too wide to get that far.
    pub fn determinise(&self, limit: usize) -> Result<Dfa, TooManyStates> {
        let mut closure = Closure { nfa: self, seen: vec![false; self.states.len()], work: 0 };
        let start = closure.of(&mut self.starts.clone());
        let mut targets = vec![Vec::new(); self.alphabet.len()];
        let (mut expanded, mut gave_up) = (0, false);
        let next = |subset: &Subset, symbol: Symbol| {
            gave_up |= closure.work > Self::MAX_SUBSET_WORK;
            if gave_up {
                return Box::default();
            }
            // A state's symbols come in order, so one pass on the first serves them all.
            if symbol.index() == 0 {
                expanded += 1;
                for &(on, to) in subset.iter().flat_map(|state| &self.states[state.index()].moves) {
                    targets[on.index()].push(to);
                }
            }
            closure.of(&mut targets[symbol.index()])
        };
        let accepts = |subset: &Subset| subset.iter().any(|state| self.states[state.index()].accepting);
        let (dfa, _) = Dfa::explore(&self.alphabet, start, limit, next, accepts)?;
        if gave_up { Err(TooManyStates { limit: expanded }) } else { Ok(dfa.minimise()) }
    }
}

struct Closure<'a> {
    nfa: &'a Nfa,
    seen: Vec<bool>,
    work: usize,
}

impl Closure<'_> {
    /// The states that matter among those that empty moves reach from `reached`, which it empties.
    fn of(&mut self, reached: &mut Vec<StateId>) -> Subset {
        let mut subset = Vec::new();
        let mut done = 0;
        while let Some(&id) = reached.get(done) {
            let state = &self.nfa.states[id.index()];
            if !std::mem::replace(&mut self.seen[id.index()], true) {
                reached.extend(&state.empty_moves);
                if state.accepting || !state.moves.is_empty() {
                    subset.push(id);
                }
            }
            done += 1;
        }
        self.work += done;
        reached.drain(..).for_each(|id| self.seen[id.index()] = false);
        subset.sort_unstable();
        subset.into()
    }
}
