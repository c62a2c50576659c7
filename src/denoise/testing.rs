//! Looks for a counterexample in a world that does not do as it is told.
//!
//! The usual searches walk the hypothesis, and the agent shadows them in the world. What it really did, slips and
//! all, is then read against the hypothesis. A surprise there is shortened, and goes to the learner only once
//! repeated walks of the short word bear it out.

use std::cell::RefCell;

use super::ballots::{Answer, Question};
use super::map::{OUTSIDE, Place, RESET};
use super::model::{Model, Reading, Surprise};
use super::rates::lead_against;
use super::walker::{Care, Hop, Walker};
use super::{Agent, Halt};
use crate::automaton::{Example, StateId, Symbol, Word};
use crate::environment::Observation;
use crate::learn::{Hypothesis, Leads, Learner, Oracle, Purpose, Routes, Stop, Surroundings, shorten};

/// About how many walks like a counterexample the learner's questions will take.
const REUSE: f64 = 60.0;

/// Walks of a word that may go astray before it counts as no surprise.
const MOST_TRIES: usize = 5;

/// As many votes as an outcome can get by accident.
const SLIGHT_VOTES: u32 = 5;

/// A word that few walks follow without a slip that matters.
const LONG_WORD: usize = 80;

/// A real word that ended in a surprise.
#[derive(Clone)]
pub(super) struct Lead {
    word: Word,
    surprise: Surprise,
}

impl Lead {
    fn of(reading: &Reading, surprise: Surprise) -> Self {
        Self { word: reading.word(surprise), surprise }
    }
}

