//! A hypothesis as a complete automaton. An untried action is taken to change nothing.

use super::{Hypothesis, Transition};
use crate::automaton::{Acceptor, Alphabet, Dfa, Machine, MachineKind, StateId, Symbol, TooManyStates};
use crate::learn::Output;

/// The language. Its state 2s or 2s + 1 is the hypothesis's state s with one verdict or the other,
/// and the two after those are where the episode is over.
pub(crate) struct Language<'a>(&'a Hypothesis);

impl Language<'_> {
    #[inline]
    fn state(&self, state: usize, accepted: bool) -> StateId {
        StateId::new(2 * state + usize::from(accepted != self.0.start.accepted()))
    }
}

impl Acceptor for Language<'_> {
    fn alphabet(&self) -> &Alphabet {
        &self.0.alphabet
    }

    #[inline]
    fn next(&self, state: StateId, symbol: Symbol) -> StateId {
        let (from, ended) = (state.index() / 2, self.0.len());
        if from == ended || self.0.start.over() {
            return if self.is_accepting(state) { self.state(ended, false) } else { state };
        }
        self.0.step(StateId::new(from), symbol).map_or(state, |Transition { target, output }| {
            self.state(if output.over() { ended } else { target.index() }, output.accepted())
        })
    }

    #[inline]
    fn is_accepting(&self, state: StateId) -> bool {
        (state.0 % 2 == 1) != self.0.start.accepted()
    }
}

impl Hypothesis {
    pub(crate) fn language(&self) -> Language<'_> {
        Language(self)
    }

    pub fn accepts(&self, word: &[Symbol]) -> bool {
        let start = Transition { target: StateId::START, output: self.start };
        let next = |last: Transition, &symbol: &Symbol| {
            (!last.output.over()).then(|| self.step(last.target, symbol).unwrap_or(last))
        };
        word.iter().try_fold(start, next).is_some_and(|last| last.output.accepted())
    }

    /// The canonical DFA of the words that it accepts.
    pub fn to_dfa(&self) -> Dfa {
        Dfa::reachable(&self.language()).minimise()
    }

    /// One step of the complete machine, in which the state after the last is where the episode is over.
    #[inline]
    pub(crate) fn complete_step(&self, state: StateId, symbol: Symbol) -> Transition {
        let ended = StateId::new(self.len());
        if state == ended || self.start.over() {
            return Transition { target: ended, output: Output::DEAD };
        }
        let step = self.step(state, symbol).unwrap_or(Transition { target: state, output: self.start });
        Transition { target: if step.output.over() { ended } else { step.target }, ..step }
    }

    /// The canonical Mealy machine, or for any other `kind` the Moore machine, with its outputs named.
    pub(crate) fn to_machine(
        &self,
        kind: MachineKind,
        name: impl Fn(Output) -> String,
    ) -> Result<Machine, TooManyStates> {
        let step = |state: StateId, symbol| {
            let Transition { target, output } = self.complete_step(state, symbol);
            (target, output)
        };
        let (alphabet, start) = (&self.alphabet, StateId::START);
        let machine = if kind == MachineKind::Mealy {
            Machine::mealy(alphabet, start, usize::MAX, |&state, symbol| {
                let (target, output) = step(state, symbol);
                (target, name(output))
            })
        } else {
            let next = |&(state, _): &(StateId, Output), symbol| step(state, symbol);
            Machine::moore(alphabet, (start, self.start), usize::MAX, next, |&(_, output)| name(output))
        };
        Ok(machine?.minimise())
    }
}
