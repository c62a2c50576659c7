//! Lazy IID: IID's setting and promises, asking only what it needs.
//!
//! Like IID it keeps words that stand for states, and tells them apart by suffixes. Unlike IID it
//! fills no table. A transition is *guessed*, from the view and from how its neighbours behave,
//! and asked about only while the guess is doubtful. Two rules keep it sound:
//!
//! - a state is added only once the observations tell its word apart from every other state's;
//! - an observation that the hypothesis gets wrong is traced to one transition, and to a suffix
//!   that rules that transition's target out for good.
//!
//! So there are finitely many corrections, and after the last the hypothesis agrees with everything seen.

mod correct;
mod doubt;
mod evidence;
mod fingerprint;
mod identify;
mod priors;
mod states;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::RngExt;

use super::{Chart, Guide, LearnEvent, NodeId, ObservationTree, Routes, Stop};
use crate::automaton::{Alphabet, SeededRng, StateId, Symbol, Word};
use evidence::Evidence;
use fingerprint::Fingerprints;
use priors::Priors;
use states::States;

/// Everything seen is checked again once the tree has grown by one part in this many.
const REVIEW_SHARE: usize = 32;

pub(crate) struct LazyIid {
    states: States,
    /// Transitions to identify, those after short words first.
    open: BinaryHeap<Reverse<(u32, StateId, Symbol)>>,
    is_open: Vec<bool>,
    fingerprints: Fingerprints,
    priors: Priors,
    evidence: Evidence,
    routes: Routes,
    /// The chart's revision and the tree's size at the last review that found nothing wrong.
    reviewed: Option<(u64, usize)>,
    next_review: usize,
}

impl LazyIid {
    pub fn new(alphabet: &Alphabet, tree: &ObservationTree, rng: &mut SeededRng) -> Self {
        let mut learner = Self {
            states: States::new(alphabet.clone(), tree.sight(NodeId::ROOT)),
            open: BinaryHeap::new(),
            is_open: Vec::new(),
            fingerprints: Fingerprints::new(alphabet, rng),
            priors: Priors::default(),
            evidence: Evidence::default(),
            routes: Routes::default(),
            reviewed: None,
            next_review: 0,
        };
        learner.open_if_doubtful(StateId::START);
        learner
    }

    pub fn chart(&self) -> &Chart {
        self.states.chart()
    }

    /// Follows one observed step, which ended on `node`. `None` means that it needs thought:
    /// [`absorb`](Self::absorb) the word.
    #[inline]
    pub fn follow(&mut self, from: StateId, node: NodeId, guide: &mut impl Guide) -> Option<StateId> {
        let (symbol, sight) = (guide.tree().parent(node).1, guide.tree().sight(node));
        if let Some(target) = self.chart().target(from, symbol) {
            return (self.chart().sight(target) == sight).then_some(target);
        }
        let target = match *self.states.alike(sight) {
            _ if self.states.is_doubtful(from) => None,
            [only] => Some(only),
            [] if sight.has_view() || sight.over() => {
                guide.tell(|tree| LearnEvent::NewView { word: tree.word(node) });
                Some(self.states.add_seen(sight, from))
            }
            _ => None,
        };
        match target {
            Some(_) => self.states.set(from, symbol, target),
            None => self.open_transition(from, symbol),
        }
        target
    }

    /// Makes the hypothesis agree with the word of `node`, and with the rest of the tree when a
    /// review is due.
    pub fn absorb(&mut self, node: NodeId, guide: &mut impl Guide) -> Result<(), Stop> {
        self.agree_with(node, false, guide)?;
        while guide.tree().len() >= self.next_review && !self.review(guide)? {}
        Ok(())
    }

    /// Makes the hypothesis agree with everything observed.
    pub fn settle(&mut self, guide: &mut impl Guide) -> Result<(), Stop> {
        self.identify_open(guide)?;
        while !self.review(guide)? {}
        Ok(())
    }

    /// A suffix that tells `state` from another that looks the same.
    pub fn telltale(&mut self, state: StateId, tree: &ObservationTree, rng: &mut SeededRng) -> Option<Word> {
        let others = self.states.alike(self.chart().sight(state));
        let other = others[rng.random_range(0..others.len().max(1) as u32) as usize];
        self.evidence.witness(tree, self.states.node(state)?, self.states.node(other).filter(|_| other != state)?)
    }

    /// Checks the whole tree, and corrects what is wrong. Returns whether nothing was.
    fn review(&mut self, guide: &mut impl Guide) -> Result<bool, Stop> {
        let (revision, size) = (self.chart().revision(), guide.tree().len());
        self.next_review = size + 1 + size / REVIEW_SHARE;
        if self.reviewed == Some((revision, size)) {
            return Ok(true);
        }
        let wrong = evidence::mispredicted(self.chart(), guide.tree());
        for &node in &wrong {
            self.agree_with(node, true, guide)?;
        }
        self.reviewed = wrong.is_empty().then_some((revision, size));
        Ok(wrong.is_empty())
    }

    fn open_transition(&mut self, state: StateId, symbol: Symbol) {
        let slot = self.chart().slot(state, symbol);
        self.is_open.resize(self.chart().transitions(), false);
        if !std::mem::replace(&mut self.is_open[slot], true) {
            self.open.push(Reverse((self.states.depth(state), state, symbol)));
        }
    }

    /// Where the view settles nothing, the transitions are the learner's to ask about. The others
    /// are left for the explorer, who needs no reset to try them.
    fn open_if_doubtful(&mut self, state: StateId) {
        if self.states.is_doubtful(state) {
            self.chart().symbols().for_each(|symbol| self.open_transition(state, symbol));
        }
    }

    fn identify_open(&mut self, guide: &mut impl Guide) -> Result<(), Stop> {
        while let Some(Reverse((_, state, symbol))) = self.open.pop() {
            let slot = self.chart().slot(state, symbol);
            self.is_open[slot] = false;
            self.identify(state, symbol, guide)?;
            guide.show(self.chart())?;
        }
        Ok(())
    }
}
