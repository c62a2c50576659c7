//! What is said of cells: that they are suspected, cleared, confirmed or pointed at, or that the agent may be there.

use super::{Layer, Sprite, Stamp, Tableau, lettered, middle};
use crate::diagram::{Colour, Palette, Point};
use crate::timeline::{Belief, Heat, Moment, Standing};
use crate::world::{Cell, Tile};

/// However small the cells, a glow is this many logical pixels wide.
const SMALLEST_GLOW: f32 = 24.0;
/// A mark's letter cannot be read on a smaller cell.
const SMALLEST_LETTERED: f32 = 18.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    /// What the agent holds of the cell, as it hunts a rule.
    Standing(Standing),
    Pointed,
    /// The agent thinks that it may be there, and with `is_sure` that it is.
    Possible {
        is_sure: bool,
    },
}

impl Highlight {
    /// All that the agent holds of the cells at this moment.
    pub fn all_at(moment: &Moment<'_>) -> Vec<(Cell, Self)> {
        let possible = Self::Possible { is_sure: matches!(moment.belief(), Some(Belief::Sure(_))) };
        let standings = moment.standings().into_iter().map(|(cell, standing)| (cell, Self::Standing(standing)));
        standings.chain(moment.possible_cells().into_iter().map(|cell| (cell, possible))).collect()
    }
}

/// The mark of a cell where the agent thinks it is, or may be. It lies over the fog, since it is no part of the world.
pub(super) fn possible_place(cell: Cell, is_sure: bool, palette: &Palette) -> Vec<Stamp> {
    framed(cell, Layer::Highlight, if is_sure { palette.accept } else { palette.suffix }, 0.3)
}

/// The sign of a standing, so that colour is not all that tells, and its colour.
pub(super) fn sign_of(standing: Standing, palette: &Palette) -> (char, Colour) {
    match standing {
        Standing::Suspected => ('?', palette.suffix),
        Standing::Confirmed => ('!', palette.fresh),
        Standing::Cleared => ('–', palette.muted),
    }
}

/// How strongly a cell is shaded for its visits.
pub fn heat_opacity(heat: &Heat, cell: Cell) -> f32 {
    if heat.visits(cell) > 0 { 0.05 + 0.45 * heat.warmth(cell) } else { 0.0 }
}

impl Tableau<'_> {
    pub fn highlight(&self, cell: Cell, highlight: Highlight) -> Vec<Stamp> {
        match highlight {
            _ if !self.lens.shows(middle(cell)) => Vec::new(),
            Highlight::Standing(standing) => self.judged(cell, standing),
            Highlight::Possible { is_sure } => self.possible(cell, is_sure),
            Highlight::Pointed => framed(cell, Layer::Highlight, self.scenery.palette.fresh, 0.22),
        }
    }

    fn possible(&self, cell: Cell, is_sure: bool) -> Vec<Stamp> {
        let (at, palette) = (middle(cell), self.scenery.palette);
        let mut stamps = possible_place(cell, is_sure, palette);
        if !is_sure {
            let glow = Stamp::new(Sprite::Glow, Layer::Highlight, at).tinted(palette.suffix.faded(0.45));
            stamps.push(glow.sized(self.lens.cells(SMALLEST_GLOW).max(1.3)));
        }
        stamps
    }

    fn judged(&self, cell: Cell, standing: Standing) -> Vec<Stamp> {
        let (lens, at, (sign, colour)) = (self.lens, middle(cell), sign_of(standing, self.scenery.palette));
        let (rim, glow, filling) = match standing {
            Standing::Suspected => (1.0, 1.0, 0.14),
            Standing::Confirmed => (1.0, 0.6, 0.0),
            Standing::Cleared => (0.55, 0.0, 0.0),
        };
        let mut stamps = framed(cell, Layer::Glow, colour.faded(rim), filling);
        let reach = lens.cells(SMALLEST_GLOW).max(64.0 / 44.0);
        stamps.push(Stamp::new(Sprite::Glow, Layer::Glow, at).tinted(colour.faded(glow)).sized(reach));
        // The rule speaks of a mark by its look, which a small cell has no room for.
        if standing == Standing::Confirmed
            && lens.side < SMALLEST_LETTERED
            && *self.scenery.world.tile(cell) == Tile::Mark
        {
            let enlarged = |stamp: Stamp| stamp.in_layer(Layer::Badge).sized(lens.cells(1.4 * SMALLEST_LETTERED));
            stamps.extend(self.scenery.tile_at(cell, false).into_iter().map(enlarged));
        } else {
            stamps.extend(self.badge(at - Point::new(0.44, 0.44), (lens.side * 0.34).clamp(12.0, 24.0), sign, colour));
        }
        stamps
    }

    /// A sign on a disc that is `width` logical pixels wide.
    pub(super) fn badge(&self, at: Point, width: f32, sign: char, colour: Colour) -> Vec<Stamp> {
        let disc =
            |width, colour| Stamp::new(Sprite::Disc, Layer::Badge, at).tinted(colour).sized(self.lens.cells(width));
        let mut stamps = vec![disc(width + 3.0, self.scenery.palette.background)];
        stamps.extend(lettered(disc(width, colour).raised(1), sign, 0.88));
        stamps
    }
}

fn framed(cell: Cell, layer: Layer, colour: Colour, filling: f32) -> Vec<Stamp> {
    let stamp = |(sprite, opacity)| Stamp::new(sprite, layer, middle(cell)).tinted(colour.faded(opacity));
    [(Sprite::Floor, filling), (Sprite::Outline, 1.0)].map(stamp).into()
}
