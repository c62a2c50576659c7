//! Merges the states of one rule. Steps that no walk takes may lead anywhere, so the least is hard to find, and this is
//! greedy.

use super::survey::Budget;
use super::table::Table;

/// The pairs of states that must stay apart.
#[derive(Clone)]
pub(super) struct Conflicts {
    words: usize,
    /// A set of states for each state.
    bits: Vec<u64>,
}

impl Conflicts {
    pub fn none(states: usize) -> Self {
        Self { words: states.div_ceil(64), bits: vec![0; states * states.div_ceil(64)] }
    }

    fn of(&self, state: usize) -> &[u64] {
        &self.bits[state * self.words..][..self.words]
    }

    pub fn has(&self, one: usize, other: usize) -> bool {
        self.of(one)[other / 64] >> (other % 64) & 1 == 1
    }

    pub fn add(&mut self, one: usize, other: usize) {
        self.bits[one * self.words + other / 64] |= 1 << (other % 64);
        self.bits[other * self.words + one / 64] |= 1 << (one % 64);
    }

    /// Sets each state against those of the other groups.
    pub fn separate(&mut self, groups: impl DoubleEndedIterator<Item: Iterator<Item = usize> + Clone> + Clone) {
        self.set_against_earlier(groups.clone());
        self.set_against_earlier(groups.rev());
    }

    fn set_against_earlier(&mut self, groups: impl Iterator<Item: Iterator<Item = usize> + Clone>) {
        let mut earlier = vec![0_u64; self.words];
        for group in groups {
            for state in group.clone() {
                self.bits[state * self.words..].iter_mut().zip(&earlier).for_each(|(word, more)| *word |= more);
            }
            group.for_each(|state| earlier[state / 64] |= 1 << (state % 64));
        }
    }
}

const NO_STEP: u64 = u64::MAX;

/// Classes of states, each led by its first.
pub(super) struct Merger<'a> {
    rule: &'a Table,
    budget: &'a Budget,
    leaders: Vec<usize>,
    /// For each leader: the set of its members, the set that they conflict with, and where each event leads.
    records: Vec<u64>,
    words: usize,
    /// The unions since the last merge that held, and the leaders' records from before them.
    unions: Vec<(usize, usize)>,
    saved: Vec<u64>,
}

impl<'a> Merger<'a> {
    pub fn new(rule: &'a Table, conflicts: &Conflicts, budget: &'a Budget) -> Self {
        let words = conflicts.words;
        let mut records = Vec::new();
        for (state, row) in rule.rows.iter().enumerate() {
            records.extend((0..words).map(|word| u64::from(word == state / 64) << (state % 64)));
            records.extend(conflicts.of(state));
            records.extend(row.iter().map(|to| to.map_or(NO_STEP, |to| to as u64)));
        }
        budget.spend(rule.len());
        Self { rule, budget, leaders: (0..rule.len()).collect(), records, words, unions: Vec::new(), saved: Vec::new() }
    }

    fn stride(&self) -> usize {
        2 * self.words + self.rule.events.len()
    }

    fn leader(&self, mut state: usize) -> usize {
        while self.leaders[state] != state {
            state = self.leaders[state];
        }
        state
    }

    /// Merges each pair, and then whatever they lead to. If that meets a conflict, nothing changes.
    pub fn merge(&mut self, mut pairs: Vec<(usize, usize)>) -> bool {
        let (words, stride) = (self.words, self.stride());
        self.unions.clear();
        self.saved.clear();
        while let Some((one, other)) = pairs.pop() {
            let (one, other) = (self.leader(one), self.leader(other));
            if one == other {
                continue;
            }
            self.budget.spend(1 + stride / 16);
            let (leader, follower) = (one.min(other), one.max(other));
            let (before, after) = self.records.split_at_mut(follower * stride);
            let (kept, gone) = (&mut before[leader * stride..][..stride], &after[..stride]);
            if kept[..words].iter().zip(&gone[words..]).any(|(members, enemies)| members & enemies != 0) {
                self.undo();
                return false;
            }
            self.unions.push((leader, follower));
            self.saved.extend(&*kept);
            self.leaders[follower] = leader;
            kept[..2 * words].iter_mut().zip(gone).for_each(|(word, more)| *word |= more);
            for (to, &also) in kept.iter_mut().zip(gone).skip(2 * words).filter(|&(_, &also)| also != NO_STEP) {
                if *to == NO_STEP {
                    *to = also;
                } else {
                    pairs.push((*to as usize, also as usize));
                }
            }
        }
        true
    }

    fn undo(&mut self) {
        let stride = self.stride();
        for (&(leader, follower), record) in self.unions.iter().zip(self.saved.chunks(stride)).rev() {
            self.leaders[follower] = follower;
            self.records[leader * stride..][..stride].copy_from_slice(record);
        }
    }

    /// Merges so that the event does nothing.
    pub fn silence(&mut self, event: usize) -> bool {
        self.merge((0..self.rule.len()).map(|state| (state, self.rule.next(state, event))).collect())
    }

    pub fn finish(self) -> Table {
        self.rule.rewired(|state, event| {
            let to = self.records[state * self.stride() + 2 * self.words + event];
            (to != NO_STEP).then(|| self.leader(to as usize))
        })
    }
}

/// Silences what events it can, the last first, and then merges each state into the first that will have it.
pub(super) fn minimised(rule: &Table, conflicts: &Conflicts, budget: &Budget) -> Table {
    let mut merger = Merger::new(rule, conflicts, budget);
    for event in (0..rule.events.len()).rev().take_while(|_| !budget.is_spent()) {
        merger.silence(event);
    }
    let mut kept = vec![0];
    for state in (1..rule.len()).take_while(|_| !budget.is_spent()) {
        if merger.leader(state) == state && !kept.iter().any(|&earlier| merger.merge(vec![(earlier, state)])) {
            kept.push(state);
        }
    }
    merger.finish().tidied()
}
