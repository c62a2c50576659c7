//! What an exploring merger keeps of its episodes, and when it folds them.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::tree::{Output, PrefixTree, ROOT};
use crate::automaton::{Alphabet, Dfa, StateId, Symbol};
use crate::environment::Observation;
use crate::learn::{NodeId, ObservationTree};

/// Past this many states, the tree takes only episodes that the hypothesis gets wrong.
const ROOMY_TREE: usize = 1 << 20;
const FULL_TREE: usize = 1 << 21;

pub(super) struct EpisodeTree {
    /// Each prefix's whole observation is its output.
    tree: PrefixTree,
    observations: IndexSet<Observation, FxBuildHasher>,
    /// The length of all episodes so far.
    seen: usize,
    /// How much must be seen before the next fold.
    due: usize,
    /// Whether the tree holds an episode that the hypothesis gets wrong.
    is_refuted: bool,
    /// The size of the tree at the last fold.
    folded: usize,
}

impl EpisodeTree {
    pub fn new(alphabet: Alphabet) -> Self {
        let tree = PrefixTree::new(alphabet);
        Self { tree, observations: IndexSet::default(), seen: 0, due: 0, is_refuted: false, folded: 0 }
    }

    pub fn record(&mut self, word: &[Symbol], observed: &ObservationTree, hypothesis: &Dfa) {
        self.seen += word.len() + 1;
        let seen = observations_along(observed, word);
        let is_wrong = is_wrong(hypothesis, word, &seen);
        if self.tree.states >= if is_wrong { FULL_TREE } else { ROOMY_TREE } {
            return;
        }
        self.is_refuted |= is_wrong;
        let mut state = ROOT;
        for (length, &seen) in seen.iter().enumerate() {
            if let Some(&symbol) = word[..length].last() {
                let Ok(child) = self.tree.grow(state, symbol) else { return };
                state = child;
            }
            self.tree.label(state, Output::new(seen.accepted, self.observations.insert_full(seen).0));
        }
    }

    /// The tree, if it is time to fold it.
    pub fn tree_if_due(&self, can_wait: bool) -> Option<PrefixTree> {
        let is_due = !can_wait || self.seen >= self.due;
        (self.is_refuted && is_due && self.tree.states > self.folded).then(|| self.tree.compact_copy())
    }

    /// The waits grow geometrically, so all the folds together cost a few times the last.
    pub fn note_fold(&mut self, was_finished: bool) {
        self.due = self.seen + if was_finished { self.seen / 3 } else { self.seen };
        (self.folded, self.is_refuted) = (self.tree.states, !was_finished);
    }

    /// After an early wrong merge a fold only memorises the tree, in time that grows as the square
    /// of its red states. One that needs more than this is better left until more has been seen.
    pub fn most_reds(&self) -> usize {
        64 + 4 * self.observations.len() + 2 * self.tree.states.isqrt()
    }
}

/// Whether `hypothesis` mislabels a prefix of `word`, or accepts anything after the episode's end.
fn is_wrong(hypothesis: &Dfa, word: &[Symbol], seen: &[Observation]) -> bool {
    let mut symbols = word.iter();
    let states = std::iter::successors(Some(StateId::START), |&state| Some(hypothesis.next(state, *symbols.next()?)));
    let is_dead =
        |&state: &StateId| !hypothesis.is_accepting(state) && hypothesis.row(state).iter().all(|&to| to == state);
    states.zip(seen).any(|(state, seen)| {
        hypothesis.is_accepting(state) != seen.accepted || seen.over && !hypothesis.row(state).iter().all(is_dead)
    })
}

/// What was seen after each prefix of `word`, as far as it was walked.
fn observations_along(observed: &ObservationTree, word: &[Symbol]) -> Vec<Observation> {
    let mut symbols = word.iter();
    let nodes = std::iter::successors(Some(NodeId::ROOT), |&node| observed.child(node, *symbols.next()?));
    nodes.map(|node| observed.observation(node)).collect()
}
