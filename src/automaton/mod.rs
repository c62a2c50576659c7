//! Alphabets, words and finite automata.
//!
//! ```
//! use automaze::automaton::{Alphabet, regex};
//!
//! let alphabet = Alphabet::from_letters("ab".chars())?;
//! let dfa = regex::compile("b|(aa)+", &alphabet, 1_000)?;
//! assert_eq!(dfa.len(), 5);
//! assert!(dfa.accepts(&alphabet.parse("aaaa")?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod alphabet;
mod dfa;
mod equivalence;
mod interner;
mod machine;
mod minimise;
mod nfa;
mod random;
pub mod regex;
mod search;
mod stable;

use bincode::{Decode, Encode};

pub use alphabet::{Alphabet, AlphabetError, Symbol, UnknownSymbol, Word, canonical_order};
pub use dfa::{Acceptor, Dfa, StateId, TooManyStates};
pub(crate) use equivalence::first_difference;
pub use equivalence::shortest_difference;
pub(crate) use interner::Interner;
pub use machine::{Automaton, Machine, MachineKind};
pub use nfa::Nfa;
pub use random::{SeededRng, random_dfa, random_word, seeded_rng};
pub use search::AccessTree;
pub(crate) use stable::{StableFloat, StableHasher, stable_hash};

/// A word, and whether it is in the language.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Encode, Decode)]
pub struct Example {
    pub word: Word,
    pub accepted: bool,
}
