//! Maps of the MovingAI pathfinding benchmarks.

use super::{Line, lines, stem, too_large};
use crate::files::{InputError, Problem, Source};
use crate::world::{Cell, Ground, Scene, Tile, World};

/// The scene in which an agent walks from `start` to `goal` on this map.
pub fn moving_ai(source: &Source, start: Cell, goal: Cell) -> Result<Source, InputError> {
    let scene = read(source, start, goal).map_err(|problem| source.errors(vec![problem]))?;
    Ok(Source::new(&source.name, scene.to_string()))
}

fn read(source: &Source, start: Cell, goal: Cell) -> Result<Scene, Problem> {
    let mut lines = lines(&source.text).filter(|line| !line.text.is_empty());
    let (width, height) = header(&mut lines)?;
    let rows: Vec<Line<'_>> = lines.take(height + 1).collect();
    if let Some(extra) = rows.get(height) {
        return Err(Problem::at(
            extra.span(),
            format!("the header says that the map has {height} rows, and this is one more"),
        ));
    } else if rows.len() < height {
        let end = source.text.trim_end().len();
        return Err(Problem::at(end..end, format!("the header says {height} rows, and the map has {}", rows.len())));
    }
    let mut map = rows.iter().map(|row| terrain(row, width)).collect::<Result<Vec<_>, _>>()?;
    for (option, cell, letter) in [("--goal", goal, "G"), ("--start", start, if start == goal { "S" } else { "@" })] {
        let Some((span, _)) = rows.get(cell.y).and_then(|row| cells(row).nth(cell.x)) else {
            return Err(Problem::new(format!("{option} {cell} is outside the map, which is {width} by {height}"))
                .with_help("X is the column and Y the row, from 0 at the top left"));
        };
        if map[cell.y].as_bytes()[cell.x] == b'#' {
            return Err(Problem::at(span, format!("{option} {cell} is not a passable cell")));
        }
        map[cell.y].replace_range(cell.x..=cell.x, letter);
    }
    Ok(Scene {
        name: stem(source),
        about: format!("A MovingAI map, from {start} to {goal}."),
        map,
        legend: (start == goal).then_some(('S', Tile::Start(Ground::Goal))).into_iter().collect(),
        ..Scene::default()
    })
}

/// The width and height. Leaves `lines` at the first row.
fn header<'a>(lines: &mut impl Iterator<Item = Line<'a>>) -> Result<(usize, usize), Problem> {
    const FORM: &str = "a MovingAI map starts with the lines `type octile`, `height N`, `width N` and `map`";
    let (mut width, mut height) = (None, None);
    for line in lines {
        let text = line.text.trim_start();
        let (key, value) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let side = || match value.trim().parse::<u128>() {
            Ok(side) if side > World::MAX_SIDE as u128 => Err(Problem::at(line.span(), too_large())),
            Ok(side @ 1..) => Ok(Some(side as usize)),
            _ => Err(Problem::at(line.span(), format!("expected a whole number above 0 after `{key}`"))),
        };
        let is = |name: &str| key.eq_ignore_ascii_case(name);
        if is("width") {
            width = side()?;
        } else if is("height") {
            height = side()?;
        } else if is("map") {
            let missing = || Problem::at(line.span(), "the header lacks a `height` or a `width`").with_help(FORM);
            return width.zip(height).ok_or_else(missing);
        } else if !is("type") {
            return Err(Problem::at(line.span(), "this is not a line of a MovingAI header").with_help(FORM));
        }
    }
    Err(Problem::new("there is no `map` line").with_help(FORM))
}

fn cells<'a>(row: &'a Line<'_>) -> impl Iterator<Item = (std::ops::Range<usize>, char)> + 'a {
    row.letters().skip_while(|(_, letter)| letter.is_whitespace())
}

fn terrain(row: &Line<'_>, width: usize) -> Result<String, Problem> {
    let tile = |(span, letter): (_, char)| match letter.to_ascii_uppercase() {
        '.' | 'G' | 'S' => Ok('.'),
        // Water cannot be entered from land.
        '@' | 'O' | 'T' | 'W' => Ok('#'),
        _ => Err(Problem::at(span, format!("{letter:?} is not a MovingAI terrain"))
            .with_help("`.`, `G` and `S` are passable; `@`, `O`, `T` and `W` are not")),
    };
    let tiles: String = cells(row).take(width + 1).map(tile).collect::<Result<_, _>>()?;
    if tiles.len() != width {
        let message = format!("the header says {width} columns, and this row has {}", cells(row).count());
        return Err(Problem::at(row.span(), message));
    }
    Ok(tiles)
}
