//! Finds a counterexample in the walks of a world that does not do as it is told.
//!
//! What the agent really did, slips and all, is read against the hypothesis. A surprise there is shortened, and goes
//! to the learner only once a further walk bears it out.

use super::ballots::Question;
use super::map::{OUTSIDE, Place};
use super::model::{Model, Reading, Surprise};
use super::rates::lead_against;
use super::retrace::word_of;
use super::walker::Care;
use super::{Agent, Halt};
use crate::automaton::{Example, StateId, Symbol, Word};
use crate::learn::{Purpose, Routes, Stop, shorten};

/// About how many walks like a counterexample the learner's questions will take.
const REUSE: f64 = 40.0;

/// Walks of a word that may go astray before it counts as no surprise.
const MOST_TRIES: usize = 5;
const MOST_EXACT_TRIES: usize = 30;
/// Walks in which a shaky surprise may come again.
const REPEATS: usize = 2;

/// As many votes as an outcome can get by accident.
const SLIGHT_VOTES: u32 = 5;

/// A word that is dear to ask about under slips, and one that few walks follow without a slip that matters.
const MIDDLING_WORD: usize = 44;
const LONG_WORD: usize = 80;
const TURNS_OF_A_LONG_WORD: u32 = 3;

/// A slip may have misled the shortening, so it ends once the attempts that have failed in a row come to this many steps,
/// or to the least or the most of these numbers.
const FAILED_STEPS: usize = 600;
const FAILURES: [usize; 2] = [8, 20];

/// A real word that ended in a surprise.
#[derive(Clone)]
struct Lead {
    word: Word,
    surprise: Surprise,
    /// The steps of its walk before the surprise.
    steps: usize,
    /// Its walk was made to repeat a surprise, and so has a vote. Among all walks, some surprise by accident.
    has_voted: bool,
}