impl Agent<'_> {
    /// A counterexample from the walks so far, the shortest first, from no word that is longer than `longest`.
    pub fn review(&mut self, model: &Model, longest: usize) -> Result<Option<Example>, Halt> {
        let walker = &self.walker;
        let past = walker.past.iter().enumerate().filter(|(_, (_, is_open))| *is_open);
        let readings = past.map(|(index, (walk, _))| (Some(index), &walk[..])).chain([(None, &walker.walk[..])]);
        let mut leads: Vec<_> = readings
            .filter(|_| walker.has_places)
            .filter_map(|(index, walk)| {
                let reading = model.read(walker, walk);
                let at_probe = reading.doubtful.iter().find(|it| walker.map.verdict(it.answer.place).is_probe);
                let surprise = reading.certain.or(at_probe.copied()).filter(|it| it.hops <= longest)?;
                Some((reading.certain.is_none(), index, Lead::of(&reading, surprise)))
            })
            .collect();
        leads.sort_by_key(|(is_doubtful, _, lead)| (*is_doubtful, lead.word.len()));
        for (is_doubtful, index, lead) in leads {
            let place = Some(lead.surprise.answer.place);
            let lead = if is_doubtful { self.try_word(model, &lead.word, place)?.map(|it| it.1) } else { Some(lead) };
            if let Some(word) = lead.map(|lead| self.pursue(model, lead)).transpose()?.flatten() {
                return Ok(Some(word));
            } else if let Some((_, is_open)) = index.and_then(|index| self.walker.past.get_mut(index)) {
                *is_open = false;
            }
        }
        Ok(None)
    }

    /// A counterexample from the walk that has just been made.
    fn examine(&mut self, model: &Model) -> Result<Option<Example>, Halt> {
        let index = self.walker.past.len();
        let Some(lead) = self.lead(model, None)? else { return Ok(None) };
        let word = self.pursue(model, lead)?;
        if let Some((_, is_open)) = self.walker.past.get_mut(index).filter(|_| word.is_none()) {
            *is_open = false;
        }
        Ok(word)
    }

    /// The first surprise of the latest walk that is no accident. Doubtful ones count only at `place`, if it is given.
    fn lead(&mut self, model: &Model, place: Option<Place>) -> Result<Option<Lead>, Halt> {
        let walker = &mut self.walker;
        walker.look_further()?;
        let reading = model.read(walker, &walker.walk);
        if let Some(surprise) = reading.certain {
            return Ok(Some(Lead::of(&reading, surprise)));
        }
        // One more walk tries all of them, and most do not come again.
        let relevant = reading.doubtful.iter().filter(|it| place.is_none_or(|place| it.answer.place == place));
        let mut doubts: Vec<(Surprise, u32)> = relevant.map(|&surprise| (surprise, 1)).collect();
        let enough = lead_against(walker.rates.wrong_verdict + walker.rates.wrong_view).clamp(2, 4);
        while let Some(&(last, _)) = doubts.last() {
            let lengths = walker.follow(&reading.script[..=last.hops])?;
            doubts.retain_mut(|(surprise, lead)| {
                let step = lengths.get(surprise.hops).map(|&length| walker.walk[length - 1]);
                let again = step.map(|step| walker.answer(step, surprise.answer.place));
                *lead = if again == Some(surprise.answer) { *lead + 1 } else { *lead - 1 };
                *lead > 0
            });
            if let Some(&(surprise, _)) = doubts.iter().find(|&&(_, lead)| lead >= enough) {
                return Ok(Some(Lead::of(&reading, surprise)));
            }
        }
        Ok(None)
    }

    /// Walks `word` once. If that surprises: after how many of its steps, and the real word that did.
    fn try_word(&mut self, model: &Model, word: &[Symbol], at: Option<Place>) -> Result<Option<(usize, Lead)>, Halt> {
        let script = model.script(word);
        let patience = self.walker.actions + script.len() as u64 / 2;
        for _ in 0..MOST_TRIES {
            let is_patient = self.walker.actions <= patience;
            self.walker.care = if is_patient { Care::Marks } else { Care::None };
            let lengths = self.walker.follow(&script)?;
            if let Some(lead) = self.lead(model, at)? {
                let hops = lengths.partition_point(|&length| length <= lead.surprise.steps);
                return Ok(Some((hops.clamp(word.len().min(1), word.len()), lead)));
            } else if lengths.len() == script.len() || (!is_patient && !self.walker.slips()) {
                break;
            }
        }
        Ok(None)
    }

    /// A single walk may surprise only because of its own slips. Then its real word is the next lead, and is shorter.
    fn pursue(&mut self, model: &Model, mut lead: Lead) -> Result<Option<Example>, Halt> {
        if !self.walker.has_places || lead.word.is_empty() {
            return self.confirm(model, &lead.word);
        }
        let purpose = std::mem::replace(&mut self.walker.purpose, Purpose::Shorten);
        let found = loop {
            if lead.surprise.is_shaky && self.try_word(model, &lead.word, Some(lead.surprise.answer.place))?.is_none() {
                break None;
            }
            let (word, shortest) = self.shortened(model, &lead)?;
            // A slip can hide a surprise, and then steps seem needed that are not. So a long word gets another turn.
            let length = shortest.word.len();
            if !(self.walker.slips() && length > LONG_WORD && 4 * length < 3 * lead.word.len()) {
                let found = self.confirm(model, &word)?;
                if found.is_some() || word == lead.word {
                    break found;
                } else if length == lead.word.len() {
                    break if lead.word.len() <= 2 * word.len() { self.confirm(model, &lead.word)? } else { None };
                }
            }
            lead = shortest;
        };
        self.walker.purpose = purpose;
        Ok(found)
    }

    /// The short word, and the shortest real word that has surprised on the way.
    fn shortened(&mut self, model: &Model, lead: &Lead) -> Result<(Word, Lead), Stop> {
        let mut shortest = lead.clone();
        let wrong_after = |word: &[Symbol]| {
            let found = self.try_word(model, word, Some(lead.surprise.answer.place)).map_err(|halt| self.halt(halt))?;
            Ok(found.map(|(length, real)| {
                if real.word.len() < shortest.word.len() {
                    shortest = real;
                }
                length
            }))
        };
        let word =
            shorten(model.hypothesis, &mut Routes::default(), StateId::START, lead.word.clone(), REUSE, wrong_after)?;
        Ok((word, shortest))
    }

    /// A word that the user gave, or the counterexample that it leads to.
    pub fn try_hint(&mut self, model: &Model, word: Word) -> Result<Example, Halt> {
        self.walker.purpose = Purpose::Given;
        let lead = self.try_word(model, &word, None)?;
        let found = lead.map(|(_, lead)| self.pursue(model, lead)).transpose()?.flatten();
        Ok(found.unwrap_or_else(|| Example { accepted: model.hypothesis.accepts(&word), word }))
    }

    /// `word` with its label, if the hypothesis is wrong about its last step. That step is a probe from then on.
    fn confirm(&mut self, model: &Model, word: &[Symbol]) -> Result<Option<Example>, Halt> {
        let (Some((action, expected)), mut script) = (model.expected(word).pop(), model.script(word)) else {
            return Ok(None);
        };
        script.pop();
        let question = Question { script: &script, action, place: None, ahead: &[] };
        let answer = self.ballots.ask(&mut self.walker, question, 1)?;
        let Some(answer) = answer.filter(|&answer| answer != expected) else { return Ok(None) };
        let from = script.last().map_or(OUTSIDE, |hop| hop.place);
        // An outcome with few votes, which the shortest word there does not give either, was an error of the map.
        let step = self.walker.map.step(from, action);
        let is_slight = !step.is_probe && step.votes.of(expected.place) <= SLIGHT_VOTES && from != OUTSIDE;
        let way = if is_slight { model.shortest_like(&word[..script.len() - 1]) } else { Vec::new() };
        let nearest = Question { script: &way, ..question };
        if answer.place == expected.place {
            self.walker.map.verdict_mut(answer.place).admit([]);
        } else if self.walker.has_places
            && is_slight
            && answer.place == self.ballots.ask(&mut self.walker, nearest, 0)?.map_or(OUTSIDE, |it| it.place)
        {
            let votes = &mut self.walker.map.step_mut(from, action).votes;
            votes.add(expected.place, -(votes.of(expected.place) as i32));
        } else if self.walker.has_places {
            let map = &mut self.walker.map;
            map.step_mut(from, action).admit([expected.place, answer.place]);
            let gate = if expected.place == from { answer.place } else { expected.place };
            if [expected.place, answer.place].contains(&from) && !map.is_end(gate) {
                map.doubt_ways_into(gate);
            }
        }
        Ok(Some(Example { word: word[..script.len()].to_vec(), accepted: answer.accepted }))
    }
}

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
    /// The run's actions when the agent was last there too, in a walk that has not been examined.
    in_step: Option<u64>,
    routes: Routes,
    pub counterexample: Option<Example>,
}

