//! The characters of a scene that the window could not draw.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use indexmap::IndexMap;

use super::{Warning, WarningKind};
use crate::files::Problem;
use crate::world::scene::Span;
use crate::world::{Tile, World};

const MOST_SHOWN: usize = 8;

/// What DejaVu Sans and Noto Emoji have between them. It is a table so that a build without the window can warn too.
static DRAWN: LazyLock<Vec<RangeInclusive<u32>>> = LazyLock::new(|| {
    let range = |text: &str| {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        Some(u32::from_str_radix(first, 16).ok()?..=u32::from_str_radix(last, 16).ok()?)
    };
    include_str!("fonts.txt").split_whitespace().filter_map(range).collect()
});

fn is_drawn(letter: char) -> bool {
    let code = u32::from(letter);
    DRAWN.get(DRAWN.partition_point(|range| *range.end() < code)).is_some_and(|range| range.contains(&code))
}

/// One warning for them all, at the first.
pub fn warning(world: &World) -> Option<Warning> {
    let (scene, spans) = (world.scene(), world.spans());
    let mut lacking: IndexMap<char, Span> = IndexMap::new();
    let mut note = |text: &str, span: Span| {
        for letter in
            text.chars().filter(|&it| !(it.is_ascii() || it.is_whitespace() || it.is_control() || is_drawn(it)))
        {
            lacking.entry(letter).or_insert(span.clone());
        }
    };
    note(&scene.name, spans.value("name").unwrap_or_default());
    note(&scene.about, spans.value("about").unwrap_or_default());
    for (letter, tile) in &scene.legend {
        let (key, value) = spans.legend[letter].clone();
        // The map shows a letter only where it has no picture.
        let is_lettered = *tile.bare() == Tile::Mark || tile.thing().is_some();
        if is_lettered && world.look(*letter).is_none_or(|look| look.picture.is_none()) {
            note(&letter.to_string(), key);
        }
        match tile {
            Tile::Key(name) | Tile::Door(name) | Tile::Switch(name) | Tile::Portal(name) => note(name, value),
            Tile::Thing(thing) => note(&thing.look.name, value),
            _ => {}
        }
    }
    scene.looks.iter().for_each(|(letter, look)| note(&look.name, spans.looks[letter].1.clone()));
    spans.actions.iter().for_each(|(letter, (key, _))| note(&letter.to_string(), key.clone()));
    spans.counters.iter().chain(&spans.rules).for_each(|(name, (key, _))| note(name, key.clone()));

    let shown = lacking.keys().take(MOST_SHOWN).map(|&letter| format!("{letter:?} (U+{:04X})", u32::from(letter)));
    let more = lacking.len().checked_sub(MOST_SHOWN + 1).map(|more| format!("{} more", more + 1));
    let list = shown.chain(more).collect::<Vec<_>>().join(", ");
    let problem = Problem::at(lacking.first()?.1.clone(), format!("the window's fonts lack {list}")).with_help(
        "the world works as it is, but the window shows a box there; a mark or a thing can have a `picture`",
    );
    Some(Warning::new(WarningKind::MissingGlyph, problem))
}

#[cfg(all(test, feature = "gui"))]
mod tests {
    use ab_glyph::{Font, FontRef};

    #[test]
    fn the_table_is_that_of_the_windows_fonts() {
        let files = [dejavu::sans::regular(), epaint_default_fonts::NOTO_EMOJI_REGULAR];
        let fonts = files.map(|file| FontRef::try_from_slice(file).unwrap());
        let is_wrong =
            |&letter: &char| super::is_drawn(letter) != fonts.iter().any(|font| font.glyph_id(letter).0 != 0);
        assert_eq!(('\0'..=char::MAX).filter(is_wrong).collect::<Vec<_>>(), []);
    }
}