impl Lead {
    fn of(reading: &Reading, surprise: Surprise) -> Self {
        let deeds = &reading.deeds[..=surprise.deeds];
        Self { word: word_of(deeds), surprise, steps: deeds[surprise.deeds].step, has_voted: false }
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
                let surprise = reading.certain.or(at_probe.copied()).filter(|it| it.deeds <= longest)?;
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

    /// A counterexample from the walk that has just been made. Under slips one that is longer than `longest` waits.
    pub fn examine(&mut self, model: &Model, longest: usize) -> Result<Option<Example>, Halt> {
        let index = self.walker.past.len();
        let lead = self.lead(model, None)?;
        let is_due = |lead: &Lead| lead.word.len() <= longest || !self.walker.slips();
        let Some(lead) = lead.filter(is_due) else { return Ok(None) };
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
            let has_voted = place.is_some() && !surprise.is_news && !walker.may_miss_slips();
            if has_voted {
                self.ballots.witness(&walker.map, &reading.deeds[..=surprise.deeds]);
            }
            return Ok(Some(Lead { has_voted, ..Lead::of(&reading, surprise) }));
        }
        // One more walk tries all of them, and most do not come again.
        let relevant = reading.doubtful.iter().filter(|it| place.is_none_or(|place| it.answer.place == place));
        let mut doubts: Vec<(Surprise, u32)> = relevant.map(|&surprise| (surprise, 1)).collect();
        let enough = lead_against(walker.rates.wrong_verdict + walker.rates.wrong_view).clamp(2, 4);
        while let Some(&(last, _)) = doubts.last() {
            let lengths = walker.follow(&model.script(&word_of(&reading.deeds[..=last.deeds])))?;
            doubts.retain_mut(|(surprise, lead)| {
                let step = lengths.get(surprise.deeds).map(|&length| walker.walk[length - 1]);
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
        let is_exact = self.walker.must_be_exact(word.len());
        for tries in 0..if is_exact { MOST_EXACT_TRIES } else { MOST_TRIES } {
            self.walker.care = match tries {
                _ if is_exact => Care::Exact,
                0 => Care::Marks,
                _ => Care::None,
            };
            let lengths = self.walker.follow(&script)?;
            if let Some(lead) = self.lead(model, at)? {
                if lead.surprise.is_news && at.is_some_and(|at| at != lead.surprise.answer.place) {
                    continue;
                }
                let hops = lengths.partition_point(|&length| length <= lead.steps);
                return Ok(Some((hops.clamp(word.len().min(1), word.len()), lead)));
            } else if lengths.len() == script.len() || (tries > 0 && !self.walker.slips()) {
                break;
            }
        }
        Ok(None)
    }

    /// A walk may surprise only because of its own slips. So each turn shortens the real word that the last has found.
    fn pursue(&mut self, model: &Model, lead: Lead) -> Result<Option<Example>, Halt> {
        if !self.walker.has_places || lead.word.is_empty() {
            return self.confirm(model, &lead.word, 1);
        }
        let purpose = std::mem::replace(&mut self.walker.purpose, Purpose::Shorten);
        let lead = if lead.surprise.is_shaky { self.repeated(model, lead)? } else { Some(lead) };
        let found = lead.map(|lead| self.shorten_and_confirm(model, lead)).transpose()?.flatten();
        self.walker.purpose = purpose;
        Ok(found)
    }

    /// The lead, if its surprise comes again. The new walk may show which action it was that slipped through a gate.
    fn repeated(&mut self, model: &Model, lead: Lead) -> Result<Option<Lead>, Halt> {
        let word = if self.walker.slips() { model.with_other_walls(&lead.word) } else { lead.word.clone() };
        for _ in 0..if self.walker.map.minds_actions { 1 } else { REPEATS } {
            if let Some((_, again)) = self.try_word(model, &word, Some(lead.surprise.answer.place))? {
                let is_better = again.word.last() != lead.word.last() || again.word.len() <= lead.word.len();
                return Ok(Some(if is_better { again } else { lead }));
            }
        }
        Ok(None)
    }

    fn shorten_and_confirm(&mut self, model: &Model, mut lead: Lead) -> Result<Option<Example>, Halt> {
        let mut turns = 0;
        let planned = loop {
            let (before, (planned, real)) = (lead.word.len(), self.shortened(model, lead)?);
            (lead, turns) = (real, turns + 1);
            // A slip can hide a surprise, and then steps seem needed that are not. So a long word gets more turns.
            let length = lead.word.len();
            let is_shrinking = 4 * length < 3 * before && length > MIDDLING_WORD;
            if !(self.walker.slips() && (is_shrinking || (length > LONG_WORD && turns < TURNS_OF_A_LONG_WORD))) {
                break planned;
            }
        };
        // A word without detours leaves the learner fewer suspects.
        let is_tidier = planned.len() < lead.word.len() && planned.len() <= MIDDLING_WORD;
        match is_tidier.then(|| self.confirm(model, &planned, 1)).transpose()?.flatten() {
            None => self.confirm(model, &lead.word, usize::from(!lead.has_voted)),
            found => Ok(found),
        }
    }

    /// The short word, and the shortest real word that has surprised on the way.
    fn shortened(&mut self, model: &Model, lead: Lead) -> Result<(Word, Lead), Stop> {
        let (word, place) = (lead.word.clone(), lead.surprise.answer.place);
        let (mut shortest, mut failures) = (lead, 0);
        let wrong_after = |word: &[Symbol]| {
            if self.walker.slips() && failures >= (FAILED_STEPS / word.len().max(1)).clamp(FAILURES[0], FAILURES[1]) {
                return Ok(None);
            }
            let found = self.try_word(model, word, Some(place)).map_err(|halt| self.halt(halt))?;
            failures = if found.is_some() { 0 } else { failures + 1 };
            Ok(found.map(|(length, real)| {
                if real.word.len() < shortest.word.len() + usize::from(!shortest.has_voted) {
                    shortest = real;
                }
                length
            }))
        };
        let word = shorten(model.hypothesis, &mut Routes::default(), StateId::START, word, REUSE, wrong_after)?;
        Ok((word, shortest))
    }

    /// A word that the user gave, or the counterexample that it leads to.
    pub fn try_hint(&mut self, model: &Model, word: Word) -> Result<Example, Halt> {
        self.walker.purpose = Purpose::Given;
        let lead = self.try_word(model, &word, None)?;
        let found = lead.map(|(_, lead)| self.pursue(model, lead)).transpose()?.flatten();
        Ok(found.unwrap_or_else(|| Example { accepted: model.hypothesis.accepts(&word), word }))
    }

    /// The word with its label, if the hypothesis is wrong about its last step. That step is a probe from then on.
    fn confirm(&mut self, model: &Model, word: &[Symbol], walks: usize) -> Result<Option<Example>, Halt> {
        let (Some((action, expected)), mut script) = (model.expected(word).pop(), model.script(word)) else {
            return Ok(None);
        };
        script.pop();
        let question = Question { script: &script, action, place: None, ahead: &[] };
        let answer = self.ballots.ask(&mut self.walker, question, walks)?;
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
