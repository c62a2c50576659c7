//! Rules most pairs out without folding them, by finding a suffix on which they already clash.

use rustc_hash::FxHashMap;

use super::tree::{CellId, NOWHERE, PrefixTree};

type Pair = [CellId; 2];

/// A suffix, bit by bit, that once told two states apart.
type Clue = Box<[u8]>;

const CLUES_KEPT: usize = 4;
/// While clues cost more than they save, they get one pair in this many to prove themselves.
const PROBATION: u32 = 64;
const MOST_SAVINGS: i64 = 20_000;

/// Where accepted words are rare, the one suffix that a state accepts rules out most of its
/// partners, so each state keeps the suffixes that last did. Where they are not, that is waste.
#[derive(Clone, Debug, Default)]
pub(super) struct ConflictSearch {
    /// Pairs to come back to, each with the length of its parent's path.
    stack: Vec<(Pair, u32)>,
    path: Vec<u8>,
    clues: FxHashMap<CellId, Vec<Clue>>,
    pairs: u32,
    /// A running mean of the cells that a search visits.
    search_cost: usize,
    /// Visits that clues have lately saved, less those that they have cost.
    savings: i64,
}

impl ConflictSearch {
    /// `work` grows by the cells visited.
    pub fn tells_apart(&mut self, tree: &PrefixTree, pair: Pair, work: &mut usize) -> bool {
        self.pairs = self.pairs.wrapping_add(1);
        let uses_clues = self.savings > 0 || self.pairs.is_multiple_of(PROBATION);
        if uses_clues {
            let mut steps = 0;
            let found = self.clue_tells_apart(tree, pair, &mut steps);
            let saved = if found { self.search_cost } else { 0 };
            self.savings = (self.savings + saved as i64 - steps as i64).clamp(-MOST_SAVINGS, MOST_SAVINGS);
            *work += steps;
            if found {
                return true;
            }
        }
        let (found, visits) = self.search(tree, pair);
        *work += visits;
        if found {
            self.search_cost = (7 * self.search_cost + visits) / 8;
        }
        if found && (uses_clues || visits > MOST_SAVINGS as usize / 8) {
            for state in pair {
                let clues = self.clues.entry(state).or_default();
                clues.truncate(CLUES_KEPT - 1);
                clues.insert(0, self.path.as_slice().into());
            }
        }
        found
    }

    /// Whether there is a clash, which `path` then leads to, and how many cells it took to know.
    /// Depth first meets outputs sooner than a fold does, and there is nothing to undo.
    fn search(&mut self, tree: &PrefixTree, mut pair: Pair) -> (bool, usize) {
        let mut visits = 0;
        self.stack.clear();
        self.path.clear();
        loop {
            visits += 1;
            let [here, there] = pair.map(|id| tree.cell(id));
            if here.output().clashes_with(there.output()) {
                return (true, visits);
            }
            let [left, right] = [0, 1].map(|bit| [here.next[bit], there.next[bit]]);
            if exists(left) {
                if exists(right) {
                    self.stack.push((right, self.path.len() as u32));
                }
                pair = left;
            } else if exists(right) {
                pair = right;
            } else {
                let Some((later, depth)) = self.stack.pop() else { return (false, visits) };
                self.path.truncate(depth as usize);
                pair = later;
            }
            self.path.push(u8::from(!exists(left)));
        }
    }

    fn clue_tells_apart(&mut self, tree: &PrefixTree, pair: Pair, steps: &mut usize) -> bool {
        let mut clashes = |clue: &Clue| {
            let ends = clue.iter().try_fold(pair, |pair, &bit| {
                *steps += 1;
                Some(pair.map(|id| tree.cell(id).next[usize::from(bit & 1)])).filter(|&next| exists(next))
            });
            ends.is_some_and(|[here, there]| tree.cell(here).output().clashes_with(tree.cell(there).output()))
        };
        pair.iter().any(|state| {
            let Some(clues) = self.clues.get_mut(state) else { return false };
            clues.iter().position(&mut clashes).inspect(|&hit| clues[..=hit].rotate_right(1)).is_some()
        })
    }
}

#[inline]
fn exists([here, there]: Pair) -> bool {
    (here != NOWHERE) & (there != NOWHERE)
}
