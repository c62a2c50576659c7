//! The learners. They are plain blocking code that asks an [`Oracle`], and keeps a [`Hypothesis`].
//!
//! ```
//! use automaze::automaton::{Alphabet, Example, regex};
//! use automaze::learn::{Iid, Learner, Oracle};
//!
//! let alphabet = Alphabet::from_letters("ab".chars())?;
//! let target = regex::compile("b|(aa)+", &alphabet, 1_000)?;
//! let (mut iid, mut oracle) = (Iid::new(alphabet.clone()), Oracle::new(&target));
//! for word in ["b", "aa"] {
//!     iid.learn(&[Example { word: alphabet.parse(word)?, accepted: true }], &mut oracle)?;
//! }
//! assert_eq!(iid.hypothesis().to_dfa(), target);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod baselines;
mod events;
mod hypothesis;
mod id;
mod iid;
mod kind;
mod lazy;
pub mod merge;
mod oracle;
mod reckoning;
mod review;
pub mod rule;
mod table;
mod tree;
mod unbroken;
mod walks;

pub use baselines::{KearnsVazirani, LStar};
pub use events::{Bearing, Bearings, LearnEvent, TableEvent, Witness};
pub(crate) use hypothesis::{Factors, Routes, Separator, Trigger, shorten};
pub use hypothesis::{Hypothesis, Transition};
pub use id::Id;
pub use iid::Iid;
pub use kind::LearnerKind;
pub(crate) use lazy::LazyIid;
pub(crate) use oracle::{MOST_WORDS, Surroundings, Trouble};
pub use oracle::{Oracle, Stop};
pub use table::Table;
pub use tree::{NodeId, ObservationTree, Output};
pub(crate) use unbroken::Unbroken;
pub use walks::{AgentEvent, Fault, Purpose, Walk};

use crate::automaton::{Example, StateId, Symbol, Word};

/// Learns from labelled examples, and from whatever it asks the oracle.
pub trait Learner {
    /// Takes in examples that arrive together. With none, it finishes whatever it has put off: a run
    /// calls it so at its start, and before it stops. After a [`Stop`] the last hypothesis still stands.
    fn learn(&mut self, examples: &[Example], oracle: &mut Oracle) -> Result<(), Stop>;

    fn hypothesis(&self) -> &Hypothesis;

    /// Hears of an untried transition from `from` that a walk has just taken, and that ended on `node`.
    /// If the hypothesis then has it, the walk goes on. If not, the walk becomes an example.
    fn extend(&mut self, _from: StateId, _node: NodeId, _oracle: &mut Oracle) -> Result<(), Stop> {
        Ok(())
    }

    /// Whether it mends every counterexample, asking what it must. A learner that only observes does not.
    fn asks(&self) -> bool {
        true
    }

    /// What it has noticed that may help a search.
    fn leads(&self) -> Leads<'_> {
        Leads::default()
    }

    /// The paper's table, for the learners that keep one.
    fn table(&self) -> Option<&Table> {
        None
    }
}

/// Where a learner's errors are likely to be.
#[derive(Clone, Copy, Debug, Default)]
pub struct Leads<'a> {
    /// A suffix whose outputs tell nearly all states apart, if there is one. An error then shows
    /// within a few steps, unless they are these.
    pub fingerprint: &'a [Symbol],
    /// For each transition that had to be corrected, its action and the first steps that showed the error, oldest first.
    pub faults: &'a [Word],
}
