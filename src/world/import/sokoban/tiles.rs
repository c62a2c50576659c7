//! A level's rows as a scene's map.

use crate::files::Problem;
use crate::world::World;
use crate::world::import::{Line, too_large};

pub(super) const PLAYER_ON_TARGET: char = '&';
const PLAYER: [char; 2] = ['@', PLAYER_ON_TARGET];

pub(super) fn scene_letter(letter: char) -> Option<char> {
    match letter {
        ' ' | '\u{a0}' | '-' | '_' => Some('.'),
        '.' => Some('+'),
        '#' | '@' | '$' | '*' => Some(letter),
        '+' | 'P' => Some(PLAYER_ON_TARGET),
        'p' => Some('@'),
        'b' => Some('$'),
        'B' => Some('*'),
        _ => None,
    }
}

pub(super) fn map(rows: &[Line<'_>]) -> Result<Vec<String>, Problem> {
    let mut map = Vec::new();
    let mut has_player = false;
    for row in rows {
        let tiles = decode(row, &mut has_player)?;
        map.extend(tiles.split_terminator('|').map(str::to_owned));
        if map.len() > World::MAX_SIDE || tiles.split('|').any(|tiles| tiles.len() > World::MAX_SIDE) {
            return Err(Problem::at(row.span(), too_large()));
        }
    }
    if !has_player {
        return Err(Problem::at(rows[0].span(), "the level that starts here has no player (`@` or `+`)"));
    }
    Ok(map)
}

/// The tiles of one line, with its repeats spelled out and `|` between its rows.
fn decode(row: &Line<'_>, has_player: &mut bool) -> Result<String, Problem> {
    const MOST_TILES: usize = (World::MAX_SIDE + 1) * World::MAX_SIDE;
    let (mut tiles, mut repeat) = (String::new(), None::<usize>);
    let (mut open_groups, mut player) = (Vec::new(), None);
    for (span, letter) in row.letters() {
        if let Some(digit) = letter.to_digit(10) {
            repeat = Some((repeat.unwrap_or(0) * 10 + digit as usize).min(World::MAX_SIDE + 1));
            continue;
        }
        let (start, count) = match (letter, repeat.take()) {
            (_, Some(0)) | (')', Some(_)) => return Err(Problem::at(span, "the count before this repeats nothing")),
            ('(', count) => {
                open_groups.push((tiles.len(), count.unwrap_or(1)));
                continue;
            }
            (')', _) => open_groups.pop().ok_or_else(|| Problem::at(span.clone(), "this closes no group"))?,
            (_, count) => {
                let tile = if letter == '|' { Some(letter) } else { scene_letter(letter) };
                tiles.push(tile.ok_or_else(|| unknown_tile(span.clone(), letter))?);
                (tiles.len() - 1, count.unwrap_or(1))
            }
        };
        let is_player = letter != ')' && tiles.ends_with(PLAYER);
        player = if is_player { Some(start) } else { player };
        if is_player && std::mem::replace(has_player, true) || count > 1 && player >= Some(start) {
            return Err(Problem::at(span, "a level has exactly one player, and this is a second"));
        }
        let end = tiles.len();
        if start + (end - start) * count > MOST_TILES || open_groups.len() > MOST_TILES {
            return Err(Problem::at(row.span(), too_large()));
        }
        (1..count).for_each(|_| tiles.extend_from_within(start..end));
    }
    if open_groups.is_empty() { Ok(tiles) } else { Err(Problem::at(row.span(), "a group in this row is never closed")) }
}

/// Whether walls, and crates on targets, keep the player from the map's edge.
pub(super) fn is_enclosed(map: &[String]) -> bool {
    let mut tiles: Vec<Vec<u8>> = map.iter().map(|row| row.clone().into_bytes()).collect();
    let mut open = Vec::from_iter(map.iter().enumerate().find_map(|(y, row)| Some((row.find(PLAYER)?, y))));
    while let Some((x, y)) = open.pop() {
        let Some(tile) = tiles.get_mut(y).and_then(|row| row.get_mut(x)) else { return false };
        if !b"#*".contains(&std::mem::replace(tile, b'#')) {
            open.extend([(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))]);
        }
    }
    true
}

fn unknown_tile(span: std::ops::Range<usize>, letter: char) -> Problem {
    match letter {
        '\t' => Problem::at(span, "a tab could stand for any number of cells").with_help("write spaces or `-`"),
        _ => Problem::at(span, format!("{letter:?} is not a Sokoban tile"))
            .with_help("the tiles are `#`, `@`, `+`, `$`, `*`, `.`, and a space, `-` or `_` for floor"),
    }
}
