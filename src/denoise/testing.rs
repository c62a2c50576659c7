//! Finds a counterexample in the walks of a world that does not do as it is told.
//!
//! What the agent really did, slips and all, is read against the hypothesis. A surprise there is shortened, and goes
//! to the learner only once repeated walks of the short word bear it out.

use super::ballots::Question;
use super::map::{OUTSIDE, Place};
use super::model::{Model, Reading, Surprise};
use super::rates::lead_against;
use super::walker::Care;
use super::{Agent, Halt};
use crate::automaton::{Example, StateId, Symbol, Word};
use crate::learn::{Purpose, Routes, Stop, shorten};

/// About how many walks like a counterexample the learner's questions will take.
const REUSE: f64 = 60.0;

/// Walks of a word that may go astray before it counts as no surprise.
const MOST_TRIES: usize = 5;

/// As many votes as an outcome can get by accident.
const SLIGHT_VOTES: u32 = 5;

/// A word that is dear to ask about under slips, and one that few walks follow without a slip that matters.
const MIDDLING_WORD: usize = 44;
const LONG_WORD: usize = 80;
const TURNS_OF_A_LONG_WORD: u32 = 3;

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
    pub fn examine(&mut self, model: &Model) -> Result<Option<Example>, Halt> {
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
        for tries in 0..MOST_TRIES {
            self.walker.care = if tries == 0 { Care::Marks } else { Care::None };
            let lengths = self.walker.follow(&script)?;
            if let Some(lead) = self.lead(model, at)? {
                let hops = lengths.partition_point(|&length| length <= lead.surprise.steps);
                return Ok(Some((hops.clamp(word.len().min(1), word.len()), lead)));
            } else if lengths.len() == script.len() || (tries > 0 && !self.walker.slips()) {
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
        let mut turns = 0;
        let found = loop {
            if lead.surprise.is_shaky {
                let word = if self.walker.slips() { model.with_other_walls(&lead.word) } else { lead.word.clone() };
                let Some((_, again)) = self.try_word(model, &word, Some(lead.surprise.answer.place))? else {
                    break None;
                };
                if turns == 0 && again.surprise.action != lead.surprise.action {
                    lead = again;
                }
            }
            let (word, shortest) = self.shortened(model, &lead)?;
            turns += 1;
            // A slip can hide a surprise, and then steps seem needed that are not. So a long word gets more turns.
            let length = shortest.word.len();
            let is_shrinking = 4 * length < 3 * lead.word.len() && word.len() > MIDDLING_WORD;
            if !(self.walker.slips() && (is_shrinking || (word.len() > LONG_WORD && turns < TURNS_OF_A_LONG_WORD))) {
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
