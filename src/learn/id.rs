//! Angluin's ID: the canonical DFA from a live-complete set and membership queries.

use super::{Learner, Stop, Table, Teacher};
use crate::automaton::{Alphabet, Dfa, Example};

/// The examples' words and their prefixes are its set P; their labels play no part.
#[derive(Clone, Debug)]
pub struct Id {
    table: Table,
    hypothesis: Dfa,
}

impl Id {
    pub fn new(alphabet: Alphabet) -> Self {
        Self { table: Table::new(alphabet.clone()), hypothesis: Dfa::rejecting(alphabet) }
    }
}

impl Learner for Id {
    fn learn(&mut self, examples: &[Example], teacher: &mut dyn Teacher) -> Result<(), Stop> {
        for example in examples {
            self.table.add_prefixes(&example.word, teacher)?;
        }
        self.table.refine(teacher)?;
        self.hypothesis = self.table.automaton();
        Ok(())
    }

    fn hypothesis(&self) -> &Dfa {
        &self.hypothesis
    }

    fn table(&self) -> Option<&Table> {
        Some(&self.table)
    }
}
