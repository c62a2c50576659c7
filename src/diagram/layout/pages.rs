//! The sheets of a map before they have a place: their states, their titles, and how they follow one another.

use rustc_hash::{FxHashMap, FxHashSet};

use super::block::Block;
use super::titles::START;
use super::{Job, phases};
use crate::automaton::StateId;
use crate::diagram::{Anchor, Anchors, Point};

pub(super) struct Page {
    pub title: String,
    pub block: Block,
    pub states: Vec<(StateId, Anchor)>,
    pub has_ground: bool,
    /// It holds only a few states that did not fit on their phase's first sheet.
    pub is_overflow: bool,
}

/// Which page each state is on.
#[derive(Default)]
pub(in crate::diagram) struct Index {
    homes: Vec<Option<(u32, Anchor)>>,
    /// For each page, the one that most of its transitions lead to, as when a guard walks on whatever the agent does.
    next: Vec<Option<u32>>,
}

impl Index {
    pub(super) fn of(job: &Job, pages: &[Page]) -> Self {
        let mut index = Self { homes: vec![None; job.dfa.len()], next: vec![None; pages.len()] };
        for (page, number) in pages.iter().zip(0..) {
            page.states.iter().for_each(|&(state, anchor)| index.homes[state.index()] = Some((number, anchor)));
        }
        for (page, number) in pages.iter().zip(0..) {
            let (mut total, mut leaving) = (0, FxHashMap::<u32, usize>::default());
            for &(state, _) in page.states.iter().filter(|(_, anchor)| anchor.heading.is_none()) {
                // An action that has not been tried is a loop, and says nothing.
                for &to in job.dfa.row(state).iter().filter(|&&to| to != state) {
                    let Some(to) = index.page_of(to) else { continue };
                    total += 1;
                    if to != number && pages[to as usize].has_ground {
                        *leaving.entry(to).or_default() += 1;
                    }
                }
            }
            // The tags of one or two states are few enough to read.
            let is_most = |&(_, count): &(u32, usize)| count > 2 * job.dfa.alphabet().len() && 3 * count > 2 * total;
            index.next[number as usize] = leaving.into_iter().find(is_most).map(|(to, _)| to);
        }
        index
    }

    pub(super) fn home(&self, state: StateId) -> Option<(u32, Anchor)> {
        *self.homes.get(state.index())?
    }

    pub(super) fn page_of(&self, state: StateId) -> Option<u32> {
        Some(self.home(state)?.0)
    }

    pub(super) fn next(&self, page: u32) -> Option<u32> {
        self.next[page as usize]
    }

    /// How many cells a transition moves, if it also leads on to the next page.
    pub fn tick(&self, from: StateId, to: StateId) -> Option<Point> {
        let ((own, start), (other, end)) = self.home(from).zip(self.home(to))?;
        (self.next(own) == Some(other))
            .then(|| Point::new(end.x as f32 - start.x as f32, end.y as f32 - start.y as f32))
    }
}

pub(super) fn pages(job: &Job, anchors: &Anchors) -> Vec<Page> {
    let mut titled = FxHashSet::default();
    let mut on_map = vec![false; job.dfa.len()];
    let mut pages = Vec::new();
    let dealt = phases::deal(job.dfa, job.tree, anchors);
    let is_alone = dealt.len() == 1;
    for states in dealt {
        let (first, anchor) = states[0];
        let phase = anchors.phases.get(anchor.phase as usize).map_or("", String::as_str);
        let after = || match job.glyphs.access_word(job.tree, first) {
            Some(word) => format!("after {word}"),
            None => format!("from state {}, at ({},{})", first.0, anchor.x, anchor.y),
        };
        let opens_phase = titled.insert(phase);
        let title = match (opens_phase, phase) {
            (_, "") if is_alone => "on the map".to_owned(),
            (_, "") if first == StateId::START => START.to_owned(),
            (_, "") => after(),
            (true, _) if first == StateId::START => format!("{START}; {phase}"),
            (true, _) => phase.to_owned(),
            (false, _) => format!("{phase} · {}", after()),
        };
        states.iter().for_each(|(state, _)| on_map[state.index()] = true);
        let block =
            states.iter().fold(Block::of(anchor.x, anchor.y), |block, (_, at)| block.union(Block::of(at.x, at.y)));
        pages.push(Page { title, block, is_overflow: !opens_phase && states.len() <= 2, states, has_ground: true });
    }
    let rest: Vec<StateId> = job.states().filter(|state| !on_map[state.index()]).collect();
    if let Some(last) = rest.len().checked_sub(1) {
        let columns = last as u32 / (last as u32).isqrt().max(1) + 1;
        let anchor = |index: u32| Anchor { x: index % columns * 2, y: index / columns * 2, heading: None, phase: 0 };
        let block = Block::of(0, 0).union(Block::of(columns * 2 - 2, anchor(last as u32).y));
        let title = if last == 0 && job.dead == Some(rest[0]) { "dead" } else { "over" }.to_owned();
        pages.push(Page {
            title,
            block,
            states: rest.into_iter().zip((0..).map(anchor)).collect(),
            has_ground: false,
            is_overflow: false,
        });
    }
    pages
}
