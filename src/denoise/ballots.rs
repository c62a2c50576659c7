//! Walks words until their [`Ballot`]s are settled, for the steps that the map cannot answer.

use indexmap::{IndexMap, IndexSet};
use rand::RngExt;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Halt;
use super::ballot::{Answer, Ballot, CLEAN_VOTES, Vote};
use super::map::{Map, OUTSIDE, Place};
use super::rates::lead_against;
use super::retrace::{Deed, word_of};
use super::walker::{BLOCKED_AFTER, Care, Hop, Step, Walker};
use crate::automaton::{Symbol, Word};

/// What a question costs, in walks of its word, when they go on after a slip.
const WALKS_A_QUESTION: f64 = 3.3;
/// And what a stand-in is worth that has not strayed, beside one that has.
const WALKS_A_STAND_IN: f64 = 2.0;

/// In walks. One step that gets nowhere looks like another, so not even an exact walk is sure of them.
const EXACT_LEAD: u32 = 3;

/// A word that this many walks have not settled has no outcome that dominates.
const MOST_WALKS: usize = 60;
/// Unless it is longer than this, and slips are what keeps it from repeating.
const SHORT_WORD: usize = 16;

/// After this many walks that did not reach the end of a word, they may pass marks. After twice as many it is given up.
const MOST_FAILURES: u32 = 60;
const MOST_STRICT_FAILURES: u32 = 30;
const MOST_CUTS: u32 = 6;
/// So many times as many may fail where only an exact walk will do.
const PATIENCE: u32 = 10;

/// A script, by its number: one more than the index of its last hop. The empty one is 0.
type ScriptId = usize;

/// What must be walked to be known about a step.
#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    pub script: &'a [Hop],
    pub action: Symbol,
    /// Where the step leads, if only its verdict is in doubt.
    pub place: Option<Place>,
    /// The actions that will be asked about next.
    pub ahead: &'a [Symbol],
}

#[derive(Default)]
pub(super) struct Ballots {
    scripts: IndexSet<(ScriptId, Hop), FxBuildHasher>,
    ballots: IndexMap<(ScriptId, Symbol), Ballot, FxBuildHasher>,
    /// The script that the last walk ended on, and the run's actions by then.
    standing: Option<(ScriptId, u64)>,
    /// The word that was really walked in place of each that a hunt has planned.
    stand_ins: FxHashMap<Word, Word>,
    /// The actions that questions have taken.
    pub cost: u64,
    /// The learner has been told something that is no longer believed.
    pub has_misled: bool,
}

impl Ballots {
    fn extend(&mut self, script: ScriptId, hop: Hop) -> ScriptId {
        self.scripts.insert_full((script, hop)).0 + 1
    }

    fn script(&self, id: ScriptId) -> Vec<Hop> {
        let last = |id: ScriptId| id.checked_sub(1).map(|index| self.scripts[index]);
        let mut hops: Vec<Hop> = std::iter::successors(last(id), |&(id, _)| last(id)).map(|it| it.1).collect();
        hops.reverse();
        hops
    }

    /// Without places a script is its actions alone.
    fn key(&mut self, walker: &Walker, question: Question) -> (ScriptId, Symbol) {
        let kept = |hop: Hop| if walker.has_places { hop } else { Hop { place: OUTSIDE, ..hop } };
        (question.script.iter().fold(0, |id, &hop| self.extend(id, kept(hop))), question.action)
    }

    pub fn forget_what_was_told(&mut self) {
        self.ballots.values_mut().for_each(|ballot| ballot.told = None);
        self.has_misled = false;
    }

    /// The answer for the learner. `None` if no walk gets that far.
    pub fn tell(&mut self, walker: &mut Walker, question: Question) -> Result<Option<Answer>, Halt> {
        let key = self.key(walker, question);
        if let Some(told) = self.ballots.get(&key).and_then(|ballot| ballot.told) {
            return Ok(Some(told));
        }
        let answer = self.settle(walker, key, question, 0)?;
        self.ballots.entry(key).or_default().told = answer;
        Ok(answer)
    }

    /// The answer after at least `walks` new walks.
    pub fn ask(&mut self, walker: &mut Walker, question: Question, walks: usize) -> Result<Option<Answer>, Halt> {
        let key = self.key(walker, question);
        self.settle(walker, key, question, walks)
    }

