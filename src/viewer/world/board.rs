//! Where a map's cells are on screen.

use bevy_egui::egui::{Id, Painter, Pos2, Rect, Vec2, pos2, vec2};

use crate::diagram::Point;
use crate::viewer::Shell;
use crate::viewer::exhibit::{Content, Framing, Map};
use crate::viewer::grid::Lens;
use crate::world::{Cell, World};

/// A tiny map is not blown up past this many points a cell.
const LARGEST_FITTED_CELL: f32 = 104.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Board {
    /// The top left corner of the first cell.
    pub origin: Pos2,
    /// A cell's side, in points.
    pub side: f32,
    /// Nothing is drawn outside this.
    pub clip: Rect,
    pub pixels_per_point: f32,
    columns: usize,
    rows: usize,
}

impl Board {
    /// All of `world`, in the middle of `rect`.
    pub fn fit(world: &World, rect: Rect, pixels_per_point: f32) -> Self {
        Self::fit_scaled(world, rect, pixels_per_point, 1.0)
    }

    /// The same, with cells that may be `scale` times as large.
    pub(super) fn fit_scaled(world: &World, rect: Rect, pixels_per_point: f32, scale: f32) -> Self {
        let (columns, rows) = (world.width(), world.height());
        let cells = vec2(columns as f32, rows as f32);
        let side = (rect.size() / (cells + Vec2::splat(0.15))).min_elem().clamp(0.01, LARGEST_FITTED_CELL * scale);
        Self { origin: rect.center() - cells * side / 2.0, side, clip: rect, pixels_per_point, columns, rows }
            .zoomed(1.0, Vec2::ZERO)
    }

    /// The board `zoom` times as large about its middle, with that moved by `shift` cells. Cells
    /// cover whole pixels, so no seams show between them.
    pub fn zoomed(self, zoom: f32, shift: Vec2) -> Self {
        let pixels = self.side * zoom * self.pixels_per_point;
        let side = if pixels > 8.0 { (pixels + 0.01).floor() } else { pixels } / self.pixels_per_point;
        let origin = self.clip.center() + (shift - self.cells() / 2.0) * side;
        Self { origin: (origin * self.pixels_per_point).round() / self.pixels_per_point, side, ..self }
    }

    /// Columns and rows.
    pub fn cells(&self) -> Vec2 {
        vec2(self.columns as f32, self.rows as f32)
    }

    pub fn bounds(&self) -> Rect {
        Rect::from_min_size(self.origin, self.cells() * self.side)
    }

    pub fn rect(&self, cell: Cell) -> Rect {
        Rect::from_min_size(self.origin + vec2(cell.x as f32, cell.y as f32) * self.side, Vec2::splat(self.side))
    }

    pub fn centre(&self, cell: Cell) -> Pos2 {
        self.rect(cell).center()
    }

    /// A place on screen, in cells from the map's top left corner.
    pub fn to_map(&self, point: Pos2) -> Pos2 {
        pos2(0.0, 0.0) + (point - self.origin) / self.side
    }

    pub fn cell_at(&self, point: Pos2) -> Option<Cell> {
        let place = self.to_map(point);
        let cell = Cell::new(place.x as usize, place.y as usize);
        (place.x >= 0.0 && place.y >= 0.0 && cell.x < self.columns && cell.y < self.rows).then_some(cell)
    }

    pub fn lens(&self) -> Lens {
        let area = [self.clip.min, self.clip.max]
            .map(|corner| self.to_map(corner))
            .map(|at| Cell::new(at.x as usize, at.y as usize));
        Lens { side: self.side, scale_factor: self.pixels_per_point, area: Some(area) }
    }

    /// Has `map` drawn on this board.
    pub(in crate::viewer) fn show(&self, painter: &Painter, shell: &mut Shell, id: Id, map: Map) {
        let centre = Point::from(self.to_map(self.clip.center())) - Point::new(0.5, 0.5);
        let framing = Framing { rect: self.clip, centre, lens: self.lens(), background: map.colours.background };
        shell.exhibits.show(painter, id, framing, Content::Map(Box::new(map)));
    }
}
