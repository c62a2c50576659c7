//! What a watcher knows after some of a merger's events.

use super::{Counts, MergeEvent, Step};
use crate::automaton::{Alphabet, Symbol};
use crate::files::counted;

/// The history is thinned to stay within this many steps, so that a copy is cheap.
const LONGEST_HISTORY: usize = 512;

/// A past promotion or merge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Milestone {
    /// `None` for a promotion.
    pub score: Option<u32>,
    pub counts: Counts,
}

/// A pure fold of [`MergeEvent`]s.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Folding {
    last: Option<MergeEvent>,
    trees: u32,
    tree_states: u32,
    history: Vec<Milestone>,
    steps: u64,
    /// The history has one step in every 2 to this power.
    thinning: u32,
}

impl Folding {
    pub fn apply(&mut self, event: &MergeEvent) {
        match event.step {
            Step::Started { .. } => {
                *self = Self { trees: self.trees + 1, tree_states: event.counts.states, ..Self::default() };
            }
            Step::Promoted { .. } => self.remember(Milestone { score: None, counts: event.counts }),
            Step::Merged { score, .. } => self.remember(Milestone { score: Some(score), counts: event.counts }),
            Step::Chosen { .. } | Step::Finished { .. } | Step::Abandoned => {}
        }
        self.last = Some(event.clone());
    }

    fn remember(&mut self, milestone: Milestone) {
        if self.history.len() == LONGEST_HISTORY {
            self.history = self.history.iter().step_by(2).copied().collect();
            self.thinning += 1;
        }
        if self.steps.is_multiple_of(1 << self.thinning) {
            self.history.push(milestone);
        }
        self.steps += 1;
    }

    /// `None` until the first event.
    pub fn last(&self) -> Option<&MergeEvent> {
        self.last.as_ref()
    }

    /// How many prefix trees have been started. An observing agent starts again as it sees more.
    pub fn trees(&self) -> u32 {
        self.trees
    }

    /// How many states the current tree had at first.
    pub fn tree_states(&self) -> u32 {
        self.tree_states
    }

    /// The promotions and merges in the current tree; of a long run, evenly spaced ones.
    pub fn history(&self) -> &[Milestone] {
        &self.history
    }

    /// The last event, in one plain sentence.
    pub fn sentence(&self, alphabet: &Alphabet) -> String {
        let Some(MergeEvent { step, counts, .. }) = &self.last else {
            return "No words have been gathered into a prefix tree yet.".to_owned();
        };
        let name = |word: &[Symbol]| format!("“{}”", alphabet.abridge(word, 10));
        let states = |count: u32| counted(count.into(), "state");
        match step {
            Step::Started { words } => {
                let again = if self.trees > 1 { "It starts again with more to go on: a" } else { "A" };
                let (size, words) = (states(counts.states), counted((*words).into(), "labelled word"));
                format!("{again} prefix tree of {size} holds {words}; its root is red, and the root's children blue.")
            }
            Step::Promoted { word } => {
                format!("Merging {} into any red state would contradict the sample, so it turns red.", name(word))
            }
            Step::Chosen { red, blue, score, by_score: true } => {
                format!("Of all possible merges, {} into {} has the best score: {score}.", name(blue), name(red))
            }
            Step::Chosen { red, blue, score, by_score: false } => {
                let (red, blue, labels) = (name(red), name(blue), counted((*score).into(), "label"));
                format!("The first red state that can take {blue} is {red}: they agree on {labels} and clash on none.")
            }
            Step::Merged { red, blue, score, folded } => {
                let (red, blue, left) = (name(red), name(blue), counts.states);
                format!(
                    "Merging {blue} into {red}, with score {score}, folds away {} and leaves {left}.",
                    states(*folded)
                )
            }
            Step::Abandoned => {
                format!("With {} red states it is only memorising, so it waits to see more.", counts.red)
            }
            Step::Finished { states: minimal } if *minimal == counts.red => {
                format!("No blue state is left: the tree has folded into an automaton of {}.", states(*minimal))
            }
            Step::Finished { states: minimal } => {
                let red = counted(counts.red.into(), "red state");
                format!("No blue state is left: completed and minimised, the automaton of {red} has {minimal}.")
            }
        }
    }
}
