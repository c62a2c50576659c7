//! The red-blue scheme (the paper's Algorithm 3.1), and its three instances.

use std::collections::TryReserveError;
use std::sync::Arc;

use super::fringe::Fringe;
use super::partners::Choice;
use super::tree::PrefixTree;
use super::{Candidate, Evidence, MergeEvent, Moment, Order, Score, SharedSuffixes, Step, WordOrder};
use crate::automaton::{Dfa, TooManyStates};
use crate::learn::{LearnerKind, Stop};
use crate::sample::Sample;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MergeError {
    #[error("the sample both accepts and rejects the word {0}")]
    Contradiction(String),
    #[error("the sample is too large: its prefix tree reached its limit at {prefixes} different prefixes")]
    TreeTooLarge { prefixes: usize },
    #[error("there is not enough memory for the sample's prefix tree")]
    OutOfMemory(#[from] TryReserveError),
    #[error(transparent)]
    TooManyStates(#[from] TooManyStates),
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// Whether to promote or to merge, when both are possible.
#[derive(Clone)]
pub enum Priority {
    /// Promote the first blue state that no red one can take.
    Promote,
    /// Go through the pairs as the [`MergeChoice`] ranks them, and do what proves possible first.
    FirstFound,
    /// Merge if this approves of the chosen pair. Otherwise as [`Promote`](Self::Promote).
    MergeIf(Arc<dyn Fn(&Candidate<'_>) -> bool + Send + Sync>),
}

/// Which of the possible merges to make.
#[derive(Clone)]
pub enum MergeChoice {
    /// The first blue state that has a partner, into its first partner.
    First,
    Best(Arc<dyn Score>),
}

#[derive(Clone)]
pub struct Scheme {
    pub order: Arc<dyn WordOrder>,
    pub priority: Priority,
    pub choice: MergeChoice,
}

enum Action {
    Promote(usize),
    Merge(Choice),
}

impl Scheme {
    /// Oncina and García: settle the first blue state, by its first possible merge if it has one.
    pub fn rpni(order: impl WordOrder + 'static) -> Self {
        Self { order: Arc::new(order), priority: Priority::FirstFound, choice: MergeChoice::First }
    }

    /// Lang, Pearlmutter and Price: promote while possible, then make the best merge of all pairs.
    pub fn blue_fringe(order: impl WordOrder + 'static) -> Self {
        Self { order: Arc::new(order), priority: Priority::Promote, choice: MergeChoice::Best(Arc::new(Evidence)) }
    }

    /// De la Higuera, Oncina and Vidal: try the pairs from the highest score down. Its promotions
    /// depend on the data, so a characteristic sample promises it nothing.
    pub fn scored(order: impl WordOrder + 'static) -> Self {
        Self { choice: MergeChoice::Best(Arc::new(SharedSuffixes)), ..Self::rpni(order) }
    }

    /// RPNI if that is the kind, and otherwise Blue-Fringe, in canonical order.
    pub fn of(kind: LearnerKind) -> Self {
        if kind == LearnerKind::Rpni { Self::rpni(Order::Canonical) } else { Self::blue_fringe(Order::Canonical) }
    }

    /// A canonical DFA that agrees with every labelled row. It depends neither on the order of the
    /// rows nor on the number of threads.
    pub fn infer(&self, sample: &Sample) -> Result<Dfa, MergeError> {
        self.follow(sample, |_| Ok(()))
    }

    /// [`infer`](Self::infer), giving `on_event` what a [`Folding`](super::Folding) needs.
    pub fn watch(
        &self,
        sample: &Sample,
        mut on_event: impl FnMut(MergeEvent) -> Result<(), Stop>,
    ) -> Result<Dfa, MergeError> {
        self.follow(sample, |moment| on_event(moment.event()))
    }

    /// [`infer`](Self::infer), calling `on_step` as it goes. This costs next to nothing.
    pub fn follow(
        &self,
        sample: &Sample,
        mut on_step: impl FnMut(&Moment<'_>) -> Result<(), Stop>,
    ) -> Result<Dfa, MergeError> {
        self.fold(PrefixTree::of(sample)?, &mut on_step)
    }

    pub(super) fn fold(
        &self,
        tree: PrefixTree,
        on_step: &mut dyn FnMut(&Moment<'_>) -> Result<(), Stop>,
    ) -> Result<Dfa, MergeError> {
        let (words, limit) = (tree.labelled as u32, Dfa::state_limit(tree.alphabet.len(), usize::MAX));
        let mut fringe = Fringe::new(tree, &*self.order)?;
        let mut tell = |step: &Step, fringe: &Fringe<'_>| on_step(&Moment { step, fringe, choice: &self.choice });
        tell(&Step::Started { words }, &fringe)?;
        while let Some(action) = self.next_action(&mut fringe) {
            match action {
                Action::Promote(_) if fringe.ledger.reds.len() >= limit => Err(TooManyStates { limit })?,
                Action::Promote(place) => {
                    let word = fringe.blues[place].word.clone();
                    fringe.promote(place);
                    tell(&Step::Promoted { word }, &fringe)?;
                }
                Action::Merge(Choice { blue: place, red: index, score, .. }) => {
                    let (red, blue) = (fringe.ledger.reds[index].word.clone(), fringe.blues[place].word.clone());
                    let by_score = matches!(self.choice, MergeChoice::Best(_));
                    tell(&Step::Chosen { red: red.clone(), blue: blue.clone(), score, by_score }, &fringe)?;
                    let folded = fringe.merge(place, index);
                    tell(&Step::Merged { red, blue, score, folded }, &fringe)?;
                }
            }
        }
        let automaton = fringe.automaton();
        tell(&Step::Finished { states: automaton.len() as u32 }, &fringe)?;
        Ok(automaton)
    }

    /// `None` once no state is blue.
    fn next_action(&self, fringe: &mut Fringe<'_>) -> Option<Action> {
        fringe.blues.front()?;
        let (promote, merge) = match (&self.priority, &self.choice) {
            (Priority::Promote, _) => match fringe.first_unmergible() {
                None => (None, self.chosen_merge(fringe)),
                place => (place, None),
            },
            (Priority::FirstFound, MergeChoice::First) => match fringe.first_merge_of(0) {
                None => (Some(0), None),
                merge => (None, merge),
            },
            (Priority::FirstFound, MergeChoice::Best(score)) => {
                let merge = self.chosen_merge(fringe);
                (fringe.first_exhausted(&**score, merge), merge)
            }
            (Priority::MergeIf(approves), _) => {
                let merge = self.chosen_merge(fringe);
                let approved = merge.is_some_and(|Choice { blue, red, evidence, .. }| {
                    approves(&fringe.blues[blue].beside(&fringe.ledger.reds[red], Some(evidence), fringe.tree()))
                });
                (if approved { None } else { fringe.first_unmergible() }, merge)
            }
        };
        promote.map(Action::Promote).or(merge.map(Action::Merge))
    }

    fn chosen_merge(&self, fringe: &mut Fringe<'_>) -> Option<Choice> {
        match &self.choice {
            MergeChoice::First => {
                let place = (0..fringe.blues.len()).find(|&place| fringe.is_mergible(place))?;
                fringe.first_merge_of(place)
            }
            MergeChoice::Best(score) => fringe.best_merge(&**score),
        }
    }
}
