//! Angluin's L*.
//!
//! The observation table has a column for each suffix, and a row for each access word and each of those
//! with one more symbol. It is *closed* when every row is also an access word's, and then it is a
//! hypothesis. A counterexample adds one column, as Rivest and Schapire have it. Access words then always
//! have different rows, so the table is never inconsistent.

use rustc_hash::FxHashMap;

use super::{Answer, Conjecture, ask, split_event};
use crate::automaton::{Alphabet, Example, MachineKind, StateId, Word};
use crate::learn::{Hypothesis, LearnEvent, Learner, NodeId, ObservationTree, Oracle, Purpose, Stop};

#[derive(Clone, Debug)]
pub struct LStar {
    conjecture: Conjecture,
    suffixes: Vec<Word>,
    rows: FxHashMap<NodeId, Vec<Answer>>,
}

impl LStar {
    pub fn new(alphabet: Alphabet, kind: MachineKind) -> Self {
        let suffixes = match kind {
            MachineKind::Dfa | MachineKind::Moore => vec![Word::new()],
            MachineKind::Mealy => alphabet.symbols().map(|symbol| vec![symbol]).collect(),
        };
        Self { conjecture: Conjecture::new(alphabet), suffixes, rows: FxHashMap::default() }
    }

    /// Asks for the cells that the row of `word` lacks.
    fn fill(&mut self, word: NodeId, oracle: &mut Oracle) -> Result<&Vec<Answer>, Stop> {
        let row = self.rows.entry(word).or_default();
        for suffix in &self.suffixes[row.len()..] {
            row.push(ask(oracle, Purpose::Identify, word, suffix)?);
        }
        Ok(row)
    }

    /// Fills the table, and makes a state of each row that no state has.
    fn close(&mut self, oracle: &mut Oracle) -> Result<(), Stop> {
        let mut states = FxHashMap::default();
        for (index, word) in self.conjecture.access.clone().into_iter().enumerate() {
            states.insert(self.fill(word, oracle)?.clone(), StateId::new(index));
        }
        let mut state = StateId::START;
        while state.index() < self.conjecture.access.len() {
            for symbol in self.hypothesis().symbols() {
                let Some(word) = self.conjecture.successor(state, symbol, oracle)? else { continue };
                let equal = states.get(self.fill(word, oracle)?).copied();
                let target = match equal.or_else(|| self.state_despite_gaps(word, oracle)) {
                    Some(target) => target,
                    None => {
                        oracle.note(|tree| self.split(word, tree))?;
                        *states.entry(self.rows[&word].clone()).or_insert(self.conjecture.add_state(word))
                    }
                };
                self.conjecture.set(state, symbol, target, oracle.tree().output(word));
            }
            state.0 += 1;
        }
        self.conjecture.propose(oracle)
    }

    /// The first column in which both words have answers, and they differ.
    fn first_difference(&self, one: NodeId, other: NodeId) -> Option<usize> {
        let mut cells = self.rows[&one].iter().zip(&self.rows[&other]);
        cells.position(|(one, other)| one.is_some() && other.is_some() && one != other)
    }

    /// Where episodes are cut off, rows have gaps, and can match without being equal.
    fn state_despite_gaps(&self, word: NodeId, oracle: &Oracle) -> Option<StateId> {
        let candidates = if oracle.horizon() == usize::MAX { &[][..] } else { &self.conjecture.access };
        candidates.iter().position(|&access| self.first_difference(access, word).is_none()).map(StateId::new)
    }

    /// Sets a new state beside the one that it looked like for longest.
    fn split(&self, new: NodeId, tree: &ObservationTree) -> LearnEvent {
        let differences =
            self.conjecture.access.iter().filter_map(|&old| Some((self.first_difference(old, new)?, old)));
        let (column, old) = differences.max().unwrap_or((0, NodeId::ROOT));
        split_event(tree, old, new, &self.suffixes[column])
    }
}

impl Learner for LStar {
    fn learn(&mut self, examples: &[Example], oracle: &mut Oracle) -> Result<(), Stop> {
        if self.conjecture.access.is_empty() {
            self.conjecture.add_state(oracle.root()?);
            self.close(oracle)?;
        }
        self.conjecture.take_in(examples, oracle)?;
        while let Some(breakpoint) = self.conjecture.next_breakpoint(examples, oracle)? {
            self.suffixes.push(breakpoint.suffix);
            self.close(oracle)?;
        }
        Ok(())
    }

    fn hypothesis(&self) -> &Hypothesis {
        &self.conjecture.hypothesis
    }
}
