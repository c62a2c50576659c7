//! Edit mode and hot reload.
//!
//! The window registers [`plugin`], and in Edit mode calls [`Editor::show`] for everything below the
//! top bar. Its own shortcuts are then off, except F1 and Ctrl+1, 2 and 3. `render` has no editor.
//! The rest of the window offers:
//!
//! - [`Shell`], a Bevy resource: `mode`; `target()`; `open(target)` for another target and
//!   `replace(target)` for a new version of this one, which both restart the run and clear the
//!   message; `report_error`, `inform` and `clear_notice` for the message on screen; `palette()`,
//!   whose colours convert to egui's with `into`; and `waker()`, to clone into a thread that must
//!   wake an idle window. Systems run only when the window draws a frame.
//! - [`world`](super::world): `Board::fit(world, rect, pixels_per_point)` maps cells to the screen
//!   and back; `Scenery::show(painter, shell, &board, world, state, layer)` draws a world there, and
//!   `paint_agent` its agent. `Layer::Stage` draws under egui, so leave the rect unpainted;
//!   `Layer::Painted` works on any panel.
//! - [`sprites`](super::sprites): `shell.sprites.paint(painter, Stamp::new(..))`, or `texture` for
//!   an egui texture. `world::look_of` gives a tile's sprite, tint and turn.
//! - [`automaton`](super::automaton): `AutomatonView::show` and `controls` for any `Arc<Dfa>`. It lays
//!   out off the frame's thread whenever the `Arc` changes.
//! - [`widgets`](super::widgets) and [`theme`](super::theme). The window is scaled so that it is
//!   always at least 1400 by 787 points.

use bevy::prelude::{App, Resource};
use bevy_egui::egui::Ui;

use super::{Shell, widgets};

#[derive(Default, Resource)]
pub struct Editor {}

pub fn plugin(app: &mut App) {
    app.init_resource::<Editor>();
}

impl Editor {
    /// Fills `ui.max_rect()`.
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        widgets::placeholder(ui.painter(), ui.max_rect(), shell.palette(), "Edit mode is not built yet.");
    }
}
