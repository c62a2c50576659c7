//! Deals states onto sheets, so that no two of a sheet share a place.
//!
//! States of different phases never share a sheet. Within a phase, several states can have one
//! cell, because a rule remembers something unseen. States that the agent can walk back and forth
//! between remember the same thing, so such a region is kept whole.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::automaton::{AccessTree, Dfa, StateId};
use crate::diagram::{Anchor, Anchors, Ground};

/// The states of each sheet with their anchors. Sheets are in the order of their first states.
pub(super) fn deal(dfa: &Dfa, tree: &AccessTree, anchors: &Anchors) -> Vec<Vec<(StateId, Anchor)>> {
    /// Trying every sheet would take quadratic time.
    const SHEETS_TRIED: usize = 8;
    let dead = dfa.dead_state().filter(|&dead| dead != StateId::START);
    let anchor_of =
        |state: StateId| anchors.states.get(state.index()).copied().flatten().filter(|_| Some(state) != dead);
    let mut sheets: Vec<Vec<(StateId, Anchor)>> = Vec::new();
    let mut sheet_of: Vec<Option<usize>> = vec![None; dfa.len()];
    let mut of_phase: FxHashMap<u32, Vec<usize>> = FxHashMap::default();
    let mut taken: FxHashSet<(usize, Anchor)> = FxHashSet::default();
    let mut last_region_at: FxHashMap<Anchor, StateId> = FxHashMap::default();
    taken.reserve(dfa.len());
    last_region_at.reserve(dfa.len());
    let mut region = Vec::new();
    for &first in tree.order() {
        let (None, Some(anchor)) = (sheet_of[first.index()], anchor_of(first)) else { continue };
        region.push((first, anchor));
        last_region_at.insert(anchor, first);
        let mut done = 0;
        while let Some(&(state, _)) = region.get(done) {
            for &next in dfa.row(state) {
                if let (None, Some(there)) = (sheet_of[next.index()], anchor_of(next))
                    && there.phase == anchor.phase
                    && dfa.row(next).contains(&state)
                    && last_region_at.insert(there, first) != Some(first)
                {
                    region.push((next, there));
                }
            }
            done += 1;
        }
        let siblings = of_phase.entry(anchor.phase).or_default();
        let parents = tree.parent(first).and_then(|(parent, _)| sheet_of[parent.index()]);
        let recent = siblings[siblings.len().saturating_sub(SHEETS_TRIED)..].iter().copied();
        let fits = |&sheet: &usize| {
            sheets[sheet][0].1.phase == anchor.phase && region.iter().all(|&(_, at)| !taken.contains(&(sheet, at)))
        };
        let sheet = parents.into_iter().chain(recent).find(fits).unwrap_or_else(|| {
            siblings.push(sheets.len());
            sheets.push(Vec::new());
            sheets.len() - 1
        });
        for &(state, at) in &region {
            sheet_of[state.index()] = Some(sheet);
            taken.insert((sheet, at));
        }
        sheets[sheet].append(&mut region);
    }
    sheets
}

/// False when the map is a mere keyboard for a language, and the sheets would be nearly empty.
pub(in crate::diagram) fn map_explains(dfa: &Dfa, anchors: &Anchors) -> bool {
    let is_keyboard = anchors.ground.open.iter().filter(|&&open| open).nth(Ground::LARGEST_KEYBOARD).is_none();
    let sheets = deal(dfa, &dfa.access_tree(), anchors);
    !is_keyboard && (sheets.len() == 1 || sheets.iter().map(Vec::len).sum::<usize>() >= 3 * sheets.len())
}

pub(in crate::diagram) fn sheet_count(dfa: &Dfa, anchors: &Anchors) -> usize {
    deal(dfa, &dfa.access_tree(), anchors).len()
}
