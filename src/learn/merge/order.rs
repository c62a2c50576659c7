//! Orders on states. A state is known by the word that reaches it through red states.

use std::cmp::Ordering;

use bincode::{Decode, Encode};

use crate::automaton::{Symbol, canonical_order};

/// A total order on words. Any `Fn(&[Symbol], &[Symbol]) -> Ordering` is one.
pub trait WordOrder: Send + Sync {
    fn compare(&self, left: &[Symbol], right: &[Symbol]) -> Ordering;

    /// [`compare`](Self::compare), with ties settled canonically.
    fn settle(&self, left: &[Symbol], right: &[Symbol]) -> Ordering {
        self.compare(left, right).then_with(|| canonical_order(left, right))
    }
}

impl<F: Fn(&[Symbol], &[Symbol]) -> Ordering + Send + Sync> WordOrder for F {
    fn compare(&self, left: &[Symbol], right: &[Symbol]) -> Ordering {
        self(left, right)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, clap::ValueEnum, Encode, Decode)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    /// Shorter words first: λ, a, b, aa, ab
    #[default]
    Canonical,
    /// As in a dictionary: λ, a, aa, ab, b
    Alphabetical,
}

impl WordOrder for Order {
    fn compare(&self, left: &[Symbol], right: &[Symbol]) -> Ordering {
        match self {
            Self::Canonical => canonical_order(left, right),
            Self::Alphabetical => left.cmp(right),
        }
    }
}
