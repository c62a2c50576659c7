//! A world in a pane: where it is on screen, how the pointer steers it, and what [`grid`](super::grid) is to show.

mod arrows;
mod board;
pub(super) mod levers;
pub(super) mod margins;

use std::sync::Arc;

use bevy_egui::egui::{Rect, Response, Sense, Ui, Vec2, vec2};

pub use arrows::action_of;
pub use board::Board;
use margins::Margins;

use super::exhibit::Map;
use super::grid::{Colours, GridWorld, HeatMap, Highlight, Walks};
use super::{Shell, widgets};
use crate::scenery::{Entry, Scenery};
use crate::timeline::{Heat, Moment, Route};
use crate::world::{Cell, State, Tile, World};

/// The largest that a zoom makes a cell, in points.
const LARGEST_CELL: f32 = 160.0;

/// What is going on in the world this frame.
pub struct Happening<'a> {
    /// The run, if the routes belong to one.
    pub moment: Option<&'a Moment<'a>>,
    /// The scenery shows the state of the first.
    pub routes: &'a [Route<'a>],
    /// The routes are exploring, so only their last steps matter and a rejection is no news.
    pub is_routine: bool,
    /// A rule is being hunted, so a gate does not show what it will do.
    pub keeps_secret: bool,
    /// What the agent cannot see is hidden and not just dimmed.
    pub hides_unseen: bool,
    pub lit_cells: &'a [Cell],
}

impl<'a> Happening<'a> {
    /// Words that belong to no run.
    pub fn of(routes: &'a [Route<'a>]) -> Self {
        Self { moment: None, routes, is_routine: false, keeps_secret: false, hides_unseen: false, lit_cells: &[] }
    }
}

/// A run's world, with pan and zoom.
#[derive(Default)]
pub struct WorldView {
    pub shows_heat: bool,
    pub hovered: Option<Cell>,
    pub board: Option<Board>,
    /// The state on screen.
    pub state: Option<State>,
    heat: Heat,
    /// The key's names, with the world, the colours and the `hides_unseen` that they are for.
    names: Option<((GridWorld, Colours, bool), Vec<Entry>)>,
    /// The zoom, and how far the map is moved in cells. `None` while it is fitted.
    steering: Option<(f32, Vec2)>,
}

impl WorldView {
    pub fn fit(&mut self) {
        self.steering = None;
    }

    /// Forgets what belonged to the last run.
    pub fn restart(&mut self) {
        (self.heat, self.state, self.board, self.hovered) = Default::default();
    }

    pub fn show(&mut self, ui: &Ui, rect: Rect, shell: &mut Shell, world: &Arc<World>, happening: &Happening<'_>) {
        let Happening { moment, routes, is_routine, keeps_secret, hides_unseen, lit_cells } = *happening;
        let mut map = Map::new(GridWorld(world.clone()), Colours(shell.palette()));
        map.walks = Walks { keeps_secret, hides_unseen, ..Walks::of(world, routes, is_routine, moment) };
        let (scenery, scale) = (Scenery::new(world, shell.palette()), scale_in(rect));
        let margins = Margins { painter: &ui.painter_at(rect), scenery: &scenery, scale };
        let named = (map.world.clone(), map.colours, hides_unseen);
        self.names.take_if(|(old, _)| *old != named);
        let (_, names) = self.names.get_or_insert_with(|| (named, scenery.names(hides_unseen)));
        let signs = moment.map(|moment| scenery.signs(moment, self.shows_heat)).unwrap_or_default();
        let mut rect = margins.key(rect, shell, &[&names[..], &signs].concat());
        if let Some(walk) = map.walks.all.first() {
            rect = margins.inventory(rect, shell, walk, !hides_unseen && !keeps_secret);
            rect = margins.view(rect, shell, ui.id().with("view"), walk.state());
        }
        let response = ui.interact(rect, ui.id().with("world"), Sense::CLICK | Sense::DRAG);
        let board = self.steer(ui, &response, Board::fit_scaled(world, rect, ui.pixels_per_point(), scale));
        if let Some(moment) = moment.filter(|_| self.shows_heat) {
            self.heat.follow(moment);
            map.heat = HeatMap::new(&self.heat, world, &board.lens());
        }
        self.hovered =
            response.hover_pos().and_then(|at| board.cell_at(at)).filter(|&cell| *world.tile(cell) != Tile::Wall);
        map.highlights.0.extend(moment.into_iter().flat_map(Highlight::all_at));
        map.highlights.0.extend(lit_cells.iter().chain(&self.hovered).map(|&cell| (cell, Highlight::Pointed)));
        (self.board, self.state) = (Some(board), map.walks.all.first().map(|walk| walk.state().clone()));
        board.show(ui.painter(), shell, response.id, map);
    }

    pub fn visits(&self, cell: Cell) -> Option<u32> {
        self.shows_heat.then(|| self.heat.visits(cell))
    }

    fn steer(&mut self, ui: &Ui, response: &Response, fitted: Board) -> Board {
        let (mut zoom, mut shift) = self.steering.unwrap_or((1.0, Vec2::ZERO));
        let (drag, wheel) = widgets::pan_and_zoom(ui, response);
        shift += drag / (fitted.side * zoom);
        if let Some((factor, at)) = wheel {
            let from_middle = (at - fitted.clip.center()) / fitted.side;
            let next = (zoom * factor).min(LARGEST_CELL / fitted.side).max(1.0);
            shift += from_middle / next - from_middle / zoom;
            zoom = next;
        }
        shift = shift.clamp(-fitted.cells() / 2.0, fitted.cells() / 2.0);
        self.steering = (zoom > 1.0 && !response.double_clicked()).then_some((zoom, shift));
        self.steering.map_or(fitted, |(zoom, shift)| fitted.zoomed(zoom, shift))
    }
}

/// A world that has a whole slide to itself has larger cells and captions than one in a pane.
fn scale_in(rect: Rect) -> f32 {
    (rect.size() / vec2(700.0, 400.0)).min_elem().clamp(1.0, 1.8)
}
