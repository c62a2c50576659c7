//! The sheets of the map layout.

use indicatif::HumanCount;

use super::{Painter, SCALE_FOR_ARROWHEADS, SCALE_FOR_EDGES};
use crate::diagram::label::{shorten, text_width};
use crate::diagram::{Align, Canvas, Excerpt, Landmark, LandmarkKind, LandmarkTile, Point, Rect, Sheet};

const SCALE_FOR_LANDMARKS: f32 = 0.045;
/// In pixels.
const SMALLEST_TITLE: f32 = 8.0;

/// In pixels. A symbol that would be smaller in the corner of a vacant cell takes all of it, and so does a picture.
const SMALLEST_CORNER_SYMBOL: f32 = 10.0;
const SMALLEST_CORNER_PICTURE: f32 = 20.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    UnderEdges,
    OverStates,
}

impl<C: Canvas> Painter<'_, C> {
    pub(super) fn sheet(&mut self, sheet: &Sheet) {
        let frame = sheet.frame.lerp(sheet.from, self.unsettled);
        if !frame.overlaps(self.visible) {
            return;
        }
        let scale = self.view.scale;
        let (pixels, header) = (self.on_screen(frame), sheet.header * scale);
        self.canvas.rect(pixels, (header * 0.3).min(16.0), self.palette.panel);
        if scale >= SCALE_FOR_EDGES {
            let corner = if scale >= SCALE_FOR_ARROWHEADS && sheet.ground.len() <= 400 { 9.0 * scale } else { 0.0 };
            for tile in sheet.ground.iter().map(|tile| Rect::new(frame.min + tile.min, tile.size())) {
                if tile.overlaps(self.visible) {
                    self.canvas.rect(self.on_screen(tile), corner, self.palette.ground);
                }
            }
        }
        self.landmarks(sheet, Pass::UnderEdges);
    }

    /// A square for each sheet of the whole map, with the one on show and its neighbours picked out.
    pub(super) fn overview(&mut self, excerpt: &Excerpt) {
        let (palette, frame) = (self.palette, self.on_screen(excerpt.overview));
        let header = self.diagram.sheets[0].header * self.view.scale;
        self.canvas.rect(frame, (header * 0.3).min(16.0), palette.panel);
        let (title, at) =
            (format!("all {} sheets", HumanCount(excerpt.sheets as u64)), Point::new(0.3, Sheet::TITLE_AT.y));
        self.canvas.text(frame.min + at * header, Align::Left, &title, header * Sheet::TITLE_SIZE, palette.muted);
        let corner = Point::new(0.3, 1.2) * header;
        let room = frame.size() - corner - Point::new(0.3, 0.3) * header;
        let columns = (excerpt.sheets as f32 * room.x / room.y).sqrt().ceil().max(1.0) as usize;
        let side = (room.x / columns as f32).min(room.y / excerpt.sheets.div_ceil(columns) as f32);
        let square = |sheet: usize| {
            let place = Point::new((sheet % columns) as f32, (sheet / columns) as f32);
            Rect::new(frame.min + corner + place * side, Point::new(side, side) * 0.8)
        };
        (0..excerpt.sheets)
            .for_each(|sheet| self.canvas.rect(square(sheet), 0.0, palette.state.mix(palette.edge, 0.3)));
        let neighbours = excerpt.neighbours.iter().map(|&sheet| (sheet, palette.fresh));
        for (sheet, colour) in neighbours.chain([(excerpt.own, palette.current)]) {
            self.canvas.rect(square(sheet as usize).expand((1.5 - 0.4 * side).max(0.0)), 0.0, colour);
        }
    }

    /// The fullest of its titles that can be read. It goes over the leaps, which may cross it.
    pub(super) fn title(&mut self, sheet: &Sheet) {
        let frame = sheet.frame.lerp(sheet.from, self.unsettled);
        let (pixels, header) = (self.on_screen(frame), sheet.header * self.view.scale);
        let usual = (header * Sheet::TITLE_SIZE).max(11.5).min(header * 1.05);
        if !frame.overlaps(self.visible) || usual < SMALLEST_TITLE {
            return;
        }
        let inset = (header * Sheet::TITLE_AT.x).min(0.04 * pixels.size().x);
        let fitting = |text: &str| ((pixels.size().x - 2.0 * inset) / text_width(text, 1.0).max(0.1)).min(usual);
        let titles = || [&sheet.title].into_iter().chain(&sheet.briefs);
        let comfortable = titles().take(3).find(|title| fitting(title) >= usual.min(10.0));
        let (title, size) = match comfortable.or_else(|| titles().find(|title| fitting(title) >= SMALLEST_TITLE)) {
            Some(title) => (title.clone(), fitting(title)),
            None => {
                let shortest = titles().last().unwrap_or(&sheet.title);
                let letters = shortest.chars().count() as f32 * fitting(shortest) / SMALLEST_TITLE;
                if letters < 6.0 {
                    return;
                }
                (shorten(shortest, letters as usize), SMALLEST_TITLE)
            }
        };
        let at = pixels.min + Point::new(inset, Sheet::TITLE_AT.y * header);
        let backing = Point::new(text_width(&title, size), size * 1.1);
        self.canvas.rect(Rect::new(at - Point::new(0.0, backing.y / 2.0), backing), 0.0, self.palette.panel);
        self.canvas.text(at, Align::Left, &title, size, self.palette.text);
    }

    pub(super) fn landmarks(&mut self, sheet: &Sheet, pass: Pass) {
        let frame = sheet.frame.lerp(sheet.from, self.unsettled);
        if self.view.scale < SCALE_FOR_LANDMARKS || !frame.overlaps(self.visible) {
            return;
        }
        let has_circles = self.view.scale >= SCALE_FOR_ARROWHEADS;
        for LandmarkTile { tile, landmark, is_vacant } in &sheet.landmarks {
            let tile = self.on_screen(Rect::new(frame.min + tile.min, tile.size()));
            if !tile.overlaps(self.view.screen) {
                continue;
            }
            // A symbol leaves the middle of its cell to a circle, and lies under a tag. It hides a mere dot.
            let corner = Landmark::corner_of(tile);
            let smallest = if landmark.likeness.is_some() { SMALLEST_CORNER_PICTURE } else { SMALLEST_CORNER_SYMBOL };
            let takes_cell = landmark.kind == LandmarkKind::Crate || (*is_vacant && corner.1 < smallest);
            let (own_pass, (centre, side)) = match has_circles {
                true if !takes_cell => (Pass::OverStates, corner),
                true => (Pass::UnderEdges, (tile.centre(), 0.8 * tile.size().x)),
                false => (Pass::OverStates, (tile.centre(), 0.9 * tile.size().x)),
            };
            if pass == Pass::UnderEdges {
                landmark.paint_ground(self.canvas, tile, self.palette);
            }
            if pass == own_pass {
                landmark.paint_symbol(self.canvas, centre, side, self.palette);
            }
        }
    }
}
