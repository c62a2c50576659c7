//! The entity that a world's pieces hang from, and what all their systems read of it.

use std::borrow::Cow;
use std::sync::Arc;

use bevy::ecs::query::QueryData;
use bevy::prelude::*;

use super::walk::{Walk, Walks};
use crate::diagram::{self, Palette, Point};
use crate::scenery::{Scenery, middle};
use crate::world::{Cell, World};

/// All in `PostUpdate`, in this order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GridSystems {
    /// Sets the components of each [`GridWorld`].
    Direct,
    /// Spawns, moves and despawns its children.
    Arrange,
    /// Gives those their sprites.
    Dress,
}

/// A world on show.
#[derive(Component, Clone, Debug, Deref)]
#[require(Transform, Visibility, Colours, Lens, Walks)]
pub struct GridWorld(pub Arc<World>);

impl GridWorld {
    pub fn new(world: impl Into<Arc<World>>) -> Self {
        Self(world.into())
    }

    /// The middle of the map, in this entity's own space.
    pub fn centre(&self) -> Vec2 {
        Vec2::new(self.width() as f32 - 1.0, 1.0 - self.height() as f32) / 2.0
    }
}

impl PartialEq for GridWorld {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Deref)]
pub struct Colours(pub &'static Palette);

impl Default for Colours {
    fn default() -> Self {
        Self(&Palette::DARK)
    }
}

/// How a world is looked at. That decides how finely it is drawn, and which of its cells have entities.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// A cell's side on screen, in logical pixels.
    pub side: f32,
    /// Physical pixels to a logical one.
    pub scale_factor: f32,
    /// The first and the last cell on screen. `None` is the whole map.
    pub area: Option<[Cell; 2]>,
}

impl Default for Lens {
    fn default() -> Self {
        Self { side: 64.0, scale_factor: 1.0, area: None }
    }
}

impl Lens {
    /// A length in logical pixels, as a share of a cell.
    pub(super) fn cells(&self, length: f32) -> f32 {
        length / self.side
    }

    /// The same, rounded to whole physical pixels, so that parallel lines are equally thick.
    pub(super) fn crisp(&self, length: f32) -> f32 {
        self.cells((length * self.scale_factor).round().max(1.0) / self.scale_factor)
    }

    pub(super) fn corners(&self, world: &World) -> [Cell; 2] {
        let last = Cell::new(world.width() - 1, world.height() - 1);
        let within = |cell: Cell| Cell::new(cell.x.min(last.x), cell.y.min(last.y));
        self.area.map_or([Cell::default(), last], |corners| corners.map(within))
    }

    /// Every `stride`th row and column of the cells on screen.
    pub(super) fn visible(&self, world: &World, stride: usize) -> impl Iterator<Item = Cell> + use<> {
        let [first, last] = self.corners(world);
        (first.y..=last.y)
            .step_by(stride)
            .flat_map(move |y| (first.x..=last.x).step_by(stride).map(move |x| Cell::new(x, y)))
    }

    /// Whether something at this place could show.
    pub(super) fn shows(&self, at: Point) -> bool {
        self.area
            .is_none_or(|[first, last]| diagram::Rect::between(middle(first), middle(last)).expand(1.5).contains(at))
    }
}

/// A [`GridWorld`] and the components that it requires.
#[derive(QueryData)]
pub(super) struct Shown {
    pub entity: Entity,
    pub world: &'static GridWorld,
    pub palette: &'static Colours,
    pub lens: &'static Lens,
    pub walks: &'static Walks,
}

impl ShownItem<'_, '_> {
    pub fn scenery(&self) -> Scenery<'_> {
        Scenery::new(self.world, self.palette)
    }

    /// The walk whose state the tiles and things show.
    pub fn lead(&self) -> Cow<'_, Walk> {
        self.walks.all.first().map_or_else(|| Cow::Owned(Walk::resting(self.world.start())), Cow::Borrowed)
    }
}

/// What never moves has to be arranged again.
pub(super) type Reframed = Or<(Changed<GridWorld>, Changed<Colours>, Changed<Lens>)>;
/// So has what moves.
pub(super) type Moved = Or<(Reframed, Changed<Walks>)>;
