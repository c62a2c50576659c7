//! Places an excerpt as a tree that grows to the right.

use crate::diagram::{Point, Rect, View};
use crate::learn::merge::{Excerpt, ShownState};

/// The least and the most room for a state, in diagram units.
const TIGHT: Point = Point { x: 104.0, y: 60.0 };
const LOOSE: Point = Point { x: 200.0, y: 150.0 };
/// For the start arrow, loops and names.
const MARGIN: Point = Point { x: 170.0, y: 150.0 };

pub(super) struct Layout<'a> {
    excerpt: &'a Excerpt,
    pub view: View,
    /// For each state of the excerpt, in diagram units.
    pub places: Vec<Point>,
    /// States of the last picture that are on their way into another.
    pub ghosts: Vec<(ShownState, Point)>,
    pub ghost_opacity: f32,
}

impl<'a> Layout<'a> {
    pub fn new(excerpt: &'a Excerpt, screen: Rect) -> Self {
        let mut grid = vec![Point::ZERO; excerpt.states.len()];
        let mut rows = 0.0;
        place_tree(excerpt, 0, 0.0, &mut rows, &mut grid);
        let span = Point::new(grid.iter().map(|at| at.x).fold(0.0, f32::max), rows - 1.0);
        let room = screen.size();
        let fits = (room.x / (span.x * TIGHT.x + MARGIN.x)).min(room.y / (span.y * TIGHT.y + MARGIN.y));
        let scale = fits.clamp(0.05, 0.9);
        let pitch = |room: f32, margin: f32, span: f32, most: f32| ((room / scale - margin) / span.max(1.0)).min(most);
        let pitch = Point::new(pitch(room.x, MARGIN.x, span.x, LOOSE.x), pitch(room.y, MARGIN.y, span.y, LOOSE.y));
        let place = |at: Point| Point::new((at.x - span.x / 2.0) * pitch.x, (at.y - span.y / 2.0) * pitch.y);
        let (view, places) = (View { screen, centre: Point::ZERO, scale }, grid.into_iter().map(place).collect());
        Self { excerpt, view, places, ghosts: Vec::new(), ghost_opacity: 0.0 }
    }

    fn place_of(&self, id: u32) -> Option<Point> {
        self.excerpt.states.iter().position(|state| state.id == id).map(|index| self.places[index])
    }

    /// Becomes the picture that is `share` of the way from `before` to this one.
    pub fn glide_from(&mut self, before: &Layout<'_>, share: f32) {
        for (state, &from) in before.excerpt.states.iter().zip(&before.places) {
            let joined = state.joins.and_then(|joins| self.place_of(before.excerpt.states[usize::from(joins)].id));
            if let (None, Some(to)) = (self.place_of(state.id), joined) {
                self.ghosts.push((*state, from.lerp(to, share)));
            }
        }
        for (state, place) in self.excerpt.states.iter().zip(&mut self.places) {
            *place = before.place_of(state.id).map_or(*place, |from| from.lerp(*place, share));
        }
        self.view.scale += (before.view.scale - self.view.scale) * (1.0 - share);
        self.ghost_opacity = 1.0 - share * share;
    }
}

/// Gives each leaf a row of its own, and puts a parent half-way between its outer children.
fn place_tree(excerpt: &Excerpt, root: usize, column: f32, rows: &mut f32, grid: &mut [Point]) {
    let mut children: Vec<usize> =
        (1..grid.len()).filter(|&child| usize::from(excerpt.states[child].parent) == root).collect();
    children.sort_by_key(|&child| excerpt.states[child].symbol);
    children.iter().for_each(|&child| place_tree(excerpt, child, column + 1.0, rows, grid));
    let row = match children.first().zip(children.last()) {
        Some((&first, &last)) => (grid[first].y + grid[last].y) / 2.0,
        None => std::mem::replace(rows, *rows + 1.0),
    };
    grid[root] = Point::new(column, row);
}
