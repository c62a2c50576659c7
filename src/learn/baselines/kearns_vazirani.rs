//! Kearns and Vazirani's learner.
//!
//! The discrimination tree has a suffix at each inner node, a branch for each answer to it, and a state at
//! each leaf. A word's state is found by *sifting*: ask the suffix after the word, and follow the answer
//! down. A counterexample splits one leaf in two.

use std::collections::VecDeque;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Breakpoint, Conjecture, ask, split_event};
use crate::automaton::{Alphabet, Example, MachineKind, StateId, Symbol, Word};
use crate::learn::{Hypothesis, Learner, NodeId, Oracle, Output, Purpose, Stop};

/// A place in the discrimination tree.
type Place = usize;

const TOP: Place = 0;

#[derive(Clone, Debug)]
struct Node {
    /// A leaf's state. An inner node keeps the one that it had as a leaf, which is down its first branch.
    state: StateId,
    suffix: Word,
    /// A leaf has none.
    branches: IndexMap<Output, Place, FxBuildHasher>,
    /// The transitions that were sifted to this leaf.
    incoming: Vec<(StateId, Symbol)>,
}

#[derive(Clone, Debug)]
pub struct KearnsVazirani {
    conjecture: Conjecture,
    kind: MachineKind,
    nodes: Vec<Node>,
    /// Each state's.
    leaves: Vec<Place>,
    /// Transitions to sift, and from where.
    open: VecDeque<(StateId, Symbol, Place)>,
}

impl KearnsVazirani {
    pub fn new(alphabet: Alphabet, kind: MachineKind) -> Self {
        let (nodes, leaves, open) = Default::default();
        Self { conjecture: Conjecture::new(alphabet), kind, nodes, leaves, open }
    }

    fn add_leaf(&mut self, state: StateId) -> Place {
        self.nodes.push(Node { state, suffix: Word::new(), branches: IndexMap::default(), incoming: Vec::new() });
        self.nodes.len() - 1
    }

    fn add_state(&mut self, word: NodeId) -> Place {
        let state = self.conjecture.add_state(word);
        self.open.extend(self.hypothesis().symbols().map(|symbol| (state, symbol, TOP)));
        let leaf = self.add_leaf(state);
        self.leaves.push(leaf);
        leaf
    }

    /// Makes the leaf of `state` an inner node, with the state down the branch of its `answer` to `suffix`.
    fn push_down(&mut self, state: StateId, suffix: Word, answer: Output) -> Place {
        let leaf = self.add_leaf(state);
        let place = std::mem::replace(&mut self.leaves[state.index()], leaf);
        let node = &mut self.nodes[place];
        node.suffix = suffix;
        node.branches.insert(answer, leaf);
        self.open.extend(node.incoming.drain(..).map(|(from, symbol)| (from, symbol, place)));
        place
    }

    /// Makes a state of `word`, whose `answer` has no branch at `place`.
    fn add_branch(&mut self, place: Place, answer: Output, word: NodeId, oracle: &mut Oracle) -> Result<Place, Stop> {
        let Node { state, suffix, .. } = &self.nodes[place];
        oracle.note(|tree| split_event(tree, self.conjecture.access[state.index()], word, suffix))?;
        let leaf = self.add_state(word);
        self.nodes[place].branches.insert(answer, leaf);
        Ok(leaf)
    }

    fn sift(&mut self, word: NodeId, mut place: Place, oracle: &mut Oracle) -> Result<Place, Stop> {
        while let Some((&first, _)) = self.nodes[place].branches.first() {
            // A query that is cut off gives no reason to leave the older state.
            let answer = ask(oracle, Purpose::Identify, word, &self.nodes[place].suffix)?.unwrap_or(first);
            place = match self.nodes[place].branches.get(&answer) {
                Some(&below) => below,
                None => self.add_branch(place, answer, word, oracle)?,
            };
        }
        Ok(place)
    }

    fn sift_open_transitions(&mut self, oracle: &mut Oracle) -> Result<(), Stop> {
        while let Some((state, symbol, place)) = self.open.pop_front() {
            let Some(word) = self.conjecture.successor(state, symbol, oracle)? else { continue };
            let leaf = self.sift(word, place, oracle)?;
            self.nodes[leaf].incoming.push((state, symbol));
            self.conjecture.set(state, symbol, self.nodes[leaf].state, oracle.tree().output(word));
        }
        self.conjecture.propose(oracle)
    }
}

impl Learner for KearnsVazirani {
    fn learn(&mut self, examples: &[Example], oracle: &mut Oracle) -> Result<(), Stop> {
        if self.nodes.is_empty() {
            let root = oracle.root()?;
            self.add_state(root);
            // Only in a Mealy machine can words with different outputs be one state.
            if self.kind != MachineKind::Mealy {
                self.push_down(StateId::START, Word::new(), oracle.tree().output(root));
            }
            self.sift_open_transitions(oracle)?;
        }
        self.conjecture.take_in(examples, oracle)?;
        while let Some(Breakpoint { old, new, suffix, answers }) = self.conjecture.next_breakpoint(examples, oracle)? {
            let place = self.push_down(old, suffix, answers[0]);
            self.add_branch(place, answers[1], new, oracle)?;
            self.sift_open_transitions(oracle)?;
        }
        Ok(())
    }

    fn hypothesis(&self) -> &Hypothesis {
        &self.conjecture.hypothesis
    }
}
