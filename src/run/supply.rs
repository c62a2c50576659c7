//! Where a run's examples come from.

use super::truth::Truth;
use super::{ExampleSource, Options, RunError};
use crate::agent::Rambler;
use crate::automaton::{Dfa, Word};
use crate::learn::LearnerKind;
use crate::learn::merge::{Characteristic, Order};
use crate::sample::Sample;

pub(super) enum Supply {
    /// The agent's own.
    Walks,
    /// These and no others, in batches.
    Words(std::vec::IntoIter<Vec<Word>>),
    Counterexamples,
    /// The one walk of an agent that never resets.
    OneWalk(Box<Rambler>),
}

impl Supply {
    pub fn of(options: &Options, truth: Option<Truth>) -> Result<Self, RunError> {
        if options.no_reset {
            let effort = (options.unaided || truth.is_none()).then_some(options.effort);
            let rambler = Rambler::new(options.seed, effort);
            return options
                .needs_resets()
                .map_or(Ok(Self::OneWalk(rambler.into())), |it| Err(RunError::NeedsResets(it)));
        }
        let words = match (&options.words, options.examples, options.learner, truth) {
            (Some(words), ..) => words.clone(),
            (None, ExampleSource::Teacher, _, None) => return Err(RunError::NoTeacher),
            (None, ExampleSource::Teacher, LearnerKind::Id, Some(Truth::Language(truth))) => live_complete_set(truth),
            (
                None,
                ExampleSource::Teacher,
                LearnerKind::Rpni | LearnerKind::BlueFringe,
                Some(Truth::Language(truth)),
            ) => characteristic_sample(truth).ok_or(RunError::LessonTooLarge)?,
            (None, ExampleSource::Teacher, ..) => return Ok(Self::Counterexamples),
            (None, _, LearnerKind::Id, _) => return Err(RunError::NoLiveCompleteSet),
            (None, ..) => return Ok(Self::Walks),
        };
        let is_incremental = !matches!(options.learner, LearnerKind::Id | LearnerKind::Rpni | LearnerKind::BlueFringe);
        let batches: Vec<_> =
            words.chunks(if is_incremental { 1 } else { words.len().max(1) }).map(<[Word]>::to_vec).collect();
        Ok(Self::Words(batches.into_iter()))
    }

    pub fn next_words(&mut self) -> Option<Vec<Word>> {
        if let Self::Words(batches) = self { batches.next() } else { None }
    }
}

/// `None` past the limits of a sample.
fn characteristic_sample(truth: &Dfa) -> Option<Vec<Word>> {
    let sample = Characteristic::of(truth, &Order::Canonical).ok()?;
    let (mut words, mut symbols) = (Vec::new(), 0);
    for example in sample.examples() {
        symbols += example.word.len();
        words.push(example.word);
        if symbols > Sample::MAX_SYMBOLS || words.len() > Sample::MAX_ROWS {
            return None;
        }
    }
    Some(words)
}

fn live_complete_set(truth: &Dfa) -> Vec<Word> {
    let (access, dead) = (truth.access_tree(), truth.dead_state());
    access.order().iter().filter(|&&state| Some(state) != dead).map(|&state| access.word(state)).collect()
}
