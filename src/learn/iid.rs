//! IID: ID, run again on each example that the hypothesis gets wrong.

use super::{Hypothesis, Id, LearnEvent, Learner, Oracle, Stop, Table};
use crate::automaton::{Alphabet, Example};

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
    fn learn(&mut self, examples: &[Example], oracle: &mut Oracle) -> Result<(), Stop> {
        for example in examples {
            let newest = self.seen.len();
            self.seen.push(example.clone());
            let mut unchecked = newest;
            while let Some(index) = self.first_wrong(unchecked) {
                oracle.note(|_| LearnEvent::Surprised {
                    example: self.seen[index].clone(),
                    again: index != newest,
                    by_view: false,
                })?;
                self.id.learn(&self.seen[index..=index], oracle)?;
                unchecked = 0;
            }
        }
        Ok(())
    }

    fn hypothesis(&self) -> &Hypothesis {
        self.id.hypothesis()
    }

    fn table(&self) -> Option<&Table> {
        self.id.table()
    }
}
