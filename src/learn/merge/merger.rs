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

/// Decides which episodes go into the tree, and when it is worth folding again.
#[derive(Default)]
struct Diary {
    sights: IndexSet<Observation, FxBuildHasher>,
    /// The length of all episodes so far.
    seen: usize,
    /// How much must be seen before the next fold.
    due: usize,
    /// How large the tree may grow before then.
    room: usize,
    is_refuted: bool,
}

impl Diary {
    fn record(&mut self, word: &[Symbol], seen: &[Observation], is_wrong: bool, tree: &mut PrefixTree) {
        self.seen += word.len() + 1;
        self.is_refuted |= is_wrong;
        if tree.states >= ROOMY_TREE && !(is_wrong && tree.states < self.room) {
            return;
        }
        let mut state = ROOT;
        for (length, &seen) in seen.iter().enumerate() {
            if let Some(&symbol) = word[..length].last() {
                let Ok(child) = tree.grow(state, symbol) else { return };
                state = child;
            }
            tree.label(state, Output::new(seen.accepted, self.sights.insert_full(seen).0));
        }
    }

    /// A fold takes time for each state of the tree, and for each pair of red states that look
    /// alike. Waiting in proportion keeps the whole run's time in line with what it observes.
    fn note_fold(&mut self, states: usize, reds: usize) {
        let lookalikes = reds.saturating_sub(self.sights.len());
        self.due = self.seen + (self.seen / 4).max(lookalikes.saturating_pow(2) / 2);
        (self.room, self.is_refuted) = (2 * states.max(ROOMY_TREE), false);
    }
}

impl Merger {
    /// Learns from the examples' own labels, and folds afresh each time that it gets some.
    pub fn new(alphabet: Alphabet, scheme: Scheme) -> Self {
        Self { scheme, tree: PrefixTree::new(alphabet.clone()), hypothesis: Dfa::rejecting(alphabet), diary: None }
    }

    /// Takes each example as an episode, and learns from all that the teacher observed along it:
    /// each prefix's observation is its output in the Moore machine. It folds again only when it has
    /// been proved wrong, and has seen enough to be worth the time.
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
            diary.record(word, &seen, is_wrong(&self.hypothesis, word, &seen), &mut self.tree);
        }
        Ok(diary.is_refuted && diary.seen >= diary.due)
    }

    fn fold(&mut self, teacher: &mut dyn Teacher) -> Result<(), MergeError> {
        let (mut events, mut reds) = (0, 0);
        self.hypothesis = self.scheme.fold(self.tree.compact_copy(), &mut |moment| {
            (events, reds) = (events + 1, moment.counts().red);
            if events <= TOLD_IN_FULL || events % THINNED == 0 || matches!(moment.step, Step::Finished { .. }) {
                teacher.note(&|| LearnEvent::Merge(moment.event()))?;
            }
            Ok(())
        })?;
        if let Some(diary) = &mut self.diary {
            diary.note_fold(self.tree.states, reds as usize);
        }
        Ok(())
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

impl Learner for Merger {
    /// Also stops if the examples contradict each other or outgrow the limits.
    fn learn(&mut self, examples: &[Example], teacher: &mut dyn Teacher) -> Result<(), Stop> {
        if self.take_in(examples, teacher.observed()).map_err(|_| Stop)? {
            self.fold(teacher).map_err(|_| Stop)?;
        }
        Ok(())
    }

    fn hypothesis(&self) -> &Dfa {
        &self.hypothesis
    }
}
