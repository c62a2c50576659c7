//! Angluin's ID: the canonical DFA from a live-complete set and membership queries.

use super::{Hypothesis, Learner, Oracle, Stop, Table};
use crate::automaton::{Alphabet, Dfa, Example};

/// The examples' words and their prefixes are its set P; their labels play no part.
#[derive(Clone, Debug)]
pub struct Id {
    table: Table,
    hypothesis: Hypothesis,
}

impl Id {
    pub fn new(alphabet: Alphabet) -> Self {
        Self { table: Table::new(alphabet.clone()), hypothesis: Hypothesis::of_language(&Dfa::rejecting(alphabet)) }
    }
}

impl Learner for Id {
    fn learn(&mut self, examples: &[Example], oracle: &mut Oracle) -> Result<(), Stop> {
        if examples.is_empty() {
            return Ok(());
        }
        for example in examples {
            self.table.add_prefixes(&example.word, oracle)?;
        }
        self.table.refine(oracle)?;
        self.hypothesis.replace(Hypothesis::of_language(&self.table.automaton()));
        Ok(())
    }

    fn hypothesis(&self) -> &Hypothesis {
        &self.hypothesis
    }

    fn table(&self) -> Option<&Table> {
        Some(&self.table)
    }
}
