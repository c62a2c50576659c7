//! Whether two targets have the same language, or the same outputs.

use serde::Serialize;

use super::{NoTruth, Target};
use crate::automaton::{
    Acceptor, Alphabet, AlphabetError, Dfa, Machine, MachineKind, StateId, Symbol, Word, shortest_difference,
};

#[derive(Clone, Debug, thiserror::Error)]
pub enum CompareError {
    #[error(transparent)]
    NoTruth(#[from] NoTruth),
    #[error(transparent)]
    Alphabet(#[from] AlphabetError),
}

/// What `compare --json` prints.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Comparison {
    pub equal: bool,
    pub targets: [String; 2],
    pub states: [usize; 2],
    /// A shortest word on which they differ.
    pub counterexample: Option<String>,
    pub accepted_by: Option<String>,
    /// Of two machines, after that word. One that lacks its last input has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outputs: Option<[Option<String>; 2]>,
    /// The symbols of both targets.
    #[serde(skip)]
    pub alphabet: Alphabet,
    /// The counterexample, over `alphabet`.
    #[serde(skip)]
    pub word: Option<Word>,
    /// Whether either is a Moore or Mealy machine.
    #[serde(skip)]
    pub is_of_outputs: bool,
}

impl Comparison {
    /// A target rejects any word with a symbol that it does not have.
    pub fn of(targets: &[Target; 2]) -> Result<Self, CompareError> {
        if targets.iter().any(|target| target.kind() != MachineKind::Dfa) {
            return Self::of_machines(targets);
        }
        let dfas = [targets[0].truth()?, targets[1].truth()?];
        let alphabet = dfas[0].alphabet().union(dfas[1].alphabet())?;
        let sides = dfas.map(|dfa| Widened::new(dfa, &alphabet));
        let word = shortest_difference(&sides[0], &sides[1]);
        let accepted_by = word.as_ref().map(|word| targets[usize::from(!sides[0].accepts(word))].name().to_owned());
        Ok(Self { accepted_by, ..Self::new(targets, dfas.map(|dfa| dfa.len()), alphabet, word) })
    }

    /// A target that is no machine is taken as one of the other's kind.
    fn of_machines(targets: &[Target; 2]) -> Result<Self, CompareError> {
        let as_machine = |own: &Target, other: &Target| {
            own.true_machine(if own.kind() == MachineKind::Dfa { other.kind() } else { own.kind() })
        };
        let (first, second) = (as_machine(&targets[0], &targets[1])?, as_machine(&targets[1], &targets[0])?);
        let sides = [first.as_ref(), second.as_ref()];
        let alphabet = first.alphabet().union(second.alphabet())?;
        let is_foreign =
            |&input: &Symbol| sides.iter().any(|side| side.alphabet().symbol(alphabet.name(input)).is_none());
        let word = match alphabet.symbols().find(is_foreign) {
            Some(input) => Some(vec![input]),
            None => first.shortest_difference(&second),
        };
        let outputs =
            word.as_ref().map(|word| sides.map(|side| output_after(side, &alphabet, word).map(str::to_owned)));
        Ok(Self { outputs, is_of_outputs: true, ..Self::new(targets, sides.map(Machine::len), alphabet, word) })
    }

    fn new(targets: &[Target; 2], states: [usize; 2], alphabet: Alphabet, word: Option<Word>) -> Self {
        Self {
            equal: word.is_none(),
            targets: targets.each_ref().map(|target| target.name().to_owned()),
            states,
            counterexample: word.as_ref().map(|word| alphabet.spell(word)),
            accepted_by: None,
            outputs: None,
            alphabet,
            word,
            is_of_outputs: false,
        }
    }
}

fn output_after<'a>(machine: &'a Machine, alphabet: &Alphabet, word: &[Symbol]) -> Option<&'a str> {
    let own: Option<Word> = word.iter().map(|&input| machine.alphabet().symbol(alphabet.name(input))).collect();
    machine.output(&own?)
}

/// A DFA over a wider alphabet, whose added symbols reject. A widened copy could be far larger than both sides.
struct Widened<'a> {
    dfa: &'a Dfa,
    alphabet: &'a Alphabet,
    own: Vec<Option<Symbol>>,
}

impl<'a> Widened<'a> {
    fn new(dfa: &'a Dfa, alphabet: &'a Alphabet) -> Self {
        Self { dfa, alphabet, own: alphabet.names().map(|name| dfa.alphabet().symbol(name)).collect() }
    }

    fn accepts(&self, word: &[Symbol]) -> bool {
        self.is_accepting(word.iter().fold(StateId::START, |state, &symbol| self.next(state, symbol)))
    }
}

impl Acceptor for Widened<'_> {
    fn alphabet(&self) -> &Alphabet {
        self.alphabet
    }

    fn next(&self, state: StateId, symbol: Symbol) -> StateId {
        let dead = StateId::new(self.dfa.len());
        self.own[symbol.index()].filter(|_| state != dead).map_or(dead, |symbol| self.dfa.next(state, symbol))
    }

    fn is_accepting(&self, state: StateId) -> bool {
        state.index() < self.dfa.len() && self.dfa.is_accepting(state)
    }
}