impl Test {
    /// Examines the real walk, which then cannot be taken further.
    pub fn end_walk(&mut self, agent: &mut Agent, model: &Model) -> Result<(), Halt> {
        if self.in_step.take() == Some(agent.walker.actions) {
            self.counterexample = agent.examine(model)?;
        }
        Ok(())
    }

    /// A walk that was lost goes on from the search's `state`, by a shortest way there.
    fn catch_up(&mut self, walker: &mut Walker, model: &Model, state: StateId) -> Result<bool, Halt> {
        if self.routes.reached().is_empty() {
            self.routes.spread(model.hypothesis, StateId::START, usize::MAX);
        }
        let script = model.script(&self.routes.route(state));
        Ok(walker.follow(&script)?.len() == script.len())
    }

    fn shadow(&mut self, agent: &mut Agent, model: &Model, action: Option<Symbol>) -> Result<Option<Answer>, Halt> {
        let before = self.at.zip(action);
        let Some(expected) = before.map_or(Some(model.start), |((state, _), action)| model.expects(state, action))
        else {
            return Ok(None);
        };
        if before.is_none() {
            self.end_walk(agent, model)?;
        }
        if self.counterexample.is_some() {
            return Ok(None);
        }
        let walker = &mut agent.walker;
        walker.care = Care::None;
        let is_there = match before {
            Some(((state, _), _)) if self.in_step != Some(walker.actions) => self.catch_up(walker, model, state)?,
            _ => true,
        };
        let hop = Hop { action: action.unwrap_or(RESET), place: expected.place };
        let has_hopped = is_there && walker.hop(before.map_or(OUTSIDE, |((_, from), _)| from), hop)?;
        let is_odd = walker.has_places
            && walker.rates.wrong_verdict == 0.0
            && walker.walk.last().is_some_and(|step| step.accepted != expected.accepted)
            && model.read(walker, &walker.walk).certain.is_some();
        let state = before.map_or(Some(StateId::START), |((state, _), action)| model.hypothesis.target(state, action));
        self.in_step = Some(walker.actions);
        if !has_hopped || is_odd {
            self.end_walk(agent, model)?;
        }
        self.at = Some((state.unwrap_or(StateId::START), expected.place));
        Ok(Some(expected))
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

    fn give_up(&mut self, trouble: crate::learn::Trouble) -> Stop {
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
