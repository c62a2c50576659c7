//! Tries and makes merges. This is where the time goes.

use super::conflicts::ConflictSearch;
use super::tree::{Cell, CellId, Edge, NOWHERE, PrefixTree};

/// A blue state, the only edge that leads to it, and the red state that is to take its place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Merge {
    pub edge: Edge,
    pub blue: CellId,
    pub red: CellId,
}

/// What a fold has brought together.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    /// Outputs that met an equal one.
    pub evidence: u32,
    pub states: u32,
}

/// A cell that stays, and one of the blue tree that is folded into it.
type Meeting = (CellId, CellId);

/// A partly folded tree that can undo its changes.
#[derive(Clone, Debug)]
pub(super) struct Machine {
    pub tree: PrefixTree,
    /// Cells visited so far. It steers effort, and never a result.
    pub work: usize,
    /// The core cells and blue states that the last fold met. Its outcome rests on them alone.
    pub footprint: Vec<CellId>,
    undo: Vec<(CellId, Cell)>,
    queue: Vec<Meeting>,
    /// Where the last fold left the core.
    exits: Vec<Meeting>,
    conflicts: ConflictSearch,
}

impl Machine {
    pub fn new(tree: PrefixTree) -> Self {
        Self {
            tree,
            work: 0,
            footprint: Vec::new(),
            undo: Vec::new(),
            queue: Vec::new(),
            exits: Vec::new(),
            conflicts: ConflictSearch::default(),
        }
    }

    /// The evidence for a merge that has not been tried before, if it is possible. Most are not.
    #[inline]
    pub fn first_trial(&mut self, merge: Merge) -> Option<u32> {
        self.work += 1;
        if self.tree.cell(merge.red).output().clashes_with(self.tree.cell(merge.blue).output())
            || self.conflicts.tells_apart(&self.tree, [merge.blue, merge.red], &mut self.work)
        {
            return None;
        }
        self.trial(merge)
    }

    /// The evidence for a merge, if it is possible.
    pub fn trial(&mut self, merge: Merge) -> Option<u32> {
        let mark = self.undo.len();
        let evidence = self.attempt(merge);
        self.roll_back(mark);
        evidence
    }

    /// Makes a merge if it is possible, until [`undo_all`](Self::undo_all).
    pub fn attempt(&mut self, merge: Merge) -> Option<u32> {
        let (mark, mut tally) = (self.undo.len(), Tally::default());
        let possible = self.fold_core(merge, &mut tally) && {
            std::mem::swap(&mut self.queue, &mut self.exits);
            self.fold_queue::<false>(&mut tally)
        };
        if !possible {
            self.roll_back(mark);
        }
        possible.then_some(tally.evidence)
    }

    pub fn undo_all(&mut self) {
        self.roll_back(0);
    }

    /// Makes a merge that is known to be possible. `grew` hears of each cell of a tree that may have
    /// gained something below it, children before their parents.
    pub fn commit(&mut self, merge: Merge, mut grew: impl FnMut(CellId, Cell)) -> Tally {
        let mut tally = Tally::default();
        let mut possible = self.fold_core(merge, &mut tally);
        for exit in std::mem::take(&mut self.exits) {
            let changes = self.undo.len();
            self.queue.clear();
            self.queue.push(exit);
            possible &= self.fold_queue::<false>(&mut tally);
            if self.undo.len() > changes {
                self.queue.iter().rev().for_each(|&(id, _)| grew(id, self.tree.cell(id)));
            }
        }
        assert!(possible, "only a merge that was tried is made");
        self.tree.states -= tally.states as usize;
        tally
    }

    pub fn set(&mut self, id: CellId, cell: Cell) {
        self.undo.push((id, std::mem::replace(&mut self.tree.cells[id as usize], cell)));
    }

    /// Puts the changes so far beyond undoing, and lists the cells that they touched.
    pub fn keep_changes(&mut self) -> Vec<CellId> {
        self.undo.drain(..).map(|(id, _)| id).collect()
    }

    fn roll_back(&mut self, mark: usize) {
        for (id, cell) in self.undo.drain(mark..).rev() {
            self.tree.cells[id as usize] = cell;
        }
    }

    fn fold_core(&mut self, Merge { edge, blue, red }: Merge, tally: &mut Tally) -> bool {
        let mut parent = self.tree.cell(edge.from);
        parent.next[edge.bit] = red;
        self.set(edge.from, parent);
        self.queue.clear();
        self.queue.push((red, blue));
        self.exits.clear();
        self.footprint.clear();
        self.fold_queue::<true>(tally)
    }

    /// Folds what is queued, breadth first and nearly without branches, so that loads overlap.
    /// `IN_CORE` stops at the roots of trees, and leaves them in `exits`.
    fn fold_queue<const IN_CORE: bool>(&mut self, tally: &mut Tally) -> bool {
        const BATCH: usize = 32;
        let cells = self.tree.cells.as_mut_slice();
        let (mut done, mut sum, mut clash) = (0, *tally, false);
        let mut found = [(NOWHERE, NOWHERE); 2 * BATCH];
        let mut changed = [(NOWHERE, Cell::default()); BATCH];
        while done < self.queue.len() && !clash {
            let batch = &self.queue[done..self.queue.len().min(done + BATCH)];
            let (mut finds, mut changes) = (0, 0);
            for &(stays, goes) in batch {
                let (old, other) = (cells[stays as usize], cells[goes as usize]);
                if IN_CORE {
                    self.footprint.push(stays);
                    if !old.is_core() {
                        self.exits.push((stays, goes));
                        continue;
                    }
                }
                clash |= old.output().clashes_with(other.output());
                sum.evidence += u32::from(old.output().is_known() & other.output().is_known());
                sum.states += u32::from(other.is_state());
                let new = old.filled_from(other);
                cells[stays as usize] = new;
                changed[changes % BATCH] = (stays, old);
                changes += usize::from(new.differs_from(old));
                for bit in 0..2 {
                    found[finds % (2 * BATCH)] = (old.next[bit], other.next[bit]);
                    finds += usize::from((old.next[bit] != NOWHERE) & (other.next[bit] != NOWHERE));
                }
            }
            done += batch.len();
            self.queue.extend_from_slice(&found[..finds]);
            self.undo.extend_from_slice(&changed[..changes]);
        }
        self.work += done;
        *tally = sum;
        !clash
    }
}
