//! The usual searches walk the hypothesis, and the agent shadows them in the world as well as it can.

use std::cell::RefCell;

use rand::RngExt;

use super::ballot::Answer;
use super::bypass::Bypass;
use super::map::{OUTSIDE, Place, RESET};
use super::model::Model;
use super::walker::{Care, Hop, Walker};
use super::{Agent, Halt};
use crate::automaton::{Example, StateId, Symbol};
use crate::environment::Observation;
use crate::learn::{Hypothesis, Leads, Learner, Oracle, Purpose, Routes, Stop, Surroundings, Trouble};

/// The share of walks that go round the risky places. The others test those too.
const CAUTIOUS: f64 = 0.8;

/// A test that is lost within this many steps is begun again, this often.
const LONGEST_RETRY: usize = 100;
const RETRIES: u32 = 2;

/// Answers the searches as the hypothesis would, and stops them when the world has shown it wrong.
pub(super) struct Shadow<'r, 'a> {
    pub agent: &'r RefCell<Agent<'a>>,
    pub model: &'r Model<'r>,
    pub test: &'r RefCell<Test>,
}

#[derive(Default)]
pub(super) struct Test {
    /// Where the search is, unless it has yet to reset.
    at: Option<(StateId, Place)>,
    /// Where the agent should be, which is behind the search while it looks for a way round.
    due: Option<(StateId, Place)>,
    /// Present in a cautious walk.
    bypass: Option<Bypass>,
    /// The run's actions when the agent was last where it is due, in a walk that has not been examined.
    in_step: Option<u64>,
    /// The hops that are due so far.
    script: Vec<Hop>,
    retries: u32,
    routes: Routes,
    /// A surprise in a longer word is left for later.
    pub longest_lead: usize,
    pub counterexample: Option<Example>,
}

impl Test {
    pub fn new(longest_lead: usize) -> Self {
        Self { longest_lead, ..Self::default() }
    }

    /// Examines the real walk, which then cannot be taken further.
    pub fn end_walk(&mut self, agent: &mut Agent, model: &Model) -> Result<(), Halt> {
        if self.in_step.take() == Some(agent.walker.actions) {
            self.counterexample = agent.examine(model, self.longest_lead)?;
        }
        Ok(())
    }

    /// A walk that was lost is made again if it is short, or else goes on from `state` by a shortest way there.
    fn catch_up(&mut self, walker: &mut Walker, model: &Model, state: StateId) -> Result<bool, Halt> {
        if self.retries > 0 && self.script.len() <= LONGEST_RETRY {
            self.retries -= 1;
            return Ok(walker.follow(&self.script)?.len() == self.script.len());
        }
        if self.routes.reached().is_empty() {
            self.routes.spread(model.hypothesis, StateId::START, usize::MAX);
        }
        let script = model.script(&self.routes.route(state));
        Ok(walker.follow(&script)?.len() == script.len())
    }

    fn shadow(&mut self, agent: &mut Agent, model: &Model, action: Option<Symbol>) -> Result<Option<Answer>, Halt> {
        if self.at.zip(action).is_none() {
            self.end_walk(agent, model)?;
            // A way round has other actions, which matters if they are remembered.
            let is_of_places = model.hypothesis.factors().is_some_and(|factors| factors.monitor_states == 1);
            let is_cautious = agent.walker.slips() && is_of_places && agent.walker.rng.random_bool(CAUTIOUS);
            (self.at, self.due, self.bypass) = (None, None, is_cautious.then(Bypass::default));
            (self.script, self.retries) = (Vec::new(), RETRIES);
        }
        let (from, action) = (self.at.map_or(OUTSIDE, |(_, place)| place), action.unwrap_or(RESET));
        let Some((state, expected)) = model.after(self.at.map(|(state, _)| state), action) else { return Ok(None) };
        self.at = Some((state, expected.place));
        let hop = Hop { action, place: expected.place };
        let hops = self.bypass.as_mut().map_or_else(|| vec![hop], |it| it.hops_for(&agent.walker.map, from, hop));
        for hop in hops {
            if self.counterexample.is_none() {
                self.take(agent, model, hop)?;
            }
        }
        Ok(Some(expected))
    }

    /// Really makes `hop`.
    fn take(&mut self, agent: &mut Agent, model: &Model, hop: Hop) -> Result<(), Halt> {
        let Some((state, expected)) = model.after(self.due.map(|(state, _)| state), hop.action) else { return Ok(()) };
        let (walker, before) = (&mut agent.walker, self.due.replace((state, hop.place)));
        walker.care = Care::None;
        let is_there = match before {
            Some((state, _)) if self.in_step != Some(walker.actions) => self.catch_up(walker, model, state)?,
            _ => true,
        };
        let mut has_hopped = is_there && walker.hop(before.map_or(OUTSIDE, |(_, from)| from), hop)?;
        self.script.push(hop);
        // A gate that has opened looks like one wrong view if the next step leads back.
        let is_bump = before.is_some_and(|(at, _)| at == state);
        if has_hopped && is_bump && walker.walk.last().is_some_and(|step| step.seen != hop.place) {
            walker.look_further()?;
            has_hopped = walker.place() == hop.place;
        }
        let is_odd = walker.has_places
            && walker.rates.wrong_verdict == 0.0
            && walker.walk.last().is_some_and(|step| step.accepted != expected.accepted)
            && model.read(walker, &walker.walk).certain.is_some();
        self.in_step = Some(walker.actions);
        if !has_hopped || is_odd { self.end_walk(agent, model) } else { Ok(()) }
    }
}

impl Surroundings for Shadow<'_, '_> {
    fn act(&mut self, action: Option<Symbol>, purpose: Purpose) -> Result<Option<Observation>, Stop> {
        let (agent, test) = (&mut *self.agent.borrow_mut(), &mut *self.test.borrow_mut());
        agent.walker.purpose = purpose;
        let answer = test.shadow(agent, self.model, action).map_err(|halt| agent.halt(halt))?;
        if test.counterexample.is_some() {
            return Err(Stop);
        }
        Ok(answer.map(|answer| agent.walker.map.observation(answer.place, answer.accepted)))
    }

    fn give_up(&mut self, trouble: Trouble) -> Stop {
        self.agent.borrow_mut().walker.outside.give_up(trouble)
    }

    fn poll(&mut self) -> Result<(), Stop> {
        self.agent.borrow_mut().walker.outside.poll()
    }
}

/// A learner as the searches see it while they test its hypothesis. It learns nothing from them.
pub(super) struct Frozen<'a>(pub &'a dyn Learner);

impl Learner for Frozen<'_> {
    fn learn(&mut self, _: &[Example], _: &mut Oracle) -> Result<(), Stop> {
        Ok(())
    }

    fn hypothesis(&self) -> &Hypothesis {
        self.0.hypothesis()
    }

    fn leads(&self) -> Leads<'_> {
        self.0.leads()
    }
}
