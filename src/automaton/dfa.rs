//! The complete deterministic automaton, as one flat table.

use std::hash::Hash;

use bincode::{Decode, Encode};

use super::{Alphabet, Interner, Symbol};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Encode, Decode)]
pub struct StateId(pub u32);

impl StateId {
    /// Every automaton starts in state 0.
    pub const START: Self = Self(0);

    #[inline]
    pub fn new(index: usize) -> Self {
        debug_assert!(u32::try_from(index).is_ok());
        Self(index as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the automaton is past the limit of {limit} states")]
pub struct TooManyStates {
    pub limit: usize,
}

/// Anything that can be run like a complete DFA from [`StateId::START`]. A learner shows its
/// working model through this, so that scoring it needs no copy.
pub trait Acceptor {
    fn alphabet(&self) -> &Alphabet;
    fn next(&self, state: StateId, symbol: Symbol) -> StateId;
    fn is_accepting(&self, state: StateId) -> bool;
}

/// A complete DFA that starts in [`StateId::START`].
///
/// After [`minimise`](Self::minimise), `==` means "same alphabet and same language".
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Dfa {
    alphabet: Alphabet,
    table: Vec<StateId>,
    accepting: Vec<bool>,
}

impl Dfa {
    /// Bounds the table whatever the alphabet, so that a refusal comes before memory runs out.
    pub const MAX_TRANSITIONS: usize = 1 << 26;

    /// `table` holds one row a state, and in it one target a symbol.
    ///
    /// # Panics
    /// If there is no state, the sizes disagree, or a target is not a state.
    pub fn new(alphabet: Alphabet, table: Vec<StateId>, accepting: Vec<bool>) -> Self {
        assert!(!accepting.is_empty() && table.len() == accepting.len() * alphabet.len());
        assert!(table.iter().all(|target| target.index() < accepting.len()));
        Self { alphabet, table, accepting }
    }

    /// The automaton that rejects every word.
    pub fn rejecting(alphabet: Alphabet) -> Self {
        let table = vec![StateId::START; alphabet.len()];
        Self::new(alphabet, table, vec![false])
    }

    /// `limit`, or fewer states if their table would pass [`MAX_TRANSITIONS`](Self::MAX_TRANSITIONS).
    pub fn state_limit(symbols: usize, limit: usize) -> usize {
        limit.min(Self::MAX_TRANSITIONS / symbols.max(1))
    }

    /// Builds the automaton of everything reachable from `start`, numbered breadth first.
    /// Also returns what each state stands for.
    pub fn explore<S: Hash + Eq>(
        alphabet: &Alphabet,
        start: S,
        limit: usize,
        mut next: impl FnMut(&S, Symbol) -> S,
        is_accepting: impl FnMut(&S) -> bool,
    ) -> Result<(Self, Vec<S>), TooManyStates> {
        /// Transitions whose targets are looked up together.
        const BATCH: usize = 64;
        let limit = Self::state_limit(alphabet.len(), limit);
        let (mut states, mut table, mut targets) = (Interner::default(), Vec::new(), Vec::new());
        states.number(start);
        let mut done = 0;
        while done < states.values().len() {
            for state in states.values()[done..].iter().take(BATCH.div_ceil(alphabet.len().max(1))) {
                targets.extend(alphabet.symbols().map(|symbol| next(state, symbol)));
                done += 1;
            }
            table.extend(states.numbers(&mut targets).map(StateId));
            if states.values().len() > limit {
                return Err(TooManyStates { limit });
            }
        }
        let accepting = states.values().iter().map(is_accepting).collect();
        Ok((Self { alphabet: alphabet.clone(), table, accepting }, states.into_values()))
    }

    /// The part of `acceptor` that can be reached, numbered breadth first.
    pub fn reachable(acceptor: &(impl Acceptor + ?Sized)) -> Self {
        let alphabet = acceptor.alphabet().clone();
        let mut order = vec![StateId::START];
        let mut renamed = vec![Some(StateId::START)];
        let mut table = Vec::new();
        let mut done = 0;
        while let Some(&state) = order.get(done) {
            for symbol in alphabet.symbols() {
                let target = acceptor.next(state, symbol);
                if renamed.len() <= target.index() {
                    renamed.resize(target.index() + 1, None);
                }
                table.push(*renamed[target.index()].get_or_insert_with(|| {
                    order.push(target);
                    StateId::new(order.len() - 1)
                }));
            }
            done += 1;
        }
        let accepting = order.iter().map(|&state| acceptor.is_accepting(state)).collect();
        Self { alphabet, table, accepting }
    }

    /// The same language over `wider`, where the added symbols reject.
    pub fn widen(&self, wider: &Alphabet) -> Self {
        let own: Vec<Option<Symbol>> = wider.names().map(|name| self.alphabet.symbol(name)).collect();
        let dead = StateId::new(self.len());
        let mut table = Vec::with_capacity((self.len() + 1) * wider.len());
        for state in self.states() {
            table.extend(own.iter().map(|symbol| symbol.map_or(dead, |symbol| self.next(state, symbol))));
        }
        table.extend(own.iter().map(|_| dead));
        Self::new(wider.clone(), table, self.accepting.iter().copied().chain([false]).collect())
    }

    #[inline]
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// The number of states.
    #[expect(clippy::len_without_is_empty, reason = "there is always a start state")]
    #[inline]
    pub fn len(&self) -> usize {
        self.accepting.len()
    }

    pub fn states(&self) -> impl DoubleEndedIterator<Item = StateId> + ExactSizeIterator + Clone + use<> {
        (0..self.len()).map(StateId::new)
    }

    #[inline]
    pub fn next(&self, state: StateId, symbol: Symbol) -> StateId {
        self.table[state.index() * self.alphabet.len() + symbol.index()]
    }

    /// The targets of `state`, one a symbol.
    #[inline]
    pub fn row(&self, state: StateId) -> &[StateId] {
        &self.table[state.index() * self.alphabet.len()..][..self.alphabet.len()]
    }

    #[inline]
    pub fn is_accepting(&self, state: StateId) -> bool {
        self.accepting[state.index()]
    }

    pub fn walk(&self, from: StateId, word: &[Symbol]) -> StateId {
        word.iter().fold(from, |state, &symbol| self.next(state, symbol))
    }

    pub fn accepts(&self, word: &[Symbol]) -> bool {
        self.is_accepting(self.walk(StateId::START, word))
    }

    /// The rejecting state that nothing leaves. In a minimal automaton it is the only hopeless one.
    pub fn dead_state(&self) -> Option<StateId> {
        self.states().find(|&state| !self.is_accepting(state) && self.row(state).iter().all(|&to| to == state))
    }
}

impl Acceptor for Dfa {
    fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    #[inline]
    fn next(&self, state: StateId, symbol: Symbol) -> StateId {
        Dfa::next(self, state, symbol)
    }

    #[inline]
    fn is_accepting(&self, state: StateId) -> bool {
        Dfa::is_accepting(self, state)
    }
}
