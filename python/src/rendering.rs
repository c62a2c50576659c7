//! A target in one state, as text and as pixels.

use std::iter::once;
use std::sync::{Arc, LazyLock};

use automaze::automaton::StateId;
use automaze::diagram::{Diagram, Marks, Palette, marked_svg};
use automaze::files::printable;
use automaze::slide::world_svg;
use automaze::world::scene::DEFAULT_LEGEND;
use automaze::world::{Cell, Direction, State, World};
use pyo3::prelude::*;
use resvg::{tiny_skia, usvg};

use crate::refusal;

/// The drawing's cells are 64 pixels across, and Minigrid's 32.
const SCALE: f32 = 0.5;

/// The map in its own letters, with `@` for the agent and `$` for a crate, and under it what the agent sees.
pub fn text(world: &World, state: &State) -> String {
    let mut text = String::new();
    let wall = |x, y, side, drawn| if world.has_thin_wall(Cell { x, y }, side) { drawn } else { ' ' };
    for y in 0..world.height() {
        let (mut row, mut below) = (String::new(), String::new());
        for x in 0..world.width() {
            row.push(letter(world, state, Cell { x, y }));
            if world.scene().thin_walls && x + 1 < world.width() {
                row.push(wall(x, y, Direction::Right, '|'));
            }
            below.extend([wall(x, y, Direction::Down, '-'), ' ']);
        }
        text.extend([&row, "\n"]);
        if world.scene().thin_walls && y + 1 < world.height() {
            text.extend([below.trim_end(), "\n"]);
        }
    }
    printable(&format!("{text}{}\n", world.view_name(state))).into_owned()
}

fn letter(world: &World, state: &State, cell: Cell) -> char {
    let (own, scene) = (world.letter(cell), world.scene());
    let thing = world.things_at(state, cell).into_iter().rfind(|thing| !thing.is_hidden);
    match thing {
        _ if cell == state.cell() => '@',
        _ if world.has_crate(state, cell) => '$',
        Some(thing) => thing.letter,
        // A cell's own letter may stand for what began there and has left.
        None => {
            let mut letters =
                once(own).chain(DEFAULT_LEGEND.iter().map(|entry| entry.0)).chain(scene.legend.keys().copied());
            letters.find(|&letter| scene.tile_of(letter) == Some(world.tile(cell))).unwrap_or('.')
        }
    }
}

/// Rows of RGB pixels, and their width.
fn pixels(svg: &str, scale: f32) -> PyResult<(Vec<u8>, u32)> {
    static FONTS: LazyLock<Arc<usvg::fontdb::Database>> = LazyLock::new(|| {
        let mut fonts = usvg::fontdb::Database::new();
        fonts.load_font_data(dejavu::sans::regular().to_vec());
        Arc::new(fonts)
    });
    let options = usvg::Options { fontdb: FONTS.clone(), ..usvg::Options::default() };
    let tree = usvg::Tree::from_str(svg, &options).map_err(refusal)?;
    let size = tree.size().to_int_size().scale_by(scale);
    let mut picture = size
        .and_then(|size| tiny_skia::Pixmap::new(size.width(), size.height()))
        .ok_or_else(|| refusal("the picture is empty"))?;
    picture.fill(tiny_skia::Color::WHITE);
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut picture.as_mut());
    Ok((
        picture.pixels().iter().flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).collect(),
        picture.width(),
    ))
}

pub fn world_picture(world: &World, state: &State) -> PyResult<(Vec<u8>, u32)> {
    pixels(&world_svg(world, state, &Palette::DARK), SCALE)
}

pub fn automaton_picture(diagram: &Diagram, state: StateId) -> PyResult<(Vec<u8>, u32)> {
    let marks = Marks { rings: once((state, Palette::DARK.current)).collect(), ..Marks::default() };
    pixels(&marked_svg(diagram, &Palette::DARK, &marks), 1.0)
}
