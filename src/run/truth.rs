//! The true automaton, which the referee holds and the agent never sees.

use rustc_hash::FxHashMap;

use crate::automaton::{Acceptor, Dfa, Machine, MachineKind, StateId, Symbol, Word, first_difference};
use crate::environment::{Environment, Observation, output_name};
use crate::learn::{Hypothesis, ObservationTree, Output};

/// Over the alphabet of the environment that is being learned.
#[derive(Clone, Copy, Debug)]
pub enum Truth<'a> {
    Language(&'a Dfa),
    Machine(&'a Machine),
}

/// Compares hypotheses with the truth.
pub(super) struct Judge<'a> {
    pub truth: Truth<'a>,
    /// Which of the true machine's outputs each of the agent's is, by its name.
    outputs: FxHashMap<Observation, Option<usize>>,
    /// The last word asked about, and whether it is in the language.
    labelled: Option<(Word, bool)>,
    /// How many of the hypotheses' transitions it has read.
    pub reads: i64,
}

/// A hypothesis, and what it takes to name its outputs.
#[derive(Clone, Copy)]
pub(super) struct Claim<'a> {
    pub hypothesis: &'a Hypothesis,
    pub tree: &'a ObservationTree,
    pub environment: &'a dyn Environment,
}

impl Claim<'_> {
    fn name(&self, output: Output) -> String {
        output_name(self.environment, self.tree.decode(output))
    }

    /// `None` for a DFA, and past the limit on a machine's size.
    pub fn machine(&self, kind: MachineKind) -> Option<Machine> {
        let wanted = kind != MachineKind::Dfa;
        wanted.then(|| self.hypothesis.to_machine(kind, |output| self.name(output)).ok()).flatten()
    }
}

impl<'a> Judge<'a> {
    pub fn new(truth: Truth<'a>) -> Self {
        Self { truth, outputs: FxHashMap::default(), labelled: None, reads: 0 }
    }

    pub fn forget_views(&mut self) {
        self.outputs.clear();
    }

    fn is_output(&mut self, machine: &Machine, claim: Claim, claimed: Output, actual: usize) -> bool {
        let find = || {
            let name = claim.name(claimed);
            machine.output_names().iter().position(|other| *other == name)
        };
        *self.outputs.entry(claim.tree.decode(claimed)).or_insert_with(find) == Some(actual)
    }

    fn agrees_at_first(&mut self, claim: Claim) -> bool {
        let start = claim.hypothesis.start();
        match self.truth {
            Truth::Language(dfa) => dfa.is_accepting(StateId::START) == start.accepted(),
            Truth::Machine(machine) => {
                machine.state_output(StateId::START).is_none_or(|actual| self.is_output(machine, claim, start, actual))
            }
        }
    }

    /// Where one step leads in the truth and in the hypothesis, unless they differ on it.
    #[inline(always)]
    fn step(
        &mut self,
        claim: Claim,
        (actual, claimed): (StateId, StateId),
        symbol: Symbol,
    ) -> Option<(StateId, StateId)> {
        self.reads += 1;
        match self.truth {
            Truth::Language(dfa) => {
                let language = claim.hypothesis.language();
                let (actual, claimed) = (dfa.next(actual, symbol), language.next(claimed, symbol));
                (dfa.is_accepting(actual) == language.is_accepting(claimed)).then_some((actual, claimed))
            }
            Truth::Machine(machine) => {
                let ((actual, output), claimed) =
                    (machine.step(actual, symbol), claim.hypothesis.complete_step(claimed, symbol));
                self.is_output(machine, claim, claimed.output, output).then_some((actual, claimed.target))
            }
        }
    }

    /// Whether the hypothesis is wrong at the end of `word`, or for a machine anywhere along it.
    pub fn is_wrong_on(&mut self, claim: Claim, word: &Word) -> bool {
        if let Truth::Language(dfa) = self.truth {
            self.reads += word.len() as i64;
            let is_accepted = match &self.labelled {
                Some((labelled, is_accepted)) if labelled == word => *is_accepted,
                _ => self.labelled.insert((word.clone(), dfa.accepts(word))).1,
            };
            return claim.hypothesis.accepts(word) != is_accepted;
        }
        let start = (StateId::START, StateId::START);
        !self.agrees_at_first(claim)
            || word.iter().try_fold(start, |states, &symbol| self.step(claim, states, symbol)).is_none()
    }

    /// A shortest word that the hypothesis gets wrong.
    pub fn counterexample(&mut self, claim: Claim) -> Option<Word> {
        if !self.agrees_at_first(claim) {
            return Some(Word::new());
        }
        first_difference(claim.hypothesis.alphabet(), |actual, claimed, symbol| {
            self.step(claim, (actual, claimed), symbol)
        })
    }
}
