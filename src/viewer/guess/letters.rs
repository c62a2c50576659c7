//! The letters of the actions or of the marks, as they look wherever the tab shows one.

use bevy_egui::egui::{Align2, Painter, Pos2, Rect, StrokeKind, Vec2, vec2};

use crate::automaton::{Alphabet, Symbol};
use crate::classroom::{Over, Puzzle};
use crate::diagram::{Colour, Palette};
use crate::scenery::Scenery;
use crate::timeline::Spelling;
use crate::viewer::theme::{bold, regular};

const LONGEST_NAME: usize = 14;
const GAP: f32 = 2.0;

pub struct Letters {
    pub alphabet: Alphabet,
    pub palette: &'static Palette,
    looks: Vec<(String, Colour)>,
}

impl Letters {
    /// A mark has the colour that it has on the map. Levers differ in colour too, so that a pattern stands out.
    pub fn of(puzzle: &Puzzle, over: Over, palette: &'static Palette) -> Self {
        let (alphabet, spelling) = (puzzle.alphabet(over).clone(), Spelling::of(puzzle.target()));
        let action_colour = |action: Symbol| match puzzle.map() {
            Some(_) if over == Over::Both => palette.outline,
            Some(_) => palette.prefix,
            None => palette.series[action.index() % palette.series.len()],
        };
        let look = |name: &str| match (puzzle.actions().symbol(name).filter(|_| over != Over::Marks), puzzle.map()) {
            (Some(action), _) => (spelling.glyph(action).chars().take(LONGEST_NAME).collect(), action_colour(action)),
            (None, world) => (name.to_owned(), world.map_or(palette.suffix, |it| Scenery::new(it, palette).tint(name))),
        };
        Self { looks: alphabet.names().map(look).collect(), alphabet, palette }
    }

    pub fn glyph(&self, symbol: Symbol) -> &str {
        &self.looks[symbol.index()].0
    }

    pub fn colour(&self, symbol: Symbol) -> Colour {
        self.looks[symbol.index()].1
    }

    pub fn width(&self, symbol: Symbol, height: f32) -> f32 {
        height * (0.6 + 0.4 * self.glyph(symbol).chars().count() as f32)
    }

    /// The empty word takes the room of its `λ`.
    pub fn word_width(&self, word: &[Symbol], height: f32) -> f32 {
        (word.iter().map(|&symbol| self.width(symbol, height) + GAP).sum::<f32>() - GAP).max(height)
    }

    /// A letter that is not `is_solid` is an outline.
    pub fn paint(&self, painter: &Painter, centre: Pos2, symbol: Symbol, height: f32, is_solid: bool) {
        let (rect, colour) =
            (Rect::from_center_size(centre, vec2(self.width(symbol, height), height)), self.colour(symbol));
        let (fill, ink) = if is_solid { (colour, colour.ink()) } else { (self.palette.panel, self.palette.text) };
        painter.rect(rect, height * 0.28, fill, (1.5, colour), StrokeKind::Inside);
        painter.text(
            centre,
            Align2::CENTER_CENTER,
            self.glyph(symbol),
            bold((height * 0.6).round().max(4.0)),
            ink.into(),
        );
    }

    /// From `left`, which is half-way up the letters.
    pub fn paint_word(&self, painter: &Painter, mut left: Pos2, word: &[Symbol], height: f32) {
        if word.is_empty() {
            let centre = left + Vec2::X * height / 2.0;
            painter.text(centre, Align2::CENTER_CENTER, "λ", regular((height * 0.7).round()), self.palette.text.into());
        }
        for &symbol in word {
            let width = self.width(symbol, height);
            self.paint(painter, left + Vec2::X * width / 2.0, symbol, height, true);
            left.x += width + GAP;
        }
    }

    /// As much of the end of `word` as fits.
    pub fn tail<'a>(&self, word: &'a [Symbol], height: f32, mut room: f32) -> &'a [Symbol] {
        let fits = |symbol: &&Symbol| {
            room -= self.width(**symbol, height) + GAP;
            room >= 0.0
        };
        &word[word.len() - word.iter().rev().take_while(fits).count()..]
    }

    /// For a sentence.
    pub fn spell(&self, word: &[Symbol]) -> String {
        const LONGEST: usize = 24;
        let tail = word[word.len().saturating_sub(LONGEST)..].iter().map(|&symbol| self.glyph(symbol));
        let spelt = tail.collect::<Vec<_>>().join(if self.alphabet.is_single_letters() { "" } else { " " });
        if word.len() > LONGEST { format!("…{spelt}") } else { spelt }
    }
}
