//! Which lines of a collection are the rows of its levels.

use super::tiles::scene_letter;
use crate::world::World;
use crate::world::import::Line;

const FLOOR: [char; 5] = [' ', '\u{a0}', '-', '_', '\t'];
/// A crate on a target can stand in for a wall.
const EDGE: [char; 3] = ['#', '*', 'B'];

/// The value of a line such as `Title: Tiny`.
pub(super) fn note<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    line.split_once(':').filter(|(written, _)| written.trim().eq_ignore_ascii_case(key)).map(|(_, value)| value.trim())
}

/// Empties the lines between `Comment:` and `Comment-End:`, and cuts a row's `;` comment off.
pub(super) fn outside_comments<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
) -> impl Iterator<Item = Line<'a>> + Clone {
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

fn is_closed(row: &str) -> bool {
    let is_spare = |letter: char| FLOOR.contains(&letter) || letter.is_ascii_digit() || "()".contains(letter);
    let row = row.trim_matches(is_spare);
    row.starts_with(EDGE) && row.ends_with(EDGE)
}

/// In the run-length form, digits repeat the next tile or `(group)`, and `|` ends a row.
pub(super) fn is_row(line: &str) -> bool {
    let is_part = |letter: char| scene_letter(letter).is_some() || letter.is_ascii_digit() || "()|\t".contains(letter);
    line.chars().all(is_part)
        && (line.contains('#') || line.contains('*') && is_closed(line))
        && !line.ends_with(|last: char| last.is_ascii_digit())
        && !is_heading(line)
}

/// `#1.`, `## 2.`, `#3 -` or `(#4)`, which have only the letters of a run-length row. `###2-` is a row.
fn is_heading(line: &str) -> bool {
    let number = line.trim_start_matches(['#', '(', ' ']);
    number.starts_with(|first: char| first.is_ascii_digit())
        && number.chars().all(|letter| letter.is_ascii_digit() || ".) -".contains(letter))
        && (line.matches('#').count() == 1 || !number.ends_with('-'))
}

/// A row with a slip in it must be an error, and not part one level into two.
fn is_faulty_row(line: &str) -> bool {
    let line = line.trim_matches(FLOOR);
    let has_word = line.as_bytes().windows(3).any(|three| three.iter().all(u8::is_ascii_alphabetic));
    line.starts_with('#') && line.ends_with('#') && !has_word
}

/// Whether a line could have been meant as a row, whether or not it is one.
pub(super) fn is_stray_row(line: &str) -> bool {
    is_row(line) || line.matches('#').nth(1).is_some() && !line.trim_start().starts_with(';') && !is_heading(line)
}

/// Whether a line with no wall can stand between two rows. A rule of dashes parts two levels.
fn is_open_row(line: &str) -> bool {
    line.chars().all(|letter| scene_letter(letter).is_some())
        && (line.len() == 1 || !line.trim_matches(FLOOR).is_empty())
}

pub(super) fn has_player(rows: &[Line<'_>]) -> bool {
    rows.iter().any(|row| row.text.contains(['@', '+', 'p', 'P']))
}

/// The next run of rows that is more than a banner or a rule. Rows past the size limit are dropped but for one.
pub(super) fn next_level<'a>(lines: &mut (impl Iterator<Item = Line<'a>> + Clone)) -> Option<Vec<Line<'a>>> {
    let is_walled = |line: &Line<'_>| is_row(line.text) || is_faulty_row(line.text);
    loop {
        let mut rows = vec![lines.find(is_walled)?];
        // Open rows count only if a walled one follows them.
        let mut walled = 1;
        let mut ahead = lines.clone();
        while let Some(row) = ahead.next() {
            let has_wall = is_walled(&row);
            if !has_wall && !is_open_row(row.text) {
                break;
            }
            rows.truncate(World::MAX_SIDE);
            rows.push(row);
            if has_wall {
                (walled, *lines) = (rows.len(), ahead.clone());
            }
        }
        rows.truncate(walled);
        let has = |tile| rows.iter().any(|row| row.text.contains(tile));
        if has_player(&rows) || has('$') || rows.len() > 1 && has('.') || rows.len() > World::MAX_SIDE {
            return Some(rows);
        }
    }
}

/// Drops a line of `*` above or below a level whose own edge is all wall.
pub(super) fn without_rules(mut rows: Vec<Line<'_>>) -> Vec<Line<'_>> {
    let is_all = |row: &Line<'_>, tile| row.text.trim_matches(FLOOR).chars().all(|letter| letter == tile);
    if matches!(&rows[..], [.., edge, rule] if is_all(rule, '*') && is_all(edge, '#')) {
        rows.pop();
    }
    if matches!(&rows[..], [rule, edge, ..] if is_all(rule, '*') && is_all(edge, '#')) {
        rows.remove(0);
    }
    rows
}
