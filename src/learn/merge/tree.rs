//! The prefix-tree Moore machine.
//!
//! Symbols are spelled in binary, so that every cell has two edges whatever the alphabet. A state
//! is the cell at the end of a whole symbol; the cells on the way there have no output.

use super::MergeError;
use crate::automaton::{Alphabet, Symbol};
use crate::sample::Sample;

pub(super) type CellId = u32;

/// Where a missing edge leads. It has no edges and no output.
pub(super) const NOWHERE: CellId = 0;
pub(super) const ROOT: CellId = 1;

/// What is known of a word. States with different known outputs cannot be merged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Output(u32);

impl Output {
    pub const UNKNOWN: Self = Self(0);

    /// `sight` numbers whatever else was seen at the word's end.
    pub fn new(accepted: bool, sight: usize) -> Self {
        Self((sight as u32 + 1) << 1 | u32::from(accepted))
    }

    #[inline]
    pub fn is_known(self) -> bool {
        self != Self::UNKNOWN
    }

    /// 0 or 1. It differs between accepted and rejected, and for about half of other pairs.
    pub fn parity(self) -> usize {
        self.0.count_ones() as usize & 1
    }

    pub fn label(self) -> Option<bool> {
        self.is_known().then_some(self.0 & 1 == 1)
    }

    #[inline]
    pub fn clashes_with(self, other: Self) -> bool {
        self.is_known() & other.is_known() & (self != other)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cell {
    pub next: [CellId; 2],
    /// The output, above two flags.
    mark: u32,
}

impl Cell {
    const STATE: u32 = 1;
    const CORE: u32 = 2;
    const FLAGS: u32 = Self::STATE | Self::CORE;

    #[inline]
    pub fn output(self) -> Output {
        Output(self.mark >> 2)
    }

    #[inline]
    pub fn is_state(self) -> bool {
        self.mark & Self::STATE != 0
    }

    /// Whether it is a red state, or on the way from one to a child. All other cells are in trees.
    #[inline]
    pub fn is_core(self) -> bool {
        self.mark & Self::CORE != 0
    }

    /// `!=`, without branches.
    #[inline]
    pub fn differs_from(self, other: Self) -> bool {
        (self.next[0] ^ other.next[0]) | (self.next[1] ^ other.next[1]) | (self.mark ^ other.mark) != 0
    }

    pub fn in_core(self) -> Self {
        Self { mark: self.mark | Self::CORE, ..self }
    }

    /// This cell, with the edges and output of `other` where it has none. They must not clash.
    #[inline]
    pub fn filled_from(self, other: Self) -> Self {
        let edge = |bit: usize| if self.next[bit] == NOWHERE { other.next[bit] } else { self.next[bit] };
        Self { next: [edge(0), edge(1)], mark: self.mark | other.mark & !Self::FLAGS }
    }
}

/// One of a cell's two edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Edge {
    pub from: CellId,
    pub bit: usize,
}

/// A transition of a state.
#[derive(Clone, Copy, Debug)]
pub(super) struct Branch {
    pub symbol: Symbol,
    /// The edge that spells the symbol's last bit.
    pub edge: Edge,
    pub to: CellId,
}

#[derive(Clone, Debug)]
pub(super) struct PrefixTree {
    pub alphabet: Alphabet,
    pub cells: Vec<Cell>,
    pub states: usize,
    /// How many states have an output.
    pub labelled: usize,
    bits: u32,
}

impl PrefixTree {
    /// Folding takes 16 bytes a cell, so this is 2 GiB.
    const MAX_CELLS: usize = 1 << 27;

    pub fn new(alphabet: Alphabet) -> Self {
        let bits = alphabet.len().max(2).next_power_of_two().ilog2();
        let root = Cell { mark: Cell::STATE, ..Cell::default() };
        Self { alphabet, cells: vec![Cell::default(), root], states: 1, labelled: 0, bits }
    }

    pub fn of(sample: &Sample) -> Result<Self, MergeError> {
        let mut tree = Self::new(sample.alphabet().clone());
        sample.rows().try_for_each(|row| row.label.map_or(Ok(()), |label| tree.insert(row.word, label)))?;
        // A copy of a huge tree would double the peak of memory.
        Ok(if tree.cells.len() < Self::MAX_CELLS / 16 { tree.compact_copy() } else { tree })
    }