    /// Casts a real walk's votes: on its last step, and on the probes that it passed.
    pub fn witness(&mut self, map: &Map, deeds: &[Deed]) -> ScriptId {
        let (mut id, mut from) = (0, OUTSIDE);
        for (index, &Deed { hop, answer, .. }) in deeds.iter().enumerate() {
            let is_probe =
                map.step(from, hop.action).is_probe || map.verdict(from).is_probe || map.verdict(hop.place).is_probe;
            if let Some(answer) = answer.filter(|_| is_probe || index + 1 == deeds.len()) {
                self.ballots.entry((id, hop.action)).or_default().walks.push(Vote::exact(answer));
            }
            (id, from) = (self.extend(id, hop), hop.place);
        }
        id
    }

    /// Follows `script` once, steering back after slips, and gives the word that was really walked if that `will_do`.
    pub fn stand_in(
        &mut self,
        walker: &mut Walker,
        script: &[Hop],
        will_do: impl Fn(&[Symbol]) -> bool,
    ) -> Result<Option<Word>, Halt> {
        let planned: Word = script.iter().skip(1).map(|hop| hop.action).collect();
        if let Some(real) = self.stand_ins.get(&planned).filter(|real| will_do(real)) {
            return Ok(Some(real.clone()));
        }
        for _ in 0..if walker.must_be_exact(script.len()) || walker.may_miss_slips() { 0 } else { MOST_STRICT_FAILURES }
        {
            let before = walker.actions;
            walker.care = walker.care_for(script.len(), WALKS_A_STAND_IN);
            let hops = walker.follow(script)?.len();
            self.cost += walker.actions - before;
            let deeds = walker.retrace(&walker.walk);
            let real = word_of(&deeds);
            if hops == script.len() && will_do(&real) {
                self.standing = Some((self.witness(&walker.map, &deeds), walker.actions));
                // It is also a vote on the end of the script, like any walk that has strayed.
                let (strayed, end) =
                    (std::mem::take(&mut walker.strayed).into(), deeds.last().and_then(|it| it.answer));
                if let Some((answer, (last, way))) = end.zip(script.split_last()).filter(|_| real != planned) {
                    let key = (way.iter().fold(0, |id, &hop| self.extend(id, hop)), last.action);
                    self.ballots.entry(key).or_default().walks.push(Vote { answer, strayed, is_exact: false });
                }
                self.stand_ins.insert(planned, real.clone());
                return Ok(Some(real));
            } else if walker.is_cut_off || (hops < script.len() && walker.is_blocked()) {
                break;
            }
        }
        Ok(None)
    }

    /// Walks again what the learner has been told: everything once more, or only what has lost its votes.
    pub fn recount(&mut self, walker: &mut Walker, is_thorough: bool) -> Result<(), Halt> {
        // Later words extend earlier ones, and without places a walk votes on all its prefixes.
        let before: Vec<usize> = self.ballots.values().map(|ballot| ballot.walks.len()).collect();
        for (index, &walks) in before.iter().enumerate().rev() {
            let Some((&key, ballot)) = self.ballots.get_index(index) else { continue };
            let Some(told) = ballot.told else { continue };
            let is_upheld = ballot.votes(&walker.map).leader() == Some(told.code());
            let script = self.script(key.0);
            // Under slips a long word is dear to repeat, and a walk that was true to it is seldom wrong.
            let is_safe = walker.slips() && script.len() > SHORT_WORD && ballot.walks.iter().any(|vote| vote.is_exact);
            if !is_upheld || (is_thorough && !is_safe && ballot.walks.len() == walks) {
                let from = script.last().map_or(OUTSIDE, |hop| hop.place);
                let is_plain = walker.has_places && walker.map.step(from, key.1).presumed == Some(told.place);
                let place = is_plain.then_some(told.place);
                self.settle(walker, key, Question { script: &script, action: key.1, place, ahead: &[] }, 1)?;
            }
        }
        if self.has_misled { Err(Halt::Misled) } else { Ok(()) }
    }

