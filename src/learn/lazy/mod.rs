//! Lazy IID: IID's setting and promises, asking only what it needs.
//!
//! Like IID it keeps a *basis* of words that stand for states, and tells them apart by suffixes.
//! Unlike IID it fills no table: each word of the *frontier*, one step beyond the basis, is taken
//! for a state that no observation tells it apart from. Two rules keep that sound:
//!
//! - a word joins the basis only once it is apart from every word in it;
//! - a counterexample is traced to one transition, and to a suffix that rules its target out for good.
//!
//! So there are finitely many corrections, and after the last the hypothesis agrees with everything
//! seen. Which state to guess, and what to ask first, is [`advice`] that cannot break either rule.

mod advice;
mod basis;
mod evidence;
mod halving;
mod identify;
mod invariants;
mod refine;
mod sieve;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::{Hypothesis, Leads, Learner, NodeId, Oracle, Routes, Stop, review};
use crate::automaton::{Alphabet, Example, MachineKind, StateId, Symbol, Word};
use advice::{ADVISORS, Advisor, Change, Context};
use basis::Basis;
use evidence::Evidence;
use sieve::Sieve;

/// The tree grows by one part in this many between reviews while it is small, and then by one in eight.
const REVIEW_GROWTH: usize = 32;
const SMALL_TREE: usize = 20_000;

/// Where a fingerprint works, testing finds errors as cheaply as a review of a tree this large, and sooner.
const LARGE_TREE: usize = 300_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    Now,
    /// A second look, which the other transitions may make needless.
    Later,
    Settled,
}

pub(crate) struct LazyIid {
    basis: Basis,
    sieve: Sieve,
    /// Transitions to identify, those after short words first, and second looks last.
    frontier: BinaryHeap<Reverse<(Urgency, u32, StateId, Symbol)>>,
    urgencies: Vec<Urgency>,
    advisors: Vec<Box<dyn Advisor>>,
    evidence: Evidence,
    routes: Routes,
    faults: Vec<Word>,
    /// Counterexamples that cannot be traced, because the environment cuts the queries off.
    untraceable: FxHashSet<NodeId>,
    /// The hypothesis's revision and the tree's size at the last review, if it found nothing.
    reviewed: Option<(u64, usize)>,
    next_review: usize,
    /// The views have proved to be places. They change at each step, but a fingerprint would say no more than the first.
    has_map: bool,
}

