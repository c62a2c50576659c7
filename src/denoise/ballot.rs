//! The votes on what one word gives.
//!
//! A walk that slipped and was steered back has entered places that the word does not, and one may be a mark. So
//! such walks settle a question only if they strayed in different places, and lose their vote once one is a known mark.

use super::map::{Map, Place, Votes};
use super::walker::Step;

/// The votes of a walk that has not strayed. One that has gets one.
pub(super) const CLEAN_VOTES: u32 = 2;

/// Where a step leads, and the verdict there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Answer {
    pub place: Place,
    pub accepted: bool,
}

impl Answer {
    pub fn seen_at(step: Step) -> Self {
        Self { place: step.seen, accepted: step.accepted }
    }

    pub fn code(self) -> usize {
        2 * self.place + usize::from(self.accepted)
    }

    pub fn decode(code: usize) -> Self {
        Self { place: code / 2, accepted: code % 2 == 1 }
    }
}

pub(super) struct Vote {
    pub answer: Answer,
    /// The places that its walk entered and the word does not.
    pub strayed: Box<[Place]>,
    /// Its walk had the word's actions and no others.
    pub is_exact: bool,
}

impl Vote {
    pub fn exact(answer: Answer) -> Self {
        Self { answer, strayed: Box::default(), is_exact: true }
    }
}

#[derive(Default)]
pub(super) struct Ballot {
    pub walks: Vec<Vote>,
    /// What the learner has been told.
    pub told: Option<Answer>,
    /// Only walks that were true to the word count.
    pub is_strict: bool,
}

impl Ballot {
    fn valid<'a>(&'a self, map: &'a Map) -> impl Iterator<Item = &'a Vote> {
        let is_valid = |vote: &&Vote| vote.is_exact || !self.is_strict;
        self.walks.iter().filter(is_valid).filter(|vote| !vote.strayed.iter().any(|&place| map.is_mark(place)))
    }

    pub fn votes(&self, map: &Map) -> Votes {
        let mut votes = Votes::default();
        for Vote { answer, strayed, .. } in self.valid(map) {
            votes.add(answer.code(), if strayed.is_empty() { CLEAN_VOTES as i32 } else { 1 });
        }
        votes
    }

    pub fn result(&self, map: &Map, lead: u32) -> Option<Answer> {
        let votes = self.votes(map);
        let answer = Answer::decode(votes.leader()?);
        let mut detours = self.valid(map).filter(|vote| vote.answer == answer).map(|vote| &vote.strayed);
        let (first, rest) = (detours.next()?, detours.collect::<Vec<_>>());
        let is_shared = first.iter().any(|place| rest.iter().all(|other| other.contains(place)));
        (votes.lead() >= lead + votes.count(1) / 2 + if is_shared { CLEAN_VOTES } else { 0 }).then_some(answer)
    }
}
