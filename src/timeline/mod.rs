//! A run as something to watch: recorded on a worker, kept as a compact log, and read
//! through a cursor that can stand anywhere in it. Moving the cursor never changes the run.
//!
//! ```
//! use automaze::run::target::Target;
//! use automaze::timeline::{Goal, Job, Player, Stride};
//!
//! let target = Target::load("key-and-door", &Default::default())?;
//! let mut player = Player::new(Job::usual(target), Default::default());
//! player.go_to(Goal::End);
//! player.wait();
//! assert_eq!(player.moment().hypothesis().dfa.len(), 18);
//! player.step_back(Stride::Hypothesis);
//! assert!(!player.is_finished());
//! # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
//! ```

mod clue_sentences;
mod clues;
mod cursor;
mod ending;
mod footprints;
mod itinerary;
mod job;
mod log;
mod moment;
mod narration;
mod pace;
mod partial;
mod player;
mod prediction;
mod recorder;
mod rule_follower;
mod sentence;
mod sightings;
mod spelling;
mod table;
mod tally;
mod whereabouts;

pub use clues::{Clue, Located, Standing};
pub use cursor::{Cursor, Stride};
pub use footprints::Heat;
pub use job::{AuthorsRules, Job, Listener, News};
pub use log::{Birth, Ending, Log, Mark, Split};
pub use moment::{Moment, Phase, Route};
pub use narration::about_merge;
pub use pace::Speed;
pub use partial::PartialAutomaton;
pub use player::{Goal, Player};
pub use recorder::{Dispatch, Recording};
pub use rule_follower::{RuleFollower, RulePath};
pub use sentence::{Sentence, Tone, brief_output};
pub use spelling::Spelling;
pub use table::{RowKind, TableAt, TableRow};
pub use tally::Tally;

pub use crate::platform::Waker;
pub use whereabouts::{Belief, Origin};
