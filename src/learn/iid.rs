//! IID: ID, run again on each example that the hypothesis gets wrong.

use super::{Id, LearnEvent, Learner, Stop, Table, Teacher};
use crate::automaton::{Alphabet, Dfa, Example};

#[derive(Clone, Debug)]
pub struct Iid {
    id: Id,
    /// The paper drops an example that agrees, but a later hypothesis can get it wrong.
    seen: Vec<Example>,
}

impl Iid {
    pub fn new(alphabet: Alphabet) -> Self {
        Self { id: Id::new(alphabet), seen: Vec::new() }
    }

    fn first_wrong(&self, from: usize) -> Option<usize> {
        (from..self.seen.len())
            .find(|&index| self.hypothesis().accepts(&self.seen[index].word) != self.seen[index].accepted)
    }
}

impl Learner for Iid {
    fn learn(&mut self, examples: &[Example], teacher: &mut dyn Teacher) -> Result<(), Stop> {
        for example in examples {
            let newest = self.seen.len();
            self.seen.push(example.clone());
            let mut unchecked = newest;
            while let Some(index) = self.first_wrong(unchecked) {
                teacher.note(&|| LearnEvent::Surprised {
                    example: self.seen[index].clone(),
                    again: index != newest,
                    by_view: false,
                })?;
                self.id.learn(&self.seen[index..=index], teacher)?;
                unchecked = 0;
            }
        }
        Ok(())
    }

    fn hypothesis(&self) -> &Dfa {
        self.id.hypothesis()
    }

    fn table(&self) -> Option<&Table> {
        self.id.table()
    }
}
