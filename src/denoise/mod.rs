//! Learning a world that slips or misreports, with the usual learner and searches, which never meet the noise.
//!
//! The [`walker`] takes the real actions, and votes on a [`map`] of where each leads from each view. The learner is
//! shown a [`clean`] world. The map answers it for free, except at a *probe*: a step or a verdict that has gone two
//! ways, where the word is really walked until its [`ballots`] agree. The agent [`shadow`]s the searches, and
//! [`testing`] finds the counterexamples and the probes in its walks. Whenever an answer is taken back, a new learner
//! goes over the same lessons, which costs no actions where nothing has changed.

mod ballots;
mod bypass;
mod calibration;
mod clean;
mod frequencies;
mod lessons;
mod map;
mod model;
mod rates;
mod shadow;
mod survey;
mod testing;
mod tracker;
mod walker;

use std::cell::RefCell;

pub(crate) use frequencies::Frequencies;
use rand::RngExt;
pub use rates::Rates;

use crate::agent::{Explorer, Recipe};
use crate::automaton::{Alphabet, Dfa, Example, MachineKind, Word, seeded_rng};
use crate::learn::{AgentEvent, Hypothesis, LearnEvent, Learner, ObservationTree, Oracle, Stop, Surroundings};
use ballots::Ballots;
use clean::Clean;
use model::Model;
use shadow::{Frozen, Shadow, Test};
use walker::Walker;

/// The words that are repeated before anything else is done.
const FIRST_WORDS: usize = 3;

/// Every answer is walked once more each time that the run has grown to this many times its length.
const GROWTH_BETWEEN_CHECKS: u64 = 6;
const FIRST_CHECK: u64 = 30_000;

/// Under slips a long counterexample leads the learner to ever longer words, whose answers are seldom right. So it is
/// dropped with all answers once they have cost this much, and this many times the rest of the run.
const LEAST_RUNAWAY: u64 = 15_000;
const RUNAWAY: u64 = 5;

/// A longer surprise in an old walk waits until testing has cost as much as shortening it would, which is so many walks.
const FIRST_LONGEST_LEAD: usize = 200;
const WALKS_A_LEAD: usize = 6;

/// What an unaided agent's effort gains for each action that the hardest counterexample took to find. A clean run's
/// stopping rule does the same by itself, but here each hypothesis is tested by new searches.
const EFFORT_AN_ACTION: f64 = 8e-5;

/// The real surroundings.
pub(crate) trait Outside: Surroundings {
    /// The next hypothesis comes with a new tree, whose views are numbered afresh.
    fn start_over(&mut self);
}

/// Why work was broken off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Halt {
    Stopped,
    /// The learner has been told something that is no longer believed.
    Misled,
    /// The latest lesson has led to questions without end.
    RunAway,
    /// No outcome dominates.
    Random,
}

impl From<Stop> for Halt {
    fn from(_: Stop) -> Self {
        Self::Stopped
    }
}

/// All that outlasts a learner.
struct Agent<'a> {
    walker: Walker<'a>,
    ballots: Ballots,
    /// The reason behind a [`Stop`] that is on its way through the learner or a search.
    halt: Option<Halt>,
    queries: u64,
    checked_at: u64,
    /// What a watcher has heard from the learners.
    told: Vec<LearnEvent>,
}

impl Agent<'_> {
    fn halt(&mut self, halt: Halt) -> Stop {
        self.halt = Some(halt);
        Stop
    }

    /// Does what falls due as the run grows.
    fn keep_house(&mut self) -> Result<(), Halt> {
        if self.walker.has_grown(2) {
            self.walker.take_stock()?;
            self.check_answers()?;
        }
        let asking = self.ballots.cost;
        if self.walker.slips() && asking > LEAST_RUNAWAY.max(RUNAWAY * (self.walker.actions - asking)) {
            self.ballots = Ballots::default();
            return Err(Halt::RunAway);
        }
        let is_due = self.walker.actions > FIRST_CHECK.max(GROWTH_BETWEEN_CHECKS * self.checked_at);
        if is_due { self.double_check() } else { Ok(()) }
    }

    fn check_answers(&mut self) -> Result<(), Halt> {
        let is_stale = self.walker.has_places && self.walker.map.facts().any(|fact| fact.is_stale());
        if is_stale || self.ballots.has_misled { Err(Halt::Misled) } else { Ok(()) }
    }

    /// Walks every answer once more, unless that has only just been done.
    fn double_check(&mut self) -> Result<(), Halt> {
        if self.walker.actions > self.checked_at + self.checked_at / 4 {
            let is_first = std::mem::replace(&mut self.checked_at, self.walker.actions) == 0;
            if !is_first {
                self.ballots.check_probes(&mut self.walker)?;
            }
            self.ballots.recount(&mut self.walker, true)?;
        }
        Ok(())
    }
}

