//! What the sheets' titles say of one another.

use rustc_hash::FxHashMap;

use super::Job;
use crate::automaton::StateId;
use crate::diagram::{Node, Sheet};

const BETWEEN_CLAUSES: &str = "; ";

fn sheet_of(nodes: &[Option<Node>], state: StateId) -> Option<u32> {
    nodes[state.index()]?.sheet
}

/// Finds the sheets that most transitions leave for one other, as when a guard walks on whatever the agent does.
pub(super) fn find_ticks(job: &Job, nodes: &[Option<Node>], sheets: &mut [Sheet]) {
    let (mut totals, mut leaving) = (vec![0; sheets.len()], FxHashMap::<(u32, u32), usize>::default());
    for state in job.dfa.states() {
        let Some(Node { sheet: Some(from), heading: None, .. }) = nodes[state.index()] else { continue };
        for to in job.dfa.row(state).iter().filter_map(|&next| sheet_of(nodes, next)) {
            totals[from as usize] += 1;
            if to != from && !sheets[to as usize].ground.is_empty() {
                *leaving.entry((from, to)).or_default() += 1;
            }
        }
    }
    // The tags of one or two states are few enough to read.
    let least = 2 * job.dfa.alphabet().len();
    for ((from, to), count) in leaving {
        if count > least && 3 * count > 2 * totals[from as usize] {
            sheets[from as usize].next = Some(to);
        }
    }
}

/// Gives each sheet its briefer titles, and numbers the sheets if some lead on to others.
pub(super) fn shorten(job: &Job, nodes: &[Option<Node>], sheets: &mut [Sheet]) {
    let are_numbered = sheets.iter().any(|sheet| sheet.next.is_some());
    let briefs = |sheet: &Sheet| {
        let parent = job.tree.parent(sheet.first).and_then(|(parent, _)| sheet_of(nodes, parent));
        briefs(&sheet.title, parent.map_or("", |parent| &sheets[parent as usize].title))
    };
    let all: Vec<Vec<String>> = sheets.iter().map(briefs).collect();
    for ((sheet, briefs), number) in sheets.iter_mut().zip(all).zip(1..) {
        sheet.briefs = briefs;
        if are_numbered {
            let number = sheet.next.map_or(format!("#{number}"), |next| format!("#{number} › #{}", next + 1));
            for title in sheet.briefs.iter_mut().chain([&mut sheet.title]) {
                *title = format!("{number}  {title}");
            }
            sheet.briefs.push(number);
        }
    }
}

/// Ever shorter: what is new since the `parent` sheet, the first of that, and then only its cells.
fn briefs(title: &str, parent: &str) -> Vec<String> {
    let phase = title.split(" · ").next().unwrap_or(title);
    let clauses: Vec<&str> = phase.split(BETWEEN_CLAUSES).collect();
    let news: Vec<&str> =
        clauses.iter().copied().filter(|&own| parent.split(BETWEEN_CLAUSES).all(|old| old != own)).collect();
    let more = if news.len() < clauses.len() { "+ " } else { "" };
    let first = news.first().unwrap_or(&clauses[0]).trim_start_matches("at the ");
    let mut briefs = vec![phase.to_owned()];
    briefs.extend((!news.is_empty()).then(|| format!("{more}{}", news.join(BETWEEN_CLAUSES))));
    briefs.push(format!("{more}{first}"));
    briefs.extend(first.find('(').map(|cells| first[cells..].replace(['(', ')'], "")).filter(|_| clauses.len() == 1));
    briefs
}
