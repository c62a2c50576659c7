//! An author's own names and pictures for what is on the map.

use super::scene::DEFAULT_LEGEND;
use super::{Cell, Look, Tile, World};

impl World {
    /// Of a thing, or of a letter in `looks`.
    pub fn look(&self, letter: char) -> Option<&Look> {
        self.scene.looks.get(&letter).or_else(|| Some(&self.scene.legend.get(&letter)?.thing()?.look))
    }

    /// Of the cell's tile. Under the start, a crate or a thing, it is that of the tile's default letter.
    pub fn ground_look(&self, cell: Cell) -> Option<&Look> {
        if self.scene.looks.is_empty() {
            return None;
        }
        let (letter, tile) = (self.letter(cell), self.tile(cell));
        let usual = || DEFAULT_LEGEND.iter().find(|(_, usual)| usual == tile).map(|&(letter, _)| letter);
        let letter = if self.scene.tile_of(letter) == Some(tile) { letter } else { usual()? };
        self.scene.looks.get(&letter)
    }

    pub fn agent_look(&self) -> Option<&Look> {
        self.look_of_tile(|tile| matches!(tile, Tile::Start(_)))
    }

    pub fn crate_look(&self) -> Option<&Look> {
        self.look_of_tile(|tile| matches!(tile, Tile::Crate(_)))
    }

    fn look_of_tile(&self, is_wanted: impl Fn(&Tile) -> bool) -> Option<&Look> {
        let mut looks = self.scene.looks.iter();
        looks.find(|&(&letter, _)| self.scene.tile_of(letter).is_some_and(&is_wanted)).map(|(_, look)| look)
    }

    /// What the author calls the thing that is fixed in the cell, or else its tile, unless that is floor.
    pub fn cell_name(&self, cell: Cell) -> Option<&str> {
        let thing = self.things_at(&self.start, cell).into_iter().find(|thing| thing.is_fixed).map(|thing| thing.look);
        let ground = || self.ground_look(cell).filter(|_| *self.tile(cell) != Tile::Floor);
        thing.or_else(ground).map(|look| look.name.as_str())
    }

    /// The scene's text without the lines of `looks`, which no observation depends on.
    pub(crate) fn text_without_looks(&self) -> String {
        let text = &self.source.text;
        let Some((key, value)) = self.spans.fields.get("looks") else { return text.clone() };
        let after = text[value.end..].trim_start_matches(' ');
        [text[..key.start].trim_end(), after.strip_prefix(',').unwrap_or(after)].concat()
    }
}
