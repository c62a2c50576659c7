//! Collections of Sokoban levels, in the XSB and SOK text forms.

use super::{Line, lines, stem, too_large};
use crate::files::{InputError, Problem, Source};
use crate::world::{Condition, Ground, Scene, Tile, World};

const FLOOR: [char; 4] = [' ', '-', '_', '\t'];
const PLAYER_ON_TARGET: char = '&';

/// The scene of one level, counting from 1.
pub fn sokoban(source: &Source, level: usize) -> Result<Source, InputError> {
    let scene = read(source, level).map_err(|problem| source.errors(vec![problem]))?;
    Ok(Source::new(&source.name, scene.to_string()))
}

fn read(source: &Source, level: usize) -> Result<Scene, Problem> {
    let mut lines = outside_comments(lines(&source.text));
    let mut count = 0;
    while let Some(rows) = next_level(&mut lines) {
        count += 1;
        if count == level {
            let notes = lines.take_while(|line| !is_row(line.text));
            let title = notes.filter_map(|line| note(line.text, "title")).find(|title| !title.is_empty());
            let map = map(&rows)?;
            let is_on_target = map.iter().any(|row| row.contains(PLAYER_ON_TARGET));
            return Ok(Scene {
                name: title
                    .map_or_else(|| format!("{} {level}", stem(source)), |title| title.chars().take(200).collect()),
                about: format!("Sokoban level {level} of {}: push every crate onto a target.", stem(source)),
                map,
                legend: is_on_target.then_some((PLAYER_ON_TARGET, Tile::Start(Ground::Target))).into_iter().collect(),
                accept: Condition::CratesPlaced,
                ..Scene::default()
            });
        }
    }
    Err(match count {
        0 => Problem::new("there is no Sokoban level in this file")
            .with_help("a level is rows of `#` (wall), `@` (player), `$` (crate) and `.` (target)"),
        _ => Problem::new(format!("there is no level {level}: the levels are 1 to {count}")),
    })
}

/// The value of a line such as `Title: Tiny`.
fn note<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    line.split_once(':').filter(|(written, _)| written.trim().eq_ignore_ascii_case(key)).map(|(_, value)| value.trim())
}

/// Empties the lines between `Comment:` and `Comment-End:`, and cuts a row's `;` comment off.
fn outside_comments<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> impl Iterator<Item = Line<'a>> + Clone {
    let is_end = |line: &Line<'_>| {
        let head = line.text.trim_start().get(.."comment-end".len());
        head.is_some_and(|head| ["comment-end", "comment_end"].iter().any(|end| head.eq_ignore_ascii_case(end)))
    };
    // A `Comment:` that is never closed is a one-line note, so look ahead for the end.
    let mut rest = lines;
    let mut hidden_until = 0;
    std::iter::from_fn(move || {
        let line = rest.next()?;
        if line.start >= hidden_until && note(line.text, "comment").is_some() {
            let next_mark = rest.clone().find(|line| is_end(line) || note(line.text, "comment").is_some());
            hidden_until = next_mark.filter(is_end).map_or(0, |end| end.start);
        }
        let text = match line.text.split_once(';') {
            _ if line.start < hidden_until => "",
            Some((row, _)) if is_row(row) => row.trim_end(),
            _ => line.text,
        };
        Some(Line { text, ..line })
    })
}

fn scene_letter(letter: char) -> Option<char> {
    match letter {
        ' ' | '-' | '_' => Some('.'),
        '.' => Some('+'),
        '#' | '@' | '$' | '*' => Some(letter),
        '+' | 'P' => Some(PLAYER_ON_TARGET),
        'p' => Some('@'),
        'b' => Some('$'),
        'B' => Some('*'),
        _ => None,
    }
}

/// Digits repeat the next tile, and `|` ends a row, in the run-length form.
fn is_row(line: &str) -> bool {
    let is_part = |letter: char| scene_letter(letter).is_some() || letter.is_ascii_digit() || "|\t".contains(letter);
    line.chars().all(is_part) && line.contains('#') && !line.ends_with(|last: char| last.is_ascii_digit())
}

/// A row with a slip in it must be an error, and not part one level into two.
fn is_faulty_row(line: &str) -> bool {
    let line = line.trim_matches(FLOOR);
    let is_heading = line.as_bytes().windows(3).any(|three| three.iter().all(u8::is_ascii_alphabetic));
    line.starts_with('#') && line.ends_with('#') && !is_heading
}

/// Whether a line with no wall can stand between two rows. A rule of dashes parts two levels.
fn is_open_row(line: &str) -> bool {
    line.chars().all(|letter| scene_letter(letter).is_some())
        && (line.len() == 1 || !line.trim_matches(FLOOR).is_empty())
}

/// The next run of rows that has more than walls in it. Rows past the size limit are dropped but for one.
fn next_level<'a>(lines: &mut (impl Iterator<Item = Line<'a>> + Clone)) -> Option<Vec<Line<'a>>> {
    let is_walled = |line: &Line<'_>| is_row(line.text) || is_faulty_row(line.text);
    loop {
        let mut rows = vec![lines.find(is_walled)?];
        let mut has_pieces = false;
        loop {
            has_pieces |= rows.last().is_some_and(|row| row.text.contains(['@', '+', '$', '*', '.', 'p', 'P']));
            let mut ahead = lines.clone();
            let continues = |line: &Line<'_>| {
                is_walled(line) || (is_open_row(line.text) && lines.clone().nth(1).is_some_and(|line| is_walled(&line)))
            };
            let Some(row) = ahead.next().filter(continues) else { break };
            *lines = ahead;
            rows.truncate(World::MAX_SIDE);
            rows.push(row);
        }
        if has_pieces {
            return Some(rows);
        }
    }
}

fn map(rows: &[Line<'_>]) -> Result<Vec<String>, Problem> {
    let mut map = Vec::new();
    let mut has_player = false;
    for row in rows {
        let (mut tiles, mut repeat) = (String::new(), None::<usize>);
        for (span, letter) in row.letters() {
            if let Some(digit) = letter.to_digit(10) {
                repeat = Some((repeat.unwrap_or(0) * 10 + digit as usize).min(World::MAX_SIDE + 1));
            } else if letter == '|' {
                map.push(std::mem::take(&mut tiles));
            } else {
                let tile = scene_letter(letter).ok_or_else(|| unknown_tile(span.clone(), letter))?;
                let count = repeat.take().unwrap_or(1);
                if ['@', PLAYER_ON_TARGET].contains(&tile) && (std::mem::replace(&mut has_player, true) || count != 1) {
                    return Err(Problem::at(span, "a level has exactly one player, and this is a second"));
                }
                tiles.extend(std::iter::repeat_n(tile, count));
            }
            if tiles.len() > World::MAX_SIDE || map.len() + usize::from(!tiles.is_empty()) > World::MAX_SIDE {
                return Err(Problem::at(row.span(), too_large()));
            }
        }
        map.extend((!tiles.is_empty()).then_some(tiles));
    }
    if !has_player {
        return Err(Problem::at(rows[0].span(), "the level that starts here has no player (`@` or `+`)"));
    }
    Ok(map)
}

fn unknown_tile(span: std::ops::Range<usize>, letter: char) -> Problem {
    match letter {
        '\t' => Problem::at(span, "a tab could stand for any number of cells").with_help("write spaces or `-`"),
        _ => Problem::at(span, format!("{letter:?} is not a Sokoban tile"))
            .with_help("the tiles are `#`, `@`, `+`, `$`, `*`, `.`, and a space, `-` or `_` for floor"),
    }
}
