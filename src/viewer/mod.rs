//! The window. [`Viewer::show`] is plain egui, so it runs in tests with no GPU; [`host`] gives it a
//! Bevy window or an image to draw on. The worlds in its panes are the Bevy entities of [`grid`].

mod app;
pub mod automaton;
pub mod cameras;
mod controls;
pub mod edit;
mod exhibit;
mod export;
pub mod folding;
pub mod grid;
pub mod guess;
pub mod host;
mod icons;
mod lesson;
mod opening;
mod panels;
mod panes;
mod rule;
mod run_view;
mod shell;
mod telling;
pub mod theme;
mod watch;
pub mod widgets;
pub mod world;

pub use app::{ShareError, Viewer};
pub use run_view::{RunView, Setup};
pub use shell::{Mode, Notice, Request, Shell, Venue};
pub use theme::Theme;
