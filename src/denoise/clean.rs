//! The world as the learner is shown it: deterministic, and free wherever the map can answer.

use std::cell::RefCell;

use super::ballot::Answer;
use super::ballots::Question;
use super::map::{Fact, OUTSIDE, Place, RESET};
use super::model::Model;
use super::walker::Hop;
use super::{Agent, Halt};
use crate::automaton::{StateId, Symbol, Word};
use crate::environment::Observation;
use crate::learn::{
    AgentEvent, Hypothesis, LearnEvent, NodeId, ObservationTree, Output, Purpose, Stop, Surroundings, Trigger, Trouble,
};

pub(super) struct Clean<'r, 'a> {
    agent: &'r RefCell<Agent<'a>>,
    /// The learner's word so far.
    script: Vec<Hop>,
    is_accepted: bool,
    /// The word that it is about to have walked, and what it had answers to before.
    planned: Word,
    /// Whether an episode has been seen to go on after it was accepted.
    outlives_acceptance: bool,
    /// Whether the learner has had a map and a rule.
    has_factored: bool,
    marked_revision: Option<u64>,
}

impl<'r, 'a> Clean<'r, 'a> {
    pub fn new(agent: &'r RefCell<Agent<'a>>) -> Self {
        Self {
            agent,
            script: Vec::new(),
            is_accepted: false,
            planned: Word::new(),
            outlives_acceptance: false,
            has_factored: false,
            marked_revision: None,
        }
    }

    fn answer(&mut self, agent: &mut Agent, action: Symbol) -> Result<Option<Answer>, Halt> {
        let Agent { walker, ballots, .. } = agent;
        let (script, from) = (&self.script[..], self.script.last().map_or(OUTSIDE, |hop| hop.place));
        if !walker.has_places {
            let walked = script.iter().skip(1).map(|hop| hop.action).chain([action]);
            let is_planned = walked.eq(self.planned.iter().take(script.len()).copied());
            let ahead = if is_planned { &self.planned[script.len()..] } else { &[] };
            return ballots.tell(walker, Question { script, action, place: None, ahead });
        }
        let is_unsettled = |fact: &Fact| fact.presumed.is_none() && !fact.is_probe;
        if is_unsettled(walker.map.step(from, action)) && walker.map.wants_votes(from, action, &walker.rates) {
            walker.survey(script)?;
        }
        // Where acceptance ends an episode, every step from a goal that is not always accepted goes two ways.
        let map = &mut walker.map;
        let may_end = self.is_accepted || map.leader(from, action).is_some_and(|to| map.is_end(to));
        let may_end = may_end && map.verdict(from).is_probe && !self.outlives_acceptance;
        let place = if may_end { None } else { presume(map.step_mut(from, action)) };
        let verdict = |place: Place| if map.is_end(place) { Some(0) } else { presume(map.verdict_mut(place)) };
        if let Some((place, verdict)) = place.zip(place.and_then(verdict)) {
            return Ok(Some(Answer { place, accepted: verdict == 1 }));
        }
        let answer = ballots.tell(walker, Question { script, action, place, ahead: &[] })?;
        if let Some(Answer { place, accepted }) = answer {
            let map = &mut walker.map;
            self.outlives_acceptance |= may_end && self.is_accepted && !map.is_end(place);
            // The map must not answer this word in another way later.
            map.step_mut(from, action).allow(place);
            map.verdict_mut(place).allow(accepted.into());
        }
        Ok(answer)
    }

    fn take_marks(&mut self, agent: &mut Agent, hypothesis: &Hypothesis, tree: &ObservationTree) -> Result<(), Halt> {
        let Some(factors) = hypothesis.factors() else {
            // A wrong answer is the likeliest reason for a rule not to be found.
            return if std::mem::take(&mut self.has_factored) { agent.double_check() } else { Ok(()) };
        };
        self.has_factored = true;
        let (map, mut is_news) = (&mut agent.walker.map, false);
        for trigger in factors.triggers.iter().chain(&factors.restarts).flatten() {
            if let Trigger::Enter(number) | Trigger::Act(number, _) = *trigger {
                let place = map.place(tree.decode(Output::new(number + 1, false, false)));
                is_news |= map.mark(place);
            }
        }
        if is_news { agent.ballots.recount(&mut agent.walker, false) } else { Ok(()) }
    }
}

