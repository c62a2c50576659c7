//! The entity that a world's pieces hang from, and what all their systems read of it.

use std::sync::Arc;

use bevy::ecs::component::{Mutable, StorageType};
use bevy::ecs::query::QueryData;
use bevy::prelude::*;

use crate::diagram::Palette;
use crate::scenery::{Lens, Scenery, Tableau, Walks};
use crate::world::World;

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

impl Component for Lens {
    const STORAGE_TYPE: StorageType = StorageType::Table;
    type Mutability = Mutable;
}

impl Component for Walks {
    const STORAGE_TYPE: StorageType = StorageType::Table;
    type Mutability = Mutable;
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
    pub fn tableau(&self) -> Tableau<'_> {
        Tableau::new(Scenery::new(self.world, self.palette), self.lens, self.walks)
    }
}

/// What never moves has to be arranged again.
pub(super) type Reframed = Or<(Changed<GridWorld>, Changed<Colours>, Changed<Lens>)>;
pub(super) type ReframedOr<C> = Or<(Reframed, Changed<C>)>;
/// So has what moves.
pub(super) type Moved = ReframedOr<Walks>;
pub(super) type EitherChanged<A, B> = Or<(Changed<A>, Changed<B>)>;
