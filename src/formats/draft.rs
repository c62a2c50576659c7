//! An automaton as a file states it: maybe partial, maybe nondeterministic.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::automaton::{Alphabet, AlphabetError, Dfa, Nfa, StateId, Symbol, TooManyStates};
use crate::files::{Problem, Source};

/// A symbol, numbered as first met, since the alphabet's order is known only at the end.
#[derive(Clone, Copy, Debug)]
pub(super) struct DraftSymbol(u16);

pub(super) struct Draft {
    names: IndexSet<String, FxBuildHasher>,
    accepting: Vec<bool>,
    starts: Vec<StateId>,
    moves: Vec<(StateId, Option<DraftSymbol>, StateId)>,
    most_moves: usize,
}

/// Lists, ranges and subgraphs multiply, so a short file can ask for any number of transitions.
pub(super) fn most_transitions(source: &Source) -> usize {
    8_000_000 + source.text.len() / 2
}

pub(super) fn too_many_transitions(limit: usize) -> Problem {
    Problem::new(format!("the automaton is past the limit of {limit} transitions for a file of this size"))
}

impl Draft {
    pub fn new(source: &Source) -> Self {
        let most_moves = most_transitions(source);
        Self { names: IndexSet::default(), accepting: Vec::new(), starts: Vec::new(), moves: Vec::new(), most_moves }
    }

    pub fn symbol(&mut self, name: &str) -> Result<DraftSymbol, Problem> {
        let index = self.names.get_index_of(name).unwrap_or_else(|| self.names.insert_full(name.to_owned()).0);
        if index >= Alphabet::MAX_SYMBOLS {
            return Err(Problem::new(AlphabetError::TooManySymbols.to_string()));
        }
        Ok(DraftSymbol(index as u16))
    }

    pub fn add_state(&mut self, accepting: bool) -> StateId {
        self.accepting.push(accepting);
        StateId::new(self.accepting.len() - 1)
    }

    pub fn add_start(&mut self, state: StateId) {
        self.starts.push(state);
    }

    pub fn has_start(&self) -> bool {
        !self.starts.is_empty()
    }

    /// Adds a move on `symbol`, or an empty move for `None`.
    pub fn add_move(&mut self, from: StateId, symbol: Option<DraftSymbol>, to: StateId) -> Result<(), Problem> {
        self.moves.push((from, symbol, to));
        if self.moves.len() > self.most_moves { Err(too_many_transitions(self.most_moves)) } else { Ok(()) }
    }

    /// Whether every state has just one move on every symbol, and no empty one.
    pub fn is_complete_dfa(&self) -> bool {
        let cells = self.accepting.len().saturating_mul(self.names.len());
        let table = |(alphabet, symbols): (_, Vec<_>)| self.as_dfa(alphabet, &symbols, usize::MAX);
        cells <= self.moves.len() && self.alphabet(|_| false).ok().and_then(table).is_some_and(|dfa| is_complete(&dfa))
    }

    /// The canonical DFA, in which a move on a symbol that `is_empty_move` reads nothing.
    pub fn finish(self, is_empty_move: impl Fn(&str) -> bool, limit: usize) -> Result<Dfa, Problem> {
        let (alphabet, symbols) = self.alphabet(is_empty_move)?;
        let width = alphabet.len();
        match self.as_dfa(alphabet.clone(), &symbols, limit) {
            Some(dfa) => Ok(dfa.minimise()),
            None => self.determinise(alphabet, &symbols, limit).map_err(|error| {
                let why = match error.limit {
                    reached if reached == limit => String::new(),
                    reached if reached == Dfa::state_limit(width, limit) => format!(" for {width} symbols"),
                    _ => "; the limit is lower here, since each of them stands for so many of the file's".to_owned(),
                };
                Problem::new(format!("{error}{why}"))
            }),
        }
    }

    /// The alphabet less what `is_left_out`, and each draft symbol's place in it.
    fn alphabet(&self, is_left_out: impl Fn(&str) -> bool) -> Result<(Alphabet, Vec<Option<Symbol>>), Problem> {
        let names = self.names.iter().filter(|name| !is_left_out(name));
        let alphabet = Alphabet::new(names).map_err(|error| Problem::new(error.to_string()))?;
        let symbols = self.names.iter().map(|name| alphabet.symbol(name)).collect();
        Ok((alphabet, symbols))
    }

    /// The table as it stands, with one more state for the missing moves, if it is deterministic.
    fn as_dfa(&self, alphabet: Alphabet, symbols: &[Option<Symbol>], limit: usize) -> Option<Dfa> {
        let (states, width) = (self.accepting.len(), alphabet.len());
        let &[start] = self.starts.as_slice() else { return None };
        if states > Dfa::state_limit(width, limit) {
            return None;
        }
        // A `Dfa` starts in its first state, so the two trade places.
        let place = |state: StateId| match state {
            StateId::START => start,
            _ if state == start => StateId::START,
            _ => state,
        };
        let dead = StateId::new(states);
        let mut table = vec![dead; (states + 1) * width];
        for &(from, symbol, to) in &self.moves {
            let cell = &mut table[place(from).index() * width + symbols[usize::from(symbol?.0)]?.index()];
            if *cell != dead && *cell != place(to) {
                return None;
            }
            *cell = place(to);
        }
        let mut accepting = self.accepting.clone();
        accepting.swap(0, start.index());
        accepting.push(false);
        Some(Dfa::new(alphabet, table, accepting))
    }

    fn determinise(self, alphabet: Alphabet, symbols: &[Option<Symbol>], limit: usize) -> Result<Dfa, TooManyStates> {
        if self.accepting.len() > limit {
            return Err(TooManyStates { limit });
        }
        let mut nfa = Nfa::new(alphabet);
        for accepting in self.accepting {
            let state = nfa.add_state();
            if accepting {
                nfa.set_accepting(state);
            }
        }
        self.starts.into_iter().for_each(|start| nfa.add_start(start));
        for (from, symbol, to) in self.moves {
            nfa.add_move(from, symbol.and_then(|symbol| symbols[usize::from(symbol.0)]), to);
        }
        nfa.determinise(limit)
    }
}

/// Whether no state but the last, which stands for the missing moves, leads to the last.
fn is_complete(dfa: &Dfa) -> bool {
    let dead = StateId::new(dfa.len() - 1);
    dfa.states().all(|state| state == dead || !dfa.row(state).contains(&dead))
}
