//! Learning a world that slips or misreports, with the usual learner and searches, which never meet the noise.
//!
//! The [`walker`] takes the real actions, and votes on a [`map`] of where each leads from each view. The learner is
//! shown a [`clean`] world. The map answers it for free, except at a *probe*: a step or a verdict that has gone two
//! ways, where the word is really walked until its [`ballots`] agree. A walk that slips is no waste: it is
//! [`retrace`]d, and answers for the word that it really was. The agent [`shadow`]s the searches, and [`testing`] finds
//! the counterexamples and the probes in its walks. Whenever an answer is taken back, a new learner goes over the same
//! lessons, which costs no actions where nothing has changed.

mod ballot;
mod ballots;
mod bypass;
mod calibration;
mod clean;
mod frequencies;
mod lessons;
mod map;
mod model;
mod rates;
mod retrace;
mod shadow;
mod survey;
mod testing;
mod tracker;
mod upkeep;
mod walker;

use std::cell::RefCell;

pub(crate) use frequencies::Frequencies;
use rand::RngExt;
pub use rates::Rates;

use crate::agent::{Explorer, Recipe};
use crate::automaton::{Alphabet, Dfa, Example, MachineKind, Word, seeded_rng};
use crate::learn::{
    AgentEvent, Factors, Hypothesis, LearnEvent, Learner, ObservationTree, Oracle, Stop, Surroundings, Trigger,
};
use ballots::Ballots;
use clean::Clean;
use model::Model;
use shadow::{Frozen, Shadow, Test};
use walker::Walker;

/// The words that are repeated before anything else is done.
const FIRST_WORDS: usize = 3;

/// The longest surprising word that is pursued at once, and what it costs to shorten one, in walks.
const FIRST_LONGEST_LEAD: usize = 200;
const WALKS_A_LEAD: usize = 6;
const WALKS_AN_EXACT_LEAD: usize = 150;

/// What an unaided agent's effort gains for each action that the hardest counterexample took to find. A clean run's
/// stopping rule does the same by itself, but here each learner has new searches.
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
    /// It has been told of words that were steered, and the actions themselves prove to matter.
    Careless,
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
            // A lesson that is dropped still counts as an example.
            if ending == Err(Halt::RunAway) {
                self.lessons.last_mut().into_iter().for_each(Word::clear);
            } else if let Some(longest) =
                agent.borrow().walker.longest_exact().filter(|_| ending == Err(Halt::Careless))
            {
                self.lessons.iter_mut().filter(|word| word.len() >= longest).for_each(Word::clear);
            }
            if let Err(Halt::RunAway | Halt::Careless) = ending {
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
        let effort = self.effort.map(|effort| effort * (1.0 + EFFORT_AN_ACTION * self.longest_test as f64));
        let seed = agent.borrow_mut().walker.rng.random();
        let mut explorer = Explorer::new(seed, effort, self.recipe.machine, Some(self.recipe.searches()));
        loop {
            self.hypothesis.replace(learner.hypothesis().clone());
            (self.tree, self.quiet_actions) = (oracle.tree().clone(), 0);
            let Some(example) = self.next_lesson(agent, learner, &mut explorer)? else { return Ok(()) };
            let word = example.word.clone();
            self.lessons.push(word.clone());
            agent.borrow_mut().walker.outside.agent_event(AgentEvent::Example(example));
            agent.borrow_mut().check_answers()?;
            lessons::teach(&word, learner, oracle)?;
            lessons::complete(agent, learner, oracle)?;
        }
    }

    fn next_lesson(
        &mut self,
        cell: &RefCell<Agent>,
        learner: &dyn Learner,
        explorer: &mut Explorer,
    ) -> Result<Option<Example>, Halt> {
        let model = {
            let agent = &mut *cell.borrow_mut();
            agent.walker.outside.offer(&self.hypothesis, &self.tree)?;
            agent.check_answers()?;
            if let Some(factors) = learner.hypothesis().factors().filter(|factors| factors.memory_states > 1) {
                agent.mind_actions(is_of_actions(factors))?;
            }
            Model::new(learner.hypothesis(), &self.tree, &mut agent.walker.map)
        };
        let examples = self.examples();
        let found = match self.handed.pop_if(|(after, _)| *after <= examples) {
            Some((_, word)) => cell.borrow_mut().try_hint(&model, word).map(Some)?,
            None => {
                let longest = self.longest_lead(&cell.borrow().walker);
                cell.borrow_mut().review(&model, longest)?
            }
        };
        if found.is_some() { Ok(found) } else { self.test(cell, learner, explorer, &model) }
    }

    /// A surprise in a longer word waits until testing has cost about as much as shortening it would.
    fn longest_lead(&self, walker: &Walker) -> usize {
        let (first, walks) = match walker.longest_exact().filter(|_| !self.lessons.is_empty()) {
            Some(longest) => (longest, WALKS_AN_EXACT_LEAD),
            None => (FIRST_LONGEST_LEAD, WALKS_A_LEAD),
        };
        first.max(self.quiet_actions as usize / walks)
    }

    fn test(
        &mut self,
        cell: &RefCell<Agent>,
        learner: &dyn Learner,
        explorer: &mut Explorer,
        model: &Model,
    ) -> Result<Option<Example>, Halt> {
        let began = cell.borrow().walker.actions;
        let test = RefCell::new(Test::new(self.longest_lead(&cell.borrow().walker)));
        let mut oracle = Oracle::within(Shadow { agent: cell, model, test: &test }).knowing(self.tree.clone());
        while !explorer.is_done(model.hypothesis.revision()) {
            let walked = explorer.next_example(&mut Frozen(learner), &mut oracle);
            let (agent, test) = (&mut *cell.borrow_mut(), &mut *test.borrow_mut());
            self.quiet_actions = agent.walker.actions - began;
            if walked.is_ok() {
                test.end_walk(agent, model)?;
            }
            let longest_lead = self.longest_lead(&agent.walker);
            if walked.is_ok() && test.counterexample.is_none() && 2 * longest_lead >= 3 * test.longest_lead {
                test.longest_lead = longest_lead;
                test.counterexample = agent.review(model, longest_lead)?;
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
        agent.check_answers()?;
        // No surprise is left waiting, unless it could never be walked again.
        if agent.walker.map.minds_actions { Ok(None) } else { agent.review(model, usize::MAX) }
    }
}

fn is_of_actions(factors: &Factors) -> bool {
    factors.monitor_states > 1 || factors.triggers.iter().flatten().any(|trigger| matches!(trigger, Trigger::Wait(_)))
}

/// Finds out what kind of world it is, and maps what it can.
fn begin(walker: &mut Walker) -> Result<(), Halt> {
    walker.calibrate(FIRST_WORDS)?;
    if walker.walk.first().is_none_or(|reset| walker.map.observation(reset.place, false).view.is_none()) {
        walker.do_without_places();
        return Ok(());
    }
    walker.measure();
    walker.survey(&[])?;
    // An action that leads nowhere is there to be remembered.
    walker.map.minds_actions = walker.slips() && !walker.map.symbols().all(|action| walker.map.is_move(action));
    Ok(())
}
