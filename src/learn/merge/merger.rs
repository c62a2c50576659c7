//! A scheme as a [`Learner`]. It only observes, and asks nothing.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::tree::{Output, PrefixTree, ROOT};
use super::{MergeError, Scheme, Step};
use crate::automaton::{Alphabet, Dfa, Example, StateId, Symbol};
use crate::environment::Observation;
use crate::learn::{LearnEvent, Learner, NodeId, ObservationTree, Stop, Teacher};

/// Past this many states, the tree takes only episodes that the hypothesis gets wrong.
const ROOMY_TREE: usize = 1 << 18;
/// A watcher hears of this many events in each fold, and then of one in `THINNED`.
const TOLD_IN_FULL: usize = 600;
const THINNED: usize = 31;

pub struct Merger {
    scheme: Scheme,
    tree: PrefixTree,
    hypothesis: Dfa,
    /// Present if it learns from episodes.
    diary: Option<Diary>,
}

#[derive(Default)]
struct Diary {
    sights: IndexSet<Observation, FxBuildHasher>,
    /// The length of all episodes so far.
    seen: usize,
    /// How much must be seen before the next fold.
    due: usize,
    is_refuted: bool,
}

impl Merger {
    /// Learns from the examples' own labels, and folds afresh each time that it gets some.
    pub fn new(alphabet: Alphabet, scheme: Scheme) -> Self {
        Self { scheme, tree: PrefixTree::new(alphabet.clone()), hypothesis: Dfa::rejecting(alphabet), diary: None }
    }

    /// Takes each example as an episode, and learns from all that the teacher observed along it:
    /// each prefix's observation is its output in the Moore machine. It folds again only when it has
    /// been proved wrong and has seen a good share more, so the folds together cost a few times the last.
    pub fn observing(alphabet: Alphabet, scheme: Scheme) -> Self {
        Self { diary: Some(Diary::default()), ..Self::new(alphabet, scheme) }
    }

    /// Whether to fold now.
    fn take_in(&mut self, examples: &[Example], observed: Option<&ObservationTree>) -> Result<bool, MergeError> {
        let (Some(diary), Some(observed)) = (&mut self.diary, observed.filter(|tree| !tree.is_empty())) else {
            examples.iter().try_for_each(|example| self.tree.insert(&example.word, example.accepted))?;
            return Ok(!examples.is_empty());
        };
        for Example { word, .. } in examples {
            let seen = observations_along(observed, word);
            let mut state = StateId::START;
            let states = word.iter().map(|&symbol| {
                state = self.hypothesis.next(state, symbol);
                state
            });
            let said = std::iter::once(StateId::START).chain(states).map(|state| self.hypothesis.is_accepting(state));
            let mut truth = seen.iter().map(|seen| seen.accepted);
            let over = seen.last().is_some_and(|last| last.over).then_some(false);
            let surprises = { said }.any(|said| truth.next().or(over).is_some_and(|truth| truth != said));
            diary.is_refuted |= surprises;
            diary.seen += word.len() + 1;
            if surprises || self.tree.states < ROOMY_TREE {
                let mut at = ROOT;
                for (length, &seen) in seen.iter().enumerate() {
                    if length > 0 {
                        at = self.tree.grow(at, word[length - 1])?;
                    }
                    self.tree.label(at, Output::new(seen.accepted, diary.sights.insert_full(seen).0));
                }
            }
        }
        let is_due = diary.is_refuted && diary.seen >= diary.due;
        if is_due {
            (diary.is_refuted, diary.due) = (false, diary.seen + diary.seen / 4);
        }
        Ok(is_due)
    }

    fn fold(&self, teacher: &mut dyn Teacher) -> Result<Dfa, MergeError> {
        let mut told = 0;
        self.scheme.fold(self.tree.clone(), &mut |moment| {
            told += 1;
            let is_last = matches!(moment.step, Step::Finished { .. });
            if told <= TOLD_IN_FULL || told % THINNED == 0 || is_last {
                teacher.note(&|| LearnEvent::Merge(moment.event()))?;
            }
            Ok(())
        })
    }
}

/// What was seen after each prefix of `word`, as far as it was walked.
fn observations_along(observed: &ObservationTree, word: &[Symbol]) -> Vec<Observation> {
    let mut symbols = word.iter();
    let nodes = std::iter::successors(Some(NodeId::ROOT), |&node| observed.child(node, *symbols.next()?));
    nodes.map(|node| observed.observation(node)).collect()
}

impl Learner for Merger {
    /// Also stops if the examples contradict each other or outgrow the limits.
    fn learn(&mut self, examples: &[Example], teacher: &mut dyn Teacher) -> Result<(), Stop> {
        if self.take_in(examples, teacher.observed()).map_err(|_| Stop)? {
            self.hypothesis = self.fold(teacher).map_err(|_| Stop)?;
        }
        Ok(())
    }

    fn hypothesis(&self) -> &Dfa {
        &self.hypothesis
    }
}
