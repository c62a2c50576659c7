//! What the sheets' titles say of one another. A title is a list of clauses, such as "keys = 1; guard at (7,3)".

use super::Job;
use super::pages::{Index, Page};
use crate::diagram::Sheet;

const BETWEEN_CLAUSES: &str = "; ";
pub(super) const START: &str = "at the start";

fn clauses(title: &str) -> impl Iterator<Item = &str> + Clone {
    title.split(" · ").next().unwrap_or(title).split(BETWEEN_CLAUSES)
}

/// What a clause is about: all before its first cell or its value.
fn subject(clause: &str) -> &str {
    clause.split(['(', '=']).next().unwrap_or(clause)
}

/// The title of the page from which `page` is first reached.
pub(super) fn before<'a>(job: &Job, index: &Index, pages: &'a [Page], page: &Page) -> &'a str {
    let parent = job.tree.parent(page.states[0].0).and_then(|(parent, _)| index.page_of(parent));
    parent.map_or("", |parent| &pages[parent as usize].title)
}

/// The clauses of `title` that `before` lacks. Of a list of cells, only the new ones are kept.
fn news(title: &str, before: &str) -> Vec<String> {
    let trimmed = |clause: &str| {
        let old = clauses(before).find(|old| subject(old) == subject(clause)).unwrap_or_default();
        let kept: Vec<&str> = clause.split(' ').filter(|word| !(word.starts_with('(') && old.contains(word))).collect();
        if kept.iter().any(|word| word.starts_with('(')) { kept.join(" ") } else { clause.to_owned() }
    };
    clauses(title).filter(|&own| clauses(before).all(|old| old != own)).map(trimmed).collect()
}

/// Ever shorter: what is new since the sheet `before`, the first of that, and then only its cells.
pub(super) fn briefs(title: &str, before: &str) -> Vec<String> {
    let (all, news) = (clauses(title).collect::<Vec<_>>(), news(title, before));
    let more = if news == all { "" } else { "+ " };
    let first = news.first().map_or(all[0], String::as_str).trim_start_matches("at the ");
    let mut briefs = vec![all.join(BETWEEN_CLAUSES)];
    briefs.extend((!news.is_empty()).then(|| format!("{more}{}", news.join(BETWEEN_CLAUSES))));
    briefs.push(format!("{more}{first}"));
    briefs.extend(all[0].find('(').filter(|_| all.len() == 1).map(|cells| all[0][cells..].replace(['(', ')'], "")));
    briefs
}

/// The clauses that name no cell, if there are any. The sheet itself shows where things are.
pub(super) fn without_cells(title: &str) -> Option<String> {
    let kept: Vec<&str> = clauses(title).filter(|clause| !clause.contains('(')).collect();
    (!kept.is_empty()).then(|| kept.join(BETWEEN_CLAUSES))
}

/// A title leaves out what is as at the start. This says that of a clause which no longer holds, if words can.
fn undone(clause: &str) -> Option<String> {
    let count = clause.contains('=').then(|| format!("{}= 0", subject(clause)));
    let switch = || clause.strip_suffix(" on").map(|name| format!("{name} off"));
    count.or_else(switch).or_else(|| clause.starts_with("carrying ").then(|| format!("not {clause}")))
}

/// What one step changes, in ever fewer clauses.
pub(super) fn changes(title: &str, before: &str) -> Vec<String> {
    let is_lost = |old: &&str| clauses(title).all(|own| subject(own) != subject(old));
    let mut changes = news(title, before);
    changes.retain(|change| change != START);
    changes.extend(clauses(before).filter(is_lost).filter_map(undone));
    if changes.is_empty() {
        changes = clauses(title).map(str::to_owned).collect();
    }
    (1..=changes.len()).rev().map(|count| changes[..count].join(BETWEEN_CLAUSES)).collect()
}

/// Puts the sheet's number before each of its titles, with that of the sheet that it leads on to.
pub(super) fn number(sheet: &mut Sheet, index: u32) {
    let number = sheet.next.map_or(format!("#{}", index + 1), |next| format!("#{} › #{}", index + 1, next + 1));
    for title in sheet.briefs.iter_mut().chain([&mut sheet.title]) {
        *title = format!("{number}  {title}");
    }
    sheet.briefs.push(number);
}
