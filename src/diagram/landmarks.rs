//! The marks, keys, crates and doors that a sheet shows under its states.

use super::{Align, Canvas, Heading, Palette, Point, Rect, Stroke};

/// In pixels. A smaller landmark is known by its colour.
const SMALLEST_PICTURE: f32 = 11.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LandmarkKind {
    Mark(char),
    Key,
    Switch,
    /// A door or a gate.
    Barrier,
    Crate,
    Lava,
    Belt(Heading),
}

impl LandmarkKind {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Mark(_) => "mark",
            Self::Key => "key",
            Self::Switch => "switch",
            Self::Barrier => "door",
            Self::Crate => "crate",
            Self::Lava => "lava",
            Self::Belt(_) => "belt",
        }
    }
}

/// Something that stands on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Landmark {
    pub x: u32,
    pub y: u32,
    pub kind: LandmarkKind,
    /// A place in [`Palette::series`].
    pub hue: usize,
    /// Present if the world has a picture of its own for it.
    pub likeness: Option<Likeness>,
}

/// Which of a world's pictures a landmark has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Likeness {
    /// As the scene writes it.
    pub letter: char,
    pub heading: Option<Heading>,
}

/// A landmark on a sheet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LandmarkTile {
    pub landmark: Landmark,
    /// Its cell, measured from the top left corner of the sheet's frame.
    pub tile: Rect,
    /// No state of the sheet stands there.
    pub is_vacant: bool,
}

impl Landmark {
    /// The centre and the side of a symbol that leaves the middle of `tile` to a state.
    pub(super) fn corner_of(tile: Rect) -> (Point, f32) {
        (tile.min.lerp(tile.max, 0.2), 0.36 * tile.size().x)
    }

    /// Tints the whole of its cell, which is `tile` on the canvas.
    pub(super) fn paint_ground(&self, canvas: &mut impl Canvas, tile: Rect, palette: &Palette) {
        let colour = if self.kind == LandmarkKind::Lava { palette.reject } else { palette.series[self.hue] };
        canvas.rect(tile.expand(-0.02 * tile.size().x), 0.0, palette.ground.mix(colour, 0.3));
    }

    /// Its symbol, in a square of this `side`.
    pub(super) fn paint_symbol(&self, canvas: &mut impl Canvas, centre: Point, side: f32, palette: &Palette) {
        let (colour, at) = (palette.series[self.hue], |x: f32, y: f32| centre + Point::new(x, y) * side);
        let square = Rect::around(centre, Point::new(side, side));
        let has_picture =
            self.likeness.is_some_and(|likeness| side >= SMALLEST_PICTURE && canvas.picture(likeness, square));
        if has_picture || self.kind == LandmarkKind::Lava {
            return;
        }
        canvas.rect(square, side * 0.2, colour);
        if side < 7.0 {
            return;
        }
        let pen = Stroke { width: side * 0.1, colour: colour.ink() };
        let strokes: &[[f32; 4]] = match self.kind {
            LandmarkKind::Mark(letter) => {
                return canvas.text(centre, Align::Centre, &letter.to_string(), side * 0.82, pen.colour);
            }
            LandmarkKind::Belt(way) => return canvas.text(centre, Align::Centre, way.arrow(), side * 0.82, pen.colour),
            LandmarkKind::Key => {
                canvas.circle(at(-0.19, 0.0), side * 0.15, None, Some(pen));
                &[[-0.04, 0.0, 0.38, 0.0], [0.3, 0.0, 0.3, 0.2]]
            }
            LandmarkKind::Switch => &[[-0.3, 0.25, 0.3, 0.25], [0.0, 0.25, 0.2, -0.3]],
            LandmarkKind::Barrier => &[[-0.24, -0.32, -0.24, 0.32], [0.0, -0.32, 0.0, 0.32], [0.24, -0.32, 0.24, 0.32]],
            LandmarkKind::Crate => &[[-0.32, -0.32, 0.32, 0.32], [-0.32, 0.32, 0.32, -0.32]],
            LandmarkKind::Lava => &[],
        };
        strokes.iter().for_each(|&[x, y, to_x, to_y]| canvas.line(at(x, y), at(to_x, to_y), pen));
    }
}
