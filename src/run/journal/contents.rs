//! A journal's records in memory, and where each is in the file.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::record::{Answer, Record};
use crate::automaton::Symbol;
use crate::environment::View;
use crate::learn::{NodeId, ObservationTree};

/// A word and the action after it. `None` is the reset.
pub(super) type Step = Option<(NodeId, Symbol)>;

#[derive(Default)]
pub(super) struct Contents {
    pub tree: ObservationTree,
    /// The number of each word's record.
    numbers: Vec<u32>,
    /// The steps that were cut off, and the numbers of their records.
    pub cuts: IndexMap<(NodeId, Symbol), u32, FxBuildHasher>,
    pub view_names: FxHashMap<View, String>,
    /// How many numbers are taken, by dropped records too.
    count: u32,
    /// For each blank line, the number of the record after it.
    blanks: Vec<u32>,
}

impl Contents {
    /// Takes the next record, and gives its word unless it was cut off.
    pub fn add(&mut self, step: Step, answer: Answer) -> Option<NodeId> {
        let (step, number) = (step.unwrap_or((NodeId::ROOT, Symbol::default())), self.count);
        self.count += 1;
        let Some(seen) = answer else {
            self.cuts.insert(step, number);
            return None;
        };
        self.numbers.push(number);
        Some(self.tree.add(step.0, step.1, seen))
    }

    pub fn add_dropped(&mut self) {
        self.count += 1;
    }

    pub fn add_blank(&mut self) {
        self.blanks.push(self.count);
    }

    pub fn word(&self, step: Step) -> Option<NodeId> {
        match step {
            Some((parent, action)) => self.tree.child(parent, action),
            None => (!self.tree.is_empty()).then_some(NodeId::ROOT),
        }
    }

    pub fn record(&self, step: Step, answer: Answer) -> Record {
        Record {
            origin: step.map(|(parent, action)| (self.numbers[parent.index()] as usize, action)),
            answer,
            view_name: None,
        }
    }

    /// The line of the file, from 1, that has the answer to `step`.
    pub fn line(&self, step: Step) -> Option<usize> {
        let of_word = self.word(step).map(|word| self.numbers[word.index()]);
        let number = of_word.or_else(|| self.cuts.get(&step?).copied())?;
        Some(2 + number as usize + self.blanks.partition_point(|&before| before <= number))
    }
}
