//! The red and blue states of a machine, and the two steps that change them.

use std::collections::{BTreeSet, TryReserveError, VecDeque};

use rustc_hash::FxHashMap;

use super::machine::{Machine, Merge};
use super::partners::Partners;
use super::signature::{self, Signature};
use super::tree::{Branch, Cell, CellId, Edge, PrefixTree, ROOT};
use super::workers::Workers;
use super::{Candidate, Counts, WordOrder};
use crate::automaton::{Dfa, StateId, Word};

pub(super) struct Red {
    pub cell: CellId,
    pub word: Word,
    /// The edge that led to it while it was blue.
    pub edge: Option<Edge>,
    /// Its place among the red states, in the order.
    pub rank: u32,
}

pub(super) struct Blue {
    pub cell: CellId,
    pub word: Word,
    pub edge: Edge,
    pub signature: Signature,
    pub partners: Partners,
}

impl Blue {
    pub fn merge_into(&self, red: &Red) -> Merge {
        Merge { edge: self.edge, blue: self.cell, red: red.cell }
    }

    pub fn beside<'a>(&'a self, red: &'a Red, evidence: Option<u32>, tree: &'a PrefixTree) -> Candidate<'a> {
        Candidate { red: &red.word, blue: &self.word, evidence, tree, cells: (red.cell, self.cell) }
    }
}

/// What trials need to know, apart from the machine.
pub(super) struct Ledger {
    /// In the order of their promotion.
    pub reds: Vec<Red>,
    /// Of the red states.
    pub signatures: Vec<Signature>,
    pub merges: u32,
    /// For core cells, and for the whole tree of each state that is or was blue: after how many
    /// merges it last changed.
    pub changed: FxHashMap<CellId, u32>,
    /// For a cell outside the core: how many outputs its tree has.
    pub outputs: Vec<u32>,
}

impl Ledger {
    fn count_outputs(&mut self, id: CellId, cell: Cell) {
        let below: u32 = cell.next.iter().map(|&child| self.outputs[child as usize]).sum();
        self.outputs[id as usize] = below + u32::from(cell.output().is_known());
    }
}

pub(super) struct Fringe<'a> {
    order: &'a dyn WordOrder,
    pub workers: Workers,
    pub ledger: Ledger,
    /// In the order. Steps name a blue state by its place here.
    pub blues: VecDeque<Box<Blue>>,
    /// Places in `ledger.reds`, in the order.
    pub red_order: Vec<usize>,
    /// The red state that each core cell is part of.
    pub owners: FxHashMap<CellId, usize>,
    /// Work spent on showing that blue states have partners, since they were last vouched for.
    pub doubt: usize,
    /// Whether any blue state is vouched for.
    pub is_vouching: bool,
    /// So many of the first blue states are known to have a partner, and so many to be vouched for.
    pub leading_mergible: usize,
    pub leading_vouched: usize,
    /// The work done when the signatures were last refreshed.
    refreshed_at: usize,
}

impl<'a> Fringe<'a> {
    pub fn new(tree: PrefixTree, order: &'a dyn WordOrder) -> Result<Self, TryReserveError> {
        let cells = tree.cells.len();
        let mut ledger = Ledger {
            reds: Vec::new(),
            signatures: Vec::new(),
            merges: 0,
            changed: FxHashMap::default(),
            outputs: Vec::new(),
        };
        ledger.outputs.try_reserve_exact(cells)?;
        ledger.outputs.resize(cells, 0);
        // Before any merge, a cell comes after its parent.
        (ROOT..cells as CellId).rev().for_each(|id| ledger.count_outputs(id, tree.cell(id)));
        let mut fringe = Self {
            order,
            workers: Workers::new(Machine::new(tree)),
            ledger,
            blues: VecDeque::new(),
            red_order: Vec::new(),
            owners: FxHashMap::default(),
            doubt: 0,
            is_vouching: false,
            leading_mergible: 0,
            leading_vouched: 0,
            refreshed_at: 0,
        };
        fringe.add_red(ROOT, Word::new(), None);
        Ok(fringe)
    }

    pub fn tree(&self) -> &PrefixTree {
        &self.workers.machine.tree
    }

    pub fn counts(&self) -> Counts {
        Counts { red: self.ledger.reds.len() as u32, blue: self.blues.len() as u32, states: self.tree().states as u32 }
    }

    fn take_blue(&mut self, place: usize) -> Blue {
        let blue = *self.blues.remove(place).expect("steps name blue states");
        for leading in [&mut self.leading_mergible, &mut self.leading_vouched] {
            *leading -= usize::from(place < *leading);
        }
        // For a promoted state too: its tree is in parts now, and they change under their own names.
        self.ledger.changed.insert(blue.cell, self.ledger.merges + 1);
        blue
    }