/// A noisy run, and its result so far.
pub(crate) struct Denoiser<'a> {
    alphabet: &'a Alphabet,
    recipe: Recipe<'a>,
    /// Present if the agent decides when to stop.
    effort: Option<f64>,
    /// Words to take as examples, each once that many have been seen. The next is the last.
    handed: Vec<(u64, Word)>,
    lessons: Vec<Word>,
    longest_test: u64,
    pub hypothesis: Hypothesis,
    pub tree: ObservationTree,
    pub rates: Rates,
    pub queries: u64,
    /// The real actions since the hypothesis was last wrong.
    pub quiet_actions: u64,
    /// Present if no outcome dominates.
    pub frequencies: Option<Frequencies>,
}

impl<'a> Denoiser<'a> {
    pub fn new(alphabet: &'a Alphabet, recipe: Recipe<'a>, effort: Option<f64>, handed: Vec<(u64, Word)>) -> Self {
        Self {
            alphabet,
            recipe,
            effort,
            handed: handed.into_iter().rev().collect(),
            lessons: Vec::new(),
            longest_test: 0,
            hypothesis: Hypothesis::of_language(&Dfa::rejecting(alphabet.clone())),
            tree: ObservationTree::default(),
            rates: Rates::default(),
            queries: 0,
            quiet_actions: 0,
            frequencies: None,
        }
    }

    pub fn examples(&self) -> u64 {
        self.lessons.len() as u64
    }

    /// Ends when the searches are satisfied, or with the frequencies, unless the run is stopped first.
    pub fn run(&mut self, outside: &mut dyn Outside) -> Result<(), Stop> {
        outside.offer(&self.hypothesis, &self.tree)?;
        let keeps_last_views = self.recipe.machine != MachineKind::Dfa;
        let walker = Walker::new(outside, self.alphabet.len(), keeps_last_views, seeded_rng(self.recipe.seed));
        let (ballots, told) = Default::default();
        let agent = RefCell::new(Agent { walker, ballots, halt: None, queries: 0, checked_at: 0, told });
        let mut ending = begin(&mut agent.borrow_mut().walker).and(Err(Halt::Misled));
        while ending == Err(Halt::Misled) {
            let before = agent.borrow().walker.actions;
            ending = self.learn(&agent).map_err(|halt| agent.borrow_mut().halt.take().unwrap_or(halt));
            if ending == Err(Halt::RunAway) {
                // It still counts as an example.
                self.lessons.last_mut().into_iter().for_each(Word::clear);
                ending = Err(Halt::Misled);
            }
            // With no new evidence the next learner would be misled in the same way.
            let walker = &mut agent.borrow_mut().walker;
            if ending == Err(Halt::Misled) && walker.actions == before {
                ending = walker.calibrate(1).and(ending);
            }
        }
        let Agent { mut walker, queries, .. } = agent.into_inner();
        walker.measure();
        (self.rates, self.queries) = (walker.rates, queries);
        match ending {
            Ok(()) => Ok(()),
            Err(Halt::Random) => self.frequencies.insert(Frequencies::new(self.alphabet.len())).sample(walker.outside),
            Err(_) => Err(Stop),
        }
    }

