//! Pictures of automata, for SVG and TikZ files and for the window alike.
//!
//! [`Diagram::new`] places the states and routes the edges. [`Diagram::paint`] draws them on any
//! [`Canvas`], with as much detail as the [`View`] can show. [`Diagram::of_machine`] adds the outputs
//! of a Moore or Mealy machine.
//!
//! ```
//! use automaze::automaton::{Alphabet, regex};
//! use automaze::diagram::{self, Diagram, Options, Palette};
//!
//! let dfa = regex::compile("b|(aa)+", &Alphabet::of_size(2)?, 1_000)?;
//! let drawn = Diagram::new(&dfa, None, Options::suited_to(&dfa, None), None);
//! assert!(diagram::svg(&drawn, &Palette::LIGHT).contains("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod anchors;
mod blocks;
mod canvas;
mod edges;
mod figures;
mod geometry;
mod label;
mod landmarks;
pub(crate) mod latex;
mod layout;
mod lineage;
mod model;
mod notes;
mod obstacles;
mod paint;
mod palette;
mod plot;
mod routing;
mod rule_chart;
mod svg;
#[cfg(test)]
mod tests;
mod tikz;

pub use anchors::{Anchor, Anchors, Ground, Heading};
pub use canvas::{Align, Canvas, Stroke, View, WORD_SPACING};
pub use edges::{Edge, Route, Shape};
pub(crate) use figures::{Figure, figures};
pub use geometry::{Point, Rect};
pub(crate) use label::{on_one_line, shorten, text_width};
pub use landmarks::{Landmark, LandmarkKind, LandmarkTile, Likeness};
pub use lineage::{Origin, lineage};
pub use model::{Diagram, Excerpt, Layout, Node, Options, Sheet};
pub use notes::{excerpt_note, notes};
pub use paint::Marks;
pub use palette::{Colour, Palette};
pub use plot::{Cost, Curves, plot, plot_curves};
pub use rule_chart::{ChartMarks, ChartState, RuleChart, Token};
pub(crate) use svg::SvgFile;
pub use svg::{marked_svg, svg};
pub use tikz::{TooLargeForTikz, tikz};
