//! The learners. They are plain blocking code that talks to a [`Teacher`].
//!
//! ```
//! use automaze::automaton::{Alphabet, Example, regex};
//! use automaze::learn::{Iid, Learner, Oracle};
//!
//! let alphabet = Alphabet::from_letters("ab".chars())?;
//! let target = regex::compile("b|(aa)+", &alphabet, 1_000)?;
//! let mut iid = Iid::new(alphabet.clone());
//! for word in ["b", "aa"] {
//!     iid.learn(&[Example { word: alphabet.parse(word)?, accepted: true }], &mut Oracle::new(&target))?;
//! }
//! assert_eq!(iid.hypothesis(), &target);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chart;
mod events;
mod guide;
mod id;
mod iid;
mod kind;
mod lazy;
pub mod merge;
mod observed;
mod table;
mod teacher;

pub(crate) use chart::{Chart, Familiar, Routes, shorten};
pub use events::{LearnEvent, TableEvent, Witness};
pub(crate) use guide::{Guide, Need};
pub use id::Id;
pub use iid::Iid;
pub use kind::LearnerKind;
pub(crate) use lazy::LazyIid;
pub(crate) use observed::Sight;
pub use observed::{NodeId, ObservationTree};
pub use table::Table;
pub use teacher::{Oracle, Stop, Teacher};

use crate::automaton::{Dfa, Example};

/// Learns from labelled examples, and from whatever it asks its teacher.
pub trait Learner {
    /// Takes in examples that arrive together. After a [`Stop`] the last hypothesis still stands.
    fn learn(&mut self, examples: &[Example], teacher: &mut dyn Teacher) -> Result<(), Stop>;

    /// Canonical, as from [`Dfa::minimise`].
    fn hypothesis(&self) -> &Dfa;

    /// The paper's table, for the learners that keep one.
    fn table(&self) -> Option<&Table> {
        None
    }
}