    /// A copy in depth-first order, where each subtree lies together in memory.
    pub fn compact_copy(&self) -> Self {
        let mut cells = Vec::with_capacity(self.cells.len());
        cells.push(Cell::default());
        let mut stack = vec![(ROOT, None)];
        while let Some((old, edge)) = stack.pop() {
            let (new, cell) = (cells.len() as CellId, self.cell(old));
            if let Some(Edge { from, bit }) = edge {
                cells[from as usize].next[bit] = new;
            }
            cells.push(cell);
            let children = [1, 0].map(|bit| (cell.next[bit], Some(Edge { from: new, bit })));
            stack.extend(children.into_iter().filter(|&(child, _)| child != NOWHERE));
        }
        Self { cells, alphabet: self.alphabet.clone(), ..*self }
    }

    pub fn insert(&mut self, word: &[Symbol], accepted: bool) -> Result<(), MergeError> {
        let end = word.iter().try_fold(ROOT, |state, &symbol| self.grow(state, symbol))?;
        if self.label(end, Output::new(accepted, 0)) {
            Ok(())
        } else {
            Err(MergeError::Contradiction(self.alphabet.show(word)))
        }
    }

    /// The child of `state`, which is added if it is new.
    #[inline]
    pub fn grow(&mut self, state: CellId, symbol: Symbol) -> Result<CellId, MergeError> {
        let mut at = state as usize;
        for place in (0..self.bits).rev() {
            let bit = symbol.index() >> place & 1;
            if self.cells[at].next[bit] == NOWHERE {
                self.cells[at].next[bit] = self.add(place == 0)?;
            }
            at = self.cells[at].next[bit] as usize;
        }
        Ok(at as CellId)
    }

    fn add(&mut self, is_state: bool) -> Result<CellId, MergeError> {
        let id = self.cells.len();
        if id == Self::MAX_CELLS {
            return Err(MergeError::TreeTooLarge { prefixes: self.states });
        }
        if id == self.cells.capacity() {
            self.cells.try_reserve_exact(id.min(Self::MAX_CELLS / 16))?;
        }
        self.cells.push(Cell { mark: if is_state { Cell::STATE } else { 0 }, ..Cell::default() });
        self.states += usize::from(is_state);
        Ok(id as CellId)
    }

    /// Gives `state` an output, unless it has a different one.
    pub fn label(&mut self, state: CellId, output: Output) -> bool {
        let cell = &mut self.cells[state as usize];
        if !cell.output().is_known() {
            cell.mark |= output.0 << 2;
            self.labelled += 1;
        }
        cell.output() == output
    }

    #[inline]
    pub fn cell(&self, id: CellId) -> Cell {
        self.cells[id as usize]
    }

    pub fn child(&self, state: CellId, symbol: Symbol) -> CellId {
        (0..self.bits).rev().fold(state, |at, place| self.cell(at).next[symbol.index() >> place & 1])
    }

    /// The transitions of `state`, in the order of their symbols.
    pub fn branches(&self, state: CellId) -> Vec<Branch> {
        let mut level = vec![Branch { symbol: Symbol(0), edge: Edge { from: state, bit: 0 }, to: state }];
        for _ in 0..self.bits {
            let longer = |Branch { symbol, to: from, .. }, bit: usize| Branch {
                symbol: Symbol(symbol.0 << 1 | bit as u16),
                edge: Edge { from, bit },
                to: self.cell(from).next[bit],
            };
            let both = level.iter().flat_map(|&branch| [longer(branch, 0), longer(branch, 1)]);
            level = both.filter(|branch| branch.to != NOWHERE).collect();
        }
        level
    }

    /// `state`, and the cells between it and its children.
    pub fn cells_of(&self, state: CellId) -> Vec<CellId> {
        let mut own = vec![state];
        let mut done = 0;
        while let Some(&at) = own.get(done) {
            own.extend(self.cell(at).next.into_iter().filter(|&next| next != NOWHERE && !self.cell(next).is_state()));
            done += 1;
        }
        own
    }
}