/// The outcome that the learner can be given without a walk.
fn presume(fact: &mut Fact) -> Option<usize> {
    if fact.presumed.is_none() && !fact.is_probe && fact.votes.lead() > 0 {
        fact.presumed = fact.votes.leader();
    }
    fact.presumed
}

impl Surroundings for Clean<'_, '_> {
    fn act(&mut self, action: Option<Symbol>, purpose: Purpose) -> Result<Option<Observation>, Stop> {
        let agent = &mut *self.agent.borrow_mut();
        if action.is_none() {
            self.script.clear();
            self.is_accepted = false;
        }
        agent.walker.purpose = purpose;
        let (action, cost) = (action.unwrap_or(RESET), agent.ballots.cost);
        let answer = self.answer(agent, action).map_err(|halt| agent.halt(halt))?;
        if agent.ballots.cost > cost {
            if purpose.is_query() {
                agent.queries += 1;
                agent.walker.outside.agent_event(AgentEvent::Query { walked: true });
            }
            agent.keep_house().map_err(|halt| agent.halt(halt))?;
        }
        let Some(Answer { place, accepted }) = answer else { return Ok(None) };
        self.script.push(Hop { action, place });
        self.is_accepted = accepted;
        Ok(Some(agent.walker.map.observation(place, accepted)))
    }

    fn foresee(&mut self, tree: &ObservationTree, prefix: NodeId, suffix: &[Symbol]) {
        if !self.agent.borrow().walker.has_places {
            self.planned = [&tree.word(prefix), suffix].concat();
        }
    }

    fn stand_in(
        &mut self,
        word: &[Symbol],
        hypothesis: &Hypothesis,
        tree: &ObservationTree,
    ) -> Result<Option<Word>, Stop> {
        if !self.agent.borrow().walker.slips() || tree.knows(NodeId::ROOT, word) {
            return Ok(None);
        }
        self.offer(hypothesis, tree)?;
        let agent = &mut *self.agent.borrow_mut();
        let course = |word: &[Symbol]| {
            let states = hypothesis.trace(StateId::START, word);
            let events = states.iter().zip(word).filter_map(|(&state, &action)| hypothesis.event(state, action));
            (events.collect::<Vec<_>>(), states.get(word.len()).copied())
        };
        let (planned, script) = (course(word), Model::new(hypothesis, tree, &mut agent.walker.map).script(word));
        agent.walker.purpose = Purpose::Detour;
        let real = agent.ballots.stand_in(&mut agent.walker, &script, |real| course(real) == planned);
        real.map_err(|halt| agent.halt(halt))
    }

    fn shortens(&self) -> bool {
        self.agent.borrow().walker.has_places
    }

    fn offer(&mut self, hypothesis: &Hypothesis, tree: &ObservationTree) -> Result<(), Stop> {
        let agent = &mut *self.agent.borrow_mut();
        if self.marked_revision.replace(hypothesis.revision()) == Some(hypothesis.revision()) {
            return Ok(());
        }
        self.take_marks(agent, hypothesis, tree).map_err(|halt| agent.halt(halt))
    }

    fn give_up(&mut self, trouble: Trouble) -> Stop {
        let agent = &mut *self.agent.borrow_mut();
        match trouble {
            Trouble::Contradiction { .. } => agent.halt(Halt::Misled),
            trouble => agent.walker.outside.give_up(trouble),
        }
    }

    fn is_watched(&self) -> bool {
        self.agent.borrow().walker.outside.is_watched()
    }

    /// A new learner comes upon the old one's clues again, and they are told only once.
    fn learner_event(&mut self, event: LearnEvent) {
        let agent = &mut *self.agent.borrow_mut();
        if matches!(event, LearnEvent::Rule(_) | LearnEvent::Surprised { .. }) && !agent.told.contains(&event) {
            agent.told.push(event.clone());
            agent.walker.outside.learner_event(event);
        }
    }

    fn poll(&mut self) -> Result<(), Stop> {
        self.agent.borrow_mut().walker.outside.poll()
    }
}
