//! The world's side of the window.

mod actor;
mod arrows;
mod board;
pub(super) mod levers;
mod scenery;
mod suspects;

use std::sync::Arc;

use bevy_egui::egui::{Mesh, Painter, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2};

pub use actor::paint_agent;
pub use arrows::action_of;
pub use board::Board;
pub use scenery::{Layer, Look, Scenery, look_of, tint};

use super::{Shell, widgets};
use crate::diagram::Palette;
use crate::timeline::{Heat, Moment, Route};
use crate::world::{Cell, State, Tile, World};
use actor::Act;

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
    /// With limited sight, what the agent cannot see is hidden and not just dimmed.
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
    scenery: Scenery,
    heat: Heat,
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
        let response = ui.interact(rect, ui.id().with("world"), Sense::CLICK | Sense::DRAG);
        let board = self.steer(ui, &response, Board::fit(world, rect, ui.pixels_per_point()));
        let (painter, palette) = (ui.painter_at(rect), shell.palette());
        let Happening { moment, routes, is_routine, keeps_secret, lit_cells, .. } = *happening;
        let acts: Vec<_> =
            routes.iter().map(|route| Act::new(moment.map(|moment| moment.log), world, route, is_routine)).collect();
        let Some(lead) = acts.first() else { return };

        self.scenery.moving_crate = lead.moving_crate(&board);
        self.scenery.passed_gate = keeps_secret.then(|| lead.cell_entered());
        self.scenery.show(&painter, shell, &board, world, lead.state(), Layer::Bevy);
        if let Some(moment) = moment.filter(|_| self.shows_heat) {
            self.heat.follow(moment);
            self.paint_heat(&painter, &board, palette);
        }
        let standings = moment.map(Moment::standings).unwrap_or_default();
        standings.iter().for_each(|&standing| suspects::paint_glow(&painter, &board, palette, standing));
        self.hovered =
            response.hover_pos().and_then(|at| board.cell_at(at)).filter(|&cell| *world.tile(cell) != Tile::Wall);
        for &cell in lit_cells.iter().chain(&self.hovered).filter(|&&cell| rect.intersects(board.rect(cell))) {
            let outline = Stroke::new((board.side * 0.05).clamp(1.5, 3.5), palette.fresh);
            painter.rect(board.rect(cell), board.side * 0.1, palette.fresh.faded(0.22), outline, StrokeKind::Inside);
        }
        for (index, act) in acts.iter().enumerate().rev() {
            act.paint_trail(&painter, &board, palette, (index as f32 - (acts.len() - 1) as f32 / 2.0) * 0.22);
        }
        // Again, because a trail would hide them.
        scenery::letter_marks(&painter, &board, world, lead.state(), palette);
        for (index, act) in acts.iter().enumerate().rev() {
            // Two agents stand a little apart, on their own trails.
            let aside = (index as f32 - (acts.len() - 1) as f32 / 2.0) * 0.22 * board.side;
            let mut own = board;
            own.origin += Vec2::splat(aside);
            // At a gate the point is whether it opened.
            act.paint_agent(
                &painter,
                shell,
                &own,
                world,
                !is_routine && moment.is_none_or(|moment| moment.passage(&routes[index]).is_none()),
            );
        }
        standings.iter().for_each(|&standing| suspects::paint_badge(&painter, &board, world, palette, standing));
        (self.board, self.state) = (Some(board), Some(lead.state().clone()));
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

    fn paint_heat(&self, painter: &Painter, board: &Board, palette: &Palette) {
        let stride = (4.0 / board.side).ceil() as usize;
        let mut mesh = Mesh::default();
        for cell in board.visible(stride) {
            // One cell of a patch would not do: in a maze every other row and column is wall.
            let sampled = [(0, 0), (1, 1), (0, 1), (1, 0)].into_iter().take(stride * stride);
            let sampled = sampled.map(|(x, y)| Cell::new(cell.x + x, cell.y + y));
            let busiest = sampled.max_by_key(|&cell| self.heat.visits(cell));
            let Some(busiest) = busiest.filter(|&cell| self.heat.visits(cell) > 0) else { continue };
            let patch = Rect::from_min_size(board.rect(cell).min, Vec2::splat(board.side * stride as f32));
            let colour = palette.heat.faded(0.05 + 0.45 * self.heat.warmth(busiest));
            mesh.add_colored_rect(patch.shrink(board.side / 40.0), colour.into());
        }
        painter.add(mesh);
    }
}
