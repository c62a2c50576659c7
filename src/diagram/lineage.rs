//! Which state of one hypothesis each state of the next one comes from.

use crate::automaton::{AccessTree, Dfa, StateId};

/// A state of the older automaton.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The same state, perhaps renumbered: its old access word leads here.
    Kept(StateId),
    /// A new state, whose access word used to lead to this parent.
    Split(StateId),
}

impl Origin {
    pub fn state(self) -> StateId {
        let (Self::Kept(state) | Self::Split(state)) = self;
        state
    }
}

/// The origin in `old` of each state of `new`. Both have the same alphabet.
pub fn lineage(old: &Dfa, new: &Dfa) -> Vec<Origin> {
    let mut origins: Vec<Origin> = follow(new, &new.access_tree(), old).into_iter().map(Origin::Split).collect();
    let old_tree = old.access_tree();
    let heirs = follow(old, &old_tree, new);
    // Where several states merge, the one with the first access word is written last.
    for &state in old_tree.order().iter().rev() {
        origins[heirs[state.index()].index()] = Origin::Kept(state);
    }
    origins
}

/// Where the access word of each state of `dfa` leads in `other`.
fn follow(dfa: &Dfa, tree: &AccessTree, other: &Dfa) -> Vec<StateId> {
    let mut reached = vec![StateId::START; dfa.len()];
    for &state in tree.order() {
        if let Some((parent, symbol)) = tree.parent(state) {
            reached[state.index()] = other.next(reached[parent.index()], symbol);
        }
    }
    reached
}
