//! Stamps as SVG. Each picture is defined once, with its tint in its colours, since not every program that shows
//! SVG has filters.

use base64::Engine;
use indexmap::IndexSet;

use super::key;
use crate::diagram::{Align, Canvas, Colour, Point, Rect, SvgFile};
use crate::scenery::{Art, Entry, Layer, Scenery, Sprite, Stamp};
use crate::world::{Cell, State};

/// In the file's units, as are the sprites' sides.
const CELL: f32 = 64.0;
/// Thin walls and badges overhang the map by this share of a cell.
const MARGIN: f32 = 0.25;
/// A larger map has a plain colour for each cell.
const MOST_CELLS_IN_SPRITES: usize = 20_000;

fn place(at: Point) -> Point {
    (at + Point::new(0.5 + MARGIN, 0.5 + MARGIN)) * CELL
}

/// The map in `state`, with `stamps` on it and `lists` under it. `passed` is as for [`Scenery::cell`].
pub(super) fn file(
    scenery: &Scenery<'_>,
    state: &State,
    passed: Option<Cell>,
    mut stamps: Vec<Stamp>,
    lists: &[Vec<Entry>],
) -> String {
    let (world, palette) = (scenery.world, scenery.palette);
    let map = Point::new(world.width() as f32, world.height() as f32);
    let (entries, corner) = (key::flow(lists, map.x), Point::new(-0.5, map.y - 0.5 + MARGIN));
    let ends = entries.iter().map(|(_, frame)| corner + frame.max);
    let end = ends.fold(map - Point::new(0.5, 0.5), |end, at| Point::new(end.x.max(at.x), end.y.max(at.y)));
    let mut file = SvgFile::new(place(end) + Point::new(MARGIN, MARGIN) * CELL, palette);
    for (entry, frame) in entries {
        let (side, start) = (frame.size().y, corner + frame.min);
        let chip = Rect::new(place(start), frame.size() * CELL);
        entry.fill.inspect(|&fill| file.rect(chip, 0.25 * side * CELL, fill));
        let indent = if entry.icon.is_empty() { 0.75 } else { 1.15 };
        file.text(
            place(start + Point::new(indent, 0.5) * side),
            Align::Left,
            &entry.text,
            key::TEXT * side * CELL,
            entry.ink,
        );
        let placed = |stamp: &Stamp| Stamp { at: start + (stamp.at + Point::new(0.5, 0.5)) * side, ..stamp.clone() };
        stamps.extend(entry.icon.iter().map(|stamp| placed(stamp).sized(side)));
    }
    let tiles = world.cells().flat_map(|cell| scenery.cell(state, cell, passed));
    if world.width() * world.height() <= MOST_CELLS_IN_SPRITES {
        stamps.extend(tiles);
    } else {
        paint_flat(&mut file, scenery);
        stamps.extend(tiles.filter(|stamp| !stamp.layer_is_below(Layer::Fixture)));
    }
    stamps.sort_by(|one, other| one.depth.total_cmp(&other.depth));

    // Older programs know a link only by this name.
    file.put(format_args!(r#"<g xmlns:xlink="http://www.w3.org/1999/xlink" font-weight="bold">"#));
    // Not every program keeps a symbol within its box.
    file.put(format_args!(r#"<clipPath id="cell"><rect width="64" height="64"/></clipPath>"#));
    let mut defined = IndexSet::new();
    for stamp in &stamps {
        let (at, size) = (place(stamp.at), stamp.size * (stamp.scale * CELL));
        match &stamp.art {
            Art::Letter(letter) => {
                file.text(at, Align::Centre, &letter.to_string(), size.y * Art::LETTER_SIZE, stamp.tint)
            }
            art => {
                let Colour([red, green, blue, opacity]) = stamp.tint;
                let (id, is_new) = defined.insert_full((art, [red, green, blue]));
                if is_new {
                    let inner = picture(art, [red, green, blue]);
                    file.put(format_args!(
                        r##"<symbol id="s{id}" viewBox="0 0 64 64" preserveAspectRatio="none"><g clip-path="url(#cell)"{inner}</g></symbol>"##
                    ));
                }
                let Point { x, y } = at - size * 0.5;
                let mut extras = String::new();
                if stamp.angle != 0.0 {
                    extras += &format!(r#" transform="rotate({:.0} {} {})""#, stamp.angle.to_degrees(), at.x, at.y);
                }
                if opacity < u8::MAX {
                    extras += &format!(r#" opacity="{:.2}""#, f32::from(opacity) / 255.0);
                }
                let Point { x: width, y: height } = size;
                file.put(format_args!(
                    r##"<use xlink:href="#s{id}" x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}"{extras}/>"##
                ));
            }
        }
    }
    file.put(format_args!("</g>"));
    file.finish()
}

/// The end of a group's tag, and its contents.
fn picture(art: &Art, tint: [u8; 3]) -> String {
    match art {
        Art::Sprite(sprite) => tinted(*sprite, tint),
        Art::Png(png) => {
            let data = base64::engine::general_purpose::STANDARD.encode(&png.0);
            format!(r#"><image width="64" height="64" xlink:href="data:image/png;base64,{data}"/>"#)
        }
        Art::Letter(_) => ">".to_owned(),
    }
}

/// Sprites write every colour as `"#rgb"` or `"#rrggbb"`.
fn tinted(sprite: Sprite, tint: [u8; 3]) -> String {
    let (_, own) = sprite.svg().split_once(r#"viewBox="0 0 64 64""#).unwrap_or_default();
    let mut pieces = own.trim_end().trim_end_matches("</svg>").split("\"#");
    let mut text = format!(r##" fill="#000"{}"##, pieces.next().unwrap_or_default());
    for piece in pieces {
        let (digits, rest) = piece.split_once('"').unwrap_or_default();
        let width = digits.len() / 3;
        let channel = |index: usize| {
            let level = u32::from_str_radix(&digits[index * width..][..width], 16).unwrap_or(0);
            (level * if width == 1 { 17 } else { 1 } * u32::from(tint[index]) / 255) as u8
        };
        text += &format!("\"{}\"{rest}", Colour([channel(0), channel(1), channel(2), u8::MAX]));
    }
    text
}

/// One rectangle for each run of a colour.
fn paint_flat(file: &mut SvgFile, scenery: &Scenery<'_>) {
    for y in 0..scenery.world.height() {
        let colours: Vec<Colour> = (0..scenery.world.width()).map(|x| scenery.flat_colour(Cell::new(x, y))).collect();
        let mut corner = place(Point::new(-0.5, y as f32 - 0.5));
        for run in colours.chunk_by(|one, next| one == next) {
            let size = Point::new(run.len() as f32, 1.0) * CELL;
            file.rect(Rect::new(corner, size), 0.0, run[0]);
            corner.x += size.x;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sprite_takes_its_tint() {
        for &sprite in Sprite::ALL {
            let text = format!("<symbol{}</symbol>", tinted(sprite, [255, 0, 0]));
            let document = roxmltree::Document::parse(&text).unwrap_or_else(|error| panic!("{sprite:?}: {error}"));
            let paints = document.descendants().flat_map(|node| node.attributes()).map(|attribute| attribute.value());
            let colours: Vec<&str> = paints.filter(|paint| paint.starts_with('#')).skip(1).collect();
            assert!(!colours.is_empty() && colours.iter().all(|colour| colour.ends_with("0000")), "{sprite:?}");
        }
    }
}