    pub fn promote(&mut self, place: usize) {
        let blue = self.take_blue(place);
        self.add_red(blue.cell, blue.word, Some(blue.edge));
    }

    fn add_red(&mut self, cell: CellId, word: Word, edge: Option<Edge>) {
        let reds = &mut self.ledger.reds;
        let index = reds.len();
        let rank = self.red_order.partition_point(|&red| self.order.settle(&reds[red].word, &word).is_lt());
        self.red_order[rank..].iter().for_each(|&later| reds[later].rank += 1);
        self.red_order.insert(rank, index);
        reds.push(Red { cell, word, edge, rank: rank as u32 });
        self.ledger.signatures.push(Signature::of(self.tree(), cell));
        self.adopt_children(index);
    }

    /// Puts all the cells of a red state in the core, and makes blue the children that it has gained.
    fn adopt_children(&mut self, red: usize) {
        let state = self.ledger.reds[red].cell;
        for id in self.tree().cells_of(state) {
            if self.owners.insert(id, red).is_none() {
                self.workers.machine.set(id, self.tree().cell(id).in_core());
            }
        }
        self.workers.keep_changes();
        for Branch { symbol, edge, to: cell } in self.tree().branches(state) {
            if !self.tree().cell(cell).is_core() && !self.ledger.changed.contains_key(&cell) {
                self.ledger.changed.insert(cell, 0);
                let word = [&self.ledger.reds[red].word[..], &[symbol]].concat();
                let place = self.blues.partition_point(|blue| self.order.settle(&blue.word, &word).is_lt());
                let signature = Signature::of(self.tree(), cell);
                self.blues.insert(place, Box::new(Blue { cell, word, edge, signature, partners: Partners::default() }));
                self.leading_mergible = self.leading_mergible.min(place);
                self.leading_vouched = self.leading_vouched.min(place);
            }
        }
    }

    /// Returns how many states the merge folded away.
    pub fn merge(&mut self, place: usize, red: usize) -> u32 {
        let blue = self.take_blue(place);
        if blue.partners.vouched != Some(red) && self.is_vouching {
            self.blues.iter_mut().for_each(|blue| blue.partners.vouched = None);
            (self.is_vouching, self.leading_vouched) = (false, 0);
        }
        self.leading_mergible = self.leading_vouched;
        let ledger = &mut self.ledger;
        ledger.merges += 1;
        let tally = self.workers.machine.commit(blue.merge_into(&ledger.reds[red]), |id, cell| {
            ledger.changed.entry(id).and_modify(|changed| *changed = ledger.merges);
            ledger.count_outputs(id, cell);
        });
        // The first change is the edge to the blue state, and whatever followed it met that state.
        let mut grown = self.workers.keep_changes().split_off(1);
        grown.retain(|&id| self.tree().cell(id).is_core());
        self.ledger.changed.extend(grown.iter().map(|&id| (id, self.ledger.merges)));
        let parents: BTreeSet<usize> = grown.iter().map(|id| self.owners[id]).collect();
        parents.into_iter().for_each(|parent| self.adopt_children(parent));
        self.refresh_signatures();
        tally.states
    }

    /// Only when that takes a small share of the time since they were last drawn.
    fn refresh_signatures(&mut self) {
        let (tree, Ledger { reds, signatures, .. }) = (&self.workers.machine.tree, &mut self.ledger);
        if self.workers.work() - self.refreshed_at > 12 * signature::SUFFIXES * (reds.len() + self.blues.len()) {
            self.refreshed_at = self.workers.work();
            *signatures = reds.iter().map(|red| Signature::of(tree, red.cell)).collect();
            self.blues.iter_mut().for_each(|blue| blue.signature = Signature::of(tree, blue.cell));
        }
    }

    /// The red states as a canonical DFA. What the sample leaves open is rejected.
    pub fn automaton(&self) -> Dfa {
        let (tree, reds) = (self.tree(), &self.ledger.reds);
        let (symbols, dead) = (tree.alphabet.len(), reds.len());
        let mut table = vec![StateId::new(dead); (dead + 1) * symbols];
        for (index, red) in reds.iter().enumerate() {
            for branch in tree.branches(red.cell) {
                table[index * symbols + branch.symbol.index()] = StateId::new(self.owners[&branch.to]);
            }
        }
        let accepting = reds.iter().map(|red| tree.cell(red.cell).output().label() == Some(true));
        Dfa::new(tree.alphabet.clone(), table, accepting.chain([false]).collect()).minimise()
    }
}
