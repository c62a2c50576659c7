//! Hopcroft's minimisation, in O(k n log n).

use super::search::Incoming;
use super::{Acceptor, Alphabet, Dfa, StateId, Symbol};

/// A block is `members[start..end]`, with its marked states in `start..marked`.
#[derive(Clone, Copy)]
struct Block {
    start: u32,
    marked: u32,
    end: u32,
}

struct Partition {
    members: Vec<StateId>,
    position: Vec<u32>,
    block_of: Vec<u32>,
    blocks: Vec<Block>,
    touched: Vec<u32>,
}

impl Partition {
    fn whole(dfa: &Dfa) -> Self {
        let end = dfa.len() as u32;
        Self {
            members: dfa.states().collect(),
            position: (0..end).collect(),
            block_of: vec![0; dfa.len()],
            blocks: vec![Block { start: 0, marked: 0, end }],
            touched: Vec::new(),
        }
    }

    fn members(&self, block: usize) -> &[StateId] {
        &self.members[self.blocks[block].start as usize..self.blocks[block].end as usize]
    }

    /// Splits every block into its states among `states`, which has no repeats, and the rest.
    /// The smaller half becomes the new block.
    fn split_by(&mut self, states: impl Iterator<Item = StateId>) {
        for state in states {
            let id = self.block_of[state.index()];
            let block = &mut self.blocks[id as usize];
            if block.marked == block.start {
                self.touched.push(id);
            }
            let from = self.position[state.index()];
            self.position[self.members[block.marked as usize].index()] = from;
            self.position[state.index()] = block.marked;
            self.members.swap(from as usize, block.marked as usize);
            block.marked += 1;
        }
        while let Some(id) = self.touched.pop() {
            let Block { start, marked, end } = self.blocks[id as usize];
            let (front, back) = (Block { start, marked: start, end: marked }, Block { start: marked, marked, end });
            let (small, large) = if marked - start < end - marked { (front, back) } else { (back, front) };
            self.blocks[id as usize] = large;
            if small.start < small.end {
                for state in &self.members[small.start as usize..small.end as usize] {
                    self.block_of[state.index()] = self.blocks.len() as u32;
                }
                self.blocks.push(small);
            }
        }
    }
}

/// The automaton in which every state is replaced by the first of its class.
struct Quotient<'a> {
    dfa: &'a Dfa,
    first_of_class: Vec<StateId>,
}

impl Acceptor for Quotient<'_> {
    fn alphabet(&self) -> &Alphabet {
        self.dfa.alphabet()
    }

    fn next(&self, state: StateId, symbol: Symbol) -> StateId {
        self.first_of_class[self.dfa.next(state, symbol).index()]
    }

    fn is_accepting(&self, state: StateId) -> bool {
        self.dfa.is_accepting(state)
    }
}

impl Dfa {
    /// The canonical automaton of the language: minimal, complete and numbered breadth first.
    pub fn minimise(&self) -> Self {
        Self::reachable(&Quotient { dfa: self, first_of_class: self.equivalent_states() })
    }

    /// For each state, the first state that accepts the same suffixes.
    pub fn equivalent_states(&self) -> Vec<StateId> {
        let mut partition = Partition::whole(self);
        partition.split_by(self.states().filter(|&state| self.is_accepting(state)));
        self.refine(partition)
    }

    /// For each state, the first state that gives the same `output` after every suffix.
    pub(crate) fn equivalent_states_by<O: Ord>(&self, output: impl Fn(StateId) -> O) -> Vec<StateId> {
        let mut partition = Partition::whole(self);
        let mut states: Vec<StateId> = self.states().collect();
        states.sort_unstable_by_key(|&state| output(state));
        for alike in states.chunk_by(|&left, &right| output(left) == output(right)) {
            partition.split_by(alike.iter().copied());
        }
        self.refine(partition)
    }

    fn refine(&self, mut partition: Partition) -> Vec<StateId> {
        let incoming = Incoming::of(self);
        let mut sources = vec![Vec::new(); self.alphabet().len()];
        // New blocks are the smaller halves, and those are all that Hopcroft needs as splitters.
        let mut splitter = 1;
        while splitter < partition.blocks.len() {
            for &(from, symbol) in partition.members(splitter).iter().flat_map(|&state| incoming.to(state)) {
                sources[symbol.index()].push(from);
            }
            for states in sources.iter_mut().filter(|states| !states.is_empty()) {
                partition.split_by(states.drain(..));
            }
            splitter += 1;
        }
        let mut first = vec![None; partition.blocks.len()];
        self.states().map(|state| *first[partition.block_of[state.index()] as usize].get_or_insert(state)).collect()
    }
}
