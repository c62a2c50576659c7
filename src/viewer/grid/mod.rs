//! A world as Bevy entities. This knows nothing of egui, so any Bevy app can show a scene with it.
//!
//! Add [`plugin`], and spawn a [`GridWorld`]. Its children are then its [`GridTile`]s, [`Thing`]s, [`Agent`] and
//! [`Trail`], each with a `Sprite` and a `Transform`. A cell is one unit wide, and the first is at the origin.
//! Add an [`Episode`] to walk the agent about; `examples/embed.rs` is a whole game.
//!
//! ```
//! use automaze::viewer::grid::{self, Agent, GridWorld};
//! use automaze::world::World;
//! use bevy::prelude::*;
//!
//! let hall = World::parse(&automaze::files::Source::new("hall.ron", r#"Scene(name: "Hall", map: ["G.@"])"#))?;
//! let mut app = App::new();
//! app.init_resource::<Assets<Image>>().init_resource::<Time>().add_plugins(grid::plugin);
//! app.world_mut().spawn(GridWorld::new(hall));
//! app.update();
//! let mut agents = app.world_mut().query_filtered::<&Transform, With<Agent>>();
//! assert_eq!(agents.single(app.world())?.translation.x, 2.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agent;
mod episode;
mod fog;
mod heat;
mod highlights;
mod levers;
mod pieces;
pub(super) mod raster;
mod root;
mod things;
mod tiles;
mod trail;

use bevy::asset::AssetEventSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;

pub use agent::Agent;
pub use episode::Episode;
pub use fog::Fog;
pub use heat::HeatMap;
pub use highlights::{Decals, Highlights};
pub use levers::{Lamp, Lever, Levers};
pub use pieces::{Look, to_bevy};
pub use root::{Colours, GridSystems, GridWorld};
pub use things::Thing;
pub use tiles::GridTile;
pub use trail::{Hint, Trail};

pub use crate::scenery::{Highlight, Lens, Walk, Walks};

pub fn plugin(app: &mut App) {
    // As late as can be, so that whatever a frame has asked for is drawn in that frame.
    let in_this_frame = (GridSystems::Direct, GridSystems::Arrange, GridSystems::Dress)
        .chain()
        .before(AssetEventSystems)
        .before(TransformSystems::Propagate)
        .before(VisibilitySystems::VisibilityPropagate)
        .before(VisibilitySystems::CalculateBounds);
    app.configure_sets(PostUpdate, in_this_frame).add_plugins((
        pieces::plugin,
        episode::plugin,
        tiles::plugin,
        things::plugin,
        agent::plugin,
        trail::plugin,
        fog::plugin,
        heat::plugin,
        highlights::plugin,
        levers::plugin,
    ));
}
