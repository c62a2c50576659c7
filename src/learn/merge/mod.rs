//! Learning from a sample alone, by red-blue state merging.
//!
//! A [`Scheme`] folds the sample's prefix tree into an automaton. Red states are settled, and blue
//! ones are their other children. Each step merges a blue state into a red one, or promotes one
//! that no red state can take. A [`Characteristic`] sample makes the outcome certain.
//!
//! ```
//! use automaze::automaton::{Alphabet, regex};
//! use automaze::learn::merge::{Characteristic, Order, Scheme};
//! use automaze::sample::Sample;
//!
//! let alphabet = Alphabet::from_letters("ab".chars())?;
//! let target = regex::compile("b|(aa)+", &alphabet, 1_000)?;
//! let characteristic = Characteristic::of(&target, &Order::Canonical)?;
//! let sample = Sample::from_examples(alphabet, characteristic.examples());
//! assert_eq!(Scheme::blue_fringe(Order::Canonical).infer(&sample)?, target);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod characteristic;
mod conflicts;
mod costly;
mod episodes;
mod events;
mod excerpt;
mod folding;
mod fringe;
mod inference;
mod machine;
mod merger;
mod method;
mod mislabelled;
mod order;
mod partners;
mod polish;
mod scheme;
mod score;
mod signature;
mod tolerant;
mod tree;
mod workers;

pub use characteristic::{Characteristic, TableTooLarge};
pub use costly::costly_rows;
pub use events::{Counts, MergeEvent, Moment, Step};
pub use excerpt::{Colour, Excerpt, Link, Rival, ShownState};
pub use folding::{Folding, Milestone};
pub use inference::{Inference, SchemeKind, infer};
pub use merger::Merger;
pub use method::{Inferred, Method};
pub use mislabelled::{Mislabelled, infer_noisy};
pub use order::{Order, WordOrder};
pub use scheme::{MergeChoice, MergeError, Priority, Scheme};
pub use score::{Candidate, Evidence, Score, SharedSuffixes};
