//! Several titled diagrams in one SVG file.

use super::label::text_width;
use super::svg::SvgFile;
use super::{Align, Canvas, Diagram, Marks, Palette, Point, Rect, View};

const MARGIN: f32 = 20.0;
const TITLE_SIZE: f32 = 18.0;
const NOTE_SIZE: f32 = 13.0;
const LINE_SPACING: f32 = 1.5;

pub(crate) struct Figure {
    pub title: String,
    pub diagram: Option<Diagram>,
    pub notes: Vec<String>,
}

impl Figure {
    fn picture_size(&self) -> Point {
        self.diagram.as_ref().map_or(Point::ZERO, |diagram| diagram.bounds().size())
    }

    fn width(&self) -> f32 {
        let notes = self.notes.iter().map(|note| text_width(note, NOTE_SIZE));
        (notes.fold(text_width(&self.title, TITLE_SIZE), f32::max) + 2.0 * MARGIN).max(self.picture_size().x)
    }

    fn height(&self) -> f32 {
        (TITLE_SIZE + self.notes.len() as f32 * NOTE_SIZE) * LINE_SPACING + self.picture_size().y + 2.0 * MARGIN
    }
}

/// One below another.
pub(crate) fn figures(figures: &[Figure], palette: &Palette) -> String {
    let width = figures.iter().map(Figure::width).fold(0.0, f32::max);
    let mut file = SvgFile::new(Point::new(width, figures.iter().map(Figure::height).sum()), palette);
    let mut top = 0.0;
    for figure in figures {
        file.text(
            Point::new(MARGIN, top + MARGIN + TITLE_SIZE / 2.0),
            Align::Left,
            &figure.title,
            TITLE_SIZE,
            palette.text,
        );
        let corner = Point::new(0.0, top + MARGIN + TITLE_SIZE * LINE_SPACING);
        let screen = Rect::new(corner, figure.picture_size());
        if let Some(diagram) = &figure.diagram {
            diagram.paint(
                &mut file,
                &View { screen, centre: diagram.bounds().centre(), scale: 1.0 },
                palette,
                &Marks::default(),
            );
        }
        for (line, note) in figure.notes.iter().enumerate() {
            let at = Point::new(MARGIN, screen.max.y + (line as f32 + 0.5) * NOTE_SIZE * LINE_SPACING);
            file.text(at, Align::Left, note, NOTE_SIZE, palette.muted);
        }
        top += figure.height();
    }
    file.finish()
}
