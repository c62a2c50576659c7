//! The student plays the learner, and the teacher gets marks.
//!
//! A [`Puzzle`] is a target whose rule is kept secret. An [`Attempt`] holds a student's walks and guesses, and
//! [`grading`] marks files.
//!
//! ```
//! use automaze::classroom::{Attempt, Form, Judgement, Puzzle};
//! use automaze::run::target::Target;
//!
//! let puzzle = Puzzle::new(Target::load("chimes", &Default::default())?)?;
//! let mut attempt = Attempt::new(&puzzle);
//! attempt.guesses[0].form = Form::Pattern;
//! attempt.guesses[0].pattern = ".*rgb".to_owned();
//! assert!(matches!(attempt.check(&puzzle, 0)?, Judgement::Wrong(_)));
//! attempt.guesses[0].pattern = ".*rgb.*".to_owned();
//! attempt.check(&puzzle, 0)?;
//! assert!(attempt.is_solved());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attempt;
mod drawing;
pub mod grading;
mod guess;
pub mod hand_in;
mod judge;
pub mod ladder;
mod notebook;
mod pattern;
mod puzzle;
mod questions;
mod store;
mod submissions;

pub use attempt::Attempt;
pub use drawing::{Drawing, DrawnState, MissingArrow};
pub use guess::{Form, Guess, GuessError, Over};
pub use judge::{Judgement, Judging, Mistake};
pub use notebook::{Finding, Notebook};
pub use puzzle::{Puzzle, PuzzleError};
pub use questions::Question;
pub use store::Store;