    /// The life of one learner.
    fn learn(&mut self, agent: &RefCell<Agent>) -> Result<(), Halt> {
        {
            let Agent { walker, ballots, .. } = &mut *agent.borrow_mut();
            walker.map.facts().for_each(|fact| fact.presumed = None);
            ballots.forget_what_was_told();
        }
        let (mut learner, mut oracle) = (self.recipe.learner(self.alphabet), Oracle::within(Clean::new(agent)));
        let (learner, oracle) = (learner.as_mut(), &mut oracle);
        oracle.root()?;
        learner.learn(&[], oracle)?;
        lessons::complete(agent, learner, oracle)?;
        for word in &self.lessons {
            lessons::teach(word, learner, oracle)?;
            lessons::complete(agent, learner, oracle)?;
        }
        agent.borrow_mut().walker.outside.start_over();
        loop {
            self.hypothesis.replace(learner.hypothesis().clone());
            (self.tree, self.quiet_actions) = (oracle.tree().clone(), 0);
            let Some(example) = self.next_lesson(agent, learner)? else { return Ok(()) };
            let word = example.word.clone();
            self.lessons.push(word.clone());
            agent.borrow_mut().walker.outside.agent_event(AgentEvent::Example(example));
            agent.borrow_mut().check_answers()?;
            lessons::teach(&word, learner, oracle)?;
            lessons::complete(agent, learner, oracle)?;
        }
    }

    fn next_lesson(&mut self, cell: &RefCell<Agent>, learner: &dyn Learner) -> Result<Option<Example>, Halt> {
        let model = {
            let agent = &mut *cell.borrow_mut();
            agent.walker.outside.offer(&self.hypothesis, &self.tree)?;
            agent.check_answers()?;
            Model::new(learner.hypothesis(), &self.tree, &mut agent.walker.map)
        };
        let examples = self.examples();
        let found = match self.handed.pop_if(|(after, _)| *after <= examples) {
            Some((_, word)) => cell.borrow_mut().try_hint(&model, word).map(Some)?,
            None => cell.borrow_mut().review(&model, FIRST_LONGEST_LEAD)?,
        };
        if found.is_some() { Ok(found) } else { self.test(cell, learner, &model) }
    }

    fn test(&mut self, cell: &RefCell<Agent>, learner: &dyn Learner, model: &Model) -> Result<Option<Example>, Halt> {
        let (seed, began) = {
            let walker = &mut cell.borrow_mut().walker;
            (walker.rng.random(), walker.actions)
        };
        let effort = self.effort.map(|effort| effort * (1.0 + EFFORT_AN_ACTION * self.longest_test as f64));
        let mut explorer = Explorer::new(seed, effort, self.recipe.machine, Some(self.recipe.searches()));
        let (test, mut reviewed) = (RefCell::new(Test::default()), (FIRST_LONGEST_LEAD * WALKS_A_LEAD) as u64);
        let mut oracle = Oracle::within(Shadow { agent: cell, model, test: &test }).knowing(self.tree.clone());
        while !explorer.is_done(model.hypothesis.revision()) {
            let walked = explorer.next_example(&mut Frozen(learner), &mut oracle);
            let (agent, test) = (&mut *cell.borrow_mut(), &mut *test.borrow_mut());
            self.quiet_actions = agent.walker.actions - began;
            if walked.is_ok() {
                test.end_walk(agent, model)?;
            }
            if walked.is_ok() && test.counterexample.is_none() && self.quiet_actions >= 2 * reviewed {
                reviewed = self.quiet_actions;
                test.counterexample = agent.review(model, reviewed as usize / WALKS_A_LEAD)?;
            }
            if let Some(example) = test.counterexample.take() {
                self.longest_test = self.longest_test.max(self.quiet_actions);
                return Ok(Some(example));
            }
            walked?;
            agent.keep_house()?;
            agent.walker.outside.offer(&self.hypothesis, &self.tree)?;
        }
        let agent = &mut *cell.borrow_mut();
        agent.double_check()?;
        agent.check_answers().map(|()| None)
    }
}

/// Finds out what kind of world it is, and maps what it can.
fn begin(walker: &mut Walker) -> Result<(), Halt> {
    walker.calibrate(FIRST_WORDS)?;
    if walker.walk.first().is_none_or(|reset| walker.map.observation(reset.place, false).view.is_none()) {
        walker.do_without_places();
        return Ok(());
    }
    walker.measure();
    walker.survey(&[])
}
