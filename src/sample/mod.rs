//! Labelled samples, and their Abbadingo file form.
//!
//! ```
//! use automaze::files::Source;
//! use automaze::sample::Sample;
//!
//! let sample = Sample::parse(&Source::new("tiny.txt", "3 2\n1 2 a b\n0 0\n-1 1 b\n"))?;
//! let labels: Vec<_> = sample.rows().map(|row| row.label).collect();
//! assert_eq!(labels, [Some(true), Some(false), None]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod balanced;
mod random;
mod read;
mod write;

use bincode::{Decode, Encode};

pub use balanced::BalancedWords;
pub use random::{DrawError, RandomWords};
pub use read::Contradictions;
pub use write::{UnwritableSymbol, Writer};

use crate::automaton::{Alphabet, Dfa, Example, StateId, Symbol};

/// A word, and whether it is accepted if that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row<'a> {
    pub word: &'a [Symbol],
    pub label: Option<bool>,
}

/// Rows in the order given, repeats included.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Sample {
    alphabet: Alphabet,
    /// All the words, end to end.
    symbols: Vec<Symbol>,
    /// Where each word starts, and then where the last one ends.
    bounds: Vec<usize>,
    labels: Vec<Option<bool>>,
}

impl Sample {
    pub fn new(alphabet: Alphabet) -> Self {
        Self { alphabet, symbols: Vec::new(), bounds: vec![0], labels: Vec::new() }
    }

    pub fn from_examples(alphabet: Alphabet, examples: impl IntoIterator<Item = Example>) -> Self {
        let mut sample = Self::new(alphabet);
        examples.into_iter().for_each(|example| sample.push(&example.word, Some(example.accepted)));
        sample
    }

    /// `word` must be over the sample's alphabet.
    pub fn push(&mut self, word: &[Symbol], label: Option<bool>) {
        self.symbols.extend_from_slice(word);
        self.end_row(label);
    }

    fn end_row(&mut self, label: Option<bool>) {
        self.bounds.push(self.symbols.len());
        self.labels.push(label);
    }

    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    pub fn len(&self) -> usize {
        self.labels.len()
    }

    pub fn is_empty(&self) -> bool {
        self.labels.is_empty()
    }

    pub fn row(&self, index: usize) -> Row<'_> {
        Row { word: &self.symbols[self.bounds[index]..self.bounds[index + 1]], label: self.labels[index] }
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        (0..self.len()).map(|index| self.row(index))
    }

    /// What `dfa` says of each row. Symbols are matched by name, and one that `dfa` lacks rejects.
    pub fn predictions(&self, dfa: &Dfa) -> Vec<bool> {
        let theirs: Vec<Option<Symbol>> = self.alphabet.names().map(|name| dfa.alphabet().symbol(name)).collect();
        let step = |state, symbol: &Symbol| Some(dfa.next(state, theirs[symbol.index()]?));
        self.rows()
            .map(|row| row.word.iter().try_fold(StateId::START, step).is_some_and(|end| dfa.is_accepting(end)))
            .collect()
    }

    /// The share of the labelled rows that `dfa` gets right, if there are any.
    pub fn accuracy(&self, dfa: &Dfa) -> Option<f64> {
        let right = self.predictions(dfa).into_iter().zip(&self.labels).filter(|&(said, &label)| label == Some(said));
        let labelled = self.labelled();
        (labelled > 0).then(|| right.count() as f64 / labelled as f64)
    }

    /// A word with a symbol that was never learned is rejected, so its score says nothing about the learner. Gives a
    /// warning if some rows have one, and fails if all of this sample's symbols are new to `training`.
    pub fn check_as_test_of(&self, training: &Self) -> Result<Option<String>, String> {
        let (learned, tested) = (training.alphabet(), self.alphabet());
        let is_new: Vec<bool> = tested.names().map(|name| learned.symbol(name).is_none()).collect();
        let alphabets = format!("its symbols are {tested}, and the training sample's are {learned}");
        if !is_new.contains(&true) {
            return Ok(None);
        } else if !is_new.contains(&false) {
            return Err(format!("the two samples share no symbol: {alphabets}"));
        }
        let rows = self.rows().filter(|row| row.word.iter().any(|symbol| is_new[symbol.index()])).count();
        Ok(Some(format!("{rows} of {} rows are rejected for an unknown symbol: {alphabets}", self.len())))
    }

    /// How many rows have a label.
    pub fn labelled(&self) -> usize {
        self.labels.iter().flatten().count()
    }
}
