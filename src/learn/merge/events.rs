//! What a merger says as it works.

use std::sync::Arc;

use bincode::{Decode, Encode};

use super::fringe::Fringe;
use super::{Excerpt, MergeChoice};
use crate::automaton::Word;

/// States are named by the words that reach them.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Step {
    /// A new prefix tree, of this many labelled words. Its root is red.
    Started { words: u32 },
    /// No red state can take this blue one, which is now red.
    Promoted { word: Word },
    /// This merge is next. It has the best score if `by_score`; otherwise it is the first possible,
    /// and `score` is its evidence.
    Chosen { red: Word, blue: Word, score: u32, by_score: bool },
    /// The blue state's tree is folded in, which has made `folded` states one with others.
    Merged { red: Word, blue: Word, score: u32, folded: u32 },
    /// No state is blue. The minimal complete automaton has this many states.
    Finished { states: u32 },
    /// An exploring agent gives up on this tree, which needs more red states than it can justify.
    Abandoned,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
pub struct Counts {
    pub red: u32,
    pub blue: u32,
    /// Of any colour.
    pub states: u32,
}

/// A step of the red-blue scheme, and how things stand after it. Its size is bounded whatever the
/// sample, so a log of these can be kept, and entered at any point.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct MergeEvent {
    pub step: Step,
    pub counts: Counts,
    pub excerpt: Arc<Excerpt>,
}

/// A step as it happens. Only [`event`](Self::event) has a cost.
pub struct Moment<'a> {
    pub step: &'a Step,
    pub(super) fringe: &'a Fringe<'a>,
    pub(super) choice: &'a MergeChoice,
}

impl Moment<'_> {
    pub fn counts(&self) -> Counts {
        self.fringe.counts()
    }

    pub fn event(&self) -> MergeEvent {
        MergeEvent { step: self.step.clone(), counts: self.counts(), excerpt: Arc::new(Excerpt::of(self)) }
    }
}
