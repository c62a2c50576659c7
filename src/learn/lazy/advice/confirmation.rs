//! Blind, a yes tells far more than a no. So a guess is confirmed by the shortest suffix that turns
//! the verdict from there.

use super::{Advisor, Candidate, Context, Query, Question};
use crate::automaton::{StateId, Word};

/// The steps that a shorter suffix must save to be worth a walk of its own.
const WORTHWHILE_SAVING: usize = 3;

/// How many transitions the search for a shorter one may look at.
const NEARBY_TRANSITIONS: usize = 8_000;

/// It may look at this many for each action taken, which keeps time linear in actions.
const TRANSITIONS_AN_ACTION: u64 = 32;

#[derive(Default)]
pub(super) struct Confirmation {
    transitions_read: u64,
}

impl Confirmation {
    /// The hypothesis's shortest way to the other verdict.
    fn expected_turn(&mut self, context: &mut Context, start: StateId) -> Option<Word> {
        if self.transitions_read > TRANSITIONS_AN_ACTION * context.oracle.actions() {
            return None;
        }
        let (hypothesis, accepted) = (context.hypothesis(), context.is_accepting(start));
        let turns = |state, symbol| {
            self.transitions_read += 1;
            hypothesis.step(state, symbol).is_some_and(|step| step.output.accepted() != accepted)
        };
        let limit = NEARBY_TRANSITIONS.div_ceil(hypothesis.alphabet().len());
        context.routes.through(hypothesis, start, limit, |_, _, _| true, turns)
    }
}

impl Advisor for Confirmation {
    fn suggest(&mut self, context: &mut Context, question: Question, candidates: &[Candidate]) -> Option<Query> {
        let best = candidates.first().filter(|_| !question.is_fingerprinted)?;
        if context.tree().output(question.node).has_view() {
            return None;
        }
        let known = context.turning_suffix(best.state);
        let may_be_shorter = known.as_ref().is_none_or(|known| known.len() > WORTHWHILE_SAVING);
        let expected = if may_be_shorter { self.expected_turn(context, best.state) } else { None };
        let saves =
            |expected: &Word| known.as_ref().is_none_or(|known| expected.len() + WORTHWHILE_SAVING <= known.len());
        match expected.filter(|expected| saves(expected) && !context.tree().knows(best.node, expected)) {
            Some(suffix) => Some(Query { after: best.node, suffix }),
            None => known.map(|suffix| question.then(suffix)),
        }
    }
}
