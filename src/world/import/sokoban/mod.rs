//! Collections of Sokoban levels, in the XSB and SOK text forms.

mod collection;
mod tiles;

use super::{Line, lines, stem};
use crate::files::{InputError, Problem, Source};
use crate::world::{Condition, Ground, Scene, Tile};
use collection::{has_player, is_row, is_stray_row, next_level, note, outside_comments, without_rules};
use tiles::PLAYER_ON_TARGET;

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
            let map = tiles::map(&without_rules(rows.clone()))?;
            if !tiles::is_enclosed(&map) {
                check_whole(&source.text, &rows)?;
            }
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

/// A level that is open to the outside may have been cut, by a blank line or by a row that was not taken for one.
fn check_whole(text: &str, rows: &[Line<'_>]) -> Result<(), Problem> {
    let lines = || outside_comments(lines(text));
    let (first, last) = (rows[0].start, rows[rows.len() - 1].start);
    let walled = || lines().filter(|line| is_stray_row(line.text));
    let neighbours = [walled().take_while(|line| line.start < first).last(), walled().find(|line| line.start > last)];
    let is_in_a_level = |line: &Line<'_>| {
        let mut lines = lines();
        let mut levels = std::iter::from_fn(|| next_level(&mut lines));
        levels.any(|level| has_player(&level) && level.iter().any(|row| row.start == line.start))
    };
    match neighbours.into_iter().flatten().find(|line| !is_in_a_level(line)) {
        Some(line) => {
            Err(Problem::at(line.span(), "this looks like a row of the level, which has no wall all round without it")
                .with_help("a level's rows have only tiles in them, and no blank line or comment between them"))
        }
        None => Ok(()),
    }
}
