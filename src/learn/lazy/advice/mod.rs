//! Which guess to make, and what to ask before trusting it. An advisor reads what is known and
//! answers with rankings, suffixes and doubts. It can change nothing, and the core turns down a
//! suffix that teaches nothing, so bad advice costs actions and never a wrong result.

mod confirmation;
mod convergence;
mod divider;
mod fingerprint;
mod habits;
mod rivals;
mod second_looks;

use super::basis::Basis;
use super::evidence::Evidence;
use super::sieve::{Fingerprint, Sieve};
use crate::automaton::{StateId, Symbol, Word};
use crate::learn::{Hypothesis, NodeId, ObservationTree, Oracle, Routes};

/// Makes an advisor from the run's seed.
type Maker = fn(u64) -> Box<dyn Advisor>;

/// By name, in the order in which they are asked.
pub(super) const ADVISORS: &[(&str, Maker)] = &[
    ("fingerprint", |seed| Box::new(fingerprint::Fingerprinter::new(seed))),
    ("divider", |seed| Box::new(divider::Divider::new(seed))),
    ("confirmation", |_| Box::<confirmation::Confirmation>::default()),
    ("rivals", |_| Box::new(rivals::Rivals)),
    ("convergence", |_| Box::new(convergence::Convergence)),
    ("habits", |_| Box::<habits::Habits>::default()),
    ("second-looks", |_| Box::<second_looks::SecondLooks>::default()),
];

pub(super) trait Advisor {
    /// Scales the chances of the states that the question's word may be.
    fn rank(&mut self, _context: &mut Context, _question: Question, _candidates: &mut [Candidate]) {}

    /// Something to ask before the word is taken for the first of `candidates`, which is never empty.
    fn suggest(&mut self, _context: &mut Context, _question: Question, _candidates: &[Candidate]) -> Option<Query> {
        None
    }

    /// Adds transitions that deserve a second look.
    fn doubt(&mut self, _context: &mut Context, _change: Change, _doubted: &mut Vec<(StateId, Symbol)>) {}

    /// Another suffix to ask after every word, now that there is a new state.
    fn fingerprint(&mut self, _context: &mut Context) -> Option<Fingerprint> {
        None
    }

    /// A suffix to ask after every word that falls in the new state's `bucket`.
    fn divide(&mut self, _context: &mut Context, _bucket: &[StateId]) -> Option<Word> {
        None
    }
}

/// What an advisor may read, and scratch space for reading it.
pub(super) struct Context<'a, 'o> {
    pub(super) basis: &'a Basis,
    pub(super) sieve: &'a Sieve,
    pub(super) oracle: &'a Oracle<'o>,
    pub(super) evidence: &'a mut Evidence,
    pub(super) routes: &'a mut Routes,
}

impl<'a> Context<'a, '_> {
    pub(super) fn tree(&self) -> &'a ObservationTree {
        self.oracle.tree()
    }

    pub(super) fn hypothesis(&self) -> &'a Hypothesis {
        self.basis.hypothesis()
    }

    fn witness(&mut self, left: StateId, right: StateId) -> Option<Word> {
        self.evidence.witness(self.oracle.tree(), self.basis.node(left), self.basis.node(right))
    }

    fn turning_suffix(&mut self, state: StateId) -> Option<Word> {
        self.evidence.turning_suffix(self.oracle.tree(), self.basis.node(state))
    }

    fn is_accepting(&self, state: StateId) -> bool {
        self.tree().output(self.basis.node(state)).accepted()
    }
}

/// The transition being identified, and the word that it makes.
#[derive(Clone, Copy)]
pub(super) struct Question {
    pub(super) from: StateId,
    pub(super) symbol: Symbol,
    pub(super) node: NodeId,
    /// Its target so far, if this is a second look.
    pub(super) previous: Option<StateId>,
    /// The candidates share a fingerprint with the word, which has all but confirmed them.
    pub(super) is_fingerprinted: bool,
}

impl Question {
    fn then(self, suffix: Word) -> Query {
        Query { after: self.node, suffix }
    }
}

/// A state that the word may be. An advisor cannot make one, so it can only reorder them.
pub(super) struct Candidate {
    state: StateId,
    node: NodeId,
    pub(super) chance: f32,
    /// The hypothesis spoke against it, and the world did not.
    pub(super) has_been_asked: bool,
}

impl Candidate {
    pub(super) fn new(state: StateId, node: NodeId) -> Self {
        Self { state, node, chance: 1.0, has_been_asked: false }
    }

    pub(super) fn state(&self) -> StateId {
        self.state
    }

    pub(super) fn node(&self) -> NodeId {
        self.node
    }
}

pub(super) struct Query {
    pub(super) after: NodeId,
    pub(super) suffix: Word,
}

#[derive(Clone, Copy)]
pub(super) enum Change<'a> {
    /// The transition has a new target.
    Identified(Question, StateId),
    /// Its word is a new state, which was told apart from these.
    Promoted(Question, StateId, &'a [StateId]),
    /// The hypothesis is about to be checked against everything observed.
    Review,
}
