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
mod memory;
mod priors;
mod review;
mod states;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Chart, Guide, LearnEvent, NodeId, ObservationTree, Routes, Stop};
use crate::automaton::{Alphabet, SeededRng, StateId, Symbol, Word};
use evidence::Evidence;
use fingerprint::Fingerprints;
use memory::Landmarks;
use priors::Priors;
use review::Reviews;
use states::States;

const LARGE_TREE: usize = 300_000;

/// Those nearest the start.
const FEW_STATES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    Now,
    /// A second look, which the other transitions may make needless.
    Later,
    Settled,
}

pub(crate) struct LazyIid {
    states: States,
    /// Transitions to identify, those after short words first, and second looks last.
    open: BinaryHeap<Reverse<(Urgency, u32, StateId, Symbol)>>,
    urgencies: Vec<Urgency>,
    /// For each transition, the first state that has not been weighed as a rival to its target.
    cleared: Vec<StateId>,
    fingerprints: Fingerprints,
    priors: Priors,
    landmarks: Landmarks,
    /// The few steps around each fault so far. A rule about actions goes wrong in the same way elsewhere.
    motifs: Vec<Word>,
    evidence: Evidence,
    routes: Routes,
    reviews: Reviews,
    /// Whether a suffix has found a state since the last review.
    has_split: bool,
}

impl LazyIid {
    pub fn new(alphabet: &Alphabet, tree: &ObservationTree, rng: &mut SeededRng) -> Self {
        let mut learner = Self {
            states: States::new(alphabet.clone(), tree.sight(NodeId::ROOT)),
            open: BinaryHeap::new(),
            urgencies: Vec::new(),
            cleared: Vec::new(),
            fingerprints: Fingerprints::new(alphabet, rng),
            priors: Priors::default(),
            landmarks: Landmarks::default(),
            motifs: Vec::new(),
            evidence: Evidence::default(),
            routes: Routes::default(),
            reviews: Reviews::default(),
            has_split: false,
        };
        learner.open_if_doubtful(StateId::START);
        learner
    }

    pub fn chart(&self) -> &Chart {
        self.states.chart()
    }

    pub fn knows_events(&self) -> bool {
        self.landmarks.knows_events()
    }

    /// The first action of the fingerprints, if they are in use.
    pub fn blind_spot(&self) -> Option<Symbol> {
        self.fingerprints.first_action()
    }

    pub fn motifs(&self) -> &[Word] {
        &self.motifs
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
                let is_elsewhere = !guide.stands_at(node);
                guide.tell(|tree| LearnEvent::NewView { word: is_elsewhere.then(|| tree.word(node)) });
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

    /// Makes the hypothesis agree with the word of `node`. Now and then it goes over everything
    /// else too, which finds errors at no cost in actions.
    pub fn absorb(&mut self, node: NodeId, guide: &mut impl Guide) -> Result<(), Stop> {
        self.landmarks.familiar.note(guide.tree(), node);
        self.agree_with(node, false, guide)?;
        while self.reviews.is_due(self.chart(), guide.tree()) {
            self.look_again(guide)?;
            // Where errors show at once the explorer finds them as cheaply, and far sooner than a large review.
            if self.fingerprints.are_in_use() && guide.tree().len() > LARGE_TREE {
                break;
            }
            self.review(guide)?;
        }
        Ok(())
    }

    /// Makes the hypothesis agree with everything observed.
    pub fn settle(&mut self, guide: &mut impl Guide) -> Result<(), Stop> {
        self.identify_open(guide)?;
        while !self.reviews.is_clean(self.chart(), guide.tree()) {
            self.look_again(guide)?;
            self.review(guide)?;
        }
        Ok(())
    }

    fn review(&mut self, guide: &mut impl Guide) -> Result<(), Stop> {
        let wrong = self.reviews.mispredicted(self.states.chart(), guide.tree());
        wrong.into_iter().try_for_each(|node| self.agree_with(node, true, guide))
    }

    fn open_transition(&mut self, state: StateId, symbol: Symbol) {
        self.enqueue(state, symbol, Urgency::Now);
    }

    fn recheck(&mut self, state: StateId, symbol: Symbol) {
        self.enqueue(state, symbol, Urgency::Later);
    }

    fn enqueue(&mut self, state: StateId, symbol: Symbol, urgency: Urgency) {
        let slot = self.chart().slot(state, symbol);
        self.urgencies.resize(self.chart().transitions(), Urgency::Settled);
        if urgency < self.urgencies[slot] {
            self.urgencies[slot] = urgency;
            self.open.push(Reverse((urgency, self.states.depth(state), state, symbol)));
        }
    }

    /// Where the view settles nothing, the transitions are the learner's to ask about. The others
    /// are left for the explorer, who needs no reset to try them.
    fn open_if_doubtful(&mut self, state: StateId) {
        if self.states.is_doubtful(state) {
            self.chart().symbols().for_each(|symbol| self.open_transition(state, symbol));
        }
    }

    /// After a split, goes over the transitions that were judged by their neighbours.
    fn look_again(&mut self, guide: &mut impl Guide) -> Result<(), Stop> {
        if !std::mem::take(&mut self.has_split) || self.fingerprints.are_in_use() {
            return Ok(());
        }
        for from in self.chart().states() {
            for symbol in self.chart().symbols() {
                let to = self.chart().target(from, symbol).filter(|&to| !self.chart().sight(to).over());
                if self.states.is_doubtful(from) && to.is_some_and(|to| self.depends_on_neighbours(from, symbol, to)) {
                    self.recheck(from, symbol);
                }
            }
        }
        self.identify_open(guide)
    }

    /// A wrong guess near the start hides short words, and makes every later query longer.
    fn reopen_early_guesses(&mut self) {
        self.chart().states().take(FEW_STATES).for_each(|state| self.open_if_doubtful(state));
    }

    fn identify_open(&mut self, guide: &mut impl Guide) -> Result<(), Stop> {
        while let Some(Reverse((_, _, state, symbol))) = self.open.pop() {
            let slot = self.chart().slot(state, symbol);
            if std::mem::replace(&mut self.urgencies[slot], Urgency::Settled) == Urgency::Settled {
                continue;
            }
            self.identify(state, symbol, guide)?;
            if self.fingerprints.plan(&self.states, guide)? {
                self.reopen_early_guesses();
            }
            guide.show(self.chart())?;
        }
        Ok(())
    }
}
