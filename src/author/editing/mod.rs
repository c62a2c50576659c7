//! Editing a scene: everything that the window's edit mode does, without the window.
//!
//! The text is the one truth. An [`Edit`] changes as little of it as it can, so comments and layout stay.
//!
//! ```
//! use automaze::author::editing::{Brush, Edit};
//! use automaze::world::{Cell, Tile};
//!
//! let text = r#"Scene(name: "Hall", map: ["@.."]) // to do: a goal"#;
//! let painted = Edit::Paint(vec![Cell::new(2, 0)], Brush::of(Tile::Goal)).apply(text)?;
//! assert_eq!(painted, r#"Scene(name: "Hall", map: ["@.G"]) // to do: a goal"#);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod autosave;
mod brush;
mod document;
mod edit;
mod grid;
mod history;
mod inspector;
mod needs;
mod reading;
mod sketch;
mod splice;

pub use brush::Brush;
pub use document::{DiskChange, Document, Home, SaveError};
pub use edit::{Edit, EditError};
use grid::Grid;
pub use history::Gesture;
pub use inspector::{Examination, Findings, Inspector, Verdict};
pub use reading::{Reading, Revision};
pub use sketch::{Pictures, Sketch};