impl LazyIid {
    pub fn advisors() -> impl Iterator<Item = &'static str> {
        ADVISORS.iter().map(|&(name, _)| name)
    }

    /// `without` names advisors to leave out.
    pub fn new(alphabet: &Alphabet, kind: MachineKind, seed: u64, without: &[String]) -> Self {
        let wanted = ADVISORS.iter().filter(|(name, _)| !without.iter().any(|left_out| left_out == name));
        Self::advised(alphabet, kind, wanted.map(|(_, advisor)| advisor(seed)).collect())
    }

    fn advised(alphabet: &Alphabet, kind: MachineKind, advisors: Vec<Box<dyn Advisor>>) -> Self {
        Self {
            basis: Basis::new(alphabet.clone()),
            sieve: Sieve::new(kind != MachineKind::Mealy),
            frontier: BinaryHeap::new(),
            urgencies: Vec::new(),
            advisors,
            evidence: Evidence::new(kind != MachineKind::Mealy),
            routes: Routes::default(),
            faults: Vec::new(),
            untraceable: FxHashSet::default(),
            reviewed: None,
            next_review: 0,
            has_map: false,
        }
    }

    /// Goes on from another learner's hypothesis, so that revisions keep growing.
    pub fn succeed(&mut self, hypothesis: &Hypothesis, has_map: bool) {
        self.has_map = has_map;
        self.basis.succeed(hypothesis);
    }

    fn open(&mut self, state: StateId, symbol: Symbol, urgency: Urgency) {
        let slot = self.hypothesis().slot(state, symbol);
        self.urgencies.resize(self.hypothesis().transitions(), Urgency::Settled);
        if urgency < self.urgencies[slot] {
            self.urgencies[slot] = urgency;
            self.frontier.push(Reverse((urgency, self.basis.depth(state), state, symbol)));
        }
    }

    fn identify_frontier(&mut self, oracle: &mut Oracle) -> Result<(), Stop> {
        while let Some(Reverse((_, _, state, symbol))) = self.frontier.pop() {
            let slot = self.hypothesis().slot(state, symbol);
            if std::mem::replace(&mut self.urgencies[slot], Urgency::Settled) != Urgency::Settled {
                self.identify(state, symbol, oracle)?;
                oracle.offer(self.hypothesis())?;
            }
        }
        Ok(())
    }

    /// Calls each advisor in turn, until one has an answer.
    fn consult<T>(
        &mut self,
        oracle: &Oracle,
        mut ask: impl FnMut(&mut dyn Advisor, &mut Context) -> Option<T>,
    ) -> Option<T> {
        let Self { basis, sieve, evidence, routes, advisors, .. } = self;
        let mut context = Context { basis, sieve, oracle, evidence, routes };
        advisors.iter_mut().find_map(|advisor| ask(advisor.as_mut(), &mut context))
    }

    /// Gives a second look to the transitions that the advisors doubt after `change`.
    fn hear_doubts(&mut self, change: Change, oracle: &Oracle) {
        let mut doubted = Vec::new();
        self.consult(oracle, |advisor, context| {
            advisor.doubt(context, change, &mut doubted);
            None::<()>
        });
        let urgency = if self.sieve.fingerprint().is_empty() { Urgency::Later } else { Urgency::Now };
        doubted.into_iter().for_each(|(state, symbol)| self.open(state, symbol, urgency));
    }

    /// Corrects the hypothesis by everything observed.
    fn review(&mut self, oracle: &mut Oracle) -> Result<(), Stop> {
        self.hear_doubts(Change::Review, oracle);
        self.identify_frontier(oracle)?;
        if self.hypothesis().len() <= invariants::MOST_STATES_CHECKED {
            debug_assert_eq!(self.broken_invariant(oracle.tree()), None);
        }
        let (size, mut wrong) = (oracle.tree().len(), review::mispredicted(self.hypothesis(), oracle.tree()));
        wrong.retain(|node| !self.untraceable.contains(node));
        wrong.sort_by_cached_key(|&node| oracle.tree().prefixes(node).count());
        self.reviewed = wrong.is_empty().then(|| (self.hypothesis().revision(), size));
        self.next_review = size + 1 + size / if size < SMALL_TREE { REVIEW_GROWTH } else { 8 };
        wrong.into_iter().try_for_each(|node| self.agree_with(&oracle.tree().word(node), true, oracle))
    }

    /// A search checks its own walks, so there is nothing to find until the hypothesis changes.
    fn is_review_due(&self, size: usize) -> bool {
        size >= self.next_review
            && self.reviewed.is_none_or(|(revision, _)| revision != self.hypothesis().revision())
            && (size <= LARGE_TREE || self.sieve.fingerprint().is_empty())
    }
}

impl Learner for LazyIid {
    fn learn(&mut self, examples: &[Example], oracle: &mut Oracle) -> Result<(), Stop> {
        if self.basis.is_empty() {
            let root = oracle.root()?;
            self.add_state(root, 0, oracle)?;
        }
        for example in examples {
            self.agree_with(&example.word, false, oracle)?;
        }
        while self.is_review_due(oracle.tree().len())
            || (examples.is_empty() && self.reviewed != Some((self.hypothesis().revision(), oracle.tree().len())))
        {
            self.review(oracle)?;
        }
        Ok(())
    }

    #[inline]
    fn hypothesis(&self) -> &Hypothesis {
        self.basis.hypothesis()
    }

    fn leads(&self) -> Leads<'_> {
        Leads { fingerprint: self.sieve.fingerprint(), faults: &self.faults }
    }
}
