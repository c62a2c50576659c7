//! What stands where in a world, as pictures. It draws nothing itself, so the window and SVG show the same.
//!
//! [`Scenery`] knows how each tile and thing looks. A [`Tableau`] adds the walks, and so all that moves.
//!
//! ```
//! use automaze::diagram::Palette;
//! use automaze::scenery::{Art, Scenery, Sprite};
//! use automaze::world::{Cell, World};
//!
//! let world = World::parse(&automaze::files::Source::new("hall.ron", r#"Scene(name: "Hall", map: ["@.G"])"#))?;
//! let stamps = Scenery::new(&world, &Palette::DARK).cell(&world.start(), Cell::new(2, 0), None);
//! assert_eq!(stamps.last().map(|stamp| &stamp.art), Some(&Art::Sprite(Sprite::Goal)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agent;
mod figures;
mod highlights;
mod legend;
mod lens;
mod looks;
mod sight;
mod sprite;
mod stamp;
mod tableau;
mod things;
mod track;
mod trail;
mod walk;

pub use figures::{Scenery, lettered};
pub use highlights::{Highlight, heat_opacity};
pub use legend::{Entry, shortened};
pub use lens::Lens;
pub use sprite::Sprite;
pub use stamp::{Art, Layer, Png, Stamp, angle_of, middle, way};
pub use tableau::{Tableau, dissolve};
pub use things::Identity;
pub use trail::lines_of;
pub use walk::{Walk, Walks};
