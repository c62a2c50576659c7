//! The agent: it explores, hands what it sees to a learner, and answers queries by walking.
//! It knows the world only through [`Surroundings`].

mod atlas;
mod events;
mod explorer;
mod lazy;
mod pupil;
mod walker;

pub use events::{AgentEvent, Purpose, Walk};

use crate::automaton::{Acceptor, Alphabet, Dfa, Symbol, Word};
use crate::environment::Observation;
use crate::learn::merge::{Merger, Scheme};
use crate::learn::{Id, Iid, LearnEvent, Learner, LearnerKind, Stop, Table};
use walker::Walker;

/// Everything outside the agent. Any call can end the run.
pub(crate) trait Surroundings {
    fn reset(&mut self, purpose: Purpose) -> Result<Observation, Stop>;
    fn step(&mut self, action: Symbol, purpose: Purpose) -> Result<Observation, Stop>;

    /// Puts a hypothesis up for scoring. `revision` grows with the transitions rewritten so far.
    fn offer(&mut self, hypothesis: &dyn Acceptor, revision: u64) -> Result<(), Stop>;

    /// Only for [`Supply::Counterexamples`].
    fn counterexample(&mut self, hypothesis: &dyn Acceptor) -> Option<Word>;

    /// Ends the run for a reason that the agent found.
    fn give_up(&mut self, trouble: Trouble) -> Stop;

    fn is_watched(&self) -> bool;
    fn agent_event(&mut self, event: AgentEvent);
    fn learner_event(&mut self, event: LearnEvent);

    /// Lets a cancel through while no action is being taken.
    fn poll(&mut self) -> Result<(), Stop>;
}

#[derive(Clone, Debug)]
pub(crate) enum Trouble {
    /// The same word gave two observations.
    Contradiction { word: Word, before: Observation, now: Observation },
    /// The agent remembers as much as it may.
    MemoryFull,
}

/// Where examples come from.
#[derive(Clone, Debug)]
pub(crate) enum Supply {
    Explore,
    Random,
    Words(Vec<Word>),
    Counterexamples,
}

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub learner: LearnerKind,
    pub supply: Supply,
    pub seed: u64,
    /// How hard to look for a counterexample before stopping, if the agent decides when.
    pub effort: Option<f64>,
    /// Words to take as examples, each once that many examples have been seen.
    pub handed: Vec<(u64, Word)>,
}

impl Plan {
    fn words(&self) -> &[Word] {
        if let Supply::Words(words) = &self.supply { words } else { &[] }
    }
}

/// What the agent ends with, whether it finished or was stopped.
pub(crate) struct Findings {
    pub hypothesis: Dfa,
    pub table: Option<Table>,
    pub examples: u64,
    pub queries: u64,
}

impl Findings {
    fn of(hypothesis: Dfa, table: Option<Table>, mut walker: Walker<impl Surroundings>) -> Self {
        walker.end_walk();
        Self { hypothesis, table, examples: walker.examples(), queries: walker.queries() }
    }
}

pub(crate) fn learn(alphabet: &Alphabet, plan: &Plan, surroundings: &mut impl Surroundings) -> Findings {
    let mut walker = Walker::new(surroundings);
    let mut learner: Box<dyn Learner> = match plan.learner {
        LearnerKind::Id => Box::new(Id::new(alphabet.clone())),
        LearnerKind::Iid => Box::new(Iid::new(alphabet.clone())),
        LearnerKind::LazyIid => return Findings::of(lazy::learn(alphabet, &mut walker, plan), None, walker),
        LearnerKind::Rpni | LearnerKind::BlueFringe => {
            let merger = if matches!(plan.supply, Supply::Words(_)) { Merger::new } else { Merger::observing };
            Box::new(merger(alphabet.clone(), Scheme::of(plan.learner)))
        }
    };
    // The surroundings know whether, and why, they stopped the run.
    let (Ok(()) | Err(Stop)) = pupil::feed(learner.as_mut(), &mut walker, plan);
    Findings::of(learner.hypothesis().clone(), learner.table().cloned(), walker)
}