    /// Walks the shortest word to each step that is a probe many times, to see whether it is left to chance.
    pub fn check_probes(&mut self, walker: &mut Walker) -> Result<(), Halt> {
        let mut checked = Vec::new();
        for key in self.ballots.keys().copied().collect::<Vec<_>>() {
            let script = self.script(key.0);
            let step = (script.last().map_or(OUTSIDE, |hop| hop.place), key.1);
            if script.len() <= SHORT_WORD && walker.map.step(step.0, step.1).is_probe && !checked.contains(&step) {
                checked.push(step);
                let walks = (MOST_WALKS / 3).saturating_sub(self.ballots[&key].walks.len());
                self.settle(walker, key, Question { script: &script, action: key.1, place: None, ahead: &[] }, walks)?;
            }
        }
        Ok(())
    }

    fn settle(
        &mut self,
        walker: &mut Walker,
        key: (ScriptId, Symbol),
        question: Question,
        new_walks: usize,
    ) -> Result<Option<Answer>, Halt> {
        let (rates, before, cost) = (walker.rates, walker.actions, self.cost);
        let has_stays = question.script.windows(2).any(|two| two[0].place == two[1].place);
        let is_strict = walker.must_be_exact(question.script.len());
        let patience = if is_strict { PATIENCE } else { 1 };
        let lead = CLEAN_VOTES
            * match question.place {
                _ if !walker.has_places => lead_against(rates.wrong_view + rates.wrong_verdict).max(2),
                place if is_strict && (place.is_none() || has_stays) => EXACT_LEAD,
                None if rates.wrong_view > 0.0 => lead_against(rates.wrong_verdict).max(2),
                _ => lead_against(rates.wrong_verdict),
            };
        walker.note_turns(question.script);
        let ballot = self.ballots.entry(key).or_default();
        ballot.is_strict = is_strict;
        let least = ballot.walks.len() + new_walks;
        let (mut failures, mut cuts) = (0, 0);
        let answer = loop {
            let ballot = &self.ballots[&key];
            let result = ballot.result(&walker.map, lead).filter(|_| ballot.walks.len() >= least);
            let is_hopeless = ballot.walks.len() >= MOST_WALKS.max(least) + lead as usize;
            // Slips that do not show may still keep a word from repeating, if it has steps that stay.
            let is_repeatable = !walker.slips() || (question.script.len() <= SHORT_WORD && !(is_strict && has_stays));
            if result.is_none() && is_hopeless && is_repeatable {
                return Err(Halt::Random);
            } else if result.is_some() {
                break result;
            } else if is_hopeless || failures >= 2 * MOST_FAILURES * patience || cuts >= MOST_CUTS {
                let latest = ballot.walks.last().map(|vote| vote.answer);
                break ballot.votes(&walker.map).leader().map(Answer::decode).or(latest);
            }
            walker.care = match failures {
                _ if is_strict => Care::Exact,
                0..MOST_STRICT_FAILURES => walker.care_for(question.script.len(), WALKS_A_QUESTION),
                MOST_STRICT_FAILURES..MOST_FAILURES => Care::Marks,
                _ => Care::None,
            };
            if !self.walk(walker, key, question)? {
                (failures, cuts) = (failures + 1, cuts + u32::from(walker.is_cut_off));
            }
        };
        self.cost = cost + walker.actions - before;
        self.has_misled |= self.ballots[&key].told.is_some_and(|told| Some(told) != answer);
        Ok(answer)
    }

    /// Whether it got a vote.
    fn walk(&mut self, walker: &mut Walker, key: (ScriptId, Symbol), question: Question) -> Result<bool, Halt> {
        let Question { script, action, place, ahead } = question;
        if !walker.has_places {
            return self.walk_blindly(walker, script, &[&[action], ahead].concat());
        }
        let stands = self.standing.take().filter(|&(_, actions)| actions == walker.actions);
        let behind = stands.map(|(id, _)| self.script(id)).filter(|behind| script.starts_with(behind));
        let mut from = behind.as_ref().and_then(|behind| behind.last()).map_or(OUTSIDE, |hop| hop.place);
        for (index, &hop) in script.iter().enumerate().skip(behind.map_or(0, |behind| behind.len())) {
            let has_hopped = walker.hop(from, hop)?;
            if walker.map.has_misled_at(from, hop, &walker.rates) {
                return Err(Halt::Misled);
            } else if !has_hopped {
                self.doubt(walker, &script[..index], hop)?;
                return Ok(false);
            }
            from = hop.place;
        }
        let last = match place {
            Some(place) if walker.hop(from, Hop { action, place })? => walker.walk.last().copied(),
            Some(_) => None,
            None => try_step(walker, from, action)?,
        };
        // A sensor that gives the wrong view may give that view's verdict too.
        let Some(last) = last.filter(|last| place.is_none_or(|place| last.seen == place)) else { return Ok(false) };
        let (strayed, is_exact) = (walker.strayed.as_slice().into(), walker.walk.len() == script.len() + 1);
        self.ballots[&key].walks.push(Vote { answer: Answer::seen_at(last), strayed, is_exact });
        self.standing = Some((self.extend(key.0, Hop { action, place: last.place }), walker.actions));
        Ok(true)
    }

