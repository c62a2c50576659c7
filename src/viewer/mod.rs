//! The window. [`Viewer::show`] is plain egui, so it runs in tests with no GPU; [`host`] gives it a
//! Bevy window or an image to draw on, and draws the world's sprites under it.

mod app;
pub mod automaton;
mod controls;
pub mod edit;
mod export;
pub mod folding;
pub mod host;
mod lesson;
mod lighting;
mod panels;
mod panes;
mod rule;
mod run_view;
mod shell;
pub mod sprites;
mod telling;
pub mod theme;
mod watch;
pub mod widgets;
pub mod world;

pub use app::Viewer;
pub use run_view::{RunView, Setup};
pub use shell::{Mode, Notice, Shell};
pub use theme::Theme;