    /// A walk has failed at `hop`. If that was a probe which went its other way, it is asked about again.
    fn doubt(&mut self, walker: &mut Walker, script: &[Hop], hop: Hop) -> Result<(), Halt> {
        let from = script.last().map_or(OUTSIDE, |hop| hop.place);
        let [.., before, last] = walker.walk[..] else { return Ok(()) };
        // An exact walk gives a gate one try, which often slips.
        let is_telling = walker.care != Care::Exact || walker.rng.random_ratio(1, 8);
        if is_telling
            && before.place == from
            && last.seen != hop.place
            && walker.map.step(from, hop.action).outcomes.contains(&last.seen)
        {
            self.ask(walker, Question { script, action: hop.action, place: None, ahead: &[] }, 1)?;
        }
        if self.has_misled { Err(Halt::Misled) } else { Ok(()) }
    }

    /// With nothing to steer by, every step of the walk is a vote.
    fn walk_blindly(&mut self, walker: &mut Walker, script: &[Hop], rest: &[Symbol]) -> Result<bool, Halt> {
        let mut id = 0;
        for (index, action) in script.iter().map(|hop| hop.action).chain(rest.iter().copied()).enumerate() {
            let step = if index == 0 { walker.reset()? } else { walker.step(action)? };
            let Some(answer) = step.map(Answer::seen_at) else { return Ok(index > script.len()) };
            let ballot = self.ballots.entry((id, action)).or_default();
            if let Some(told) = ballot.told {
                walker.repeats.views.note(told.place != answer.place);
                walker.repeats.verdicts.note(told.accepted != answer.accepted);
            }
            if ballot.walks.len() < 2 * MOST_WALKS || index == script.len() {
                ballot.walks.push(Vote::exact(answer));
            }
            id = self.extend(id, Hop { action, place: OUTSIDE });
        }
        Ok(true)
    }
}

/// Takes a step whose outcome is not known, again if it seems to have slipped.
fn try_step(walker: &mut Walker, from: Place, action: Symbol) -> Result<Option<Step>, Halt> {
    if from == OUTSIDE {
        return walker.reset();
    }
    let (mut doubtful, was_accepted) = (Vec::new(), walker.walk.last().is_some_and(|step| step.accepted));
    while let Some(step) = walker.step(action)? {
        let (map, to) = (&walker.map, step.place);
        let is_credible = to != from && map.likeliest_action(from, to) == Some(action);
        doubtful.push(to);
        let is_insistent = doubtful.iter().filter(|&&other| other == to).count() >= BLOCKED_AFTER;
        let is_clear = is_credible || is_insistent || step.seen != to || (to == from && map.minds_actions);
        if !walker.slips() || is_clear || map.is_end(to) || !map.may_slip_to(from, action, to) {
            // A slip may have ended the episode, and only another walk can tell, unless acceptance ends it anyway.
            let ends_anyway = was_accepted && map.symbols().all(|other| map.step(from, other).votes.of(to) > 0);
            let may_have_died = map.is_end(to) && map.may_slip_to(from, action, to) && !ends_anyway;
            // Nor can one walk tell an outcome that is new to the step from a slip.
            if walker.slips() && (may_have_died || map.step(from, action).votes.of(to) < 2) {
                walker.strayed.push(to);
            }
            return Ok(Some(step));
        } else if walker.rejoin(from, None)?.is_none() {
            break;
        }
    }
    Ok(None)
}
